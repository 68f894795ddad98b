//! Counts a frame's instructions, a slice at a time.

use crate::paint::now;
use std::cell::RefCell;
use triptych_interp::profile::{Profiler, heat_colour};
use triptych_interp::{Frame, Spirv};
use triptych_protocol::{Count, Counted};

/// Each slice ends in a new heat map and new tables.
const SLICE_MS: f64 = 200.0;
/// The most pixels on a side of the heat map.
const MAP_SIDE: u32 = 512;

thread_local! {
    static UNDER_WAY: RefCell<Option<(Count, Profiler)>> = const { RefCell::new(None) };
}

pub fn count(question: &Count) -> Result<Counted, String> {
    let run = &question.run;
    let mut profiler = match UNDER_WAY.take().filter(|(asked, _)| asked == question) {
        Some((_, profiler)) => profiler,
        None => {
            let program = Spirv { words: run.words.to_vec(), zeroed_globals: run.zeroed_globals };
            let frame = Frame { size: run.size, moment: run.view.moment };
            Profiler::new(&program, &run.inputs, frame).map_err(|error| error.message)?
        }
    };
    let deadline = now() + SLICE_MS;
    let is_done = profiler.step(|| now() > deadline);

    let profile = profiler.profile();
    let scale = run.size[0].max(run.size[1]).div_ceil(MAP_SIDE);
    let map_size = run.size.map(|side| side.div_ceil(scale));
    let colours = profiler.costs(map_size).into_iter().map(|cost| heat_colour(cost, profile.range));
    let map = Vec::from_iter(colours).into_flattened().into();
    UNDER_WAY.set((!is_done).then(|| (question.clone(), profiler)));
    Ok(Counted { profile, map, map_size, is_done })
}
