//! Descriptor heaps. Each is one untyped variable, and what the source declares over it is only a way of reading it.

mod layout;

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};
use triptych_glsl::builtins::Need;
use triptych_glsl::hir::{Variable, VariableId};
use triptych_glsl::types::{Flags, Storage, Ty};

use super::Emitter;
use super::place::Place;
use crate::builder::{BlockId, Id, joined};

pub(super) const HEAPS: &[Need] =
    &[Need::Capability(Capability::DescriptorHeapEXT), Need::Extension("SPV_EXT_descriptor_heap")];

#[derive(Default)]
pub(super) struct Heaps {
    /// That of resources, and that of samplers. Zero until declared.
    variables: [Id; 2],
    /// The type that each declaration reads its heap as.
    views: Vec<(VariableId, Id)>,
    structs: Vec<layout::LaidOut>,
    bytes: Option<Id>,
    /// The pointers that an offset into a heap has given so far.
    shifted: Vec<((BlockId, Id, Id), Id)>,
}

#[derive(Clone)]
pub(super) struct HeapPath {
    view: Id,
    offset: Option<Id>,
    buffer: Option<Buffer>,
}

/// The descriptor of a buffer, which a path goes through.
#[derive(Clone)]
struct Buffer {
    /// How many of the indices lead to it.
    depth: usize,
    block: Id,
    class: StorageClass,
    flags: Flags,
}

impl HeapPath {
    /// The type that the last of the indices apply to, and how many come before them.
    pub fn last_type(&self) -> (Id, usize) {
        self.buffer.as_ref().map_or((self.view, 0), |buffer| (buffer.block, buffer.depth))
    }
}

impl Emitter<'_> {
    fn buffer_class(&mut self, storage: Storage) -> StorageClass {
        if storage != Storage::Buffer || !self.uses_storage_buffer_class() {
            return StorageClass::Uniform;
        }
        self.module.extend_before(3, "SPV_KHR_storage_buffer_storage_class");
        StorageClass::StorageBuffer
    }

    pub(super) fn untyped_pointer(&mut self, class: StorageClass) -> Id {
        self.module.share(Op::TypeUntypedPointerKHR, 0, &[class as u32])
    }

    #[cold]
    pub(super) fn heap_of(&mut self, variable: &Variable) -> Id {
        let is_sampler = matches!(self.program.types.base(variable.ty), Ty::Sampler { .. });
        let which = usize::from(is_sampler || variable.qualifiers.has(Flags::SAMPLER_HEAP));
        if self.heaps.variables[which] == 0 {
            let (name, built_in) =
                [("resource_heap", BuiltIn::ResourceHeapEXT), ("sampler_heap", BuiltIn::SamplerHeapEXT)][which];
            self.satisfy(HEAPS);
            self.satisfy(&[
                Need::Capability(Capability::UntypedPointersKHR),
                Need::Extension("SPV_KHR_untyped_pointers"),
            ]);
            let ty = self.untyped_pointer(StorageClass::UniformConstant);
            let id = self.module.declare(Op::UntypedVariableKHR, ty, &[StorageClass::UniformConstant as u32]);
            self.module.name(id, name);
            self.module.decorate_with(id, Decoration::BuiltIn, built_in as u32);
            self.heaps.variables[which] = id;
        }
        self.heaps.variables[which]
    }

    /// The heaps come first in the interface.
    pub(super) fn list_heaps(&mut self) {
        for heap in self.heaps.variables.into_iter().rev().filter(|&heap| heap != 0 && self.module.version >= 4) {
            self.interface.insert(0, heap);
        }
    }

    #[cold]
    pub(super) fn heap_place(&mut self, id: VariableId, heap: Id) -> Place {
        let variable = &self.program.variables[id];
        let known = self.heaps.views.iter().find(|view| view.0 == id).map(|view| view.1);
        let view = known.unwrap_or_else(|| self.heap_view(variable));
        self.heaps.views.extend(known.is_none().then_some((id, view)));
        let offset =
            variable.qualifiers.layout.heap_offset().map(|offset| match self.program.constant_integer(offset) {
                Some(known) => self.module.uint(known as u32),
                None => self.value(offset),
            });
        let mut place = Place { heap: Some(Box::new(HeapPath { view, offset, buffer: None })), ..Place::pointer(heap) };
        if variable.ty.is_array() && self.module.op_of(view) == Op::TypeStruct {
            place.indices.push(self.module.int(0));
        }
        place
    }

    /// Notes where a path goes on from the descriptor of a buffer to one of the buffer's members.
    #[cold]
    pub(super) fn enter_buffer(&mut self, place: &mut Place, ty: Ty) {
        let qualifiers = self.program.types.as_struct(ty).and_then(|found| found.block.as_ref());
        if let Some((qualifiers, path)) =
            qualifiers.filter(|block| !block.has(Flags::HEAP_BLOCK)).zip(place.heap.as_mut())
        {
            let (block, class) = (self.declared_type(ty, qualifiers), self.buffer_class(qualifiers.storage));
            path.buffer = Some(Buffer { depth: place.indices.len(), block, class, flags: qualifiers.flags });
        }
    }

    /// Emits the part of a path that lies in a heap, and leaves the place with the rest.
    #[cold]
    pub(super) fn leave_heap(&mut self, place: &mut Place, path: &HeapPath) {
        let start = path.offset.map_or(place.base, |offset| self.shifted_heap(place.base, offset));
        let depth = path.buffer.as_ref().map_or(place.indices.len(), |buffer| buffer.depth);
        let (indices, module) = (&place.indices[..depth], &mut self.module);
        let pointee =
            indices.iter().fold(path.view, |ty, &index| module.part_type(ty, module.known_value(index).unwrap_or(0)));
        place.base =
            module.runtime_op(Op::UntypedAccessChainKHR, module.type_of(start), &joined(&[path.view, start], indices));
        module.point_to(place.base, pointee);
        place.indices = place.indices[depth..].into();
        if let Some(Buffer { block, class, flags, .. }) = path.buffer {
            let ty = module.pointer_type(class, block);
            place.base = module.runtime_op(Op::BufferPointerEXT, ty, &[place.base]);
            if class == StorageClass::StorageBuffer {
                self.decorate_flags(place.base.into(), flags & (Flags::READ_ONLY | Flags::WRITE_ONLY));
            }
        }
    }

    fn shifted_heap(&mut self, heap: Id, offset: Id) -> Id {
        let key = (self.module.current_block(), heap, offset);
        if let Some(known) = self.heaps.shifted.iter().find(|known| known.0 == key) {
            return known.1;
        }
        let id = self.module.fresh_id();
        let bytes = *self.heaps.bytes.get_or_insert_with(|| {
            let byte = self.module.int_type(8, false);
            let bytes = self.module.declare(Op::TypeRuntimeArray, 0, &[byte]);
            self.module.require(Capability::Int8);
            self.module.decorate_with(bytes, Decoration::ArrayStride, 1);
            bytes
        });
        self.module.op_as(id, Op::UntypedAccessChainKHR, self.module.type_of(heap), &[bytes, heap, offset], 0);
        self.heaps.shifted.push((key, id));
        id
    }
}
