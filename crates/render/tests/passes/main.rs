//! Scenes of several passes, played on the GPU and on the CPU at once. Every frame of the two must agree, and the tests
//! hold them against values of their own.

mod inspection;
mod lookups;
mod state;

use std::rc::Rc;

use pollster::block_on;
use triptych_frame::{Layout, Pass, face_inputs, needs_aside};
use triptych_interp::{Frame, Player, Spirv, Trace};
use triptych_lower::{Options, lower_specialized};
use triptych_render::{Gpu, Picture};
use triptych_scene::{Buffer, Filter, Moment, PassKind, Scene, Texture, TextureSource, Wrap};

const CUBE_SIDE: u32 = 4;

/// A Shadertoy pass. `p` is its pixel, and `last(n)` is that pixel of a channel.
fn shadertoy(statements: &str) -> String {
    format!(
        "#define last(n) texelFetch(iChannel##n, p, 0)
        void mainImage(out vec4 c, vec2 at) {{ ivec2 p = ivec2(at); {statements} }}"
    )
}

fn showing(pass: &str, filter: Filter, wrap: Wrap) -> Texture {
    Texture { source: TextureSource::Pass(pass.into()), filter, wrap, flipped: false }
}

struct Rig {
    scene: Scene,
    size: [u32; 2],
    gpu: Picture,
    cpu: Player,
}

impl Rig {
    /// Each buffer is a name, its statements and the passes in its channels. The image shows the first.
    fn new(size: [u32; 2], buffers: &[(&str, &str, &[&str])]) -> Rig {
        let mut scene = Scene::new("image.glsl", shadertoy("c = last(0);"));
        let shown = buffers.first().map(|(name, ..)| showing(name, Filter::Linear, Wrap::Clamp));
        scene.passes[0].textures.extend(shown.map(|texture| ("iChannel0".into(), texture)));
        let mut rig = Rig {
            scene,
            size,
            gpu: Picture::empty(Rc::new(block_on(Gpu::headless()).unwrap())),
            cpu: Player::default(),
        };
        rig.gpu.set_cube_side(CUBE_SIDE);
        rig.cpu.set_cube_side(CUBE_SIDE);
        for (name, statements, channels) in buffers {
            rig.scene.add_pass(name, PassKind::Buffer, shadertoy(statements));
            for (channel, read) in channels.iter().enumerate() {
                rig.bind(name, &format!("iChannel{channel}"), showing(read, Filter::Linear, Wrap::Clamp));
            }
        }
        rig
    }

    fn bind(&mut self, pass: &str, path: &str, texture: Texture) {
        let pass = self.scene.pass_named(pass).unwrap();
        self.scene.passes[pass].textures.insert(path.into(), texture);
    }

    fn edit(&mut self, pass: &str, text: String) {
        let file = self.scene.passes[self.scene.pass_named(pass).unwrap()].shader().file;
        self.scene.files[file as usize].text = text;
    }

    fn compiled(&self, index: usize) -> Pass<Spirv> {
        let (pass, program) = (&self.scene.passes[index], self.scene.program(index));
        let built = triptych_pipeline::build(&program);
        let zeroed_globals = built.zeroes_globals(&program);
        let words = built.words.unwrap_or_else(|| panic!("{:#?}", built.problems));
        Pass::new(&pass.name, pass.kind, Spirv { words, zeroed_globals }, self.scene.inputs(index))
    }

    /// Gives both runners the scene as it now is.
    fn load(&mut self) -> &mut Rig {
        let passes = Vec::from_iter((0..self.scene.passes.len()).map(|index| self.compiled(index)));
        let view = &self.scene.view;
        let lowered = passes.iter().map(|pass| {
            let lower = |show| lower_specialized(&pass.program.words, &Options { show }, &pass.inputs).unwrap();
            let has_aside = view.pass.as_ref() == Some(&pass.name) && needs_aside(pass.kind, view);
            let aside = has_aside.then(|| lower(view.drawn_id));
            Pass { aside, ..Pass::new(&pass.name, pass.kind, lower(None), pass.inputs.clone()) }
        });
        block_on(self.gpu.set_passes(lowered.collect())).unwrap();
        self.cpu.set_passes(passes).unwrap();
        self
    }

    /// Draws the present frame, for the first time or again.
    fn draw(&mut self) -> &mut Rig {
        let view = &self.scene.view;
        block_on(self.gpu.draw(self.size, view)).unwrap();
        self.cpu.draw(self.size, view).unwrap();
        for pass in &self.scene.passes {
            let on_gpu = block_on(self.gpu.buffer(&pass.name)).unwrap();
            assert_alike(Vec::from_iter(on_gpu), Vec::from_iter(self.cpu.buffer(&pass.name)));
        }
        let on_gpu = block_on(self.gpu.pixels()).unwrap().into_flattened();
        let on_cpu = &self.cpu.picture().rgba;
        let is_alike = on_gpu.len() == on_cpu.len() && on_gpu.iter().zip(on_cpu).all(|(a, b)| a.abs_diff(*b) <= 1);
        assert!(is_alike, "frame {}: {on_gpu:?} {on_cpu:?}", view.moment.frame);
        self
    }

    /// Draws so many frames after the present one.
    fn play(&mut self, count: u32) -> &mut Rig {
        for _ in 0..count {
            self.gpu.advance();
            self.cpu.advance();
            self.scene.view.moment = triptych_frame::next_moment(&self.scene.view.moment);
            self.draw();
        }
        self
    }

    fn rewind(&mut self) -> &mut Rig {
        self.gpu.clear();
        self.cpu.clear();
        self.scene.view.moment = Moment::default();
        self.draw()
    }

    fn buffer(&self, pass: &str) -> Buffer {
        block_on(self.gpu.buffer(pass)).unwrap().unwrap()
    }

    /// As `gl_FragCoord` counts on Shadertoy.
    fn texel(&self, pass: &str, at: [u32; 2]) -> [f32; 4] {
        self.buffer(pass).texel(at)
    }

    /// Every texel of a buffer must be as `expected` computes it.
    #[track_caller]
    fn expect(&self, pass: &str, expected: impl Fn([u32; 2]) -> [f32; 4]) {
        let buffer = self.buffer(pass);
        for at in places(buffer.sheet()) {
            assert!(is_close(buffer.texel(at), expected(at)), "{at:?}: {:?}, not {:?}", buffer.texel(at), expected(at));
        }
    }

    /// Traces a pixel on the texels that the GPU read.
    fn trace(&mut self, name: &str, on_sheet: [u32; 2]) -> Trace {
        let pass = self.compiled(self.scene.pass_named(name).unwrap());
        let layout = Layout { picture: self.size, cube_side: CUBE_SIDE };
        let (face, pixel) = layout.locate(pass.kind, on_sheet);
        let mut inputs = face_inputs(pass.kind, &pass.inputs, face);
        inputs.buffers = block_on(self.gpu.buffers_read_by(name)).unwrap();
        assert_alike(inputs.buffers.clone(), self.cpu.buffers_read_by(name));
        let frame = Frame { size: layout.face(pass.kind), moment: layout.moment(pass.kind, self.scene.view.moment) };
        pass.program.shader(&inputs).unwrap().trace(&frame, pixel).0
    }
}

fn places([width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

fn is_close(one: [f32; 4], other: [f32; 4]) -> bool {
    one.into_iter()
        .zip(other)
        .all(|(a, b)| a == b || a.is_nan() && b.is_nan() || (a - b).abs() <= 1e-5 * a.abs().max(1.0))
}

#[track_caller]
fn assert_alike(on_gpu: Vec<Buffer>, on_cpu: Vec<Buffer>) {
    let outline = |all: &[Buffer]| Vec::from_iter(all.iter().map(|it| (it.pass.clone(), it.shape, it.size, it.frame)));
    assert_eq!(outline(&on_gpu), outline(&on_cpu));
    for (gpu, cpu) in on_gpu.iter().zip(&on_cpu) {
        for at in places(gpu.sheet()) {
            let [found, wanted] = [gpu.texel(at), cpu.texel(at)];
            assert!(is_close(found, wanted), "{} {:?} at {at:?}: GPU {found:?}, CPU {wanted:?}", gpu.pass, gpu.frame);
        }
    }
}
