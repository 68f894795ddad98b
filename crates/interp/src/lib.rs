//! Runs a shader's SPIR-V on the CPU, on the same inputs as the picture. It knows no GLSL and no GPU.
//!
//! A module is decoded once into [`code`], which one machine runs for a tile of pixels in lockstep. To trace, it runs the
//! module as it is listed, with a recorder that watches one pixel. To paint, it runs the [`optimised`] module.

mod chains;
mod code;
mod decode;
mod fragment;
mod kernel;
mod machine;
mod memory;
mod mesh;
mod optimised;
mod paint;
mod pixel;
mod player;
mod probe;
pub mod profile;
mod registers;
mod shape;
mod sharing;
mod sweep;
mod texture;
mod trace;

use std::fmt;
use std::sync::{Mutex, OnceLock};

use triptych_inputs::{Plan, spec_value};
use triptych_ir::reflect::Constants;
use triptych_ir::{Module, Reflection};
use triptych_scene::Inputs;
use triptych_spirv::ExecutionModel;

pub use kernel::{Access, Hazard, Kernel, is_kernel};
pub use mesh::{Covering, VertexRow, VertexShader, VertexTable};
pub use paint::{Band, Painter};
pub use player::{Player, Spirv};
pub use sweep::Progress;
pub use trace::{Executed, Finding, FindingKind, Lookup, Output, Scope, Snapshot, Trace, Value};
pub use triptych_inputs::Frame;

/// The most instructions that one pixel may run. One that moves a large array counts as several.
pub const STEP_BUDGET: u64 = 1 << 26;
/// The most steps that a trace keeps.
pub const TRACE_LIMIT: usize = 1 << 20;

/// A fragment shader with its inputs, ready to run for any frame.
pub struct Shader {
    /// Whether globals and outputs count as set from the start, as in WebGL. They hold zero either way.
    pub zeroed_globals: bool,
    /// [`STEP_BUDGET`] unless it is changed.
    pub step_budget: u64,
    reflection: Reflection,
    constants: Constants,
    plan: Plan,
    /// `None` unless it is a kernel.
    interface: Option<triptych_inputs::kernel::Interface>,
    code: code::Code,
    /// The module of a fragment shader, from which `optimised` is made when a picture is first painted.
    words: Vec<u32>,
    optimised: OnceLock<Option<code::Code>>,
    textures: texture::Textures,
    stage_inputs: fragment::StageInputs,
    targets: Vec<fragment::Target>,
    /// Whether a pixel may read what another has written, so that all must run in one order.
    pixels_communicate: bool,
    prelude: Mutex<Option<pixel::Prelude>>,
    /// For a fragment shader on a mesh, all that comes before it.
    mesh: Option<Box<mesh::OnMesh>>,
}

/// Why a module cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The index of the instruction at fault.
    pub instruction: Option<u32>,
    pub message: String,
}

impl Error {
    fn of_module(cause: impl ToString) -> Error {
        Error { instruction: None, message: cause.to_string() }
    }
}

impl From<triptych_ir::Error> for Error {
    fn from(error: triptych_ir::Error) -> Error {
        Error { instruction: error.origin, message: error.message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl Shader {
    pub fn new(words: &[u32], inputs: &Inputs) -> Result<Shader, Error> {
        let module = Module::read(words)?;
        let (reflection, constants) = Reflection::with_constants(&module, &|constant| spec_value(inputs, constant))?;
        if reflection.entry_point.model != ExecutionModel::Fragment {
            return Err(Error::of_module("only a fragment shader has pixels to run, and this is another stage"));
        }
        let shader = match &inputs.mesh {
            Some(on_mesh) => Shader::on_mesh(&module, reflection, constants, on_mesh, inputs)?,
            None => {
                let plan = Plan::new(&reflection, inputs).map_err(Error::of_module)?;
                Shader::planned(&module, reflection, constants, plan)?
            }
        };
        Ok(Shader { words: words.to_vec(), ..shader })
    }

    fn planned(module: &Module, reflection: Reflection, constants: Constants, plan: Plan) -> Result<Shader, Error> {
        let code = decode::decode(module, &reflection, &constants)?;
        Ok(Shader::decoded(module, reflection, constants, plan, code))
    }

    fn decoded(module: &Module, reflection: Reflection, constants: Constants, plan: Plan, code: code::Code) -> Shader {
        let textures = texture::Textures::new(&plan, &texture::Textures::default());
        let stage_inputs = fragment::StageInputs::new(&code, &reflection, &plan);
        let targets = fragment::targets(&code, &reflection);
        Shader {
            interface: None,
            zeroed_globals: false,
            step_budget: STEP_BUDGET,
            reflection,
            constants,
            plan,
            code,
            words: Vec::new(),
            optimised: OnceLock::new(),
            textures,
            stage_inputs,
            targets,
            pixels_communicate: sharing::pixels_communicate(module),
            prelude: Mutex::new(None),
            mesh: None,
        }
    }

    /// Takes other inputs, but for the specialisation constants. Textures that stay the same keep their texels.
    fn feed(&mut self, inputs: &Inputs) -> Result<(), Error> {
        let plan = match &mut self.mesh {
            Some(mesh) => mesh.feed(&self.reflection, inputs)?,
            None => Plan::new(&self.reflection, inputs).map_err(Error::of_module)?,
        };
        self.take_plan(plan);
        if self.mesh.is_none() {
            self.stage_inputs = fragment::StageInputs::new(&self.code, &self.reflection, &self.plan);
        }
        Ok(())
    }

    fn take_plan(&mut self, plan: Plan) {
        self.plan = plan;
        self.textures = texture::Textures::new(&self.plan, &self.textures);
        self.prelude = Mutex::new(None);
    }

    /// The samples that a pixel runs for. A mesh is drawn with one.
    fn samples(&self) -> Vec<Option<u32>> {
        if self.mesh.is_some() { vec![None] } else { fragment::samples(&self.reflection) }
    }
}
