//! The practice assembly: a hand winch of 20 parts. `cargo run --example make_practice` writes its files.

use crate::prism::{Contour, Placed, Pose, Prism};
use crate::step::{Export, write};

/// The height of the shaft.
const AXIS_Z: f64 = 85.0;

/// A part drawn along X, whose section has Y across and Z up.
fn along_x(origin: [f64; 3]) -> Pose {
    Pose { origin, z: [1.0, 0.0, 0.0], x: [0.0, 1.0, 0.0] }
}

/// The winch as designed: two channels on feet, two decks, two uprights, and a shaft with its drum and crank.
pub fn winch() -> Vec<Placed> {
    let section = [
        [-15.0, 0.0],
        [15.0, 0.0],
        [15.0, 20.0],
        [12.0, 20.0],
        [12.0, 3.0],
        [-12.0, 3.0],
        [-12.0, 20.0],
        [-15.0, 20.0],
    ];
    let channel = Prism::new("channel", Contour::Polygon(section.into()), 200.0);
    let foot = Prism::rod("foot", 20.0, 10.0).drilled(5.0, &[[0.0; 2]]);
    let deck = Prism::new("deck", Contour::rectangle(40.0, 130.0), 5.0).drilled(6.0, &[[0.0, -50.0], [0.0, 50.0]]);
    let pin = Prism::rod("pin", 6.0, 14.0);
    let side = Contour::Polygon(vec![[-40.0, 0.0], [40.0, 0.0], [14.0, 66.0], [-14.0, 66.0]]);
    let upright = Prism::new("upright", side, 8.0).drilled(12.0, &[[0.0, 50.0]]).drilled(16.0, &[[12.0, 18.0]]);
    let collar = Prism::rod("collar", 22.0, 8.0).drilled(12.0, &[[0.0; 2]]);
    let spokes = [[19.0, 0.0], [0.0, 19.0], [-19.0, 0.0], [0.0, -19.0]];
    let drum = Prism::rod("drum", 60.0, 50.0).drilled(12.0, &[[0.0; 2]]).drilled(10.0, &spokes);
    let arm = Contour::Polygon(vec![[-11.0, -11.0], [11.0, -11.0], [8.0, 58.0], [-8.0, 58.0]]);
    let crank = Prism::new("crank", arm, 6.0).drilled(12.0, &[[0.0; 2]]).drilled(8.0, &[[0.0, 50.0]]);

    let mut parts = Vec::new();
    let mut add = |prism: &Prism, pose| parts.push(Placed { prism: prism.clone(), pose });
    for side in [-1.0, 1.0] {
        add(&channel, along_x([-100.0, 50.0 * side, 10.0]));
        add(&deck, Pose::at([70.0 * side, 0.0, 30.0]));
        add(&upright, along_x([70.0 * side - 4.0, 0.0, 35.0]));
        add(&collar, along_x([61.0 * side - 4.0, 0.0, AXIS_Z]));
        for y in [-50.0, 50.0] {
            add(&foot, Pose::at([85.0 * side, y, 0.0]));
            add(&pin, Pose::at([70.0 * side, y, 24.0]));
        }
    }
    add(&Prism::rod("shaft", 12.0, 186.0), along_x([-84.0, 0.0, AXIS_Z]));
    add(&drum, along_x([-25.0, 0.0, AXIS_Z]));
    add(&crank, along_x([94.0, 0.0, AXIS_Z]));
    add(&Prism::rod("handle", 8.0, 46.0), along_x([94.0, 0.0, AXIS_Z + 50.0]));
    parts
}

/// The same winch in another frame and order.
fn good() -> Vec<Placed> {
    let elsewhere = Pose { x: [0.0, 1.0, 0.0], ..Pose::at([300.0, 200.0, 0.0]) };
    winch().into_iter().rev().map(|part| Placed { pose: elsewhere.after(&part.pose), ..part }).collect()
}

/// The winch with a channel upside down, the drum pushed into a collar, a pin in mid-air and a foot left out.
fn flawed() -> Vec<Placed> {
    let mut parts = winch();
    let first = |parts: &[Placed], name: &str| {
        parts.iter().position(|part| part.prism.name == name).expect("the winch has one")
    };
    let [channel, drum, pin, foot] = ["channel", "drum", "pin", "foot"].map(|name| first(&parts, name));
    parts[channel].pose = Pose { x: [0.0, -1.0, 0.0], ..along_x([-100.0, -50.0, 30.0]) };
    parts[drum].pose.origin[0] += 35.0;
    parts[pin].pose.origin[2] += 40.0;
    parts.remove(foot);
    parts
}

/// The path under this crate and the text of each file of the practice assembly.
pub fn files() -> [(&'static str, String); 3] {
    let files = [
        ("builtin/practice/reference.step", winch()),
        ("examples/practice/good.step", good()),
        ("examples/practice/flawed.step", flawed()),
    ];
    files.map(|(path, parts)| (path, write("winch", &parts, Export::default())))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_stored_files_are_the_ones_that_the_script_makes() {
        for (path, text) in super::files() {
            assert!(
                std::fs::read_to_string(path).unwrap() == text,
                "{path} is stale: run `cargo run --example make_practice`"
            );
        }
    }
}
