//! Why a vertex or a primitive is not in the picture.

use triptych_scene::Convention;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    NotFinite,
    Zero,
    Behind,
    TooNear,
    TooFar,
    Left,
    Right,
    Above,
    Below,
    /// Its corners are outside on different sides.
    Outside,
    CullDistance,
    Culled,
    TooSmall,
    /// It lies at the depth that the picture starts with.
    FailsDepth,
}

impl Fate {
    /// All that are true of a position, as [`super::raster::Raster`] holds it, the most telling first.
    pub fn all_of([x, y, z, w]: [f64; 4], is_top_down: bool) -> impl Iterator<Item = Fate> {
        let upward = if is_top_down { -y } else { y };
        let tests = [
            (![x, y, z, w].iter().all(|coordinate| coordinate.is_finite()), Fate::NotFinite),
            ([x, y, z, w] == [0.0; 4], Fate::Zero),
            (w <= 0.0, Fate::Behind),
            (z < 0.0, Fate::TooNear),
            (z > w, Fate::TooFar),
            (x < -w, Fate::Left),
            (x > w, Fate::Right),
            (upward > w, Fate::Above),
            (upward < -w, Fate::Below),
        ];
        tests.into_iter().filter_map(|(holds, fate)| holds.then_some(fate))
    }

    pub fn is_beside(self) -> bool {
        matches!(self, Fate::Left | Fate::Right | Fate::Above | Fate::Below)
    }

    /// What follows "is".
    pub fn phrase(self) -> &'static str {
        match self {
            Fate::NotFinite => "at a position that is NaN or infinite",
            Fate::Zero => "at (0, 0, 0, 0)",
            Fate::Behind => "behind the eye",
            Fate::TooNear => "before the near plane",
            Fate::TooFar => "beyond the far plane",
            Fate::Left => "left of the picture",
            Fate::Right => "right of the picture",
            Fate::Above => "above the picture",
            Fate::Below => "below the picture",
            Fate::Outside => "outside the picture",
            Fate::CullDistance => "dropped by gl_CullDistance",
            Fate::Culled => "culled",
            Fate::TooSmall => "too small to cover the centre of a pixel",
            Fate::FailsDepth => "at the farthest depth",
        }
    }

    pub fn advice(self, convention: Convention) -> &'static str {
        match (self, convention) {
            (Fate::NotFinite, _) => "Step through a vertex to see where that comes from.",
            (Fate::Zero, _) => "The shader may never set gl_Position, or a matrix may be zero.",
            (Fate::Behind, _) => "The w of gl_Position must be above 0.",
            (Fate::TooNear | Fate::TooFar, Convention::OpenGl) => "The z of gl_Position must be between -w and w.",
            (Fate::TooNear | Fate::TooFar, Convention::Vulkan) => {
                "In Vulkan the z of gl_Position must be between 0 and w."
            }
            (Fate::CullDistance, _) => "One of its distances is below 0 at all corners.",
            (Fate::Culled, _) => "A face is a front if its vertices go anticlockwise.",
            (Fate::TooSmall, _) => "Its corners may be at one place, or in one line.",
            (Fate::FailsDepth, _) => "That fails the depth test. A sky needs less-or-equal.",
            _ => "The x and y of gl_Position must be between -w and w.",
        }
    }
}
