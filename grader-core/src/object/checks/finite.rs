//! `finite`: every drawn triangle has corners that a graphics card can hold.

use plumbline_report::number::counted;

use crate::check::Outcome;
use crate::object::labels::Trail;
use crate::object::model::describe;
use crate::object::wording::finding;

pub fn finite(broken: &[(usize, usize)], trails: &[Trail]) -> Outcome {
    let fault = |&(node, count): &(usize, usize)| {
        let (subject, triangles) = (describe(&trails[node], &trails[node].path), counted(count, "triangle"));
        finding(format!("{subject} has {triangles} with a number that is not finite, or an index out of range"))
            .with_help("look for a division by zero or an undefined size in what builds it")
    };
    match broken.iter().map(|(_, count)| count).sum() {
        0 => Outcome::right("every drawn vertex is finite"),
        total => Outcome::measured(
            format!("{} cannot be drawn", counted(total, "triangle")),
            broken.iter().map(fault).collect(),
        ),
    }
}
