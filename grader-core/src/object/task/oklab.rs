//! Colours as the eye tells them apart, and their names.

use nalgebra::Matrix3;

use crate::view::appearance::{Rgb, from_srgb};

/// Each name with the sRGB colours that are plainly it. Neighbours such as brass and yellow overlap on purpose.
const NAMED: [(&str, &[u32]); 17] = [
    ("black", &[0x000000, 0x141414, 0x26282a, 0x1d2622]),
    ("grey", &[0x484a4e, 0x6c6e70, 0x929494, 0xb4b4b4]),
    ("silver", &[0x8e949a, 0xaab0b6, 0xc4c8ce, 0xdde1e6]),
    ("white", &[0xffffff, 0xececec, 0xf6f1e6]),
    ("ivory", &[0xfffff0, 0xf2e8d0, 0xe4d6b6]),
    ("red", &[0xff1010, 0xd83030, 0xb02020, 0x861414, 0xe85548]),
    ("orange", &[0xff8c00, 0xf27020, 0xffa840, 0xd86a18]),
    ("yellow", &[0xffff20, 0xffd830, 0xf4e480]),
    ("brass", &[0xb5a642, 0xc9a043, 0xd4af37, 0xb8860b, 0xa07c30, 0xe2c068, 0x8a6a24]),
    ("copper", &[0xb87333, 0xc8784a, 0xda8a67, 0x9c5630]),
    ("wood", &[0xdeb887, 0xc49a62, 0xa87844, 0x8b5a2b, 0x6b4423, 0x4a2c18, 0xe6cfa0, 0x7a624a]),
    ("dark-brown", &[0x5c3a1e, 0x422614, 0x2e1a0e]),
    ("green", &[0x20c020, 0x3f8f3a, 0x1c5a26, 0x8cc63f, 0xbcd870, 0x5a7030, 0x2a3c1a]),
    ("teal", &[0x008080, 0x20b2aa, 0x50d0c8, 0x0e5a5e]),
    ("blue", &[0x1030f0, 0x0047ab, 0x2878d8, 0x16246a, 0x80b8ec, 0x46708f, 0x141c48, 0x2e4c70]),
    ("purple", &[0x800080, 0x8040c0, 0x52288a, 0xa878d8, 0x765096]),
    ("pink", &[0xffc0cb, 0xff69b4, 0xf090a8, 0xd88890, 0xe83e8c, 0xe8a8a4]),
];

/// A colour is of a name if it is no more than this further from it than from the nearest name.
const SLACK: f32 = 0.02;

/// Lightness and two opponent axes, in which distance follows perceived difference (Ottosson, 2020).
pub fn oklab(colour: Rgb) -> Rgb {
    let to_cones =
        Matrix3::new(0.412_221, 0.536_333, 0.051_446, 0.211_903, 0.680_7, 0.107_397, 0.088_302, 0.281_719, 0.629_979);
    let to_lab = Matrix3::new(
        0.210_454, 0.793_618, -0.004_072, 1.977_998, -2.428_592, 0.450_594, 0.025_904, 0.782_772, -0.808_676,
    );
    to_lab * (to_cones * colour.map(|value| value.clamp(0.0, 1.0))).map(libm::cbrtf)
}

pub fn is_name(name: &str) -> bool {
    NAMED.iter().any(|(known, _)| *known == name)
}

pub fn names() -> String {
    NAMED.map(|(name, _)| name).join(", ")
}

/// The names that fit a colour, the nearest first.
pub fn names_of(colour: Rgb) -> Vec<&'static str> {
    static ANCHORS: std::sync::LazyLock<Vec<(&str, Rgb)>> = std::sync::LazyLock::new(|| {
        let lab = |hex: u32| oklab(from_srgb([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]));
        NAMED.iter().flat_map(|(name, colours)| colours.iter().map(move |&hex| (*name, lab(hex)))).collect()
    });
    let own = oklab(colour);
    // People name a colour by its hue more than by its lightness.
    let distance = |anchor: &Rgb| (anchor - own).component_mul(&Rgb::new(0.6, 1.0, 1.0)).norm();
    let least = ANCHORS.iter().map(|(_, anchor)| distance(anchor)).fold(f32::INFINITY, f32::min);
    let mut near: Vec<_> = ANCHORS.iter().filter(|(_, anchor)| distance(anchor) <= least + SLACK).collect();
    near.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
    near.into_iter().map(|(name, _)| *name).collect()
}
