//! What is inside a `<triptych-shader>`. web/embed defines the element, and calls this when one nears the screen.

pub mod attributes;
mod check;
mod controls;
mod events;
mod includes;
mod opening;
mod session;
mod view;

pub use opening::fetch;

use js_sys::Function;
use triptych_parts::on_first_use;
use wasm_bindgen::prelude::*;
use web_sys::Element;

/// What the element can ask. It is a trait so that none of the code behind it is in the playground's first download.
trait Embedded {
    fn mount(&mut self, root: Element, announce: Function);
    fn get(&self, name: &str) -> Option<String>;
    fn set(&self, name: &str, value: Option<&str>);
    fn reset(&self);
}

#[wasm_bindgen]
pub struct Embed(Box<dyn Embedded>);

#[wasm_bindgen]
impl Embed {
    /// Reads the element's attributes, and fetches what they name. `text` is the source that it holds itself, and
    /// `source` is one that a script has given it.
    pub async fn prepare(
        element: Element,
        text: String,
        source: Option<String>,
        playground: Option<String>,
    ) -> Result<Embed, JsError> {
        open(element, text, source, playground).await?.map(Embed).map_err(|message| JsError::new(&message))
    }

    /// `announce` is given the name of each event.
    pub fn mount(&mut self, root: Element, announce: Function) {
        self.0.mount(root, announce);
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.get(name)
    }

    pub fn set(&self, name: &str, value: Option<String>) {
        self.0.set(name, value.as_deref());
    }

    pub fn reset(&self) {
        self.0.reset();
    }

    pub fn unmount(self) {}
}

on_first_use! {
    in embed;

    async fn open(
        element: Element,
        text: String,
        source: Option<String>,
        playground: Option<String>,
    ) -> Result<Box<dyn Embedded>, String> {
        opening::open(&element, text, source, playground).await
    }
}
