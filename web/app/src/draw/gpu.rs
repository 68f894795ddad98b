use super::{Drawn, Job, Outcome};
use crate::browser::renderer::{self, Picture};
use crate::browser::{self, next_frame};
use crate::model::{Action, Dispatch, Shared};
use std::cell::{OnceCell, RefCell};
use triptych_protocol::Lowered;
use triptych_scene::{Inputs, Moment};
use web_sys::HtmlCanvasElement;

/// A canvas's share of the renderer, and what that has been given.
#[derive(Default)]
pub struct Surface {
    /// With the names of its backend and adapter.
    picture: OnceCell<(Picture, Drawn)>,
    program: RefCell<Option<Shared<Lowered>>>,
    inputs: RefCell<Option<Inputs>>,
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.picture.get().inspect(|(picture, _)| picture.dispose());
    }
}

fn encoded(part: &impl serde::Serialize) -> js_sys::Uint8Array {
    triptych_protocol::encode(part).unwrap_or_default()[..].into()
}

/// Shadertoy's `iDate`.
fn today() -> [f64; 4] {
    let now = js_sys::Date::new_0();
    let seconds = (now.get_hours() * 60 + now.get_minutes()) * 60 + now.get_seconds();
    let seconds = f64::from(seconds) + f64::from(now.get_milliseconds()) / 1000.0;
    [now.get_full_year().into(), now.get_month().into(), now.get_date().into(), seconds]
}

impl Surface {
    /// Draws one frame, or frame after frame if the job has a clock. Each waits for the last, so none pile up.
    pub async fn draw(
        &self,
        job: &Job,
        lowered: &Shared<Lowered>,
        canvas: &HtmlCanvasElement,
        dispatch: &Dispatch,
        report: &dyn Fn(Outcome),
    ) -> Result<(), String> {
        // A drag replaces the job before every frame, so nothing may be awaited before the first is drawn.
        let (picture, device) = match self.picture.get() {
            Some(opened) => opened,
            None => {
                let renderer = renderer::open().await?;
                let device = Drawn { backend: renderer.backend(), adapter: renderer.adapter(), ..Drawn::default() };
                self.picture.get_or_init(|| (renderer.picture(canvas), device))
            }
        };
        if self.program.replace(Some(lowered.clone())).as_ref() != Some(lowered) {
            picture.set_program(lowered.program[..].into());
        }
        if self.inputs.replace(Some(job.run.inputs.clone())).as_ref() != Some(&job.run.inputs) {
            picture.set_inputs(encoded(&job.run.inputs));
        }
        let mut view = job.run.view.clone();
        let mut now = browser::now();
        loop {
            if let Some(clock) = &job.clock {
                view.moment = Moment { pointer: view.moment.pointer, ..clock.tick(now, today()) };
            }
            let frame = picture.draw(job.run.size, encoded(&view)).await;
            if let Some(message) = frame.message {
                return Err(message);
            }
            let probed = match job.probe {
                Some(pixel) => picture.read_pixel(pixel).await,
                None => None,
            };
            let renderer::Frame { single_colour, all_discarded, budget_hit, .. } = frame;
            report(Outcome::Drawn(Drawn { single_colour, all_discarded, budget_hit, probed, ..device.clone() }));
            if std::mem::take(&mut view.moment.pointer.pressed) {
                dispatch.dispatch(Action::PressSeen);
            }
            if job.clock.is_none() {
                return Ok(());
            }
            now = next_frame().await;
        }
    }
}
