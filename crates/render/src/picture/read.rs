//! What can be learnt of the frame that was started last.

use triptych_backend::Findings;
use triptych_frame::{Spot, Written};
use triptych_scene::Buffer;

use super::Picture;
use crate::error::Result;
use crate::resolve::{COLOUR_FORMAT, Look, Source};
use crate::stage::Stage;
use crate::target::Target;

impl Picture {
    fn shown_stage(&self) -> Option<&Stage> {
        let shown = self.buffers.shown(&self.view)?;
        self.stages.iter().rfind(|stage| stage.pass == shown)
    }

    /// What a stage has drawn, and how it becomes colours.
    fn source_of(&self, stage: &Stage) -> Option<(Source, Look)> {
        let (source, look) = stage.faces[0].source()?;
        match &stage.surface {
            Some(surface) => Some((Source::of_sheet(&self.gpu, &surface.sheet), look.of_sheet())),
            None => Some((source.clone(), look)),
        }
    }

    /// As [`Self::source_of`], for a pass that may be a kernel.
    fn source(&self, pass: Option<usize>, stage: Option<&Stage>) -> Option<(Source, Look)> {
        stage.map_or_else(|| self.kernels.as_ref()?.source(pass?), |stage| self.source_of(stage))
    }

    fn shown_source(&self) -> Option<(Source, Look)> {
        self.source(self.buffers.shown(&self.view), self.shown_stage())
    }

    /// Those of the latest frame that the GPU has reported on. After [`Self::finish`], that is the last.
    pub fn findings(&self) -> Findings {
        let shown = self.shown_stage().filter(|stage| !stage.has_surface());
        let findings = shown.map(|stage| stage.faces[0].findings()).unwrap_or_default();
        Findings { cut: self.cut().map(|spot| spot.pixel), ..findings }
    }

    /// A pixel whose loops were cut short, in the first pass that has one.
    pub fn cut(&self) -> Option<Spot> {
        let mut running = self.running().into_iter().map(|index| &self.stages[index]);
        running.find_map(|stage| Some(Spot { pixel: stage.cut(self.layout)?, pass: stage.purpose.name.clone() }))
    }

    /// Scales the shown pass, with premultiplied alpha, to a texture of [`COLOUR_FORMAT`].
    pub fn present(&self, into: &wgpu::TextureView) {
        if let Some((source, look)) = self.shown_source() {
            source.colours(&self.gpu, look.premultiplied(), into);
        }
    }

    /// The shown pass's sheet, by rows from the top.
    pub async fn pixels(&self) -> Result<Vec<[u8; 4]>> {
        self.colours(self.shown_source(), None).await
    }

    /// A pass's sheet scaled to a size, by rows from the top. Empty if the pass has not been drawn.
    pub async fn thumbnail(&self, name: &str, size: [u32; 2]) -> Result<Vec<[u8; 4]>> {
        let pass = self.buffers.index_of(name);
        self.colours(self.source(pass, pass.and_then(|pass| self.stage_of(pass))), Some(size)).await
    }

    async fn colours(&self, source: Option<(Source, Look)>, size: Option<[u32; 2]>) -> Result<Vec<[u8; 4]>> {
        let gpu = &self.gpu;
        let Some((source, look)) = source else { return Ok(Vec::new()) };
        let target = gpu.checked(|| Target::new(gpu, size.unwrap_or(source.size), COLOUR_FORMAT)).await?;
        target.read(gpu, || source.colours(gpu, look, &target.view)).await
    }

    /// The output at a pixel of the shown pass, as the mean of the samples that were not discarded, if there are any.
    pub async fn value(&self, pixel: [u32; 2]) -> Result<Option<Vec<f64>>> {
        let Some(stage) = self.shown_stage() else { return Ok(None) };
        let output = stage.faces[0].drawn().and_then(|drawn| drawn.output);
        let Some(((source, look), output)) = self.source_of(stage).zip(output) else { return Ok(None) };
        if pixel[0] >= source.size[0] || pixel[1] >= source.size[1] {
            return Ok(None);
        }
        let scalar = if stage.has_surface() { triptych_spirv::Scalar::F32 } else { output.scalar };
        let samples = Vec::from_iter(source.values(&self.gpu, look, pixel).await?.into_iter().flatten());
        let mean = |component: usize| {
            samples.iter().map(|bits| scalar.to_f64(bits[component].into())).sum::<f64>() / samples.len() as f64
        };
        Ok((!samples.is_empty()).then(|| (0..output.components as usize).map(mean).collect()))
    }

    /// The latest output of a pass. `None` if it keeps none, or has not been drawn.
    pub async fn buffer(&self, name: &str) -> Result<Option<Buffer>> {
        let latest = self.buffers.index_of(name).and_then(|pass| self.buffers.latest(pass));
        let Some(Written { frame, texels: surface }) = latest else { return Ok(None) };
        let texels = surface.bytes(&self.gpu).await?.into();
        Ok(Some(Buffer { frame: Some(*frame), texels, ..Buffer::blank(name, surface.shape, surface.size) }))
    }

    /// The very texels that a pass read, for its `Inputs::buffers`. It is asked before the frame is advanced past.
    pub async fn buffers_read_by(&mut self, name: &str) -> Result<Vec<Buffer>> {
        let Some(reader) = self.buffers.index_of(name) else { return Ok(Vec::new()) };
        let inputs = self.stage_of(reader).map(Stage::inputs).or_else(|| self.kernels.as_ref()?.inputs(reader));
        let blanks = inputs.map(|inputs| self.buffers.blanks(inputs, self.layout));
        let mut buffers = blanks.unwrap_or_default();
        for buffer in &mut buffers {
            let written = self.buffers.index_of(&buffer.pass).and_then(|writer| self.buffers.read(reader, writer));
            if let Some(frame) = written.map(|written| written.frame) {
                let surface = self.surface_read(reader, buffer).await?;
                buffer.texels = surface.bytes(&self.gpu).await?.into();
                buffer.frame = Some(frame);
            }
        }
        Ok(buffers)
    }

    /// The first pixel, in reading order, of the first buffer that holds a NaN.
    pub async fn first_nan(&self) -> Result<Option<Spot>> {
        for stage in self.stages.iter().filter(|stage| !stage.purpose.is_aside) {
            let Some(written) = self.buffers.latest(stage.pass) else { continue };
            if let Some(pixel) = written.texels.first_nan(&self.gpu).await? {
                return Ok(Some(Spot { pass: stage.purpose.name.clone(), pixel }));
            }
        }
        Ok(None)
    }
}
