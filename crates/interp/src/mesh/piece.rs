//! A triangle in the picture. A clipped triangle is several, and a point or a line is two.
//!
//! Corners are rounded to a 256th of a pixel, as GPUs round them, and coverage is then exact. So triangles that share an
//! edge leave no gap, and cover no pixel twice.

use std::array::from_fn;

use super::clip::Corner;

pub const SUBPIXELS: i64 = 256;

/// A corner in the picture, whose rows count as `gl_FragCoord.y` does.
#[derive(Clone, Copy)]
pub struct Projected {
    /// In subpixels.
    pub at: [i64; 2],
    depth: f64,
    inverse_w: f64,
    weights: [f64; 3],
}

impl Projected {
    pub fn new(Corner { position, weights }: Corner, size: [u32; 2]) -> Projected {
        let [_, _, z, w] = position;
        let pixels = |axis: usize| (position[axis] / w + 1.0) / 2.0 * f64::from(size[axis]);
        // Clipping has kept it well within this.
        let subpixels = |axis| (pixels(axis).clamp(-1e6, 1e6) * SUBPIXELS as f64).round() as i64;
        Projected { at: from_fn(subpixels), depth: z / w, inverse_w: w.recip(), weights }
    }

    pub fn moved(self, by: [i64; 2]) -> Projected {
        Projected { at: from_fn(|axis| self.at[axis] + by[axis]), ..self }
    }
}

/// Twice the area, which is positive if the corners go clockwise while row 0 is at the top.
pub fn area([a, b, c]: [[i64; 2]; 3]) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

#[derive(Clone, Copy)]
pub struct Piece {
    /// Counted through all instances.
    pub primitive: u32,
    pub is_front: bool,
    /// The first and the last column, and the first and the last row, whose centres it may cover.
    pub bounds: [[u32; 2]; 2],
    /// Their area is positive.
    corners: [Projected; 3],
}

/// What a piece has at one place.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub depth: f64,
    pub inverse_w: f64,
    /// The share of each vertex of the primitive, with perspective.
    pub weights: [f64; 3],
}

impl Piece {
    /// `None` if it has no area, or no pixel's centre is within its bounds.
    pub fn new(primitive: u32, is_front: bool, mut corners: [Projected; 3], size: [u32; 2]) -> Option<Piece> {
        match area(corners.map(|corner| corner.at)) {
            0 => return None,
            ..0 => corners.swap(1, 2),
            _ => {}
        }
        let along = |axis: usize| {
            let places = corners.map(|corner| corner.at[axis] - SUBPIXELS / 2);
            let first = (places.into_iter().min()? + SUBPIXELS - 1).div_euclid(SUBPIXELS).max(0);
            let last = places.into_iter().max()?.div_euclid(SUBPIXELS).min(i64::from(size[axis]) - 1);
            (first <= last).then_some([first as u32, last as u32])
        };
        Some(Piece { primitive, is_front, bounds: [along(0)?, along(1)?], corners })
    }

    /// The ends of the edge that is opposite a corner.
    fn edge(&self, corner: usize) -> [[i64; 2]; 2] {
        [1, 2].map(|further| self.corners[(corner + further) % 3].at)
    }

    /// A centre that is exactly on an edge is covered if that is a top or a left edge.
    pub fn covers(&self, pixel: [u32; 2]) -> bool {
        (0..3).all(|corner| {
            let [from, to] = self.edge(corner);
            let is_top_or_left = to[1] < from[1] || to[1] == from[1] && to[0] > from[0];
            area([from, to, centre(pixel)]) >= i64::from(!is_top_or_left)
        })
    }

    /// `at` is in subpixels, and may be outside, as the pixels that give a quad its derivatives are.
    pub fn sample(&self, at: [i64; 2]) -> Sample {
        let whole = area(self.corners.map(|corner| corner.at)) as f64;
        let shares: [f64; 3] = from_fn(|corner| {
            let [from, to] = self.edge(corner);
            area([from, to, at]) as f64 / whole
        });
        let mix = |of: &dyn Fn(&Projected) -> f64| {
            (0..3).map(|corner| shares[corner] * of(&self.corners[corner])).sum::<f64>()
        };
        let inverse_w = mix(&|corner| corner.inverse_w);
        let weights = from_fn(|vertex| mix(&|corner| corner.weights[vertex] * corner.inverse_w) / inverse_w);
        Sample { depth: mix(&|corner| corner.depth), inverse_w, weights }
    }

    pub fn depths(&self) -> [f64; 3] {
        self.corners.map(|corner| corner.depth)
    }
}

pub fn centre(pixel: [u32; 2]) -> [i64; 2] {
    pixel.map(|at| i64::from(at) * SUBPIXELS + SUBPIXELS / 2)
}
