//! The other half of web/editor/guide.ts.

use crate::model::Shared;
use futures::future::LocalBoxFuture;
use serde::Serialize;
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;
use triptych_protocol::{Position, Range};
use wasm_bindgen::prelude::*;

pub type Later<T> = LocalBoxFuture<'static, T>;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Paint {
    Line { line: u32, class: &'static str },
    Mark { range: Range, class: &'static str },
    Note { line: u32, class: &'static str, text: String },
}

#[derive(Default, Serialize)]
pub struct Tip {
    pub range: Option<Range>,
    /// Each paragraph's class and text.
    pub parts: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
pub struct Suggestion {
    pub label: String,
    pub detail: String,
    /// Ranks it among equally good matches.
    pub boost: u8,
}

fn nothing<T: Default + 'static>() -> Later<T> {
    Box::pin(std::future::ready(T::default()))
}

pub trait Guide {
    fn shared(self) -> Shared<dyn Guide>
    where
        Self: Sized + 'static,
    {
        Shared::from(Rc::new(self) as Rc<dyn Guide>)
    }

    fn paint(&self, _lines: RangeInclusive<u32>) -> Vec<Paint> {
        Vec::new()
    }
    fn edited(&self, _text: String) {}
    fn caret_moved(&self, _to: Position) {}
    fn pointed(&self, _at: Option<Position>) {}
    fn line_number_clicked(&self, _line: u32, _extend: bool) {}
    /// Goes to the definition of what is there.
    fn follow(&self, _at: Position) {}
    /// Goes to the next problem if that is in another file, and says whether it was.
    fn leave_for_problem(&self, _from: Position) -> bool {
        false
    }
    /// Whether the picture has yet to show the latest edit.
    fn is_busy(&self) -> bool {
        false
    }
    fn hover(&self, _at: Position) -> Later<Tip> {
        nothing()
    }
    fn signature(&self, _at: Position) -> Later<Tip> {
        nothing()
    }
    fn complete(&self, _at: Position) -> Later<Vec<Suggestion>> {
        nothing()
    }
}

/// The guide of text that is only read.
pub struct Silent;

impl Guide for Silent {}

/// The latest render's guide, behind one object that lives as long as the view.
#[wasm_bindgen]
#[derive(Clone)]
pub struct GuideSlot(Rc<RefCell<Shared<dyn Guide>>>);

impl GuideSlot {
    pub fn empty() -> Self {
        GuideSlot(Rc::new(RefCell::new(Silent.shared())))
    }

    pub fn set(&self, guide: Shared<dyn Guide>) {
        self.0.replace(guide);
    }

    fn get(&self) -> Shared<dyn Guide> {
        self.0.borrow().clone()
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn promise_tip(tip: Later<Tip>) -> js_sys::Promise {
    promise(Box::pin(async move { to_json(&Some(tip.await).filter(|tip| !tip.parts.is_empty())) }))
}

fn promise(json: Later<String>) -> js_sys::Promise {
    wasm_bindgen_futures::future_to_promise(async move { Ok(json.await.into()) })
}

#[wasm_bindgen]
impl GuideSlot {
    pub fn paint(&self, first: u32, last: u32) -> String {
        to_json(&self.get().paint(first..=last))
    }

    pub fn edited(&self, text: String) {
        self.get().edited(text);
    }

    #[wasm_bindgen(js_name = caretMoved)]
    pub fn caret_moved(&self, line: u32, column: u32) {
        self.get().caret_moved(Position { line, column });
    }

    pub fn pointed(&self, line: u32, column: u32) {
        self.get().pointed(Some(Position { line, column }));
    }

    #[wasm_bindgen(js_name = pointerLeft)]
    pub fn pointer_left(&self) {
        self.get().pointed(None);
    }

    #[wasm_bindgen(js_name = lineNumberClicked)]
    pub fn line_number_clicked(&self, line: u32, extend: bool) {
        self.get().line_number_clicked(line, extend);
    }

    pub fn follow(&self, line: u32, column: u32) {
        self.get().follow(Position { line, column });
    }

    #[wasm_bindgen(js_name = leaveForProblem)]
    pub fn leave_for_problem(&self, line: u32, column: u32) -> bool {
        self.get().leave_for_problem(Position { line, column })
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.get().is_busy()
    }

    pub fn hover(&self, line: u32, column: u32) -> js_sys::Promise {
        promise_tip(self.get().hover(Position { line, column }))
    }

    pub fn signature(&self, line: u32, column: u32) -> js_sys::Promise {
        promise_tip(self.get().signature(Position { line, column }))
    }

    pub fn complete(&self, line: u32, column: u32) -> js_sys::Promise {
        let suggestions = self.get().complete(Position { line, column });
        promise(Box::pin(async move { to_json(&suggestions.await) }))
    }
}
