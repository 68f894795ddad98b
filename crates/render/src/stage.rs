//! One program of a picture, drawn over each face of its pass.

use std::rc::Rc;

use triptych_frame::{Layout, face_count, face_inputs};
use triptych_ir::reflect::Origin;
use triptych_lower::Program;
use triptych_scene::{Buffer, Inputs, PassKind, Texels};

use crate::error::Result;
use crate::gpu::Gpu;
use crate::shader::{Bound, Shader};
use crate::shading::Shading;
use crate::surface::Surface;

/// What a stage is for. A stage that is made for the same purpose takes over all that it can from the one before.
#[derive(Clone, Debug, PartialEq)]
pub struct Purpose {
    pub name: String,
    pub kind: PassKind,
    /// Whether it draws [`triptych_frame::Pass::aside`].
    pub is_aside: bool,
}

pub struct Stage {
    pub purpose: Purpose,
    /// The index of its pass.
    pub pass: usize,
    pub shader: Rc<Shader>,
    pub faces: Vec<Shading>,
    /// Where its latest frame went, unless its pass keeps nothing.
    pub surface: Option<Rc<Surface>>,
    /// With a blank for each buffer that it reads, which gives that buffer's size.
    inputs: Inputs,
}

/// What turns one stage into another. All that can fail has been done.
pub enum Change {
    Nothing,
    Inputs(Inputs, Vec<Bound>),
    Program(Stage),
}

async fn bind(gpu: &Gpu, shader: &Shader, kind: PassKind, inputs: &Inputs) -> Result<Vec<Bound>> {
    let mut bounds = Vec::new();
    for face in 0..face_count(kind) {
        bounds.push(shader.bind(gpu, &face_inputs(kind, inputs, face)).await?);
    }
    Ok(bounds)
}

impl Change {
    /// Ends when the driver has built the program, if it is a new one, and that can take very long.
    pub async fn prepare(
        gpu: &Rc<Gpu>,
        before: Option<&Stage>,
        purpose: &Purpose,
        program: Program,
        inputs: Inputs,
    ) -> Result<Change> {
        match before.filter(|stage| stage.shader.program == program) {
            Some(stage) if stage.inputs == inputs => Ok(Change::Nothing),
            Some(stage) => {
                let bounds = bind(gpu, &stage.shader, purpose.kind, &inputs).await?;
                Ok(Change::Inputs(inputs, bounds))
            }
            None => Ok(Change::Program(Stage::new(gpu, purpose.clone(), program, inputs).await?)),
        }
    }

    pub fn apply(self, before: Option<Stage>) -> Option<Stage> {
        match self {
            Change::Nothing => before,
            Change::Inputs(inputs, bounds) => {
                let mut stage = before?;
                stage.rebind(inputs, bounds);
                stage.faces.iter_mut().for_each(Shading::forget_budget);
                Some(stage)
            }
            Change::Program(stage) => Some(stage),
        }
    }
}

impl Stage {
    async fn new(gpu: &Rc<Gpu>, purpose: Purpose, program: Program, inputs: Inputs) -> Result<Stage> {
        let shader = Rc::new(Shader::new(gpu, program).await?);
        let bounds = bind(gpu, &shader, purpose.kind, &inputs).await?;
        let faces = Vec::from_iter(bounds.into_iter().map(|bound| Shading::new(gpu.clone(), shader.clone(), bound)));
        faces[0].warm_up().await?;
        Ok(Stage { purpose, pass: 0, shader, faces, surface: None, inputs })
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    pub fn origin(&self) -> Origin {
        self.shader.program.reflection.entry_point.origin
    }

    /// Whether its output is a buffer, or is shown as one.
    pub fn has_surface(&self) -> bool {
        self.purpose.kind.output().is_some()
    }

    fn rebind(&mut self, inputs: Inputs, bounds: Vec<Bound>) {
        self.inputs = inputs;
        self.faces.iter_mut().zip(bounds).for_each(|(face, bound)| face.bound = bound);
    }

    /// The sizes of the buffers that a shader reads are among its inputs.
    pub async fn set_blanks(&mut self, gpu: &Gpu, buffers: Vec<Buffer>) -> Result<()> {
        if buffers != self.inputs.buffers {
            let inputs = Inputs { buffers, ..self.inputs.clone() };
            let bounds = bind(gpu, &self.shader, self.purpose.kind, &inputs).await?;
            self.rebind(inputs, bounds);
        }
        Ok(())
    }

    pub fn refresh(&mut self, gpu: &Gpu, frames: &[Texels]) {
        self.inputs.refresh(frames);
        self.faces.iter().for_each(|face| face.bound.refresh(gpu, frames));
    }

    /// A pixel of its sheet whose loops were cut short.
    pub fn cut(&self, layout: Layout) -> Option<[u32; 2]> {
        let mut faces = (0..).zip(&self.faces);
        faces.find_map(|(face, shading)| Some(layout.on_sheet(self.purpose.kind, face, shading.findings().cut?)))
    }
}
