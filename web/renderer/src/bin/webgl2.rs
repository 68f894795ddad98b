//! The library's exports, linked for WebGL 2.

fn main() {
    triptych_web_renderer::log_panics();
}
