//! What the interpreter sees a module do, as text in which every NaN is the same and the two zeros are not.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use triptych_compiler::Stage;
use triptych_interp::{FindingKind, Frame, Kernel, Shader, Trace, is_kernel};
use triptych_scene::{Convention, Draw, Inputs, Moment, OnMesh, VertexStage};
use triptych_spirv::{ExecutionModel, Module, Op, bytes_from_words};

use crate::corpus;

/// Two corners, and each place in a quad.
const PIXELS: [[u32; 2]; 4] = [[0, 0], [31, 31], [5, 22], [18, 9]];
/// Each with its instance.
const VERTICES: [[u32; 2]; 3] = [[0, 0], [7, 0], [50, 0]];
/// Some shaders loop for ever.
const STEP_BUDGET: u64 = 50_000;

pub struct Observation {
    pub seen: String,
    /// Whether the run ended, and met nothing undefined.
    pub is_defined: bool,
}

/// By the pixel, the vertex or the buffer. Fails if the interpreter cannot run the module.
pub fn observe(words: &[u32]) -> crate::Result<BTreeMap<String, Observation>> {
    let frame = Frame { size: [32, 32], moment: Moment::default() };
    if is_kernel(words) {
        return observe_kernel(words, &frame);
    }
    let is_vertex = Module::split(words).is_ok_and(|module| {
        module.instructions().any(|each| each.is(Op::EntryPoint) && each.argument(0) == ExecutionModel::Vertex as u32)
    });
    let mut shader = if is_vertex { on_mesh(words)? } else { Shader::new(words, &Inputs::default())? };
    shader.step_budget = STEP_BUDGET;
    shader.set_vertex_budget(STEP_BUDGET);
    shader.zeroed_globals = true;
    Ok(match shader.vertex_shader() {
        Some(shader) => VERTICES.map(|at| (format!("vertex {}", at[0]), of_trace(&shader.trace(&frame, at).0))).into(),
        None => PIXELS.map(|at| (format!("pixel {at:?}"), of_trace(&shader.trace(&frame, at).0))).into(),
    })
}

fn on_mesh(vertex: &[u32]) -> crate::Result<Shader> {
    static IDLE: LazyLock<Vec<u32>> = LazyLock::new(|| {
        corpus::compile("idle", "#version 450\nvoid main() {}", Stage::Fragment, "-V")
            .map(|it| it.words)
            .unwrap_or_default()
    });
    let module = bytes_from_words(vertex).into();
    let vertex = VertexStage {
        module,
        zeroed_globals: true,
        convention: Convention::Vulkan,
        wires: Vec::new(),
        is_filter: false,
    };
    let mesh = Some(Box::new(OnMesh { vertex, draw: Draw::default(), geometry: None }));
    Ok(Shader::new(&IDLE, &Inputs { mesh, ..Inputs::default() })?)
}

fn is_defined(trace: &Trace) -> bool {
    trace.cut_short.is_none() && trace.findings.iter().all(|finding| finding.kind != FindingKind::Undefined)
}

fn of_trace(trace: &Trace) -> Observation {
    // A vertex's trace leaves out an output that the code does not name. Such an output holds zeros.
    let written = trace.outputs.iter().filter(|output| output.numbers.iter().any(|number| number.to_bits() != 0));
    let outputs = Vec::from_iter(written.map(|output| (&output.name, &output.numbers)));
    let printed =
        Vec::from_iter(trace.findings.iter().filter(|it| it.kind == FindingKind::Printed).map(|it| &it.message));
    Observation {
        seen: format!("{outputs:?}, printing {printed:?}, discarded: {}", trace.discarded),
        is_defined: is_defined(trace),
    }
}

/// Each buffer and image, after the first workgroup.
fn observe_kernel(words: &[u32], frame: &Frame) -> crate::Result<BTreeMap<String, Observation>> {
    let mut kernel = Kernel::new(words, &Inputs::default(), frame)?;
    kernel.set_step_budget(STEP_BUDGET);
    kernel.run(|_| true);
    let storage = kernel.storage();
    let is_defined = !kernel.is_cut() && kernel.hazards().is_empty() && is_defined(&kernel.trace([0; 3])?.0);
    let digest = |bytes: &[u8]| {
        format!("bytes with the hash {:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes))
    };
    Ok(storage.into_iter().map(|it| (it.name, Observation { seen: digest(&it.bytes), is_defined })).collect())
}
