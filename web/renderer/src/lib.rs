//! `triptych-render` for a browser. triptych-webgpu.d.ts declares what this exports.

pub mod recovery;

#[cfg(target_arch = "wasm32")]
mod background;
#[cfg(target_arch = "wasm32")]
mod built;
#[cfg(target_arch = "wasm32")]
mod device;
#[cfg(target_arch = "wasm32")]
mod life;
#[cfg(target_arch = "wasm32")]
mod picture;
#[cfg(target_arch = "wasm32")]
mod session;

#[cfg(target_arch = "wasm32")]
pub fn log_panics() {
    #[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./glue.js")]
    extern "C" {
        #[wasm_bindgen(js_name = recordPanic)]
        fn record_panic(part: &str, message: &str);
    }
    std::panic::set_hook(Box::new(|panic| record_panic("renderer", &panic.to_string())));
}
