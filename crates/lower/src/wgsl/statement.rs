//! Instructions that touch memory, call, or build and take apart composites.

use triptych_ir::{Id, Instruction, Type};
use triptych_spirv::{ExecutionModel, Op, OpClass, ScalarKind};

use super::expression::lane;
use super::{Writer, brackets};
use crate::error::Result;
use crate::lacks::unsupported;

/// The most elements that WGSL lets a constructor have.
const MAX_CONSTRUCTOR: usize = 2047;
/// How often a pixel tries an exchange. There is a bound for helper pixels, which never succeed.
const MAX_TRIES: u32 = 1024;

impl Writer<'_> {
    pub(super) fn statement(&mut self, instruction: &Instruction) -> Result<()> {
        let outcome = match instruction.result.zip(instruction.ty) {
            Some((id, ty)) if self.module.ty(ty) != Type::Void => self.definition(instruction, id, ty),
            _ => self.effect(instruction).map(|text| self.line(&format!("{text};"))),
        };
        outcome.map_err(|error| error.at(instruction))
    }

    fn is_kernel(&self) -> bool {
        self.module.preamble.entry_points.iter().any(|entry| entry.enumerant(0) == Ok(ExecutionModel::GLCompute))
    }

    /// An instruction that gives no value.
    pub(super) fn effect(&mut self, instruction: &Instruction) -> Result<String> {
        Ok(match instruction.op {
            Op::Return => "return".into(),
            Op::ReturnValue => format!("return {}", self.value_alone(instruction.id(0)?)),
            Op::Store => {
                let [pointer, value] = instruction.ids()?;
                format!("{} = {}", self.value(pointer), self.value_alone(value))
            }
            Op::AtomicStore => format!("atomicStore(&{})", self.values(&[instruction.id(0)?, instruction.id(3)?])),
            Op::ControlBarrier if self.is_kernel() => "storageBarrier(); workgroupBarrier()".into(),
            Op::FunctionCall => self.call(instruction)?,
            Op::ExtInst => self.operation(instruction)?,
            _ => return Err(unsupported(instruction)),
        })
    }

    fn definition(&mut self, instruction: &Instruction, id: Id, ty: Id) -> Result<()> {
        let name = self.name(id);
        let is_texture = matches!(self.module.ty(ty), Type::Image(_) | Type::SampledImage(_));
        match instruction.op {
            Op::Variable => {
                let (_, pointee) = self.pointer(id)?;
                let pointee = self.ty(pointee);
                self.line(&format!("var {name}: {pointee};"));
            }
            // Neither a place nor a texture can be held in a `let`, so their uses spell them out.
            _ if self.module.base_pointer(instruction).is_some() => {
                let place = self.place(instruction)?;
                self.texts.insert(id, place);
            }
            Op::Load | Op::Image if is_texture => {
                let texture = self.value(instruction.id(0)?);
                self.texts.insert(id, texture);
            }
            Op::CompositeInsert => {
                let [part, whole] = instruction.ids()?;
                let path = self.literal_path(ty, &instruction.literals_from(2)?)?;
                self.copy(&name, whole);
                self.assign(&(name + &path), part);
            }
            Op::VectorInsertDynamic => {
                let [whole, part, index] = instruction.ids()?;
                let path = self.index(ty, index)?;
                self.copy(&name, whole);
                self.assign(&(name + &path), part);
            }
            Op::Select if self.module.numeric(ty).is_none() => {
                let [condition, yes, no] = instruction.ids()?;
                let condition = self.value(condition);
                self.copy(&name, no);
                self.open(&format!("if ({condition})"));
                self.assign(&name, yes);
                self.close();
            }
            Op::CompositeConstruct if instruction.operands.len() > MAX_CONSTRUCTOR => {
                let whole = self.ty(ty);
                self.line(&format!("var {name}: {whole};"));
                for (index, part) in (0..).zip(instruction.operand_ids()) {
                    let path = self.literal_path(ty, &[index])?;
                    self.assign(&format!("{name}{path}"), part);
                }
            }
            Op::AtomicCompareExchange => self.compare_exchange(&name, instruction)?,
            Op::AtomicSMin => self.signed_atomic(&name, "min", instruction)?,
            Op::AtomicSMax => self.signed_atomic(&name, "max", instruction)?,
            _ => {
                let expression = self.expression(instruction)?;
                if self.nested.contains(&id) {
                    self.texts.insert(id, brackets::as_operand(expression));
                } else {
                    self.line(&format!("let {name} = {};", brackets::alone(&expression)));
                }
            }
        }
        Ok(())
    }

    fn copy(&mut self, name: &str, value: Id) {
        self.assign(&format!("var {name}"), value);
    }

    fn assign(&mut self, place: &str, value: Id) {
        let value = self.value(value);
        self.line(&format!("{place} = {value};"));
    }

    pub(super) fn expression(&mut self, instruction: &Instruction) -> Result<String> {
        Ok(match instruction.op {
            Op::Load | Op::CopyObject | Op::CopyLogical => self.value(instruction.id(0)?),
            Op::FunctionCall => self.call(instruction)?,
            Op::CompositeConstruct => self.construct(instruction.result_type()?, &instruction.ids_from(0)?),
            Op::CompositeExtract => {
                let whole = instruction.id(0)?;
                self.value(whole) + &self.literal_path(self.type_of(whole)?, &instruction.literals_from(1)?)?
            }
            Op::VectorExtractDynamic => {
                let [whole, index] = instruction.ids()?;
                self.value(whole) + &self.index(self.type_of(whole)?, index)?
            }
            Op::VectorShuffle => self.shuffle(instruction)?,
            op if op.class() == OpClass::Atomic => self.atomic(instruction)?,
            op if op.class() == OpClass::Image => self.texture_access(instruction)?,
            _ => self.operation(instruction)?,
        })
    }

    fn call(&mut self, call: &Instruction) -> Result<String> {
        let mut arguments = Vec::new();
        for argument in call.ids_from(1)? {
            arguments.push(match self.module.pointer(argument) {
                Some(_) => format!("&{}", self.value(argument)),
                None => self.values(&[argument]),
            });
        }
        Ok(format!("{}({})", self.name(call.id(0)?), arguments.join(", ")))
    }
}

/// Parts of composites.
impl Writer<'_> {
    fn place(&mut self, chain: &Instruction) -> Result<String> {
        let base = chain.id(0)?;
        let (_, mut ty) = self.pointer(base)?;
        let mut place = self.value(base);
        for index in chain.ids_from(1)? {
            place += &self.index(ty, index)?;
            ty = self.part(ty, self.module.constant_index(index).unwrap_or(0))?;
        }
        Ok(place)
    }

    /// What selects a part of the type. WebGL takes a negative index as 0, where WGSL may take it as the last.
    fn index(&mut self, ty: Id, index: Id) -> Result<String> {
        let (scalar, _) = self.shape_of(index)?;
        if let Some(bits) = self.module.constant_bits(index) {
            return self.literal_path(ty, &[scalar.to_f64(bits) as u32]);
        }
        let index = self.values(&[index]);
        let index = if scalar.kind == ScalarKind::Int { format!("max({index}, 0)") } else { index };
        Ok(format!("[{index}]{}", self.row_member(ty)))
    }

    /// An index past the end is undefined when it runs, but an error in WGSL even where it never does.
    fn literal_path(&mut self, mut ty: Id, indices: &[u32]) -> Result<String> {
        let mut path = String::new();
        for &index in indices {
            let nearest = self.module.part_count(ty).map_or(index, |count| index.min(count.saturating_sub(1)));
            path += &match self.module.ty(ty) {
                Type::Struct(_) => format!(".m{index}"),
                Type::Vector { .. } => format!(".{}", lane(nearest)),
                _ => format!("[{nearest}]"),
            };
            path += self.row_member(ty);
            ty = self.part(ty, index)?;
        }
        Ok(path)
    }

    fn shuffle(&mut self, shuffle: &Instruction) -> Result<String> {
        let [first, second] = shuffle.ids()?;
        let (_, size) = self.shape_of(first)?;
        let indices = shuffle.literals_from(2)?;
        let first = self.value(first);
        if indices.iter().all(|index| *index < size) {
            return Ok(format!("{first}.{}", indices.into_iter().map(lane).collect::<String>()));
        }
        let second = self.value(second);
        let pick = |index: u32| match index.checked_sub(size) {
            Some(index) => format!("{second}.{}", lane(index)),
            None => format!("{first}.{}", lane(index)),
        };
        let components: Vec<String> = indices.into_iter().map(pick).collect();
        Ok(format!("{}({})", self.ty(shuffle.result_type()?), components.join(", ")))
    }
}

/// Atomics, which the passes leave on unsigned words.
impl Writer<'_> {
    fn atomic(&mut self, atomic: &Instruction) -> Result<String> {
        let word = atomic.id(0)?;
        let function = match atomic.op {
            Op::AtomicLoad => "atomicLoad",
            Op::AtomicExchange => "atomicExchange",
            Op::AtomicIAdd => "atomicAdd",
            Op::AtomicISub => "atomicSub",
            Op::AtomicUMin => "atomicMin",
            Op::AtomicUMax => "atomicMax",
            Op::AtomicAnd => "atomicAnd",
            Op::AtomicOr => "atomicOr",
            Op::AtomicXor => "atomicXor",
            _ => return Err(unsupported(atomic)),
        };
        let operands = self.values(&[vec![word], atomic.ids_from(3)?].concat());
        Ok(format!("{function}(&{operands})"))
    }

    /// An invocation of a kernel tries until it succeeds, however many others get in its way.
    fn open_tries(&mut self) {
        self.open(&if self.is_kernel() {
            "loop".into()
        } else {
            format!("for (var tries = 0; tries < {MAX_TRIES}; tries++)")
        });
    }

    /// WGSL's may fail although the word is as expected, and SPIR-V's may not.
    fn compare_exchange(&mut self, name: &str, atomic: &Instruction) -> Result<()> {
        let [word, wanted, expected] = [atomic.id(0)?, atomic.id(4)?, atomic.id(5)?].map(|id| self.value(id));
        self.line(&format!("var {name} = 0u;"));
        self.open_tries();
        self.line(&format!("let tried = atomicCompareExchangeWeak(&{word}, {expected}, {wanted});"));
        self.line(&format!("{name} = tried.old_value;"));
        self.line(&format!("if (tried.exchanged || {name} != {expected}) {{ break; }}"));
        self.close();
        Ok(())
    }

    /// It compares and exchanges. A pointer into storage cannot be a parameter, so this is no helper.
    fn signed_atomic(&mut self, name: &str, choose: &str, atomic: &Instruction) -> Result<()> {
        let word = self.value(atomic.id(0)?);
        let operand = self.value_as(atomic.id(3)?, ScalarKind::Int);
        self.line(&format!("var {name} = atomicLoad(&{word});"));
        self.open_tries();
        self.line(&format!("let wanted = u32({choose}(i32({name}), {operand}));"));
        self.line(&format!("if (wanted == {name}) {{ break; }}"));
        self.line(&format!("let tried = atomicCompareExchangeWeak(&{word}, {name}, wanted);"));
        self.line("if (tried.exchanged) { break; }");
        self.line(&format!("{name} = tried.old_value;"));
        self.close();
        Ok(())
    }
}
