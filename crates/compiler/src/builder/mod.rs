//! A SPIR-V module under construction: ids, sections of flat words, and the blocks of functions. It knows no GLSL.
//!
//! Ids are handed out in the order of the calls, so that order is part of the output.

mod assemble;
mod code;
mod constants;
mod debug;
mod debug_types;
mod narrow;
mod order;
mod sampled;
mod section;
mod types;

use std::borrow::Cow;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Op, StorageClass};
use triptych_glsl::hir::OperandForm;
use triptych_glsl::tokens::Span;

pub use self::assemble::{Assembled, Header};
use self::code::{Block, Function, Stated};
pub use self::code::{BlockId, FunctionIndex, Line};
use self::debug::Debug;
pub use self::debug_types::DescribedMember;
use self::narrow::Narrow;
use self::sampled::SampledImages;
pub use self::section::{Section, joined, string_words};

pub type Id = u32;

/// What is known of an id.
#[derive(Clone, Copy)]
struct Definition {
    op: Op,
    ty: Id,
    home: Home,
    origin: Span,
}

#[derive(Clone, Copy)]
enum Home {
    Nowhere,
    /// Among the types, constants and globals, with its operands at this offset.
    Globals(u32),
    Block(BlockId),
}

/// The fields are in the order by which glslang sorts decorations.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Annotation {
    target: Id,
    form: OperandForm,
    member: Option<u32>,
    decoration: u32,
    operand: Option<u32>,
    /// Where the operands after the first are, among the builder's `further_operands`.
    further: (u32, u32),
}

pub struct Builder {
    /// The minor version of SPIR-V.
    pub version: u8,
    /// The text that what is emitted now comes from. Empty if there is none.
    pub origin: Span,
    /// Whether operations become specialisation constants.
    pub specializing: bool,
    /// Whether a composite of equal parts names the part once.
    pub replicates: bool,
    pub execution_modes: Section,
    /// What is said of the source.
    pub sources: Section,
    definitions: Vec<Definition>,
    capabilities: Vec<u32>,
    extensions: Vec<Cow<'static, str>>,
    instruction_sets: Vec<(String, Id)>,
    strings: Section,
    string_ids: FxHashMap<String, Id>,
    names: Section,
    annotations: Vec<Annotation>,
    further_operands: Vec<u32>,
    /// What each untyped pointer points to, in the order of their ids.
    untyped_pointees: Vec<(Id, Id)>,
    globals: Section,
    /// The types and constants that are declared only once.
    shared: HashTable<Id>,
    /// The constants that index members and components, unsigned and signed. Zero until declared.
    small_integers: [[Id; 16]; 2],
    code: Section,
    blocks: Vec<Block>,
    functions: Vec<Function>,
    function: FunctionIndex,
    block: BlockId,
    narrow: Narrow,
    /// The capabilities that instructions need, with their blocks.
    code_needs: Vec<(BlockId, Capability)>,
    sampled_images: SampledImages,
    line: Option<Line>,
    /// What the current block has last stated.
    stated: Stated,
    /// Present if the module describes itself with `NonSemantic.Shader.DebugInfo`.
    debug: Option<Box<Debug>>,
}

impl Builder {
    /// `size` is a guess at the number of instructions.
    pub fn new(version: u8, keeps_origins: bool, size: usize) -> Self {
        let section = |words| Section::new(words, keeps_origins);
        let mut builder = Builder {
            version,
            origin: Span::default(),
            specializing: false,
            replicates: false,
            execution_modes: section(8),
            sources: section(8),
            definitions: Vec::with_capacity(size + size / 4 + 32),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            instruction_sets: Vec::new(),
            strings: section(0),
            string_ids: FxHashMap::default(),
            names: section(128 + size / 2),
            annotations: Vec::with_capacity(32),
            further_operands: Vec::new(),
            untyped_pointees: Vec::new(),
            globals: section(256 + size / 2),
            shared: HashTable::with_capacity(56 + size / 16),
            small_integers: Default::default(),
            code: section(size * 4),
            blocks: Vec::with_capacity(16 + size / 16),
            functions: Vec::new(),
            function: FunctionIndex::default(),
            block: BlockId::default(),
            narrow: Narrow::default(),
            code_needs: Vec::new(),
            sampled_images: SampledImages::default(),
            line: None,
            stated: Stated::default(),
            debug: None,
        };
        // Zero is no id.
        builder.define(Op::Nop, 0, Home::Nowhere);
        builder
    }

    fn define(&mut self, op: Op, ty: Id, home: Home) -> Id {
        self.definitions.push(Definition { op, ty, home, origin: self.origin });
        self.definitions.len() as Id - 1
    }

    /// An id that no instruction of the builder's own defines.
    pub fn fresh_id(&mut self) -> Id {
        self.define(Op::Nop, 0, Home::Nowhere)
    }

    pub fn op_of(&self, id: Id) -> Op {
        self.definitions[id as usize].op
    }

    pub fn type_of(&self, id: Id) -> Id {
        self.definitions[id as usize].ty
    }

    /// Requires a capability for the sake of an instruction in the current block.
    pub fn require_for_code(&mut self, capability: Capability) {
        if self.code_needs.last() != Some(&(self.block, capability)) {
            self.code_needs.push((self.block, capability));
        }
    }

    pub fn require(&mut self, capability: Capability) {
        self.require_number(capability as u32);
    }

    /// For a capability that is newer than the `spirv` crate.
    pub fn require_number(&mut self, capability: u32) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as u32))
    }

    pub fn extend(&mut self, extension: impl Into<Cow<'static, str>>) {
        let extension = extension.into();
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }

    /// For an extension that is part of SPIR-V from 1.`version` on.
    pub fn extend_before(&mut self, version: u8, extension: &'static str) {
        if self.version < version {
            self.extend(extension);
        }
    }

    pub fn instruction_set(&mut self, name: &str) -> Id {
        if let Some(&(_, id)) = self.instruction_sets.iter().find(|set| set.0 == name) {
            return id;
        }
        let id = self.fresh_id();
        self.instruction_sets.push((name.into(), id));
        id
    }

    pub fn string(&mut self, text: &str) -> Id {
        if let Some(&known) = self.string_ids.get(text) {
            return known;
        }
        let id = self.fresh_id();
        self.strings.push_text(Op::String, &[id], text, self.origin);
        self.string_ids.insert(text.into(), id);
        id
    }

    pub fn name(&mut self, id: Id, name: &str) {
        self.names.push_text(Op::Name, &[id], name, self.origin);
    }

    pub fn name_member(&mut self, id: Id, member: u32, name: &str) {
        self.names.push_text(Op::MemberName, &[id, member], name, self.origin);
    }

    pub fn annotate(&mut self, target: Id, member: Option<u32>, decoration: u32, operand: Option<u32>) {
        self.annotations.push(Annotation {
            target,
            form: OperandForm::Literal,
            member,
            decoration,
            operand,
            further: (0, 0),
        });
    }

    /// As [`Self::annotate`], with any operands.
    pub fn annotate_fully(
        &mut self,
        target: Id,
        member: Option<u32>,
        (form, decoration): (OperandForm, u32),
        operands: &[u32],
    ) {
        let start = self.further_operands.len() as u32;
        self.further_operands.extend(operands.iter().skip(1));
        let further = if operands.len() > 1 { (start, self.further_operands.len() as u32) } else { (0, 0) };
        self.annotations.push(Annotation {
            target,
            form,
            member,
            decoration,
            operand: operands.first().copied(),
            further,
        });
    }

    pub fn decorate(&mut self, target: Id, decoration: Decoration) {
        self.annotate(target, None, decoration as u32, None);
    }

    pub fn decorate_with(&mut self, target: Id, decoration: Decoration, operand: u32) {
        self.annotate(target, None, decoration as u32, Some(operand));
    }

    /// Gives the id back, marked `RelaxedPrecision` if `relaxed`.
    pub fn relax(&mut self, id: Id, relaxed: bool) -> Id {
        if relaxed {
            self.decorate(id, Decoration::RelaxedPrecision);
        }
        id
    }

    pub fn variable(&mut self, class: StorageClass, pointee: Id, initializer: Option<Id>) -> Id {
        let pointer = self.pointer_type(class, pointee);
        if class == StorageClass::Function {
            return self.local(pointer, initializer);
        }
        let operands = [class as u32, initializer.unwrap_or_default()];
        self.declare(Op::Variable, pointer, &operands[..1 + usize::from(initializer.is_some())])
    }
}
