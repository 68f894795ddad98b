//! Compute shaders: their options, `triptych run`, and what `inspect` says of an invocation.

mod check;
mod options;
mod run;

pub use check::{Checked, Thoroughness};
pub use options::KernelArgs;
pub use run::Run;

use super::opened::Opened;
use triptych_frame::Pass;
use triptych_inputs::Plan;
use triptych_inputs::kernel::{Dispatch, Interface, RegionKind};
use triptych_interp::{Spirv, is_kernel};

/// `None` unless the pass is a kernel that can run.
pub fn interface_of(pass: &Pass<Spirv>) -> Option<Interface> {
    Interface::read(&pass.program.words, &pass.inputs).ok().map(|(_, interface)| interface)
}

/// Refuses data that does not fit, before a back end is blamed for it.
pub fn check_data(opened: &Opened) -> Result<(), String> {
    let mut kernels = opened.passes.iter().map(|compiled| &compiled.pass).filter(|pass| is_kernel(&pass.program.words));
    let check = |Pass { program, inputs, .. }: &Pass<Spirv>| {
        let (reflection, interface) = Interface::read(&program.words, inputs)?;
        let plan = Plan::new(&reflection, inputs).map_err(|error| error.to_string())?;
        let dispatch = Dispatch::new(&interface, &plan, inputs, opened.size, &|_| None)?;
        let mut buffers = interface.stored().filter(|(_, region)| region.kind == RegionKind::Buffer);
        buffers.try_for_each(|(index, region)| region.start(dispatch.extents[index], &plan, inputs).map(drop))
    };
    kernels.try_for_each(|pass| check(pass).map_err(|why| opened.locate(&pass.name, None, &why)))
}

/// A kernel's picture is as large as the user's image, so that a filter needs no `--size`.
pub fn natural_size(pass: &Pass<Spirv>) -> Option<[u32; 2]> {
    let texels = pass
        .inputs
        .textures
        .values()
        .filter(|it| it.source.image().is_some())
        .find_map(|it| pass.inputs.texels_of(&it.source));
    Some(texels?.size)
        .filter(|size| is_kernel(&pass.program.words) && size.iter().all(|side| *side <= triptych_scene::MAX_SIZE))
}
