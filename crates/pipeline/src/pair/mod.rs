//! A vertex and a fragment shader. Each is compiled alone, so that its listing is that of its own file, and then the two
//! modules are linked.

mod companion;

pub use companion::companion;

use crate::glsl::{included, source};
use crate::options::compiler_options;
use crate::{Built, Form, Problem, Severity};
use triptych_ir::reflect::{Class, Origin};
use triptych_ir::{Id, Module, Reflection};
use triptych_mesh::Mismatch;
use triptych_scene::{Convention, Dialect, Program, Stage, Target, VertexStage};
use triptych_spirv::{ExecutionModel, bytes_from_words};

/// Where the two shaders suggest different dialects, both get the one that comes later here.
const LOOSENESS: [Dialect; 5] = [Dialect::Vulkan, Dialect::OpenGl, Dialect::Driver, Dialect::WebGl, Dialect::Shadertoy];

pub struct BuiltPair {
    pub vertex: Built,
    /// It has the problems of linking, and the parameters of both. It has words only if the pair is sound.
    pub fragment: Built,
    pub stage: Option<VertexStage>,
}

/// One of the two, as it was last built.
struct Half {
    program: Program,
    built: Built,
}

pub fn build(vertex: &Program, fragment: &Program) -> BuiltPair {
    let mut halves = [vertex, fragment].map(|program| Half::new(program.clone(), program.options.dialect, None));
    if fragment.options.dialect.is_none() || fragment.options.target.is_none() {
        halves = agree(halves);
    }
    let [vertex, mut fragment] = halves;
    let stage = link(&vertex, &fragment).map_err(|problems| fragment.built.problems.extend(problems)).ok();
    fragment.built.words = fragment.built.words.filter(|_| stage.is_some());
    fragment.built.parameters.extend(vertex.built.parameters.iter().cloned());
    BuiltPair { vertex: vertex.built, fragment: fragment.built, stage }
}

/// Gives both one dialect and one target.
fn agree(halves: [Half; 2]) -> [Half; 2] {
    let resolved = || halves.iter().filter_map(|half| half.built.resolved);
    let dialect = resolved().map(|it| it.dialect).max_by_key(|it| LOOSENESS.iter().position(|each| each == it));
    let target = resolved().map(|it| it.target).max_by_key(|target| (target.vulkan, target.spirv));
    let is_open = halves[1].program.options.dialect.is_none() && !halves[1].program.options.relaxed;
    // A pair without uniforms compiles for either interface, and would be upside down in the wrong one.
    if is_open && dialect == Some(Dialect::Vulkan) && halves.iter().any(Half::is_unlike_vulkan) {
        let for_opengl = halves.each_ref().map(|half| Half::new(half.program.clone(), Some(Dialect::OpenGl), target));
        if for_opengl.iter().map(Half::error_count).sum::<usize>() <= halves.iter().map(Half::error_count).sum() {
            return for_opengl;
        }
    }
    halves.map(|half| match half.built.resolved {
        Some(own) if (Some(own.dialect), Some(own.target)) != (dialect, target) => {
            Half::new(half.program, dialect, target)
        }
        _ => half,
    })
}

impl Half {
    fn new(mut program: Program, dialect: Option<Dialect>, target: Option<Target>) -> Half {
        // Shadertoy has no vertex shaders, and runs on WebGL.
        let is_shadertoys_vertex = dialect == Some(Dialect::Shadertoy) && program.shader.stage == Some(Stage::Vertex);
        program.options.dialect = if is_shadertoys_vertex { Some(Dialect::WebGl) } else { dialect };
        program.options.target = target.or(program.options.target);
        if is_shadertoys_vertex {
            program.files.iter_mut().for_each(|file| drop(file.take_if(|it| it.role == triptych_scene::Role::Common)));
        }
        Half { built: crate::build(&program), program }
    }

    fn error_count(&self) -> usize {
        self.built.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    }

    fn is_unlike_vulkan(&self) -> bool {
        let is_older_than_vulkan = version_of(&self.program.main().text).is_some_and(|it| it.starts_with("330"));
        is_older_than_vulkan || !self.unlocated().is_empty()
    }

    /// The names that would need a location if the compiler assigned none.
    fn unlocated(&self) -> Vec<String> {
        let Some(resolved) = self.built.resolved.filter(|_| self.built.form == Form::Glsl) else { return Vec::new() };
        let mut program = self.program.clone();
        program.options.dialect = Some(resolved.dialect);
        let mut options = compiler_options(&program);
        options.auto_map_locations = false;
        options.source_map = false;
        let output = triptych_compiler::compile(&[source(&program)], &options, &mut |it| included(&program, it));
        let lacking = output.diagnostics.iter().filter(|diagnostic| diagnostic.message.contains("layout(location"));
        let name = |place: crate::Location| {
            Some(output.files.get(place.file as usize)?.text.get(place.start as usize..place.end as usize)?.into())
        };
        lacking.filter_map(|diagnostic| name(diagnostic.location?)).collect()
    }

    fn reflect(&self, model: ExecutionModel, stage: Stage) -> Result<(Module, Reflection), Vec<Problem>> {
        let fail = |message| vec![Problem::new(Severity::Error, message, None)];
        let module =
            Module::read(self.built.words.as_ref().ok_or_else(Vec::new)?).map_err(|error| fail(error.message))?;
        let reflection = Reflection::new(&module).map_err(|error| fail(error.message))?;
        if reflection.entry_point.model != model {
            return Err(fail(format!("{} is not a {} shader", self.program.main().name, stage.name())));
        }
        Ok((module, reflection))
    }
}

/// What follows `#version`.
fn version_of(text: &str) -> Option<&str> {
    let rest = text.lines().find_map(|line| line.split_once('#')?.1.trim_start().strip_prefix("version"))?;
    rest.split('/').next().map(str::trim)
}

/// Gives no problems where a shader has errors of its own.
fn link(vertex: &Half, fragment: &Half) -> Result<VertexStage, Vec<Problem>> {
    let (_, of_vertex) = vertex.reflect(ExecutionModel::Vertex, Stage::Vertex)?;
    let (module, of_fragment) = fragment.reflect(ExecutionModel::Fragment, Stage::Fragment)?;
    let is_vulkan = match fragment.built.resolved.map(|it| it.dialect).or(fragment.program.options.dialect) {
        Some(dialect) => dialect == Dialect::Vulkan,
        None => of_fragment.entry_point.origin == Origin::UpperLeft,
    };
    let convention = if is_vulkan { Convention::Vulkan } else { Convention::OpenGl };
    let unlocated = [vertex.unlocated(), fragment.unlocated()];
    let is_located = |stage, id: Id| {
        let (reflection, names) =
            if stage == Stage::Vertex { (&of_vertex, &unlocated[0]) } else { (&of_fragment, &unlocated[1]) };
        let variable = reflection.variable(id);
        variable.is_some_and(|it| !names.contains(&it.name) && !names.contains(&reflection.type_name(it.ty)))
    };
    let problem = |Mismatch { variable, message, .. }| {
        let declaration = module.global(variable).and_then(|declaration| declaration.origin);
        Problem::new(Severity::Error, message, declaration.and_then(|at| *fragment.built.source_map.get(at as usize)?))
    };
    let wires = triptych_mesh::link(&of_vertex, &of_fragment, convention, &is_located);
    let has_sections = vertex.program.shader.file == fragment.program.shader.file;
    Ok(VertexStage {
        wires: wires.map_err(|mismatches| Vec::from_iter(mismatches.into_iter().map(problem)))?,
        module: bytes_from_words(vertex.built.words.as_deref().unwrap_or_default()).into(),
        zeroed_globals: vertex.built.zeroes_globals(&vertex.program),
        convention,
        is_filter: has_sections && of_fragment.variables_of(Class::Texture).any(|texture| texture.name == "Source"),
    })
}
