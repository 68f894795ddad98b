//! The kernels among a player's passes.

use triptych_frame::Fault;
use triptych_inputs::Frame;
use triptych_scene::{Inputs, Storage, View};
use triptych_spirv::{Scalar, ScalarKind};

use super::{Player, fault};
use crate::kernel::Launch;
use crate::paint::Yield;
use crate::{Band, Error};

impl Player {
    /// Runs some groups of a kernel, or all. Gives its picture once they have all run.
    pub(super) fn dispatch(
        &mut self,
        pass: usize,
        (frame, view): (Frame, View),
        yields: Yield,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Option<Band>, Fault<Error>> {
        let (shader, own) = (&self.shaders[pass], &self.passes[pass]);
        let mut launch = match self.launch.take().filter(|(launched, _)| *launched == pass) {
            Some((_, launch)) => launch,
            None => {
                let inputs = Inputs { storage: self.storages.carried().cloned().collect(), ..own.inputs.clone() };
                Launch::new(shader, &inputs, &frame).map_err(|error| fault(own, error))?
            }
        };
        let is_done = launch.run(shader, &|_| is_time_up());
        let band = is_done.then(|| picture(&launch, frame.size, &view, yields));
        if is_done && self.storages.of(&own.name).is_none() {
            self.storages.write(own, launch.storage_before(), launch.storage());
        }
        self.launch = Some((pass, launch));
        Ok(band)
    }

    /// What a kernel started from in the frame that was drawn last, and what it left.
    pub fn storage(&self, pass: &str) -> Option<[Vec<Storage>; 2]> {
        self.storages.of(pass).map(|[before, after]| [before.to_vec(), after.to_vec()])
    }
}

/// A kernel that writes no image is black.
fn picture(launch: &Launch, size: [u32; 2], view: &View, yields: Yield) -> Band {
    let shown = launch.interface.picture(view.output.as_deref());
    let pixels: Vec<[f32; 4]> = match shown {
        Some(at) => launch.interface.regions[at].pixels(launch.dispatch.extents[at], launch.bytes(at), size).collect(),
        None => vec![[0.0; 4]; size[0] as usize * size[1] as usize],
    };
    let band = Band { budget_hit: launch.is_cut, steps: launch.steps, ..Band::default() };
    if yields == Yield::Values {
        return Band { values: pixels.into_iter().map(Some).collect(), ..band };
    }
    let scalar = shown.and_then(|at| launch.interface.regions[at].texel_scalar()).unwrap_or(Scalar::F32);
    let range = view.range.unwrap_or([0.0, if scalar.kind == ScalarKind::Float { 1.0 } else { 255.0 }]);
    Band { rgba: pixels.into_iter().flat_map(|pixel| super::sheet::colour(pixel, range, view.alpha)).collect(), ..band }
}
