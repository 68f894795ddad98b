//! A place is a variable or a value with a path into it. Nothing is emitted for the path until it is read or written.

use smallvec::SmallVec;
use spirv::{Capability, Op, StorageClass};
use triptych_glsl::fold::Value;
use triptych_glsl::hir::{Expr, ExprId, ExprKind, Features, Swizzle, Traits};
use triptych_glsl::types::{Dim, Flags, ImageClass, Scalar, Storage, Ty};

use super::Emitter;
use super::heap::HeapPath;
use crate::builder::{Id, joined};

#[derive(Clone, Default)]
pub(super) struct Place {
    pub base: Id,
    /// Whether the base is a value, and not a pointer.
    pub is_value: bool,
    pub indices: SmallVec<[Id; 4]>,
    /// What the indices lead to, once that has been emitted.
    pub pointer: Option<Id>,
    /// Applies after the indices, if it is not empty.
    pub swizzle: Swizzle,
    /// A variable index into the vector, after any swizzle.
    pub component: Option<Id>,
    /// The memory qualifiers along the path, and whether it is non-uniform.
    pub flags: Flags,
    /// The alignments along the path, joined bitwise.
    pub alignment: u32,
    /// How the indices read the base, as long as that is a heap, which has no type of its own.
    pub heap: Option<Box<HeapPath>>,
}

impl Place {
    pub fn value(base: Id) -> Place {
        Place { base, is_value: true, ..Place::default() }
    }

    pub fn pointer(base: Id) -> Place {
        Place { base, ..Place::default() }
    }

    /// Whether it is all of what its base points to, with nothing special about the memory.
    pub fn is_whole_variable(&self) -> bool {
        let has_path = !self.indices.is_empty() || !self.swizzle.components().is_empty() || self.component.is_some();
        !self.is_value && !has_path && self.flags.is_empty() && self.heap.is_none()
    }
}

impl Emitter<'_> {
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let expr = &self.program.exprs[id];
        match expr.kind {
            ExprKind::Variable(variable) => {
                self.mark_line_of(expr);
                let base = self.variable_at(variable, expr.precision);
                if let Some(value) = self.reshaped_built_in(variable, base) {
                    return Place::value(value);
                }
                let is_value = match self.module.op_of(base) {
                    Op::Variable => false,
                    Op::UntypedVariableKHR => return self.heap_place(variable, base),
                    Op::FunctionParameter => self.is_passed_by_value(&self.program.variables[variable]),
                    _ => true,
                };
                Place { base, is_value, flags: self.volatility(variable), ..Place::default() }
            }
            ExprKind::Member(..) | ExprKind::Index(..) | ExprKind::Swizzle(..) => {
                self.mark_line_of(expr);
                self.specializing(expr.traits.contains(Traits::SPECIALIZED), |this| this.part(expr))
            }
            ExprKind::Comma(list) => {
                let operands = &self.program.expr_lists[list];
                let mut place = operands.iter().fold(Place::default(), |_, &operand| self.place(operand));
                if let Some(&last) = operands.last().filter(|_| !place.is_value) {
                    self.qualify(&mut place, last);
                }
                place
            }
            ExprKind::Select(..) => self.at(expr.span, |this| this.select(expr)),
            _ => Place::value(self.value(id)),
        }
    }

    #[inline(never)]
    fn part(&mut self, expr: &Expr) -> Place {
        let (ExprKind::Member(base, _) | ExprKind::Index(base, _) | ExprKind::Swizzle(base, _)) = expr.kind else {
            return Place::default();
        };
        let (mut place, whole) = (self.place(base), &self.program.exprs[base]);

        match expr.kind {
            ExprKind::Swizzle(_, swizzle) => {
                // glslang marks the pointer to a non-uniform vector only where several components are taken.
                if whole.traits.contains(Traits::NON_UNIFORM) {
                    place.flags |= Flags::NON_UNIFORM;
                }
                self.push_swizzle(&mut place, swizzle, whole.ty);
            }
            ExprKind::Index(_, index) => match self.program.constant_integer(index) {
                Some(known) if whole.ty.is_vector() => {
                    self.push_swizzle(&mut place, [known as u8].into_iter().collect(), whole.ty);
                }
                Some(known) => place.indices.push(self.constant_index(known, self.program.ty(index))),
                None => {
                    if self.program.exprs[index].traits.contains(Traits::NON_UNIFORM) {
                        place.flags |= Flags::NON_UNIFORM;
                    }
                    self.push_index(&mut place, base, index);
                }
            },
            ExprKind::Member(_, index) => {
                if whole.ty.is_reference() {
                    place = Place::pointer(self.load(&mut place, base));
                    place.alignment = self.program.types.reference_alignment(whole.ty);
                }
                if place.heap.is_some() {
                    self.enter_buffer(&mut place, whole.ty);
                }
                let is_anonymous =
                    matches!(whole.kind, ExprKind::Variable(block) if self.program.variables[block].name.is_none());
                place.indices.push(self.constant_index(index.into(), if is_anonymous { Ty::UINT } else { Ty::INT }));
                // A block has all its built-in members, but only those that are used need their capabilities.
                if let Some(built_in) = self.program.types.members(whole.ty)[index as usize].qualifiers.built_in {
                    self.satisfy(built_in.row().needs);
                }
            }
            _ => {}
        }

        place
    }

    #[inline]
    fn constant_index(&mut self, index: i64, ty: Ty) -> Id {
        if self.has(Features::PROMOTED_INDICES) && ty == Ty::UINT
            || matches!(ty.component(), Some(Scalar::I64 | Scalar::U64))
        {
            return self.scalar_constant(Value::Int(index), Scalar::I64);
        }
        self.module.int(index as u32)
    }

    fn push_swizzle(&mut self, place: &mut Place, swizzle: Swizzle, vector: Ty) {
        // glslang declares the vector's type here, even if it is stored as another.
        self.ty(vector);
        place.alignment |= vector.component().map_or(0, |scalar| scalar.bits() / 8);
        let earlier = place.swizzle;
        let through = |&component: &u8| earlier.components().get(usize::from(component)).copied().unwrap_or(component);
        place.swizzle = swizzle.components().iter().map(through).collect();
        let size = self.module.part_count(self.indexed_type(place)) as u8;
        if place.swizzle.components().iter().copied().eq(0..size) {
            place.swizzle = Swizzle::default();
        }
    }

    fn push_index(&mut self, place: &mut Place, base: ExprId, index: ExprId) {
        let (whole, mut position) = (self.program.ty(base), self.value(index));
        // An index is signed, so a narrow unsigned one must be widened.
        let is_vector = self.program.types.vector_size(whole).is_some();
        let widened = match self.program.ty(index).component() {
            Some(Scalar::U8 | Scalar::U16) => Some(Scalar::U32),
            Some(Scalar::U32) if self.has(Features::PROMOTED_INDICES) && !is_vector => {
                self.ty(Ty::scalar(Scalar::I64));
                Some(Scalar::U64)
            }
            _ => None,
        };
        if let Some(widened) = widened {
            let ty = self.ty(Ty::scalar(widened));
            position = self.module.op(Op::UConvert, ty, &[position]);
        }
        self.require_indexing(base, self.program.exprs[index].traits.contains(Traits::NON_UNIFORM));
        if is_vector {
            self.ty(whole);
            place.alignment |= self.scalar_of(whole).bits() / 8;
            place.component = Some(position);
        } else {
            place.indices.push(position);
        }
    }

    /// What a variable index into an array of resources needs.
    fn require_indexing(&mut self, array: ExprId, is_non_uniform: bool) {
        use Capability::*;
        let element = self.program.types.base(self.program.ty(array));
        let storage = self.program.types.as_struct(element).and_then(|found| found.block).map(|block| block.storage);
        let (dynamic, non_uniform) = match (element.image().map(|image| (image.class, image.dim)), storage) {
            (Some((ImageClass::SubpassInput, _)), _) => {
                (Some(InputAttachmentArrayDynamicIndexing), InputAttachmentArrayNonUniformIndexing)
            }
            (Some((ImageClass::Image, Dim::Buffer)), _) => {
                (Some(StorageTexelBufferArrayDynamicIndexing), StorageTexelBufferArrayNonUniformIndexing)
            }
            (Some((_, Dim::Buffer)), _) => {
                (Some(UniformTexelBufferArrayDynamicIndexing), UniformTexelBufferArrayNonUniformIndexing)
            }
            (Some((ImageClass::Image, _)), _) => (None, StorageImageArrayNonUniformIndexing),
            (Some(_), _) => (None, SampledImageArrayNonUniformIndexing),
            (_, Some(Storage::Buffer)) => (None, StorageBufferArrayNonUniformIndexing),
            (_, Some(Storage::Uniform)) => (None, UniformBufferArrayNonUniformIndexing),
            _ => return,
        };
        if let Some(capability) = if is_non_uniform { Some(non_uniform) } else { dynamic } {
            self.module.require(capability);
            self.module.extend_before(5, "SPV_EXT_descriptor_indexing");
        }
    }

    /// The type that the indices lead to.
    pub(super) fn indexed_type(&self, place: &Place) -> Id {
        let module = &self.module;
        let (start, skipped) = match &place.heap {
            Some(path) => path.last_type(),
            None => (if place.is_value { module.type_of(place.base) } else { module.pointee(place.base) }, 0),
        };
        place.indices[skipped..]
            .iter()
            .fold(start, |ty, &index| module.part_type(ty, module.known_value(index).unwrap_or(0)))
    }

    /// The type of the whole path, as it is stored.
    pub(super) fn place_type(&mut self, place: &Place) -> Id {
        let mut ty = self.indexed_type(place);
        if let size @ 1.. = place.swizzle.components().len() {
            ty = self.module.vector_type(self.module.part_type(ty, 0), size as u32);
        }
        if place.component.is_some() { self.module.part_type(ty, 0) } else { ty }
    }

    /// Makes the choice of one component an index like any other. A value cannot take a variable one.
    pub(super) fn absorb_component(&mut self, place: &mut Place) {
        match (place.swizzle.components(), place.component) {
            (&[only], _) => {
                place.indices.push(self.module.uint(only.into()));
                (place.swizzle, place.component) = Default::default();
            }
            ([], Some(component)) if !place.is_value => {
                place.indices.push(component);
                place.component = None;
            }
            _ => {}
        }
    }

    /// The pointer to what the indices lead to. A place that is read and then written has one `OpAccessChain` for both.
    fn access_chain(&mut self, place: &mut Place) -> Id {
        if let Some(path) = place.heap.take() {
            self.leave_heap(place, &path);
        }
        if place.pointer.is_none() && !place.indices.is_empty() {
            let class = self.module.storage_class(place.base);
            let ty = self.module.pointer_type(class, self.indexed_type(place));
            let operands = joined(&[place.base], &place.indices);
            place.pointer = Some(self.module.runtime_op(Op::AccessChain, ty, &operands));
        }
        place.pointer.unwrap_or(place.base)
    }

    /// Makes a variable choice of component the last index. In `v.zx[i]`, `i` picks from the constant `uvec2(2, 0)`.
    fn index_by_component(&mut self, place: &mut Place) {
        let Some(mut component) = place.component.take() else { return };
        let swizzle = std::mem::take(&mut place.swizzle);
        if let letters @ [_, _, ..] = swizzle.components() {
            let positions: SmallVec<[Id; 4]> = letters.iter().map(|&letter| self.module.uint(letter.into())).collect();
            let table_type = self.ty(Ty::vector(Scalar::U32, letters.len() as u8));
            let table = self.module.composite_constant(table_type, &positions, false);
            let uint = self.ty(Ty::UINT);
            component = self.module.runtime_op(Op::VectorExtractDynamic, uint, &[table, component]);
        }
        place.indices.push(component);
    }

    /// The pointer to all of the path but a last swizzle, which no pointer can stand for.
    pub(super) fn path_pointer(&mut self, place: &mut Place) -> Id {
        self.index_by_component(place);
        self.access_chain(place)
    }

    /// A pointer to an expression. A value is first put in a variable.
    pub(super) fn pointer(&mut self, place: &mut Place) -> Id {
        if place.is_value {
            self.spill(place);
        }
        self.absorb_component(place);
        let pointer = self.path_pointer(place);
        self.mark_non_uniform(pointer, place.flags.contains(Flags::NON_UNIFORM))
    }

    pub(super) fn spill(&mut self, place: &mut Place) {
        let initializer = Some(place.base).filter(|&base| self.module.version >= 4 && self.module.is_constant(base));
        let variable = self.module.variable(StorageClass::Function, self.module.type_of(place.base), initializer);
        self.module.name(variable, "indexable");
        match initializer {
            Some(_) => self.module.decorate(variable, spirv::Decoration::NonWritable),
            None => self.module.store(variable, place.base),
        }
        (place.base, place.is_value) = (variable, false);
    }

    /// Notes the memory qualifiers of the expression that a place stands for, where accesses must state them.
    pub(super) fn qualify(&self, place: &mut Place, expr: ExprId) {
        if self.has(Features::VULKAN_MEMORY_MODEL) || self.program.extensions.contains(super::load::NON_TEMPORAL) {
            place.flags |= self.memory_flags(expr);
        }
    }

    pub(super) fn memory_flags(&self, expr: ExprId) -> Flags {
        let flags = self.program.memory_flags(expr);
        let root = self.program.root(expr).filter(|_| !self.program.is_behind_reference(expr));
        let is_shared = root.is_some_and(|root| self.program.variables[root].storage() == Storage::Shared);
        if is_shared { flags | Flags::WORKGROUP_COHERENT } else { flags }
    }
}
