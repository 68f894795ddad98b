//! What a picture asks of its kernels. They are behind this, so that a page without one need not load their code.

use futures_util::future::LocalBoxFuture;
use triptych_frame::{Fault, Pass};
use triptych_lower::Program;
use triptych_scene::{Inputs, Storage, Texels};

use super::Picture;
use crate::error::{Error, Result};
use crate::resolve::{Look, Source};

/// Passes are known by their indices among all the picture's.
pub trait Kernels {
    /// If this fails, they are as they were.
    fn set_passes(
        &mut self,
        passes: Vec<(usize, Pass<Program>)>,
    ) -> LocalBoxFuture<'_, std::result::Result<(), Fault<Error>>>;

    /// Runs those among a range of passes that the view needs. A frame's first range starts at 0.
    fn run<'a>(
        &'a mut self,
        picture: &'a mut Picture,
        passes: std::ops::Range<usize>,
    ) -> LocalBoxFuture<'a, Result<()>>;

    fn refresh(&mut self, frames: &[Texels]);

    fn advance(&mut self);

    fn clear(&mut self);

    fn inputs(&self, pass: usize) -> Option<&Inputs>;

    /// The image that a kernel has written, and how it becomes colours.
    fn source(&self, pass: usize) -> Option<(Source, Look)>;

    /// What a kernel started from in the last frame, and what it left.
    fn storage<'a>(&'a self, pass: &'a str) -> LocalBoxFuture<'a, Result<Option<[Vec<Storage>; 2]>>>;
}

impl Picture {
    pub(super) async fn run_kernels(&mut self, passes: std::ops::Range<usize>) -> Result<()> {
        let Some(mut kernels) = self.kernels.take_if(|_| !passes.is_empty()) else { return Ok(()) };
        let result = kernels.run(self, passes).await;
        self.kernels = Some(kernels);
        result
    }

    /// What a kernel started from in the last frame, and what it left. `None` if it did not run.
    pub async fn storage(&self, pass: &str) -> Result<Option<[Vec<Storage>; 2]>> {
        let Some(kernels) = &self.kernels else { return Ok(None) };
        kernels.storage(pass).await
    }
}
