//! Draws a clip, frame by frame, however long each takes.

use super::recorder::Recorder;
use crate::channels::Channels;
use crate::draw::{Offscreen, canvas};
use crate::model::{Dispatch, Frame, Ready};
use crate::sound;
use triptych_frame::Pass;
use triptych_frame::clip::{Shot, Span};
use triptych_frame::sound::{SAMPLE_RATE, blocks};
use triptych_scene::{Keys, Live, Moment, Texels};
use web_sys::Blob;

#[derive(Clone, PartialEq)]
pub struct Clip {
    /// The file's suffix.
    pub format: &'static str,
    pub span: Span,
    /// At the clip's size. A file of sound alone has none.
    pub frame: Option<Frame>,
    pub sound: Option<Pass<Ready>>,
    pub channels: Channels,
}

impl Clip {
    /// `report` hears the share of the work that is done.
    pub async fn record(&self, dispatch: Dispatch, report: impl Fn(f64)) -> Result<Blob, String> {
        let (for_sound, for_pictures) = (Offscreen::new(dispatch.clone())?, Offscreen::new(dispatch)?);
        let canvas = self.frame.as_ref().map(|frame| {
            canvas::resize(&for_pictures.canvas, frame.sheet());
            &for_pictures.canvas
        });
        let recorder = Recorder::open(self.format, canvas, self.span.fps, self.sound.is_some()).await?;

        let [first, count] = [self.span.start, self.span.seconds].map(|time| (time * f64::from(SAMPLE_RATE)).round());
        let blocks = self.sound.iter().flat_map(|sound| blocks(first as u32, count as u32).map(move |it| (sound, it)));
        let blocks = Vec::from_iter(blocks);
        let shots = self.frame.iter().flat_map(|frame| {
            self.span.shots(frame.view.moment, frame.course.has_state).map(move |shot| (frame, shot))
        });
        let shots = Vec::from_iter(shots);
        let steps = (blocks.len() + shots.len()) as f64;
        let mut done = 0.0;
        let mut step = || {
            done += 1.0;
            report(done / steps);
        };

        for (sound, block) in blocks {
            recorder.add_sound(&sound::samples(&for_sound, sound, block).await?).await?;
            step();
        }
        for (frame, Shot { moment, is_kept }) in shots {
            for_pictures.draw(self.frame_at(frame, moment).await).await?;
            if is_kept {
                recorder.add_picture().await?;
            }
            step();
        }
        recorder.finish().await
    }

    async fn frame_at(&self, present: &Frame, moment: Moment) -> Frame {
        let mut frame = present.clone();
        frame.view.moment = moment;
        let mut live = Vec::new();
        for source in present.live_texels().iter().filter_map(Texels::live) {
            live.extend(match source {
                Live::Keyboard => vec![Keys { pressed: Default::default(), ..frame.view.keys.clone() }.texels()],
                // Of the user's own sources, only a video file can be taken to any time.
                Live::Video => self.channels.advance(&[source], moment.time).await,
                _ => Channels::default().advance(&[source], moment.time).await,
            });
        }
        for pass in &mut frame.passes {
            let is_shown = |texels: &&Texels| pass.inputs.texels.iter().any(|old| old.id == texels.id);
            let shown = Vec::from_iter(live.iter().filter(is_shown).cloned());
            pass.inputs.refresh(&shown);
        }
        frame
    }
}
