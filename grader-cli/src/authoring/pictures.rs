//! The pictures of a goal.

use std::cell::LazyCell;
use std::sync::Arc;

use anyhow::Result;
use plumbline_core::authoring::{AnswerKey, Disassembly};
use plumbline_core::geometry::{Aabb, Body, Mesh, Rigid, Vec3};
use plumbline_core::render::{Subject, View};
use plumbline_core::scene::{Part, Scene};
use plumbline_core::{Input, Request};
use plumbline_report::Lane;

use super::KeyedTask;

const SIZE: [usize; 2] = [2000, 1500];
/// Enough to tell whether a part shows at all.
const GLANCE: [usize; 2] = [400, 300];
const VIEWS: [(&str, View); 5] =
    [("overview", View::Iso), ("rear", View::Rear), ("front", View::Front), ("top", View::Top), ("side", View::Right)];

/// A part shorter than this share of the whole's diagonal is under 40 pixels long, and needs a closer look.
const SMALL: f64 = 0.025;
/// A close-up shows what is within this share of the diagonal of a small part.
const DETAIL_REACH: f64 = 0.05;
const MAX_DETAILS: usize = 16;

const COLOURS: [(&str, [u8; 3]); 18] = [
    ("silver", [192, 197, 204]),
    ("blue", [62, 112, 214]),
    ("tan", [214, 184, 136]),
    ("green", [64, 164, 84]),
    ("purple", [146, 88, 196]),
    ("orange", [245, 140, 36]),
    ("teal", [26, 140, 144]),
    ("pink", [248, 160, 196]),
    ("olive", [140, 140, 40]),
    ("sky blue", [140, 204, 248]),
    ("brown", [140, 88, 48]),
    ("red", [222, 44, 44]),
    ("charcoal", [76, 78, 84]),
    ("yellow", [250, 224, 50]),
    ("magenta", [226, 48, 190]),
    ("lime", [170, 232, 70]),
    ("navy", [36, 48, 120]),
    ("maroon", [128, 28, 56]),
];

/// How well a kit's pictures are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Full,
    /// Drawn in a moment, for a kit that nobody will see. Its version is not that of the real one.
    Draft,
}

impl Quality {
    fn of(self, size: [usize; 2]) -> [usize; 2] {
        if self == Self::Full { size } else { size.map(|side| side / 10) }
    }
}

/// The name and value of the colour of a kit's part.
pub fn colour(part: usize) -> (&'static str, [u8; 3]) {
    COLOURS[part % COLOURS.len()]
}

/// The name and content of each picture.
pub fn draw(task: &KeyedTask, quality: Quality) -> Result<Vec<(String, Vec<u8>)>> {
    let picture = |name: &str, subject: &Subject, view| {
        (format!("reference_{name}.png"), subject.render(view, quality.of(SIZE)).png())
    };
    match &task.answer {
        AnswerKey::Assembly(assembly) => {
            let scene = painted(assembly);
            let whole = Subject::scene(&scene, Lane::Assembly);
            let mut pictures: Vec<_> = VIEWS.iter().map(|(name, view)| picture(name, &whole, *view)).collect();
            for (detail, number) in details(&scene).iter().zip(1..) {
                let sheet = Subject::scene(detail, Lane::Assembly).render(View::Sheet, quality.of([1800, 1200]));
                pictures.push((format!("detail_{number:02}.png"), sheet.png()));
            }
            Ok(pictures)
        }
        AnswerKey::House(house) => {
            let built = house.scene();
            let submission = Input { name: "key.json", bytes: built.as_bytes() };
            let graded = plumbline_core::grade(&Request { submission, ..Request::default() })?;
            let views = VIEWS.iter().map(|(name, view)| picture(name, &Subject::submission(&graded), *view));
            let plans = (0..).map_while(|number| {
                let name = if number == 0 { "plan".to_owned() } else { format!("plan_{number}") };
                Some(picture(&name, &Subject::submission(&graded.storey(number)?), View::Plan))
            });
            Ok(views.chain(plans).collect())
        }
    }
}

/// Those of a kit's parts that are too large for a close-up, and that no view shows: painting them changes no picture.
pub fn hidden(assembly: &Disassembly, parts: impl Iterator<Item = usize>) -> Vec<usize> {
    let picture = |marked: Option<usize>, view| {
        let paint = assembly.part_of.iter().map(|part| colour(usize::from(Some(*part) == marked)).1);
        Subject::scene(&assembly.scene, Lane::Assembly).painted(paint.collect()).render(view, GLANCE)
    };
    let plain = VIEWS.map(|(_, view)| (view, LazyCell::new(move || picture(None, view))));
    let is_large = |part: &usize| assembly.parts[*part].size_mm[2] >= SMALL * Vec3::from(assembly.size_mm()).norm();
    let is_hidden = |part: &usize| plain.iter().all(|(view, plain)| picture(Some(*part), *view) == **plain);
    parts.filter(is_large).filter(is_hidden).collect()
}

fn painted(assembly: &Disassembly) -> Scene {
    let mut scene = assembly.scene.clone();
    scene.parts.iter_mut().zip(&assembly.part_of).for_each(|(part, kind)| part.colour = Some(colour(*kind).1));
    scene
}

/// Cut-outs round the parts that are too small to make out in the whole, the most crowded first.
fn details(scene: &Scene) -> Vec<Scene> {
    let boxes = scene.boxes();
    let diagonal = boxes.iter().fold(Aabb::EMPTY, |all, part| all.union(part)).extents().norm();
    let mut unseen: Vec<Aabb> = boxes.iter().filter(|part| part.extents().max() < SMALL * diagonal).copied().collect();
    let mut details = Vec::new();
    while details.len() < MAX_DETAILS {
        let near = |centre: Vec3| move |part: &Aabb| (part.centre() - centre).amax() <= DETAIL_REACH * diagonal;
        let tried = unseen.iter().step_by(unseen.len().div_ceil(500).max(1)).map(Aabb::centre);
        let Some(centre) = tried.max_by_key(|centre| unseen.iter().copied().filter(near(*centre)).count()) else {
            break;
        };
        let seen = unseen.extract_if(.., |part| near(centre)(part)).fold(Aabb::EMPTY, |all, part| all.union(&part));
        details.push(cut_out(scene, &boxes, &seen.grown(SMALL * diagonal)));
    }
    details
}

fn cut_out(scene: &Scene, boxes: &[Aabb], window: &Aabb) -> Scene {
    let mut cut = Scene::default();
    for (part, _) in scene.parts.iter().zip(boxes).filter(|(_, bounds)| bounds.gap(window) == 0.0) {
        let whole = scene.shapes[part.shape].mesh();
        let mut mesh = Mesh {
            vertices: whole.vertices.iter().map(|it| part.placement.apply(it)).collect(),
            triangles: Vec::new(),
        };
        for triangle in &whole.triangles {
            let mut pieces = Vec::new();
            let kept = (0..6).fold(triangle.to_vec(), |corners, side| {
                let depth =
                    |at: &Vec3| [at[side / 2] - window.min[side / 2], window.max[side / 2] - at[side / 2]][side % 2];
                pieces.push(clip(&corners, &mut mesh.vertices, |at| -depth(at)));
                clip(&corners, &mut mesh.vertices, depth)
            });
            for piece in pieces.iter().chain([&kept]) {
                mesh.triangles.extend(piece.windows(2).skip(1).map(|pair| [piece[0], pair[0], pair[1]]));
            }
        }
        // What was cut off is pressed flat against the window, where it closes the cut.
        mesh.vertices.iter_mut().for_each(|at| *at = at.sup(&window.min).inf(&window.max));
        cut.parts.push(Part { shape: cut.shapes.len(), placement: Rigid::IDENTITY, ..part.clone() });
        cut.shapes.push(Arc::new(Body::new(mesh)));
    }
    cut
}

/// The part of a polygon where `depth` is not negative (Sutherland and Hodgman, 1974). It works on indices, so that the
/// corners that remain stay shared with the neighbouring triangles.
fn clip(corners: &[u32], vertices: &mut Vec<Vec3>, depth: impl Fn(&Vec3) -> f64) -> Vec<u32> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [a, b] = [from, to].map(|corner| vertices[corner as usize]);
        kept.extend((depth(&a) >= 0.0).then_some(from));
        if (depth(&a) >= 0.0) != (depth(&b) >= 0.0) {
            kept.push(vertices.len() as u32);
            vertices.push(a.lerp(&b, depth(&a) / (depth(&a) - depth(&b))));
        }
    }
    kept
}
