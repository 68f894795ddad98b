//! One pixel's run.

use std::cell::RefCell;
use std::rc::Rc;
use triptych_interp::{Error, Frame, Shader};
use triptych_protocol::{Finishes, Inspect, ListVertices, Run, Seek, Snapshot, Trace, VertexPage, WhyNothingLands};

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

/// Of the run's vertex if it has one, and otherwise of the pixel.
fn trace(shader: &Shader, frame: &Frame, question: &Inspect) -> (Trace, Snapshot) {
    match shader.vertex_shader().zip(question.run.view.vertex) {
        Some((shader, vertex)) => shader.trace(frame, vertex),
        None => shader.trace(frame, question.pixel),
    }
}

pub fn inspect(question: &Inspect) -> Result<Trace, String> {
    let (shader, frame) = prepare(&question.run).map_err(|error| error.message)?;
    let (trace, end) = trace(&shader, &frame, question);
    END.set(Some((question.clone(), end)));
    Ok(trace)
}

/// A module that cannot be run has an empty snapshot; its trace says why.
pub fn seek(Seek { inspect, step }: &Seek) -> Snapshot {
    let Ok((shader, frame)) = prepare(&inspect.run) else { return Snapshot::default() };
    match (step, END.take().filter(|(traced, _)| traced == inspect)) {
        (Some(step), _) => match shader.vertex_shader().zip(inspect.run.view.vertex) {
            Some((shader, vertex)) => shader.snapshot(&frame, vertex, *step),
            None => shader.snapshot(&frame, inspect.pixel, *step),
        },
        (None, Some((_, end))) => end,
        (None, None) => trace(&shader, &frame, inspect).1,
    }
}

pub fn finishes(Finishes(Inspect { run, pixel }): &Finishes) -> bool {
    prepare(run).is_ok_and(|(shader, frame)| shader.finishes(&frame, *pixel))
}

pub fn list_vertices(ListVertices(run): &ListVertices) -> Result<VertexPage, String> {
    let (shader, frame) = prepare(run).map_err(|error| error.message)?;
    let shader = shader.vertex_shader().ok_or("the pass has no vertex shader")?;
    let (vertex_count, instances) = (shader.setup.vertex_count, shader.setup.instances);
    let [vertex, instance] = run.view.vertex.unwrap_or_default();
    let first = vertex.min(vertex_count.saturating_sub(1)) / VertexPage::ROWS * VertexPage::ROWS;
    let table = shader.table(&frame, first..vertex_count.min(first + VertexPage::ROWS), instance);
    Ok(VertexPage { table, vertex_count, instances })
}

pub fn why_nothing_lands(WhyNothingLands(run): &WhyNothingLands) -> Option<String> {
    let (shader, frame) = prepare(run).ok()?;
    shader.why_nothing_lands(&frame)
}
