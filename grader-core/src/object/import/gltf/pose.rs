//! Moves a primitive's vertices by its morph targets and its skin.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use nalgebra::{Matrix4, Vector4};

use super::accessors::Store;
use super::document::damaged;
use crate::geometry::Vec3;
use crate::object::import::snapshot::Attribute;

pub fn accessor_of(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// The positions. `bones` take a vertex from the bind pose to the node's frame, and are none without a skin.
pub fn positions(
    store: &mut Store,
    primitive: &Primitive,
    weights: &[f32],
    bones: &[Matrix4<f64>],
) -> Result<Option<Attribute>, String> {
    let rest = store.attribute(accessor_of(primitive, Semantic::Positions))?;
    let targets: Vec<_> =
        primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0).collect();
    let count = store.items(rest).map_or(0, |items| items.count);
    if count == 0 || targets.is_empty() && bones.is_empty() {
        return Ok(rest);
    }
    store.reserve(count as u64 * (3 + targets.len() as u64 / 4))?;
    let mut points: Vec<Vec3> =
        store.items(rest).iter().flat_map(|it| (0..count).map(|at| it.get(at).into())).collect();
    for (target, weight) in targets {
        let shifts = store.attribute(target.positions)?;
        if let Some(shifts) = store.items(shifts) {
            (0..count).for_each(|at| points[at] += Vec3::from(shifts.get(at)) * f64::from(*weight));
        }
    }
    let joints = store.attribute(accessor_of(primitive, Semantic::Joints(0)))?;
    let shares = store.attribute(accessor_of(primitive, Semantic::Weights(0)))?;
    if let Some((joints, shares)) = store.items(joints).zip(store.items(shares)).filter(|_| !bones.is_empty()) {
        for (at, point) in points.iter_mut().enumerate() {
            let shares = Vector4::from(shares.get(at));
            let total = shares.abs().sum();
            let shares = if total > 0.0 { shares / total } else { Vector4::x() };
            let mut moved = Vec3::zeros();
            for (joint, share) in joints.get::<4>(at).into_iter().zip(&shares).filter(|(_, share)| **share != 0.0) {
                let bone =
                    bones.get(joint as usize).ok_or_else(|| damaged("a vertex has a joint that its skin lacks"))?;
                moved += (bone * point.push(1.0)).xyz() * *share;
            }
            *point = moved;
        }
    }
    Ok(Some(store.add_items(3, &points.iter().flatten().copied().collect::<Vec<_>>())))
}
