//! Sorts the instructions that compute or move values.

use triptych_spirv::reflect::Type;
use triptych_spirv::{GlslStd450Op as Glsl, Id, Instruction, Op, Scalar};

use super::builder::NOWHERE;
use super::{Decoded, Decoder, Fault};
use crate::code::{Action, Operand, Role};
use crate::trace::Rule;

/// The most scalars in an operand of arithmetic: a 4×4 matrix.
const MAX_COMPONENTS: u32 = 16;

/// An instruction, or the one inside a `SpecConstantOp`.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub op: Op,
    /// 0 if it has no result.
    pub id: Id,
    pub ty: Id,
    pub arguments: &'a [u32],
}

impl Request<'_> {
    pub fn argument(&self, index: usize) -> Id {
        self.arguments.get(index).copied().unwrap_or(0)
    }

    pub fn from(&self, index: usize) -> &[u32] {
        self.arguments.get(index..).unwrap_or_default()
    }
}

/// What decoding an instruction gives besides its operations.
pub(super) struct Outcome {
    /// The value of its result, unless that is in place already.
    pub value: Option<Operand>,
    /// As in [`crate::code::Site`].
    pub operands: Vec<Operand>,
    pub role: Role,
}

impl Outcome {
    pub const NONE: Outcome = Outcome { value: None, operands: Vec::new(), role: Role::Plain };

    pub fn moved(value: Operand) -> Outcome {
        Outcome::computed(value, Vec::new())
    }

    pub fn computed(value: Operand, operands: Vec<Operand>) -> Outcome {
        Outcome { value: Some(value), operands, role: Role::Plain }
    }

    pub fn chosen(value: Operand, by: Operand) -> Outcome {
        Outcome { value: Some(value), operands: vec![by], role: Role::Choice }
    }
}

impl Decoder<'_> {
    pub(super) fn instruction(&mut self, instruction: Instruction<'_>) -> Decoded<(Vec<Operand>, Role)> {
        let (opcode, arguments) = match instruction.arguments() {
            [inner, arguments @ ..] if instruction.is(Op::SpecConstantOp) => (*inner, arguments),
            arguments => (instruction.opcode(), arguments),
        };
        let op = Op::from_u32(opcode).ok_or(Fault::Unsupported)?;
        let (id, ty) = (instruction.result().unwrap_or(0), instruction.result_type().unwrap_or(0));
        let request = Request { op, id, ty, arguments };
        let outcome = match instruction.name() {
            name if name.starts_with("Image") || name.starts_with("Fragment") => self.image(request, name)?,
            name if name.starts_with("Atomic") => self.atomic(request)?,
            name if name.starts_with("GroupNonUniform") || name.starts_with("Subgroup") => {
                self.subgroup(request, name)?
            }
            _ => self.general(request)?,
        };
        if let Some(value) = outcome.value {
            let result = self.value(id)?;
            if result.len() != value.len() {
                return Err(Fault::Malformed);
            }
            self.out.deliver(result.span, value);
        }
        Ok((outcome.operands, outcome.role))
    }

    fn general(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let Request { op, id, arguments, .. } = request;
        let mut fill = |action| self.value(id).map(|result| self.out.emit(action, result.span)).map(|()| Outcome::NONE);
        match op {
            Op::Undef => fill(Action::Forget),
            Op::ConstantNull | Op::ReadClockKHR => fill(Action::Zero),
            Op::IsHelperInvocationEXT => fill(Action::IsHelper),
            Op::DemoteToHelperInvocation => {
                self.out.emit(Action::Demote, NOWHERE);
                Ok(Outcome::NONE)
            }
            // Each pixel runs as if it were alone, so there is nothing to order or to wait for.
            Op::SelectionMerge
            | Op::LoopMerge
            | Op::MemoryBarrier
            | Op::ControlBarrier
            | Op::BeginInvocationInterlockEXT
            | Op::EndInvocationInterlockEXT
            | Op::AssumeTrueKHR => Ok(Outcome::NONE),
            Op::CopyObject | Op::CopyLogical | Op::SampledImage | Op::ExpectKHR => {
                Ok(Outcome::moved(self.value(request.argument(0))?))
            }
            Op::CompositeConstruct | Op::ConstantComposite | Op::SpecConstantComposite => {
                let parts = self.values(arguments)?;
                Ok(Outcome::moved(self.out.join(&parts)))
            }
            Op::CompositeConstructReplicateEXT
            | Op::ConstantCompositeReplicateEXT
            | Op::SpecConstantCompositeReplicateEXT => {
                let (part, result) = (self.value(request.argument(0))?, self.value(id)?);
                Ok(Outcome::moved(self.out.join(&vec![part; (result.len() / part.len()) as usize])))
            }
            Op::VectorShuffle => {
                let (first, second) = (self.value(request.argument(0))?, self.value(request.argument(1))?);
                let pick = |index: &u32| {
                    index.checked_sub(first.len()).map_or(first.component(*index), |rest| second.component(rest))
                };
                Ok(Outcome::moved(self.out.join(&request.from(2).iter().map(pick).collect::<Vec<_>>())))
            }
            Op::Select => match self.values(arguments)?[..] {
                [condition, yes, no] => Ok(Outcome::chosen(self.out.select(condition, yes, no), condition)),
                _ => Err(Fault::Malformed),
            },
            Op::CompositeExtract | Op::CompositeInsert | Op::VectorExtractDynamic | Op::VectorInsertDynamic => {
                self.part(request)
            }
            Op::AccessChain | Op::InBoundsAccessChain => self.access_chain(request),
            Op::Load | Op::Store | Op::CopyMemory | Op::ArrayLength => self.access(request),
            Op::ExtInst => self.extended(request),
            _ => self.arithmetic(request),
        }
    }

    pub(super) fn numbers(&mut self, ids: &[Id]) -> Decoded<Vec<Operand>> {
        let operands = self.values(ids)?;
        if operands.iter().any(|operand| operand.len() > MAX_COMPONENTS) { Err(Fault::Malformed) } else { Ok(operands) }
    }

    fn arithmetic(&mut self, Request { op, ty, mut arguments, .. }: Request<'_>) -> Decoded<Outcome> {
        // Of these instructions, only the integer dot products end in a literal.
        match op {
            Op::SDot | Op::UDot | Op::SUDot => arguments = &arguments[..arguments.len().min(2)],
            Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => arguments = &arguments[..arguments.len().min(3)],
            _ => {}
        }
        let operands = self.numbers(arguments).map_err(|_| Fault::Unsupported)?;
        let rows = match self.reflection.ty(self.type_of(*arguments.last().ok_or(Fault::Unsupported)?)?) {
            Type::Matrix { rows, .. } => *rows,
            _ => 1,
        };
        let value = self.out.core_arithmetic(op, self.scalar(ty), &operands, rows).ok_or(Fault::Unsupported)?;
        Ok(Outcome {
            role: Rule::of_core(op, value.scalar).map_or(Role::Plain, Role::Partial),
            ..Outcome::computed(value, operands)
        })
    }

    fn extended(&mut self, request: Request<'_>) -> Decoded<Outcome> {
        let set = self.module.extended_set(request.argument(0)).ok_or(Fault::Unsupported)?;
        let (number, arguments) = (request.argument(1), request.from(2));
        match set.name {
            "GLSL.std.450" => self.glsl(Glsl::from_u32(number).ok_or(Fault::Unsupported)?, request.ty, arguments),
            "NonSemantic.DebugPrintf" => {
                let format = self.module.definition(request.argument(2)).ok_or(Fault::Malformed)?.string(0);
                Ok(Outcome { value: None, operands: self.numbers(request.from(3))?, role: Role::Printf(format) })
            }
            "SPV_AMD_shader_trinary_minmax" => {
                let operands = self.numbers(arguments)?;
                Ok(Outcome::computed(self.out.trinary(number, &operands).ok_or(Fault::Malformed)?, operands))
            }
            _ => Err(Fault::Unsupported),
        }
    }

    /// Whether an id is a float constant with 2 in each component.
    fn is_two(&self, id: Id) -> bool {
        let composite = self.module.definition(id).filter(|constant| constant.is(Op::ConstantComposite));
        let is_two =
            |id: &Id| self.type_of(*id).is_ok_and(|ty| self.literal(*id) == Some(self.scalar(ty).from_f64(2.0)));
        composite.map_or(is_two(&id), |composite| composite.arguments().iter().all(is_two))
    }

    fn glsl(&mut self, op: Glsl, ty: Id, arguments: &[Id]) -> Decoded<Outcome> {
        let operands = self.numbers(arguments)?;
        let value = match (op, &operands[..], self.reflection.ty(ty)) {
            (Glsl::ModfStruct | Glsl::FrexpStruct, &[value], Type::Struct { members, .. }) => {
                let parts =
                    self.out.split(op, value, members.last().map_or(Scalar::I32, |second| self.scalar(second.ty)));
                self.out.join(&parts)
            }
            (Glsl::Modf | Glsl::Frexp, &[value, pointer], _) => {
                let [first, second] = self.out.split(op, value, self.scalar(self.pointee(arguments[1])?));
                self.out.store(pointer, second);
                first
            }
            (
                Glsl::InterpolateAtCentroid | Glsl::InterpolateAtSample | Glsl::InterpolateAtOffset,
                &[pointer, ..],
                _,
            ) => {
                // The triangle covers every pixel, so the centroid is the centre.
                let place = operands.get(1).copied().unwrap_or_else(|| self.out.number(Scalar::F32, 0.0));
                let len = self.size(ty).min(MAX_COMPONENTS.into()) as u32;
                self.out.compute(Action::Interpolate { pointer: pointer.span, place }, self.scalar(ty), len)
            }
            // Drivers multiply here, and shaders rely on it for a negative base.
            (Glsl::Pow, &[base, _], _) if self.is_two(arguments[1]) => self.out.op(Op::FMul, &[base, base]),
            _ => self.out.glsl_arithmetic(op, self.scalar(ty), &operands).ok_or(Fault::Malformed)?,
        };
        Ok(Outcome {
            role: Rule::of_glsl(op, value.scalar).map_or(Role::Plain, Role::Partial),
            ..Outcome::computed(value, operands)
        })
    }
}
