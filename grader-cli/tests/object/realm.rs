//! What a module finds in the sandbox: all that it may need, and no sign of the grader.

use plumbline_report::Verdict;

use crate::{check, grade, module};

/// Asserts that each of some expressions is true in a module, which then passes.
fn assert_all(claims: &[&str]) {
    let tests = claims.iter().enumerate().map(|(index, claim)| format!("if (!({claim})) throw 'claim {index}';"));
    let report = grade(&module(&format!("box('cube', [1, 1, 1], [0, 0.5, 0]); {}", tests.collect::<String>())));
    assert_eq!(report.verdict, Verdict::Pass, "{:?}", report.findings);
}

#[test]
fn what_browsers_and_node_have_is_there() {
    assert_all(&[
        "new TextDecoder().decode(new TextEncoder().encode('è€')) === 'è€' && new TextEncoder().encode('è').length === 2",
        "new URLSearchParams('?a=b+c%21').get('a') === 'b c!' && new URL('http://a/b?c=1').searchParams.has('c')",
        "new URLSearchParams(window.location.search).get('plain') === null && atob(btoa('a')) === 'a'",
        "Math.round(new DOMMatrix().translate(1, 2).rotate(90).inverse().transformPoint({ x: 1, y: 5 }).x) === 3",
        "((plan) => (plan.self = plan, plan = structuredClone(plan), plan.self === plan))({})",
        "[].push(...new Uint8Array(100000)) === 100000 && Math.max(1, ...new Uint8Array(100000).fill(7, -1)) === 7",
        "Math.min.apply(null, new Uint8Array(100000)) === 0 && [1].push(...[2], 3) === 3",
        "(function depth(n) { return n && 1 + depth(n - 1); })(10000) === 10000",
    ]);
    assert_all(&[
        "THREE.ShaderChunk.common.includes('#define PI') && THREE.ShaderLib.lambert.uniforms.diffuse.value.isColor",
    ]);
}

#[test]
fn a_limit_of_the_engine_is_not_the_module_s_fault() {
    let report = grade(&module("((...all) => all)(...new Uint8Array(70000));"));
    assert_eq!(check(&report, "loads").verdict, Verdict::Unverified);
}

#[test]
fn the_grader_leaves_no_marks() {
    assert_all(&[
        "!Reflect.ownKeys(globalThis).some((name) => /plumb|^__|InternalError/i.test(String(name)))",
        "Object.getOwnPropertyDescriptor(root, 'isObject3D').value && !('isObject3D' in THREE.Object3D.prototype)",
        "!/plumb|_value|_name/i.test([add, box, THREE.Object3D, root.copy, new Error().stack].join())",
        "[Math.random, Date.now, fetch, document.createElement, Path2D, Function.prototype.toString].every((it) => `${it}`.includes('[native code]'))",
        "Error.stackTraceLimit === 10",
    ]);
}

#[test]
fn a_canvas_answers_as_a_browser_s_does() {
    let pen = "(globalThis.pen ??= new OffscreenCanvas(8, 8).getContext('2d'))";
    assert_all(&[
        &format!("({pen}.fillStyle = 'hsl(120deg 100% 25%)', pen.fillStyle === '#008000')"),
        "(pen.clearRect(0, 0, 8, 8), pen.fill(new Path2D('M0 0h8v8H0zM2 2h4v4H2z'), 'evenodd'), true)",
        "`${pen.getImageData(1, 3, 2, 1).data}` === '0,128,0,255,0,0,0,0'",
        "(pen.font = 'bold 100px monospace', Math.round(pen.measureText('ab').width) === 120)",
        "(() => { try { pen.arc(0, 0, -1, 0, 1); } catch (error) { return error.name === 'IndexSizeError'; } })()",
    ]);
}
