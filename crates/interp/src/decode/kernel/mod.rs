//! What a kernel decodes otherwise than a pixel does: its memory, its barriers and its subgroups.

mod matrices;
mod memory;

use rustc_hash::FxHashMap;
use std::sync::Arc;
use triptych_inputs::kernel::{Interface, Layout, Layouts};
use triptych_ir::{Id, Instruction, Reflection};
use triptych_spirv::grammar::Slot;
use triptych_spirv::{MemorySemantics, Op, OpClass, OperandKind, Scope};

pub use matrices::{MatrixShapes, flatten_matrices};

use super::builder::{ADDRESS, NOWHERE};
use super::instruction::Outcome;
use super::subgroup::combination;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Span};
use crate::kernel::code::{Exchange, KernelAction};

pub struct KernelContext<'a> {
    interface: &'a Interface,
    matrices: MatrixShapes,
    layouts: Layouts<'a>,
    /// What each pointer into a region points to, where its type does not say all.
    pointees: FxHashMap<Id, Arc<Layout>>,
}

impl<'a> KernelContext<'a> {
    pub fn new(reflection: &'a Reflection, interface: &'a Interface, matrices: MatrixShapes) -> KernelContext<'a> {
        KernelContext { interface, matrices, layouts: Layouts::new(reflection), pointees: FxHashMap::default() }
    }
}

impl Decoder<'_> {
    fn emit_for_kernel(&mut self, action: KernelAction, result: Span) {
        self.out.emit(Action::Kernel(Box::new(action)), result);
    }

    /// Emits an action that gives an instruction its result.
    fn define_for_kernel(&mut self, action: KernelAction, instruction: &Instruction) -> Decoded<()> {
        let result = self.value(instruction.result_id()?)?;
        self.emit_for_kernel(action, result.span);
        Ok(())
    }

    /// `None` if the instruction is the same in a kernel as in a pixel.
    pub(super) fn kernel_instruction(&mut self, instruction: &Instruction) -> Decoded<Option<Outcome>> {
        if let Some(outcome) = self.matrix_instruction(instruction)? {
            return Ok(Some(outcome));
        }
        let outcome = match instruction.op {
            Op::ControlBarrier => {
                self.release(instruction.id(2)?);
                let is_subgroup = self.literal(instruction.id(0)?) == Some(Scope::Subgroup as u64);
                self.out.code.has_barriers |= !is_subgroup;
                let barrier = if is_subgroup { KernelAction::SubgroupBarrier } else { KernelAction::Barrier };
                self.emit_for_kernel(barrier, NOWHERE);
                Outcome::NONE
            }
            Op::MemoryBarrier => {
                self.release(instruction.id(1)?);
                Outcome::NONE
            }
            Op::ConvertUToPtr | Op::ConvertPtrToU => {
                let value = self.number(instruction.id(0)?)?;
                let scalar = self.scalar(instruction.result_type()?);
                Outcome::moved(self.out.convert(Op::UConvert, scalar, &[value.cast(ADDRESS)]))
            }
            op if matches!(op.class(), OpClass::Group | OpClass::NonUniform) => self.exchange_in_kernel(instruction)?,
            _ => return self.region_instruction(instruction),
        };
        Ok(Some(outcome))
    }

    /// Notes a fence, if its semantics are about memory that other groups see.
    fn release(&mut self, semantics: Id) {
        let semantics = MemorySemantics::from_bits_truncate(self.literal(semantics).unwrap_or(0) as u32);
        if semantics.intersects(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY) {
            self.emit_for_kernel(KernelAction::Release, NOWHERE);
        }
    }

    fn exchange_in_kernel(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let op = instruction.op;
        let slots = op.grammar().slots;
        let scalar = self.scalar(instruction.ty.ok_or(Fault::Unsupported)?);
        let has_scope = slots.contains(&Slot::One(OperandKind::IdScope));
        let is_grouped = slots.contains(&Slot::One(OperandKind::GroupOperation));
        let ids: Vec<Id> = instruction.operand_ids().skip(has_scope.into()).collect();
        let operands = self.numbers(&ids)?;
        let exchange = Exchange {
            op,
            operands: operands.clone(),
            scalar,
            grouping: is_grouped.then(|| instruction.enumerant(1)).transpose()?,
            combination: combination(op, scalar).map(|(kernel, identity)| (kernel.lanes, identity)),
        };
        if !exchange.is_known() {
            return Err(Fault::Unsupported);
        }
        self.define_for_kernel(KernelAction::Subgroup(exchange), instruction)?;
        Ok(Outcome { operands, ..Outcome::NONE })
    }
}
