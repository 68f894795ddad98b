//! Decides whether the GPU or the CPU draws a picture, for the page and the command alike. It draws nothing itself.
//!
//! The picture must be the defined one. So the GPU's frame is kept only if the GPU ran every pixel to its end, or if
//! the CPU could not do so either.

mod agreement;
mod refusal;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use agreement::agree;
pub use refusal::{Refusal, Remedy, sentence};

/// How long a driver may take to build a shader before the CPU is given the picture.
pub const BUILD_PATIENCE: Duration = Duration::from_secs(10);

/// What a user is told of a picture that is kept although a loop in it was cut.
pub const ENDLESS_LOOP: &str = "A loop ran past its budget and was cut short. It may be endless.";

/// What is known about a frame that the GPU has drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    pub single_colour: Option<[u8; 4]>,
    pub all_discarded: bool,
    /// One of the pixels whose loops were cut short, counted from the top left.
    pub cut: Option<[u32; 2]>,
}

/// How long the GPU took to draw a pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassTime {
    pub pass: String,
    pub milliseconds: f64,
    /// Otherwise it is from the clock, and includes the wait for the GPU's report.
    pub is_from_timestamps: bool,
}

/// The page or the command, with a shader and a frame to draw.
pub trait Host {
    /// Has the driver build the shader. Gives `None` if the driver is still at it after `patience`.
    fn build_on_gpu(&mut self, patience: Duration) -> impl Future<Output = Option<Result<(), Refusal>>>;

    fn draw_on_gpu(&mut self) -> impl Future<Output = Result<Findings, Refusal>>;

    /// Whether the interpreter runs a pixel of that frame to its end.
    fn finishes_on_cpu(&mut self, pixel: [u32; 2]) -> impl Future<Output = bool>;
}

/// Draws a frame on the GPU. If that frame is not to be kept, the refusal says why, and what to do instead.
pub async fn try_gpu(host: &mut impl Host) -> Result<Findings, Refusal> {
    let Some(built) = host.build_on_gpu(BUILD_PATIENCE).await else {
        let message = format!("The GPU's driver has not built this shader in {} seconds.", BUILD_PATIENCE.as_secs());
        return Err(Refusal { remedy: Remedy::CpuMeanwhile, ..Refusal::of_gpu(message) });
    };
    built?;
    let findings = host.draw_on_gpu().await?;
    match findings.cut {
        Some(pixel) if host.finishes_on_cpu(pixel).await => {
            Err(Refusal::of_gpu("A loop is longer than the GPU can safely run."))
        }
        _ => Ok(findings),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUT: Findings = Findings { single_colour: None, all_discarded: false, cut: Some([3, 4]) };

    /// A step that is `None` must not be reached, apart from the build, which is then late.
    struct Script {
        built: Option<Result<(), Refusal>>,
        drawn: Option<Result<Findings, Refusal>>,
        finishes: Option<bool>,
    }

    impl Host for Script {
        async fn build_on_gpu(&mut self, _: Duration) -> Option<Result<(), Refusal>> {
            self.built.take()
        }

        async fn draw_on_gpu(&mut self) -> Result<Findings, Refusal> {
            self.drawn.take().expect("nothing is to be drawn")
        }

        async fn finishes_on_cpu(&mut self, pixel: [u32; 2]) -> bool {
            assert_eq!(Some(pixel), CUT.cut);
            self.finishes.expect("the CPU is not to be asked")
        }
    }

    fn verdict(mut script: Script) -> Result<Findings, Remedy> {
        pollster::block_on(try_gpu(&mut script)).map_err(|refusal| refusal.remedy)
    }

    fn drawing(drawn: Result<Findings, Refusal>, finishes: Option<bool>) -> Script {
        Script { built: Some(Ok(())), drawn: Some(drawn), finishes }
    }

    #[test]
    fn a_whole_frame_is_kept_without_asking_the_cpu() {
        assert_eq!(verdict(drawing(Ok(Findings::default()), None)), Ok(Findings::default()));
    }

    #[test]
    fn a_cut_frame_is_kept_only_if_the_cpu_does_not_finish_either() {
        assert_eq!(verdict(drawing(Ok(CUT), Some(false))), Ok(CUT));
        assert_eq!(verdict(drawing(Ok(CUT), Some(true))), Err(Remedy::Cpu));
    }

    #[test]
    fn the_cpu_draws_when_the_driver_refuses_or_is_late() {
        let refusal = Refusal::of_gpu("No.");
        let building = |built| Script { built, drawn: None, finishes: None };
        assert_eq!(verdict(building(Some(Err(refusal.clone())))), Err(Remedy::Cpu));
        assert_eq!(verdict(building(None)), Err(Remedy::CpuMeanwhile));
        assert_eq!(verdict(drawing(Err(refusal), None)), Err(Remedy::Cpu));
    }
}
