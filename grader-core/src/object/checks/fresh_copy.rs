//! `fresh-copy`: two calls share no node.

use plumbline_report::number::counted;

use crate::check::Outcome;
use crate::object::import::Tree;
use crate::object::wording::finding;

pub fn fresh_copy(second: Tree) -> Outcome {
    match second.call.shared {
        0 => Outcome::right("two calls share no object"),
        shared => Outcome::fault(
            finding(format!("two calls return {} in common", counted(shared, "object")))
                .with_help("build the meshes inside the function; geometries and materials may be shared"),
        ),
    }
}
