//! The state with all that the worker derives from it.

use super::build::fix_options;
use super::frame::{any_drawn, drawn_builds};
use super::state::State;
use super::{Action, Build, Dispatch, Focus, Frame, Link, Reading, Shared, Tab, inspection, use_builds};
use crate::browser::worker::{Answer, later, use_answer_by};
use crate::channels::{use_playing, use_stand_ins};
use crate::contexts::use_provided;
use std::rc::Rc;
use triptych_frame::{Layout, has_state};
use triptych_protocol::{Form, Module, Optimise, Optimised, Output, Place, Role, Run, Running, Seek, Snapshot, Trace};
use triptych_scene::{Dialect, File, Inputs, Live, MAX_SIZE, Pass, PassKind, Pointer, Program, Scene, View};
use yew::prelude::*;

/// The size of a picture that has no pane to fit.
const UNFITTED_SIZE: [u32; 2] = [640, 400];

pub type Workbench = Shared<Bench>;

/// A run, and the state at its chosen step.
type Traced = (Answer<Result<Trace, String>>, Answer<Snapshot>);

pub struct Bench {
    pub state: State,
    /// Gives the state as the latest action left it, which the next render has yet to see.
    pub latest: UseReducerHandle<State>,
    pub dispatch: Dispatch,
    /// One for each pass.
    pub builds: Vec<Build>,
    pub pinned_builds: Vec<Build>,
    /// That of the listed shader.
    pub build: Build,
    /// That of the pinned scene's pass of the same name, or else of its final one.
    pub pinned: Build,
    /// `None` until every pass is ready to run.
    pub frame: Option<Frame>,
    /// While the inspector waits for what the shown pass read from passes: what takes that, from whatever drew it.
    pub set_reading: Option<UseStateSetter<Option<Shared<Reading>>>>,
    /// What it gave, for the present frame.
    pub reading: Option<Shared<Reading>>,
    /// Takes the trace and the values of a kernel's invocation, which the code for kernels asks for.
    pub set_invocation: UseStateSetter<Traced>,
    /// What the inspector runs.
    pub inspected: Option<Run>,
    pub trace: Answer<Result<Trace, String>>,
    pub snapshot: Answer<Snapshot>,
    /// Of the listed pass, while its tab is open.
    pub optimised: Answer<Result<Rc<Optimised>, String>>,
    /// The step that is shown until the user chooses one, if that is not the end.
    pub resting_step: Option<u32>,
    pub canvas: NodeRef,
}

#[hook]
pub fn use_workbench<F>(first_scene: F) -> Workbench
where
    F: FnOnce() -> Scene,
{
    let handle = use_reducer(|| State::new(first_scene()));
    let state = (*handle).clone();
    let scene = &state.scene;
    use_playing(&state.channels, !scene.view.paused && state.visible);
    let builds = use_builds(Some(scene), scene.view.drawn_id, state.opened, &state.channels);
    let stand_ins = use_stand_ins();
    let pinned_builds = use_builds(scene.pinned.as_deref(), None, state.opened, &stand_ins);
    let frame = Frame::new(scene, &builds, &scene.view, size_of(&state));

    let reading = use_state(|| None::<Shared<Reading>>);
    let pass = &scene.passes[state.pass];
    let is_kernel = builds[state.pass].is_kernel();
    let present = (*reading).clone().filter(|it| Some(&it.frame) == frame.as_ref() && it.pass == pass.name);
    let buffers = match pass.reads().next() {
        Some(_) => present.as_ref().map(|it| it.buffers.clone()),
        None => Some(Vec::new()),
    };
    let set_reading = (is_kernel || buffers.is_none()).then(|| reading.setter());
    let pixel = if state.lists_vertex { scene.view.vertex.map(|_| [0; 2]) } else { pixel_of(&state) };
    let mut inspect = pixel.filter(|_| !is_kernel).and_then(|pixel| {
        let view = View { moment: scene.view.moment, ..View::default() };
        let inputs = Inputs { buffers: buffers?, ..scene.inputs(state.pass) };
        Some(inspection(pass.kind, builds[state.pass].run(&inputs, view, size_of(&state))?, pixel))
    });
    inspect.iter_mut().for_each(|inspect| inspect.run.view.vertex = scene.view.vertex);
    let inspected = inspect.as_ref().map(|inspect| inspect.run.clone());
    let trace = use_answer_by(later::inspect, inspect.clone());
    let resting_step = resting_step(&builds[state.pass], &trace).filter(|_| !state.lists_vertex);
    let snapshot =
        use_answer_by(later::seek, inspect.map(|inspect| Seek { inspect, step: scene.view.step.or(resting_step) }));

    let invocation = use_state_eq(Default::default);
    let (trace, snapshot) = if is_kernel { Clone::clone(&*invocation) } else { (trace, snapshot) };
    let build = &builds[state.pass];
    let listed = if state.lists_vertex { &build.vertex_module } else { &build.module };
    let to_optimise = listed.as_ref().filter(|_| Tab::of(scene) == Tab::Optimised);
    let optimised = use_answer_by(
        later::optimise,
        to_optimise.map(|module| Optimise {
            words: module.words.clone(),
            places: module.instructions.iter().map(|instruction| instruction.origin).collect(),
        }),
    );

    let canvas = use_node_ref();
    // The same workbench is given again until one of its parts has changed.
    let parts = (state.actions, builds, pinned_builds, trace, snapshot, optimised, set_reading, present);
    let bench = use_memo(parts, move |parts| {
        let (_, builds, pinned_builds, trace, snapshot, optimised, set_reading, reading) = parts.clone();
        let twin = state.scene.pinned.as_ref().map(|it| it.pass_named(&state.listed).unwrap_or(it.final_pass()));
        let listed = |build: &Build| if state.lists_vertex { build.of_vertex() } else { build.clone() };
        Bench {
            build: listed(&builds[state.pass]),
            pinned: twin.map(|twin| listed(&pinned_builds[twin])).unwrap_or_default(),
            inspected,
            builds,
            pinned_builds,
            frame,
            set_reading,
            reading,
            set_invocation: invocation.setter(),
            dispatch: handle.dispatcher(),
            latest: handle,
            state,
            trace,
            snapshot,
            optimised,
            resting_step,
            canvas,
        }
    });
    Shared::from(bench)
}

/// The workbench of the page or embed that a component is in.
#[hook]
pub fn use_bench() -> Workbench {
    use_provided()
}

/// Shadertoy's `main` is ours, so such a run is shown at the last step of the user's own code.
fn resting_step(build: &Build, trace: &Answer<Result<Trace, String>>) -> Option<u32> {
    let is_wrapped = build.compiled.get()?.resolved?.dialect == Dialect::Shadertoy;
    let trace =
        trace.get()?.as_ref().ok().filter(|trace| is_wrapped && trace.cut_short.is_none() && !trace.discarded)?;
    let returned = trace.steps.iter().rposition(|&instruction| build.role(instruction) == Role::Call)?;
    returned.checked_sub(1).map(|step| step as u32)
}

fn size_of(state: &State) -> [u32; 2] {
    state.scene.view.size.or(state.fitted).unwrap_or(UNFITTED_SIZE).map(|side| side.clamp(1, MAX_SIZE))
}

fn sheet_of(state: &State) -> [u32; 2] {
    Layout::new(size_of(state)).sheet(state.scene.passes[state.scene.shown_pass()].kind)
}

fn pixel_of(state: &State) -> Option<[u32; 2]> {
    let [width, height] = sheet_of(state);
    state.scene.view.pixel.map(|[x, y]| [x.min(width - 1), y.min(height - 1)])
}

impl Bench {
    pub fn scene(&self) -> &Scene {
        &self.state.scene
    }

    /// The pass that is listed.
    pub fn pass(&self) -> &Pass {
        &self.scene().passes[self.state.pass]
    }

    /// That of the listed shader alone. A pair's dialect follows from both shaders, so it is stated.
    pub fn program(&self) -> Program {
        let mut program = self.scene().program(self.state.pass);
        if let Some(vertex) = program.vertex.take() {
            program = if self.state.lists_vertex { *vertex } else { program };
            program.options.dialect = self.build.compiled.get().and_then(|it| it.resolved).map(|it| it.dialect);
        }
        program
    }

    pub fn inputs(&self) -> Inputs {
        self.scene().inputs(self.state.pass)
    }

    /// The file that the editor shows.
    pub fn file(&self) -> &File {
        self.scene().files.get(self.scene().view.file as usize).unwrap_or(self.scene().main_file())
    }

    /// The scene as it looks at this instant, with nothing left to the opener's release or window that matters.
    pub fn scene_to_share(&self) -> Scene {
        let mut scene = self.scene().clone();
        scene.view.moment = self.state.moment();
        scene.view.keys = self.state.channels.keyboard.keys();
        // The pointer and the inspected pixel are counted in pixels, which mean the same only at the same size.
        // So is what builds up in buffers.
        let has_pointed = self.reads_pointer() && scene.view.moment.pointer != Pointer::default();
        if self.is_inspecting() || has_pointed || has_state(&scene) {
            scene.view.size = Some(self.size());
            scene.view.pixel = self.pixel();
        }
        fix_options(&mut scene, &self.builds);
        if let Some(pinned) = &mut scene.pinned {
            fix_options(pinned, &self.pinned_builds);
        }
        scene
    }

    pub fn send(&self, action: Action) {
        self.dispatch.dispatch(action);
    }

    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatch = self.dispatch.clone();
        Callback::from(move |event| dispatch.dispatch(action(event)))
    }

    /// The build of the pass that the picture shows.
    pub fn shown(&self) -> &Build {
        &self.builds[self.scene().shown_pass()]
    }

    /// The builds of the passes that the picture depends on.
    pub fn drawn_builds(&self) -> impl Iterator<Item = &Build> {
        drawn_builds(self.scene(), &self.builds).map(|(_, build)| build)
    }

    /// Whether one of them has errors, so that any picture is that of an earlier source.
    pub fn is_picture_stale(&self) -> bool {
        self.drawn_builds().any(Build::is_broken)
    }

    pub fn is_compiled(&self) -> bool {
        self.drawn_builds().all(|build| build.compiled.fresh)
    }

    pub fn has_modules(&self) -> bool {
        self.drawn_builds().all(|build| build.module.is_some())
    }

    /// Whether the shown pass's stage is one that is only listed, or a vertex shader that has no fragment shader.
    pub fn is_unrun(&self) -> bool {
        self.shown().module.as_ref().is_some_and(|module| module.running != Running::Alone)
    }

    /// Whether a drag on the picture turns the camera.
    pub fn orbits(&self) -> bool {
        self.pixel().is_none() && any_drawn(self.scene(), &self.builds, |module| module.reads_camera)
    }

    pub fn reads_pointer(&self) -> bool {
        any_drawn(self.scene(), &self.builds, |module| module.reads_pointer)
    }

    /// That of the listed pass.
    pub fn module(&self) -> Option<&Module> {
        self.build.module.as_deref()
    }

    /// Whether there is anything to play.
    pub fn is_animated(&self) -> bool {
        let scene = self.scene();
        has_state(scene)
            || self.has_sound()
            || !scene.live_sources().is_empty()
            || any_drawn(scene, &self.builds, |module| module.reads_time)
    }

    pub fn has_sound(&self) -> bool {
        self.scene().passes.iter().any(|pass| pass.kind == PassKind::Sound)
    }

    pub fn reads_keys(&self) -> bool {
        self.scene().live_sources().contains(&Live::Keyboard)
    }

    /// Whether a plain click goes to the shader, or gives it the keys, and so does not start inspecting.
    pub fn takes_clicks(&self) -> bool {
        (self.reads_pointer() || self.reads_keys()) && self.sheet() == self.size()
    }

    /// The module, if its origins are places in the present source.
    pub fn mapped_module(&self) -> Option<&Module> {
        self.module().filter(|_| !self.build.is_broken())
    }

    pub fn origin(&self, instruction: u32) -> Option<Place> {
        self.build.origin(instruction)
    }

    /// Whether the source pane holds a listing, and not source.
    pub fn is_listing(&self) -> bool {
        self.build.compiled.get().is_some_and(|compiled| compiled.form == Form::Listing)
    }

    /// Whether the user has marked the line where a place begins.
    pub fn is_highlighted(&self, Place { file, range }: Place) -> bool {
        let highlights = &self.scene().view.highlights;
        highlights.iter().any(|each| each.file == file && (each.first..=each.last).contains(&(range.start.line + 1)))
    }

    /// "line 12", with the file's name unless it is the listed shader.
    pub fn name_place(&self, place: Place) -> String {
        let line = place.range.start.line + 1;
        match self.scene().files.get(place.file as usize).filter(|_| !self.pass().has_file(place.file)) {
            Some(file) => format!("{}, line {line}", file.name),
            None => format!("line {line}"),
        }
    }

    /// The main file's name without its folder and suffix, for downloads.
    pub fn stem(&self) -> &str {
        let name = self.scene().main_file().name.rsplit('/').next().unwrap_or_default();
        name.split('.').find(|part| !part.is_empty()).unwrap_or("shader")
    }

    pub fn size(&self) -> [u32; 2] {
        size_of(&self.state)
    }

    /// The size of what the picture shows, in which its pixels are counted. That of a cube is a sheet of six faces.
    pub fn sheet(&self) -> [u32; 2] {
        sheet_of(&self.state)
    }

    pub fn pixel(&self) -> Option<[u32; 2]> {
        pixel_of(&self.state)
    }

    pub fn is_inspecting(&self) -> bool {
        self.scene().view.is_inspecting()
    }

    /// The output that is drawn.
    pub fn output(&self) -> Option<&Output> {
        let outputs = &self.shown().lowered()?.outputs;
        outputs.iter().find(|output| Some(&output.name) == self.scene().view.output.as_ref()).or(outputs.first())
    }

    pub fn trace(&self) -> Option<&Trace> {
        self.trace.get()?.as_ref().ok()
    }

    /// The values at the inspected pixel.
    pub fn values(&self) -> Option<&Snapshot> {
        self.snapshot.get().filter(|_| self.trace().is_some())
    }

    /// The instruction that the inspector has stepped to.
    pub fn current_instruction(&self) -> Option<u32> {
        let kept = self.trace()?.steps.get(self.scene().view.step? as usize).copied();
        kept.or_else(|| self.snapshot.get().filter(|_| self.snapshot.fresh)?.instruction)
    }

    /// The instruction at the caret, in either pane, or else the current one.
    pub fn chosen_instruction(&self, caret: Option<Focus>) -> Option<u32> {
        let at_caret = || Some(Link::new(caret?, &self.mapped_module()?.instructions)?.instruction);
        at_caret().or(self.current_instruction())
    }
}
