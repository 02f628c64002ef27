//! How an object's parts look: materials, textures and vertex colours. Colours are linear unless they are bytes.

use std::sync::{Arc, LazyLock};

use crate::geometry::{Vec2, Vec3};

/// Linear red, green and blue.
pub type Rgb = nalgebra::Vector3<f32>;
/// The same, and alpha.
pub type Rgba = nalgebra::Vector4<f32>;

/// A surface with less opacity than this holds nothing up.
pub const FAINT: f32 = 0.1;
/// One with at least this hides what is behind it.
const OPAQUE: f32 = 0.95;
/// Light that is added or filtered leaves what is behind it in sight, however strong it is.
const MAX_TINT_OPACITY: f32 = 0.5;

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
    /// What its triangles stand for.
    pub form: Form,
    /// Each triangle's material.
    pub materials: Vec<u32>,
    /// The instance's colour, which multiplies the material's.
    pub tint: Rgba,
    /// The colours at each triangle's corners, which do too. Empty if there are none.
    pub colours: Vec<[Rgba; 3]>,
    /// For each UV channel, the coordinates at each triangle's corners. Empty if no texture uses the channel.
    pub uvs: [Vec<[[f32; 2]; 3]>; 4],
}

/// What a part's triangles stand for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// Themselves.
    #[default]
    Mesh,
    /// A line, as a tube about a pixel wide.
    Line,
    /// A sprite or a point, as a rectangle that faces +Z. A picture turns it to the viewer.
    Sprite {
        /// The point that it turns about.
        pivot: Vec3,
    },
}

/// How a surface's colour meets what is behind it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Blend {
    /// It replaces it, whatever its alpha.
    #[default]
    Replace,
    /// It is mixed in by its alpha.
    Normal,
    /// It is added.
    Add,
    /// It filters it.
    Multiply,
    /// Its complement filters it.
    Subtract,
}

/// A material, reduced to what checks and pictures use. [`Appearance::look`] applies its textures.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Material {
    /// The base colour.
    pub colour: Rgb,
    /// The light that it gives off, times its intensity.
    pub emission: Rgb,
    /// Its own alpha, from 0 to 1.
    pub alpha: f32,
    /// What its alpha does.
    pub blend: Blend,
    /// Points with less alpha than this are not drawn.
    pub cutout: f32,
    /// How much shows through it whatever its alpha, as through glass or a wire frame.
    pub clarity: f32,
    /// Whether a texture or vertex colours may make its opacity vary.
    pub patchy: bool,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metalness: f32,
    /// From 0 to 1.
    pub clearcoat: f32,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
    /// Whether each triangle is lit as a flat facet.
    pub faceted: bool,
    /// Whether only the edges of its triangles are drawn.
    pub wireframe: bool,
    /// Whether a shader that is not run decides its colour, so that the other fields say little.
    pub shaded_by_code: bool,
    /// Whether it is unknown where it is drawn at all.
    pub may_vanish: bool,
    /// Whether the backs of its triangles are drawn.
    pub double_sided: bool,
    /// Whether it writes depth.
    pub writes_depth: bool,
    /// The factor and units of its polygon offset.
    pub polygon_offset: [f32; 2],
    /// The texture that multiplies the base colour and the alpha.
    pub map: Option<usize>,
    /// The texture that multiplies the emission.
    pub emission_map: Option<usize>,
    /// The texture whose green channel multiplies the alpha.
    pub alpha_map: Option<usize>,
    /// The texture whose green channel multiplies the roughness.
    pub roughness_map: Option<usize>,
    /// The texture whose blue channel multiplies the metalness.
    pub metalness_map: Option<usize>,
}

impl Material {
    /// Its textures, in the order of the fields.
    pub fn maps(&self) -> [Option<usize>; 5] {
        [self.map, self.emission_map, self.alpha_map, self.roughness_map, self.metalness_map]
    }

    /// How much it hides of what is behind it, from 0 to 1. Where it is `patchy`, ask [`Appearance::look`].
    pub fn opacity(&self) -> f32 {
        self.opacity_of(self.alpha, self.colour + self.emission)
    }

    /// Whether it hides what is behind it, except where it is `patchy`.
    pub fn is_opaque(&self) -> bool {
        self.opacity() >= OPAQUE
    }

    fn opacity_of(&self, alpha: f32, colour: Rgb) -> f32 {
        // Blending works on sRGB values, which are about the roots of linear ones.
        let opacity = match self.blend {
            _ if alpha < self.cutout => 0.0,
            Blend::Replace => 1.0,
            Blend::Normal => alpha,
            Blend::Add | Blend::Subtract => (alpha * colour.max().sqrt()).min(MAX_TINT_OPACITY),
            Blend::Multiply => (alpha * (1.0 - colour.min().sqrt())).min(MAX_TINT_OPACITY),
        };
        opacity.min(1.0 - self.clarity).max(0.0)
    }
}

/// An image and its mapping.
#[derive(Debug, Clone, PartialEq)]
pub struct Texture {
    /// Columns and rows.
    pub size: [usize; 2],
    /// Red, green, blue and alpha, row by row. Textures with one image share them.
    pub texels: Arc<Vec<[u8; 4]>>,
    /// Whether the colours are sRGB, or else linear.
    pub srgb: bool,
    /// Whether neighbouring texels are blended.
    pub smooth: bool,
    /// The UV channel that lays it out.
    pub channel: usize,
    /// From `(u, v, 1)` to the place in the image, as shares of its columns and rows.
    pub mapping: [Vec3; 2],
    /// What lies beyond the image, across and down.
    pub wrap: [Wrap; 2],
    /// Whether the texels are what a browser would have.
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
    /// The product of every alpha that applies.
    pub alpha: f32,
    /// How much it hides of what is behind it, from 0 to 1.
    pub opacity: f32,
    /// From 0, a mirror, to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metalness: f32,
    /// Whether it is cut out, or too faint to count.
    pub hole: bool,
    /// Whether all this is so. A shader, or a texture that was not read, leaves it a guess.
    pub known: bool,
}

impl Look {
    /// Whether it hides what is behind it.
    pub fn is_opaque(&self) -> bool {
        self.opacity >= OPAQUE
    }
}

impl Texture {
    /// The place of a texture coordinate in the image, before wrapping.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        Vec2::from(self.mapping.map(|row| row.dot(&uv.push(1.0))))
    }

    fn texel(&self, at: [i64; 2]) -> Rgba {
        let [column, row] = [0, 1].map(|axis| {
            let count = self.size[axis] as i64;
            let wrapped = match self.wrap[axis] {
                Wrap::Clamp => at[axis].clamp(0, count - 1),
                Wrap::Repeat => at[axis].rem_euclid(count),
                Wrap::Mirror => at[axis].rem_euclid(2 * count).min((-1 - at[axis]).rem_euclid(2 * count)),
            };
            wrapped as usize
        });
        let texel @ [red, green, blue, alpha] = self.texels[row * self.size[0] + column];
        if self.srgb {
            from_srgb([red, green, blue]).push(f32::from(alpha) / 255.0)
        } else {
            Rgba::from(texel.map(f32::from)) / 255.0
        }
    }

    /// The linear colour and the alpha at a texture coordinate.
    fn sample(&self, uv: Vec2) -> Rgba {
        let place = self.place(uv).component_mul(&Vec2::from(self.size.map(|count| count as f64)));
        let place = place.add_scalar(if self.smooth { -0.5 } else { 0.0 });
        let [column, row] = [place.x, place.y].map(|value| i64::from(value.floor() as i32));
        if !self.smooth {
            return self.texel([column, row]);
        }
        let [across, down] = [place.x - column as f64, place.y - row as f64].map(|it| (it as f32).clamp(0.0, 1.0));
        let along = |row| self.texel([column, row]).lerp(&self.texel([column + 1, row]), across);
        along(row).lerp(&along(row + 1), down)
    }
}

impl Surface {
    /// The texture coordinate of the point of a triangle that has these weights on its corners.
    pub fn uv(&self, channel: usize, triangle: usize, weights: Vec3) -> Vec2 {
        self.uvs[channel].get(triangle).map_or(Vec2::zeros(), |corners| {
            (0..3).map(|corner| Vec2::from(corners[corner].map(f64::from)) * weights[corner]).sum()
        })
    }
}

impl Appearance {
    /// The material of one triangle of a part.
    pub fn material(&self, part: usize, triangle: usize) -> &Material {
        &self.materials[self.surfaces[part].materials[triangle] as usize]
    }

    /// The materials of a part, with few repeats.
    pub fn materials_of(&self, part: usize) -> impl Iterator<Item = &Material> {
        self.surfaces[part].materials.chunk_by(|a, b| a == b).map(|run| &self.materials[run[0] as usize])
    }

    /// Whether a material's look is known: no shader decides it, and its textures were read.
    pub fn is_known(&self, material: &Material) -> bool {
        !material.shaded_by_code && material.maps().into_iter().flatten().all(|map| self.textures[map].exact)
    }

    /// The look of the point of a triangle that has these weights on its corners.
    pub fn look(&self, part: usize, triangle: usize, weights: Vec3) -> Look {
        let (surface, material) = (&self.surfaces[part], self.material(part, triangle));
        let texel = |map: Option<usize>| {
            let texture = map.map(|map| &self.textures[map]);
            texture.map_or(Rgba::repeat(1.0), |it| it.sample(surface.uv(it.channel, triangle, weights)))
        };
        let mut base = material.colour.push(material.alpha).component_mul(&surface.tint);
        base.component_mul_assign(&texel(material.map));
        if let Some(corners) = surface.colours.get(triangle) {
            base.component_mul_assign(&(0..3).map(|corner| corners[corner] * weights[corner] as f32).sum::<Rgba>());
        }
        let emission = material.emission.component_mul(&texel(material.emission_map).xyz());
        let alpha = (base.w * texel(material.alpha_map).y).clamp(0.0, 1.0);
        let opacity = material.opacity_of(alpha, base.xyz() + emission);
        Look {
            colour: base.xyz(),
            emission,
            alpha,
            opacity,
            roughness: material.roughness * texel(material.roughness_map).y,
            metalness: material.metalness * texel(material.metalness_map).z,
            hole: opacity < FAINT,
            known: self.is_known(material),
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
