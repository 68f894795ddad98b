//! Buffers as the CPU writes, resizes and shows them.

use triptych_frame::Spot;
use triptych_ir::reflect::Origin;
use triptych_scene::Buffer;

/// The texel of an earlier buffer that lies at a place in one of another height. A resize keeps the corner at which the
/// pass has its origin.
pub fn fitted_texel(earlier: &Buffer, height: u32, origin: Origin, [x, y]: [u32; 2]) -> [f32; 4] {
    let taller = if origin == Origin::LowerLeft { 0 } else { earlier.size[1].wrapping_sub(height) };
    earlier.texel([x, y.wrapping_add(taller)])
}

/// An earlier buffer, as far as it fits into a size.
pub fn fitted(earlier: &Buffer, size: [u32; 2], origin: Origin) -> Buffer {
    if earlier.size == size {
        return earlier.clone();
    }
    let [width, height] = earlier.shape.sheet(size);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let texels = places.flat_map(|at| to_bytes(fitted_texel(earlier, size[1], origin, at)));
    Buffer { size, texels: Vec::from_iter(texels).into(), ..earlier.clone() }
}

pub fn to_bytes(texel: [f32; 4]) -> [u8; Buffer::TEXEL_BYTES] {
    let channels = texel.map(f32::to_le_bytes);
    std::array::from_fn(|at| channels[at / 4][at % 4])
}

/// In reading order, from the top left.
fn pixels([width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

pub fn first_nan(buffer: &Buffer) -> Option<Spot> {
    let pixel = pixels(buffer.sheet()).find(|pixel| buffer.pixel(*pixel).iter().any(|channel| channel.is_nan()))?;
    Some(Spot { pass: buffer.pass.clone(), pixel })
}

/// The sheet scaled to a size, with the values in `range` going from black to white.
pub fn colours(buffer: &Buffer, size: [u32; 2], range: [f64; 2], keeps_alpha: bool) -> Vec<[u8; 4]> {
    let sheet = buffer.sheet();
    let value = |pixel: [u32; 2]| buffer.pixel([0, 1].map(|axis| pixel[axis] * sheet[axis] / size[axis]));
    pixels(size).map(|pixel| colour(value(pixel), range, keeps_alpha)).collect()
}

pub fn colour(value: [f32; 4], [black, white]: [f64; 2], keeps_alpha: bool) -> [u8; 4] {
    let byte = |intensity: f64| (intensity * 255.0).round() as u8;
    let [r, g, b, a] = value.map(f64::from);
    let [r, g, b] = [r, g, b].map(|value| byte((value - black) / (white - black)));
    [r, g, b, if keeps_alpha { byte(a) } else { 255 }]
}
