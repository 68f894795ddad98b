//! What `glslang -q` prints: the uniforms, blocks, inputs and outputs that a program names. Only the command calls it.

mod gl_types;
mod uniforms;
mod varyings;

use std::fmt::Write;

use triptych_glsl::config::Config;
use triptych_glsl::hir::{ExprId, ExprKind, Program, StmtId, StmtKind};
use triptych_glsl::link::link;
use triptych_glsl::name::Names;
use triptych_glsl::report::Diagnostics;

use crate::check::{Checked, check};
use crate::{Includer, Options, Source, Stage};

/// The flags that start with `--reflect-`, and `--amb`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    pub all_block_variables: bool,
    pub all_io_variables: bool,
    pub assigns_bindings: bool,
    pub basic_array_suffix: bool,
    pub intermediate_io: bool,
    pub separate_buffers: bool,
    pub shared_std140_uniforms: bool,
    pub shared_std140_buffers: bool,
    pub strict_array_suffix: bool,
    pub unwrap_io_blocks: bool,
}

/// One line of the report.
#[derive(Clone)]
struct Entry {
    name: String,
    offset: i64,
    gl_type: u32,
    size: u32,
    /// That of its block.
    index: i64,
    binding: Option<u32>,
    /// A bit for each stage that uses it.
    stages: u32,
    members: Option<u32>,
    array_stride: u32,
    top_level_stride: u32,
}

impl Entry {
    fn new(name: String, gl_type: u32, size: u32) -> Entry {
        let (binding, members) = (None, None);
        Entry {
            name,
            offset: 0,
            gl_type,
            size,
            index: 0,
            binding,
            stages: 0,
            members,
            array_stride: 0,
            top_level_stride: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Uniforms,
    UniformBlocks,
    BufferVariables,
    BufferBlocks,
    Inputs,
    Outputs,
}

const TITLES: [&str; 6] =
    ["Uniform", "Uniform block", "Buffer variable", "Buffer block", "Pipeline input", "Pipeline output"];

/// Adds one stage to the report.
struct Reflector<'a> {
    program: &'a Program,
    config: &'a Config,
    names: &'a Names,
    choices: Choices,
    sections: &'a mut [Vec<Entry>; 6],
    /// The stages whose inputs, and whose outputs, are the pipeline's.
    ends: [Stage; 2],
}

/// The report, or `None` if the units do not compile and link.
pub fn report(units: &[Source<'_>], options: &Options, choices: Choices, include: &mut Includer<'_>) -> Option<String> {
    let Checked { mut stages, mut reports, names, .. } = check(units, options, include);
    stages.sort_by_key(|stage| stage.0.stage);
    stages.iter_mut().for_each(|stage| stage.0.auto_map_bindings = choices.assigns_bindings);
    if !reports.iter().any(Diagnostics::has_errors) {
        link(&mut stages, options.entry_point_in_source(), &options.resources, &names, &mut reports);
    }
    if reports.iter().any(Diagnostics::has_errors) {
        return None;
    }
    let ends = match choices.intermediate_io {
        true => [stages.first()?.0.stage, stages.last()?.0.stage],
        false => [Stage::Vertex, Stage::Fragment],
    };
    let mut sections = Default::default();
    for (config, program) in &stages {
        Reflector { program, config, names: &names, choices, sections: &mut sections, ends }.stage();
    }
    let mut text = String::new();
    for (title, entries) in TITLES.iter().zip(&sections) {
        _ = writeln!(text, "{title} reflection:");
        entries.iter().for_each(|entry| print(entry, &mut text));
        text.push('\n');
    }
    let compute = stages.iter().find(|stage| stage.0.stage == Stage::Compute);
    let sizes = compute.into_iter().flat_map(|stage| stage.1.modes.local_size()).zip(['X', 'Y', 'Z']);
    let sizes: String =
        sizes.filter(|size| size.0 > 1).map(|(size, axis)| format!("Local size {axis}: {size}\n")).collect();
    Some(if sizes.is_empty() { text } else { text + &sizes + "\n" })
}

fn print(entry: &Entry, text: &mut String) {
    let Entry { name, offset, gl_type, size, index, stages, .. } = entry;
    let binding = entry.binding.map_or(-1, i64::from);
    _ = write!(
        text,
        "{name}: offset {offset}, type {gl_type:x}, size {size}, index {index}, binding {binding}, stages {stages}"
    );
    let strides = [entry.array_stride, entry.top_level_stride].map(|stride| Some(stride).filter(|&stride| stride != 0));
    for (label, value) in
        [("numMembers", entry.members), ("arrayStride", strides[0]), ("topLevelArrayStride", strides[1])]
    {
        if let Some(value) = value {
            _ = write!(text, ", {label} {value}");
        }
    }
    text.push('\n');
}

impl Reflector<'_> {
    fn stage_bit(&self) -> u32 {
        1 << self.config.stage as u32
    }

    /// The entry of this name, which is added if there is none, and its index.
    fn enter(&mut self, section: Section, entry: Entry) -> (usize, &mut Entry) {
        let entries = &mut self.sections[section as usize];
        let index = entries.iter().position(|known| known.name == entry.name).unwrap_or_else(|| {
            entries.push(entry);
            entries.len() - 1
        });
        (index, &mut entries[index])
    }

    /// glslang reads the source from top to bottom, dead branches too.
    fn stage(mut self) {
        let program = self.program;
        let bodies = program
            .definitions
            .iter()
            .filter_map(|&id| Some((program.functions[id].unit, program.functions[id].body?)));
        let mut items: Vec<_> = bodies.chain(program.initializers.iter().copied()).collect();
        items.sort_by_key(|&(unit, item)| (unit.0, program.stmts[item].span.start));
        items.into_iter().for_each(|(_, item)| self.statement(item));
        for &global in &program.globals {
            self.unused_block(global);
            if self.choices.all_io_variables {
                self.varying(global);
            }
        }
        // Unless members are told apart, glslang counts every uniform so far as this stage's.
        if !self.choices.all_block_variables {
            let bit = self.stage_bit();
            for section in [Section::Uniforms, Section::BufferVariables] {
                self.sections[section as usize].iter_mut().for_each(|entry| entry.stages |= bit);
            }
        }
    }

    fn statement(&mut self, id: StmtId) {
        match self.program.stmts[id].kind {
            StmtKind::Block(body) => self.program.stmt_lists[body].iter().for_each(|&inner| self.statement(inner)),
            StmtKind::Scope(body) => self.statement(body),
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => self.expression(expr),
            StmtKind::If { condition, then, otherwise, .. } => {
                self.expression(condition);
                then.into_iter().chain(otherwise).for_each(|branch| self.statement(branch));
            }
            StmtKind::Switch { selector, body, .. } => {
                self.expression(selector);
                self.program.stmt_lists[body].iter().for_each(|&inner| self.statement(inner));
            }
            StmtKind::Loop { condition, step, body, .. } => {
                condition.into_iter().for_each(|condition| self.expression(condition));
                body.into_iter().for_each(|body| self.statement(body));
                step.into_iter().for_each(|step| self.expression(step));
            }
            _ => {}
        }
    }

    /// The whole of an access such as `lights[i].color` is reflected at once, and then its indices.
    fn expression(&mut self, id: ExprId) {
        let program = self.program;
        let is_step = |&part: &ExprId| matches!(program.exprs[part].kind, ExprKind::Member(..) | ExprKind::Index(..));
        let mut steps: Vec<ExprId> = program.access_path(id).take_while(is_step).collect();
        steps.reverse();
        let base = steps.first().map_or(id, |&first| program.operands(first)[0]);
        match program.exprs[base].kind {
            ExprKind::Variable(variable) => {
                self.uniform(program.merged_variable(variable), &steps);
                self.varying(program.merged_variable(variable));
            }
            _ => program.operands(base).into_iter().for_each(|operand| self.expression(operand)),
        }
        for step in steps {
            if let ExprKind::Index(_, index) = program.exprs[step].kind {
                self.expression(index);
            }
        }
    }
}
