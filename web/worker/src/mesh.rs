//! Pairs of shaders, and the files of their meshes.

use crate::compile::{any_frame, describe_inputs, present};
use std::rc::Rc;
use triptych_inputs::{Controls, Frame};
use triptych_lower::Options;
use triptych_mesh::Pair;
use triptych_pipeline::pair::{self, BuiltPair};
use triptych_protocol::{
    CheckInputs, Compile, Compiled, DescribeMesh, ListInputs, Lower, Lowered, MeshSetup, Misfit, PackMesh, ReadMesh,
    Refusal, Request, WriteCompanion,
};
use triptych_scene::{Bytes, Draw, File, Geometry, Inputs, OnMesh};

/// Of the questions that the first download has left.
pub fn is_about_pair(request: &Request) -> bool {
    match request {
        Request::Compile(question) => question.decode().is_ok_and(|question| question.program.vertex.is_some()),
        Request::CheckInputs(question) => question.decode().is_ok_and(|question| question.inputs.mesh.is_some()),
        Request::Lower(question) => question.decode().is_ok_and(|question| question.vertex.is_some()),
        Request::ListInputs(_) | Request::DescribeMesh(_) | Request::WriteCompanion(_) => true,
        _ => false,
    }
}

pub fn compile(Compile { program }: &Compile) -> Compiled {
    let vertex_program = program.vertex.as_deref().unwrap_or(program);
    let BuiltPair { vertex, fragment, stage } = pair::build(vertex_program, program);
    let (mut vertex, mut compiled) = (present(vertex_program, vertex), present(program, fragment));
    if let Some((module, stage)) = compiled.module.as_mut().and_then(Rc::get_mut).zip(stage) {
        let inputs = Inputs { parameters: module.parameters.clone(), ..Inputs::default() };
        let on_mesh = OnMesh { vertex: stage, draw: Draw::default(), geometry: None };
        if let Ok(pair) = Pair::new(&module.words, &on_mesh, &inputs) {
            describe_inputs(module, &pair.controls(&inputs, &any_frame()));
        }
        module.vertex = Some(on_mesh.vertex);
    }
    // What the two share, such as an include, has its problems twice.
    compiled.problems.retain(|problem| !vertex.problems.contains(problem));
    let (errors, warnings): (Vec<_>, Vec<_>) =
        vertex.problems.drain(..).chain(compiled.problems).partition(|it| it.is_error);
    vertex.problems = [errors, warnings].concat();
    // No other compiler reads sections.
    let has_sections = vertex_program.shader.file == program.shader.file;
    vertex.command = vertex.command.filter(|_| !has_sections);
    let command = compiled.command.filter(|_| !has_sections);
    Compiled { problems: vertex.problems.clone(), vertex: Some(Rc::new(vertex)), command, ..compiled }
}

pub fn lower(question: &Lower) -> Result<Rc<Lowered>, Refusal> {
    let vertex = question.vertex.as_ref().ok_or_else(|| Refusal::of_cpu(NO_PAIR, None))?;
    let options = Options { show: question.show };
    crate::lower::lower_with(question, |words, inputs| triptych_lower::pair::lower(vertex, words, &options, inputs))
}

const NO_PAIR: &str = "the pass has no vertex shader";

fn pair_of(words: &[u32], inputs: &Inputs) -> Result<Pair, String> {
    Pair::new(words, inputs.mesh.as_deref().ok_or(NO_PAIR)?, inputs)
}

pub fn controls(ListInputs { run }: &ListInputs) -> Controls {
    let frame = Frame { size: run.size, moment: run.view.moment };
    pair_of(&run.words, &run.inputs).map(|pair| pair.controls(&run.inputs, &frame)).unwrap_or_default()
}

pub fn misfits(CheckInputs { words, inputs }: &CheckInputs) -> Vec<Misfit> {
    pair_of(words, inputs).map(|pair| pair.misfits(inputs)).unwrap_or_default()
}

pub fn describe(DescribeMesh(run): &DescribeMesh) -> Result<MeshSetup, String> {
    let setup = pair_of(&run.words, &run.inputs)?.setup;
    let mut attributes = Vec::from_iter(setup.bindings.into_iter().map(|binding| (binding.name, binding.suggested)));
    attributes.dedup_by(|next, last| next.0 == last.0);
    Ok(MeshSetup { mesh: setup.mesh, primitive: setup.primitive, attributes })
}

pub fn write_companion(WriteCompanion(program): &WriteCompanion) -> Result<File, String> {
    pair::companion(program)
}

pub fn read(ReadMesh(file): &ReadMesh) -> Result<Geometry, String> {
    triptych_models::read(file)
}

/// A browser tells the names of files, but not their folders.
pub fn pack(PackMesh { file, beside }: &PackMesh) -> Result<Bytes, String> {
    let mut find =
        |path: &str| beside.iter().find(|(name, _)| path.rsplit('/').next() == Some(name)).map(|it| it.1.to_vec());
    let packed = triptych_models::with_buffers(file.to_vec(), &mut find);
    triptych_models::read(&packed)?;
    Ok(packed.into())
}
