//! Makes up houses: a hall from front to back with rooms on both sides, on one storey or two, furnished and roofed.

mod brief;
mod design;
mod scene;

pub use design::House;
