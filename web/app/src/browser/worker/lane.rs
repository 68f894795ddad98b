//! The workers, each of which follows a [`Schedule`] and is replaced when it dies.

use super::schedule::{Schedule, Ticket, is_heavy};
use crate::browser::glue::{WorkerPort, open_worker};
use futures::channel::oneshot;
use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use triptych_protocol::Rank;
use wasm_bindgen::closure::Closure;

/// How long a worker may go on with an answer that nobody wants before it is replaced.
const PATIENCE_MS: u32 = 8000;

/// With the second worker, the most that paint one picture.
pub const MOST_PAINTERS: usize = 4;

type DeathListener = dyn Fn(&str);

// The page and all its embeds share these.
thread_local! {
    static USUAL: Rc<Lane> = Rc::default();
    static HEAVY: Rc<Lane> = Rc::default();
    static HELPERS: [Rc<Lane>; MOST_PAINTERS - 1] = Default::default();
    static DEATH_LISTENERS: RefCell<Vec<Weak<DeathListener>>> = RefCell::default();
}

/// Tells `listener` why a worker has died, for as long as the result is kept.
pub fn on_death(listener: impl Fn(&str) + 'static) -> Rc<DeathListener> {
    let listener: Rc<DeathListener> = Rc::new(listener);
    DEATH_LISTENERS.with_borrow_mut(|listeners| listeners.push(Rc::downgrade(&listener)));
    listener
}

/// Each share of a picture but the first has a worker of its own.
pub async fn exchange(request: Vec<u8>, rank: Rank, share: usize) -> Result<Vec<u8>, String> {
    let lane = match share.checked_sub(1) {
        Some(helper) => HELPERS.with(|helpers| helpers[helper % helpers.len()].clone()),
        None => if is_heavy(rank, request.len()) { &HEAVY } else { &USUAL }.with(Rc::clone),
    };
    let (reply, answer) = oneshot::channel();
    let ticket = lane.schedule.borrow_mut().add(rank, Job { request, reply });
    let asked = Asked { lane, ticket };

    // Questions that are asked together are ranked together.
    let lane = asked.lane.clone();
    wasm_bindgen_futures::spawn_local(async move { lane.advance() });
    answer.await.map_err(|cancelled| cancelled.to_string())?
}

struct Job {
    request: Vec<u8>,
    reply: oneshot::Sender<Result<Vec<u8>, String>>,
}

/// Withdraws its question when dropped.
struct Asked {
    lane: Rc<Lane>,
    ticket: Ticket,
}

impl Drop for Asked {
    fn drop(&mut self) {
        if self.lane.schedule.borrow_mut().withdraw(self.ticket) {
            let lane = self.lane.clone();
            self.lane.deadline.replace(Some(Timeout::new(PATIENCE_MS, move || lane.lose_worker(None))));
        }
    }
}

#[derive(Default)]
struct Lane {
    schedule: RefCell<Schedule<Job>>,
    /// It is started by the first question that it is to answer.
    worker: RefCell<Option<WorkerPort>>,
    /// Runs while the worker is on a question that has been withdrawn.
    deadline: RefCell<Option<Timeout>>,
}

impl Lane {
    fn advance(self: &Rc<Self>) {
        if let Some(job) = self.schedule.borrow_mut().start_next() {
            self.worker.borrow_mut().get_or_insert_with(|| self.start_worker()).post(job.request[..].into());
        }
    }

    /// After a timer, the questions that the last answer prompts are among those to choose from.
    fn advance_soon(self: &Rc<Self>) {
        self.deadline.take();
        let lane = self.clone();
        Timeout::new(0, move || lane.advance()).forget();
    }

    fn start_worker(self: &Rc<Self>) -> WorkerPort {
        let lane = self.clone();
        let answered = Closure::<dyn Fn(Uint8Array)>::new(move |answer: Uint8Array| {
            if let Some(job) = lane.schedule.borrow_mut().finish() {
                job.reply.send(Ok(answer.to_vec())).ok();
            }
            lane.advance_soon();
        });
        let lane = self.clone();
        let died = Closure::<dyn Fn(String)>::new(move |reason| lane.lose_worker(Some(reason)));
        open_worker(answered.into_js_value(), died.into_js_value())
    }

    /// Without a cause of death, the worker is only too slow, and nobody is told.
    fn lose_worker(self: &Rc<Self>, cause_of_death: Option<String>) {
        if let Some(worker) = self.worker.take() {
            worker.close();
        }
        let given_up = self.schedule.borrow_mut().lose_worker();
        self.advance_soon();

        let Some(cause) = cause_of_death else { return };
        if let Some(job) = given_up {
            job.reply.send(Err(cause.clone())).ok();
        }
        for listener in DEATH_LISTENERS.with_borrow(Vec::clone).iter().filter_map(Weak::upgrade) {
            listener(&cause);
        }
    }
}
