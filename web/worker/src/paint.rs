//! Frames on the CPU. Each canvas has a player here, which keeps its buffers. A worker that has lost one replays.

use std::cell::RefCell;
use std::ops::Range;
use triptych_frame::{Course, Fault, History, Pass, Reached, Start};
use triptych_interp::{Error, Player, Spirv};
use triptych_protocol::{Code, Paint, Painted, PaintedFrame, Refusal, THUMBNAIL_SIZE};
use triptych_scene::{Moment, View};
use wasm_bindgen::prelude::wasm_bindgen;

/// How long painting may keep other questions waiting.
const SLICE_MS: f64 = 40.0;
/// More than a page draws at once. No message says that a canvas has gone, so the one that was used longest ago does.
const MOST_CANVASES: usize = 32;
const MOST_IDLE_CANVASES: usize = 4;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

thread_local! {
    static CANVASES: RefCell<Vec<Canvas>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
struct Canvas {
    number: u32,
    player: Player,
    history: History,
    passes: Vec<Pass<Code>>,
    has_state: bool,
    under_way: Option<UnderWay>,
}

/// A frame that has been begun, and what was asked for then.
struct UnderWay {
    asked: ([u32; 2], Option<Range<u32>>, View, Course),
    moment: Moment,
}

fn spirv(pass: &Pass<Code>) -> Pass<Spirv> {
    let program = Spirv { words: pass.program.words.to_vec(), zeroed_globals: pass.program.zeroed_globals };
    Pass { name: pass.name.clone(), kind: pass.kind, program, aside: None, inputs: pass.inputs.clone() }
}

pub fn paint(question: &Paint) -> Result<Painted, Refusal> {
    CANVASES.with_borrow_mut(|canvases| {
        let known = canvases.iter().position(|canvas| canvas.number == question.canvas).map(|at| canvases.remove(at));
        let mut canvas = known.unwrap_or_else(|| Canvas { number: question.canvas, ..Canvas::default() });
        if canvas.is_idle() {
            canvas.history = History::default();
        }
        let painted = canvas.paint(question);
        canvases.insert(0, canvas);
        forget_old_canvases(canvases);
        painted.map_err(|Fault { pass, error }| {
            Refusal::of_cpu(error.message, error.instruction).in_pass(&pass, question.passes.len())
        })
    })
}

/// An idle canvas is kept only for its optimised code, so few of those stay.
fn forget_old_canvases(canvases: &mut Vec<Canvas>) {
    let mut idle = 0;
    canvases.retain(|canvas| {
        idle += usize::from(canvas.is_idle());
        !canvas.is_idle() || idle <= MOST_IDLE_CANVASES
    });
    canvases.truncate(MOST_CANVASES + MOST_IDLE_CANVASES);
}

impl Canvas {
    /// Whether its next frame builds on nothing.
    fn is_idle(&self) -> bool {
        !self.has_state && self.under_way.is_none()
    }

    fn paint(&mut self, question: &Paint) -> Result<Painted, Fault<Error>> {
        let deadline = now() + SLICE_MS;
        let mut under_way = self.under_way.take();
        self.has_state = question.course.has_state;
        if self.passes != question.passes {
            self.player.set_passes(question.passes.iter().map(spirv).collect())?;
            self.passes.clone_from(&question.passes);
            under_way = None;
        }
        let asked = (question.size, question.rows.clone(), question.view.clone(), question.course);
        let (moment, known_bytes) = match under_way.filter(|under_way| under_way.asked == asked) {
            Some(under_way) => (under_way.moment, question.known_bytes),
            None => (self.begin(question), 0),
        };
        let frame = if self.player.step(|| now() > deadline)? {
            Some(self.end(question, moment))
        } else {
            self.under_way = Some(UnderWay { asked, moment });
            None
        };
        let rgba = &self.player.picture().rgba;
        let first_byte = known_bytes.min(rgba.len());
        Ok(Painted { first_byte, rgba: rgba[first_byte..].to_vec(), frame })
    }

    fn begin(&mut self, Paint { view, size, rows, course, live, .. }: &Paint) -> Moment {
        self.history.steer(*course);
        let (start, moment) = self.history.begin(&view.moment, course.has_state);
        match start {
            Start::Clear => self.player.clear(),
            Start::Advance => self.player.advance(),
            Start::Redraw => {}
        }
        self.player.refresh(live);
        self.player.start(*size, &View { moment, ..view.clone() });
        if let Some(rows) = rows {
            self.player.limit_to(rows.clone());
        }
        moment
    }

    fn end(&mut self, question: &Paint, moment: Moment) -> PaintedFrame {
        self.history.end();
        let player = &self.player;
        let nan = if question.course.stops_at_nan { player.first_nan() } else { None };
        let is_there = moment.frame == question.view.moment.frame;
        let reader = question.reading.as_deref().filter(|_| is_there);
        let readable = self.passes.iter().filter(|pass| pass.kind.output().is_some());
        let thumbnail =
            |pass: &Pass<Code>| (pass.name.clone(), player.thumbnail(&pass.name, THUMBNAIL_SIZE).into_flattened());
        PaintedFrame {
            reached: Reached { moment, is_replayable: self.history.is_replayable(), nan, cut: None },
            budget_hit: player.picture().budget_hit,
            reading: reader.map(|reader| (player.buffers_read_by(reader), player.storage(reader))),
            output: question
                .view
                .pass
                .as_deref()
                .filter(|_| question.wants_output)
                .and_then(|pass| player.buffer(pass)),
            thumbnails: readable.map(thumbnail).collect(),
        }
    }
}
