//! What a canvas has made on one device: its passes, its buffers, and the frames that those have been through.

use std::rc::Rc;
use std::time::Duration;

use js_sys::Function;
use triptych_frame::{Course, Fault, History, Layout, Pass, Reached, Spot, Start};
use triptych_lower::Program;
use triptych_parts::on_first_use;
use triptych_render::{Error, Gpu, Picture};
use triptych_scene::{Bytes, Moment, PassKind, Texels, View};
use wasm_bindgen::JsValue;
use web_time::Instant;

use crate::picture::mismatch;
use crate::recovery::ShaderId;
use crate::session::Session;

/// How often a replay shows the frame that it has come to.
const GLIMPSE: Duration = Duration::from_millis(200);
/// How often the frames are replayed with a larger loop budget. A loop that is endless would ask for that for ever.
const MOST_MENDINGS: u32 = 2;

pub struct Passes {
    /// Stands for all their programs.
    pub id: ShaderId,
    pub list: Vec<Pass<Bytes>>,
}

#[derive(Default)]
pub struct Frame {
    pub size: [u32; 2],
    pub view: View,
    pub live: Vec<Texels>,
    pub course: Course,
}

pub struct Built {
    pub session: Rc<Session>,
    pub picture: Picture,
    show: Function,
    passes: Option<Rc<Passes>>,
    history: History,
    /// The request that it last started a frame for.
    started: Option<Rc<Frame>>,
    moment: Moment,
    nan: Option<Spot>,
    shown_at: Instant,
    mendings: u32,
}

fn decoded(pass: &Pass<Bytes>) -> Option<Pass<Program>> {
    let aside = match &pass.aside {
        Some(aside) => Some(Program::from_bytes(aside)?),
        None => None,
    };
    let program = Program::from_bytes(&pass.program)?;
    Some(Pass { name: pass.name.clone(), kind: pass.kind, program, aside, inputs: pass.inputs.clone() })
}

// WebGL 2 has no compute shaders.
#[cfg(feature = "webgpu")]
on_first_use! {
    in kernels;

    async fn enable_kernels<'a>(picture: &'a mut Picture) -> () {
        picture.enable_kernels();
    }
}

on_first_use! {
    in meshes;

    async fn enable_meshes<'a>(gpu: &'a Gpu) -> () {
        gpu.enable_meshes();
    }
}

impl Built {
    pub fn new(session: Rc<Session>, show: Function) -> Built {
        Built {
            picture: Picture::empty(session.gpu.clone()),
            session,
            show,
            passes: None,
            history: History::default(),
            started: None,
            moment: Moment::default(),
            nan: None,
            shown_at: Instant::now(),
            mendings: 0,
        }
    }

    pub fn has_drawn(&self) -> bool {
        self.started.is_some()
    }

    pub fn reached(&self) -> Reached {
        let is_replayable = self.history.is_replayable();
        Reached { moment: self.moment, is_replayable, nan: self.nan.clone(), cut: self.picture.cut() }
    }

    pub async fn set_passes(&mut self, passes: Rc<Passes>) -> Result<(), Error> {
        if self.passes.as_ref().is_some_and(|present| Rc::ptr_eq(present, &passes)) {
            return Ok(());
        }
        let list = passes.list.iter().map(decoded).collect::<Option<Vec<_>>>().ok_or_else(mismatch)?;
        #[cfg(feature = "webgpu")]
        if list.iter().any(|pass| pass.program.kernel.is_some()) {
            enable_kernels(&mut self.picture).await.map_err(|why| Error::Inputs(why.to_string()))?;
        }
        if list.iter().any(|pass| pass.program.vertex.is_some()) {
            enable_meshes(&self.session.gpu).await.map_err(|why| Error::Inputs(why.to_string()))?;
        }
        self.picture.set_passes(list).await.map_err(|Fault { error, .. }| error)?;
        self.passes = Some(passes);
        self.mendings = 0;
        Ok(())
    }

    /// Starts the next frame on the way to the one that is asked for.
    pub async fn start(&mut self, frame: &Rc<Frame>) -> Result<(), Error> {
        let Frame { size, view, live, course } = &**frame;
        self.mend();
        self.history.steer(*course);
        let (start, moment) = self.history.begin(&view.moment, course.has_state);
        match start {
            Start::Clear => self.picture.clear(),
            Start::Advance => self.picture.advance(),
            Start::Redraw => {}
        }
        self.picture.refresh(live);
        self.picture.start(*size, &View { moment, ..view.clone() }).await?;
        self.history.end();
        self.started = Some(frame.clone());
        self.moment = moment;
        self.nan = None;
        if course.stops_at_nan {
            self.picture.finish().await?;
            self.nan = self.picture.first_nan().await?;
        }
        if moment.frame == view.moment.frame || self.shown_at.elapsed() > GLIMPSE {
            self.show(frame)?;
        }
        Ok(())
    }

    /// Draws the frame again, with all that led up to it, if it went with a lost device.
    pub async fn restore(&mut self, frame: &Rc<Frame>) -> Result<(), Error> {
        if self.started.as_ref().is_some_and(|started| Rc::ptr_eq(started, frame)) {
            return Ok(());
        }
        loop {
            self.start(frame).await?;
            if self.moment.frame == frame.view.moment.frame {
                return Ok(());
            }
            if (self.picture.is_superseded)() {
                return Err(Error::Abandoned);
            }
        }
    }

    pub async fn finish(&mut self, frame: &Rc<Frame>) -> Result<(), Error> {
        self.restore(frame).await?;
        let is_redrawn = self.picture.finish().await?;
        if is_redrawn {
            self.show(frame)?;
        }
        if self.mend() {
            self.start(frame).await?;
        }
        Ok(())
    }

    /// If a loop was cut in a frame that later ones were built on, begins the history again. Returns whether it did.
    fn mend(&mut self) -> bool {
        if !self.picture.is_state_spoilt() {
            return false;
        }
        // What the user has done since the first frame is worth more than a few pixels of it.
        let can_replay = self.history.is_replayable() && self.mendings < MOST_MENDINGS;
        if can_replay {
            self.mendings += 1;
            self.history = History::default();
            self.picture.clear();
        } else {
            self.history.disturb();
        }
        can_replay
    }

    fn show(&mut self, frame: &Frame) -> Result<(), Error> {
        let mut passes = self.passes.iter().flat_map(|passes| &passes.list);
        let kind = passes.find(|pass| Some(&pass.name) == frame.view.pass.as_ref()).map(|pass| pass.kind);
        let sheet = Layout::new(frame.size).sheet(kind.unwrap_or(PassKind::Image));
        let canvas = self.session.present(&self.picture, sheet)?;
        self.show.call1(&JsValue::NULL, canvas).ok();
        self.shown_at = Instant::now();
        Ok(())
    }
}
