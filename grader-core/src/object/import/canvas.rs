//! Paints what was drawn on a 2D canvas. Gradients are flat, and every font is our stroke font.

use super::snapshot::{Mark, Number};
use super::values::Tree;
use crate::geometry::Vec2;
use crate::view::appearance::{Texture, Writing};
use crate::view::render::font::lettering;
use crate::view::render::raster::{fill_rings, stroked};

/// Painting stops after covering the canvas this many times, which a noisy wood grain does about five times.
const MAX_COATS: usize = 64;
/// Paint that is fainter than this leaves lettering under it readable, and writes none.
const COVERING_ALPHA: f32 = 0.3;

/// Fills in the texels and writing of a texture whose size is set, and says whether every mark was painted.
pub fn paint(tree: Tree, marks: &[Mark], canvas_size: [usize; 2], texture: &mut Texture) -> bool {
    let size = texture.size;
    let extent = Vec2::from(size.map(|count| count as f64));
    let scale = extent.component_div(&Vec2::from(canvas_size.map(|count| count as f64)));
    let mut texels = vec![[0u8; 4]; size[0] * size[1]];
    // Which string, from 1, was the last to cover each texel; and how many texels each has covered.
    let (mut owners, mut inks) = (vec![0u16; texels.len()], Vec::new());
    let (mut budget, mut painted) = (MAX_COATS * texels.len(), 0);
    for mark in marks {
        let point = |pair: &[Number; 2]| Vec2::from(pair.map(|it| f64::from(it.or(0.0))));
        let rings: Vec<Vec<Vec2>> = (mark.rings.iter())
            .map(|ring| ring.as_chunks().0.iter().map(|pair| point(pair).component_mul(&scale)).collect())
            .collect();
        let mut owner = 0;
        let outline = match (mark.kind.as_str(), rings.first().map(Vec::as_slice)) {
            ("text", Some(&[start, end, top])) => {
                let corners = [start, end, top].map(|corner| corner.component_div(&extent));
                texture.writing.push(Writing { text: mark.text.clone(), corners, intact: 0.0 });
                inks.push(0usize);
                owner = inks.len() as u16;
                lettering(&mark.text, [start, end, top])
            }
            ("pixels", Some(&[corner, sides])) => {
                vec![vec![corner, corner + sides.x * Vec2::x(), corner + sides, corner + sides.y * Vec2::y()]]
            }
            ("stroke", _) => stroked(&rings, (f64::from(mark.width.or(1.0)) * scale.mean()).max(1.0), 0.0),
            _ => rings.clone(),
        };
        let Some(left) = budget.checked_sub(cost(&outline, extent)) else { break };
        budget = left;
        let block =
            mark.pixels.and_then(|pixels| tree.values(pixels)).zip(mark.rings.first().filter(|it| it.len() == 4));
        let (colour, clear) = (mark.colour.map(|it| it.or(0.0).clamp(0.0, 1.0)), mark.kind == "clear");
        let solid = (clear || colour[3] == 1.0).then(|| if clear { [0; 4] } else { over([0; 4], colour) });
        fill_rings(size, &outline, |texel| {
            texels[texel] = match block {
                Some((values, place)) => {
                    let at = Vec2::new((texel % size[0]) as f64, (texel / size[0]) as f64).component_div(&scale);
                    let first = ((at.y - place[1].0).floor() * place[2].0 + (at.x - place[0].0).floor()) as u32;
                    std::array::from_fn(|channel| {
                        (values.get((first as usize).saturating_mul(4) | channel) * 255.0 + 0.5) as u8
                    })
                }
                None => solid.unwrap_or_else(|| over(texels[texel], colour)),
            };
            if clear || colour[3] >= COVERING_ALPHA {
                owners[texel] = owner;
                inks.last_mut().filter(|_| owner > 0).into_iter().for_each(|ink| *ink += 1);
            }
        });
        painted += 1;
    }
    for &owner in owners.iter().filter(|&&owner| owner > 0) {
        texture.writing[usize::from(owner) - 1].intact += 1.0 / inks[usize::from(owner) - 1].max(1) as f64;
    }
    texture.texels = texels.into();
    painted == marks.len()
}

/// About how many texels and edge crossings filling some rings takes.
fn cost(rings: &[Vec<Vec2>], extent: Vec2) -> usize {
    let ring_cost = |ring: &Vec<Vec2>| {
        let inside = |point: &Vec2| point.sup(&Vec2::zeros()).inf(&extent);
        let edges = ring.iter().map(inside).zip(ring.iter().map(inside).cycle().skip(1));
        let (area, rows) =
            edges.fold((0.0, 0.0), |(area, rows), (a, b)| (area + a.perp(&b) / 2.0, rows + (a.y - b.y).abs()));
        f64::abs(area) + 4.0 * rows
    };
    rings.iter().map(ring_cost).sum::<f64>() as usize
}

fn over(under: [u8; 4], [red, green, blue, alpha]: [f32; 4]) -> [u8; 4] {
    let kept = f32::from(under[3]) / 255.0 * (1.0 - alpha);
    let mix = |new: f32, old: u8| ((new * 255.0 * alpha + f32::from(old) * kept) / (alpha + kept) + 0.5) as u8;
    [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2]), ((alpha + kept) * 255.0 + 0.5) as u8]
}
