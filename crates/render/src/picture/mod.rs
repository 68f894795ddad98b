//! A list of passes, drawn frame after frame.

mod kernels;
mod read;
mod run;
mod time;

use std::rc::Rc;

use triptych_frame::{Buffers, Fault, Layout, Pass};
use triptych_lower::Program;
use triptych_scene::{Buffer, Inputs, PassKind, Texels, View};

pub(crate) use kernels::Kernels;

use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::stage::{Change, Purpose, Stage};
use crate::surface::Surface;

/// It gives the GPU work only within its methods.
pub struct Picture {
    /// Asked between the bands of a slow frame, which ends in [`Error::Abandoned`] if the answer is yes.
    pub is_superseded: Box<dyn Fn() -> bool>,
    pub(crate) gpu: Rc<Gpu>,
    /// In the order of their passes. An aside follows the stage of its pass's own program.
    stages: Vec<Stage>,
    /// It is set by [`Picture::enable_kernels`].
    pub(crate) kernels: Option<Box<dyn Kernels>>,
    pub(crate) buffers: Buffers<Rc<Surface>>,
    /// What is read in place of a last frame that is of another size, or was never drawn.
    stand_ins: Vec<(Buffer, Rc<Surface>)>,
    /// Those of the frame that was started last.
    pub(crate) layout: Layout,
    pub(crate) view: View,
    checks: Checks,
}

/// What is known of whether the buffers' loops all ran to their ends.
#[derive(Default)]
struct Checks {
    is_frame_finished: bool,
    has_advanced_unfinished: bool,
    is_state_spoilt: bool,
}

impl Picture {
    pub fn empty(gpu: Rc<Gpu>) -> Picture {
        Picture {
            is_superseded: Box::new(|| false),
            gpu,
            stages: Vec::new(),
            kernels: None,
            buffers: Buffers::default(),
            stand_ins: Vec::new(),
            layout: Layout::new([1, 1]),
            view: View::default(),
            checks: Checks::default(),
        }
    }

    /// The picture of one shader.
    pub async fn new(gpu: Rc<Gpu>, program: Program, inputs: &Inputs) -> Result<Picture> {
        let mut picture = Picture::empty(gpu);
        let pass = Pass::new("Image", PassKind::Image, program, inputs.clone());
        picture.set_passes(vec![pass]).await.map_err(|fault| fault.error)?;
        Ok(picture)
    }

    /// Gives the picture of one shader other inputs. It builds no new pipeline.
    pub async fn set_inputs(&mut self, inputs: &Inputs) -> Result<()> {
        let pass = |stage: &Stage| {
            Pass::new(&stage.purpose.name, stage.purpose.kind, stage.shader.program.clone(), inputs.clone())
        };
        let passes = self.stages.iter().map(pass).collect();
        self.set_passes(passes).await.map_err(|fault| fault.error)
    }

    /// Builds the programs that have changed, which can take very long. Each pass keeps the buffer of its name. If this
    /// fails, the picture is as it was.
    pub async fn set_passes(&mut self, passes: Vec<Pass<Program>>) -> std::result::Result<(), Fault<Error>> {
        let outline = Vec::from_iter(passes.iter().map(|pass| Pass::new(&pass.name, pass.kind, (), Inputs::default())));
        let mut arranged = Buffers::<()>::default();
        arranged.arrange(&outline);

        let mut changes = Vec::new();
        let mut kernels = Vec::new();
        for (index, pass) in passes.into_iter().enumerate() {
            if pass.program.kernel.is_some() {
                kernels.push((index, pass));
                continue;
            }
            let Pass { name, kind, program, aside, mut inputs } = pass;
            inputs.buffers = arranged.blanks(&inputs, self.layout);
            for (program, is_aside) in [(program, false)].into_iter().chain(aside.map(|aside| (aside, true))) {
                let purpose = Purpose { name: name.clone(), kind, is_aside };
                let before = self.stages.iter().find(|stage| stage.purpose == purpose);
                let change = Change::prepare(&self.gpu, before, &purpose, program, inputs.clone()).await;
                changes.push((index, purpose, change.map_err(|error| Fault { pass: name.clone(), error })?));
            }
        }

        if let Some(own) = &mut self.kernels {
            own.set_passes(kernels).await?;
        } else if let Some((_, pass)) = kernels.pop() {
            return Err(Fault { pass: pass.name, error: self.gpu.lacks("compute shaders") });
        }

        let mut earlier = std::mem::take(&mut self.stages);
        for (pass, purpose, change) in changes {
            let before = earlier.iter().position(|stage| stage.purpose == purpose).map(|at| earlier.swap_remove(at));
            if let Some(mut stage) = change.apply(before) {
                stage.pass = pass;
                self.stages.push(stage);
            }
        }
        self.buffers.arrange(&outline);
        self.stand_ins.clear();
        Ok(())
    }

    /// In place of [`Layout::CUBE_SIDE`].
    pub fn set_cube_side(&mut self, side: u32) {
        self.layout.cube_side = side;
    }

    /// Gives each live texture its next frame. That costs far less than new inputs.
    pub fn refresh(&mut self, frames: &[Texels]) {
        self.stages.iter_mut().for_each(|stage| stage.refresh(&self.gpu, frames));
        self.kernels.iter_mut().for_each(|kernels| kernels.refresh(frames));
    }

    /// Makes the frame that was started the last frame. It does nothing unless one was started since it was last called.
    pub fn advance(&mut self) {
        if !self.buffers.is_whole() {
            return;
        }
        self.kernels.iter_mut().for_each(|kernels| kernels.advance());
        let stages = &self.stages;
        self.buffers.advance(|pass| stages.iter().any(|stage| stage.pass == pass && stage.shader.program.may_discard));
        self.stand_ins.clear();
        self.checks.has_advanced_unfinished |= !self.checks.is_frame_finished;
    }

    /// Empties the buffers.
    pub fn clear(&mut self) {
        self.buffers.clear();
        self.kernels.iter_mut().for_each(|kernels| kernels.clear());
        self.stand_ins.clear();
        self.checks = Checks::default();
    }

    /// Whether a buffer's loop may have been cut short in a frame that was advanced past without [`Self::finish`]. The
    /// budget has grown since, so clearing and replaying mends it.
    pub fn is_state_spoilt(&self) -> bool {
        self.checks.is_state_spoilt
    }

    /// The stage of a pass's own program.
    fn stage_of(&self, pass: usize) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.pass == pass)
    }
}
