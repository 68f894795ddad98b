//! The interpreter, on shaders from our own compiler.

mod findings;
mod grammar;
mod kernels;
mod memory;
mod modules;
mod pictures;
mod profile;
mod sizes;
mod stepping;
mod values;

use std::path::Path;

use triptych_compiler::{Options, Source, Stage, compile};
use triptych_interp::{Frame, Shader, Snapshot, Trace};
use triptych_scene::{Inputs, Moment, View};
use triptych_spirv::Module;

const FRAME: fn([u32; 2]) -> Frame = |size| Frame { size, moment: Moment::default() };
/// Shaders that check themselves, which the renderer is held to as well.
const PIXELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../render/tests/pixels");

struct Fixture {
    words: Vec<u32>,
    shader: Shader,
}

impl Fixture {
    fn whole(source: &str) -> Fixture {
        let read = |name: &str| Some((name.into(), std::fs::read_to_string(Path::new(PIXELS).join(name)).ok()?));
        let units = [Source::new("shader", source).with_stage(Stage::Fragment)];
        let output = compile(&units, &Options::default(), &mut |include| read(include.path));
        Fixture::of_words(output.modules.unwrap_or_else(|_| panic!("{:#?}", output.diagnostics)).remove(0).words)
    }

    fn of_words(words: Vec<u32>) -> Fixture {
        Fixture { shader: Shader::new(&words, &Inputs::default()).unwrap(), words }
    }

    /// `f1`, `i1` and `u1` are ones that the compiler cannot fold.
    fn new(declarations: &str, body: &str) -> Fixture {
        Fixture::whole(&format!(
            "#version 460\n{declarations}
            layout(binding = 0) uniform Ones {{ float f1; int i1; uint u1; }};
            layout(location = 0) out vec4 color;
            void main() {{ {body} }}"
        ))
    }

    /// At pixel 3,5 of 16×16.
    fn run(&self) -> (Trace, Snapshot) {
        self.shader.trace(&FRAME([16, 16]), [3, 5])
    }

    fn at(&self, step: usize) -> Snapshot {
        self.shader.snapshot(&FRAME([16, 16]), [3, 5], step as u32)
    }

    /// The numbers of the first output.
    fn color(&self) -> Vec<f64> {
        self.run().0.outputs.remove(0).numbers
    }

    fn opcode(&self, instruction: u32) -> &'static str {
        Module::split(&self.words).unwrap().instruction(instruction as usize).unwrap().name()
    }

    fn picture(&self, size: [u32; 2], view: &View) -> Vec<[u8; 4]> {
        self.shader.paint(&FRAME(size), view).unwrap().rgba.as_chunks().0.to_vec()
    }
}

fn variable<'a>(snapshot: &'a Snapshot, name: &str) -> Option<&'a triptych_interp::Value> {
    snapshot.scopes.iter().flat_map(|scope| &scope.variables).find(|each| each.0 == name).map(|each| &each.1)
}
