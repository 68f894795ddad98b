//! A canvas's share of the device. It keeps all that it was given, so that it can start again on a new device.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise, Uint8Array};
use serde::Serialize;
use triptych_backend::{Findings, PassTime, Refusal};
use triptych_frame::{Pass, Reached};
use triptych_lower::Program;
use triptych_render::Error;
use triptych_scene::{Buffer, Bytes, Storage};
use wasm_bindgen::prelude::*;

use crate::background::BrowserDevice;
use crate::built::{Built, Frame, Passes};
use crate::device::Device;
use crate::recovery::ShaderId;
use crate::session::Session;

/// types.ts describes the methods.
#[wasm_bindgen]
pub struct Picture(Rc<State>);

struct State {
    device: Device,
    show: Function,
    passes: RefCell<Rc<Passes>>,
    /// The frame that was asked for last.
    frame: RefCell<Rc<Frame>>,
    /// Counts the calls that make earlier ones pointless.
    requests: Rc<Cell<u64>>,
    /// A job takes it out, so that nothing is left borrowed if the job never ends.
    built: RefCell<Option<Built>>,
}

#[derive(Clone)]
enum Step {
    Build,
    Start,
    Finish,
    Read([u32; 2]),
    Buffer(String),
    BuffersReadBy(String),
    Thumbnail(String, [u32; 2]),
    Time,
}

#[derive(Default)]
struct Report {
    findings: Findings,
    reached: Reached,
    value: Option<Vec<f64>>,
    buffers: Vec<Buffer>,
    storage: Option<[Vec<Storage>; 2]>,
    thumbnail: Vec<u8>,
    times: Vec<PassTime>,
}

triptych_parts::on_first_use! {
    in tools;
    async fn time_passes<'a>(picture: &'a mut triptych_render::Picture) -> Result<Vec<PassTime>, Error> {
        picture.time_passes().await
    }
}

fn programs(passes: &[Pass<Bytes>]) -> impl Iterator<Item = &Bytes> {
    passes.iter().flat_map(|pass| [&pass.program].into_iter().chain(&pass.aside))
}

pub(crate) fn mismatch() -> Error {
    Error::Inputs("The renderer is of another release".into())
}

/// A part of a scene as the page encodes it. No bytes stand for its default.
fn decode<T: Default + serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    if bytes.is_empty() { Ok(T::default()) } else { postcard::from_bytes(bytes).map_err(|_| mismatch()) }
}

/// The promise of a `Result<T, Refusal>` as postcard.
fn answer<T: Serialize>(result: impl Future<Output = Result<T, Error>> + 'static) -> Promise {
    wasm_bindgen_futures::future_to_promise(async move {
        let result = result.await.map_err(|error| {
            if let Error::Refused { detail } = &error {
                web_sys::console::error_1(&detail.into());
            }
            Refusal::of_gpu(error.to_string())
        });
        Ok(Uint8Array::from(&postcard::to_allocvec(&result).unwrap_or_default()[..]).into())
    })
}

impl Picture {
    pub(crate) fn new(device: Device, show: Function) -> Picture {
        Picture(Rc::new(State {
            device,
            show,
            passes: RefCell::new(Rc::new(Passes { id: ShaderId::of(&[]), list: Vec::new() })),
            frame: RefCell::default(),
            requests: Rc::default(),
            built: RefCell::default(),
        }))
    }
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(js_name = setPasses)]
    pub fn set_passes(&self, passes: &[u8]) -> Result<(), JsError> {
        let list: Vec<Pass<Bytes>> = decode(passes)?;
        let id = ShaderId::of(&programs(&list).map(|program| &program[..]).collect::<Vec<_>>().concat());
        if self.0.passes.replace(Rc::new(Passes { id, list })).id != id {
            self.0.supersede();
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = buildAhead)]
    pub fn build_ahead(&self, passes: &[u8]) -> Option<Promise> {
        let session = self.0.device.open_session()?;
        let device = BrowserDevice::of(&session.gpu.device)?;
        let (list, present): (Vec<Pass<Bytes>>, _) = (decode(passes).ok()?, self.0.passes.borrow());
        let new = programs(&list).filter(|program| programs(&present.list).all(|old| old != *program));
        let new = new.map(|program| Program::from_bytes(program)).collect::<Option<Vec<_>>>()?;
        let gpu = session.gpu.clone();
        let work = async move { gpu.build_ahead(new, async |create| device.in_background(create).await).await };
        Some(answer(async move { session.wait_for(work).await }))
    }

    pub fn build(&self) -> Promise {
        let built = self.0.clone().queue(Step::Build);
        answer(async move { built.await.map(drop) })
    }

    pub fn draw(&self, width: u32, height: u32, frame: &[u8]) -> Result<Promise, JsError> {
        let (view, live, course) = decode(frame)?;
        self.0.frame.replace(Rc::new(Frame { size: [width, height], view, live, course }));
        self.0.supersede();
        let started = self.0.clone().queue(Step::Start);
        Ok(answer(async move { started.await.map(|report| (report.findings, report.reached)) }))
    }

    pub fn finish(&self) -> Promise {
        let built = self.0.built.borrow();
        let arrival = built.as_ref().map(|built| (built.session.clone(), built.picture.arrival()));
        let finished = self.0.clone().queue(Step::Finish);
        answer(async move {
            // The wait is outside the device's queue, where it holds up no newer frame. The step deals with a loss.
            if let Some((session, arrival)) = arrival {
                session.wait_for(arrival).await.ok();
            }
            finished.await.map(|report| (report.findings, report.reached))
        })
    }

    #[wasm_bindgen(js_name = readPixel)]
    pub fn read_pixel(&self, x: u32, y: u32) -> Promise {
        let read = self.0.clone().queue(Step::Read([x, y]));
        answer(async move { Ok(read.await?.value) })
    }

    pub fn buffer(&self, pass: String) -> Promise {
        let read = self.0.clone().queue(Step::Buffer(pass));
        answer(async move { Ok(read.await?.buffers) })
    }

    #[wasm_bindgen(js_name = buffersReadBy)]
    pub fn buffers_read_by(&self, pass: String) -> Promise {
        let read = self.0.clone().queue(Step::BuffersReadBy(pass));
        answer(async move { read.await.map(|report| (report.buffers, report.storage)) })
    }

    #[wasm_bindgen(js_name = passTimes)]
    pub fn pass_times(&self) -> Promise {
        let timed = self.0.clone().queue(Step::Time);
        answer(async move { Ok(timed.await?.times) })
    }

    pub fn thumbnail(&self, pass: String, width: u32, height: u32) -> Promise {
        let read = self.0.clone().queue(Step::Thumbnail(pass, [width, height]));
        answer(async move { Ok(read.await?.thumbnail) })
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        self.0.supersede();
    }
}

impl Drop for State {
    fn drop(&mut self) {
        discard(self.built.take());
    }
}

/// What belongs to a lost device is never touched again, because wgpu may have panicked halfway through using it.
fn discard(built: Option<Built>) {
    if built.as_ref().is_some_and(|built| built.session.is_lost()) {
        std::mem::forget(built);
    }
}

impl State {
    fn supersede(&self) {
        self.requests.set(self.requests.get() + 1);
    }

    /// The step joins the device's queue when it is first polled, and is skipped if it is superseded by its turn.
    fn queue(self: Rc<Self>, step: Step) -> impl Future<Output = Result<Report, Error>> {
        let request = self.requests.get();
        async move {
            let turn = self.device.turn().await;
            if self.requests.get() != request {
                return Err(Error::Abandoned);
            }
            let passes = self.passes.borrow().clone();
            let job = |session| {
                let (state, passes, step) = (self.clone(), passes.clone(), step.clone());
                async move {
                    let mut built = state.built_on(session);
                    let requests = state.requests.clone();
                    built.picture.is_superseded = Box::new(move || requests.get() != request);
                    let report = state.take_step(&mut built, passes, &step).await;
                    let arrival = matches!(step, Step::Start).then(|| built.picture.arrival());
                    state.keep(built);
                    Ok((report?, arrival))
                }
            };
            self.device.run(&turn, passes.id, job).await
        }
    }

    fn keep(&self, built: Built) {
        discard(if built.session.is_lost() { Some(built) } else { self.built.replace(Some(built)) });
    }

    /// What has been made on the present device, which is nothing if that is new.
    fn built_on(&self, session: Rc<Session>) -> Built {
        let current = self.built.borrow_mut().take_if(|built| Rc::ptr_eq(&built.session, &session));
        current.unwrap_or_else(|| Built::new(session, self.show.clone()))
    }

    async fn take_step(&self, built: &mut Built, passes: Rc<Passes>, step: &Step) -> Result<Report, Error> {
        if let Step::Thumbnail(pass, size) = step {
            let thumbnail = if built.has_drawn() { built.picture.thumbnail(pass, *size).await? } else { Vec::new() };
            return Ok(Report { thumbnail: thumbnail.into_flattened(), ..Report::default() });
        }
        built.set_passes(passes).await?;
        let frame = self.frame.borrow().clone();
        let mut report = Report::default();
        match step {
            Step::Build | Step::Thumbnail(..) => return Ok(report),
            Step::Start => built.start(&frame).await?,
            Step::Finish => built.finish(&frame).await?,
            Step::Read(pixel) => {
                built.restore(&frame).await?;
                report.value = built.picture.value(*pixel).await?;
            }
            Step::Buffer(pass) => {
                built.restore(&frame).await?;
                report.buffers.extend(built.picture.buffer(pass).await?);
            }
            Step::Time => report.times = time_passes(&mut built.picture).await.unwrap_or(Ok(Vec::new()))?,
            Step::BuffersReadBy(pass) => {
                built.restore(&frame).await?;
                report.buffers = built.picture.buffers_read_by(pass).await?;
                report.storage = built.picture.storage(pass).await?;
            }
        }
        Ok(Report { findings: built.picture.findings(), reached: built.reached(), ..report })
    }
}
