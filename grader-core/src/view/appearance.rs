//! How an object's parts look: materials, textures and vertex colours. Colours are linear unless they are bytes.

use std::sync::LazyLock;

use crate::geometry::{Vec2, Vec3};

/// Linear red, green and blue.
pub type Rgb = nalgebra::Vector3<f32>;

/// The surfaces of a [`Scene`](crate::view::scene::Scene)'s parts.
#[derive(Debug, Clone, Default)]
pub struct Appearance {
    /// One for each part.
    pub surfaces: Vec<Surface>,
    /// What surfaces point into.
    pub materials: Vec<Material>,
    /// What materials point into.
    pub textures: Vec<Texture>,
}

/// The surface of one part. Its lists follow the triangles of the part's mesh, whose drawn side is the anticlockwise one.
#[derive(Debug, Clone, Default)]
pub struct Surface {
    /// How a bindings file names the part, such as `4/0/2#7.1`: child indices, then instance and piece numbers.
    pub selector: String,
    /// What the source calls it and the groups above it, most telling first.
    pub labels: Vec<String>,
    /// The task's part that it is bound to.
    pub bound_to: Option<String>,
    /// Each triangle's material.
    pub materials: Vec<u32>,
    /// The instance's colour, which multiplies the material's.
    pub tint: Rgb,
    /// The colours at each triangle's corners, which do too. Empty if there are none.
    pub colours: Vec<[Rgb; 3]>,
    /// The texture coordinates at each triangle's corners. Empty if there is no texture.
    pub uvs: Vec<[[f32; 2]; 3]>,
}

/// A material, reduced to what checks and pictures use.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Material {
    /// The base colour.
    pub colour: Rgb,
    /// The light that it gives off, times its intensity.
    pub emission: Rgb,
    /// How much it hides of what is behind it, from 0 to 1.
    pub opacity: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metalness: f32,
    /// From 0 to 1.
    pub clearcoat: f32,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
    /// Whether a shader of its own decides its look, so that the other fields say little.
    pub shaded_by_code: bool,
    /// Whether the backs of its triangles are drawn.
    pub double_sided: bool,
    /// Whether it writes depth.
    pub writes_depth: bool,
    /// The factor and units of its polygon offset.
    pub polygon_offset: [f32; 2],
    /// Texels with less alpha than this are holes.
    pub cutout: f32,
    /// The texture that multiplies the base colour.
    pub map: Option<usize>,
    /// The texture that multiplies the emission.
    pub emission_map: Option<usize>,
    /// The texture whose green channel multiplies the alpha.
    pub alpha_map: Option<usize>,
}

impl Material {
    /// Whether it hides what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.opacity >= 0.95
    }
}

/// An image and its mapping.
#[derive(Debug, Clone, PartialEq)]
pub struct Texture {
    /// Columns and rows.
    pub size: [usize; 2],
    /// sRGB and alpha, row by row.
    pub texels: Vec<[u8; 4]>,
    /// From `(u, v, 1)` to the place in the image, as shares of its columns and rows.
    pub mapping: [Vec3; 2],
    /// What lies beyond the image, across and down.
    pub wrap: [Wrap; 2],
    /// Whether the texels are all that was drawn. A canvas can do more than is recorded.
    pub exact: bool,
    /// The strings that were drawn on it.
    pub writing: Vec<Writing>,
}

/// What lies beyond the edge of an image.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wrap {
    /// The edge.
    Clamp,
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
}

/// A string on a canvas.
#[derive(Debug, Clone, PartialEq)]
pub struct Writing {
    /// What it says.
    pub text: String,
    /// The start and end of its baseline, and the top of its first capital, as shares of the image.
    pub corners: [Vec2; 3],
    /// The share of its ink that nothing has been painted over.
    pub intact: f64,
}

/// The look of one point of a surface.
#[derive(Debug, Clone, Copy)]
pub struct Look {
    /// The base colour.
    pub colour: Rgb,
    /// The light that it gives off.
    pub emission: Rgb,
    /// Whether a texture cuts the point out.
    pub hole: bool,
}

impl Texture {
    /// The place of a texture coordinate in the image, before wrapping.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        Vec2::from(self.mapping.map(|row| row.dot(&uv.push(1.0))))
    }

    fn sample(&self, uv: Vec2) -> [u8; 4] {
        let place = self.place(uv);
        let [column, row] = [0, 1].map(|axis| {
            let share = match self.wrap[axis] {
                Wrap::Clamp => place[axis],
                Wrap::Repeat => place[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (place[axis].rem_euclid(2.0) - 1.0).abs(),
            };
            ((share * self.size[axis] as f64) as usize).min(self.size[axis] - 1)
        });
        self.texels[row * self.size[0] + column]
    }
}

impl Appearance {
    /// The material of one triangle of a part.
    pub fn material(&self, part: usize, triangle: usize) -> &Material {
        &self.materials[self.surfaces[part].materials[triangle] as usize]
    }

    /// The look of the point of a triangle that has these weights on its corners.
    pub fn look(&self, part: usize, triangle: usize, weights: Vec3) -> Look {
        let (surface, material) = (&self.surfaces[part], self.material(part, triangle));
        let mut colour = material.colour.component_mul(&surface.tint);
        if let Some(corners) = surface.colours.get(triangle) {
            colour.component_mul_assign(&(0..3).map(|corner| corners[corner] * weights[corner] as f32).sum::<Rgb>());
        }
        let uv = surface.uvs.get(triangle).map_or(Vec2::zeros(), |corners| {
            (0..3).map(|corner| Vec2::from(corners[corner].map(f64::from)) * weights[corner]).sum()
        });
        let texel = |texture: Option<usize>| texture.map_or([255; 4], |texture| self.textures[texture].sample(uv));
        let ([r, g, b, alpha], [er, eg, eb, _]) = (texel(material.map), texel(material.emission_map));
        let alpha = f32::from(alpha) / 255.0 * from_srgb([texel(material.alpha_map)[1]; 3]).x;
        Look {
            colour: colour.component_mul(&from_srgb([r, g, b])),
            emission: material.emission.component_mul(&from_srgb([er, eg, eb])),
            hole: alpha < material.cutout,
        }
    }
}

/// The linear value of each sRGB byte.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    })
});

/// The linear form of an sRGB colour.
pub fn from_srgb([red, green, blue]: [u8; 3]) -> Rgb {
    let linear = &*LINEAR;
    Rgb::new(linear[usize::from(red)], linear[usize::from(green)], linear[usize::from(blue)])
}

/// The nearest sRGB colour.
pub fn to_srgb(colour: Rgb) -> [u8; 3] {
    <[f32; 3]>::from(colour).map(|value| {
        let above = LINEAR.partition_point(|&step| step < value).clamp(1, 255);
        (above - usize::from(value - LINEAR[above - 1] < LINEAR[above] - value)) as u8
    })
}
