use std::rc::Rc;
use triptych_lower::{Error, Options, Program, lower_specialized};
use triptych_protocol::{Lower, Lowered, Output, Refusal};
use triptych_scene::Inputs;
use triptych_spirv::ScalarKind;

pub fn lower(question: &Lower) -> Result<Rc<Lowered>, Refusal> {
    lower_with(question, |words, inputs| lower_specialized(words, &Options { show: question.show }, inputs))
}

pub fn lower_with(
    Lower { words, specialisation, textures, .. }: &Lower,
    lower: impl Fn(&[u32], &Inputs) -> Result<Program, Error>,
) -> Result<Rc<Lowered>, Refusal> {
    let inputs = Inputs { values: specialisation.clone(), textures: textures.clone(), ..Inputs::default() };
    let program = lower(words, &inputs)?;
    let bytes = program.to_bytes();
    let outputs = program.outputs.into_iter();
    let outputs = outputs.map(|each| Output { name: each.name, is_integer: each.scalar.kind != ScalarKind::Float });
    let vertex_wgsl = program.vertex.map(|vertex| Rc::new(vertex.wgsl));
    Ok(Rc::new(Lowered { program: bytes, wgsl: Rc::new(program.wgsl), vertex_wgsl, outputs: outputs.collect() }))
}
