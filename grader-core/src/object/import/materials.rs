//! Reduces Three.js's materials to what its `WebGLRenderer` makes of them.

use super::snapshot::{self, Number};
use super::textures::textures;
use super::three::*;
use super::values::Tree;
use crate::view::appearance::{Appearance, Blend, Material, Rgb, Texture};

/// The classes that the renderer has a shader for. It goes by a material's `type`.
const UNLIT: [&str; 5] =
    ["MeshBasicMaterial", "LineBasicMaterial", "LineDashedMaterial", "PointsMaterial", "SpriteMaterial"];
const LIT: [&str; 5] =
    ["MeshStandardMaterial", "MeshPhysicalMaterial", "MeshLambertMaterial", "MeshPhongMaterial", "MeshToonMaterial"];
const COLOURED_BY_VIEW: [&str; 3] = ["MeshNormalMaterial", "MeshDepthMaterial", "MeshMatcapMaterial"];

/// Glass with an index of refraction under this neither bends nor reflects enough light to be seen.
const LEAST_VISIBLE_IOR: f32 = 1.02;

/// The materials and textures, with no surfaces yet.
pub fn appearance(tree: Tree) -> Appearance {
    let textures = textures(tree);
    let materials = tree.call.materials.iter().map(|source| material(source, &textures)).collect();
    Appearance { surfaces: Vec::new(), materials, textures }
}

impl snapshot::Material {
    /// Whether it may colour a pixel.
    pub fn is_drawn(&self) -> bool {
        let alpha = self.opacity.or(1.0);
        let fades = self.blend().is_some_and(|blend| blend != Blend::Replace) && alpha <= 0.0;
        let is_cut = alpha < self.alpha_test.or(0.0) && !self.vertex_colors;
        let fails_test = self.depth_test && self.depth_func.count() == NEVER_DEPTH
            || self.stencil_write && self.stencil_func.count() == NEVER_STENCIL;
        let adds_nothing = self.custom_blend() == Some([ZERO_FACTOR, ONE_FACTOR]);
        let is_blank = self.class == "ShadowMaterial" || !self.has_shader() && (fades || is_cut);
        self.visible && self.color_write && !fails_test && !adds_nothing && !is_blank
    }

    /// Why it cannot be told where it is drawn, to follow a mesh's name in a sentence.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.visible && !self.color_write && self.depth_test && self.depth_write {
            Some("draws no colour but writes depth, so it may hide what is behind it")
        } else if !self.is_drawn() {
            None
        } else if self.has_shader() {
            Some("is drawn by a shader of its own, which is not run")
        } else if self.blend().is_none() {
            Some("has a blending that is not modelled")
        } else if self.depth_test && (EQUAL_DEPTH..=GREATER_DEPTH).contains(&self.depth_func.count()) {
            Some("has a `depthFunc` that draws it only where something else is")
        } else if self.stencil_write && self.stencil_func.count() != ALWAYS_STENCIL {
            Some("is drawn through a stencil")
        } else {
            None
        }
    }

    fn has_shader(&self) -> bool {
        self.edited || !UNLIT.iter().chain(&LIT).chain(&COLOURED_BY_VIEW).any(|class| *class == self.class)
    }

    fn custom_blend(&self) -> Option<[usize; 2]> {
        let adds = self.blending.count() == CUSTOM_BLENDING && self.blend_equation.count() == ADD_EQUATION;
        adds.then(|| [self.blend_src.count(), self.blend_dst.count()])
    }

    fn blend(&self) -> Option<Blend> {
        let dithered = self.alpha_hash || self.alpha_to_coverage;
        match (self.blending.count(), self.custom_blend()) {
            (NORMAL_BLENDING, _) if self.transparent => Some(Blend::Normal),
            (NO_BLENDING | NORMAL_BLENDING, _) | (_, Some([ONE_FACTOR, ZERO_FACTOR])) => {
                Some(if dithered { Blend::Normal } else { Blend::Replace })
            }
            (_, Some([SRC_ALPHA_FACTOR, ONE_MINUS_SRC_ALPHA_FACTOR])) => Some(Blend::Normal),
            (ADDITIVE_BLENDING, _) | (_, Some([SRC_ALPHA_FACTOR, ONE_FACTOR])) => Some(Blend::Add),
            // Without premultiplied alpha, the renderer leaves these two to whatever it drew last.
            (MULTIPLY_BLENDING, _) if self.premultiplied_alpha => Some(Blend::Multiply),
            (SUBTRACTIVE_BLENDING, _) if self.premultiplied_alpha => Some(Blend::Subtract),
            _ => None,
        }
    }

    /// Glass and wire frames hide little, yet are plainly there.
    fn clarity(&self) -> f32 {
        let transmission = self.transmission.or(0.0).clamp(0.0, 1.0);
        let is_plain = self.color.is_some_and(|colour| colour.iter().all(|value| value.0 > 0.9));
        if is_plain && self.ior.is_some_and(|ior| ior.or(1.5) < LEAST_VISIBLE_IOR) && !self.wireframe {
            return transmission;
        }
        match transmission.max(f32::from(self.wireframe)) {
            0.0 => 0.0,
            share => 0.1 + 0.6 * share,
        }
    }
}

fn material(source: &snapshot::Material, textures: &[Texture]) -> Material {
    let rgb = |colour: Option<[Number; 3]>, fallback| {
        Rgb::from(colour.map_or([fallback; 3], |colour| colour.map(|it| it.or(0.0).max(0.0))))
    };
    let [map, emission_map, alpha_map, roughness_map, metalness_map] =
        source.maps.map(|map| map.filter(|&map| map < textures.len()));
    // The usual match between a Phong exponent and a roughness.
    let from_shininess = (2.0 / (source.shininess.map_or(0.0, |it| it.or(0.0).max(0.0)) + 2.0)).sqrt().sqrt();
    let (blend, cutout) = (source.blend().unwrap_or(Blend::Normal), source.alpha_test.or(0.0));
    let may_fade = blend != Blend::Replace || cutout > 0.0;
    let offset = [source.polygon_offset_factor, source.polygon_offset_units];
    Material {
        colour: rgb(source.color, 0.5),
        emission: rgb(source.emissive, 0.0) * source.emissive_intensity.map_or(1.0, |it| it.or(1.0).max(0.0)),
        alpha: source.opacity.or(1.0).clamp(0.0, 1.0),
        blend,
        cutout,
        clarity: source.clarity(),
        patchy: may_fade && (map.or(alpha_map).is_some() || source.vertex_colors),
        roughness: source.roughness.map_or(from_shininess, |it| it.or(1.0)).clamp(0.0, 1.0),
        metalness: source.metalness.or(0.0).clamp(0.0, 1.0),
        clearcoat: source.clearcoat.or(0.0).clamp(0.0, 1.0),
        unlit: UNLIT.contains(&&*source.class),
        faceted: source.flat_shading,
        wireframe: source.wireframe,
        shaded_by_code: source.has_shader() || COLOURED_BY_VIEW.contains(&&*source.class),
        may_vanish: source.doubt().is_some()
            || may_fade && map.into_iter().chain(alpha_map).any(|map| !textures[map].exact),
        // A wire frame is drawn as lines, which are never culled.
        double_sided: source.side.count() == DOUBLE_SIDE || source.wireframe,
        writes_depth: source.depth_write && source.depth_test,
        polygon_offset: offset.map(|it| if source.polygon_offset { it.or(0.0) } else { 0.0 }),
        map,
        emission_map,
        alpha_map,
        roughness_map,
        metalness_map,
    }
}
