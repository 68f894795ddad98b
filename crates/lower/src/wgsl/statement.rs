//! Instructions that touch memory, call, or build and take apart composites.

use triptych_spirv::{Id, Op, ScalarKind};

use super::Writer;
use super::expression::lane;
use crate::error::{Error, Result};
use crate::ir::{Instruction, Type};

impl Writer<'_> {
    pub(super) fn statement(&mut self, instruction: &Instruction) -> Result<()> {
        let module = self.module;
        let (id, [first, second, third]) = (instruction.id, [0, 1, 2].map(|index| instruction.arg(index)));
        let name = self.name(id);
        let line = match instruction.op {
            Op::Return => "return;".into(),
            Op::ReturnValue => format!("return {};", self.value(first)),
            Op::Store if self.tables.contains_key(&first) => return Ok(()),
            Op::Store => format!("{} = {};", self.value(first), self.value(second)),
            Op::AtomicStore => format!("atomicStore(&{}, {});", self.value(first), self.value(instruction.arg(3))),
            Op::FunctionCall if module.ty(instruction.ty) == Type::Void => self.call(instruction) + ";",
            // Neither a place nor a texture can be held in a `let`, so their uses spell them out.
            _ if instruction.derives_pointer() && module.pointer(id).is_some() => return self.alias_place(instruction),
            Op::Load | Op::Image if module.ty(instruction.ty) == Type::Other => return self.alias_place(instruction),
            Op::CompositeInsert => {
                let path = self.literal_path(instruction.ty, instruction.args_from(2));
                format!("var {name} = {}; {name}{path} = {};", self.value(second), self.value(first))
            }
            Op::VectorInsertDynamic => {
                let index = self.index(instruction.ty, third);
                format!("var {name} = {}; {name}{index} = {};", self.value(first), self.value(second))
            }
            Op::Select if !matches!(module.ty(instruction.ty), Type::Numeric(..)) => {
                let [condition, yes, no] = [first, second, third].map(|id| self.value(id));
                format!("var {name} = {no}; if ({condition}) {{ {name} = {yes}; }}")
            }
            Op::AtomicSMin | Op::AtomicSMax => self.signed_atomic(instruction),
            _ => {
                let expression = self.expression(instruction).map_err(|error| error.at(instruction))?;
                format!("let {name} = {expression};")
            }
        };
        self.line(&line);
        Ok(())
    }

    fn expression(&mut self, instruction: &Instruction) -> Result<String> {
        let (module, [first, second]) = (self.module, [0, 1].map(|index| instruction.arg(index)));
        if let Some(function) = atomic_function(instruction.op) {
            let operands = self.values(&[&[first], instruction.args_from(3)].concat());
            return Ok(format!("{function}(&{operands})"));
        }
        Ok(match instruction.op {
            Op::Load | Op::CopyObject | Op::CopyLogical => self.value(first),
            Op::FunctionCall => self.call(instruction),
            Op::CompositeConstruct => self.construct(instruction.ty, &instruction.args),
            Op::CompositeExtract => {
                self.value(first) + &self.literal_path(module.type_of(first), instruction.args_from(1))
            }
            Op::VectorExtractDynamic => self.value(first) + &self.index(module.type_of(first), second),
            Op::VectorShuffle => self.shuffle(instruction),
            Op::AtomicCompareExchange => {
                let operands = self.values(&[first, instruction.arg(5), instruction.arg(4)]);
                format!("atomicCompareExchangeWeak(&{operands}).old_value")
            }
            Op::ImageSampleImplicitLod | Op::ImageSampleExplicitLod | Op::ImageFetch | Op::ImageGather => {
                self.texture_access(instruction)
            }
            _ => self.operation(instruction)?,
        })
    }

    fn alias_place(&mut self, instruction: &Instruction) -> Result<()> {
        let (mut place, mut ty) = (self.value(instruction.arg(0)), self.module.pointee(instruction.arg(0)));
        for &index in instruction.args_from(1) {
            place += &self.index(ty, index);
            ty = self.module.part_type(ty, self.module.constant_word(index).unwrap_or(0));
            if ty == 0 {
                return Err(Error::invalid("an access chain goes past the end of its type").at(instruction));
            }
        }
        self.texts.insert(instruction.id, place);
        Ok(())
    }

    fn index(&mut self, ty: Id, index: Id) -> String {
        match self.module.constant_word(index) {
            Some(literal) => self.literal_path(ty, &[literal]),
            // WebGL takes a negative index as 0, where WGSL may take it as the last.
            None if self.module.numeric_of(index).0.kind == ScalarKind::Int => {
                format!("[max({}, 0)]{}", self.value(index), self.row_member(ty))
            }
            None => format!("[{}]{}", self.value(index), self.row_member(ty)),
        }
    }

    fn literal_path(&mut self, mut ty: Id, indices: &[u32]) -> String {
        let mut path = String::new();
        for &index in indices {
            path += &match self.module.ty(ty) {
                Type::Struct(_) => format!(".m{index}"),
                Type::Array { length: None, .. } => format!("[{index}u]"),
                // Undefined when it runs, but an error in WGSL even where it never does.
                _ if index >= self.module.part_count(ty) => format!("[{}]", self.hidden(index)),
                Type::Numeric(..) => format!(".{}", lane(index)),
                _ => format!("[{index}]"),
            };
            path += self.row_member(ty);
            ty = self.module.part_type(ty, index);
        }
        path
    }

    fn call(&mut self, call: &Instruction) -> String {
        let argument =
            |id: &Id| if self.module.pointer(*id).is_some() { "&" } else { "" }.to_owned() + &self.value(*id);
        let arguments: Vec<String> = call.args_from(1).iter().map(argument).collect();
        format!("{}({})", self.name(call.arg(0)), arguments.join(", "))
    }

    fn shuffle(&mut self, shuffle: &Instruction) -> String {
        let [first, second] = [0, 1].map(|index| self.value(shuffle.arg(index)));
        let (size, lanes) = (self.module.numeric_of(shuffle.arg(0)).1, shuffle.args_from(2));
        if lanes.iter().all(|index| *index < size) {
            return format!("{first}.{}", lanes.iter().map(|index| lane(*index)).collect::<String>());
        }
        let pick = |&index: &u32| match index.checked_sub(size) {
            Some(index) => format!("{second}.{}", lane(index)),
            None => format!("{first}.{}", lane(index)),
        };
        format!("{}({})", self.ty(shuffle.ty), lanes.iter().map(pick).collect::<Vec<String>>().join(", "))
    }

    /// Storage is unsigned words, so these compare and exchange. The bound is for helper pixels, which never succeed.
    fn signed_atomic(&mut self, atomic: &Instruction) -> String {
        let (name, place) = (self.name(atomic.id), self.value(atomic.arg(0)));
        let operand = self.value_as(atomic.arg(3), ScalarKind::Int);
        let choose = if atomic.op == Op::AtomicSMin { "min" } else { "max" };
        format!(
            "var {name} = atomicLoad(&{place}); for (var tries = 0; tries < 1024; tries++) {{ \
            let tried = atomicCompareExchangeWeak(&{place}, {name}, u32({choose}(i32({name}), {operand}))); \
            if (tried.exchanged) {{ break; }} {name} = tried.old_value; }}"
        )
    }
}

fn atomic_function(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::AtomicLoad => "atomicLoad",
        Op::AtomicExchange => "atomicExchange",
        Op::AtomicIAdd => "atomicAdd",
        Op::AtomicISub => "atomicSub",
        Op::AtomicUMin => "atomicMin",
        Op::AtomicUMax => "atomicMax",
        Op::AtomicAnd => "atomicAnd",
        Op::AtomicOr => "atomicOr",
        Op::AtomicXor => "atomicXor",
        _ => return None,
    })
}
