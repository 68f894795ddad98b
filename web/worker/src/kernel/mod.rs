//! The questions about a compute shader.

mod run;
mod tables;

use crate::{lower, read, reply};
use triptych_inputs::Plan;
use triptych_inputs::kernel::{Dispatch, Interface, RegionKind};
use triptych_protocol::{CheckInputs, KernelOutline, MemberOutline, Misfit, OutlineKernel, Request};
use wasm_bindgen::JsError;

pub fn answer(request: &[u8]) -> Result<Vec<u8>, JsError> {
    match read(request) {
        Request::Lower(question) => reply(question, |it| lower::lower_with(it, triptych_lower::kernel::lower)),
        Request::CheckInputs(question) => reply(question, misfits),
        Request::OutlineKernel(question) => reply(question, outline),
        Request::CheckKernel(question) => reply(question, run::check),
        Request::TraceInvocation(question) => reply(question, run::trace),
        Request::SeekInvocation(question) => reply(question, run::seek),
        Request::FindStep(question) => reply(question, run::find_step),
        Request::Tabulate(question) => reply(question, tables::tabulate),
        Request::SaveMember(question) => reply(question, tables::save),
        _ => Err(JsError::new("this question is not about a kernel")),
    }
}

fn misfits(question: &CheckInputs) -> Vec<Misfit> {
    let mut misfits = crate::reflect::misfits(question);
    if let Ok((_, interface)) = Interface::read(&question.words, &question.inputs) {
        misfits.retain(|misfit| misfit.is_texture || !interface.takes(&misfit.name, true));
    }
    misfits
}

/// Faulty data leaves out only the sizes, so that it can be mended.
fn outline(OutlineKernel(run): &OutlineKernel) -> Result<KernelOutline, String> {
    let (reflection, interface) = Interface::read(&run.words, &run.inputs)?;
    let plan = Plan::new(&reflection, &run.inputs).map_err(|error| error.to_string())?;
    let dispatch = Dispatch::new(&interface, &plan, &run.inputs, run.size, &|_| None).ok();
    let mut members = Vec::new();
    for (index, region) in interface.stored() {
        let size = dispatch.as_ref().map_or(0, |dispatch| u64::from(dispatch.extents[index].size));
        let is_image = region.kind != RegionKind::Buffer;
        members.extend(region.members.iter().map(|member| {
            let array = member.layout.runtime_array().filter(|_| !is_image);
            MemberOutline {
                path: member.path.clone(),
                names: member.names().map(String::from).collect(),
                type_name: member.type_name.clone(),
                storage: region.name.clone(),
                is_image,
                is_written: region.is_written,
                length: array.map(|(_, stride)| (size.saturating_sub(member.offset) / stride) as u32),
            }
        }));
    }
    Ok(KernelOutline {
        group_size: interface.usage.group_size,
        groups: dispatch.map(|dispatch| dispatch.groups),
        has_picture: interface.picture(None).is_some(),
        members,
    })
}
