//! One shader, drawn frame after frame.

use std::rc::Rc;

use triptych_inputs::Frame;
use triptych_lower::{FrameHeader, Program};
use triptych_scene::{Inputs, View};

use crate::budget::{self, Budget, PROBE_SIZE};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::resolve::{COLOUR_FORMAT, Look, Shaded, Survey};
use crate::shader::{Bound, Shader};
use crate::target::Target;

/// It uses the GPU only within its methods.
pub struct Picture {
    gpu: Rc<Gpu>,
    shader: Shader,
    bound: Bound,
    budget: Option<Budget>,
    last: Option<Drawn>,
}

/// What a user should be told about a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Findings {
    pub single_colour: Option<[u8; 4]>,
    pub all_discarded: bool,
    /// A loop was cut short.
    pub budget_hit: bool,
}

struct Drawn {
    shaded: Shaded,
    request: Request,
}

#[derive(Clone, Copy)]
struct Request {
    frame: Frame,
    output: usize,
    look: Look,
}

impl Picture {
    pub async fn new(gpu: Rc<Gpu>, program: Program, inputs: &Inputs) -> Result<Picture> {
        let shader = Shader::new(&gpu, program).await?;
        let bound = shader.bind(&gpu, inputs).await?;
        Ok(Picture { gpu, shader, bound, budget: None, last: None })
    }

    /// Builds no new pipeline.
    pub async fn set_inputs(&mut self, inputs: &Inputs) -> Result<()> {
        (self.bound, self.budget) = (self.shader.bind(&self.gpu, inputs).await?, None);
        Ok(())
    }

    /// Runs the shader and waits for it. The view's moment, output, range and alpha apply.
    pub async fn draw(&mut self, size: [u32; 2], view: &View) -> Result<Findings> {
        let Program { outputs, reflection, has_loops, .. } = &self.shader.program;
        let output = outputs.iter().position(|output| Some(&output.name) == view.output.as_ref()).unwrap_or(0);
        let look = Look::new(reflection, outputs.get(output), view);
        let request = Request { frame: Frame { size, moment: view.moment }, output, look };
        let shaded = match self.last.take().filter(|last| last.shaded.size == size) {
            Some(last) => last.shaded,
            None => Shaded::new(&self.gpu, size, reflection.per_sample()).await?,
        };
        let survey = match has_loops {
            true => self.shade_within_budget(&shaded, request).await?,
            false => self.shade(&shaded, request, 0).await?,
        };
        self.last = Some(Drawn { shaded, request });
        Ok(Findings {
            single_colour: survey.single_colour,
            all_discarded: survey.kept == 0,
            budget_hit: survey.cut > 0,
        })
    }

    /// Targets that are smaller than the picture take pixels from all over it.
    async fn shade(&self, shaded: &Shaded, Request { frame, output, look }: Request, budget: u32) -> Result<Survey> {
        let stride = [0, 1].map(|axis| frame.size[axis] / shaded.size[axis]);
        let header = FrameHeader { size: frame.size, stride, tile: shaded.tile, budget, output: output as u32 };
        shaded.survey(&self.gpu, look, || self.shader.run(&self.gpu, &self.bound, &frame, header, shaded)).await
    }

    async fn measure_budget(&self, request: Request) -> Result<Budget> {
        let size = [0, 1].map(|axis| PROBE_SIZE[axis].min(request.frame.size[axis]));
        let probe = Shaded::new(&self.gpu, size, self.shader.program.reflection.per_sample()).await?;
        let cut = async |budget| Ok(self.shade(&probe, request, budget).await?.cut);
        Budget::measure(budget::most(&self.gpu), cut).await
    }

    async fn shade_within_budget(&mut self, shaded: &Shaded, request: Request) -> Result<Survey> {
        let mut budget = match self.budget {
            Some(budget) => budget,
            None => self.measure_budget(request).await?,
        };
        let mut survey = self.shade(shaded, request, budget.iterations).await?;
        if survey.cut > 0 && !budget.is_final {
            // The time may have moved on since the budget was measured, or the probe may have missed these pixels.
            let measured = self.measure_budget(request).await?;
            let raised = measured.raised(budget::most(&self.gpu), survey.cut);
            if raised > budget.iterations {
                survey = self.shade(shaded, request, raised).await?;
            }
            budget = if survey.cut > 0 {
                Budget { is_final: true, ..measured }
            } else {
                Budget { iterations: raised, ..measured }
            };
        }
        // Once an endless loop has ended, what was measured around it no longer holds.
        self.budget = (survey.cut > 0 || !budget.is_final).then_some(budget);
        Ok(survey)
    }

    /// Writes the last frame, with premultiplied alpha, to a texture of its size and of [`COLOUR_FORMAT`].
    pub fn present(&self, into: &wgpu::TextureView) {
        if let Some(Drawn { shaded, request }) = &self.last {
            shaded.colours(&self.gpu, request.look.premultiplied(), into);
        }
    }

    /// The last frame, by rows from the top.
    pub async fn pixels(&self) -> Result<Vec<[u8; 4]>> {
        let (gpu, Some(Drawn { shaded, request })) = (&self.gpu, &self.last) else { return Ok(Vec::new()) };
        let target = gpu.checked(|| Target::new(gpu, shaded.size, COLOUR_FORMAT)).await?;
        target.read(gpu, || shaded.colours(gpu, request.look, &target.view)).await
    }

    /// The output at a pixel of the last frame, as the mean of the samples that were not discarded, if there are any.
    pub async fn value(&self, pixel: [u32; 2]) -> Result<Option<Vec<f64>>> {
        let is_inside = |last: &&Drawn| pixel[0] < last.shaded.size[0] && pixel[1] < last.shaded.size[1];
        let Some(Drawn { shaded, request }) = self.last.as_ref().filter(is_inside) else { return Ok(None) };
        let Some(output) = self.shader.program.outputs.get(request.output) else { return Ok(None) };
        let samples = Vec::from_iter(shaded.values(&self.gpu, request.look, pixel).await?.into_iter().flatten());
        let mean = |component: usize| {
            samples.iter().map(|bits| output.scalar.to_f64(bits[component].into())).sum::<f64>() / samples.len() as f64
        };
        Ok((!samples.is_empty()).then(|| (0..output.components as usize).map(mean).collect()))
    }
}
