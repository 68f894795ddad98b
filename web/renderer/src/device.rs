//! The page's one device. It does one job at a time, and is opened again when it is lost.

use std::cell::RefCell;
use std::rc::Rc;

use futures_channel::oneshot;
use triptych_render::Error;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::life::Life;
use crate::picture::Picture;
use crate::recovery::{Recovery, ShaderId};
use crate::session::Session;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Device(Rc<State>);

struct State {
    origin: Instant,
    /// It begins before its session is open, because opening can fail in the same ways as drawing.
    life: RefCell<Rc<Life>>,
    session: RefCell<Option<Rc<Session>>>,
    recovery: RefCell<Recovery>,
    /// Ends when the job that was queued last has had its turn.
    last_turn: RefCell<Option<oneshot::Receiver<()>>>,
}

/// The next job starts when this is dropped.
pub struct Turn {
    _held: oneshot::Sender<()>,
}

#[wasm_bindgen]
impl Device {
    pub fn create() -> Device {
        Device(Rc::new(State {
            origin: Instant::now(),
            life: RefCell::new(Rc::new(Life::new())),
            session: RefCell::default(),
            recovery: RefCell::default(),
            last_turn: RefCell::default(),
        }))
    }

    /// Gives the adapter's name, or nothing if the browser has no such device.
    pub async fn open(&self) -> Option<String> {
        Some(self.session().await.ok()?.gpu.adapter.name.clone())
    }

    /// Takes the device for lost. A panic shows only as an uncaught error, upon which the page calls this.
    pub fn abandon(&self) {
        self.0.life.borrow().end();
    }

    pub fn picture(&self, show: js_sys::Function) -> Picture {
        Picture::new(self.clone(), show)
    }
}

impl Device {
    /// Waits for the jobs that came before.
    pub(crate) async fn turn(&self) -> Turn {
        let (held, released) = oneshot::channel();
        if let Some(before) = self.0.last_turn.replace(Some(released)) {
            before.await.ok();
        }
        Turn { _held: held }
    }

    /// `None` between a loss and the next job.
    pub(crate) fn open_session(&self) -> Option<Rc<Session>> {
        self.0.session.borrow().clone().filter(|session| !session.is_lost())
    }

    async fn session(&self) -> Result<Rc<Session>, Error> {
        let open = self.0.session.borrow().clone();
        match open {
            Some(session) if session.is_lost() => self.lose(&session),
            Some(session) => return Ok(session),
            None => {}
        }
        let life = Rc::new(Life::new());
        self.0.life.replace(life.clone());
        let session = Rc::new(life.outlast(Session::open(life.clone())).await?);
        self.0.session.replace(Some(session.clone()));
        Ok(session)
    }

    fn lose(&self, session: &Rc<Session>) {
        let Some(lost) = self.0.session.borrow_mut().take_if(|open| Rc::ptr_eq(open, session)) else { return };
        lost.life.end();
        self.0.recovery.borrow_mut().lose(self.0.origin.elapsed());
        // wgpu must not be let near a lost context, even to close it.
        std::mem::forget(lost);
    }

    /// Runs a job, and after a loss runs it again on a new device, unless [`Recovery`] bars its shader.
    ///
    /// A job that leaves a frame on the GPU gives that frame's arrival with its result.
    pub(crate) async fn run<T, Job, Arrival>(
        &self,
        _turn: &Turn,
        shader: ShaderId,
        job: impl Fn(Rc<Session>) -> Job,
    ) -> Result<T, Error>
    where
        T: 'static,
        Job: Future<Output = Result<(T, Option<Arrival>), Error>> + 'static,
        Arrival: Future<Output = Result<(), Error>> + 'static,
    {
        loop {
            let session = self.session().await?;
            let work = self.0.recovery.borrow_mut().begin(shader, self.0.origin.elapsed()).ok_or(Error::Lost)?;
            match session.wait_for(job(session.clone())).await {
                Err(Error::Lost) => self.lose(&session),
                Ok((result, Some(arrival))) => {
                    let device = self.clone();
                    wasm_bindgen_futures::spawn_local(async move {
                        match session.wait_for(arrival).await {
                            Ok(()) => device.0.recovery.borrow_mut().end_frame(work),
                            Err(_) => device.lose(&session),
                        }
                    });
                    return Ok(result);
                }
                ended => {
                    self.0.recovery.borrow_mut().end(work);
                    return ended.map(|(result, _)| result);
                }
            }
        }
    }
}
