//! `mesh-budget` and `triangle-budget`: one rule, on two counts.

use plumbline_report::number::grouped;

use crate::check::Outcome;
use crate::object::import::Census;
use crate::object::labels::Trail;
use crate::object::model::describe;
use crate::object::wording::finding;

pub const MAX_PLACEMENTS: u64 = 1_000;
pub const MAX_TRIANGLES: u64 = 200_000;

pub fn mesh_budget(census: &Census, trails: &[Trail]) -> Outcome {
    budget(census.placements, MAX_PLACEMENTS, "meshes", census.heaviest[0], trails)
}

pub fn triangle_budget(census: &Census, trails: &[Trail]) -> Outcome {
    budget(census.triangles, MAX_TRIANGLES, "triangles", census.heaviest[1], trails)
}

fn budget(count: u64, limit: u64, unit: &str, (most, node): (u64, usize), trails: &[Trail]) -> Outcome {
    let [shown, allowed, share] = [count, limit, most].map(|count| grouped(count as f64, 0));
    if count <= limit {
        return Outcome::right(format!("{shown} of {allowed} {unit}"));
    }
    let over = finding(format!("it has {shown} {unit}, counting instances and hidden ones (limit {allowed})"));
    let help = (most > 1).then(|| format!("{} has {share}", describe(&trails[node], &trails[node].path)));
    Outcome::fault(plumbline_report::Finding { help, ..over.measuring(count as f64, limit as f64, unit) })
}
