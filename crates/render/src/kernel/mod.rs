//! The compute shaders among a picture's passes. Each works in buffers of its own, which are filled before it runs and
//! copied out after. So a frame can be run again, from the same start.

mod memory;
mod pipeline;
mod show;
mod stage;

use std::ops::Range;
use std::rc::Rc;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use triptych_frame::{Fault, Pass, Storages};
use triptych_lower::Program;
use triptych_scene::{Inputs, Storage, Texels};

use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::picture::{Kernels, Picture};
use crate::resolve::{Look, Source};
use memory::Held;
use pipeline::Pipeline;
use stage::KernelStage;

impl Picture {
    /// Without this, it refuses a pass that is a kernel.
    pub fn enable_kernels(&mut self) {
        let gpu = self.gpu.clone();
        self.kernels.get_or_insert_with(|| Box::new(OnGpu { gpu, stages: Vec::new(), storages: Storages::default() }));
    }
}

struct OnGpu {
    gpu: Rc<Gpu>,
    stages: Vec<KernelStage>,
    storages: Storages<Rc<Held>>,
}

impl OnGpu {
    fn stage(&self, pass: usize) -> Option<&KernelStage> {
        self.stages.iter().find(|stage| stage.index == pass)
    }

    async fn build(&mut self, passes: Vec<(usize, Pass<Program>)>) -> std::result::Result<(), Fault<Error>> {
        let mut pipelines = Vec::new();
        for (_, pass) in &passes {
            let known = self.stages.iter().find(|stage| stage.pass.program == pass.program);
            pipelines.push(match known {
                Some(stage) => stage.pipeline.clone(),
                None => {
                    let built = Pipeline::new(&self.gpu, pass.program.clone()).await;
                    Rc::new(built.map_err(|error| Fault { pass: pass.name.clone(), error })?)
                }
            });
        }
        let mut earlier = std::mem::take(&mut self.stages);
        for ((index, pass), pipeline) in passes.into_iter().zip(pipelines) {
            let same = earlier.iter().position(|stage| stage.pass == pass).map(|at| earlier.swap_remove(at));
            let mut stage = same.unwrap_or_else(|| KernelStage::new(pass, pipeline));
            stage.index = index;
            self.stages.push(stage);
        }
        self.storages.arrange(self.stages.iter().map(|stage| &stage.pass));
        Ok(())
    }

    async fn read(&self, storages: &[Storage<Rc<Held>>]) -> Result<Vec<Storage>> {
        let mut read = Vec::new();
        for Storage { name, size, bytes } in storages {
            read.push(Storage { name: name.clone(), size: *size, bytes: bytes.read(&self.gpu, *size).await?.into() });
        }
        Ok(read)
    }
}

impl Kernels for OnGpu {
    fn set_passes(
        &mut self,
        passes: Vec<(usize, Pass<Program>)>,
    ) -> LocalBoxFuture<'_, std::result::Result<(), Fault<Error>>> {
        self.build(passes).boxed_local()
    }

    fn run<'a>(&'a mut self, picture: &'a mut Picture, passes: Range<usize>) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if passes.start == 0 {
                self.storages.begin_frame();
            }
            for stage in self.stages.iter_mut().filter(|stage| passes.contains(&stage.index)) {
                if picture.buffers.runs(stage.index, &picture.view) {
                    stage.run(picture, &mut self.storages).await?;
                }
            }
            Ok(())
        })
    }

    fn refresh(&mut self, frames: &[Texels]) {
        self.stages.iter_mut().for_each(|stage| stage.refresh(&self.gpu, frames));
    }

    fn advance(&mut self) {
        self.storages.advance();
    }

    fn clear(&mut self) {
        self.storages = Storages::default();
    }

    fn inputs(&self, pass: usize) -> Option<&Inputs> {
        Some(&self.stage(pass)?.pass.inputs)
    }

    fn source(&self, pass: usize) -> Option<(Source, Look)> {
        let (surface, look) = self.stage(pass)?.shown.as_ref()?;
        Some((Source::of_sheet(&self.gpu, &surface.sheet), look.of_sheet()))
    }

    fn storage<'a>(&'a self, pass: &'a str) -> LocalBoxFuture<'a, Result<Option<[Vec<Storage>; 2]>>> {
        Box::pin(async move {
            let Some([before, after]) = self.storages.of(pass) else { return Ok(None) };
            Ok(Some([self.read(before).await?, self.read(after).await?]))
        })
    }
}
