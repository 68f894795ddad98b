//! Makes a kernel's buffers one array of words, and its shared memory another. A pointer into either becomes a count of
//! bytes. As in the interpreter, a read out of bounds gives zero and a write there changes nothing.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use triptych_inputs::kernel::{Form, Layout, Layouts, RegionKind};
use triptych_inputs::runtime_length;
use triptych_ir::{Builder, Id, Instruction, Reflection, operands, reflect};
use triptych_spirv::{Decoration, Op, Scalar, ScalarKind, Scope, StorageClass};

use super::Kernel;
use crate::error::{Error, Result};
use crate::kernel::{Job, binding};
use crate::lacks::{self, unsupported};
use crate::passes::Lowering;
use crate::passes::atomics::{self, Atomic};
use crate::passes::pointers::decorate;
use crate::passes::state::named_variable;

/// A load or store of a whole aggregate is spelled out number by number.
const MAX_CELLS_AT_ONCE: u64 = 1 << 12;
const WORD: u32 = 4;

/// A `uint`, as a part that is known now and a part that is not.
#[derive(Clone, Copy, Default)]
struct Sum(u32, Option<Id>);

impl Sum {
    fn plus(self, known: u64) -> Sum {
        Sum(self.0.wrapping_add(known as u32), self.1)
    }

    fn plus_times(self, builder: &mut Builder<'_>, index: Id, stride: u64) -> Sum {
        let product = builder.op_with(Op::IMul, index, stride as u32);
        Sum(self.0, Some(self.1.map_or(product, |before| builder.op(Op::IAdd, &[before, product]))))
    }

    fn value(self, builder: &mut Builder<'_>) -> Id {
        let known = builder.uint(self.0);
        self.1.map_or(known, |rest| builder.op(Op::IAdd, &[rest, known]))
    }
}

/// What a pointer has become.
#[derive(Clone)]
struct Place {
    /// `None` in shared memory.
    region: Option<Sum>,
    offset: Sum,
    /// A `bool`, unless it is sure to be within bounds.
    is_inside: Option<Id>,
    ty: Id,
    layout: Arc<Layout>,
}

pub fn run(Lowering { module, program, .. }: &mut Lowering<'_>, kernel: &Kernel<'_>) -> Result<()> {
    let reflection = &program.reflection;
    let mut shared_bytes = WORD;
    let mut shared_starts = Vec::new();
    for region in &kernel.interface.regions {
        shared_starts.push((region.kind == RegionKind::Shared).then_some(shared_bytes));
        if region.kind == RegionKind::Shared {
            shared_bytes += (region.fixed_size() as u32).next_multiple_of(WORD);
        }
    }
    let mut layouts = Layouts::new(reflection);
    let mut places = FxHashMap::default();
    for (&id, &region) in &kernel.interface.starts {
        let Some(variable) = reflection.variable(id) else { continue };
        let shared = shared_starts[region];
        let place = Place {
            region: shared.is_none().then_some(Sum(region as u32, None)),
            offset: Sum(shared.unwrap_or(0), None),
            is_inside: None,
            ty: variable.ty,
            layout: layouts.of(variable.ty),
        };
        places.insert(id, place);
    }

    let word = module.scalar_type(Scalar::U32);
    let words = module.add_global(Op::TypeRuntimeArray, None, operands![word]);
    let block = module.add_global(Op::TypeStruct, None, operands![words]);
    let buffers = named_variable(module, "buffers", StorageClass::StorageBuffer, block);
    decorate(module, buffers, Decoration::Binding, binding::BUFFERS);
    let words = module.array_type(word, shared_bytes / WORD);
    let shared = named_variable(module, "shared", StorageClass::Workgroup, words);

    let mut rewriter = Rewriter { kernel, reflection, places, buffers, shared };
    module.rewrite(&mut |builder, instruction| rewriter.rewrite(builder, instruction))?;
    for variable in kernel.interface.starts.keys() {
        module.remove_global(*variable);
    }
    Ok(())
}

struct Rewriter<'a> {
    kernel: &'a Kernel<'a>,
    reflection: &'a Reflection,
    places: FxHashMap<Id, Place>,
    buffers: Id,
    shared: Id,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, builder: &mut Builder<'_>, instruction: Instruction) -> Result<()> {
        if instruction.op == Op::ControlBarrier
            && builder.constant_bits(instruction.id(0)?) == Some(Scope::Subgroup as u64)
        {
            return Err(Error::lacks(lacks::SUBGROUPS).at(&instruction));
        }
        let Some((index, mut place)) =
            instruction.operand_ids().enumerate().find_map(|(at, id)| Some((at, self.places.get(&id)?.clone())))
        else {
            builder.keep(instruction);
            return Ok(());
        };
        if matches!(instruction.op, Op::Load | Op::Store) && place.layout.cells > MAX_CELLS_AT_ONCE {
            return Err(Error::lacks("room for a copy of this size").at(&instruction));
        }
        match instruction.op {
            _ if index > 0 => return Err(Error::lacks("pointers to buffers as arguments").at(&instruction)),
            Op::AccessChain | Op::CopyObject => {
                for index in instruction.ids_from(1)? {
                    place = self.step(builder, place, index).ok_or_else(|| instruction.malformed())?;
                }
                self.places.insert(instruction.result_id()?, place);
            }
            Op::ArrayLength => {
                let array = part(builder, &place, instruction.literal(1)?).ok_or_else(|| instruction.malformed())?;
                let length = self.length(builder, &array).ok_or_else(|| instruction.malformed())?;
                builder.define(instruction.result_id()?, length);
            }
            Op::Load => {
                let value = self.load(builder, &place);
                builder.define(instruction.result_id()?, value);
            }
            Op::Store => self.store(builder, &place, instruction.id(1)?),
            _ if atomics::is_atomic(&instruction) && place.layout.size == u64::from(WORD) => {
                let (word, _) = self.word(builder, &place);
                let old = Atomic::like(builder, &instruction)?.apply(builder, word);
                let old = old.map(|old| zero_outside(builder, &place, old));
                atomics::define_result(builder, &instruction, old)?;
            }
            _ => return Err(unsupported(&instruction)),
        }
        Ok(())
    }

    /// The job's slot with the start and the size of a buffer.
    fn extent(&self, builder: &mut Builder<'_>, region: Sum) -> Id {
        let slot = region.plus(Job::FIRST_REGION_SLOT.into()).value(builder);
        self.kernel.job_slot(builder, slot)
    }

    fn length(&self, builder: &mut Builder<'_>, array: &Place) -> Option<Id> {
        let (_, stride) = array.layout.runtime_array()?;
        let extent = self.extent(builder, array.region?);
        let (size, start) = (builder.extract(extent, 1), array.offset.value(builder));
        let bytes = builder.op(Op::ISub, &[size, start]);
        Some(builder.op_with(Op::UDiv, bytes, stride as u32))
    }

    /// How many regions a block or an array of blocks has.
    fn regions_in(&self, ty: Id) -> Option<u32> {
        match *self.reflection.ty(ty) {
            reflect::Type::Struct { block: true, .. } => Some(1),
            reflect::Type::Array { element, length, .. } => self
                .regions_in(element)?
                .checked_mul(length.unwrap_or_else(|| runtime_length(self.reflection, element))),
            _ => None,
        }
    }

    fn step(&self, builder: &mut Builder<'_>, whole: Place, index: Id) -> Option<Place> {
        let known = builder.constant_index(index);
        let Form::Row { stride, length, .. } = whole.layout.form else { return part(builder, &whole, known?) };
        let blocks = self.regions_in(whole.ty).zip(self.regions_in(builder.part(whole.ty, 0)));
        if let Some(known) = known.filter(|known| Some(*known) < length && blocks.is_none()) {
            return part(builder, &whole, known);
        }
        let length = match blocks.map(|(all, each)| all / each).or(length) {
            Some(length) => builder.uint(length),
            None => self.length(builder, &whole)?,
        };
        let index = builder.convert(index, Scalar::U32);
        let is_inside = builder.compare(Op::ULessThan, index, length);
        let is_inside = whole.is_inside.map_or(is_inside, |before| builder.op(Op::LogicalAnd, &[before, is_inside]));
        let mut element = Place { is_inside: Some(is_inside), ..part(builder, &whole, 0)? };
        match blocks {
            Some((_, each)) => element.region = Some(whole.region?.plus_times(builder, index, each.into())),
            None => element.offset = whole.offset.plus_times(builder, index, stride),
        }
        Some(element)
    }

    /// A pointer to the word that holds a number, and the number's offset in bytes.
    fn word(&self, builder: &mut Builder<'_>, place: &Place) -> (Id, Id) {
        let mut offset = place.offset.value(builder);
        if let Some(region) = place.region {
            let extent = self.extent(builder, region);
            let start = builder.extract(extent, 0);
            offset = builder.op(Op::IAdd, &[start, offset]);
        }
        let index = builder.op_with(Op::UDiv, offset, WORD);
        let index = zero_outside(builder, place, index);
        let member = builder.uint(0);
        let word = match place.region {
            Some(_) => builder.access(self.buffers, &[member, index]),
            None => builder.access(self.shared, &[index]),
        };
        (word, offset)
    }

    fn load(&self, builder: &mut Builder<'_>, place: &Place) -> Id {
        let Form::Number(scalar) = place.layout.form else {
            let parts = Vec::from_iter(parts(builder, place).iter().map(|part| self.load(builder, part)));
            return builder.construct(place.ty, &parts);
        };
        let (word, offset) = self.word(builder, place);
        let bits = Atomic::LOAD.apply(builder, word).unwrap_or(offset);
        let mut bits = zero_outside(builder, place, bits);
        if scalar.width < 32 {
            let shift = shift_in_word(builder, offset);
            bits = builder.op(Op::ShiftRightLogical, &[bits, shift]);
            bits = builder.convert(bits, Scalar { kind: ScalarKind::Uint, ..scalar });
        }
        if scalar == Scalar::BOOL { builder.convert(bits, scalar) } else { builder.bitcast(bits, scalar) }
    }

    fn store(&self, builder: &mut Builder<'_>, place: &Place, value: Id) {
        let Form::Number(scalar) = place.layout.form else {
            for (index, part) in (0..).zip(parts(builder, place)) {
                let value = builder.extract(value, index);
                self.store(builder, &part, value);
            }
            return;
        };
        let bits = if scalar == Scalar::BOOL {
            value
        } else {
            builder.bitcast(value, Scalar { kind: ScalarKind::Uint, ..scalar })
        };
        let bits = builder.convert(bits, Scalar::U32);
        let (word, offset) = self.word(builder, place);
        if scalar.width == 32 {
            Atomic::store(bits).apply(builder, word);
            return;
        }
        // Other invocations may be writing the rest of the word.
        let shift = shift_in_word(builder, offset);
        let mask = builder.uint(scalar.mask() as u32);
        let mask = builder.op(Op::ShiftLeftLogical, &[mask, shift]);
        let rest = builder.op(Op::Not, &[mask]);
        Atomic::with(Op::AtomicAnd, rest).apply(builder, word);
        let bits = builder.op(Op::ShiftLeftLogical, &[bits, shift]);
        Atomic::with(Op::AtomicOr, bits).apply(builder, word);
    }
}

fn shift_in_word(builder: &mut Builder<'_>, offset: Id) -> Id {
    let byte = builder.op_with(Op::UMod, offset, WORD);
    builder.op_with(Op::IMul, byte, 8)
}

fn zero_outside(builder: &mut Builder<'_>, place: &Place, value: Id) -> Id {
    let zero = builder.uint(0);
    place.is_inside.map_or(value, |is_inside| builder.select(is_inside, value, zero))
}

fn part(builder: &Builder<'_>, whole: &Place, index: u32) -> Option<Place> {
    let (offset, layout) = match &whole.layout.form {
        Form::Row { element, stride, .. } => (u64::from(index) * stride, element),
        Form::Struct(members) => members.get(index as usize).map(|(_, offset, member)| (*offset, member))?,
        Form::Number(_) | Form::Reference(_) => return None,
    };
    Some(Place {
        offset: whole.offset.plus(offset),
        ty: builder.part(whole.ty, index),
        layout: layout.clone(),
        ..*whole
    })
}

fn parts(builder: &Builder<'_>, whole: &Place) -> Vec<Place> {
    (0..builder.part_count(whole.ty).unwrap_or(0)).filter_map(|index| part(builder, whole, index)).collect()
}
