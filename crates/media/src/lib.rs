//! Generated stand-ins for Shadertoy's media, and sound as a texture or a file.
//!
//! The code uses only exactly rounded operations and `libm`, so every platform makes the same texels.

mod colour;
pub mod moving;
mod random;
pub mod sound;
mod stock;

pub use stock::stand_in;

use triptych_scene::{ImageId, Keys, Live, Stock, Texels};

/// 8-bit RGBA, not premultiplied.
pub type Texel = [u8; 4];

pub fn stock_texels(stock: Stock) -> Texels {
    let [width, height, _] = stock.size();
    let flat = Texels::new(ImageId(stock.name().into()), [width, height], stand_in(stock).into_flattened());
    Texels { shape: stock.shape(), ..flat }
}

/// A live texture that has no file or device, at a time in seconds.
pub fn live_texels(live: Live, time: f64, keys: &Keys) -> Texels {
    let (size, texels) = match live {
        Live::Keyboard => return keys.texels(),
        Live::Music => (sound::TEXTURE_SIZE, moving::music(time)),
        Live::Microphone => (sound::TEXTURE_SIZE, moving::microphone(time)),
        Live::Video => (moving::VIDEO_SIZE, moving::video(time)),
        Live::Camera => (moving::CAMERA_SIZE, moving::camera(time)),
    };
    live.texels(size, texels.into_flattened())
}

/// The texels of a picture, with the top row first.
fn paint([width, height]: [u32; 2], mut texel: impl FnMut(u32, u32) -> Texel) -> Vec<Texel> {
    let mut texels = Vec::with_capacity((width * height) as usize);
    for y in 0..height {
        for x in 0..width {
            texels.push(texel(x, y));
        }
    }
    texels
}

/// A texture of one channel reads as this in a shader.
fn red_only(red: u8) -> Texel {
    [red, 0, 0, 255]
}
