//! `plumbline render`, in each lane.

use std::io::Cursor;

use crate::{Desk, module, refusal, repository, stderr};

/// The pixels of a picture of 90 by 60.
fn render(desk: &Desk, arguments: &[&str]) -> Vec<[u8; 3]> {
    let output = desk.run(&[&["render", "--out", "a.png", "--size", "90x60"], arguments].concat());
    assert!(output.status.success(), "{}", stderr(&output));
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(desk.path("a.png")).unwrap())).read_info().unwrap();
    let mut pixels = vec![[0; 3]; 90 * 60];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    pixels
}

fn is_mostly(channel: usize, pixel: [u8; 3]) -> bool {
    (0..3).all(|other| other == channel || pixel[other] < pixel[channel] / 2)
}

#[test]
fn views_show_their_sides_and_findings_their_parts() {
    let desk = Desk::new();
    desk.write(
        "asset.ts",
        module(
            "box('', [1, 1, 1], [-1, 0.5, 0], { color: 'lime' }); box('', [1, 1, 1], [1, 1, 0], { color: 'blue' });",
        ),
    );
    let [low_left, high_right, high_left] = [38 * 90 + 18, 22 * 90 + 66, 22 * 90 + 18];
    let front = render(&desk, &["asset.ts", "--view", "front"]);
    assert!(is_mostly(1, front[low_left]) && is_mostly(2, front[high_right]));
    assert!(is_mostly(2, render(&desk, &["asset.ts", "--view", "back"])[high_left]));
    let findings = render(&desk, &["asset.ts", "--view", "front", "--findings"]);
    assert!(is_mostly(0, findings[high_right]) && !is_mostly(0, findings[low_left]));

    desk.write("asset.ts", "");
    assert!(refusal(&desk.run(&["render", "asset.ts", "--out", "a.png"])).contains("the file is empty"));
}

#[test]
fn assemblies_and_houses_are_drawn() {
    let desk = Desk::new();
    for (file, view) in [("practice/good.step", "sheet"), ("corner-house/good.json", "plan")] {
        let pixels = render(&desk, &[repository().join("tasks/examples").join(file).to_str().unwrap(), "--view", view]);
        let drawn = pixels.iter().filter(|pixel| **pixel != pixels[0]).count();
        assert!((500..4500).contains(&drawn), "{file}: {drawn}");
    }
}
