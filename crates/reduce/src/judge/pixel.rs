//! Runs a scene's pixel in the interpreter.

use triptych_frame::{Layout, Pass, face_inputs, has_state, replayed_moment};
use triptych_interp::{
    Finding, FindingKind, Frame, Player, STEP_BUDGET, Shader, Snapshot, Spirv, TRACE_LIMIT, Trace, is_kernel,
};
use triptych_pipeline::Built;
use triptych_scene::{Buffer, Inputs, Moment, Scene, View};

use super::build::{Build, Decoded};
use crate::Observed;

/// The size of a scene that states none.
const DEFAULT_SIZE: [u32; 2] = [512, 512];
/// A candidate may take this many times the steps of the best scene, and these few more. Beyond that it is taken to
/// have an endless loop, which would be slow to run to the end of the usual budget.
const STEP_GROWTH: u64 = 4;
const SPARE_STEPS: u64 = 1 << 14;
/// How many of the pixels that the shown one reads from passes are checked too.
const MOST_SOURCES: usize = 16;
/// A search for a finding ends after this many steps. Setting up a pixel costs about as much as a thousand.
const SEARCH_STEPS: usize = 1 << 26;
const SETUP_STEPS: usize = 1000;

pub struct Watcher {
    decoded: Decoded,
    player: Player,
    /// What the player has drawn its buffers of. An edit of the image alone leaves them as they are.
    played: Option<(Vec<Pass<Spirv>>, Moment)>,
}

/// The run of the shown pixel.
pub struct Watched<'a> {
    pub passes: Vec<Pass<Spirv>>,
    pub trace: Trace,
    /// Its faults, and those of the pixels that it reads.
    pub faults: Vec<String>,
    pub steps: u64,
    pixel: Pixel,
    end: Snapshot,
    file: u32,
    built: &'a Built,
}

/// One pixel of a pass, ready to run.
struct Pixel {
    shader: Shader,
    frame: Frame,
    at: [u32; 2],
}

fn layout(scene: &Scene) -> Layout {
    Layout::new(scene.view.size.unwrap_or(DEFAULT_SIZE))
}

fn middle(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side / 2)
}

/// Without its numbers, which change as the code around it goes.
fn kind_of_fault(finding: &Finding) -> Option<String> {
    let words = finding.message.split(": ").next()?.split(' ');
    let kind = Vec::from_iter(words.filter(|word| word.parse::<i64>().is_err())).join(" ");
    (finding.kind != FindingKind::Printed).then_some(kind)
}

impl Pixel {
    fn new(scene: &Scene, pass: &Pass<Spirv>, buffers: Vec<Buffer>, on_sheet: [u32; 2]) -> Result<Pixel, String> {
        let layout = layout(scene);
        let (face, at) = layout.locate(pass.kind, on_sheet);
        let inputs = Inputs { buffers, ..face_inputs(pass.kind, &pass.inputs, face) };
        let shader = pass.program.shader(&inputs).map_err(|error| error.message)?;
        let frame = Frame { size: layout.face(pass.kind), moment: layout.moment(pass.kind, scene.view.moment) };
        Ok(Pixel { shader, frame, at })
    }

    /// Fails unless it ends within the budget. `steps` is raised to those that it took.
    fn trace(&mut self, budget: u64, steps: &mut u64) -> Result<(Trace, Snapshot), String> {
        self.shader.step_budget = budget;
        self.shader.set_vertex_budget(budget);
        let (trace, end) = self.shader.trace(&self.frame, self.at);
        if trace.cut_short.is_some() && !self.shader.finishes(&self.frame, self.at) {
            return Err("the pixel does not end within its budget of steps".into());
        }
        *steps = (*steps).max(if trace.steps.len() < TRACE_LIMIT { trace.steps.len() as u64 } else { budget });
        Ok((trace, end))
    }

    /// On a mesh, those of the vertices that its fragment comes from.
    fn vertex_faults(&self, trace: &Trace, steps: &mut u64) -> Result<Vec<String>, String> {
        let mut faults = Vec::new();
        let Some((shader, covering)) = self.shader.vertex_shader().zip(trace.covering.as_ref()) else {
            return Ok(faults);
        };
        for (vertex, _) in &covering.vertices {
            let (trace, _) = shader.trace(&self.frame, [*vertex, covering.instance]);
            trace.cut_short.map_or(Ok(()), Err)?;
            *steps = (*steps).max(trace.steps.len() as u64);
            faults.extend(trace.findings.iter().filter_map(kind_of_fault));
        }
        Ok(faults)
    }
}

impl Watcher {
    pub fn new(decoded: Decoded) -> Watcher {
        Watcher { decoded, player: Player::default(), played: None }
    }

    /// Runs the scene's pixel, or else the middle one. `best_steps` are those of the best scene.
    pub fn watch<'a>(
        &mut self,
        scene: &Scene,
        builds: &'a [Build],
        best_steps: Option<u64>,
    ) -> Result<Watched<'a>, String> {
        let budget = best_steps.map_or(STEP_BUDGET, |steps| (steps * STEP_GROWTH + SPARE_STEPS).min(STEP_BUDGET));
        let mut steps = 0;
        let (passes, shown) = self.passes(scene, builds)?;
        let buffers = self.buffers(scene, &passes, shown, budget, &mut steps)?;
        let [width, height] = layout(scene).sheet(passes[shown].kind);
        let [x, y] = scene.view.pixel.unwrap_or(middle([width, height]));
        if x >= width || y >= height {
            return Err(format!("pixel {x},{y} is outside the picture, whose size is {width}x{height}"));
        }
        let mut pixel = Pixel::new(scene, &passes[shown], buffers, [x, y])?;
        let (trace, end) = pixel.trace(budget, &mut steps)?;

        let mut faults = Vec::from_iter(trace.findings.iter().filter_map(kind_of_fault));
        faults.extend(pixel.vertex_faults(&trace, &mut steps)?);
        let mut sources = Vec::from_iter(trace.lookups.iter().map(|lookup| (&lookup.pass, lookup.pixel)));
        sources.sort_unstable();
        sources.dedup();
        for (name, at) in sources.into_iter().take(MOST_SOURCES) {
            let Some(pass) = passes.iter().find(|pass| pass.name == *name && !is_kernel(&pass.program.words)) else {
                continue;
            };
            let (read, _) =
                Pixel::new(scene, pass, self.player.buffers_read_by(name), at)?.trace(budget, &mut steps)?;
            faults.extend(read.findings.iter().filter_map(kind_of_fault));
        }

        let file = scene.passes[scene.shown_pass()].shader().file;
        let built = &builds[scene.shown_pass()].built;
        Ok(Watched { passes, trace, faults, steps, pixel, end, file, built })
    }

    /// A pixel that has the finding, from ever finer grids over the picture.
    pub fn search(
        &mut self,
        scene: &Scene,
        builds: &[Build],
        is_wanted: &dyn Fn(&Finding) -> bool,
    ) -> Result<Option<[u32; 2]>, String> {
        let (passes, shown) = self.passes(scene, builds)?;
        let buffers = self.buffers(scene, &passes, shown, STEP_BUDGET, &mut 0)?;
        let Pixel { shader, frame, .. } = Pixel::new(scene, &passes[shown], buffers, [0, 0])?;
        let mut spent = 0;
        for at in coarse_to_fine(frame.size) {
            let (trace, _) = shader.trace(&frame, at);
            if trace.findings.iter().any(is_wanted) {
                return Ok(Some(at));
            }
            spent += trace.steps.len() + SETUP_STEPS;
            if spent > SEARCH_STEPS || trace.cut_short.is_some() {
                break;
            }
        }
        Ok(None)
    }

    /// The shown pass and those that it may read, and its index among them.
    fn passes(&self, scene: &Scene, builds: &[Build]) -> Result<(Vec<Pass<Spirv>>, usize), String> {
        let shown = scene.shown_pass();
        let reads_passes = scene.passes[shown].reads().next().is_some();
        let is_needed = |index: &usize| *index == shown || reads_passes && scene.passes[*index].kind.output().is_some();
        let needed = Vec::from_iter((0..scene.passes.len()).filter(is_needed));
        let passes = needed.iter().map(|index| builds[*index].ready(scene, *index, &self.decoded));
        let passes = passes.collect::<Result<_, _>>()?;
        Ok((passes, needed.partition_point(|index| *index < shown)))
    }

    /// What the shown pass reads of passes at the scene's moment.
    fn buffers(
        &mut self,
        scene: &Scene,
        passes: &[Pass<Spirv>],
        shown: usize,
        budget: u64,
        steps: &mut u64,
    ) -> Result<Vec<Buffer>, String> {
        let readable = Vec::from_iter(passes.iter().filter(|pass| pass.kind.output().is_some()).cloned());
        let Some(first) = readable.first().filter(|_| scene.passes[scene.shown_pass()].reads().next().is_some()) else {
            return Ok(Vec::new());
        };
        self.player.set_passes(passes.to_vec()).map_err(|fault| fault.error.message)?;
        // One pixel of each shows an endless loop before all of them are painted.
        for pass in readable.iter().filter(|pass| !is_kernel(&pass.program.words)) {
            let at = middle(layout(scene).sheet(pass.kind));
            Pixel::new(scene, pass, self.player.buffers_read_by(&pass.name), at)?.trace(budget, steps)?;
        }
        // Showing a buffer spares the painting of the image.
        let view = View { pass: Some(first.name.clone()), keys: scene.view.keys.clone(), ..View::default() };
        let now = scene.view.moment;
        let wanted = Some((readable, now));
        if self.played.take() != wanted {
            self.player.clear();
            for frame in if has_state(scene) { 0 } else { now.frame }..=now.frame {
                self.player.advance();
                let view = View { moment: replayed_moment(frame, &now), ..view.clone() };
                self.player.draw(layout(scene).picture, &view).map_err(|fault| fault.error.message)?;
            }
        }
        self.played = wanted;
        Ok(self.player.buffers_read_by(&passes[shown].name))
    }
}

/// The middle, and then every pixel once.
fn coarse_to_fine([width, height]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let coarsest = width.max(height).next_power_of_two();
    let grids = (0..=coarsest.ilog2()).map(move |level| coarsest >> level).flat_map(move |stride| {
        let rows = (0..height).step_by(stride as usize);
        let grid = rows.flat_map(move |y| (0..width).step_by(stride as usize).map(move |x| [x, y]));
        grid.filter(move |[x, y]| stride == coarsest || (x | y) & stride != 0)
    });
    std::iter::once(middle([width, height])).chain(grids)
}

impl Watched<'_> {
    /// The values just after a step, or at the end.
    pub fn observed(&self, step: Option<u32>) -> Observed {
        let Pixel { shader, frame, at } = &self.pixel;
        let earlier = step.map(|step| shader.snapshot(frame, *at, step));
        Observed::new(self.file, earlier.as_ref().unwrap_or(&self.end), &self.built.source_map)
    }

    /// The numbers of the output that the view shows.
    pub fn output(&self, view: &View) -> Vec<f64> {
        let outputs = &self.trace.outputs;
        let shown = outputs.iter().find(|output| Some(&output.name) == view.output.as_ref()).or(outputs.first());
        shown.map(|output| output.numbers.clone()).unwrap_or_default()
    }
}
