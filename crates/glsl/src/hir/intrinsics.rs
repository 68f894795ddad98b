//! What a source spells out in SPIR-V's own numbers, through `GL_EXT_spirv_intrinsics`.

use std::collections::BTreeMap;

use la_arena::{Arena, Idx};
use spirv::StorageClass;

use super::{ExprId, ExprKind, Program};
use crate::types::Qualifiers;

pub type SpirvQualifiersId = Idx<SpirvQualifiers>;

#[derive(Debug, Default)]
pub struct Intrinsics {
    /// The module declares these and the capabilities even if nothing uses what names them.
    pub extensions: Vec<String>,
    pub capabilities: Vec<u32>,
    pub execution_modes: Enumerants,
    pub qualifiers: Arena<SpirvQualifiers>,
}

/// Execution modes or decorations, by their numbers, each with its operands.
pub type Enumerants = BTreeMap<(OperandForm, u32), Vec<ExprId>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OperandForm {
    Literal,
    Id,
    String,
}

/// The `spirv_` qualifiers of one declaration.
#[derive(Debug, Default)]
pub struct SpirvQualifiers {
    pub instruction: Option<SpirvInstruction>,
    pub storage_class: Option<StorageClass>,
    pub decorations: Enumerants,
    pub is_by_reference: bool,
    pub is_literal: bool,
}

#[derive(Debug)]
pub struct SpirvInstruction {
    /// The extended instruction set, unless the number is an opcode.
    pub set: Option<String>,
    pub number: u32,
}

impl Program {
    pub fn spirv_qualifiers(&self, qualifiers: &Qualifiers) -> Option<&SpirvQualifiers> {
        qualifiers.spirv.map(|id| &self.intrinsics.qualifiers[id])
    }

    /// The instruction that a function with this result stands for.
    pub fn spirv_instruction(&self, result: &Qualifiers) -> Option<&SpirvInstruction> {
        self.spirv_qualifiers(result)?.instruction.as_ref()
    }

    pub fn string(&self, expr: ExprId) -> Option<&str> {
        match self.exprs[expr].kind {
            ExprKind::String(index) => Some(&self.strings[index as usize]),
            _ => None,
        }
    }
}
