//! Values that follow the clock, the pointer and the picture's size.

use triptych_ir::reflect::Origin;
use triptych_scene::Moment;

/// One picture to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub size: [u32; 2],
    pub moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feed {
    Time,
    LoopingTime {
        loop_ms: u32,
    },
    Delta,
    FrameCount,
    FrameRate,
    Date,
    /// Width, height and their reciprocals.
    Size,
    /// Width, height and the pixels' aspect ratio, which is 1.
    Resolution,
    /// The reciprocals, then width and height.
    PixelSize,
    Viewport,
    Aspect,
    /// The pointer in pixels.
    Pointer,
    /// The pointer from 0 to 1.
    UnitPointer,
    /// Shadertoy's `iMouse`.
    Drag,
}

impl Feed {
    pub fn value(self, frame: &Frame, origin: Origin) -> [f64; 4] {
        let [width, height] = frame.size.map(f64::from);
        let Moment { time, delta, frame: count, date, pointer, .. } = frame.moment;
        let delta = if delta > 0.0 { delta } else { 1.0 / 60.0 };
        let orient = |[x, y]: [f64; 2]| [x, if origin == Origin::LowerLeft { height - y } else { y }];
        let [x, y] = pointer.hover.or(pointer.drag).map_or([width / 2.0, height / 2.0], orient);
        match self {
            Feed::Time => [time; 4],
            Feed::LoopingTime { loop_ms } => [time.rem_euclid(f64::from(loop_ms) / 1000.0); 4],
            Feed::Delta => [delta; 4],
            Feed::FrameCount => [count.into(); 4],
            Feed::FrameRate => [1.0 / delta; 4],
            Feed::Date => date.unwrap_or([2000.0, 0.0, 1.0, time]),
            Feed::Size => [width, height, 1.0 / width, 1.0 / height],
            Feed::Resolution => [width, height, 1.0, 1.0],
            Feed::PixelSize => [1.0 / width, 1.0 / height, width, height],
            Feed::Viewport => [0.0, 0.0, width, height],
            Feed::Aspect => [width / height; 4],
            Feed::Pointer => [x, y, 0.0, 0.0],
            Feed::UnitPointer => [x / width, y / height, 0.0, 0.0],
            Feed::Drag => {
                let ([x, y], [z, w]) = (pointer.drag.map_or([0.0; 2], orient), pointer.click.map_or([0.0; 2], orient));
                let signed = |value: f64, positive| if positive { value } else { 0.0 - value };
                [x, y, signed(z, pointer.down), signed(w, pointer.pressed)]
            }
        }
    }

    /// What the Inputs panel says that the value follows.
    pub fn source(self) -> &'static str {
        match self {
            Feed::Time | Feed::LoopingTime { .. } | Feed::Delta | Feed::FrameCount | Feed::FrameRate | Feed::Date => {
                "time"
            }
            Feed::Size | Feed::Resolution | Feed::PixelSize | Feed::Viewport | Feed::Aspect => "size",
            Feed::Pointer | Feed::UnitPointer | Feed::Drag => "pointer",
        }
    }
}
