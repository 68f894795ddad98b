//! Pipelines that the browser builds in the background.
//!
//! wgpu has no call for `createRenderPipelineAsync`, and cannot adopt a pipeline that another has made. So it is asked
//! twice: once to learn its descriptor, and again to be handed the pipeline that has been built from that.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = Object)]
    #[derive(Clone)]
    pub type BrowserDevice;
    #[wasm_bindgen(method, js_name = createRenderPipelineAsync)]
    fn create_pipeline(this: &BrowserDevice, descriptor: JsValue) -> Promise;
}

type Create<'a> = &'a dyn Fn() -> wgpu::RenderPipeline;

impl BrowserDevice {
    #[cfg(feature = "webgpu")]
    pub fn of(device: &wgpu::Device) -> Option<BrowserDevice> {
        Some(device.as_webgpu()?.clone().unchecked_into())
    }

    #[cfg(not(feature = "webgpu"))]
    pub fn of(_: &wgpu::Device) -> Option<BrowserDevice> {
        None
    }

    /// What `create` gives, without its wait. `None` if the browser refuses the pipeline.
    pub async fn in_background(&self, create: Create<'_>) -> Option<wgpu::RenderPipeline> {
        let (_, descriptor) = self.answer_with(Object::new().into(), create)?;
        let built = JsFuture::from(self.create_pipeline(descriptor)).await.ok()?;
        Some(self.answer_with(built, create)?.0)
    }

    /// Calls `create` while `createRenderPipeline` only gives `answer`. Also gives the descriptor that was passed.
    fn answer_with(&self, answer: JsValue, create: Create<'_>) -> Option<(wgpu::RenderPipeline, JsValue)> {
        let name = JsValue::from("createRenderPipeline");
        let descriptor = Rc::new(Cell::new(JsValue::NULL));
        let seen = descriptor.clone();
        let stand_in = Closure::<dyn Fn(JsValue) -> JsValue>::new(move |given| {
            seen.set(given);
            answer.clone()
        });
        Reflect::set(self, &name, stand_in.as_ref()).ok()?;
        let pipeline = create();
        Reflect::delete_property(self, &name).ok()?;
        Some((pipeline, descriptor.take()))
    }
}
