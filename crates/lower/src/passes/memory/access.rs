//! Loads and stores at addresses in the two buffers.

use triptych_spirv::{GlslStd450Op, Id, Op, Scalar, ScalarKind};

use super::layout::Layout;
use crate::ir::{Builder, Type};
use crate::passes::atomics;

/// What a pointer has become.
#[derive(Clone, Copy)]
pub struct Address {
    pub space: Space,
    /// The slot is the sum of a part that is known now and a `uint` that is not.
    pub slot: u32,
    pub dynamic: Option<Id>,
    /// The index of a vector's component.
    pub component: Option<Id>,
    pub ty: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Constants,
    /// Among the constants, with its slopes in x and y at once and twice this distance.
    Varying(u32),
    Storage,
    /// The end of the storage, whose length only the renderer knows.
    Texels,
}

pub struct Memory<'a> {
    pub layout: Layout<'a>,
    /// The variables of the two buffers.
    pub constants: Id,
    pub storage: Id,
}

impl Memory<'_> {
    /// The address of a part. An index that is out of range gives the nearest element.
    pub fn step(&mut self, builder: &mut Builder<'_>, whole: Address, index: Id) -> Address {
        let last = self.layout.part_count(builder, whole.ty).saturating_sub(1);
        let is_vector = matches!(builder.ty(whole.ty), Type::Numeric(..));
        if let Some(index) = builder.constant_word(index).filter(|_| !is_vector) {
            return self.part(builder, whole, index.min(last));
        }
        let (ty, last) = (builder.part_type(whole.ty, 0), builder.uint(last));
        let index = match builder.constant_word(index) {
            Some(index) => builder.uint(index.min(3)),
            None if whole.space == Space::Texels => index,
            None => {
                let (is_signed, zero) = (builder.numeric_of(index).0.kind == ScalarKind::Int, builder.like(index, 0.0));
                let index = if is_signed { builder.glsl(GlslStd450Op::SMax, &[index, zero]) } else { index };
                let index = builder.convert(index, Scalar::U32);
                builder.glsl(GlslStd450Op::UMin, &[index, last])
            }
        };
        if is_vector {
            return Address { component: Some(index), ty, ..whole };
        }
        let stride = self.layout.slots(builder, ty);
        let offset = builder.op_with(Op::IMul, index, stride.into());
        let dynamic = whole.dynamic.map_or(offset, |before| builder.op(Op::IAdd, &[before, offset]));
        Address { dynamic: Some(dynamic), ty, ..whole }
    }

    fn part(&mut self, builder: &Builder<'_>, whole: Address, index: u32) -> Address {
        let slot = whole.slot.saturating_add(self.layout.offset(builder, whole.ty, index));
        Address { slot, ty: builder.part_type(whole.ty, index), ..whole }
    }

    /// The slot, as a `uint`.
    pub fn slot(&self, builder: &mut Builder<'_>, address: Address) -> Id {
        let known = builder.uint(address.slot);
        address.dynamic.map_or(known, |dynamic| builder.op(Op::IAdd, &[dynamic, known]))
    }

    /// A pointer to a word of the storage, so many components on from the address.
    pub fn word(&self, builder: &mut Builder<'_>, address: Address, further: u32) -> Id {
        let slot = self.slot(builder, address);
        let word = builder.op_with(Op::IMul, slot, 4.0);
        let component = address.component.unwrap_or_else(|| builder.uint(further));
        let indices = [builder.uint(0), builder.op(Op::IAdd, &[word, component])];
        builder.access(self.storage, &indices)
    }

    /// `place` is where in the picture, from 0 to 1, a varying is taken.
    pub fn load(&mut self, builder: &mut Builder<'_>, address: Address, place: Id) -> Id {
        let Type::Numeric(scalar, _) = builder.ty(address.ty) else {
            let count = builder.part_count(address.ty);
            let load_part = |index| {
                let part = self.part(builder, address, index);
                self.load(builder, part, place)
            };
            let parts: Vec<Id> = (0..count).map(load_part).collect();
            return builder.value(Op::CompositeConstruct, address.ty, &parts);
        };
        let mut value = self.load_widened(builder, address);
        if let (Space::Varying(distance), ScalarKind::Float) = (address.space, scalar.kind) {
            for axis in 0..2 {
                let slot = address.slot.saturating_add(distance * (axis + 1));
                let (slope, along) =
                    (self.load_widened(builder, Address { slot, ..address }), builder.extract(place, axis));
                let is_scalar = builder.numeric_of(slope).1 == 1;
                let change = builder.op(if is_scalar { Op::FMul } else { Op::VectorTimesScalar }, &[slope, along]);
                value = builder.op(Op::FAdd, &[value, change]);
            }
        }
        builder.convert(value, scalar)
    }

    fn load_widened(&self, builder: &mut Builder<'_>, address: Address) -> Id {
        let ((scalar, size), uint) = (builder.numeric(address.ty), builder.scalar_type(Scalar::U32));
        let bits = if matches!(address.space, Space::Storage | Space::Texels) {
            let load_word = |index| {
                let (word, [scope, semantics]) = (self.word(builder, address, index), atomics::ordering(builder));
                builder.value(Op::AtomicLoad, uint, &[word, scope, semantics])
            };
            let words: Vec<Id> = (0..size).map(load_word).collect();
            builder.join(&words)
        } else {
            let indices = [builder.uint(0), self.slot(builder, address)];
            let slot = builder.access(self.constants, &indices);
            let slot = builder.load(slot);
            match address.component {
                Some(component) => builder.value(Op::VectorExtractDynamic, uint, &[slot, component]),
                None => builder.truncate(slot, size),
            }
        };
        builder.bitcast(bits, stored(scalar))
    }

    pub fn store(&mut self, builder: &mut Builder<'_>, address: Address, value: Id) {
        let Type::Numeric(scalar, size) = builder.ty(address.ty) else {
            for index in 0..builder.part_count(address.ty) {
                let (part, value) = (self.part(builder, address, index), builder.extract(value, index));
                self.store(builder, part, value);
            }
            return;
        };
        let value = builder.convert(value, stored(scalar));
        let bits = builder.bitcast(value, Scalar::U32);
        for index in 0..size {
            let (word, [scope, semantics]) = (self.word(builder, address, index), atomics::ordering(builder));
            let component = builder.extract(bits, index);
            builder.statement(Op::AtomicStore, &[word, scope, semantics, component]);
        }
    }
}

/// The type that a buffer holds a scalar as.
fn stored(scalar: Scalar) -> Scalar {
    if scalar.kind == ScalarKind::Bool { Scalar::U32 } else { Scalar { width: 32, ..scalar } }
}
