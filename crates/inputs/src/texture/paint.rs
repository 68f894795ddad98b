//! The generated textures. They use only exactly rounded operations, so every platform makes the same texels.

use triptych_scene::TextureSource;

/// A texel to colour.
pub(super) struct Spot {
    /// Its coordinates in the stored texture.
    pub texel: [u32; 3],
    /// Its centre in the picture that it is part of: 0 to 1, from the top left.
    pub at: [f32; 3],
    /// The unit vector that reaches it, with y up.
    pub direction: [f32; 3],
    /// Tells apart the layers, faces and samples of a texture, and textures of different names.
    pub variant: u32,
}

pub(super) fn paint(source: &TextureSource, spot: &Spot) -> [u8; 4] {
    let opaque = |colour: [f32; 3]| {
        let [r, g, b] = colour.map(|channel| (channel * 255.0 + 0.5) as u8);
        [r, g, b, 255]
    };
    match source {
        TextureSource::Auto
        | TextureSource::Pattern
        | TextureSource::Image(_)
        | TextureSource::Stock(_)
        | TextureSource::Live(_) => opaque(pattern(spot)),
        TextureSource::Noise => noise(spot),
        TextureSource::Clouds => opaque([0, 1, 2].map(|channel| clouds(spot.at, spot.variant * 3 + channel))),
        TextureSource::Checker => opaque([if is_dark_square(spot.at) { 0.0 } else { 1.0 }; 3]),
        TextureSource::Sky => opaque(sky(spot.direction)),
        TextureSource::White => [255; 4],
        TextureSource::Black | TextureSource::Nothing => [0, 0, 0, 255],
        // Only a sampler that cannot show a pass comes here.
        TextureSource::Pass(_) => [0; 4],
        TextureSource::Normal => [128, 128, 255, 255],
    }
}

fn mix(from: [f32; 3], to: [f32; 3], amount: f32) -> [f32; 3] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * amount.clamp(0.0, 1.0))
}

fn is_dark_square(at: [f32; 3]) -> bool {
    at.iter().map(|coordinate| (coordinate * 8.0) as u32).sum::<u32>() % 2 == 1
}

/// A chequered gradient with a letter F, which shows any flip or turn.
fn pattern(spot: &Spot) -> [f32; 3] {
    const LETTER: [[f32; 4]; 3] = [[3.0, 2.0, 3.5, 6.0], [3.0, 2.0, 5.5, 2.5], [3.0, 3.5, 5.0, 4.0]];
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];
    let [u, v, _] = spot.at;
    let inside = |[left, top, right, bottom]: &[f32; 4]| {
        (*left..*right).contains(&(u * 8.0)) && (*top..*bottom).contains(&(v * 8.0))
    };
    if LETTER.iter().any(inside) {
        return [0.98; 3];
    }
    let gradient = [0.15 + 0.85 * u, 0.85 - 0.65 * v, 0.9 - 0.6 * u * (1.0 - v)];
    let shade = if is_dark_square(spot.at) { 0.7 } else { 1.0 };
    ORDERS[spot.variant as usize % 6].map(|channel| gradient[channel] * shade)
}

fn hash(values: [u32; 4]) -> u8 {
    let stir = |state: u32, value: u32| {
        let state = (state ^ value).wrapping_mul(0x9E37_79B1);
        (state ^ state >> 15).wrapping_mul(0x85EB_CA6B).rotate_left(13)
    };
    (stir(values.into_iter().fold(1, stir), 0) >> 24) as u8
}

/// Green and alpha repeat red and blue 37 across and 17 down. Shadertoy's noise does, and shaders that make 3D noise
/// from one 2D fetch rely on it.
fn noise(spot: &Spot) -> [u8; 4] {
    let [x, y, z] = spot.texel;
    let (x0, y0) = (x.wrapping_sub(37) % 256, y.wrapping_sub(17) % 256);
    let (first, second) = (spot.variant * 2, spot.variant * 2 + 1);
    [hash([x, y, z, first]), hash([x0, y0, z, first]), hash([x, y, z, second]), hash([x0, y0, z, second])]
}

/// Value noise that tiles.
fn clouds(at: [f32; 3], seed: u32) -> f32 {
    let octave = |cells: u32| {
        let scaled = at.map(|coordinate| coordinate * cells as f32);
        let corner = |corner: u32| {
            let mut weight = 1.0;
            let [x, y, z] = [0, 1, 2].map(|axis| {
                let (far, t) = (corner >> axis & 1, scaled[axis].fract());
                let eased = t * t * (3.0 - 2.0 * t);
                weight *= if far == 1 { eased } else { 1.0 - eased };
                (scaled[axis] as u32 + far) % cells
            });
            if weight > 0.0 { weight * f32::from(hash([x, y, z, seed << 8 | cells])) / 255.0 } else { 0.0 }
        };
        (0..8).map(corner).sum::<f32>()
    };
    (octave(4) * 8.0 + octave(8) * 4.0 + octave(16) * 2.0 + octave(32)) / 15.0
}

fn sky([x, y, z]: [f32; 3]) -> [f32; 3] {
    const HORIZON: [f32; 3] = [0.86, 0.84, 0.8];
    if y < 0.0 {
        let is_dark = ((x / y).floor() + (z / y).floor()) % 2.0 != 0.0;
        return mix(HORIZON, if is_dark { [0.24, 0.2, 0.17] } else { [0.47, 0.41, 0.33] }, -y * 4.0 - 0.3);
    }
    let towards_sun = 0.48 * x + 0.6 * y - 0.64 * z;
    let glow = ((towards_sun - 0.85) / 0.14).max(0.0);
    mix(mix(HORIZON, [0.16, 0.38, 0.8], y.sqrt()), [1.0, 0.97, 0.85], glow * glow * glow)
}
