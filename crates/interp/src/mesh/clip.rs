//! Cuts primitives at the near and far planes, and far enough outside the picture that coordinates stay small.

use std::array::from_fn;

/// How many times the picture's width and height are kept.
const GUARD: f64 = 16.0;

/// A point is inside a plane if its product with the plane is not negative.
const PLANES: [[f64; 4]; 6] = [
    [0.0, 0.0, 1.0, 0.0],
    [0.0, 0.0, -1.0, 1.0],
    [1.0, 0.0, 0.0, GUARD],
    [-1.0, 0.0, 0.0, GUARD],
    [0.0, 1.0, 0.0, GUARD],
    [0.0, -1.0, 0.0, GUARD],
];

#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: [f64; 4],
    /// The share that each vertex of the whole primitive has in it.
    pub weights: [f64; 3],
}

impl Corner {
    fn distance(&self, plane: [f64; 4]) -> f64 {
        (0..4).map(|axis| self.position[axis] * plane[axis]).sum()
    }

    /// It is always found from the inside, so that two triangles cut the edge that they share at one place.
    fn towards(&self, outside: &Corner, plane: [f64; 4]) -> Corner {
        let share = self.distance(plane) / (self.distance(plane) - outside.distance(plane));
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Corner {
            position: from_fn(|axis| mix(self.position[axis], outside.position[axis])),
            weights: from_fn(|vertex| mix(self.weights[vertex], outside.weights[vertex])),
        }
    }
}

/// Leaves what is inside of a point, a line or a polygon.
pub fn clip(corners: &mut Vec<Corner>) {
    let is_polygon = corners.len() > 2;
    for plane in PLANES {
        let is_inside = |corner: &Corner| corner.distance(plane) >= 0.0;
        if corners.iter().all(is_inside) {
            continue;
        }
        let before = std::mem::take(corners);
        for (index, corner) in before.iter().enumerate() {
            corners.extend(is_inside(corner).then_some(*corner));
            let next = before.get(index + 1).or(before.first().filter(|_| is_polygon));
            match next.map(|next| (next, is_inside(corner), is_inside(next))) {
                Some((next, true, false)) => corners.push(corner.towards(next, plane)),
                Some((next, false, true)) => corners.push(next.towards(corner, plane)),
                _ => {}
            }
        }
    }
    // Only the eye itself is inside every plane with a w of 0.
    corners.retain(|corner| corner.position[3] > 0.0);
}
