//! Tells outer shells from voids by which lies inside which.
//!
//! What a file says is not enough: exporters get a void's sense wrong, and list separate bodies as voids of the first.

use std::cell::OnceCell;
use std::ops::Range;

use super::patch::Patch;
use crate::budget;
use crate::geometry::{Aabb, Body, Mesh};

struct Shell {
    entity: u64,
    patches: Range<usize>,
    triangles: Range<usize>,
    volume: f64,
    bounds: Aabb,
    body: OnceCell<Body>,
}

impl Shell {
    /// It may touch the other, so points on it vote.
    fn is_inside(&self, outer: &Self, mesh: &Mesh) -> bool {
        let body =
            || outer.body.get_or_init(|| Body::new(Mesh::of(outer.triangles.clone().map(|it| mesh.triangle(it)))));
        let voters = self.triangles.clone().step_by(self.triangles.len().div_ceil(15).max(1));
        outer.bounds.grown(0.1).union(&self.bounds) == outer.bounds.grown(0.1)
            && 2 * voters.clone().filter(|&index| body().contains(&mesh.triangle(index).centre())).count()
                > voters.len()
    }
}

/// Turns closed shells to face out of the material, and returns the records of each outer shell and its voids.
pub(super) fn face_outwards(mesh: &mut Mesh, patches: &mut [Patch], listed: &[(u64, Range<usize>)]) -> Vec<Vec<u64>> {
    let mut shells = Vec::new();
    for (entity, range) in listed.iter().filter(|(_, range)| !range.is_empty()) {
        let own = &mut patches[range.clone()];
        let (volume, triangles) = (
            own.iter().map(|patch| patch.moments.volume).sum::<f64>(),
            own[0].triangles.start..own[own.len() - 1].triangles.end,
        );
        if volume < 0.0 {
            own.iter_mut().for_each(|patch| patch.flip(mesh));
        }
        let bounds =
            Aabb::around(triangles.clone().filter(|_| listed.len() > 1).flat_map(|index| mesh.triangle(index).0));
        shells.push(Shell {
            entity: *entity,
            patches: range.clone(),
            triangles,
            volume: volume.abs(),
            bounds,
            body: OnceCell::new(),
        });
    }
    shells.sort_by(|a, b| b.volume.total_cmp(&a.volume));
    // For each shell, the body that it is the outside of.
    let (mut bodies, mut outside_of): (Vec<Vec<u64>>, Vec<Option<usize>>) = Default::default();
    for (index, shell) in shells.iter().enumerate() {
        match (0..index)
            .rev()
            .take_while(|_| budget::spend(1, 2))
            .find(|&other| shell.is_inside(&shells[other], mesh))
            .and_then(|parent| outside_of[parent])
        {
            Some(body) => {
                bodies[body].push(shell.entity);
                outside_of.push(None);
            }
            None => {
                outside_of.push(Some(bodies.len()));
                bodies.push(vec![shell.entity]);
            }
        }
    }
    for (void, _) in shells.iter().zip(outside_of).filter(|(_, body)| body.is_none()) {
        patches[void.patches.clone()].iter_mut().for_each(|patch| patch.flip(mesh));
    }
    bodies
}
