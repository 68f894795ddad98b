//! The SPIR-V grammar as static tables: the name and operands of each instruction and enumerant.

#[rustfmt::skip]
mod opcodes;
#[rustfmt::skip]
mod tables;

pub use opcodes::{Class, Op};
pub use tables::Kind;

use crate::Capability;

/// An operand in the grammar, and how often it may appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    One(Kind),
    Optional(Kind),
    Many(Kind),
}

impl Slot {
    pub fn kind(self) -> Kind {
        let (Slot::One(kind) | Slot::Optional(kind) | Slot::Many(kind)) = self;
        kind
    }
}

/// An instruction, an extended instruction or an enumerant.
#[derive(Debug)]
pub struct Row {
    pub value: u32,
    /// Without the `Op` of an instruction.
    pub name: &'static str,
    /// An instruction's operands, its result type and result included, or an enumerant's parameters.
    pub slots: &'static [Slot],
}

const fn row(value: u32, name: &'static str, slots: &'static [Slot]) -> Row {
    Row { value, name, slots }
}

impl Row {
    pub fn has_result_type(&self) -> bool {
        matches!(self.slots, [Slot::One(Kind::IdResultType), ..])
    }

    pub fn has_result(&self) -> bool {
        matches!(self.slots, [Slot::One(Kind::IdResult), ..] | [_, Slot::One(Kind::IdResult), ..])
    }
}

fn find(rows: &'static [Row], value: u32) -> Option<&'static Row> {
    rows.binary_search_by_key(&value, |row| row.value).ok().map(|index| &rows[index])
}

/// Every instruction that a shader can hold, in the order of their opcodes.
pub static INSTRUCTIONS: &[Row] = tables::INSTRUCTIONS;

/// Where each core opcode is in the table. Those of extensions are sparse, and are searched for.
static CORE_INDEX: [u16; 512] = {
    let mut index = [u16::MAX; 512];
    let mut position = 0;
    while (tables::INSTRUCTIONS[position].value as usize) < index.len() {
        index[tables::INSTRUCTIONS[position].value as usize] = position as u16;
        position += 1;
    }
    index
};

fn position(opcode: u32) -> Option<usize> {
    match CORE_INDEX.get(opcode as usize) {
        Some(&position) => Some(position.into()),
        None => INSTRUCTIONS.binary_search_by_key(&opcode, |row| row.value).ok(),
    }
}

pub fn instruction(opcode: u32) -> Option<&'static Row> {
    INSTRUCTIONS.get(position(opcode)?)
}

impl Op {
    /// In the order of their opcodes.
    pub fn all() -> impl Iterator<Item = Op> {
        opcodes::OPS.iter().map(|entry| entry.0)
    }

    pub fn from_u32(opcode: u32) -> Option<Op> {
        opcodes::OPS.get(position(opcode)?).map(|entry| entry.0)
    }

    fn position(self) -> usize {
        position(self as u32).expect("the enum and the tables are generated together")
    }

    pub fn grammar(self) -> &'static Row {
        &INSTRUCTIONS[self.position()]
    }

    /// Without its `Op`.
    pub fn name(self) -> &'static str {
        self.grammar().name
    }

    pub fn class(self) -> Class {
        opcodes::OPS[self.position()].1
    }

    pub fn needs_capability(self) -> bool {
        !opcodes::CAPABILITIES[self.position()].is_empty()
    }

    /// A module may use the instruction if it declares any one of these. Those newer than [`Capability`] are left out.
    pub fn capabilities(self) -> impl Iterator<Item = Capability> {
        opcodes::CAPABILITIES[self.position()].iter().filter_map(|&number| Capability::from_u32(number.into()))
    }

    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        matches!(
            self,
            Op::Branch
                | Op::BranchConditional
                | Op::Switch
                | Op::Return
                | Op::ReturnValue
                | Op::Kill
                | Op::Unreachable
                | Op::TerminateInvocation
                | Op::AbortKHR
                | Op::IgnoreIntersectionKHR
                | Op::TerminateRayKHR
                | Op::EmitMeshTasksEXT
        )
    }

    /// Whether it declares a constant whose value may depend on specialisation.
    pub fn is_spec_constant(self) -> bool {
        matches!(
            self,
            Op::SpecConstantTrue
                | Op::SpecConstantFalse
                | Op::SpecConstant
                | Op::SpecConstantComposite
                | Op::SpecConstantOp
                | Op::SpecConstantCompositeReplicateEXT
                | Op::SpecConstantDataKHR
                | Op::SpecConstantStringAMDX
        )
    }
}

/// The specification's name for each of an instruction's slots after its result; empty where it gives none.
pub fn operand_names(opcode: u32) -> impl Iterator<Item = &'static str> {
    position(opcode).and_then(|position| tables::OPERAND_NAMES.get(position)).unwrap_or(&"").split('|')
}

/// The other names that instructions (`None`) or the enumerants of a kind have had, with their values.
pub(crate) fn aliases(of: Option<Kind>) -> impl Iterator<Item = (&'static str, u32)> {
    tables::ALIASES.iter().filter(move |alias| alias.0 == of).map(|alias| (alias.1, alias.2))
}

impl Kind {
    pub fn is_id(self) -> bool {
        matches!(self, Kind::IdResultType | Kind::IdResult | Kind::IdMemorySemantics | Kind::IdScope | Kind::IdRef)
    }

    /// Whether a value is a set of bits, each an enumerant.
    pub fn is_mask(self) -> bool {
        tables::MASKS.contains(&self)
    }

    /// Empty for ids and literals.
    pub fn enumerants(self) -> &'static [Row] {
        tables::ENUMERANTS[self as usize]
    }

    pub fn enumerant(self, value: u32) -> Option<&'static Row> {
        find(self.enumerants(), value)
    }

    /// The parts of a pair.
    pub(crate) fn halves(self) -> Option<[Kind; 2]> {
        match self {
            // This is only the target of a switch, whose literal is as wide as its selector.
            Kind::PairLiteralIntegerIdRef => Some([Kind::LiteralContextDependentNumber, Kind::IdRef]),
            Kind::PairIdRefLiteralInteger => Some([Kind::IdRef, Kind::LiteralInteger]),
            Kind::PairIdRefIdRef => Some([Kind::IdRef, Kind::IdRef]),
            _ => None,
        }
    }
}

/// The bits that are set in a mask, lowest first, which is the order of their parameters.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = mask & mask.wrapping_neg();
        mask ^= bit;
        (bit != 0).then_some(bit)
    })
}

/// What an `ExtInstImport` names.
#[derive(Debug)]
pub struct ExtendedSet {
    pub name: &'static str,
    /// Only then do its rows have slots. In any other set, every operand is an id.
    pub has_literals: bool,
    pub instructions: &'static [Row],
}

impl ExtendedSet {
    /// The set that an `ExtInstImport` of this name imports.
    pub fn named(name: &str) -> Option<&'static ExtendedSet> {
        ExtendedSet::find(|| name.bytes())
    }

    /// The set whose name is this literal string.
    pub(crate) fn imported_as(name: &[u32]) -> Option<&'static ExtendedSet> {
        ExtendedSet::find(|| crate::words::string_bytes(name))
    }

    fn find<Name: Iterator<Item = u8>>(name: impl Fn() -> Name) -> Option<&'static ExtendedSet> {
        // A later revision of a non-semantic set only adds instructions.
        let stem = |set: &ExtendedSet| set.name.strip_suffix("100").unwrap_or(set.name);
        tables::EXTENDED_SETS.iter().find(|set| name().take(stem(set).len()).eq(stem(set).bytes()))
    }

    /// `GLSL.std.450`.
    pub fn glsl() -> &'static ExtendedSet {
        &tables::EXTENDED_SETS[0]
    }

    pub fn instruction(&self, number: u32) -> Option<&'static Row> {
        find(self.instructions, number)
    }

    pub fn operand_names(&self, number: u32) -> impl Iterator<Item = &'static str> + use<> {
        let row = tables::EXTENDED_OPERAND_NAMES.iter().find(|row| row.0 == self.name && row.1 == number);
        row.map_or("", |row| row.2).split('|')
    }
}
