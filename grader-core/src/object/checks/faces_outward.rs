//! `faces-outward`: no view shows the back of a face that the renderer culls.

use plumbline_report::Severity;

use crate::check::Outcome;
use crate::geometry::{Triangle, Vec3};
use crate::object::model::{Model, Spot, VIEWS};
use crate::object::wording::{finding, percent};
use crate::threads;
use crate::view::render::raster::{Fragment, scan};
use crate::view::render::{Camera, corners};

/// Open tube ends in careful work show 0.014% of the pixels, and inside-out test objects at least 7%.
const MAX_CULLED: f64 = 0.005;
/// At this side a slim object still covers 2,000 pixels, so the limit is ten.
const SIDE: usize = 192;
/// Past this many triangles, drawing a piece costs less than proving it convex.
const MAX_CONVEX: usize = 500;

/// The pixels of one view.
#[derive(Default)]
struct Tally {
    covered: usize,
    /// The piece and the point at each pixel whose nearest surface is culled.
    culled: Vec<(usize, Vec3)>,
}

impl Tally {
    fn share(&self) -> f64 {
        self.culled.len() as f64 / self.covered.max(1) as f64
    }
}

/// Whether a piece cannot show a culled face: none is culled, or it is a small convex solid whose faces look out.
fn is_sound(model: &Model, piece: usize) -> bool {
    let mesh = model.mesh(piece);
    let materials = || model.appearance.materials_of(piece);
    if materials().all(|material| material.double_sided || !material.is_opaque()) {
        return true;
    }
    let is_closed = || {
        let edges = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let (mut forward, mut backward): (Vec<_>, Vec<_>) = edges.map(|(from, to)| ((from, to), (to, from))).unzip();
        forward.sort();
        backward.sort();
        forward == backward
    };
    let is_outermost = |face: Triangle| {
        let normal = face.scaled_normal();
        let slack = model.coplanar() / 4.0 * normal.norm();
        mesh.vertices.iter().all(|point| (point - face.0[0]).dot(&normal) <= slack)
    };
    mesh.triangles.len() <= MAX_CONVEX
        && materials().all(|material| material.is_opaque() && !material.patchy)
        && mesh.iter().all(is_outermost)
        && is_closed()
}

/// `groups` has the pieces that may show a culled face, and then the sound ones, which can only hide them.
fn tally(model: &Model, groups: &[Vec<usize>; 2], from: Vec3) -> Tally {
    let camera = Camera::framing(from, Vec3::y(), corners(model.bounds), [SIDE; 2], 0.99);
    let (mut shown, mut hidden) = (vec![f32::INFINITY; camera.pixels()], vec![(f32::INFINITY, 0u32); camera.pixels()]);
    let mut tally = Tally::default();
    for pieces in groups {
        for &piece in pieces {
            // What stands on the ground is never seen from below.
            let excused = from.y < 0.0 && model.on_ground(&model.boxes[piece]);
            let mut last = (usize::MAX, false, false);
            let is_patchy = model.appearance.materials_of(piece).any(|material| material.patchy);
            let is_clear = |triangle, pixel, depth| {
                is_patchy && !model.look(&Spot { piece, triangle, point: camera.point(pixel, depth) }).is_opaque()
            };
            scan(&camera, model.scene.placed(piece), |Fragment { triangle, pixel, depth, front }| {
                if triangle != last.0 {
                    let material = model.appearance.material(piece, triangle);
                    last = (triangle, material.is_opaque(), front || material.double_sided || excused);
                }
                let (_, opaque, drawn) = last;
                let nearest = if drawn { &mut shown[pixel] } else { &mut hidden[pixel].0 };
                if opaque && (depth as f32) < *nearest && !is_clear(triangle, pixel, depth) {
                    *nearest = depth as f32;
                    if !drawn {
                        hidden[pixel].1 = piece as u32;
                    }
                }
            });
        }
        let (tie, mut seen) = (model.coplanar() as f32, Tally::default());
        for (pixel, (&shown, &(depth, piece))) in shown.iter().zip(&hidden).enumerate() {
            seen.covered += usize::from(shown.is_finite() || depth.is_finite());
            if depth + tie < shown {
                seen.culled.push((piece as usize, camera.point(pixel, f64::from(depth))));
            }
        }
        tally = seen;
        if tally.culled.is_empty() {
            break;
        }
    }
    tally
}

pub fn faces_outward(model: &Model) -> Outcome {
    let (sound, doubtful) =
        (0..model.pieces.len()).filter(|&piece| model.is_mesh(piece)).partition(|&piece| is_sound(model, piece));
    let groups: [Vec<usize>; 2] = [doubtful, sound];
    let views = if groups[0].is_empty() { &[] } else { &VIEWS[..] };
    let tallies: Vec<Tally> = threads::map(views.iter(), |&from| tally(model, &groups, from));
    let mut worst = tallies.into_iter().reduce(|worst, it| if it.share() > worst.share() { it } else { worst });
    let Some(worst) = worst.as_mut().filter(|worst| worst.share() >= MAX_CULLED) else {
        return Outcome::right("no view shows a culled face");
    };
    worst.culled.sort_by_key(|(piece, _)| model.pieces[*piece].node);
    let mut meshes: Vec<_> = worst.culled.chunk_by(|a, b| model.pieces[a.0].node == model.pieces[b.0].node).collect();
    meshes.sort_by_key(|pixels| std::cmp::Reverse(pixels.len()));
    let fault = |pixels: &&[(usize, Vec3)]| {
        let ((piece, at), share) = (pixels[pixels.len() / 2], pixels.len() as f64 / worst.covered as f64);
        let help = "its winding is reversed, or it is an open surface that needs `side: THREE.DoubleSide`";
        finding(format!(
            "{} shows the backs of its faces, which are not drawn, in {} of a view",
            model.describe(piece),
            percent(share)
        ))
        .about(vec![model.part_ref(piece)], model.place(at))
        .measuring(plumbline_report::number::round(100.0 * worst.share(), 2), 100.0 * MAX_CULLED, "%")
        .with_help(help)
        .with_severity(if model.uncertain[piece] { Severity::Unverified } else { Severity::Error })
    };
    let notable = meshes.iter().take_while(|pixels| 20 * pixels.len() >= meshes[0].len());
    let summary = format!("{} of one view is culled faces (limit {})", percent(worst.share()), percent(MAX_CULLED));
    Outcome::measured(summary, notable.map(fault).collect())
}
