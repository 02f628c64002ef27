//! Draws an object's own materials and textures.

use plumbline_report::model::{Material, Model, Texture};
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram, WebGlTexture, WebGlUniformLocation};

pub struct Coats {
    materials: Vec<Material>,
    /// The model's textures, then a white one for materials that have none.
    textures: Vec<WebGlTexture>,
    uniform: Option<WebGlUniformLocation>,
}

impl Coats {
    pub fn new(gl: &Gl, program: &WebGlProgram, model: &Model) -> Option<Self> {
        let white = Texture { size: [1, 1], srgb: false, smooth: false, texels: vec![255; 4], wrap: [Gl::REPEAT; 2] };
        let textures =
            model.textures.iter().chain([&white]).map(|texture| upload(gl, texture)).collect::<Option<_>>()?;
        gl.uniform1iv_with_i32_array(gl.get_uniform_location(program, "maps").as_ref(), &[0, 1, 2, 3, 4]);
        let coats = Self {
            materials: model.materials.clone(),
            textures,
            uniform: gl.get_uniform_location(program, "material"),
        };
        coats.bind(gl, [None; 5]);
        Some(coats)
    }

    /// Draws what is clear of the bound mesh, or what is not. A patchy material has some of each.
    pub fn draw(&self, gl: &Gl, runs: &[[u32; 2]], clear: bool, instances: i32) {
        let mut end = 0;
        for &[material, triangles] in runs {
            let (material, count) = (&self.materials[material as usize], 3 * triangles as i32);
            end += count;
            if material.opaque == clear && !(clear && material.patchy) {
                continue;
            }
            let [roughness, metalness, clearcoat] = material.finish;
            let finish = [roughness, metalness, clearcoat, material.cutout];
            let flags = [material.unlit, material.sprite, material.wireframe, material.patchy].map(f32::from);
            let pass = [f32::from(material.blend), f32::from(clear && material.opaque), f32::from(clear), 0.0];
            gl.uniform4fv_with_f32_array(
                self.uniform.as_ref(),
                [material.colour, material.emission, finish, flags, pass].as_flattened(),
            );
            self.bind(gl, material.maps);
            gl.polygon_offset(material.offset[0], material.offset[1]);
            if material.double_sided {
                gl.disable(Gl::CULL_FACE)
            } else {
                gl.enable(Gl::CULL_FACE)
            }
            gl.draw_arrays_instanced(Gl::TRIANGLES, end - count, count, instances);
        }
    }

    fn bind(&self, gl: &Gl, maps: [Option<usize>; 5]) {
        for (unit, map) in (Gl::TEXTURE0..).zip(maps) {
            gl.active_texture(unit);
            gl.bind_texture(Gl::TEXTURE_2D, map.map_or(self.textures.last(), |map| self.textures.get(map)));
        }
    }
}

fn upload(gl: &Gl, Texture { size, srgb, smooth, texels, wrap }: &Texture) -> Option<WebGlTexture> {
    let (texture, [width, height]) = (gl.create_texture()?, size.map(|side| side as i32));
    gl.bind_texture(Gl::TEXTURE_2D, Some(&texture));
    let (target, format) = (Gl::TEXTURE_2D, if *srgb { Gl::SRGB8_ALPHA8 } else { Gl::RGBA8 } as i32);
    gl.tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_u8_array(
        target,
        0,
        format,
        width,
        height,
        0,
        Gl::RGBA,
        Gl::UNSIGNED_BYTE,
        Some(texels),
    )
    .ok()?;
    let filter = if *smooth { Gl::LINEAR } else { Gl::NEAREST };
    let names = [Gl::TEXTURE_WRAP_S, Gl::TEXTURE_WRAP_T, Gl::TEXTURE_MAG_FILTER, Gl::TEXTURE_MIN_FILTER];
    for (name, value) in names.into_iter().zip([wrap[0], wrap[1], filter, Gl::LINEAR]) {
        gl.tex_parameteri(target, name, value as i32);
    }
    Some(texture)
}
