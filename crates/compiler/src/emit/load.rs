//! Reading a place.

use smallvec::SmallVec;
use spirv::{BuiltIn, Capability, MemoryAccess, Op, Scope, StorageClass};
use triptych_glsl::builtins::variables::BuiltinVariable;
use triptych_glsl::extension::Extension;
use triptych_glsl::hir::{ExprId, Features, Traits, VariableId};
use triptych_glsl::types::{Flags, Scalar, Ty};

use super::Emitter;
use super::place::Place;
use crate::builder::Id;

pub(super) const NON_TEMPORAL: Extension = Extension::EXT_nontemporal_keyword;

/// The type that SPIR-V gives a built-in, where GLSL shows it as another.
pub(super) fn stored_type(row: &BuiltinVariable) -> Option<Ty> {
    match (row.decoration?, row.ty.numeric()?) {
        (_, numeric) if numeric.scalar == Scalar::U64 => Some(Ty::vector(Scalar::U32, 4)),
        (BuiltIn::ObjectToWorldKHR | BuiltIn::WorldToObjectKHR, numeric) if numeric.columns == 3 => {
            Some(Ty::matrix(Scalar::F32, 4, 3))
        }
        _ => None,
    }
}

impl Emitter<'_> {
    /// Reads the place that stands for an expression.
    pub(super) fn load(&mut self, place: &mut Place, id: ExprId) -> Id {
        let expr = &self.program.exprs[id];
        let (relaxed, is_non_uniform) = (expr.precision.is_relaxed(), expr.traits.contains(Traits::NON_UNIFORM));
        let is_number = expr.ty.component().is_some_and(|scalar| scalar != Scalar::Bool);
        if !place.is_value {
            self.qualify(place, id);
        }
        if is_number && !is_non_uniform && place.is_whole_variable() {
            return self.load_pointer(place.base, place, relaxed);
        }
        if place.heap.is_some() {
            self.enter_buffer(place, expr.ty);
        }
        let ty = self.place_type(place);
        self.absorb_component(place);
        let mut value = if !place.is_value {
            let pointer = self.pointer(place);
            let value = self.load_pointer(pointer, place, relaxed);
            self.mark_non_uniform(value, is_non_uniform)
        } else if place.indices.is_empty() {
            place.base
        } else {
            self.load_from_value(place, relaxed)
        };
        if !place.swizzle.components().is_empty() || place.component.is_some() {
            value = self.swizzle(value, place.swizzle.components(), relaxed);
            if let Some(component) = place.component {
                value = self.module.runtime_op(Op::VectorExtractDynamic, ty, &[value, component]);
                self.module.relax(value, relaxed);
            }
            self.mark_non_uniform(value, is_non_uniform);
        }
        if self.program.types.scalar_of(self.program.types.base(expr.ty)) == Some(Scalar::Bool) {
            return self.bools_from_storage(value, expr.ty);
        }
        value
    }

    pub(super) fn load_pointer(&mut self, pointer: Id, place: &Place, relaxed: bool) -> Id {
        let mut operands = SmallVec::<[u32; 4]>::from_slice(&[pointer]);
        // The result's id comes before that of a scope.
        let value = self.module.fresh_id();
        self.memory_operands(place, MemoryAccess::MAKE_POINTER_VISIBLE, &mut operands);
        self.module.op_as(value, Op::Load, self.module.pointee(pointer), &operands, 1);
        self.module.relax(value, relaxed)
    }

    fn load_from_value(&mut self, place: &mut Place, relaxed: bool) -> Id {
        let known: Option<SmallVec<[u32; 4]>> =
            place.indices.iter().map(|&index| self.module.known_value(index)).collect();
        let value = match known {
            Some(indices) => self.module.extract(place.base, &indices),
            None => {
                // SPIR-V indexes by a variable only through a pointer.
                self.spill(place);
                let pointer = self.path_pointer(place);
                self.module.load(pointer)
            }
        };
        self.module.relax(value, relaxed)
    }

    /// Some components of a vector, or the vector itself if none are named.
    pub(super) fn swizzle(&mut self, vector: Id, components: &[u8], relaxed: bool) -> Id {
        let value = match *components {
            [] => return vector,
            [only] => self.module.extract(vector, &[only.into()]),
            _ => {
                let scalar = self.module.part_type(self.module.type_of(vector), 0);
                let ty = self.module.vector_type(scalar, components.len() as u32);
                let mut operands = [vector; 6];
                operands[2..].iter_mut().zip(components).for_each(|(operand, &component)| *operand = component.into());
                self.module.op_with(Op::VectorShuffle, ty, &operands[..2 + components.len()], 2)
            }
        };
        self.module.relax(value, relaxed)
    }

    /// A block stores a `bool` as a `uint`.
    pub(super) fn bools_from_storage(&mut self, value: Id, ty: Ty) -> Id {
        let wanted = self.ty(ty);
        if self.module.type_of(value) == wanted {
            return value;
        }
        let Some(array) = self.program.types.as_array(ty) else { return self.bools_from_words(value, wanted) };
        if self.module.version >= 4 {
            return self.module.op(Op::CopyLogical, wanted, &[value]);
        }
        let length = self.program.types.length(ty).unwrap_or(0);
        let convert = |index| {
            let element = self.module.extract(value, &[index]);
            self.bools_from_storage(element, array.element)
        };
        let elements: Vec<Id> = (0..length).map(convert).collect();
        self.module.construct(wanted, &elements)
    }

    /// As [`Self::bools_from_storage`], for a scalar or vector.
    pub(super) fn bools_from_words(&mut self, value: Id, wanted: Id) -> Id {
        if self.module.type_of(value) == wanted {
            return value;
        }
        let zero = self.module.uint(0);
        let zero = self.module.repeated_constant(zero, wanted);
        self.module.op(Op::INotEqual, wanted, &[value, zero])
    }

    /// Gives a built-in that [`stored_type`] applies to the type that GLSL shows.
    pub(super) fn reshaped_built_in(&mut self, variable: VariableId, pointer: Id) -> Option<Id> {
        let variable = &self.program.variables[variable];
        let stored = stored_type(variable.qualifiers.built_in?.row())?;
        if stored.is_matrix() {
            let (ty, value) = (self.ty(variable.ty), self.module.load(pointer));
            return Some(self.module.op(Op::Transpose, ty, &[value]));
        }
        let value = self.module.load(pointer);
        Some(self.low_bits(value))
    }

    /// The first two components of a `uvec4`, as a `uint64_t`.
    pub(super) fn low_bits(&mut self, vector: Id) -> Id {
        let halves = [0, 1].map(|index| self.module.extract(vector, &[index]));
        let pair = self.ty(Ty::vector(Scalar::U32, 2));
        let pair = self.module.construct(pair, &halves);
        let wide = self.ty(Ty::scalar(Scalar::U64));
        self.module.op(Op::Bitcast, wide, &[pair])
    }

    /// Appends what a load or store must say of the memory. `coherence` is the bit that makes that access coherent.
    #[inline]
    pub(super) fn memory_operands(
        &mut self,
        place: &Place,
        coherence: MemoryAccess,
        operands: &mut SmallVec<[u32; 4]>,
    ) {
        if self.has(Features::BUFFER_REFERENCES) || place.flags.intersects(Flags::MEMORY) {
            self.describe_memory(place, coherence, operands);
        }
    }

    #[inline(never)]
    pub(super) fn describe_memory(
        &mut self,
        place: &Place,
        coherence: MemoryAccess,
        operands: &mut SmallVec<[u32; 4]>,
    ) {
        use StorageClass::*;
        let (class, flags) = (self.module.storage_class(place.base), place.flags);
        let has_model = self.has(Features::VULKAN_MEMORY_MODEL) && class != UniformConstant;
        let is_shared = has_model && matches!(class, Uniform | Workgroup | StorageBuffer | PhysicalStorageBuffer);
        let is_coherent = is_shared && flags.intersects(Flags::ANY_COHERENT | Flags::VOLATILE);
        let mut access = MemoryAccess::NONE;
        access.set(coherence, is_coherent);
        access.set(MemoryAccess::NON_PRIVATE_POINTER, is_coherent || is_shared && flags.contains(Flags::NON_PRIVATE));
        access.set(MemoryAccess::VOLATILE, has_model && flags.contains(Flags::VOLATILE));
        access.set(MemoryAccess::NONTEMPORAL, class != UniformConstant && flags.contains(Flags::NON_TEMPORAL));
        access.set(MemoryAccess::ALIGNED, class == PhysicalStorageBuffer);
        operands.extend((!access.is_empty()).then_some(access.bits()));
        operands.extend((class == PhysicalStorageBuffer).then(|| self.alignment(place)));
        operands.extend(is_coherent.then(|| self.coherence_scope(flags)));
    }

    /// The largest power of two that divides every offset and stride on the way.
    fn alignment(&self, place: &Place) -> u32 {
        let (mut bits, mut ty) = (place.alignment, self.module.pointee(place.base));
        for &index in &place.indices {
            let member =
                self.module.known_value(index).filter(|_| self.module.op_of(ty) == Op::TypeStruct).unwrap_or(0);
            bits |= self.layout_bits.get(&(ty, member)).copied().unwrap_or(0);
            ty = self.module.part_type(ty, member);
        }
        // A reference is an address of 8 bytes, which Vulkan wants aligned whatever its block promises.
        if self.module.op_of(ty) == Op::TypePointer {
            return 8;
        }
        // A place that is only a part of another has no alignment of its own, and then its widest scalar counts.
        if bits == 0 {
            let mut widest = 1;
            self.module.visit_leaves(ty, &mut |leaf| {
                let is_pointer = self.module.op_of(leaf) == Op::TypePointer;
                widest = widest.max(if is_pointer { 8 } else { self.module.width(leaf) / 8 });
            });
            bits |= widest;
        }
        bits & bits.wrapping_neg()
    }

    pub(super) fn coherence_scope(&mut self, flags: Flags) -> Id {
        const SCOPES: [(Flags, Scope); 5] = [
            (Flags::COHERENT.union(Flags::VOLATILE).union(Flags::QUEUE_FAMILY_COHERENT), Scope::QueueFamily),
            (Flags::DEVICE_COHERENT, Scope::Device),
            (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
            (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
            (Flags::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
        ];
        let scope = SCOPES.iter().find(|row| flags.intersects(row.0)).map_or(Scope::QueueFamily, |row| row.1);
        if scope == Scope::Device {
            self.module.require(Capability::VulkanMemoryModelDeviceScope);
        }
        self.module.uint(scope as u32)
    }
}
