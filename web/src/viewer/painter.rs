//! Draws a model with WebGL 2: one instanced call for each shape.

use std::ops::Range;

use plumbline_report::model::Shape;
use wasm_bindgen::JsCast;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlFramebuffer, WebGlProgram,
    WebGlVertexArrayObject,
};

use super::camera::{Camera, Vec2, Vec3};
use super::layout::Layout;
use super::look::SOLID;

/// An instance is twelve `f32` of placement, four bytes of colour and four of identity.
const INSTANCE_BYTES: i32 = 56;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Face,
    Edge,
    /// The inside of a part, seen through a section.
    Cut,
    Identity,
}

/// Everything about a picture but the parts.
pub struct Frame {
    pub camera: Camera,
    /// In CSS pixels.
    pub size: Vec2,
    /// A sphere that holds all that is drawn.
    pub sphere: (Vec3, f32),
    /// An axis, and the coordinate past which parts are cut away on the eye's side.
    pub section: Option<(usize, f32)>,
}

struct Mesh {
    vertices: WebGlVertexArrayObject,
    triangles: (WebGlBuffer, i32),
    edges: (WebGlBuffer, i32),
}

/// Instances of one shape that follow one another in the buffer.
struct Batch {
    shape: usize,
    solid: bool,
    instances: Range<i32>,
}

pub struct Painter {
    canvas: HtmlCanvasElement,
    gl: Gl,
    program: WebGlProgram,
    meshes: Vec<Mesh>,
    instances: WebGlBuffer,
    batches: Vec<Batch>,
    /// One pixel, into which parts draw their identity.
    probe: WebGlFramebuffer,
}

impl Painter {
    /// Nothing if the browser has no WebGL 2.
    pub fn new(canvas: HtmlCanvasElement, shapes: &[Shape]) -> Option<Self> {
        let gl: Gl = canvas.get_context("webgl2").ok()??.unchecked_into();
        let program = link(&gl)?;
        gl.use_program(Some(&program));
        gl.enable(Gl::DEPTH_TEST);
        gl.depth_func(Gl::LEQUAL);
        gl.enable(Gl::POLYGON_OFFSET_FILL);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let meshes = shapes.iter().map(|shape| upload(&gl, shape)).collect::<Option<_>>()?;
        let (instances, probe) = (gl.create_buffer()?, probe(&gl)?);
        Some(Self { canvas, gl, program, meshes, instances, batches: Vec::new(), probe })
    }

    /// Sets where the parts are and how they look.
    pub fn arrange(&mut self, layout: &Layout, paints: &[Option<([u8; 3], u8)>], explode: f32) {
        let parts = &layout.model.parts;
        let mut shown: Vec<_> =
            paints.iter().enumerate().filter_map(|(index, paint)| Some((index, (*paint)?))).collect();
        shown.sort_by_key(|&(index, (_, opacity))| (opacity == SOLID, parts[index].shape));
        let mut bytes = Vec::new();
        self.batches.clear();
        for (number, (index, (colour, opacity))) in (0..).zip(shown) {
            let (part, solid) = (&parts[index], opacity == SOLID);
            let mut placement = part.placement;
            placement[3] = (Vec3::from(placement[3]) + layout.shift(part, explode)).into();
            bytes.extend(placement.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
            bytes.extend(colour.into_iter().chain([opacity]).chain((index as u32 + 1).to_le_bytes()));
            match self.batches.last_mut() {
                Some(batch) if (batch.shape, batch.solid) == (part.shape, solid) => batch.instances.end += 1,
                _ => self.batches.push(Batch { shape: part.shape, solid, instances: number..number + 1 }),
            }
        }
        self.gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        self.gl.buffer_data_with_u8_array(Gl::ARRAY_BUFFER, &bytes, Gl::DYNAMIC_DRAW);
    }

    pub fn draw(&self, frame: &Frame, pixel_ratio: f32) {
        let gl = &self.gl;
        let [width, height]: [u32; 2] = frame.size.map(|side| (side * pixel_ratio).round() as u32).into();
        if (self.canvas.width(), self.canvas.height()) != (width, height) {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
        }
        gl.viewport(0, 0, width as i32, height as i32);
        self.begin(frame, None);
        gl.enable(Gl::BLEND);
        // Faces lie a little behind their edges, and ghosts behind the solids that they coincide with.
        gl.polygon_offset(1.0, 2.0);
        self.pass(true, Ink::Face);
        if frame.section.is_some() {
            gl.enable(Gl::CULL_FACE);
            gl.cull_face(Gl::FRONT);
            gl.polygon_offset(-1.0, -8.0);
            self.pass(true, Ink::Cut);
            gl.disable(Gl::CULL_FACE);
        }
        gl.depth_mask(false);
        self.pass(true, Ink::Edge);
        gl.polygon_offset(2.0, 32.0);
        self.pass(false, Ink::Face);
        self.pass(false, Ink::Edge);
    }

    /// The part at a pixel: the nearest solid one, or else the nearest ghost.
    pub fn pick(&self, frame: &Frame, at: Vec2) -> Option<usize> {
        let gl = &self.gl;
        gl.viewport(-at.x as i32, (at.y - frame.size.y) as i32, frame.size.x as i32, frame.size.y as i32);
        self.begin(frame, Some(&self.probe));
        gl.disable(Gl::BLEND);
        self.pass(false, Ink::Identity);
        gl.clear(Gl::DEPTH_BUFFER_BIT);
        self.pass(true, Ink::Identity);
        let mut pixel = [0; 4];
        gl.read_pixels_with_opt_u8_array(0, 0, 1, 1, Gl::RGBA, Gl::UNSIGNED_BYTE, Some(&mut pixel)).ok()?;
        (u32::from_le_bytes(pixel) as usize).checked_sub(1)
    }

    fn begin(&self, Frame { camera, size, sphere, section }: &Frame, target: Option<&WebGlFramebuffer>) {
        let (gl, rotation) = (&self.gl, camera.rotation());
        gl.bind_framebuffer(Gl::FRAMEBUFFER, target);
        gl.depth_mask(true);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);

        let uniform = |name| gl.get_uniform_location(&self.program, name);
        let (scale, depth) = (2.0 * camera.scale(*size), (rotation * (sphere.0 - camera.target)).z);
        let mut plane = [0.0; 4];
        if let Some((axis, at)) = *section {
            plane[axis] = rotation[(2, axis)].signum();
            plane[3] = -at * plane[axis];
        }
        gl.uniform3fv_with_f32_array(uniform("target").as_ref(), camera.target.as_slice());
        gl.uniform_matrix3fv_with_f32_array(uniform("rotation").as_ref(), false, rotation.as_slice());
        gl.uniform4f(uniform("projection").as_ref(), scale / size.x, scale / size.y, -1.0 / sphere.1, depth);
        gl.uniform4fv_with_f32_array(uniform("section").as_ref(), &plane);
    }

    fn pass(&self, solid: bool, ink: Ink) {
        let gl = &self.gl;
        gl.uniform1i(gl.get_uniform_location(&self.program, "ink").as_ref(), ink as i32);
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        for batch in self.batches.iter().filter(|batch| batch.solid == solid) {
            let (mesh, start) = (&self.meshes[batch.shape], batch.instances.start * INSTANCE_BYTES);
            gl.bind_vertex_array(Some(&mesh.vertices));
            for (slot, offset) in (1..).zip([0, 12, 24, 36]) {
                gl.vertex_attrib_pointer_with_i32(slot, 3, Gl::FLOAT, false, INSTANCE_BYTES, start + offset);
            }
            for (slot, offset) in [(5, 48), (6, 52)] {
                gl.vertex_attrib_pointer_with_i32(slot, 4, Gl::UNSIGNED_BYTE, true, INSTANCE_BYTES, start + offset);
            }
            let (mode, (indices, count)) =
                if ink == Ink::Edge { (Gl::LINES, &mesh.edges) } else { (Gl::TRIANGLES, &mesh.triangles) };
            gl.bind_buffer(Gl::ELEMENT_ARRAY_BUFFER, Some(indices));
            gl.draw_elements_instanced_with_i32(mode, *count, Gl::UNSIGNED_INT, 0, batch.instances.len() as i32);
        }
    }
}

/// Browsers allow a page few contexts, and free them late unless told.
impl Drop for Painter {
    fn drop(&mut self) {
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension.unchecked_into::<web_sys::WebglLoseContext>().lose_context();
        }
    }
}

fn link(gl: &Gl) -> Option<WebGlProgram> {
    let program = gl.create_program()?;
    for (kind, source) in
        [(Gl::VERTEX_SHADER, include_str!("part.vert")), (Gl::FRAGMENT_SHADER, include_str!("part.frag"))]
    {
        let shader = gl.create_shader(kind)?;
        gl.shader_source(&shader, source);
        gl.compile_shader(&shader);
        gl.attach_shader(&program, &shader);
    }
    gl.link_program(&program);
    gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy().then_some(program)
}

fn upload(gl: &Gl, shape: &Shape) -> Option<Mesh> {
    let buffer = |target, bytes: &[u8]| {
        let buffer = gl.create_buffer()?;
        gl.bind_buffer(target, Some(&buffer));
        gl.buffer_data_with_u8_array(target, bytes, Gl::STATIC_DRAW);
        Some((buffer, bytes.len() as i32 / 4))
    };
    let vertices = gl.create_vertex_array()?;
    gl.bind_vertex_array(Some(&vertices));
    buffer(Gl::ARRAY_BUFFER, &shape.positions)?;
    gl.vertex_attrib_pointer_with_i32(0, 3, Gl::FLOAT, false, 0, 0);
    for slot in 0..=6 {
        gl.enable_vertex_attrib_array(slot);
        gl.vertex_attrib_divisor(slot, slot.min(1));
    }
    let triangles = buffer(Gl::ELEMENT_ARRAY_BUFFER, &shape.triangles)?;
    Some(Mesh { vertices, triangles, edges: buffer(Gl::ELEMENT_ARRAY_BUFFER, &shape.edges)? })
}

fn probe(gl: &Gl) -> Option<WebGlFramebuffer> {
    let probe = gl.create_framebuffer()?;
    gl.bind_framebuffer(Gl::FRAMEBUFFER, Some(&probe));
    for (format, attachment) in [(Gl::RGBA8, Gl::COLOR_ATTACHMENT0), (Gl::DEPTH_COMPONENT24, Gl::DEPTH_ATTACHMENT)] {
        let storage = gl.create_renderbuffer();
        gl.bind_renderbuffer(Gl::RENDERBUFFER, storage.as_ref());
        gl.renderbuffer_storage(Gl::RENDERBUFFER, format, 1, 1);
        gl.framebuffer_renderbuffer(Gl::FRAMEBUFFER, attachment, Gl::RENDERBUFFER, storage.as_ref());
    }
    Some(probe)
}
