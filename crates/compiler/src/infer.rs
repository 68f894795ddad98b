//! The dialect, stage and target that a text implies. Each is judged from its syntax tree, after preprocessing.

use triptych_glsl::builtins::variables::{BLOCKS, BuiltinVariableId};
use triptych_glsl::builtins::{BuiltinId, Stages};
use triptych_glsl::extension::Extension;
use triptych_glsl::name::{Name, Names};
use triptych_glsl::preprocess::{Input, is_vs_code_directive};
use triptych_glsl::syntax::{
    Declaration, DeclarationKind, Expr, ExprKind, Function, LayoutId, Qualifier, QualifierKind, QualifierWord, Stmt,
    StmtKind, Tree, TypeKind, TypeName,
};
use triptych_glsl::tokens::Tokens;
use triptych_glsl::version::{self, Version};

use crate::read::Read;
use crate::{Dialect, ShadertoyPass, Stage, Stage::*, Target};

/// The passes that a text can be told to be, by the function that it defines.
const PASTED_PASSES: [ShadertoyPass; 3] = [ShadertoyPass::Image, ShadertoyPass::Cube, ShadertoyPass::Sound];

/// A guess from the raw text, which spares most sources a second reading.
pub fn likely_dialect(input: &Input<'_>) -> Dialect {
    match input.version.or_else(|| Some(version::scan(input.text)?.version)) {
        Some(version) if !is_web_only(version) => Dialect::Vulkan,
        _ if PASTED_PASSES.iter().any(|pass| input.text.contains(pass.function())) => Dialect::Shadertoy,
        _ if input.text.contains("#iChannel") || input.text.contains("#iUniform") => Dialect::Shadertoy,
        _ => Dialect::WebGl,
    }
}

fn is_web_only(version: Version) -> bool {
    !version.at_least(140, 310)
}

pub fn defines(tree: &Tree, names: &Names, name: &str) -> bool {
    let name = names.get(name);
    tree.all::<Function>().iter().any(|function| Some(function.name.name) == name && function.body.is_some())
}

pub fn shadertoy_pass(tree: &Tree, names: &Names) -> Option<ShadertoyPass> {
    PASTED_PASSES.into_iter().find(|pass| defines(tree, names, pass.function()))
}

pub fn dialect(Read { config, tokens, tree, .. }: &Read, names: &Names) -> Dialect {
    let mut directives = tokens.pragmas.iter().filter_map(|pragma| pragma.words.first());
    let is_from_vs_code = directives.any(|name| is_vs_code_directive(name));
    if is_from_vs_code || shadertoy_pass(tree, names).is_some() && !defines(tree, names, "main") {
        Dialect::Shadertoy
    } else if !tokens.explicit_version || is_web_only(tokens.version) {
        Dialect::WebGl
    } else if config.relaxed || !tree.all::<Declaration>().iter().any(|declaration| is_loose_uniform(declaration, tree))
    {
        Dialect::Vulkan
    } else if tokens.version.at_least(330, 310) {
        Dialect::OpenGl
    } else {
        Dialect::WebGl
    }
}

/// An atomic counter counts as one, since Vulkan has none either.
fn is_loose_uniform(declaration: &Declaration, tree: &Tree) -> bool {
    let DeclarationKind::Variables(variables) = declaration.kind else { return false };
    let is_uniform = |qualifier: &Qualifier| matches!(qualifier.kind, QualifierKind::Word(QualifierWord::Uniform));
    let is_data = match tree[variables.ty].kind {
        TypeKind::BuiltIn(name) => matches!(name, TypeName::Numeric { .. } | TypeName::AtomicUint),
        kind => !matches!(kind, TypeKind::Error | TypeKind::Parametric(..)),
    };
    is_data && tree[variables.qualifiers].iter().any(is_uniform)
}

#[rustfmt::skip]
const LAYOUTS: [(&[&str], Stages); 8] = [
    (&["local_size_x", "local_size_y", "local_size_z", "local_size_x_id", "local_size_y_id", "local_size_z_id"], Stages::WORK_GROUP),
    (&["vertices"], Stages::of(&[TessControl])),
    (&["quads", "isolines", "equal_spacing", "fractional_even_spacing", "fractional_odd_spacing", "cw", "ccw", "point_mode"],
        Stages::of(&[TessEvaluation])),
    (&["triangles"], Stages::of(&[TessEvaluation, Geometry, Mesh])),
    (&["points", "lines", "max_vertices"], Stages::of(&[Geometry, Mesh])),
    (&["invocations", "line_strip", "triangle_strip", "lines_adjacency", "triangles_adjacency", "stream"], Stages::GEOMETRY),
    (&["max_primitives"], Stages::MESH),
    (&["early_fragment_tests", "input_attachment_index", "index"], Stages::FRAGMENT),
];

/// Where the text allows several stages, the first of these is taken.
const PREFERENCE: [Stage; 14] = [
    Fragment,
    Vertex,
    Compute,
    TessEvaluation,
    Geometry,
    TessControl,
    Task,
    Mesh,
    RayGen,
    Miss,
    ClosestHit,
    AnyHit,
    Intersection,
    Callable,
];

fn qualifier_stages(word: QualifierWord) -> Option<Stages> {
    use QualifierWord::*;
    Some(match word {
        Attribute => Stages::VERTEX,
        Patch => Stages::TESSELLATION,
        TileImage => Stages::FRAGMENT,
        PerView => Stages::MESH,
        TaskPayloadShared | PerTask => Stages::MESH_AND_TASK,
        RayPayload => Stages::of(&[RayGen, ClosestHit, Miss]),
        RayPayloadIn => Stages::HIT.and(&[Miss]),
        HitAttribute => Stages::HIT.and(&[Intersection]),
        CallableData => Stages::of(&[RayGen, ClosestHit, Miss, Callable]),
        CallableDataIn => Stages::of(&[Callable]),
        _ => return None,
    })
}

fn union(rows: impl Iterator<Item = Stages>) -> Option<Stages> {
    rows.reduce(|all, row| row.iter().fold(all, |all, stage| all.and(&[stage])))
}

fn variable_stages(name: &str) -> Option<Stages> {
    let blocks = BLOCKS.iter().filter(|block| block.instance == Some(name)).map(|block| block.stages);
    union(BuiltinVariableId::named(name).map(|id| id.row().availability.stages).chain(blocks))
}

/// Each layout, keyword and built-in narrows the choice. One that would leave none is an error for the checker to report.
pub fn stage(tree: &Tree, names: &Names) -> Stage {
    let mut seen = vec![false; names.len()];
    let mut is_new = |name: Name| !std::mem::replace(&mut seen[name.index()], true);
    // The source's own functions may have the names of built-ins.
    tree.all::<Function>().iter().for_each(|function| _ = is_new(function.name.name));

    let layouts = tree
        .all::<LayoutId>()
        .iter()
        .filter_map(|id| LAYOUTS.iter().find(|row| row.0.contains(&names.text(id.name.name))).map(|row| row.1));
    let qualifiers = tree.all::<Qualifier>().iter().filter_map(|qualifier| match qualifier.kind {
        QualifierKind::Word(word) => qualifier_stages(word),
        _ => None,
    });
    let statements = tree.all::<Stmt>().iter().filter_map(|statement| match statement.kind {
        StmtKind::Discard => Some(Stages::FRAGMENT),
        StmtKind::IgnoreIntersection | StmtKind::TerminateRay => Some(Stages::of(&[AnyHit])),
        _ => None,
    });
    let built_ins = tree.all::<Expr>().iter().filter_map(|expr| match expr.kind {
        ExprKind::Name(name) if is_new(name) => variable_stages(names.text(name)),
        ExprKind::Call { callee, .. } if is_new(callee.name) => {
            union(BuiltinId::named(names.text(callee.name)).map(|id| id.row().availability.stages))
        }
        _ => None,
    });
    let mut candidates = PREFERENCE.to_vec();
    for clue in layouts.chain(qualifiers).chain(built_ins).chain(statements) {
        if candidates.iter().any(|&stage| clue.contains(stage)) {
            candidates.retain(|&stage| clue.contains(stage));
        }
    }
    candidates[0]
}

/// The lowest that has what the source's extensions and pragmas need.
pub fn target(tokens: &Tokens) -> Target {
    let needed = |extension: Extension| match extension {
        Extension::KHR_shader_subgroup_basic | Extension::KHR_shader_subgroup_rotate => 3,
        Extension::EXT_shared_memory_block | Extension::EXT_ray_query => 4,
        _ => extension.minimum_spirv(),
    };
    let has_pointers = tokens.pragmas.iter().any(|pragma| pragma.text.starts_with("use_variable_pointers"));
    match tokens.requested.iter().map(needed).chain(has_pointers.then_some(3)).max().unwrap_or(0) {
        0 => Target::vulkan(0),
        1..=3 => Target::vulkan(1),
        _ => Target::vulkan(2),
    }
}
