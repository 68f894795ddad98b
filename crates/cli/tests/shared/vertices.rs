//! Every `core` vertex shader, run by the interpreter, against the GPU.
//!
//! The GPU shows what a vertex gives only through a fragment. So its module is changed to draw one wide point over the
//! picture, and each pixel of that shows four of the scalars that the shader wrote, its own position among them.

use std::rc::Rc;

use expect_test::expect_file;
use triptych_interp::{FindingKind, Frame, Shader, Trace};
use triptych_ir::reflect::Class;
use triptych_ir::{Instruction, Module, Reflection, operands};
use triptych_mesh::{Port, ports};
use triptych_render::{Gpu, Picture};
use triptych_scene::{
    Convention, Depth, Draw, Inputs, Interpolation, Mesh, Moment, OnMesh, Primitive, Program, Solid, VertexStage, View,
    Wire,
};
use triptych_spirv::{BuiltIn, Capability, Decoration, ExecutionModel, Op, Scalar, StorageClass, bytes_from_words};

use crate::{Case, assert_known, cases};

const SIZE: [u32; 2] = [14, 1];
/// The cube's last, whose point is drawn over the others.
const VERTEX: [u32; 2] = [23, 1];
/// As for fragment shaders.
const TOLERANCE: f64 = 2.0 / 255.0;

const FRAGMENT: &str = "#version 450
layout(location = 0) flat in uvec4 given[14];
layout(location = 0) out uvec4 shown;
void main() { shown = given[int(gl_FragCoord.x)]; }";

/// The shaders whose result on the GPU may rightly differ from the interpreter's.
const GPU_DIFFERS: &[(&str, &str)] = &[];

fn inputs(words: &[u32], wires: Vec<Wire>) -> Inputs {
    let module = bytes_from_words(words).into();
    let vertex = VertexStage { module, zeroed_globals: false, convention: Convention::Vulkan, wires, is_filter: false };
    let draw = Draw {
        mesh: Some(Mesh::Solid(Solid::Cube)),
        instances: Some(2),
        primitive: Some(Primitive::Points),
        depth: Depth::Off,
        ..Draw::default()
    };
    Inputs { mesh: Some(Box::new(OnMesh { vertex, draw, geometry: None })), ..Inputs::default() }
}

/// The built-in outputs become plain ones, and two new ones put a wide point in the middle.
fn as_wide_point(words: &[u32]) -> Vec<u32> {
    let mut module = Module::read(words).unwrap();
    let is_placing = |operand: &triptych_ir::Operand| {
        use BuiltIn::*;
        matches!(operand.enumerant(), Some(Position | PointSize | ClipDistance | CullDistance))
    };
    module.preamble.decorations.retain(|decoration| !decoration.operands.iter().any(is_placing));
    let is_distance =
        |it: &Instruction| matches!(it.enumerant(0), Ok(Capability::ClipDistance | Capability::CullDistance));
    module.preamble.capabilities.retain(|capability| !is_distance(capability));
    let entry = Reflection::new(&module).unwrap().entry_point.function;
    let [zero, one, wide] = [0.0, 1.0, 64.0].map(|number| module.float(number));
    let vec4 = module.vector_type(Scalar::F32, 4);
    let middle = module.composite_constant(vec4, &[zero, zero, zero, one]);
    for (built_in, value) in [(BuiltIn::Position, middle), (BuiltIn::PointSize, wide)] {
        let variable = module.add_variable(StorageClass::Output, module.type_of(value).unwrap());
        module
            .preamble
            .decorations
            .push(Instruction::statement(Op::Decorate, operands![variable, Decoration::BuiltIn, built_in]));
        let first =
            &mut module.functions.iter_mut().find(|function| function.id == entry).unwrap().blocks[0].instructions;
        let after_variables = first.iter().rposition(|it| it.op == Op::Variable).map_or(0, |last| last + 1);
        first.insert(after_variables, Instruction::statement(Op::Store, operands![variable, value]));
    }
    module.to_words().unwrap()
}

/// What the interpreter gave for each scalar, with its port and its place there.
fn scalars<'a>(ports: &'a [Port], trace: &Trace) -> Vec<(&'a Port, u32, f64)> {
    let mut scalars = Vec::new();
    for output in &trace.outputs {
        let port = ports.iter().find(|port| port.name == output.name).unwrap();
        scalars.extend((0..).zip(&output.numbers).map(|(at, number)| (port, at, *number)));
    }
    scalars
}

/// The outcome for the snapshot, or else how the two differ.
async fn compare(gpu: &Rc<Gpu>, fragment: &[u32], case: &Case, reflection: &Reflection) -> Result<String, String> {
    let mut shader = Shader::new(fragment, &inputs(&case.words, Vec::new()))
        .unwrap_or_else(|error| panic!("{}: {error}", case.name));
    // Some of these shaders loop for ever.
    shader.set_vertex_budget(50_000);
    let (trace, _) = shader.vertex_shader().unwrap().trace(&Frame { size: SIZE, moment: Moment::default() }, VERTEX);
    // An output that is not set is zero both ways.
    let mut faults =
        trace.findings.iter().filter(|it| it.kind != FindingKind::Printed && !it.message.starts_with("the output"));
    if let Some(why) = trace.cut_short.as_ref().or(faults.next().map(|finding| &finding.message)) {
        return Ok(format!("not defined\t{why}"));
    }
    let ports = ports(reflection, Class::Output);
    let scalars = scalars(&ports, &trace);
    if scalars.is_empty() {
        return Ok("no output".into());
    }
    let given =
        Reflection::new(&Module::read(fragment).unwrap()).unwrap().variables.into_iter().find(|it| it.name == "given");
    let given = given.unwrap().id.number();
    let words = as_wide_point(&case.words);
    for shown in scalars.chunks(4 * SIZE[0] as usize) {
        let wire = |(place, (port, at, _)): (u32, &(&Port, u32, f64))| Wire {
            output: [port.variable.number(), port.offset + at],
            input: [given, place],
            interpolation: Interpolation::Flat,
        };
        let inputs = inputs(&words, (0..).zip(shown).map(wire).collect());
        let stage = &inputs.mesh.as_ref().unwrap().vertex;
        let program = match triptych_lower::pair::lower(stage, fragment, &Default::default(), &inputs) {
            Ok(program) => program,
            Err(error) => return Ok(format!("not lowered\t{error}")),
        };
        let mut picture = Picture::new(gpu.clone(), program, &inputs).await.map_err(|error| format!("{error:?}"))?;
        picture.draw(SIZE, &View::default()).await.unwrap();
        for (x, four) in (0..).zip(shown.chunks(4)) {
            let drawn = picture.value([x, 0]).await.unwrap().ok_or("nothing is drawn")?;
            for ((port, at, ours), bits) in four.iter().zip(drawn) {
                let theirs = Scalar { width: 32, ..port.scalar }.to_f64(bits as u64);
                let is_close = (ours - theirs).abs() <= TOLERANCE * ours.abs().min(theirs.abs()).max(1.0);
                if !is_close {
                    return Err(format!("{}[{at}]: {ours} against {theirs}", port.name));
                }
            }
        }
    }
    Ok("agrees".into())
}

#[test]
#[ignore = "reads ../shared"]
fn every_vertex_shader_runs_and_the_gpu_agrees() {
    let gpu = Rc::new(pollster::block_on(Gpu::headless()).unwrap());
    gpu.enable_meshes();
    let fragment = triptych_pipeline::build(&Program::new("shown.frag", FRAGMENT)).words.unwrap();
    let mut rows = String::new();
    let mut differences = Vec::new();
    for case in cases().iter().filter(|case| case.is_core) {
        let reflection = Reflection::new(&Module::read(&case.words).unwrap()).unwrap();
        if reflection.entry_point.model == ExecutionModel::Vertex {
            let outcome = pollster::block_on(compare(&gpu, &fragment, case, &reflection));
            rows += &format!("{}\t{}\n", case.name, outcome.as_deref().unwrap_or("differs"));
            differences.extend(outcome.err().map(|difference| (case.name.as_str(), difference)));
        }
    }
    expect_file!["snapshots/vertices.tsv"].assert_eq(&rows);
    assert_known(&differences, GPU_DIFFERS);
}
