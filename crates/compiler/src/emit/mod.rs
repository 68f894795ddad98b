//! Turns a linked program into a module, with the ids and the order of instructions that glslang gives.
//!
//! Types and constants are declared when first needed, so the order in which these methods ask for them matters. Where
//! that order is an accident of glslang's, a comment says so.

mod builtin;
mod constant;
mod debug;
mod entry;
mod expression;
mod function;
mod heap;
mod intrinsics;
mod lines;
mod load;
mod mangle;
mod parametric;
mod place;
mod processes;
mod statement;
mod store;
mod structs;
mod types;
mod variable;

use rustc_hash::FxHashMap;
use spirv::Capability;
use triptych_glsl::builtins::Need;
use triptych_glsl::config::Config;
use triptych_glsl::fold::Value;
use triptych_glsl::hir::{Features, FunctionId, Program, Unit};
use triptych_glsl::name::Names;
use triptych_glsl::rules::Rule;
use triptych_glsl::source::Sources;
use triptych_glsl::tokens::{Span, Tokens};
use triptych_glsl::types::{ParametricId, Scalar, StructId, Ty};

use self::lines::Lines;
use self::structs::StructKey;
use crate::builder::{Assembled, BlockId, Builder, FunctionIndex, Id};
use crate::{Options, Switches};

/// All that a stage is emitted from.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub program: &'a Program,
    pub config: &'a Config,
    pub options: &'a Options,
    pub names: &'a Names,
    pub sources: &'a Sources,
    /// The tokens of every unit, in every stage.
    pub units: &'a [Tokens],
}

/// The origins of the result count tokens through all the units in turn.
pub fn emit(input: Input<'_>) -> Assembled {
    let program = input.program;
    let mut emitter = Emitter {
        module: Builder::new(input.config.target.spirv, input.options.source_map, program.exprs.len()),
        input,
        program,
        unit: Unit(0),
        first_token: 0,
        numeric_types: Default::default(),
        parametric_types: FxHashMap::default(),
        structs: FxHashMap::default(),
        references: FxHashMap::default(),
        layout_bits: FxHashMap::default(),
        variables: vec![0; program.variables.len()],
        functions: vec![FunctionIndex::default(); program.functions.len()],
        interface: Vec::new(),
        function: None,
        sizing: false,
        aggregates: FxHashMap::default(),
        breaks: Vec::new(),
        continues: Vec::new(),
        task_payload: None,
        heaps: heap::Heaps::default(),
        glsl_set: 0,
        lines: input.options.debug_info.has_lines().then(Lines::default),
    };
    emitter.module.replicates = emitter.has(Features::REPLICATED_COMPOSITES);
    emitter.stage()
}

struct Emitter<'a> {
    input: Input<'a>,
    program: &'a Program,
    module: Builder,
    unit: Unit,
    /// How many tokens the units before this one have.
    first_token: u32,
    /// By scalar, columns and rows. Zero until declared.
    numeric_types: [[[Id; 4]; 4]; Scalar::ALL.len()],
    parametric_types: FxHashMap<ParametricId, Id>,
    structs: FxHashMap<StructKey, Id>,
    references: FxHashMap<StructId, Id>,
    /// The offsets and strides of the parts of types, joined bitwise, from which alignments follow.
    layout_bits: FxHashMap<(Id, u32), u32>,
    /// Zero until declared.
    variables: Vec<Id>,
    functions: Vec<FunctionIndex>,
    interface: Vec<Id>,
    function: Option<FunctionId>,
    /// Whether the size of an array is being emitted.
    sizing: bool,
    /// The constant arrays and structs so far, by their first scalar, so that a table is built once for all its uses.
    aggregates: FxHashMap<(*const Value, Ty), Id>,
    breaks: Vec<BlockId>,
    continues: Vec<BlockId>,
    task_payload: Option<Id>,
    heaps: heap::Heaps,
    glsl_set: Id,
    lines: Option<Lines>,
}

impl Emitter<'_> {
    fn has(&self, feature: Features) -> bool {
        self.program.modes.features.contains(feature)
    }

    fn is_on(&self, switch: Switches) -> bool {
        self.input.config.has(switch)
    }

    fn follows(&self, rule: Rule) -> bool {
        self.input.config.dialect.follows(rule)
    }

    fn enter_unit(&mut self, unit: Unit) {
        if unit != self.unit {
            self.unit = unit;
            self.first_token = self.input.units[..usize::from(unit.0)].iter().map(|unit| unit.list.len() as u32).sum();
        }
    }

    /// Emits something on behalf of some text of the current unit.
    fn at<T>(&mut self, span: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        let origin = Span { start: span.start + self.first_token, end: span.end + self.first_token };
        let outer = std::mem::replace(&mut self.module.origin, origin);
        let result = emit(self);
        self.module.origin = outer;
        result
    }

    /// As [`Self::at`], for text in any unit.
    fn at_unit<T>(&mut self, unit: Unit, span: Span, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.unit;
        self.enter_unit(unit);
        let result = self.at(span, emit);
        self.enter_unit(outer);
        result
    }

    /// Emits operations as specialisation constants, if `specializes`.
    fn specializing<T>(&mut self, specializes: bool, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.module.specializing;
        self.module.specializing |= specializes;
        let result = emit(self);
        self.module.specializing = outer;
        result
    }

    fn satisfy(&mut self, needs: &[Need]) {
        for &need in needs {
            match need {
                Need::Capability(capability @ (Capability::DerivativeControl | Capability::InterpolationFunction)) => {
                    self.module.require_for_code(capability);
                }
                Need::Capability(capability) => self.module.require(capability),
                Need::NewerCapability(number) => self.module.require_number(number.into()),
                Need::Extension(extension) => self.module.extend(extension),
                Need::Renamed(version, old, new) => {
                    self.module.require(if self.module.version < version { old } else { new });
                }
                Need::ExtensionBefore(version, extension) => self.module.extend_before(version, extension),
            }
        }
    }
}
