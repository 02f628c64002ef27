//! A house's key as an inventory, and as scenes with known defects.

mod defects;
mod scene;

use std::collections::BTreeMap;

use plumbline_report::house::Elements;
use plumbline_report::number::round;

use super::pascal::Graph;
use super::plan::{flat, raised};
use super::reference::{Reference, TaskRules};
use crate::error::Error;
use crate::geometry::Aabb;
use crate::input::{File, Input, Task};
use crate::trial::Trial;

/// The key of a house.
pub struct HouseKey {
    /// Whether it came as a layout, which cannot itself be submitted.
    pub is_layout: bool,
    reference: Reference,
    /// The key itself, or the scene that is built from a layout.
    graph: Graph,
}

/// The items of one asset and size.
pub struct Furnishing {
    /// Its id in Pascal's catalogue.
    pub asset: String,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// How many there are.
    pub count: usize,
}

impl HouseKey {
    pub(crate) fn read(file: &File, task: Option<&Task>) -> Result<Self, Error> {
        let reference = Reference::read(file, &TaskRules::read(task)?)?;
        let graph = match &reference.layout {
            Some(_) => {
                let text = scene::of_layout(&reference.house).to_string();
                Graph::read(&File::open(Input { name: file.input.name, bytes: text.as_bytes() })?)?
            }
            None => Graph::read(file)?,
        };
        Ok(Self { is_layout: reference.layout.is_some(), reference, graph })
    }

    /// How many of each kind of element it has.
    pub fn elements(&self) -> Elements {
        self.reference.house.elements()
    }

    /// The sides of the box round the centrelines of its walls, in metres along X and Z.
    pub fn footprint(&self) -> Option<[f64; 2]> {
        let ends =
            self.reference.house.walls.iter().flat_map(|wall| &wall.pieces).flat_map(|piece| [piece.from, piece.to]);
        let bounds = Aabb::around(ends.map(|end| raised(&end, 0.0)));
        (!bounds.is_empty()).then(|| flat(&bounds.extents()).map(|side| round(side, 3)).into())
    }

    /// Its items, by asset.
    pub fn furnishings(&self) -> Vec<Furnishing> {
        let mut lines = BTreeMap::new();
        for item in &self.reference.house.items {
            let size: [f64; 3] = item.size.map(|side| round(side, 3)).into();
            let line = lines.entry((&item.asset, size.map(f64::to_bits)));
            line.or_insert(Furnishing { asset: item.asset.clone(), size, count: 0 }).count += 1;
        }
        lines.into_values().collect()
    }

    /// It as a Pascal scene.
    pub fn scene(&self) -> String {
        defects::edited(&self.graph, |_| ())
    }

    pub(crate) fn trials(&self) -> Vec<Trial> {
        defects::trials(&self.graph, &self.reference.rules.orientation)
    }
}
