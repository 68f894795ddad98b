//! `triptych-render` for a browser. triptych-webgpu.d.ts declares what this exports, and device.ts is its only caller.
//! A method that waits borrows its object until it is done, so the caller makes one call at a time.
#![cfg(target_arch = "wasm32")]

use std::rc::Rc;
use std::sync::Arc;

use triptych_lower::Program;
use triptych_render::{COLOUR_FORMAT, Error, Gpu};
use wasm_bindgen::prelude::*;
use web_sys::{OffscreenCanvas, console};

pub fn log_panics() {
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}

/// An `Error` with a sentence for the user, which is named `Lost` if the device is.
fn thrown(error: Error) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    match error {
        Error::Lost => thrown.set_name("Lost"),
        Error::Refused { detail } => console::error_1(&detail.into()),
        _ => {}
    }
    thrown.into()
}

/// A part of a scene as the page encodes it. No bytes stand for its default.
fn decode<T: Default + serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    if bytes.is_empty() { Ok(T::default()) } else { postcard::from_bytes(bytes).map_err(|_| mismatch()) }
}

fn mismatch() -> JsError {
    JsError::new("The renderer is of another release.")
}

#[wasm_bindgen]
pub struct Device {
    gpu: Rc<Gpu>,
    canvas: OffscreenCanvas,
    surface: wgpu::Surface<'static>,
}

#[wasm_bindgen]
impl Device {
    pub async fn open(canvas: OffscreenCanvas) -> Result<Device, JsValue> {
        let flags = wgpu::InstanceFlags::empty();
        let descriptor = wgpu::InstanceDescriptor { flags, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone()));
        let surface = surface.map_err(|_| thrown(Error::NoAdapter))?;
        let gpu = Gpu::open(&instance, Some(&surface)).await.map_err(thrown)?;
        gpu.device.on_uncaptured_error(Arc::new(|error: wgpu::Error| console::error_1(&error.to_string().into())));
        Ok(Device { gpu: Rc::new(gpu), canvas, surface })
    }

    #[wasm_bindgen(getter)]
    pub fn adapter(&self) -> String {
        self.gpu.adapter.name.clone()
    }

    /// Lets a wait for WebGL 2 end, if the GPU is done.
    pub fn poll(&self) {
        let _ = self.gpu.device.poll(wgpu::PollType::Poll);
    }

    pub async fn picture(&self, program: Vec<u8>, inputs: Vec<u8>) -> Result<Picture, JsValue> {
        let program = Program::from_bytes(&program).ok_or_else(mismatch)?;
        let inputs = decode(&inputs)?;
        triptych_render::Picture::new(self.gpu.clone(), program, &inputs).await.map(Picture).map_err(thrown)
    }

    /// Puts the picture's last frame, which has this size, on the device's canvas.
    pub fn present(&self, picture: &Picture, width: u32, height: u32) -> Result<(), JsValue> {
        if self.surface.get_configuration().is_none() || (self.canvas.width(), self.canvas.height()) != (width, height)
        {
            self.surface.configure(&self.gpu.device, &configuration(width, height));
        }
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(frame) | Suboptimal(frame)) = self.surface.get_current_texture() else {
            return Err(thrown(Error::Lost));
        };
        picture.0.present(&frame.texture.create_view(&Default::default()));
        self.gpu.queue.present(frame);
        Ok(())
    }
}

fn configuration(width: u32, height: u32) -> wgpu::SurfaceConfiguration {
    use wgpu::CompositeAlphaMode::{Auto, PreMultiplied};
    wgpu::SurfaceConfiguration {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        format: COLOUR_FORMAT,
        color_space: Default::default(),
        width,
        height,
        present_mode: wgpu::PresentMode::Fifo,
        desired_maximum_frame_latency: 2,
        // A WebGL canvas is premultiplied, but wgpu cannot be told so.
        alpha_mode: if cfg!(feature = "webgpu") { PreMultiplied } else { Auto },
        view_formats: Vec::new(),
    }
}

#[wasm_bindgen]
pub struct Picture(triptych_render::Picture);

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(js_name = setInputs)]
    pub async fn set_inputs(&mut self, inputs: Vec<u8>) -> Result<(), JsValue> {
        self.0.set_inputs(&decode(&inputs)?).await.map_err(thrown)
    }

    /// Gives the findings as JSON.
    pub async fn draw(&mut self, width: u32, height: u32, view: Vec<u8>) -> Result<String, JsValue> {
        let view = decode(&view)?;
        let found = self.0.draw([width, height], &view).await.map_err(thrown)?;
        let colour = found.single_colour.map_or("null".into(), |bytes| format!("{bytes:?}"));
        Ok(format!(
            r#"{{"singleColour":{colour},"allDiscarded":{},"budgetHit":{}}}"#,
            found.all_discarded, found.budget_hit
        ))
    }

    pub async fn value(&self, x: u32, y: u32) -> Result<Option<Vec<f64>>, JsValue> {
        self.0.value([x, y]).await.map_err(thrown)
    }
}
