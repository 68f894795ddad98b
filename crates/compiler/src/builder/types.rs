//! Declares types, and answers questions about them from their own words.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use spirv::{Capability, Op, StorageClass};
use triptych_glsl::tokens::Span;

use super::{Builder, Definition, Home, Id, Section, joined};

fn operands<'a>(definition: &Definition, globals: &'a Section) -> &'a [u32] {
    let Home::Globals(at) = definition.home else { return &[] };
    let start = at as usize + 2 + usize::from(definition.ty != 0);
    let end = at as usize + (globals.words[at as usize] >> 16) as usize;
    globals.words.get(start..end).unwrap_or_default()
}

fn hash(op: Op, ty: Id, operands: &[u32]) -> u64 {
    let mut hasher = FxHasher::with_seed((op as usize) << 20 ^ ty as usize);
    operands.iter().for_each(|&operand| hasher.write_u32(operand));
    hasher.finish()
}

impl Builder {
    /// A new type (with `ty` zero), constant or global.
    pub fn declare(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.fresh_id();
        self.declare_as(id, op, ty, operands);
        id
    }

    /// For a type or constant that the builder need not look into, such as one that is newer than the `spirv` crate.
    pub fn declare_opcode(&mut self, opcode: u32, ty: Id, operands: &[u32]) -> Id {
        let id = self.define(Op::Nop, ty, Home::Nowhere);
        self.globals.push_opcode(opcode, &[ty, id][usize::from(ty == 0)..], operands, self.origin);
        id
    }

    pub(super) fn declare_as(&mut self, id: Id, op: Op, ty: Id, operands: &[u32]) {
        // Most types serve the whole module, so no text is theirs.
        let origin = if ty == 0 && op != Op::TypeStruct { Span::default() } else { self.origin };
        self.definitions[id as usize] = Definition { op, ty, home: Home::Globals(self.globals.mark().word), origin };
        self.globals.push(op, &[ty, id][usize::from(ty == 0)..], operands, origin);
    }

    /// As [`Self::declare`], unless the same was shared before.
    pub fn share(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        self.find(op, ty, operands).unwrap_or_else(|| {
            let id = self.declare(op, ty, operands);
            self.offer(id);
            if ty == 0 {
                self.describe_type(id);
            }
            id
        })
    }

    pub fn find(&self, op: Op, ty: Id, wanted: &[u32]) -> Option<Id> {
        let is_same = |&id: &Id| {
            let definition = &self.definitions[id as usize];
            (definition.op, definition.ty) == (op, ty) && operands(definition, &self.globals).iter().eq(wanted)
        };
        self.shared.find(hash(op, ty, wanted), is_same).copied()
    }

    /// Lets later calls of [`Self::share`] give this id.
    pub fn offer(&mut self, id: Id) {
        let hash = |&id: &Id| {
            let definition = &self.definitions[id as usize];
            hash(definition.op, definition.ty, operands(definition, &self.globals))
        };
        self.shared.insert_unique(hash(&id), id, hash);
    }

    /// What follows the result id of a type, constant or global.
    pub fn operands(&self, id: Id) -> &[u32] {
        operands(&self.definitions[id as usize], &self.globals)
    }

    fn operand(&self, id: Id, index: usize) -> u32 {
        self.operands(id).get(index).copied().unwrap_or_default()
    }

    pub fn void_type(&mut self) -> Id {
        self.share(Op::TypeVoid, 0, &[])
    }

    pub fn bool_type(&mut self) -> Id {
        self.share(Op::TypeBool, 0, &[])
    }

    pub fn int_type(&mut self, bits: u32, signed: bool) -> Id {
        self.note_width(bits, Capability::Int64);
        self.share(Op::TypeInt, 0, &[bits, signed.into()])
    }

    pub fn float_type(&mut self, bits: u32) -> Id {
        self.note_width(bits, Capability::Float64);
        self.share(Op::TypeFloat, 0, &[bits])
    }

    pub fn encoded_float_type(&mut self, bits: u32, encoding: u32) -> Id {
        self.narrow.is_present = true;
        self.share(Op::TypeFloat, 0, &[bits, encoding])
    }

    /// A scalar, vector or cooperative matrix type, with another component.
    pub fn with_component(&mut self, ty: Id, component: Id) -> Id {
        match self.op_of(ty) {
            op
            @ (Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV) => {
                self.share(op, 0, &joined(&[component], &self.operands(ty)[1..]))
            }
            _ => component,
        }
    }

    /// A type that the source spells out. The builder follows the operands of composite types, and cannot trust these.
    pub fn spelt_type(&mut self, opcode: u32, operands: &[u32]) -> Id {
        use Op::*;
        match Op::from_u32(opcode) {
            Some(
                op @ (TypeVector
                | TypeMatrix
                | TypeArray
                | TypeRuntimeArray
                | TypeStruct
                | TypePointer
                | TypeSampledImage
                | TypeVectorIdEXT
                | TypeCooperativeMatrixNV
                | TypeCooperativeMatrixKHR),
            ) => self.find(op, 0, operands).unwrap_or_else(|| self.declare_opcode(opcode, 0, operands)),
            Some(op) => self.share(op, 0, operands),
            None => self.declare_opcode(opcode, 0, operands),
        }
    }

    fn note_width(&mut self, bits: u32, wide: Capability) {
        self.narrow.is_present |= bits < 32;
        if bits == 64 {
            self.require(wide);
        }
    }

    /// A vector, or the component itself if the size is 1.
    pub fn vector_type(&mut self, component: Id, size: u32) -> Id {
        if size == 1 { component } else { self.share(Op::TypeVector, 0, &[component, size]) }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.share(Op::TypePointer, 0, &[class as u32, pointee])
    }

    /// A pointer whose pointee [`Self::complete_pointer`] gives later.
    pub fn forward_pointer(&mut self, class: StorageClass) -> Id {
        let pointer = self.declare(Op::TypeForwardPointer, 0, &[class as u32]);
        self.describe_type(pointer);
        pointer
    }

    pub fn complete_pointer(&mut self, pointer: Id, pointee: Id) {
        if self.op_of(pointer) == Op::TypeForwardPointer {
            self.declare_as(pointer, Op::TypePointer, 0, &[self.operand(pointer, 0), pointee]);
            self.offer(pointer);
            self.complete_described_pointer(pointer, pointee);
        }
    }

    /// A new struct. The first with any two members also serves as their [`Self::pair_type`].
    pub fn struct_type(&mut self, members: &[Id]) -> Id {
        if members.len() == 2 && self.find(Op::TypeStruct, 0, members).is_none() {
            return self.share(Op::TypeStruct, 0, members);
        }
        self.declare(Op::TypeStruct, 0, members)
    }

    /// The struct that some instructions give two results in.
    pub fn pair_type(&mut self, first: Id, second: Id) -> Id {
        self.find(Op::TypeStruct, 0, &[first, second]).unwrap_or_else(|| {
            let id = self.share(Op::TypeStruct, 0, &[first, second]);
            self.name(id, "ResType");
            id
        })
    }

    pub fn storage_class(&self, pointer: Id) -> StorageClass {
        StorageClass::from_u32(self.operand(self.type_of(pointer), 0)).unwrap_or(StorageClass::Function)
    }

    pub fn pointee(&self, pointer: Id) -> Id {
        match self.type_of(pointer) {
            ty if self.op_of(ty) == Op::TypeUntypedPointerKHR => {
                self.untyped_pointees.iter().rfind(|known| known.0 == pointer).map_or(ty, |known| known.1)
            }
            ty => self.part_type(ty, 0),
        }
    }

    /// Says what an untyped pointer is to be read as.
    pub fn point_to(&mut self, pointer: Id, pointee: Id) {
        self.untyped_pointees.push((pointer, pointee));
    }

    /// The type of a member, element, column, component or pointee, or the image of a sampled image.
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        use Op::*;
        match self.definitions[ty as usize] {
            Definition { op: TypePointer, home: Home::Globals(at), .. } => self.globals.words[at as usize + 3],
            Definition {
                op:
                    TypeVector
                    | TypeMatrix
                    | TypeArray
                    | TypeRuntimeArray
                    | TypeSampledImage
                    | TypeVectorIdEXT
                    | TypeCooperativeMatrixNV
                    | TypeCooperativeMatrixKHR,
                home: Home::Globals(at),
                ..
            } => self.globals.words[at as usize + 2],
            Definition { op: TypeStruct, .. } => self.operand(ty, index as usize),
            _ => ty,
        }
    }

    /// How many members, elements, columns or components a type has. A scalar has one, and so has a vector of unknown size.
    pub fn part_count(&self, ty: Id) -> u32 {
        match self.op_of(ty) {
            Op::TypeStruct => self.operands(ty).len() as u32,
            Op::TypeVector | Op::TypeMatrix => self.operand(ty, 1),
            Op::TypeArray => self.operand(self.operand(ty, 1), 0),
            Op::TypeVectorIdEXT => self.known_value(self.operand(ty, 1)).unwrap_or(1),
            _ => 1,
        }
    }

    /// The scalar, struct or opaque type within any pointers, arrays, matrices and vectors.
    pub fn innermost(&self, mut ty: Id) -> Id {
        use Op::*;
        while matches!(
            self.op_of(ty),
            TypePointer | TypeVector | TypeVectorIdEXT | TypeMatrix | TypeArray | TypeRuntimeArray
        ) {
            ty = self.part_type(ty, 0);
        }
        ty
    }

    /// The bits of the innermost type, or zero if that is no number.
    pub fn width(&self, ty: Id) -> u32 {
        let scalar = self.innermost(ty);
        if matches!(self.op_of(scalar), Op::TypeInt | Op::TypeFloat) { self.operand(scalar, 0) } else { 0 }
    }

    /// The components of a vector, the columns of a matrix, or 1.
    pub fn size_of(&self, value: Id) -> u32 {
        self.part_count(self.type_of(value))
    }

    pub fn has_specialized_size(&self, ty: Id) -> bool {
        self.op_of(ty) == Op::TypeVectorIdEXT && self.is_specializable(self.operand(ty, 1))
    }

    pub fn is_matrix(&self, value: Id) -> bool {
        self.op_of(self.type_of(value)) == Op::TypeMatrix
    }

    pub fn is_scalar(&self, value: Id) -> bool {
        matches!(self.op_of(self.type_of(value)), Op::TypeBool | Op::TypeInt | Op::TypeFloat)
    }

    /// Calls `visit` with each scalar, pointer or opaque type that a value of this type holds.
    pub fn visit_leaves(&self, ty: Id, visit: &mut dyn FnMut(Id)) {
        // Structs can nest exponentially, so each is entered once.
        let (mut pending, mut seen) = (vec![ty], rustc_hash::FxHashSet::default());
        while let Some(ty) = pending.pop() {
            match self.op_of(ty) {
                Op::TypeStruct => pending.extend(self.operands(ty).iter().filter(|&&member| seen.insert(member))),
                Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => {
                    pending.push(self.operand(ty, 0));
                }
                _ => visit(ty),
            }
        }
    }

    pub fn holds(&self, ty: Id, leaf_type: Op) -> bool {
        let mut found = false;
        self.visit_leaves(ty, &mut |leaf| found |= self.op_of(leaf) == leaf_type);
        found
    }
}
