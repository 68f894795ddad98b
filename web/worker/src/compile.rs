//! A program's problems and its module, ready to show.

use crate::listing;
use crate::places::Places;
use std::collections::BTreeMap;
use std::rc::Rc;
use triptych_inputs::{Control, Controls, Frame, Group};
use triptych_ir::Reflection;
use triptych_pipeline::{self as pipeline, Built, Severity};
use triptych_protocol::{Compile, Compiled, Form, Instruction, Module, Problem, Role, Running, Unpack};
use triptych_scene::{Inputs, Moment, Program};
use triptych_spirv::listing::{Listing, constant_value};
use triptych_spirv::{self as spirv, ExecutionModel, Op};

/// `None` unless the program is one shader in GLSL.
pub fn compile(Compile { program }: &Compile) -> Option<Compiled> {
    let built = program.vertex.is_none().then(|| pipeline::build_if_glsl(program))??;
    Some(present(program, built))
}

pub fn unpack(Unpack { module }: &Unpack) -> Vec<(String, String)> {
    pipeline::embedded_source(module)
}

pub fn present(program: &Program, built: Built) -> Compiled {
    let places = Places::new(program);
    let mut problems = group(&built.problems, program, &places);
    let module = built.words.as_ref().and_then(|words| {
        let unreadable = |error: spirv::Error| {
            problems.push(Problem {
                is_error: true,
                message: error.to_string(),
                notes: Vec::new(),
                places: Vec::new(),
                define: None,
            });
        };
        module(words, program, &built, &places).map_err(unreadable).ok().map(Rc::new)
    });
    let form = match built.form {
        pipeline::Form::Glsl => Form::Glsl,
        pipeline::Form::Listing => Form::Listing,
        pipeline::Form::Binary => Form::Binary,
    };
    let command = pipeline::command_line(program, &built);
    Compiled { form, resolved: built.resolved, command, problems, module, vertex: None, validation: None }
}

/// Errors come first, and all that lack the same extension or version become one.
fn group(problems: &[pipeline::Problem], program: &Program, places: &Places) -> Vec<Problem> {
    let mut grouped: Vec<Problem> = Vec::new();
    let mut first_to_lack = BTreeMap::new();
    for problem in problems {
        let (is_error, place) = (problem.severity == Severity::Error, places.of(problem.location));
        let missing = problem.missing.as_ref();
        let at =
            missing.map_or(grouped.len(), |missing| *first_to_lack.entry((missing, is_error)).or_insert(grouped.len()));
        if at == grouped.len() {
            let note = |(message, location): &(String, _)| match places.of(*location) {
                Some(noted) => {
                    let is_plain =
                        noted.file == program.shader.file && place.is_none_or(|place| place.file == noted.file);
                    let file = program.file(noted.file).filter(|_| !is_plain).map(|file| format!("{}, ", file.name));
                    format!("{message} ({}line {})", file.unwrap_or_default(), noted.range.start.line + 1)
                }
                None => message.clone(),
            };
            let notes = problem.notes.iter().map(note).collect();
            let (message, define) = (problem.message.clone(), problem.define);
            grouped.push(Problem { is_error, message, notes, places: Vec::new(), define });
        }
        grouped[at].places.extend(place);
    }
    let (errors, warnings): (Vec<_>, Vec<_>) = grouped.into_iter().partition(|problem| problem.is_error);
    errors.into_iter().chain(warnings).collect()
}

fn module(words: &[u32], program: &Program, built: &Built, places: &Places) -> Result<Module, spirv::Error> {
    let module = spirv::Module::split(words)?;
    let reflection = Reflection::of_words(&module, &|_| None).ok();
    let is_kernel = triptych_interp::is_kernel(words);
    let mut in_function = false;
    let instructions = module.instructions().enumerate().map(|(at, instruction)| {
        in_function |= instruction.is(Op::Function);
        let id = instruction.result().unwrap_or(0);
        let ty = instruction.result_type().and_then(|ty| module.definition(ty)?.op());
        let is_number = matches!(ty, Some(Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector));
        let drawable = !is_kernel && in_function && is_number && !instruction.is(Op::Function);
        let role = match instruction.op() {
            Some(Op::FunctionCall) => Role::Call,
            Some(Op::Return) => Role::Return,
            Some(Op::SelectionMerge | Op::LoopMerge) => Role::Merge(instruction.argument(0)),
            _ => Role::Plain,
        };
        Instruction { origin: places.of(built.source_map.get(at).copied().flatten()), id, in_function, drawable, role }
    });

    let running = match reflection.as_ref().map(|reflection| reflection.entry_point.model) {
        None | Some(ExecutionModel::Fragment | ExecutionModel::GLCompute) => Running::Alone,
        Some(ExecutionModel::Vertex) => Running::InPair,
        Some(_) => Running::Never,
    };
    let inputs = Inputs { parameters: built.parameters.clone(), ..Inputs::default() };
    let controls = reflection.map(|reflection| triptych_inputs::controls(&reflection, &inputs, &any_frame()));
    let mut described = Module {
        words: words.into(),
        listing: listing::convert(Listing::numbered(&module), &module),
        instructions: instructions.collect(),
        constants: constants(&module),
        parameters: built.parameters.clone(),
        zeroed_globals: built.zeroes_globals(program),
        is_kernel,
        running,
        ..Module::default()
    };
    describe_inputs(&mut described, &controls.unwrap_or_default());
    Ok(described)
}

/// Which inputs there are, and what they follow, is the same in every frame.
pub fn any_frame() -> Frame {
    Frame { size: [1, 1], moment: Moment::default() }
}

pub fn describe_inputs(module: &mut Module, controls: &Controls) {
    let follows = |source| controls.values.iter().any(|each| each.used && each.follows.as_deref() == Some(source));
    let spec_constants = controls.values.iter().filter(|each| each.group == Group::SpecConstant);
    let is_pointer = |each: &&Control| each.used && each.follows.as_deref() == Some("pointer");
    module.spec_constants = spec_constants.map(|each| each.path.clone()).collect();
    module.has_inputs = !controls.values.is_empty() || !controls.textures.is_empty();
    module.reads_time = follows("time");
    module.reads_pointer = follows("pointer");
    module.reads_hover = controls.values.iter().filter(is_pointer).any(|each| each.path != "iMouse");
    module.reads_camera = follows("camera");
    module.textures = controls.textures.iter().filter(|each| each.used).map(|each| each.path.clone()).collect();
}

/// glslang prints a constant's words, which are its value only for a small integer.
fn constants(module: &spirv::Module<'_>) -> Vec<(u32, String)> {
    let value = |(at, instruction): (usize, spirv::Instruction<'_>)| {
        let value = constant_value(module, instruction.result()?)?;
        let is_scalar = matches!(instruction.op()?, Op::Constant | Op::SpecConstant);
        let is_plain = match instruction.arguments() {
            [word] => is_scalar && word.to_string() == value,
            words => words.is_empty(),
        };
        (!is_plain).then_some((at as u32, value))
    };
    module.instructions().enumerate().take_while(|(_, each)| !each.is(Op::Function)).filter_map(value).collect()
}
