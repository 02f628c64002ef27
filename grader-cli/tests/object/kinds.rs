//! Each kind of task check on a right object, a planted defect, and a near miss on either side of its limit.

use plumbline_report::Verdict::{self, Fail, Pass};

use crate::{check, grade_with, module};

/// Judges one rule on a body with each of some values in place of `@`.
fn judge(rule: &str, body: &str, cases: &[(&str, Verdict)]) {
    for (value, expected) in cases {
        let report = grade_with(&module(&body.replace('@', value)), &format!("it: {{{rule}}}"));
        assert_eq!(check(&report, "loads").verdict, Pass, "{:?}", report.findings);
        assert_eq!(check(&report, "it").verdict, *expected, "{rule} with {value}: {}", check(&report, "it").summary);
    }
}

/// A unit cube on the ground, followed by more.
fn on_stand(more: &str) -> String {
    format!("box('stand', [1, 1, 1], [0, 0.5, 0]); {more}")
}

#[test]
fn touches() {
    let lid = on_stand("box('thing', [1, 0.2, 1], [0, 1.1 + @, 0]);");
    judge("touches: [thing, stand]", &lid, &[("0", Pass), ("0.3", Fail), ("0.004", Pass), ("0.006", Fail)]);
    let halves = on_stand("for (const side of [-1, 1]) box('thing', [0.4, 0.2, 1], [side * (0.2 + @), 1.1, 0]);");
    judge("touches: thing", &halves, &[("0", Pass), ("0.01", Fail)]);
}

#[test]
fn clear() {
    let sunk = on_stand("box('thing', [0.5, 0.5, 0.5], [0, 1.25 - @, 0]);");
    judge(
        "clear: [thing, stand]",
        &sunk,
        &[("0", Pass), ("0.3", Fail), ("0.09", Pass), ("0.12", Verdict::Unverified), ("0.16", Fail)],
    );
    let sheet = "add('stand', new THREE.PlaneGeometry().translate(0, 0.5, 0), { side: THREE.DoubleSide });
        box('thing', [0.01, 0.01, 1], [0, 0.5, 0.5 - @]);";
    judge("clear: [thing, stand]", sheet, &[("0", Pass), ("0.3", Fail)]);
    let cup = "const wall = [[0, 0], [0.3, 0], [0.3, 0.6], [0.295, 0.6], [0.295, 0.005], [0, 0.005]];
        add('stand', new THREE.LatheGeometry(wall.map((it) => new THREE.Vector2(...it)), 32).translate(0, 0.5, 0));
        box('thing', [0.02, 1, 0.02], [@, 0]);";
    judge("clear: [thing, stand]", cup, &[("0.1, 1.004", Pass), ("0.1, 0.7", Fail), ("0.309, 0.7", Pass)]);
    let slats = "for (let i = -5; i <= 5; i++) box('stand', [0.05, 0.01, 1], [i * 0.051, 0.5, 0]);
        box('thing', [0.03, 1, 0.03], [0, @, 0]);";
    judge("clear: [thing, stand]", slats, &[("1.005", Pass), ("0.5", Fail)]);
}

#[test]
fn shows() {
    let ball =
        "add('stand', new THREE.SphereGeometry(1).translate(0, 1, 0)); box('thing', [0.8, 0.8, 0.2], [0, 1, @]);";
    judge("shows: thing", ball, &[("0.91", Pass), ("0.82", Fail)]);
    let hat = "add('stand', new THREE.SphereGeometry(1).scale(1, 1, 1.3).translate(0, 1, 0));
        add('thing', new THREE.TorusGeometry(1, 0.03).rotateX(PI / 2).scale(1, 1, @).translate(0, 1, 0));";
    judge("shows: thing", hat, &[("1.3", Pass), ("1", Fail)]);
}

#[test]
fn colour() {
    let painted = on_stand("box('thing', [1, 1, 1], [0, 1.5, 0], { color: @ });");
    judge(
        "colour: thing, is: red",
        &painted,
        &[("0xcc2020", Pass), ("0x2020cc", Fail), ("0x901820", Pass), ("0xf07018", Fail)],
    );
    let striped =
        on_stand("[@].forEach((color, i) => box('thing', [0.2, 0.05, 1], [0.2 * i - 0.5, 1, 0], { color }));");
    let cases = [
        ("0, 'white', 0, 'white', 0", Pass),
        ("'red', 'red', 'red', 'red', 'red'", Fail),
        ("0, 'white', 0, 'white', 'white'", Fail),
        ("0x808080, 0x909090, 0x808080, 0x909090, 0x808080", Fail),
    ];
    judge("colour: thing, alternates: 4", &striped, &cases);
}

#[test]
fn colour_on_a_canvas() {
    let drawn = on_stand(
        "const canvas = document.createElement('canvas'), pen = canvas.getContext('2d');
        for (let i = 0; i < 6; i++) { pen.fillStyle = i % 2 ? '#fff' : 'rgb(200, 0, 0)'; @; }
        box('thing', [1, 0.02, 1], [0, 1.01, 0], { map: new THREE.CanvasTexture(canvas) });",
    );
    let cases = [
        ("pen.fillRect(50 * i, 0, 50, 150)", Pass),
        ("pen.fillRect(0, 0, 300, 150)", Fail),
        ("pen.filter = 'invert(1)'; pen.fillRect(0, 0, 300, 150)", Verdict::Unverified),
    ];
    judge("colour: thing, alternates: 4", &drawn, &cases);
}

#[test]
fn position() {
    let placed = on_stand("box('thing', [0.4, 0.4, 0.1], [@, 0.55]);");
    let cases = [("0, 1.5", Pass), ("0, 0.3", Fail), ("0, 1.02", Pass), ("0, 0.98", Fail), ("0.75, 1.5", Fail)];
    judge("position: thing, above: stand, over: [x]", &placed, &cases);
    let near = on_stand("box('thing', [0.4, 0.4, 0.4], [@, 0]);");
    judge("position: thing, beside: stand", &near, &[("0.8, 0.2", Pass), ("0.3, 1.2", Fail)]);
}

#[test]
fn count() {
    let row = on_stand("[@].forEach((x) => box('thing', [0.1, 0.1, 0.1], [x, x ? 1.05 : 0.5, 0]));");
    // The items of the third touch, and one of the last is buried.
    let cases = [("-0.3, 0.1, 0.3", Pass), ("0.3", Fail), ("0.1, 0.2, 0.3", Pass), ("-0.3, 0, 0.3", Fail)];
    judge("count: thing, min: 3, max: 3", &row, &cases);
}

#[test]
fn rests_on() {
    let plank = on_stand("box('thing', [1, 0.1, 0.4], [@, 0]);");
    let cases = [("0, 1.05", Pass), ("0, 1.3", Fail), ("0.48, 1.05", Pass), ("0.6, 1.05", Fail), ("1, 0.5", Fail)];
    judge("rests-on: [thing, stand]", &plank, &cases);
    let bridge =
        "for (const x of [@]) box('stand', [0.2, 1, 1], [x, 0.5, 0]); box('thing', [2, 0.1, 0.2], [0, 1.05, 0]);";
    judge("rests-on: [thing, stand], across: true", bridge, &[("-0.7, 0.7", Pass), ("0", Fail), ("0.3, 0.7", Fail)]);
}

#[test]
fn hangs_on() {
    let ring = "box('post', [0.1, 1.2, 0.1], [0, 0.6, -0.3]); box('stand', [0.04, 0.04, 0.6], [0, 1, 0]);
        add('thing', new THREE.TorusGeometry(0.2, 0.02).translate(@, 0));";
    // In the last two it is stuck under the peg, and balanced on it.
    let cases = [("0, 0.841", Pass), ("0, 0.6", Fail), ("0, 0.845", Pass), ("0, 0.76", Fail), ("0, 1.24", Fail)];
    judge("hangs-on: [thing, stand]", ring, &cases);
    judge("hangs-on: [thing, stand], tied: true", ring, &[("0, 0.76", Pass), ("0.24, 1", Fail)]);
}

#[test]
fn leans_on() {
    let pole = on_stand(
        "const [degrees, gap, lift] = [@], tilt = degrees * PI / 180;
        add('thing', new THREE.CylinderGeometry(0.02, 0.02, 1.6).translate(0, 0.8, 0).rotateZ(tilt)
            .translate(0.52 + (1 - lift) * Math.tan(tilt) + gap, lift, 0));",
    );
    let cases = [("20, 0, 0", Pass), ("20, 0.2, 0", Fail), ("6, 0, 0", Pass), ("2, 0, 0", Fail), ("20, 0, 0.2", Fail)];
    judge("leans-on: [thing, stand]", &pole, &cases);
}

#[test]
fn direction() {
    let sheet =
        on_stand("add('thing', new THREE.BoxGeometry(1, 0.02, 0.6).rotateX(@ * PI / 180).translate(0, 1.3, 0));");
    judge(
        "direction: thing, slope: front, degrees: [10, 60]",
        &sheet,
        &[("25", Pass), ("-25", Fail), ("11", Pass), ("9", Fail)],
    );
    judge("direction: thing, normal: up, degrees: [0, 10]", &sheet, &[("-9", Pass), ("11", Fail)]);
    judge("direction: thing, axis: up, degrees: [0, 10]", &sheet, &[("0", Fail)]);
    judge("direction: stand, toward: thing, along: up, degrees: [0, 5]", &sheet, &[("0", Pass)]);
}

#[test]
fn hollow() {
    let cup = on_stand(
        "const profile = [[0, 1], [0.4, 1], [0.4, 1.5], [0.35, 1.5], [0.35, 1.5 - @], [0, 1.5 - @]];
        add('thing', new THREE.LatheGeometry(profile.map((point) => new THREE.Vector2(...point)), 32));",
    );
    judge(
        "hollow: thing, is: cavity, from: above",
        &cup,
        &[("0.45", Pass), ("0", Fail), ("0.06", Pass), ("0.04", Fail)],
    );
    let ring =
        on_stand("add('thing', new THREE.TorusGeometry(0.3, 0.05, 12, 48, @ * PI / 180).translate(0, 1.35, 0));");
    judge("hollow: thing, is: hole", &ring, &[("360", Pass), ("120", Fail), ("330", Fail)]);
}

#[test]
fn curved() {
    let arc = on_stand("add('thing', new THREE.TorusGeometry(0.4, 0.03, 12, 48, @ * PI / 180).translate(0, 1.4, 0));");
    judge(
        "curved: thing, degrees: [120, 720]",
        &arc,
        &[("270", Pass), ("30", Fail), ("165", Pass), ("110", Fail), ("360", Pass)],
    );
    judge("curved: thing, degrees: [120, 720], bends: 2", &arc, &[("270", Fail)]);
    let bar = on_stand("box('thing', [1, @, @], [0, 1.1, 0]);");
    judge("curved: thing, degrees: [0, 15]", &bar, &[("0.02", Pass), ("0.2", Pass)]);
    let steps = "box('stand', [0.1, 2, 0.1], [0, 1, 0]);
        for (let i = 0; i < 9; i++) box('thing', [0.5, 0.05, 0.1], [0.25, 0.1 + 0.2 * i, 0]).rotation.y = i * @ * PI / 180;";
    judge("curved: thing, winds: stand, degrees: [300, 900]", steps, &[("40", Pass), ("0", Fail), ("35", Fail)]);
}

#[test]
fn material() {
    let made = on_stand("box('thing', [1, 1, 1], [0, 1.5, 0], { @ });");
    let cases = [
        ("emissive: 'orange'", Pass),
        ("color: 'yellow'", Fail),
        ("emissive: 'orange', emissiveIntensity: 0.15", Fail),
    ];
    judge("material: thing, is: emissive", &made, &cases);
    judge("material: thing, is: metal", &made, &[("metalness: 0.5", Pass), ("metalness: 0.45", Fail)]);
    judge("material: thing, is: glossy", &made, &[("clearcoat: 1", Pass), ("roughness: 0.4", Fail)]);
    judge("material: thing, is: clear", &made, &[("transmission: 1", Pass), ("opacity: 0.3", Fail)]);
}

#[test]
fn size() {
    let bar = on_stand("add('thing', new THREE.BoxGeometry(@, 0.1, 0.2).rotateY(0.6).translate(0, 1.05, 0));");
    judge(
        "size: thing, ratio: [L, M], within: [4, 9]",
        &bar,
        &[("1.2", Pass), ("0.3", Fail), ("0.82", Pass), ("0.78", Fail)],
    );
    let row = on_stand("[@].forEach((length, i) => box('thing', [0.1, 0.05, length], [0.2 * i - 0.3, 1.025, 0]));");
    judge(
        "size: thing, order: L",
        &row,
        &[("0.9, 0.7, 0.5, 0.3", Pass), ("0.5, 0.9, 0.3, 0.7", Fail), ("0.9, 0.7, 0.7, 0.3", Fail)],
    );
}

#[test]
fn through() {
    let rod =
        "add('stand', new THREE.TorusGeometry(0.4, 0.05).translate(0, 0.45, 0)); box('thing', [0.05, 0.05, 1], [@]);";
    let cases = [
        ("0, 0.45, 0", Pass),
        ("0.8, 0.45, 0", Fail),
        ("0, 0.45, 0.48", Pass),
        ("0, 0.45, 0.52", Fail),
        ("0.4, 0.85, 0", Fail),
    ];
    judge("through: [thing, stand]", rod, &cases);
}

#[test]
fn inside() {
    let cage = "box('stand', [1, 1, 1], [0, 0.5, 0], { transparent: true, opacity: 0.3 });
        add('thing', new THREE.SphereGeometry(0.2).translate(0, @, 0));";
    judge("inside: [thing, stand]", cage, &[("0.5", Pass), ("1.3", Fail), ("0.97", Pass), ("1.04", Fail)]);
}

#[test]
fn a_mistake_in_a_task_file_is_named() {
    let desk = crate::Desk::new();
    desk.write("asset.ts", module(&on_stand("")));
    for (rule, cause) in [
        ("touches: [thing, floor]", "`floor` is not among the parts"),
        ("touches: [thing, thing]", "names `thing` twice"),
        ("count: thing, least: 2", "unknown field `least`"),
        ("colour: thing, is: mauve", "the colours are black"),
        ("near: thing", "one of the keys ask, angle"),
    ] {
        desk.write("task.yaml", format!("task: test\nparts: {{thing: []}}\nchecks: {{it: {{{rule}}}}}\n"));
        let message = crate::refusal(&desk.run(&["grade", "asset.ts", "--task", "task.yaml"]));
        assert!(message.contains("check `it`") && message.contains(cause), "{message}");
    }
}

#[test]
fn resting_is_not_being_buried() {
    let blade = on_stand("box('thing', [3, 0.04, 0.4], [0, @, 0]);");
    judge("rests-on: [thing, stand]", &blade, &[("1.02", Pass), ("1.005", Pass), ("0.6", Fail)]);
}

#[test]
fn a_centreline_follows_a_tufted_tail() {
    let tail = "const path = new THREE.CatmullRomCurve3(@.map(([x, y]) => new THREE.Vector3(x, y, 0)));
        add('thing', new THREE.TubeGeometry(path, 40, 0.1));
        for (let i = 0; i < 40; i++) {
          const tuft = new THREE.ConeGeometry(0.04, 0.6, 5).translate(0, 0.3, 0).rotateX(1.2).rotateY(i * 2.4);
          add('thing', tuft.translate(...path.getPointAt(i / 39)));
        }";
    let cases =
        [("[[0, 0], [0.7, 0.8], [0.7, 1.8], [0, 2.4], [-0.8, 2.3]]", Pass), ("[[0, 0], [0, 1.5], [0, 3]]", Fail)];
    judge("curved: thing, degrees: [60, 200]", tail, &cases);
}

#[test]
fn angle() {
    let knife = "box('stand', [3, 0.5, 1], [0, 0.25, 0]); box('thing', [3, 0.1, 0.3], [0, 0.55, 0]).rotateY(@);";
    judge(
        "angle: [thing, stand], between: axes, degrees: [10, 80]",
        knife,
        &[("0.6", Pass), ("0.1", Fail), ("PI / 2", Fail)],
    );
}

#[test]
fn around() {
    let stones = on_stand("for (let i = 0; i < 8; i++) box('thing', [0.2, 0.2, 0.2], [2, 0.1, 0]).rotateY(i * @);");
    judge("around: [thing, stand]", &stones, &[("PI / 4", Pass), ("PI / 12", Fail)]);
}

#[test]
fn form() {
    let solid = "add('thing', new THREE.@);";
    let [cube, drum, prism] =
        ["BoxGeometry(1, 2, 1).rotateX(0.4)", "CylinderGeometry(1, 1, 3, 24)", "CylinderGeometry(1, 1, 3, 3)"];
    judge("form: thing, is: blocky", solid, &[(cube, Pass), (drum, Fail), (prism, Fail)]);
    judge("form: thing, is: rounded", solid, &[(drum, Pass), (cube, Fail), (prism, Fail)]);
    judge("form: thing, is: round", solid, &[(drum, Pass), (cube, Fail), (prism, Fail)]);
    judge("form: thing, is: round, from: front", solid, &[(drum, Fail)]);
}

#[test]
fn level() {
    let knob = on_stand("box('thing', [0.1, 0.1, 0.1], [0.55, @, 0]);");
    judge(
        "level: thing, in: stand, at: top, within: [0.8, 1]",
        &knob,
        &[("0.76", Pass), ("0.74", Fail), ("0.96", Fail)],
    );
}

#[test]
fn tapers() {
    let arrow = "const points = [[-1, 0.1], [0.4, 0.1], [0.4, 0.35], [1, 0], [0.4, -0.35], [0.4, -0.1], [-1, -0.1]];
        const outline = new THREE.Shape(points.map((point) => new THREE.Vector2(...point)));
        add('thing', new THREE.ExtrudeGeometry(outline, { depth: 0.05, bevelEnabled: false }).rotateZ(@));";
    judge("tapers: thing, toward: right", arrow, &[("0", Pass), ("PI", Fail)]);
    let roof = "add('thing', new THREE.CylinderGeometry(1, 1, 3, @).rotateX(-PI / 2));";
    judge("tapers: thing, toward: up", roof, &[("3", Pass), ("4, 1, false, PI / 4", Fail)]);
}

#[test]
fn a_check_can_pick_an_item_or_count_those_it_holds_of() {
    let beds = "box('thing', [2, 0.2, 1], [0, 0.1, 0]); box('thing', [2, 0.2, 1], [@, 1.1, 0]);";
    judge("position: thing.top, above: thing.bottom, over: [x, z]", beds, &[("0", Pass), ("3", Fail)]);
    let cups = on_stand(
        "for (let i = 0; i < 3; i++) box('thing', [0.1, 0.1, 0.1], i < @ ? [i / 5, 1.05, 0] : [1 + i, 0.05, 0]);",
    );
    judge("touches: [thing, stand], items: [2, 2]", &cups, &[("2", Pass), ("3", Fail), ("1", Fail)]);
}

#[test]
fn a_missed_contact_is_no_fault_when_an_unnamed_mesh_would_make_it() {
    let pole = "box('stand', [1, 0.5, 1], [0, 0.25, 0]);
        box('@', [1, 2, 1], [0, 1.5, 0]);
        add('thing', new THREE.BoxGeometry(0.1, 2, 0.1).translate(0, 1, 0).rotateZ(0.3).translate(1.13, 0.015, 0));";
    judge("leans-on: [thing, stand]", pole, &[("stand", Pass), ("", Verdict::Unverified)]);
}
