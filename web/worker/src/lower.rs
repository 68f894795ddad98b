use std::rc::Rc;
use triptych_lower::{Options, lower_specialized};
use triptych_protocol::{Lower, Lowered, Output, Refusal};
use triptych_scene::Inputs;
use triptych_spirv::ScalarKind;

pub fn lower(Lower { words, show, specialisation, textures }: &Lower) -> Result<Rc<Lowered>, Refusal> {
    let inputs = Inputs { values: specialisation.clone(), textures: textures.clone(), ..Inputs::default() };
    let program = lower_specialized(words, &Options { show: *show }, &inputs)?;
    let bytes = program.to_bytes();
    let outputs = program.outputs.into_iter();
    let outputs = outputs.map(|each| Output { name: each.name, is_integer: each.scalar.kind != ScalarKind::Float });
    Ok(Rc::new(Lowered { program: bytes, wgsl: Rc::new(program.wgsl), outputs: outputs.collect() }))
}
