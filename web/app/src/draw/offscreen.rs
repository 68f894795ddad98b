//! Frames that are drawn for a file or for the speaker, and not for the page.

use super::play::Play;
use super::{Job, Outcome, Surface, draw};
use crate::model::{Dispatch, Frame};
use futures::channel::oneshot;
use futures::future::{Either, FutureExt, pending, select};
use std::cell::Cell;
use std::pin::pin;
use triptych_scene::Buffer;
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

/// It has buffers of its own, so it leaves those of the picture alone.
pub struct Offscreen {
    pub canvas: HtmlCanvasElement,
    surface: Surface,
    dispatch: Dispatch,
}

impl Offscreen {
    pub fn new(dispatch: Dispatch) -> Result<Offscreen, String> {
        let canvas = gloo::utils::document().create_element("canvas").map_err(|_| "The browser gave no canvas.")?;
        Ok(Offscreen { canvas: canvas.unchecked_into(), surface: Surface::new(), dispatch })
    }

    /// Ends when the canvas shows the frame, whether the GPU or the CPU drew it.
    pub async fn draw(&self, frame: Frame) -> Result<(), String> {
        let (sender, outcome) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        let report = |outcome: Outcome| {
            if outcome.is_final()
                && let Some(sender) = sender.take()
            {
                sender.send(outcome).ok();
            }
        };
        let job = &Job::still(frame);
        let play =
            Play { job, canvas: &self.canvas, surface: &self.surface, dispatch: &self.dispatch, report: &report };
        match select(outcome, pin!(draw(play).then(|()| pending::<()>()))).await {
            Either::Left((Ok(Outcome::Failed(refusal)), _)) => Err(super::sentence(&refusal.message)),
            _ => Ok(()),
        }
    }

    /// Draws a frame, and gives the floats that its shown pass wrote.
    pub async fn output(&self, frame: Frame) -> Result<Buffer, String> {
        let name = frame.shown().name.clone();
        self.surface.wants_output.set(true);
        self.draw(frame).await?;
        let output = match (self.surface.cpu_output.take(), self.surface.gpu.picture()) {
            (None, Some(picture)) => picture.buffer(&name).await.map_err(|refusal| refusal.message)?,
            (of_cpu, _) => of_cpu,
        };
        output.ok_or(format!("{name} wrote nothing."))
    }
}
