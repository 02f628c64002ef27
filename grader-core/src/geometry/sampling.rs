//! Evenly spread points on triangles, with no random numbers.

use super::{Triangle, Vec3};

/// `count` points on some triangles of total `area`, each standing for an equal share, with its triangle's tag.
pub fn spread<T: Copy>(triangles: impl Iterator<Item = (T, Triangle)>, area: f64, count: usize) -> Vec<(T, Vec3)> {
    // Steps of the R2 sequence (Roberts, 2018), which fills a square evenly at any count.
    const STEPS: [f64; 2] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];
    let (mut points, mut covered) = (Vec::with_capacity(count), 0.0);
    for (tag, triangle) in triangles {
        covered += triangle.area();
        // Each point's place within its share varies, or it could keep step with a regular mesh.
        let due =
            |index: usize| (index as f64 + 0.05 + 0.9 * (0.5 + index as f64 * 0.618_033_988_75).fract()) / count as f64;
        while points.len() < count && due(points.len()) * area < covered {
            let [u, v] = STEPS.map(|step| (0.31 + step * points.len() as f64).fract());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            let [a, b, c] = triangle.0;
            points.push((tag, a + (b - a) * u + (c - a) * v));
        }
    }
    points
}
