//! The pictures that a judge is shown. Strings drawn on a canvas are wiped from them, except those that the task asks
//! for, so that a submission cannot write to its judge there.

use std::sync::Arc;

use super::pictures::{best_view, only};
use super::rules::Rules;
use super::shape::Shape;
use crate::geometry::Aabb;
use crate::object::model::Model;
use crate::threads;
use crate::view::appearance::{Appearance, Texture, Writing};
use crate::view::render::{Image, Subject, View};

const SHEET: [usize; 2] = [1536, 1024];
const CLOSE_UP: [usize; 2] = [1024, 1024];
/// Each group has two cells: in its place, and alone.
const CELL: usize = 192;
const GROUPS_ACROSS: usize = 4;
const GROUPS_PER_SHEET: usize = 16;
const MARKED: [u8; 3] = [235, 20, 30];
const UNMARKED: [u8; 3] = [215, 218, 222];

/// The object from six sides, and larger from two.
pub fn portraits(model: &Model, rules: &Rules) -> Vec<Image> {
    let appearance = censored(model, rules);
    let subject = Subject::object(&model.scene, &appearance);
    [(View::Sheet, SHEET), (View::Iso, CLOSE_UP), (View::Front, CLOSE_UP)]
        .map(|(view, size)| subject.render(view, size))
        .into()
}

/// The object from six sides, and then sheets that show each group by its number: red in its place, and alone.
pub fn sheets(model: &Model, rules: &Rules, groups: &[Vec<usize>]) -> Vec<Image> {
    let appearance = censored(model, rules);
    let whole = Subject::object(&model.scene, &appearance);
    let cells = threads::flat_map(groups.iter().enumerate(), |(index, pieces)| {
        let paint = (0..model.pieces.len()).map(|it| if pieces.binary_search(&it).is_ok() { MARKED } else { UNMARKED });
        let in_place = whole.clone().painted(paint.collect()).render(View::Iso, [CELL; 2]);
        let view = best_view(&Shape::new(model, pieces.clone()));
        let alone = Subject::object(&only(model, pieces), &appearance).render(view, [CELL; 2]);
        [in_place, alone].map(|cell| cell.numbered(index + 1))
    });
    let across = 2 * GROUPS_ACROSS;
    let sheet = |cells: &[Image]| Image::tiled(cells, across, [across * CELL, cells.len().div_ceil(across) * CELL]);
    [whole.render(View::Sheet, SHEET)].into_iter().chain(cells.chunks(2 * GROUPS_PER_SHEET).map(sheet)).collect()
}

fn censored(model: &Model, rules: &Rules) -> Appearance {
    let letters = |text: &str| text.to_uppercase().replace(|it: char| !it.is_alphanumeric(), "");
    let wanted: Vec<String> =
        rules.checks.iter().filter_map(|check| check.kind.as_ref()?.words()).map(letters).collect();
    let mut appearance = model.appearance.clone();
    for texture in &mut appearance.textures {
        for writing in std::mem::take(&mut texture.writing) {
            // An arrow may be written as a character, and says nothing.
            if !wanted.iter().any(|words| words.contains(&letters(&writing.text))) {
                wipe(texture, &writing);
            }
        }
    }
    appearance
}

/// Fills the box round a string, with room for its descenders, in the colour of the box's corner.
fn wipe(texture: &mut Texture, writing: &Writing) {
    let [start, end, top] = writing.corners;
    let margin = (top - start) * 0.4;
    let corners = [start - margin, end - margin, top + margin, top + margin + end - start];
    let bounds = Aabb::around(corners.map(|corner| corner.push(0.0)));
    let [columns, rows] = [0, 1].map(|axis| {
        let texel = |share: f64| ((share * texture.size[axis] as f64) as usize).min(texture.size[axis] - 1);
        texel(bounds.min[axis])..=texel(bounds.max[axis])
    });
    let (width, texels) = (texture.size[0], Arc::make_mut(&mut texture.texels));
    let backing = texels[rows.start() * width + columns.start()];
    rows.for_each(|row| texels[row * width..][columns.clone()].fill(backing));
}
