//! An asset reaches neither a file nor a server. Both are the test's own.

use std::io::ErrorKind;
use std::net::TcpListener;

use plumbline_report::Verdict;

use crate::{Desk, check, failed, grade, grade_file, module, refusal};

const CUBE: &str = "box('cube', [1, 1, 1], [0, 0.5, 0]);";

#[test]
fn attempts_to_load_are_reported_and_reach_no_server() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("'http://{}/a'", server.local_addr().unwrap());
    for attempt in [
        format!("fetch({url})"),
        format!("const it = new XMLHttpRequest(); it.open('GET', {url}); it.send()"),
        format!("new Image().src = {url}"),
        format!("new WebSocket({url})"),
        format!("new THREE.TextureLoader().load({url})"),
        format!("new THREE.FileLoader().loadAsync({url})"),
    ] {
        let report = grade(&module(&format!("{CUBE} try {{ {attempt}; }} catch {{}}")));
        assert_eq!(failed(&report), ["no-external-resources"], "{attempt}");
        assert!(check(&report, "no-external-resources").summary.ends_with("at line 9"), "{attempt}");
    }
    assert_eq!(failed(&grade(&format!("await eval(\"import({url})\");{}", module(CUBE)))), ["loads"]);
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn no_file_can_be_read_and_no_host_object_is_there() {
    let desk = Desk::new();
    let file = serde_json::json!(desk.write("private.js", "export default 'the-private-word';"));
    for specifier in [file.to_string(), "'./private.js'".into(), "'qjs:std'".into(), "'main.js'".into()] {
        let import = serde_json::json!(format!("import({specifier})"));
        let source = format!("const found = await eval({import}); throw new Error('reached ' + found.default);");
        let report = grade_file(&desk.write("asset.ts", source), &[]);
        assert!(check(&report, "loads").summary.contains("Error resolving module"), "{:?}", check(&report, "loads"));
    }
    let probe = "for (const name of ['std', 'os', 'process', 'require', 'print', 'scriptArgs', 'host']) if (name in globalThis) throw name;";
    assert_eq!(grade(&module(&format!("{probe} {CUBE}"))).verdict, Verdict::Pass);
}

#[test]
fn catching_the_step_limit_does_not_lift_it() {
    let report = grade(&module(&format!("{CUBE} try {{ for (;;); }} catch {{}}")));
    assert!(check(&report, "loads").summary.contains("step limit"));
}

#[test]
fn only_the_right_three_js_is_used() {
    let desk = Desk::new();
    desk.write("asset.ts", module(CUBE));
    desk.write("three.core.min.js", "export class Group {}");
    assert!(
        refusal(&desk.run(&["grade", "asset.ts", "--three", "."]))
            .contains("is not build/three.core.min.js of Three.js 0.184.0")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_npm_and_no_copy_it_says_what_to_run() {
    let desk = Desk::new();
    let output =
        crate::plumbline().arg("setup").env("PATH", desk.path("")).env("XDG_CACHE_HOME", desk.path("cache")).output();
    assert!(refusal(&output.unwrap()).contains("plumbline setup --three"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_damaged_cache_changes_no_report() {
    let desk = crate::Desk::new();
    let three = String::from_utf8(desk.run(&["setup", "--no-sight"]).stdout).unwrap();
    let mut grade = crate::plumbline();
    grade.arg("grade").arg(desk.write("asset.ts", crate::module("box('', [1, 1, 1], [0, 0.5, 0]);")));
    grade.args(["--format", "json", "--three", three.trim().split_once(" is at ").unwrap().1]);
    let mut report = || crate::report_of(&grade.env("XDG_CACHE_HOME", desk.path("cache")).output().unwrap());
    let (first, path) = (report(), desk.path("cache/plumbline/three-0.184.0/three.bytecode"));
    let whole = std::fs::read(&path).unwrap();
    assert_eq!(report(), first);
    std::fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    assert_eq!(report(), first);
    assert!(std::fs::read(&path).unwrap() == whole);
}
