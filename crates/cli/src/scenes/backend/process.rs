//! The GPU draws in a process of its own. A driver can crash, or compile for ever on a thread that nothing can stop,
//! and the command must still finish its frames on the CPU.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use triptych_backend::{Findings, PassTime, Refusal};
use triptych_frame::{Fault, Pass, Spot};
use triptych_lower::Program;
use triptych_render::{Error, Gpu, Picture};
use triptych_scene::{Buffer, Bytes, Storage, Texels, View};

/// The hidden subcommand that runs [`serve`].
pub const GPU_PROCESS: &str = "gpu-process";

/// Each gets one reply.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// `insists` says whether a refusal is to quote the driver.
    Build {
        passes: Vec<Pass<Program>>,
        insists: bool,
    },
    /// Advances, and draws the next frame.
    Draw {
        size: [u32; 2],
        view: Box<View>,
        live: Vec<Texels>,
    },
    Pixels,
    /// The shown output at a pixel.
    Value([u32; 2]),
    Times,
    Buffer(String),
    BuffersReadBy(String),
    Storage(String),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Built,
    /// With where a loop was cut.
    Drawn(Findings, Option<Spot>),
    Pixels(Bytes),
    Value(Option<Vec<f64>>),
    Times(Vec<PassTime>),
    Buffers(Vec<Buffer>),
    Storage(Option<[Vec<Storage>; 2]>),
    Refused(Fault<Refusal>),
}

impl Reply {
    /// For a reply that is not the one that was expected.
    pub fn into_fault(self) -> Fault<Refusal> {
        match self {
            Reply::Refused(fault) => fault,
            _ => Fault { pass: String::new(), error: crashed() },
        }
    }
}

/// Writes a message as its length and its postcard.
fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let bytes = postcard::to_allocvec(message).map_err(io::Error::other)?;
    pipe.write_all(&(bytes.len() as u64).to_le_bytes())?;
    pipe.write_all(&bytes)?;
    pipe.flush()
}

fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 8];
    pipe.read_exact(&mut length)?;
    let mut bytes = Vec::new();
    pipe.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// The command's end of it. Dropping this ends the process.
pub struct GpuProcess {
    child: Child,
    replies: Receiver<Reply>,
    /// An [`Order::Build`] that has not been sent. A later one takes its place.
    queued: Option<Order>,
}

fn crashed() -> Refusal {
    Refusal::of_gpu("The GPU's driver crashed on this shader.")
}

impl GpuProcess {
    pub fn start() -> Result<GpuProcess, Refusal> {
        let spawn =
            |program| Command::new(program).arg(GPU_PROCESS).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = std::env::current_exe().and_then(spawn);
        let child = child.map_err(|error| Refusal::of_gpu(format!("The GPU's process did not start: {error}.")))?;
        let (sender, replies) = mpsc::channel();
        let mut process = GpuProcess { child, replies, queued: None };

        let mut output = process.child.stdout.take().ok_or_else(crashed)?;
        std::thread::spawn(move || {
            std::iter::from_fn(|| receive(&mut output).ok()).try_for_each(|reply| sender.send(reply)).ok();
        });
        Ok(process)
    }

    pub fn queue(&mut self, build: Order) {
        self.queued = Some(build);
    }

    /// Sends what was queued. Gives `None` if the driver is still building after `patience`.
    pub fn build(&mut self, patience: Duration) -> Result<Option<Reply>, Refusal> {
        let Some(order) = self.queued.take() else { return Ok(Some(Reply::Built)) };
        self.send(&order)?;
        match self.replies.recv_timeout(patience) {
            Ok(reply) => Ok(Some(reply)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(crashed()),
        }
    }

    pub fn ask(&mut self, order: &Order) -> Result<Reply, Refusal> {
        self.send(order)?;
        self.replies.recv().map_err(|_| crashed())
    }

    fn send(&mut self, order: &Order) -> Result<(), Refusal> {
        send(self.child.stdin.as_mut().ok_or_else(crashed)?, order).map_err(|_| crashed())
    }
}

impl Drop for GpuProcess {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The other end: replies to each order, until the command ends it.
pub fn serve() -> Result<(), String> {
    let (sender, orders) = mpsc::channel::<Order>();
    std::thread::spawn(move || {
        std::iter::from_fn(|| receive(&mut io::stdin()).ok()).try_for_each(|order| sender.send(order)).ok();
        // The pipe closes only if the command was killed. An orderly exit would wait for a driver that may never end.
        std::process::abort();
    });

    let mut picture =
        pollster::block_on(Gpu::headless()).inspect(Gpu::enable_meshes).map(|gpu| Picture::empty(Rc::new(gpu)));
    picture.iter_mut().for_each(Picture::enable_kernels);
    let mut quotes_driver = false;
    for order in orders {
        quotes_driver |= matches!(order, Order::Build { insists: true, .. });
        let reply = match &mut picture {
            Ok(picture) => pollster::block_on(obey(picture, order)),
            Err(error) => Err(in_no_pass(error.clone())),
        };
        let reply = reply.unwrap_or_else(|Fault { pass, error }| {
            let message = match &error {
                Error::Refused { detail } if quotes_driver => format!("{error} For a bug report, it said:\n{detail}"),
                _ => error.to_string(),
            };
            Reply::Refused(Fault { pass, error: Refusal::of_gpu(message) })
        });
        send(&mut io::stdout(), &reply).map_err(|error| error.to_string())?;
    }
    Ok(())
}

fn in_no_pass(error: Error) -> Fault<Error> {
    Fault { pass: String::new(), error }
}

async fn obey(picture: &mut Picture, order: Order) -> Result<Reply, Fault<Error>> {
    let reply = match order {
        Order::Build { passes, .. } => return picture.set_passes(passes).await.map(|()| Reply::Built),
        Order::Draw { size, view, live } => {
            picture.advance();
            picture.refresh(&live);
            picture.draw(size, &view).await.map(|findings| Reply::Drawn(findings, picture.cut()))
        }
        Order::Pixels => picture.pixels().await.map(|pixels| Reply::Pixels(pixels.into_flattened().into())),
        Order::Value(pixel) => picture.value(pixel).await.map(Reply::Value),
        Order::Times => picture.time_passes().await.map(Reply::Times),
        Order::Buffer(pass) => picture.buffer(&pass).await.map(|buffer| Reply::Buffers(Vec::from_iter(buffer))),
        Order::BuffersReadBy(pass) => picture.buffers_read_by(&pass).await.map(Reply::Buffers),
        Order::Storage(pass) => picture.storage(&pass).await.map(Reply::Storage),
    };
    reply.map_err(in_no_pass)
}
