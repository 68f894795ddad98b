//! Each pass's program, compiled and lowered, and the images that it runs with.

use super::Shared;
use super::texels::{Decoded, use_texels};
use crate::browser::worker::{Answer, Keyed, use_answers};
use crate::channels::{Channels, use_live_texels};
use std::rc::Rc;
use triptych_protocol::{Compile, Compiled, Lower, Lowered, Module, Place, ReadMesh, Refusal, Role, Run, Validation};
use triptych_scene::{Draw, Geometry, Inputs, OnMesh, Pass, Scene, Texels, View};
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub struct Build {
    pub compiled: Answer<Compiled>,
    /// The last module that this pass gave.
    pub module: Option<Shared<Module>>,
    /// Which of the opened scenes the module is of. It lags while a new one compiles.
    pub opened: u32,
    pub lowered: Answer<Result<Rc<Lowered>, Refusal>>,
    /// For a pass that others read, the module that draws an id. Any other pass is itself lowered to draw it.
    pub aside: Answer<Result<Rc<Lowered>, Refusal>>,
    /// The scene's images and stand-ins, unless they are still being decoded.
    pub images: Option<Shared<Decoded>>,
    /// Its live textures at its own moment, once they are there.
    pub live: Option<Shared<Vec<Texels>>>,
    /// For a pass on a mesh: the last module of its vertex shader, how it is drawn, and what its mesh's file holds.
    pub vertex_module: Option<Shared<Module>>,
    pub draw: Draw,
    pub geometry: Answer<Result<Geometry, String>>,
}

impl Build {
    /// Whether the source has errors, so that any module is that of an earlier source.
    pub fn is_broken(&self) -> bool {
        self.compiled.failure.is_some() || self.compiled.get().is_some_and(|compiled| compiled.module.is_none())
    }

    pub fn is_kernel(&self) -> bool {
        self.module.as_ref().is_some_and(|module| module.is_kernel)
    }

    /// The same pass, as the listing of its vertex shader sees it.
    pub fn of_vertex(&self) -> Build {
        let value = self.compiled.get().and_then(|compiled| compiled.vertex.clone()).map(Shared::from);
        Build {
            compiled: Answer { value, ..self.compiled.clone() },
            module: self.vertex_module.clone(),
            ..self.clone()
        }
    }

    /// An error without a place counts against the file that `is_shader`.
    pub fn has_errors_in(&self, file: u32, is_shader: bool) -> bool {
        let mut errors =
            self.compiled.get().into_iter().flat_map(|compiled| &compiled.problems).filter(|it| it.is_error);
        is_shader && self.compiled.failure.is_some()
            || errors.any(|error| error.places.first().map_or(is_shader, |place| place.file == file))
    }

    /// The user's inputs, with their texels and the defaults of the module's own source.
    pub fn feed(&self, inputs: Inputs) -> Option<Inputs> {
        let mut texels = self.images.as_ref()?.texels();
        texels.extend_from_slice(self.live.as_ref()?);
        let shown: Vec<_> = inputs.textures.values().filter_map(|texture| texture.source.texels_id()).collect();
        texels.retain(|texels| shown.contains(&texels.id));
        let module = self.module.as_ref()?;
        let mesh = match &module.vertex {
            Some(vertex) => {
                Some(Box::new(OnMesh { vertex: vertex.clone(), draw: self.draw.clone(), geometry: self.geometry()? }))
            }
            None => None,
        };
        Some(Inputs { parameters: module.parameters.clone(), texels, mesh, ..inputs })
    }

    /// `None` while the mesh's file is being read.
    fn geometry(&self) -> Option<Option<Geometry>> {
        let is_awaited = self.draw.file().is_some_and(|it| it.file.is_some()) && !self.geometry.fresh;
        (!is_awaited).then(|| self.geometry.get()?.clone().ok())
    }

    pub fn run(&self, inputs: &Inputs, view: View, size: [u32; 2]) -> Option<Run> {
        let (module, inputs) = (self.module.as_ref()?, self.feed(inputs.clone())?);
        Some(Run { words: module.words.clone(), zeroed_globals: module.zeroed_globals, inputs, view, size })
    }

    /// `None` unless the module's origins are places in the present source.
    pub fn origin(&self, instruction: u32) -> Option<Place> {
        self.module.as_ref().filter(|_| !self.is_broken())?.instructions.get(instruction as usize)?.origin
    }

    pub fn validation(&self) -> Option<&Validation> {
        self.compiled.get()?.validation.as_ref()
    }

    pub fn role(&self, instruction: u32) -> Role {
        let instruction = self.module.as_ref().and_then(|module| module.instructions.get(instruction as usize));
        instruction.map(|instruction| instruction.role).unwrap_or_default()
    }

    pub fn lowered(&self) -> Option<&Lowered> {
        self.lowered.get()?.as_deref().ok()
    }
}

/// Fixes each `auto` of the scene's options at what it came to.
pub fn fix_options(scene: &mut Scene, builds: &[Build]) {
    for (pass, build) in scene.passes.iter_mut().zip(builds) {
        if let Some(resolved) = build.compiled.get().and_then(|compiled| compiled.resolved) {
            pass.fix(resolved);
        }
    }
}

/// A pass's last module, which stays while its source has errors.
#[derive(Clone)]
struct Kept {
    pass: String,
    opened: u32,
    module: Option<Shared<Module>>,
    vertex_module: Option<Shared<Module>>,
    /// Whether it replaced another of the same scene.
    is_edit: bool,
}

impl Kept {
    fn follow(&mut self, compiled: &Answer<Compiled>, opened: u32) {
        let module = compiled.get().and_then(|compiled| compiled.module.clone()).map(Shared::from);
        let is_new_scene = self.opened != opened;
        let vertex_module = compiled.get().and_then(|compiled| compiled.vertex.as_ref()?.module.clone());
        if compiled.fresh && (is_new_scene || vertex_module.is_some()) {
            self.vertex_module = vertex_module.map(Shared::from);
        }
        if compiled.fresh && (is_new_scene || module.is_some() && module != self.module) {
            self.is_edit = !is_new_scene && self.module.is_some();
            self.opened = opened;
            self.module = module;
        }
    }

    /// A driver stalls the whole window while it compiles a large shader, so such an edit waits for a pause in the typing.
    fn typing_pause_ms(&self) -> u32 {
        match self.module.as_ref().filter(|_| self.is_edit).map_or(0, |module| module.words.len()) {
            ..8_000 => 0,
            8_000..25_000 => 250,
            _ => 500,
        }
    }
}

fn lowering(module: &Module, scene: &Scene, pass: &Pass, show: Option<u32>) -> Lower {
    let chosen = module.spec_constants.iter().filter_map(|name| Some((name.clone(), scene.values.get(name)?.clone())));
    let mut textures = pass.textures.clone();
    textures.retain(|_, texture| texture.source.pass().is_some());
    Lower {
        words: module.words.clone(),
        is_kernel: module.is_kernel,
        show,
        specialisation: chosen.collect(),
        textures,
        vertex: module.vertex.clone(),
    }
}

/// One build for each pass. A change in `opened` says that the scene is another one, and not an edit of the last.
/// `show` is an id to draw in place of the shown pass's output.
#[hook]
pub fn use_builds(scene: Option<&Scene>, show: Option<u32>, opened: u32, channels: &Channels) -> Vec<Build> {
    let passes = || scene.into_iter().flat_map(|scene| scene.passes.iter().enumerate().map(move |pass| (scene, pass)));
    let compiles = passes().map(|(scene, (index, pass))| Keyed {
        key: pass.name.clone(),
        question: Some(Compile { program: scene.program(index) }),
        delay_ms: 0,
    });
    let compiled = use_answers(compiles.collect());

    let memory = use_mut_ref(Vec::<Kept>::new);
    let before = memory.take();
    let mut kept = Vec::new();
    let mut lowerings = Vec::new();
    let mut asides = Vec::new();
    for ((scene, (index, pass)), compiled) in passes().zip(&compiled) {
        let known = before.iter().find(|known| known.pass == pass.name).cloned();
        let mut last = known.unwrap_or_else(|| Kept {
            pass: pass.name.clone(),
            opened,
            module: None,
            vertex_module: None,
            is_edit: false,
        });
        last.follow(compiled, opened);
        let show = show.filter(|_| index == scene.shown_pass());
        let is_read = pass.kind.output().is_some();
        let lower = |show| last.module.as_ref().map(|module| lowering(module, scene, pass, show));
        let question = lower(show.filter(|_| !is_read));
        lowerings.push(Keyed { key: pass.name.clone(), question, delay_ms: last.typing_pause_ms() });
        let question = show.filter(|_| is_read).and_then(|id| lower(Some(id)));
        asides.push(Keyed { key: pass.name.clone(), question, delay_ms: 0 });
        kept.push(last);
    }
    memory.replace(kept.clone());
    let lowered = use_answers(lowerings);
    let asides = use_answers(asides);

    let images = use_texels(scene);
    let live = use_live_texels(scene, channels);
    let files = passes().map(|(_, (_, pass))| Keyed {
        key: pass.name.clone(),
        question: pass.draw.file().and_then(|mesh| mesh.file.clone()).map(ReadMesh),
        delay_ms: 0,
    });
    let meshes = passes().map(|(_, (_, pass))| pass.draw.clone()).zip(use_answers(files.collect()));
    let build =
        |((((compiled, lowered), aside), Kept { module, vertex_module, opened, .. }), (draw, geometry))| Build {
            vertex_module,
            draw,
            geometry,
            compiled,
            module,
            opened,
            lowered,
            aside,
            images: images.clone(),
            live: live.clone(),
        };
    compiled.into_iter().zip(lowered).zip(asides).zip(kept).zip(meshes).map(build).collect()
}
