//! The light in which an object is shown: a key, a fill, and a room for shiny things to mirror.
//!
//! Directions are relative to the camera: right, up and towards the viewer. The site's `part.frag` lights alike.

use crate::view::appearance::{Blend, Look, Material, Rgb};

const KEY: Rgb = Rgb::new(-0.398, 0.648, 0.648);
const FILL: Rgb = Rgb::new(0.8, 0.0, 0.6);
/// What glass, paint and plastic reflect when seen head-on.
const DIELECTRIC: f32 = 0.04;
const CLEARCOAT_ROUGHNESS: f32 = 0.1;

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The brightness of the room in a direction, blurred by a roughness: a ceiling, a floor, a dark doorway and a lamp.
fn room(direction: &Rgb, roughness: f32) -> f32 {
    let (blur, gloss) = (0.12 + 0.8 * roughness, 1.0 - roughness);
    let walls = 0.3 + 0.65 * smoothstep(-0.25 - blur, -0.25 + blur, direction.y);
    let doorway = 1.0 - smoothstep(0.0, 0.2 + blur / 2.0, (direction.x - 0.5).abs());
    let lamp = smoothstep(0.95 - blur * blur, 1.0, direction.dot(&KEY));
    // A flat face mirrors little of the room, so bands of light run across all of it.
    let bands = smoothstep(0.0, 1.0, 2.0 * ((2.5 * direction.x + 1.5 * direction.y).rem_euclid(1.0) - 0.5).abs());
    walls * (1.0 - 0.75 * gloss * doorway) * (1.0 + gloss * gloss * (0.9 * bands - 0.3))
        + lamp * (0.3 + 6.0 * gloss * gloss * gloss * gloss)
}

/// The light that leaves a point towards the viewer, from 0 to 1.
pub(super) fn shade(look: &Look, material: &Material, normal: &Rgb, to_viewer: &Rgb) -> Rgb {
    if material.unlit {
        return look.colour.map(|value| value.min(1.0));
    }
    // A face that looks at the viewer gets nearly 1, so that it shows the colour that it was given.
    let diffuse = 0.36 + 0.1 * normal.y + 0.6 * normal.dot(&KEY).max(0.0) + 0.24 * normal.dot(&FILL).max(0.0);
    let cosine = normal.dot(to_viewer).clamp(0.0, 1.0);
    let mirrored = normal * (2.0 * cosine) - to_viewer;
    // Schlick's approximation of the Fresnel term (1994), which roughness damps.
    let grazing = (0..5).fold(1.0, |power, _| power * (1.0 - cosine));
    let gloss = 1.0 - look.roughness;
    let head_on = Rgb::repeat(DIELECTRIC * (0.2 + 0.8 * gloss)).lerp(&look.colour, look.metalness);
    let reflected = head_on.map(|value| value + (gloss - value).max(0.0) * grazing) * room(&mirrored, look.roughness);
    let coat = material.clearcoat * (DIELECTRIC + grazing / 2.0) * room(&mirrored, CLEARCOAT_ROUGHNESS);
    let light = (look.colour * (diffuse * (1.0 - look.metalness)) + reflected + look.emission).add_scalar(coat);
    // Clipping each channel would turn bright orange yellow. This keeps the hue, and pales it a little.
    let peak = light.max().max(1.0);
    (light / peak).lerp(&Rgb::repeat(1.0), 0.08 * (1.0 - 1.0 / peak))
}

/// A colour over what is `behind` it. WebGL blends the sRGB values, so these are from 0 to 1 in sRGB.
pub(super) fn blended(behind: Rgb, colour: Rgb, blend: Blend, look: &Look, on_background: bool) -> Rgb {
    match blend {
        Blend::Replace | Blend::Normal => behind.lerp(&colour, look.opacity),
        // Added light would be lost on the pale background, so it covers that by its brightness.
        Blend::Add => {
            let (added, paleness) = (colour * look.alpha, f32::from(on_background));
            (behind * (1.0 - added.max() * paleness) + added).map(|value| value.min(1.0))
        }
        Blend::Multiply => behind.component_mul(&Rgb::repeat(1.0).lerp(&colour, look.alpha)),
        Blend::Subtract => behind.component_mul(&(Rgb::repeat(1.0) - colour * look.alpha)),
    }
}
