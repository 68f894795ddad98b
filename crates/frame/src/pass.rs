//! A pass as it is handed to whatever runs it, and the sizes at which it runs.

use serde::{Deserialize, Serialize};
use triptych_scene::{Inputs, Moment, Number, PassKind, Pointer, Shape, View};

use crate::sound;

/// `P` is its program: lowered for the GPU, or as it is listed for the CPU.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass<P> {
    pub name: String,
    pub kind: PassKind,
    pub program: P,
    /// The program that draws what the view asks for, where [`needs_aside`] says so. Only the GPU needs it.
    pub aside: Option<P>,
    pub inputs: Inputs,
}

impl<P> Pass<P> {
    pub fn new(name: impl Into<String>, kind: PassKind, program: P, inputs: Inputs) -> Pass<P> {
        Pass { name: name.into(), kind, program, aside: None, inputs }
    }
}

/// Whether the view shows something other than what the pass keeps. That is then drawn apart, and spoils no buffer.
pub fn needs_aside(kind: PassKind, view: &View) -> bool {
    kind.output().is_some() && (view.drawn_id.is_some() || view.output.is_some())
}

/// A pixel of a pass's sheet, from the top left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub pass: String,
    pub pixel: [u32; 2],
}

/// An error, and the pass that it is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault<E> {
    pub pass: String,
    pub error: E,
}

/// The sizes at which the passes of a frame are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub picture: [u32; 2],
    pub cube_side: u32,
}

/// A pass that no texture can show is flat.
pub fn shape(kind: PassKind) -> Shape {
    kind.output().unwrap_or_default()
}

pub fn face_count(kind: PassKind) -> u32 {
    shape(kind).grid().into_iter().product()
}

impl Layout {
    /// Shadertoy's. Programs that keep data in the cube rely on it.
    pub const CUBE_SIDE: u32 = 1024;

    pub fn new(picture: [u32; 2]) -> Layout {
        Layout { picture, cube_side: Self::CUBE_SIDE }
    }

    /// The size that a pass's shader sees.
    pub fn face(self, kind: PassKind) -> [u32; 2] {
        match kind {
            PassKind::Compute | PassKind::Buffer | PassKind::Image => self.picture,
            PassKind::Cube => [self.cube_side; 2],
            PassKind::Sound => sound::BLOCK_SIZE,
        }
    }

    /// The size of all that a pass draws.
    pub fn sheet(self, kind: PassKind) -> [u32; 2] {
        shape(kind).sheet(self.face(kind))
    }

    /// The face that a pixel of the sheet is on, and its pixel there. Both are counted from the top left.
    pub fn locate(self, kind: PassKind, [x, y]: [u32; 2]) -> (u32, [u32; 2]) {
        let [width, height] = self.face(kind).map(|side| side.max(1));
        let [columns, rows] = shape(kind).grid();
        let column = (x / width).min(columns - 1);
        let row_from_top = (y / height).min(rows - 1);
        ((rows - 1 - row_from_top) * columns + column, [x - column * width, y - row_from_top * height])
    }

    /// The opposite of [`Self::locate`].
    pub fn on_sheet(self, kind: PassKind, face: u32, [x, y]: [u32; 2]) -> [u32; 2] {
        let size = self.face(kind);
        let [left, bottom] = shape(kind).corner(size, face);
        [left + x, self.sheet(kind)[1] - bottom - size[1] + y]
    }

    /// The moment as a pass sees it. A cube's faces are not of the picture's height, and yet get the same `iMouse`.
    pub fn moment(self, kind: PassKind, moment: Moment) -> Moment {
        let taller = f64::from(self.face(kind)[1]) - f64::from(self.picture[1]);
        let Pointer { hover, drag, click, .. } = moment.pointer;
        let [hover, drag, click] = [hover, drag, click].map(|place| place.map(|[x, y]| [x, y + taller]));
        Moment { pointer: Pointer { hover, drag, click, ..moment.pointer }, ..moment }
    }
}

/// For each face of a cube, the directions of its x, of its y, and of its centre.
const FACE_BASES: [[[i8; 3]; 3]; 6] = [
    [[0, 0, -1], [0, -1, 0], [1, 0, 0]],
    [[0, 0, 1], [0, -1, 0], [-1, 0, 0]],
    [[1, 0, 0], [0, 0, 1], [0, 1, 0]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, 1]],
    [[-1, 0, 0], [0, -1, 0], [0, 0, -1]],
];

/// What one face of a pass is fed.
pub fn face_inputs(kind: PassKind, inputs: &Inputs, face: u32) -> Inputs {
    let mut inputs = inputs.clone();
    if let Some(basis) = FACE_BASES.get(face as usize).filter(|_| kind == PassKind::Cube) {
        let numbers = basis.as_flattened().iter().map(|number| Number::from(f64::from(*number)));
        inputs.values.insert("iFaceBasis".into(), numbers.collect());
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faces_of_a_cube_fill_its_sheet_from_the_bottom_left() {
        let layout = Layout { picture: [7, 5], cube_side: 4 };
        assert_eq!(layout.sheet(PassKind::Cube), [12, 8]);
        for (on_sheet, face, pixel) in [([0, 7], 0, [0, 3]), ([9, 4], 2, [1, 0]), ([7, 3], 4, [3, 3])] {
            assert_eq!(layout.locate(PassKind::Cube, on_sheet), (face, pixel));
            assert_eq!(layout.on_sheet(PassKind::Cube, face, pixel), on_sheet);
        }
        assert_eq!(layout.locate(PassKind::Buffer, [6, 4]), (0, [6, 4]));
    }
}
