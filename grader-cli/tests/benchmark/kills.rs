//! A run that is killed loses no reply that had arrived, and pays for none twice.

use std::collections::BTreeSet;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::mock::{Mock, says};
use crate::{Desk, ONCE, assert_has};

pub fn start(command: &mut std::process::Command) -> Child {
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

pub fn kill(mut child: Child) {
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn each_state_that_a_kill_can_leave_is_taken_up_rightly() {
    let (desk, mock) = (Desk::with_briefs(&["begun", "saved", "sent", "waiting"]), Mock::start(|_| says("x")));
    desk.run(0, &mock.generate(ONCE));
    let files = ["asset.ts", "completion.json", "response-1.json", "request.json"];
    for (task, unwritten) in [("saved", 2), ("sent", 3), ("waiting", 2), ("begun", 4)] {
        files[..unwritten]
            .iter()
            .for_each(|file| std::fs::remove_file(desk.path(&format!("out/{task}/1/{file}"))).unwrap());
    }
    desk.write("out/waiting/1/response-1.json", "Too many requests");
    desk.write("out/waiting/1/waiting", "");

    let text = desk.run(0, &mock.generate(&format!("{ONCE} --concurrency 1")));
    assert_has(&text, "$0.5000 in this run, $0.2500 before it\n3 with a reply, 0 without, 1 unfinished");
    assert_eq!(desk.read("out/saved/1/asset.ts"), "x");
    desk.run(0, &mock.generate(&format!("{ONCE} --retry-failed")));
    assert_eq!(Vec::from_iter(mock.seen()[4..].iter().map(|it| it.brief())), ["begun", "waiting", "sent"]);
}

#[test]
fn many_kills_send_no_request_twice() {
    let names: Vec<String> = (0..150).map(|task| task.to_string()).collect();
    let desk = Desk::with_briefs(&Vec::from_iter(names.iter().map(String::as_str)));
    let (arrive, arrived) = mpsc::channel();
    let mock = Mock::start(move |request| (arrive.send(()), says(&request.brief())).1);
    for round in 0..30 {
        arrived.try_iter().for_each(drop);
        let mut child = start(&mut desk.command(&mock.generate(ONCE)));
        while arrived.recv_timeout(Duration::from_millis(20)).is_err() && child.try_wait().unwrap().is_none() {}
        std::thread::sleep(Duration::from_micros(round * round * 10));
        kill(child);
    }
    desk.run(0, &mock.generate(ONCE));
    let sent: Vec<String> = mock.seen().iter().map(|request| request.brief()).collect();
    assert_eq!(BTreeSet::from_iter(&sent).len(), sent.len());
    let answered = names.iter().filter(|task| desk.path(&format!("out/{task}/1/response-1.json")).exists());
    assert!(answered.inspect(|task| assert_eq!(desk.read(&format!("out/{task}/1/asset.ts")), **task)).count() >= 30);
}

#[test]
fn a_second_process_leaves_alone_what_the_first_is_sending() {
    let ((arrive, arrived), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let mock = Mock::start(move |_| (arrive.send(()), released.recv(), says("x")).2);
    let (desk, line) = (Desk::with_briefs(&["a"]), mock.generate(&format!("{ONCE} --retry-failed")));
    let mut first = start(&mut desk.command(&line));
    arrived.recv().unwrap();
    assert_has(&desk.run(0, &line), "another process");
    drop(release);
    assert!(first.wait().unwrap().success() && mock.seen().len() == 1);
}
