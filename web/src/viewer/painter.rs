//! Draws a model with WebGL 2: one instanced call for each shape.

use std::ops::Range;

use plumbline_report::model::{Model, Shape};
use wasm_bindgen::JsCast;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlBuffer, WebGlFramebuffer, WebGlProgram,
    WebGlVertexArrayObject,
};

use super::camera::{Camera, Vec2, Vec3};
use super::coats::Coats;
use super::layout::{Layout, triangles, vector_area};
use super::look::{Layer, Paint};
use super::section::Section;

/// An instance is twelve `f32` of placement, four bytes of colour and four of identity.
const INSTANCE_BYTES: i32 = 56;
/// The faces of a closed surface cancel out. Those of a solid with a small crack leave less than this share.
const MOST_OPEN: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Face,
    Edge,
    /// The face that a section cuts.
    Cut,
    Identity,
    Material,
}

/// Everything about a picture but the parts.
pub struct Frame {
    pub camera: Camera,
    /// In CSS pixels.
    pub size: Vec2,
    /// A sphere that holds all that is drawn.
    pub sphere: (Vec3, f32),
    pub section: Option<Section>,
}

struct Mesh {
    vertices: WebGlVertexArrayObject,
    triangles: (WebGlBuffer, i32),
    edges: (WebGlBuffer, i32),
    coats: Vec<[u32; 2]>,
    /// Whether it has an inside, which a section can cut.
    is_closed: bool,
}

/// Instances of one shape that follow one another in the buffer.
struct Batch {
    shape: usize,
    layer: Layer,
    instances: Range<i32>,
}

pub struct Painter {
    canvas: HtmlCanvasElement,
    gl: Gl,
    program: WebGlProgram,
    meshes: Vec<Mesh>,
    coats: Coats,
    instances: WebGlBuffer,
    batches: Vec<Batch>,
    /// Each solid part alone, with the least and greatest corners of its box.
    solids: Vec<(Batch, [Vec3; 2])>,
    /// One pixel, into which parts draw their identity.
    probe: WebGlFramebuffer,
}

impl Painter {
    /// Nothing if the browser has no WebGL 2.
    pub fn new(canvas: HtmlCanvasElement, model: &Model) -> Option<Self> {
        // Software renderers show long multisampled lines through what hides them, so the canvas is oversized instead.
        let options = js_sys::JSON::parse(r#"{"antialias":false,"stencil":true}"#).ok()?;
        let gl: Gl = canvas.get_context_with_context_options("webgl2", &options).ok()??.unchecked_into();
        let program = link(&gl)?;
        gl.use_program(Some(&program));
        gl.enable(Gl::DEPTH_TEST);
        gl.depth_func(Gl::LEQUAL);
        gl.enable(Gl::POLYGON_OFFSET_FILL);
        gl.blend_func(Gl::ONE, Gl::ONE_MINUS_SRC_ALPHA);
        let meshes = model.shapes.iter().map(|shape| upload(&gl, shape)).collect::<Option<_>>()?;
        let (instances, probe) = (gl.create_buffer()?, probe(&gl)?);
        let coats = Coats::new(&gl, &program, model)?;
        Some(Self { canvas, gl, program, meshes, coats, instances, batches: Vec::new(), solids: Vec::new(), probe })
    }

    /// Sets where the parts are and how they look.
    pub fn arrange(&mut self, layout: &Layout, paints: &[Option<Paint>], explode: f32) {
        let parts = &layout.model.parts;
        let mut shown: Vec<_> =
            paints.iter().enumerate().filter_map(|(index, paint)| Some((index, (*paint)?))).collect();
        shown.sort_by_key(|(index, paint)| (paint.layer, parts[*index].shape));
        let mut bytes = Vec::new();
        self.batches.clear();
        self.solids.clear();
        for (number, (index, Paint { layer, colour, opacity })) in (0..).zip(shown) {
            let part = &parts[index];
            let mut placement = part.placement;
            placement[3] = (Vec3::from(placement[3]) + layout.shift(part, explode)).into();
            bytes.extend(placement.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
            bytes.extend(colour.into_iter().chain([opacity]).chain((index as u32 + 1).to_le_bytes()));
            let alone = || Batch { shape: part.shape, layer, instances: number..number + 1 };
            if matches!(layer, Layer::Solid | Layer::Own) && self.meshes[part.shape].is_closed {
                let [least, .., most] = layout.corners(index, explode);
                self.solids.push((alone(), [least, most]));
            }
            match self.batches.last_mut() {
                Some(batch) if (batch.shape, batch.layer) == (part.shape, layer) => batch.instances.end += 1,
                _ => self.batches.push(alone()),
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
        for layer in [Layer::Haze, Layer::Behind] {
            self.see_through(layer);
            gl.clear(Gl::DEPTH_BUFFER_BIT);
        }
        self.coat(false);
        // Faces lie a little behind their edges.
        gl.polygon_offset(2.0, 4.0);
        self.pass(Layer::Solid, Ink::Face);
        gl.depth_mask(false);
        self.pass(Layer::Solid, Ink::Edge);
        self.coat(true);
        gl.depth_mask(true);
        self.see_through(Layer::Veil);
        if let Some(section) = frame.section.filter(|section| section.plane().xyz().dot(&frame.camera.eye()) > 0.0) {
            self.cap(section);
        }
    }

    /// Draws only the nearest surface of a layer, so that however many lie behind it, it is no more opaque.
    fn see_through(&self, layer: Layer) {
        let gl = &self.gl;
        // It lies behind the solids that it coincides with.
        gl.polygon_offset(3.0, 32.0);
        self.without_colour(|| self.pass(layer, Ink::Identity));
        self.pass(layer, Ink::Face);
        self.pass(layer, Ink::Edge);
    }

    /// Fills the faces that a section cuts, seen from the side that it takes away.
    ///
    /// A ray that starts inside a solid leaves it once more than it enters, which the stencil counts (McReynolds and
    /// Blythe, *Advanced Graphics Programming Using OpenGL*, "Capping clipped solids").
    fn cap(&self, section: Section) {
        let gl = &self.gl;
        gl.disable(Gl::DEPTH_TEST);
        gl.enable(Gl::STENCIL_TEST);
        for (solid, _) in self.solids.iter().filter(|(_, bounds)| section.crosses(*bounds)) {
            gl.stencil_func(Gl::ALWAYS, 0, u32::MAX);
            gl.stencil_op_separate(Gl::FRONT, Gl::KEEP, Gl::KEEP, Gl::DECR_WRAP);
            gl.stencil_op_separate(Gl::BACK, Gl::KEEP, Gl::KEEP, Gl::INCR_WRAP);
            self.without_colour(|| self.paint([solid], Ink::Identity));
            gl.stencil_func(Gl::NOTEQUAL, 0, u32::MAX);
            gl.stencil_op(Gl::KEEP, Gl::KEEP, Gl::ZERO);
            self.paint([solid], Ink::Cut);
        }
        gl.disable(Gl::STENCIL_TEST);
        gl.enable(Gl::DEPTH_TEST);
    }

    fn without_colour(&self, draw: impl FnOnce()) {
        self.gl.color_mask(false, false, false, false);
        draw();
        self.gl.color_mask(true, true, true, true);
    }

    /// The part at a pixel: the nearest solid one, or else the nearest ghost.
    pub fn pick(&self, frame: &Frame, at: Vec2) -> Option<usize> {
        let gl = &self.gl;
        gl.viewport(-at.x as i32, (at.y - frame.size.y) as i32, frame.size.x as i32, frame.size.y as i32);
        self.begin(frame, Some(&self.probe));
        gl.disable(Gl::BLEND);
        for layer in [Layer::Haze, Layer::Behind, Layer::Veil] {
            self.pass(layer, Ink::Identity);
        }
        gl.clear(Gl::DEPTH_BUFFER_BIT);
        self.pass(Layer::Own, Ink::Identity);
        self.pass(Layer::Solid, Ink::Identity);
        let mut pixel = [0; 4];
        gl.read_pixels_with_opt_u8_array(0, 0, 1, 1, Gl::RGBA, Gl::UNSIGNED_BYTE, Some(&mut pixel)).ok()?;
        (u32::from_le_bytes(pixel) as usize).checked_sub(1)
    }

    fn begin(&self, Frame { camera, size, sphere, section }: &Frame, target: Option<&WebGlFramebuffer>) {
        let (gl, rotation) = (&self.gl, camera.rotation());
        gl.bind_framebuffer(Gl::FRAMEBUFFER, target);
        gl.depth_mask(true);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT | Gl::STENCIL_BUFFER_BIT);

        let uniform = |name| gl.get_uniform_location(&self.program, name);
        let (scale, depth) = (2.0 * camera.scale(*size), (rotation * (sphere.0 - camera.target)).z);
        gl.uniform3fv_with_f32_array(uniform("target").as_ref(), camera.target.as_slice());
        gl.uniform_matrix3fv_with_f32_array(uniform("rotation").as_ref(), false, rotation.as_slice());
        gl.uniform4f(uniform("projection").as_ref(), scale / size.x, scale / size.y, -1.0 / sphere.1, depth);
        gl.uniform4fv_with_f32_array(
            uniform("section").as_ref(),
            section.map(Section::plane).unwrap_or_default().as_slice(),
        );
    }

    fn batches_of(&self, layer: Layer) -> impl Iterator<Item = &Batch> {
        self.batches.iter().filter(move |batch| batch.layer == layer)
    }

    fn pass(&self, layer: Layer, ink: Ink) {
        self.paint(self.batches_of(layer), ink);
    }

    fn paint<'a>(&self, batches: impl IntoIterator<Item = &'a Batch>, ink: Ink) {
        let gl = &self.gl;
        self.each_batch(batches, ink, |mesh, instances| {
            let (mode, (indices, count)) =
                if ink == Ink::Edge { (Gl::LINES, &mesh.edges) } else { (Gl::TRIANGLES, &mesh.triangles) };
            gl.bind_buffer(Gl::ELEMENT_ARRAY_BUFFER, Some(indices));
            gl.draw_elements_instanced_with_i32(mode, *count, Gl::UNSIGNED_INT, 0, instances);
        });
    }

    /// Draws an object's opaque materials, or its clear ones.
    fn coat(&self, clear: bool) {
        self.each_batch(self.batches_of(Layer::Own), Ink::Material, |mesh, instances| {
            self.coats.draw(&self.gl, &mesh.coats, clear, instances)
        });
        self.gl.disable(Gl::CULL_FACE);
    }

    fn each_batch<'a>(&self, batches: impl IntoIterator<Item = &'a Batch>, ink: Ink, draw: impl Fn(&Mesh, i32)) {
        let gl = &self.gl;
        gl.uniform1i(gl.get_uniform_location(&self.program, "ink").as_ref(), ink as i32);
        gl.bind_buffer(Gl::ARRAY_BUFFER, Some(&self.instances));
        for batch in batches {
            let (mesh, start) = (&self.meshes[batch.shape], batch.instances.start * INSTANCE_BYTES);
            gl.bind_vertex_array(Some(&mesh.vertices));
            for (slot, offset) in (1..).zip([0, 12, 24, 36]) {
                gl.vertex_attrib_pointer_with_i32(slot, 3, Gl::FLOAT, false, INSTANCE_BYTES, start + offset);
            }
            for (slot, offset) in [(5, 48), (6, 52)] {
                gl.vertex_attrib_pointer_with_i32(slot, 4, Gl::UNSIGNED_BYTE, true, INSTANCE_BYTES, start + offset);
            }
            draw(mesh, batch.instances.len() as i32);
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
    if !shape.skin.is_empty() {
        buffer(Gl::ARRAY_BUFFER, &shape.skin)?;
        for (slot, count, offset) in [(7, 3, 0), (8, 4, 12), (9, 2, 28)] {
            gl.enable_vertex_attrib_array(slot);
            gl.vertex_attrib_pointer_with_i32(slot, count, Gl::FLOAT, false, 36, offset);
        }
    }
    let (sum, area) = triangles(shape)
        .map(|triangle| vector_area(&triangle))
        .fold((Vec3::zeros(), 0.0), |(sum, area), face| (sum + face, area + face.norm()));
    let triangles = buffer(Gl::ELEMENT_ARRAY_BUFFER, &shape.triangles)?;
    Some(Mesh {
        vertices,
        triangles,
        edges: buffer(Gl::ELEMENT_ARRAY_BUFFER, &shape.edges)?,
        coats: shape.coats.clone(),
        is_closed: sum.norm() <= MOST_OPEN * area,
    })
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
