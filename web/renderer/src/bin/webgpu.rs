//! The library's exports, linked for WebGPU.

fn main() {
    triptych_web_renderer::log_panics();
}
