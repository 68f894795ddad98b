//! Writing a place.

use smallvec::SmallVec;
use spirv::{MemoryAccess, Op, StorageClass};
use triptych_glsl::config::Stage;
use triptych_glsl::hir::Swizzle;
use triptych_glsl::types::{Flags, Scalar, Ty};

use super::Emitter;
use super::place::Place;
use crate::builder::Id;

impl Emitter<'_> {
    /// Stores a value of this GLSL type, which the place may lay out differently.
    pub(super) fn store(&mut self, place: &mut Place, mut value: Id, ty: Ty) {
        if ty.is_array() || ty.is_struct() {
            return self.store_aggregate(place, value, ty);
        }
        if self.program.types.scalar_of(ty) == Some(Scalar::Bool) {
            value = self.bools_for_storage(place, value, ty);
        }
        self.store_as_is(place, value);
    }

    fn store_as_is(&mut self, place: &mut Place, mut value: Id) {
        if place.is_whole_variable() {
            return self.store_pointer(place.base, value, place);
        }
        self.absorb_component(place);
        let swizzle = place.swizzle;
        let size = self.module.part_count(self.indexed_type(place)) as usize;
        // Writing the whole vector back could race with an invocation that writes its other components.
        let is_shared =
            self.input.config.stage == Stage::Mesh && self.module.storage_class(place.base) == StorageClass::Output;
        if (1..size + usize::from(is_shared)).contains(&swizzle.components().len()) && place.component.is_none() {
            for (index, &component) in (0..).zip(swizzle.components()) {
                let mut part = Place { swizzle: Swizzle::default(), pointer: None, ..place.clone() };
                part.indices.push(self.module.uint(component.into()));
                let (pointer, value) = (self.pointer(&mut part), self.module.extract(value, &[index]));
                self.store_pointer(pointer, value, &part);
            }
            return;
        }
        let pointer = self.pointer(place);
        if !place.swizzle.components().is_empty() {
            let old = self.load_pointer(pointer, place, false);
            let mut operands = [old, value, 0, 0, 0, 0];
            for (index, &component) in (size as u32..).zip(swizzle.components()) {
                operands[2 + usize::from(component)] = index;
            }
            value = self.module.op_with(Op::VectorShuffle, self.module.type_of(old), &operands[..2 + size], 2);
        }
        self.store_pointer(pointer, value, place);
    }

    fn store_pointer(&mut self, pointer: Id, value: Id, place: &Place) {
        let mut operands = SmallVec::<[u32; 4]>::from_slice(&[pointer, value]);
        self.memory_operands(place, MemoryAccess::MAKE_POINTER_AVAILABLE, &mut operands);
        self.module.effect(Op::Store, &operands, 2);
    }

    fn bools_for_storage(&mut self, place: &Place, value: Id, ty: Ty) -> Id {
        let stored = self.place_type(place);
        if stored == self.ty(ty) {
            return self.bools_from_storage(value, ty);
        }
        let [one, zero] = [1, 0].map(|number| {
            let number = self.module.uint(number);
            self.module.repeated_constant(number, stored)
        });
        self.module.op(Op::Select, stored, &[value, one, zero])
    }

    #[inline(never)]
    fn store_aggregate(&mut self, place: &mut Place, value: Id, ty: Ty) {
        let (pointer, given) = (self.pointer(place), self.module.type_of(value));
        let stored = self.module.pointee(pointer);
        if stored == given {
            return self.store_pointer(pointer, value, place);
        }
        if self.module.version >= 4 && self.module.holds(stored, Op::TypeBool) == self.module.holds(given, Op::TypeBool)
        {
            let copy = self.module.op(Op::CopyLogical, stored, &[value]);
            return self.store_pointer(pointer, copy, place);
        }
        let types = &self.program.types;
        for index in 0..types.length(ty).unwrap_or(types.members(ty).len() as u32) {
            let part_type = types.element(ty).unwrap_or_else(|| types.members(ty)[index as usize].ty);
            let part = self.module.extract(value, &[index]);
            let flags = place.flags - Flags::NON_UNIFORM;
            let mut target = Place { flags, ..Place::pointer(pointer) };
            target.indices.push(self.module.int(index));
            self.store(&mut target, part, part_type);
        }
    }

    /// A value as another SPIR-V type of the same shape.
    pub(super) fn relayout(&mut self, value: Id, wanted: Id) -> Id {
        if self.module.type_of(value) == wanted {
            return value;
        }
        if self.module.version >= 4 {
            return self.module.op(Op::CopyLogical, wanted, &[value]);
        }
        let size = self.module.part_count(wanted);
        match self.module.op_of(wanted) {
            Op::TypeStruct | Op::TypeArray => {
                let parts: Vec<Id> = (0..size).map(|index| self.module.extract(value, &[index])).collect();
                self.construct_aggregate(wanted, &parts)
            }
            _ => self.bools_from_words(value, wanted),
        }
    }

    pub(super) fn construct_aggregate(&mut self, ty: Id, parts: &[Id]) -> Id {
        let parts: SmallVec<[Id; 8]> =
            (0..).zip(parts).map(|(index, &part)| self.relayout(part, self.module.part_type(ty, index))).collect();
        self.module.construct(ty, &parts)
    }
}
