//! All that one frame of a scene depends on, ready to run.

use super::{Build, Shared};
use crate::browser::worker::Answer;
use std::rc::Rc;
use triptych_frame::sound::Block;
use triptych_frame::{Course, Layout, Pass, face_inputs, has_state, needs_aside};
use triptych_protocol::{Code, Inspect, Lowered, Module, Refusal, Run};
use triptych_scene::{Buffer, Moment, PassKind, Pointer, Scene, Storage, Texels, View};

#[derive(Clone, PartialEq)]
pub struct Frame {
    /// In order. Sound is no part of a frame, unless its samples are what is shown.
    pub passes: Vec<Pass<Ready>>,
    /// The index of the pass that is drawn, among those.
    shown: usize,
    /// Only what changes the picture.
    pub view: View,
    pub size: [u32; 2],
    pub course: Course,
}

/// A module for both ways of running it.
#[derive(Clone, PartialEq)]
pub struct Ready {
    pub code: Code,
    pub is_kernel: bool,
    pub lowered: Result<Shared<Lowered>, Refusal>,
}

/// The outputs of passes, exactly as the listed pass read them in a frame.
pub struct Reading {
    pub frame: Frame,
    pub pass: String,
    pub buffers: Vec<Buffer>,
    /// For a kernel, what it started from and what it left.
    pub storage: Option<[Vec<Storage>; 2]>,
}

/// The builds of the passes that make up a frame.
pub fn drawn_builds<'a>(scene: &'a Scene, builds: &'a [Build]) -> impl Iterator<Item = (usize, &'a Build)> {
    let is_drawn = |index: usize| scene.passes[index].kind != PassKind::Sound || index == scene.shown_pass();
    builds.iter().enumerate().filter(move |(index, _)| is_drawn(*index))
}

/// Whether the module of any of those passes is so.
pub fn any_drawn(scene: &Scene, builds: &[Build], is_so: fn(&Module) -> bool) -> bool {
    drawn_builds(scene, builds).any(|(_, build)| build.module.as_deref().is_some_and(is_so))
}

impl Ready {
    /// `None` until the module is lowered.
    fn new(module: &Module, answer: &Answer<Result<Rc<Lowered>, Refusal>>) -> Option<Ready> {
        let crashed = |reason| Err(Refusal::of_gpu(format!("Translating the module for the GPU failed: {reason}")));
        let lowered = answer.get().filter(|_| answer.fresh).cloned().map(|lowered| lowered.map(Shared::from));
        let lowered = lowered.or_else(|| answer.failure.as_ref().map(crashed))?;
        Some(Ready {
            code: Code { words: module.words.clone(), zeroed_globals: module.zeroed_globals },
            is_kernel: module.is_kernel,
            lowered,
        })
    }
}

/// `view` is given only for the pass that is shown.
fn ready_pass(scene: &Scene, index: usize, build: &Build, view: Option<&View>) -> Option<Pass<Ready>> {
    let module = build.module.as_deref()?;
    let kind = scene.passes[index].kind;
    let aside = match view.filter(|view| needs_aside(kind, view)) {
        Some(view) if view.drawn_id.is_some() => Some(Ready::new(module, &build.aside)?),
        Some(_) => Some(Ready::new(module, &build.lowered)?),
        None => None,
    };
    let (program, inputs) = (Ready::new(module, &build.lowered)?, build.feed(scene.inputs(index))?);
    Some(Pass { name: scene.passes[index].name.clone(), kind, program, aside, inputs })
}

/// The scene's Sound pass, once it is lowered. There is none while an id is drawn in place of its samples.
pub fn sound_pass(scene: &Scene, builds: &[Build]) -> Option<Pass<Ready>> {
    let index = scene.passes.iter().position(|pass| pass.kind == PassKind::Sound)?;
    let draws_id = index == scene.shown_pass() && scene.view.drawn_id.is_some();
    ready_pass(scene, index, builds.get(index)?, None).filter(|_| !draws_id)
}

impl Frame {
    /// The frame that draws a block of samples.
    pub fn of_sound(sound: &Pass<Ready>, block: Block) -> Frame {
        let view = View { pass: Some(sound.name.clone()), ..View::default() };
        Frame { passes: vec![block.pass(sound)], shown: 0, view, size: block.size(), course: Course::default() }
    }

    /// `None` until every pass is lowered. `view` may be another scene's.
    pub fn new(scene: &Scene, builds: &[Build], view: &View, size: [u32; 2]) -> Option<Frame> {
        let opened = builds.first()?.opened;
        // The old scene's passes must not write into the new one's buffers.
        if builds.iter().any(|build| build.opened != opened) {
            return None;
        }
        let wanted = view.pass.as_deref().and_then(|name| scene.pass_named(name)).unwrap_or(scene.final_pass());
        let ready = |(index, build)| ready_pass(scene, index, build, (index == wanted).then_some(view));
        let passes: Vec<Pass<Ready>> = drawn_builds(scene, builds).map(ready).collect::<Option<_>>()?;
        let shown = drawn_builds(scene, builds).position(|(index, _)| index == wanted)?;

        let hover = view.moment.pointer.hover.filter(|_| any_drawn(scene, builds, |module| module.reads_hover));
        let view = View {
            moment: Moment { pointer: Pointer { hover, ..view.moment.pointer }, ..view.moment },
            keys: view.keys.clone(),
            alpha: view.alpha,
            pass: Some(passes[shown].name.clone()),
            output: view.output.clone(),
            drawn_id: view.drawn_id,
            range: view.range,
            ..View::default()
        };
        let course = Course { scene: opened, has_state: has_state(scene), ..Course::default() };
        Some(Frame { passes, shown, view, size, course })
    }

    pub fn shown(&self) -> &Pass<Ready> {
        &self.passes[self.shown]
    }

    /// The size of what is shown, which for a cube is not the frame's.
    pub fn sheet(&self) -> [u32; 2] {
        Layout::new(self.size).sheet(self.shown().kind)
    }

    /// Each live texture, once, at the frame's own moment.
    pub fn live_texels(&self) -> Vec<Texels> {
        let mut live: Vec<Texels> = Vec::new();
        for texels in self.passes.iter().flat_map(|pass| &pass.inputs.texels).filter(|texels| texels.live().is_some()) {
            if live.iter().all(|other| other.id != texels.id) {
                live.push(texels.clone());
            }
        }
        live
    }

    /// Whether the two would fill their buffers alike, given the same moments.
    pub fn runs_like(&self, other: &Frame) -> bool {
        let is_alike = |(one, other): (&Pass<Ready>, &Pass<Ready>)| {
            let has_same_inputs = one.inputs.values == other.inputs.values
                && one.inputs.textures == other.inputs.textures
                && one.inputs.kernel == other.inputs.kernel
                && one.inputs.mesh == other.inputs.mesh
                && one.inputs.parameters == other.inputs.parameters;
            one.kind == PassKind::Image && other.kind == PassKind::Image && !one.inputs.kernel.keeps_state
                || one.name == other.name && one.program.code == other.program.code && has_same_inputs
        };
        self.size == other.size
            && self.passes.len() == other.passes.len()
            && self.passes.iter().zip(&other.passes).all(is_alike)
    }
}

/// The question about one pixel of what a pass shows. `run` is at the picture's size, and has the buffers that it read.
pub fn inspection(kind: PassKind, run: Run, pixel: [u32; 2]) -> Inspect {
    let layout = Layout::new(run.size);
    let (face, pixel) = layout.locate(kind, pixel);
    let view = View { moment: layout.moment(kind, run.view.moment), ..View::default() };
    Inspect { run: Run { inputs: face_inputs(kind, &run.inputs, face), view, size: layout.face(kind), ..run }, pixel }
}
