//! Scan conversion. A pixel belongs to a triangle that holds its middle, and to exactly one of two that share an edge.

use super::{Camera, corners};
use crate::geometry::{Aabb, Placed, Vec2, Vec3};

/// One pixel of one triangle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Fragment {
    pub triangle: usize,
    /// The row times the width, plus the column.
    pub pixel: usize,
    pub depth: f64,
    /// Whether the viewer sees the triangle's anticlockwise side.
    pub front: bool,
}

/// Visits every pixel of every triangle of a part.
#[inline]
pub(crate) fn scan(camera: &Camera, part: Placed, visit: impl FnMut(Fragment)) {
    scan_sides(camera, part, true, visit);
}

/// [`scan`], which without `backs` leaves out the triangles that face away, as a closed solid hides them anyway.
#[inline]
pub(super) fn scan_sides(camera: &Camera, part: Placed, backs: bool, mut visit: impl FnMut(Fragment)) {
    let seen = Aabb::around(corners(part.body.bounds()).map(|point| camera.project(&part.placement.apply(&point))));
    if (0..2).any(|axis| seen.max[axis] < 0.0 || seen.min[axis] > camera.size[axis] as f64) {
        return;
    }
    let mesh = part.body.mesh();
    let projected: Vec<Vec3> = mesh.vertices.iter().map(|point| camera.project(&part.placement.apply(point))).collect();
    for (triangle, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        let corners = [projected[a as usize], projected[b as usize], projected[c as usize]];
        if backs || (corners[1] - corners[0]).xy().perp(&(corners[2] - corners[0]).xy()) < 0.0 {
            fill_triangle(camera.size, corners, |pixel, depth, front| {
                visit(Fragment { triangle, pixel, depth, front })
            });
        }
    }
}

/// The first of `count` pixels whose middle is at or past `edge`.
#[inline]
fn first_pixel(edge: f64, count: usize) -> usize {
    // `ceil` is a library call on the baseline x86-64.
    let whole = (edge - 0.5) as u32;
    (whole as usize).saturating_add(usize::from(f64::from(whole) < edge - 0.5)).min(count)
}

/// Where an edge crosses each height. Both triangles that share it get the same bits.
#[inline]
fn crossing(upper: Vec2, lower: Vec2) -> impl Fn(f64) -> f64 {
    let slope = (lower.x - upper.x) / (lower.y - upper.y);
    move |y| upper.x + slope * (y - upper.y)
}

#[inline]
fn fill_triangle([columns, rows]: [usize; 2], [a, b, c]: [Vec3; 3], mut visit: impl FnMut(usize, f64, bool)) {
    let order = |p: Vec2, q: Vec2| if p.y <= q.y { (p, q) } else { (q, p) };
    let (upper, lower) = order(a.xy(), b.xy());
    let (middle, bottom) = order(lower, c.xy());
    let (top, middle) = order(upper, middle);
    let span = first_pixel(top.y, rows)..first_pixel(bottom.y, rows);
    if span.is_empty() {
        return;
    }
    let normal = (b - a).cross(&(c - a));
    if normal.z == 0.0 {
        return;
    }
    let slope = normal.xy() / -normal.z;
    let (whole, above, below) = (crossing(top, bottom), crossing(top, middle), crossing(middle, bottom));
    for row in span {
        let y = row as f64 + 0.5;
        let (long, short) = (whole(y), if y < middle.y { above(y) } else { below(y) });
        let (left, right) = if long < short { (long, short) } else { (short, long) };
        let depth = a.z + slope.y * (y - a.y);
        for column in first_pixel(left, columns)..first_pixel(right, columns) {
            visit(row * columns + column, depth + slope.x * (column as f64 + 0.5 - a.x), normal.z < 0.0);
        }
    }
}

/// Visits each pixel inside some closed rings once, by the non-zero rule.
pub(crate) fn fill_rings([columns, rows]: [usize; 2], rings: &[Vec<Vec2>], mut visit: impl FnMut(usize)) {
    let mut crossings = Vec::new();
    for ring in rings {
        for (from, to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let (upper, lower, turn) = if from.y <= to.y { (from, to, 1) } else { (to, from, -1) };
            let span = first_pixel(upper.y, rows)..first_pixel(lower.y, rows);
            crossings
                .extend(span.map(|row| (row, first_pixel(crossing(*upper, *lower)(row as f64 + 0.5), columns), turn)));
        }
    }
    crossings.sort();
    let mut winding = 0;
    for pair in crossings.windows(2) {
        let ((row, start, turn), (next_row, end, _)) = (pair[0], pair[1]);
        winding = if row == next_row { winding + turn } else { 0 };
        if winding != 0 {
            (row * columns + start..row * columns + end).for_each(&mut visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triangles_that_share_an_edge_cover_each_pixel_once() {
        let [a, b, c, d] = [(0.5, 0.5), (6.5, 0.5), (6.5, 6.5), (0.5, 6.5)].map(|(x, y)| Vec3::new(x, y, x));
        let mut hits = [0; 64];
        for corners in [[a, b, c], [a, c, d]] {
            fill_triangle([8, 8], corners, |pixel, depth, front| {
                assert_eq!((depth, front), ((pixel % 8) as f64 + 0.5, false));
                hits[pixel] += 1;
            });
        }
        assert_eq!(hits, std::array::from_fn(|pixel| i32::from(pixel % 8 < 6 && pixel / 8 < 6)));
    }

    #[test]
    fn a_ring_that_runs_the_other_way_is_a_hole() {
        let ring = |corners: [(f64, f64); 4]| corners.map(|(x, y)| Vec2::new(x, y)).to_vec();
        let rings = [ring([(0., 0.), (4., 0.), (4., 4.), (0., 4.)]), ring([(1., 1.), (1., 3.), (3., 3.), (3., 1.)])];
        let mut count = 0;
        fill_rings([8, 8], &rings, |_| count += 1);
        assert_eq!(count, 12);
    }
}
