//! A shape alone as a height map, for finding its cavities and holes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shape::Shape;
use crate::geometry::Vec3;
use crate::view::render::Camera;
use crate::view::render::raster::scan;

const SIDE: usize = 96;

pub struct Relief {
    pub camera: Camera,
    /// The depth of the nearest surface, which is infinite in the background.
    pub depths: Vec<f64>,
}

fn neighbours(pixel: usize) -> impl Iterator<Item = usize> {
    let (x, y) = (pixel % SIDE, pixel / SIDE);
    let beside = [
        (x > 0, pixel.wrapping_sub(1)),
        (x + 1 < SIDE, pixel + 1),
        (y > 0, pixel.wrapping_sub(SIDE)),
        (y + 1 < SIDE, pixel + SIDE),
    ];
    beside.into_iter().filter_map(|(inside, other)| inside.then_some(other))
}

impl Relief {
    pub fn new(shape: &Shape, from: Vec3) -> Self {
        let camera = Camera::framing(from, Vec3::y(), shape.vertices(), [SIDE; 2], 0.94);
        let mut relief = Self { camera, depths: vec![f64::INFINITY; SIDE * SIDE] };
        for &piece in &shape.pieces {
            scan(&camera, shape.model.scene.placed(piece), |it| {
                relief.depths[it.pixel] = relief.depths[it.pixel].min(it.depth)
            });
        }
        // A wall of no thickness, seen along itself, covers no pixel, so edges are drawn too.
        for (start, end) in shape.triangles().flat_map(|(_, triangle)| triangle.edges()) {
            let (start, end) = (camera.project(&start), camera.project(&end));
            let steps = (end - start).xy().amax() as usize + 1;
            for point in (0..=steps).map(|step| start.lerp(&end, step as f64 / steps as f64)) {
                let pixel = (point.y as usize).min(SIDE - 1) * SIDE + (point.x as usize).min(SIDE - 1);
                relief.depths[pixel] = relief.depths[pixel].min(point.z);
            }
        }
        relief
    }

    /// The pixel that a point falls in.
    pub fn pixel(&self, point: &Vec3) -> Option<usize> {
        let place = self.camera.project(point);
        let inside = |value: f64| (0.0..SIDE as f64).contains(&value);
        (inside(place.x) && inside(place.y)).then(|| place.y as usize * SIDE + place.x as usize)
    }

    /// The depth of each pixel where the surface faces the viewer, within about 8°.
    pub fn level_depths(&self) -> impl Iterator<Item = f64> {
        let is_level = |&(pixel, depth): &(usize, f64)| {
            let is_even = |other: &usize| (self.depths[*other] - depth).abs() < 0.15 * self.camera.pixel;
            let goes_on = |step: usize| neighbours(pixel).filter(is_even).any(|other| other.abs_diff(pixel) == step);
            goes_on(1) && goes_on(SIDE)
        };
        self.depths.iter().copied().enumerate().filter(is_level).map(|(_, depth)| depth)
    }

    /// For each pixel, the depth at which water poured in from the viewer would stand: infinite where it runs off.
    ///
    /// This is priority flooding (Barnes, Lehman and Mulla, 2014).
    pub fn water(&self) -> Vec<f64> {
        let mut order: Vec<usize> = (0..self.depths.len()).collect();
        order.sort_by(|&a, &b| self.depths[b].total_cmp(&self.depths[a]));
        let mut heights = vec![0; order.len()];
        order.iter().enumerate().for_each(|(height, &pixel)| heights[pixel] = height);
        let (mut levels, mut shore) = (vec![f64::NAN; order.len()], BinaryHeap::from([Reverse((0, 0))]));
        levels[0] = f64::INFINITY;
        while let Some(Reverse((level, pixel))) = shore.pop() {
            for other in neighbours(pixel) {
                if levels[other].is_nan() {
                    levels[other] = levels[pixel].min(self.depths[other]);
                    shore.push(Reverse((level.max(heights[other]), other)));
                }
            }
        }
        levels
    }

    /// For each pixel of background that the shape encloses, its distance from the shape in pixels; 0 for all others.
    pub fn holes(&self) -> Vec<u32> {
        let mut open = vec![false; self.depths.len()];
        let mut pending = vec![0];
        while let Some(pixel) = pending.pop() {
            if self.depths[pixel].is_infinite() && !std::mem::replace(&mut open[pixel], true) {
                pending.extend(neighbours(pixel));
            }
        }
        let enclosed = |pixel: usize| self.depths[pixel].is_infinite() && !open[pixel];
        let mut distances: Vec<u32> =
            (0..open.len()).map(|pixel| if enclosed(pixel) { SIDE as u32 } else { 0 }).collect();
        for pixel in (0..open.len()).chain((0..open.len()).rev()).filter(|&pixel| enclosed(pixel)) {
            distances[pixel] = neighbours(pixel).map(|other| distances[other] + 1).fold(distances[pixel], u32::min);
        }
        distances
    }
}
