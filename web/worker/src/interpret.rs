//! One pixel's run.

use std::cell::RefCell;
use std::rc::Rc;
use triptych_interp::{Error, Frame, Shader};
use triptych_protocol::{Finishes, Inspect, Run, Seek, Snapshot, Trace};

// Questions come in runs on one shader. These only save time, and a worker that has lost them still answers.
thread_local! {
    static SHADER: RefCell<Option<(Run, Rc<Shader>)>> = const { RefCell::new(None) };
    /// The state at the end of the latest trace, which is asked for next.
    static END: RefCell<Option<(Inspect, Snapshot)>> = const { RefCell::new(None) };
}

fn prepare(run: &Run) -> Result<(Rc<Shader>, Frame), Error> {
    let is_same =
        |last: &Run| (&last.words, &last.inputs, last.zeroed_globals) == (&run.words, &run.inputs, run.zeroed_globals);
    let shader = match SHADER.take().filter(|(last, _)| is_same(last)) {
        Some((_, shader)) => shader,
        None => {
            let mut shader = Shader::new(&run.words, &run.inputs)?;
            shader.zeroed_globals = run.zeroed_globals;
            Rc::new(shader)
        }
    };
    SHADER.set(Some((run.clone(), shader.clone())));
    Ok((shader, Frame { size: run.size, moment: run.view.moment }))
}

pub fn inspect(question: &Inspect) -> Result<Trace, String> {
    let (shader, frame) = prepare(&question.run).map_err(|error| error.message)?;
    let (trace, end) = shader.trace(&frame, question.pixel);
    END.set(Some((question.clone(), end)));
    Ok(trace)
}

/// A module that cannot be run has an empty snapshot; its trace says why.
pub fn seek(Seek { inspect, step }: &Seek) -> Snapshot {
    let Ok((shader, frame)) = prepare(&inspect.run) else { return Snapshot::default() };
    match (step, END.take().filter(|(traced, _)| traced == inspect)) {
        (Some(step), _) => shader.snapshot(&frame, inspect.pixel, *step),
        (None, Some((_, end))) => end,
        (None, None) => shader.trace(&frame, inspect.pixel).1,
    }
}

pub fn finishes(Finishes(Inspect { run, pixel }): &Finishes) -> bool {
    prepare(run).is_ok_and(|(shader, frame)| shader.finishes(&frame, *pixel))
}
