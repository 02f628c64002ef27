//! `returns-group`: the result is a `Group` with something to draw.

use crate::check::Outcome;
use crate::object::import::snapshot::Call;
use crate::object::wording::finding;

pub fn returns_group(call: &Call, draws: bool) -> Outcome {
    match (call.group, draws) {
        (true, true) => Outcome::right("it returns a Group with something to draw"),
        (true, false) => {
            Outcome::fault(finding("its Group has no triangle that is drawn").with_help("add the meshes to the Group"))
        }
        (false, _) => Outcome::fault(
            finding(format!("its result is of type {}, not Group", call.returned))
                .with_help("return a THREE.Group that holds the meshes"),
        ),
    }
}
