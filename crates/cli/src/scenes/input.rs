//! INPUT and SCENE OPTIONS, which every scene subcommand takes.

use super::choices::{Choices, texels};
use super::import;
use super::kernel::{self, KernelArgs};
use super::mesh::{self, MeshArgs};
use super::opened::{Compiled, DEFAULT_SIZE, Opened};
use crate::text::decode;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use triptych_interp::Spirv;
use triptych_pipeline::{Built, Problem, Severity, describe_location, gather_includes};
use triptych_scene::{
    COMMON, Dialect, Inputs, Moment, OnMesh, Pass, PassKind, Program, Scene, Stage, link, parse_choice, parse_size,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Scene options")]
pub struct SceneArgs {
    /// A GLSL file, a .spv file, a glslang listing, a scene file, Shadertoy's JSON, or a link
    #[arg(help_heading = None::<&str>)]
    input: PathBuf,
    /// The other of a vertex and a fragment shader
    #[arg(help_heading = None::<&str>, value_name = "INPUT")]
    other: Option<PathBuf>,
    /// The picture's size
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// The time at which the scene is paused
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = parse_time)]
    pub time: Option<f64>,
    /// The pass to show, such as "Buffer A", in place of the final image
    #[arg(long, value_name = "NAME")]
    pass: Option<String>,
    /// auto, vulkan, opengl, webgl or shadertoy
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    #[command(flatten)]
    choices: Choices,
    /// Read a file before the shader, as Shadertoy does its Common tab
    #[arg(long, value_name = "FILE")]
    common: Option<PathBuf>,
    /// Keep the shader's alpha
    #[arg(long)]
    alpha: bool,
    /// The stage, as a file suffix
    #[arg(short = 'S')]
    stage: Option<String>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Search a folder for #include
    #[arg(short = 'I', value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Let Vulkan take loose uniforms
    #[arg(short = 'R')]
    relaxed: bool,
    /// The entry point's name
    #[arg(short = 'e', value_name = "NAME")]
    entry_point: Option<String>,
    /// vulkan1.0 to vulkan1.4, spirv1.0 to spirv1.6, or opengl
    #[arg(long, value_name = "NAME")]
    pub target_env: Vec<String>,
    #[command(flatten)]
    mesh: MeshArgs,
    #[command(flatten)]
    kernel: KernelArgs,
}

/// What a subcommand is to make of a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Picture,
    Sound,
    /// What a kernel leaves in its buffers.
    Kernel,
    /// A vertex of the shown pass, which is put on a mesh if it is not on one.
    Vertex,
}

/// A pass of a scene, and what its program gave.
struct Build {
    index: usize,
    inputs: Inputs,
    built: Built,
    vertex: Option<Built>,
}

impl SceneArgs {
    /// Builds the passes that the shown one may read, and fails unless each gives a module.
    pub fn open(&self, wanted: Wanted) -> Result<Opened, String> {
        let (mut scene, files) = self.assemble(wanted)?;
        let shown_pass = scene.shown_pass();
        let may_read = scene.passes[shown_pass].kind != PassKind::Sound;
        let is_needed =
            |index: &usize| *index == shown_pass || may_read && scene.passes[*index].kind.output().is_some();
        let needed = Vec::from_iter((0..scene.passes.len()).filter(is_needed));

        let mut passes = Vec::new();
        for Build { index, inputs, built, vertex } in self.build(&mut scene, &needed)? {
            let program = scene.program(index);
            let zeroed_globals = built.zeroes_globals(&program);
            let is_vertex_broken = vertex.as_ref().is_some_and(|vertex| vertex.words.is_none());
            let broken = program.vertex.as_deref().filter(|_| is_vertex_broken).unwrap_or(&program);
            let words = built.words.ok_or_else(|| format!("{} gives no SPIR-V", broken.main().name))?;
            let Pass { name, kind, .. } = &scene.passes[index];
            let pass = triptych_frame::Pass::new(name, *kind, Spirv { words, zeroed_globals }, inputs);
            let vertex_source_map = vertex.map(|vertex| vertex.source_map).unwrap_or_default();
            passes.push(Compiled { pass, source_map: built.source_map, vertex_source_map });
        }
        let shown = needed.iter().position(|index| *index == shown_pass).unwrap_or_default();
        let size = scene.view.size.or_else(|| kernel::natural_size(&passes[shown].pass)).unwrap_or(DEFAULT_SIZE);
        let opened = Opened { size, scene, passes, shown, files };
        self.kernel.check(&opened)?;
        kernel::check_data(&opened)?;
        Ok(opened)
    }

    /// Prints the problems of every pass, which are no error here.
    pub fn load(&self) -> Result<Scene, String> {
        let (mut scene, _) = self.assemble(Wanted::Picture)?;
        let all = Vec::from_iter(0..scene.passes.len());
        self.build(&mut scene, &all)?;
        Ok(scene)
    }

    /// The scene with all options applied, and every file that it was read from.
    pub fn assemble(&self, wanted: Wanted) -> Result<(Scene, Vec<PathBuf>), String> {
        let (mut scene, is_whole, shader_paths) = self.read_all()?;
        let mut files = shader_paths.clone();
        if !is_whole && self.other.is_none() {
            scene = import::bind_channels(scene, &self.input, &mut files);
        }
        self.apply(&mut scene)?;
        self.show(&mut scene, wanted)?;
        self.kernel.apply(&mut scene, wanted == Wanted::Kernel)?;
        files.extend(self.kernel.files());
        self.choices.apply(&mut scene)?;
        self.add_common(&mut scene)?;
        files.extend(self.common.iter().cloned().chain(self.choices.files()));
        if !is_whole {
            files.extend(self.gather(&mut scene, shader_paths));
        }
        self.mesh.apply(&mut scene, wanted == Wanted::Vertex, &mut files)?;
        Ok((scene, files))
    }

    /// Prints each problem once, although every pass has those of Common.
    fn build(&self, scene: &mut Scene, passes: &[usize]) -> Result<Vec<Build>, String> {
        let texels = texels(scene)?;
        let mut printed = HashSet::new();
        let mut builds = Vec::new();
        for &index in passes {
            let program = scene.program(index);
            let (built, vertex, stage) = match &program.vertex {
                Some(vertex) => {
                    let pair = triptych_pipeline::pair::build(vertex, &program);
                    (pair.fragment, Some(pair.vertex), pair.stage)
                }
                None => (triptych_pipeline::build(&program), None, None),
            };
            let of_vertex = program.vertex.as_deref().zip(vertex.as_ref());
            let shaders = of_vertex.into_iter().chain([(&program, &built)]);
            let problems = shaders.flat_map(|(program, built)| built.problems.iter().map(move |it| (program, it)));
            let lines = Vec::from_iter(problems.map(|(program, problem)| describe_problem(scene, program, problem)));
            lines.iter().filter(|line| !printed.contains(*line)).for_each(|line| eprintln!("{line}"));
            printed.extend(lines);
            if let Some(resolved) = built.resolved {
                scene.passes[index].fix(resolved);
            }
            let mut inputs = Inputs { parameters: built.parameters.clone(), ..scene.inputs(index) };
            let shown_ids = Vec::from_iter(inputs.textures.values().filter_map(|texture| texture.source.texels_id()));
            inputs.texels = texels.iter().filter(|texels| shown_ids.contains(&texels.id)).cloned().collect();
            if let Some((vertex, words)) = stage.zip(built.words.as_ref()) {
                let draw = scene.passes[index].draw.clone();
                let on_mesh = OnMesh { vertex, geometry: mesh::geometry(&draw)?, draw };
                let pair = triptych_mesh::Pair::new(words, &on_mesh, &inputs)?;
                if index == scene.shown_pass() {
                    self.mesh.check_attributes(&pair.setup)?;
                }
                inputs.mesh = Some(Box::new(on_mesh));
            }
            builds.push(Build { index, inputs, built, vertex });
        }
        let modules = builds.iter().map(|build| Some((&build.inputs, build.built.words.as_deref()?)));
        if let Some(modules) = modules.collect::<Option<Vec<_>>>() {
            self.choices.check(&modules, passes.iter().position(|index| *index == scene.shown_pass()))?;
        }
        Ok(builds)
    }

    /// Settles which pass is shown.
    fn show(&self, scene: &mut Scene, wanted: Wanted) -> Result<(), String> {
        let mut chosen = self.pass.as_deref().map(|name| find_pass(scene, name)).transpose()?;
        if wanted == Wanted::Sound {
            let written_for = || triptych_pipeline::build(&scene.program(0)).resolved.map(|resolved| resolved.kind);
            if scene.passes.len() == 1 && written_for() == Some(PassKind::Sound) {
                scene.passes[0].kind = PassKind::Sound;
            }
            let is_sound = |index: &usize| scene.passes[*index].kind == PassKind::Sound;
            let sound =
                chosen.map_or_else(|| (0..scene.passes.len()).find(is_sound), |index| Some(index).filter(is_sound));
            chosen = Some(sound.ok_or("a WAV file is made of a Sound pass, or of a shader with `mainSound`")?);
        }
        if wanted == Wanted::Kernel && scene.passes[scene.shown_pass()].kind != PassKind::Compute {
            chosen = chosen.or_else(|| scene.passes.iter().position(|pass| pass.kind == PassKind::Compute));
        }
        if let Some(index) = chosen.filter(|index| *index != scene.shown_pass()) {
            scene.show_pass(Some(index));
        }
        Ok(())
    }

    fn add_common(&self, scene: &mut Scene) -> Result<(), String> {
        let Some(path) = &self.common else { return Ok(()) };
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        scene.set_common(decode(&bytes));
        Ok(())
    }

    /// As [`Self::read`], with the path of each of the scene's first files.
    fn read_all(&self) -> Result<(Scene, bool, Vec<PathBuf>), String> {
        let (mut scene, is_whole) = Self::read(&self.input)?;
        let Some(other) = &self.other else {
            scene.follow_sections();
            return Ok((scene, is_whole, vec![self.input.clone()]));
        };
        let shader = |mut scene: Scene, path: &Path| {
            let is_shader = scene.files.len() == 1 && scene.release.is_empty();
            let refusal =
                || format!("{} is not a shader, and only a vertex and a fragment shader go together", path.display());
            scene.files.pop().filter(|_| is_shader).ok_or_else(refusal)
        };
        let (scene, is_swapped) = mesh::pair(shader(scene, &self.input)?, shader(Self::read(other)?.0, other)?)?;
        let mut paths = vec![self.input.clone(), other.clone()];
        paths.rotate_left(is_swapped.into());
        Ok((scene, false, paths))
    }

    /// Also says whether the scene is whole. A link or a scene file may be a stranger's, and never includes local files.
    fn read(input: &Path) -> Result<(Scene, bool), String> {
        let argument = input.to_string_lossy();
        if !input.is_file() && link::is_link(&argument) {
            return Ok((link::open(&argument).map_err(|error| error.to_string())?, true));
        }
        let bytes = std::fs::read(input).map_err(|error| format!("cannot read {argument}: {error}"))?;
        let name = input.file_name().unwrap_or_default().to_string_lossy();
        if triptych_spirv::is_binary(&bytes) || name.ends_with(".spv") {
            let sources = triptych_pipeline::embedded_source(&bytes);
            return Ok((Scene::from_module(name, bytes).with_embedded_source(sources), true));
        }
        let text = decode(&bytes);
        if Scene::is_foreign_json(&text) {
            return Ok((import::shadertoy(&text).map_err(|error| format!("{argument}: {error}"))?, true));
        }
        if Scene::is_json(text.as_bytes()) {
            return Ok((Scene::from_json(text.as_bytes()).map_err(|error| format!("{argument}: {error}"))?, true));
        }
        let mut scene = Scene::new(&*name, text);
        scene.passes[0].set_stage(Stage::of_file_name(&name));
        Ok((scene, false))
    }

    fn apply(&self, scene: &mut Scene) -> Result<(), String> {
        scene.passes.iter_mut().try_for_each(|pass| self.apply_to_pass(pass))?;
        let view = &mut scene.view;
        view.size = self.size.or(view.size);
        view.alpha |= self.alpha;
        if let Some(time) = self.time {
            view.moment = Moment { pointer: view.moment.pointer, ..Moment::at(time) };
            view.paused = true;
        }
        Ok(())
    }

    fn apply_to_pass(&self, pass: &mut Pass) -> Result<(), String> {
        if let Some(word) = &self.stage {
            pass.set_stage(parse_choice(word)?);
        }
        let options = &mut pass.options;
        let (opengl, targets): (Vec<&str>, Vec<&str>) =
            self.target_env.iter().map(String::as_str).partition(|word| *word == "opengl");
        if let Some(word) = &self.dialect {
            options.dialect = parse_choice(word)?;
        } else if self.relaxed {
            options.dialect = Some(Dialect::Vulkan);
        } else if !opengl.is_empty() {
            options.dialect = Some(Dialect::OpenGl);
        }
        if !targets.is_empty() {
            options.target = parse_choice(&targets.join(" "))?;
        }
        options.entry_point = self.entry_point.clone().or(options.entry_point.take());
        options.relaxed |= self.relaxed;
        for define in &self.defines {
            options.defines.retain(|old| old.split('=').next() != define.split('=').next());
            options.defines.push(define.clone());
        }
        Ok(())
    }

    /// Puts the included files into the scene, so that it is whole. Returns the paths of its files.
    fn gather(&self, scene: &mut Scene, shader_paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let shaders = scene.files.iter().map(|file| (file.name.clone(), self.input.with_file_name(&file.name)));
        let mut paths: HashMap<_, _> = shaders.collect();
        if self.other.is_some() {
            paths.extend(scene.files.iter().map(|file| file.name.clone()).zip(shader_paths));
        }
        paths.extend(self.common.clone().map(|path| (COMMON.into(), path)));
        gather_includes(scene, &mut |include, beside| {
            let near = paths.get(include.from).and_then(|from| Some((from.parent()?.join(include.path), beside)));
            let far = self.folders.iter().map(|folder| (folder.join(include.path), include.path));
            let (bytes, path, name) =
                near.into_iter().chain(far).find_map(|(path, name)| Some((std::fs::read(&path).ok()?, path, name)))?;
            paths.insert(name.into(), path);
            Some((name.into(), decode(&bytes)))
        });
        paths.into_values().collect()
    }
}

pub fn describe_problem(scene: &Scene, program: &Program, problem: &Problem) -> String {
    let place = problem.location.and_then(|location| describe_location(&scene.files, location));
    let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
    format!("{}: {severity}: {}", place.as_ref().unwrap_or(&program.main().name), problem.message)
}

/// Capitals and spaces need not be typed.
fn find_pass(scene: &Scene, name: &str) -> Result<usize, String> {
    let plain = |name: &str| name.replace(' ', "").to_lowercase();
    let like = || scene.passes.iter().position(|pass| plain(&pass.name) == plain(name));
    scene.pass_named(name).or_else(like).ok_or_else(|| {
        let names = Vec::from_iter(scene.passes.iter().map(|pass| format!("`{}`", pass.name)));
        format!("the scene has no pass named `{name}`; it has {}", names.join(", "))
    })
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or("expected a number of seconds")
}
