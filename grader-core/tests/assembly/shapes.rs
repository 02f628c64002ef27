//! Meshes for tests, and the files that hold them.

use std::f64::consts::{FRAC_PI_3, TAU};
use std::fmt::Write;

use plumbline_core::geometry::{Mesh, Rigid, Vec3};
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};

pub fn block(name: &str, [x, y, z]: [f64; 3], origin: [f64; 3]) -> Placed {
    Placed { prism: Prism::new(name, Contour::rectangle(x, y), z), pose: Pose::at(origin) }
}

/// Turned about its own Z.
pub fn spun(pose: Pose, degrees: f64) -> Pose {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    pose.after(&Pose { x: [cos, sin, 0.0], ..Pose::at([0.0; 3]) })
}

/// A regular polygon whose corners are on a circle.
pub fn polygon(sides: usize, radius: f64) -> Contour {
    let corner = |index: usize| libm::sincos(TAU * index as f64 / sides as f64);
    Contour::Polygon((0..sides).map(corner).map(|(sin, cos)| [radius * cos, radius * sin]).collect())
}

/// The distance from the middle of a hexagon to its outline, at an angle.
pub fn hexagon(across_flats: f64, angle: f64) -> f64 {
    across_flats / 2.0 / libm::cos(angle.rem_euclid(FRAC_PI_3) - FRAC_PI_3 / 2.0)
}

/// Gives its radius and height at an angle.
pub type Ring = Box<dyn Fn(f64) -> (f64, f64)>;

/// A solid about Z, from its rings bottom to top.
pub fn lathe(rings: &[Ring]) -> Mesh {
    const SIDES: u32 = 48;
    let point = |ring: &dyn Fn(f64) -> (f64, f64), side: u32| {
        let angle = TAU * f64::from(side) / f64::from(SIDES);
        let (radius, height) = ring(angle);
        Vec3::new(radius * libm::cos(angle), radius * libm::sin(angle), height)
    };
    let vertices = rings.iter().flat_map(|ring| (0..SIDES).map(move |side| point(ring, side))).collect();
    let band = |corner: u32| {
        let next = corner - corner % SIDES + (corner + 1) % SIDES;
        [[corner, next, next + SIDES], [corner, next + SIDES, corner + SIDES]]
    };
    Mesh { vertices, triangles: (0..(rings.len() as u32 - 1) * SIDES).flat_map(band).collect() }
}

pub fn moved(mesh: &Mesh, motion: &Rigid) -> Mesh {
    Mesh { vertices: mesh.vertices.iter().map(|vertex| motion.apply(vertex)).collect(), ..mesh.clone() }
}

/// The meshes that Plumbline makes of a STEP file's solids, in their places.
pub fn meshed(step: &str) -> Vec<Mesh> {
    let request = plumbline_core::Request { submission: crate::file("a.step", step), ..Default::default() };
    let scene = plumbline_core::grade(&request).unwrap().submission;
    scene.parts.iter().map(|part| moved(scene.shapes[part.shape].mesh(), &part.placement)).collect()
}

/// A text STL file with a solid for each mesh.
pub fn stl(meshes: &[Mesh]) -> String {
    let mut text = String::new();
    for (index, mesh) in meshes.iter().enumerate() {
        writeln!(text, "solid part{index}").unwrap();
        for triangle in mesh.iter() {
            let corners: String = triangle.0.iter().map(|at| format!("vertex {} {} {}\n", at.x, at.y, at.z)).collect();
            writeln!(text, "facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet").unwrap();
        }
        writeln!(text, "endsolid part{index}").unwrap();
    }
    text
}
