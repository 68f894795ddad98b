//! Keeps the speaker in step with the clock. One loop draws the blocks that lie ahead, and another hands them over, so
//! that a slow block never delays a pause.

use super::samples;
use super::speaker::Speaker;
use crate::browser;
use crate::draw::Offscreen;
use crate::model::{Clock, Ready};
use futures::future::{Either, select};
use gloo::timers::future::sleep;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::pin::pin;
use std::time::Duration;
use triptych_frame::Pass;
use triptych_frame::sound::{SAMPLE_RATE, blocks_to_play};

const PULSE: Duration = Duration::from_millis(25);
/// The sound is moved only when it is this many seconds from the clock, because a move can be heard.
const DRIFT: f64 = 0.15;

/// Samples, by the number of the first.
type Drawn = RefCell<BTreeMap<u32, Vec<[f32; 2]>>>;

/// While it lives the clock keeps real time, and when it ends the speaker falls silent.
struct Following<'a> {
    speaker: &'a Speaker,
    clock: &'a Clock,
}

impl Drop for Following<'_> {
    fn drop(&mut self) {
        self.speaker.0.stop();
        self.clock.set_heard(false);
    }
}

/// Plays until it is dropped, or gives the reason why it cannot.
pub async fn follow(speaker: &Speaker, clock: &Clock, sound: &Pass<Ready>, offscreen: &Offscreen) -> String {
    let following = Following { speaker, clock };
    let drawn = Drawn::default();
    match select(pin!(draw_ahead(clock, sound, offscreen, &drawn)), pin!(following.hand_over(&drawn))).await {
        Either::Left((why, _)) | Either::Right((why, _)) => why,
    }
}

async fn draw_ahead(clock: &Clock, sound: &Pass<Ready>, offscreen: &Offscreen, drawn: &Drawn) -> String {
    loop {
        let wanted = blocks_to_play(clock.moment().time);
        drawn.borrow_mut().retain(|first, _| wanted.iter().any(|block| block.first == *first));
        let missing = wanted.into_iter().find(|block| !drawn.borrow().contains_key(&block.first));
        match missing {
            Some(block) => match samples(offscreen, sound, block).await {
                Ok(samples) => _ = drawn.borrow_mut().insert(block.first, samples),
                Err(why) => return why,
            },
            None => sleep(PULSE).await,
        }
    }
}

impl Following<'_> {
    async fn hand_over(&self, drawn: &Drawn) -> String {
        let (speaker, rate) = (&self.speaker.0, f64::from(SAMPLE_RATE));
        // When the scene's time was 0 on the speaker's clock, and the blocks that have been given to it since.
        let mut origin = None::<f64>;
        let mut given = Vec::new();
        loop {
            self.clock.set_heard(true);
            let wanted = speaker.now().zip(self.clock.running_time(browser::now())).map(|(now, time)| now - time);
            if wanted.zip(origin).is_none_or(|(wanted, origin)| (wanted - origin).abs() > DRIFT) {
                speaker.stop();
                given.clear();
                // Blocks that start on a sample meet without a click.
                origin = wanted.map(|seconds| (seconds * rate).round() / rate);
            }
            for (first, samples) in drawn.borrow().iter() {
                if let Some(origin) = origin.filter(|_| !given.contains(first)) {
                    speaker.play(samples.as_flattened(), origin + f64::from(*first) / rate);
                    given.push(*first);
                }
            }
            sleep(PULSE).await;
        }
    }
}
