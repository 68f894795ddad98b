//! Subgroup instructions, in terms of a ballot and a shuffle. A subgroup is one quad, so that a pixel gives the same
//! values when it is inspected as when it is painted.

use triptych_ir::Instruction;
use triptych_ir::scalar::{core, glsl};
use triptych_spirv::grammar::Slot;
use triptych_spirv::{GlslStd450Op as Glsl, GroupOperation, Op, OperandKind, Scalar, ScalarKind};

use super::builder::Builder;
use super::instruction::Outcome;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Kernel, Operand};

const SIZE: u64 = 4;

impl Builder {
    fn word(&mut self, value: u64) -> Operand {
        self.constant(Scalar::U32, value)
    }

    fn ballot(&mut self, condition: Operand) -> Operand {
        self.compute(Action::Ballot(condition.span), Scalar::U32, 1)
    }

    fn running(&mut self) -> Operand {
        let yes = self.word(1);
        self.ballot(yes)
    }

    fn shuffle(&mut self, value: Operand, lane: Operand) -> Operand {
        self.compute(Action::Shuffle { value: value.span, lane: lane.span }, value.scalar, value.len())
    }

    fn with(&mut self, op: Op, value: Operand, number: u64) -> Operand {
        let number = self.word(number);
        self.op(op, &[value, number])
    }

    fn first_lane(&mut self) -> Operand {
        let running = self.running();
        self.glsl(Glsl::FindILsb, &[running])
    }

    fn everywhere(&mut self, condition: Operand) -> Operand {
        let (yes, running) = (self.ballot(condition), self.running());
        self.test(Op::IEqual, yes, running)
    }

    /// The lanes that an operation combines, as bits.
    fn members(&mut self, operation: GroupOperation, cluster: Option<u64>) -> Decoded<Operand> {
        let lane = self.compute(Action::LaneIndex, Scalar::U32, 1);
        let one = self.word(1);
        let end = match (operation, cluster) {
            (GroupOperation::Reduce, _) => return Ok(self.word((1 << SIZE) - 1)),
            (GroupOperation::ClusteredReduce, Some(size @ 1..=SIZE)) => {
                let operands = [self.word((1 << size) - 1), self.with(Op::BitwiseAnd, lane, SIZE - size)];
                return Ok(self.op(Op::ShiftLeftLogical, &operands));
            }
            (GroupOperation::InclusiveScan, _) => self.with(Op::IAdd, lane, 1),
            (GroupOperation::ExclusiveScan, _) => lane,
            _ => return Err(Fault::Unsupported),
        };
        let bit = self.op(Op::ShiftLeftLogical, &[one, end]);
        Ok(self.with(Op::ISub, bit, 1))
    }

    fn combine(&mut self, (kernel, identity): (Kernel, u64), value: Operand, members: Operand) -> Operand {
        let running = self.running();
        let members = self.op(Op::BitwiseAnd, &[members, running]);
        (0..SIZE).fold(self.constant(value.scalar, identity), |total, lane| {
            let (counts, lane) = (self.with(Op::BitwiseAnd, members, 1 << lane), self.word(lane));
            let theirs = self.shuffle(value, lane);
            let combined = self.map(kernel, value.scalar, &[theirs, total]);
            self.select(counts, combined, total)
        })
    }
}

/// What combines two values, and the value that it leaves others unchanged by.
pub(super) fn combination(op: Op, scalar: Scalar) -> Option<(Kernel, u64)> {
    let (kernel, identity) = match op {
        Op::GroupNonUniformIAdd | Op::GroupIAddNonUniformAMD => (core(Op::IAdd), 0),
        Op::GroupNonUniformFAdd | Op::GroupFAddNonUniformAMD => (core(Op::FAdd), 0),
        Op::GroupNonUniformIMul => (core(Op::IMul), 1),
        Op::GroupNonUniformFMul => (core(Op::FMul), scalar.from_f64(1.0)),
        Op::GroupNonUniformSMin | Op::GroupSMinNonUniformAMD => (glsl(Glsl::SMin), scalar.mask() >> 1),
        Op::GroupNonUniformUMin | Op::GroupUMinNonUniformAMD => (glsl(Glsl::UMin), scalar.mask()),
        Op::GroupNonUniformFMin | Op::GroupFMinNonUniformAMD => (glsl(Glsl::FMin), scalar.from_f64(f64::INFINITY)),
        Op::GroupNonUniformSMax | Op::GroupSMaxNonUniformAMD => (glsl(Glsl::SMax), (scalar.mask() >> 1) + 1),
        Op::GroupNonUniformUMax | Op::GroupUMaxNonUniformAMD => (glsl(Glsl::UMax), 0),
        Op::GroupNonUniformFMax | Op::GroupFMaxNonUniformAMD => (glsl(Glsl::FMax), scalar.from_f64(f64::NEG_INFINITY)),
        Op::GroupNonUniformBitwiseAnd => (core(Op::BitwiseAnd), scalar.mask()),
        Op::GroupNonUniformLogicalAnd => (core(Op::BitwiseAnd), 1),
        Op::GroupNonUniformBitwiseOr | Op::GroupNonUniformLogicalOr => (core(Op::BitwiseOr), 0),
        Op::GroupNonUniformBitwiseXor | Op::GroupNonUniformLogicalXor => (core(Op::BitwiseXor), 0),
        _ => return None,
    };
    Some((kernel?, identity))
}

impl Decoder<'_> {
    pub(super) fn subgroup(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        self.out.code.needs_quads = true;
        let scalar = self.scalar(instruction.ty.ok_or(Fault::Unsupported)?);
        match (instruction.op, combination(instruction.op, scalar)) {
            (_, Some(combination)) => {
                let (value, members) = self.group_operation(instruction)?;
                Ok(Outcome::computed(self.out.combine(combination, value, members), vec![value]))
            }
            (Op::GroupNonUniformBallotBitCount, _) => {
                let (ballot, members) = self.group_operation(instruction)?;
                let counted = self.out.op(Op::BitwiseAnd, &[ballot.component(0), members]);
                Ok(Outcome::computed(self.out.op(Op::BitCount, &[counted]), vec![ballot]))
            }
            _ => self.exchange(instruction),
        }
    }

    /// The value that a reduction or a scan works on, and the lanes that it takes in.
    fn group_operation(&mut self, instruction: &Instruction) -> Decoded<(Operand, Operand)> {
        let value = self.number(instruction.id(2)?)?;
        let cluster = instruction.id(3).ok().and_then(|size| self.literal(size));
        Ok((value, self.out.members(instruction.enumerant(1)?, cluster.map(|size| size.min(SIZE)))?))
    }

    /// Votes, ballots and shuffles.
    fn exchange(&mut self, instruction: &Instruction) -> Decoded<Outcome> {
        let op = instruction.op;
        let has_scope = op.grammar().slots.contains(&Slot::One(OperandKind::IdScope));
        let ids: Vec<_> = instruction.operand_ids().skip(has_scope.into()).collect();
        let operands = self.numbers(&ids)?;
        let out = &mut self.out;
        let lane = out.compute(Action::LaneIndex, Scalar::U32, 1);
        let value = match (op, &operands[..]) {
            (Op::GroupNonUniformElect, []) => {
                let first = out.first_lane();
                out.test(Op::IEqual, lane, first)
            }
            (Op::GroupNonUniformAll | Op::SubgroupAllKHR | Op::GroupNonUniformQuadAllKHR, &[condition]) => {
                out.everywhere(condition)
            }
            (Op::GroupNonUniformAny | Op::SubgroupAnyKHR | Op::GroupNonUniformQuadAnyKHR, &[condition]) => {
                let yes = out.ballot(condition);
                out.with(Op::INotEqual, yes, 0)
            }
            (Op::GroupNonUniformAllEqual | Op::SubgroupAllEqualKHR, &[value]) => {
                let first = out.first_lane();
                let theirs = out.shuffle(value, first);
                let same = out.test(
                    if value.scalar.kind == ScalarKind::Float { Op::FOrdEqual } else { Op::IEqual },
                    value,
                    theirs,
                );
                let same = out.reduce(Op::LogicalAnd, same);
                out.everywhere(same)
            }
            (Op::GroupNonUniformBallot | Op::SubgroupBallotKHR, &[condition]) => {
                let (bits, zero) = (out.ballot(condition), out.word(0));
                out.join(&[bits, zero, zero, zero])
            }
            (Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract, &[ballot, ..]) => {
                let shifted =
                    out.op(Op::ShiftRightLogical, &[ballot.component(0), operands.get(1).copied().unwrap_or(lane)]);
                out.with(Op::BitwiseAnd, shifted, 1)
            }
            (Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB, &[ballot]) => {
                let bits = out.with(Op::BitwiseAnd, ballot.component(0), (1 << SIZE) - 1);
                out.glsl(if op == Op::GroupNonUniformBallotFindLSB { Glsl::FindILsb } else { Glsl::FindUMsb }, &[bits])
            }
            (Op::GroupNonUniformBroadcastFirst | Op::SubgroupFirstInvocationKHR, &[value]) => {
                let first = out.first_lane();
                out.shuffle(value, first)
            }
            (Op::GroupNonUniformRotateKHR, &[value, distance, ..]) => {
                // Only the low bits of a lane's number go round, and the others name its cluster.
                let cluster = operands.get(2).copied().unwrap_or_else(|| out.word(SIZE));
                let low_bits = out.with(Op::ISub, cluster, 1);
                let moved = out.op(Op::IAdd, &[lane, distance]);
                let changed = out.op(Op::BitwiseXor, &[lane, moved]);
                let changed = out.op(Op::BitwiseAnd, &[changed, low_bits]);
                let source = out.op(Op::BitwiseXor, &[lane, changed]);
                out.shuffle(value, source)
            }
            (_, &[value, other]) => {
                let source = match op {
                    Op::GroupNonUniformBroadcast
                    | Op::GroupNonUniformShuffle
                    | Op::GroupNonUniformQuadBroadcast
                    | Op::SubgroupReadInvocationKHR => other,
                    Op::GroupNonUniformShuffleXor => out.op(Op::BitwiseXor, &[lane, other]),
                    Op::GroupNonUniformShuffleUp => out.op(Op::ISub, &[lane, other]),
                    Op::GroupNonUniformShuffleDown => out.op(Op::IAdd, &[lane, other]),
                    Op::GroupNonUniformQuadSwap => {
                        let flipped = out.with(Op::IAdd, other, 1);
                        out.op(Op::BitwiseXor, &[lane, flipped])
                    }
                    _ => return Err(Fault::Unsupported),
                };
                out.shuffle(value, source)
            }
            _ => return Err(Fault::Unsupported),
        };
        Ok(Outcome::computed(value, operands))
    }
}
