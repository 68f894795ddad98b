//! Asking about types and constants, and declaring them.

use triptych_spirv::{Id, Op, Scalar, ScalarKind, StorageClass};

use super::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type<'a> {
    /// A vector, or with a size of 1 a scalar.
    Numeric(Scalar, u32),
    Matrix {
        column: Id,
        columns: u32,
    },
    /// A runtime array has no length.
    Array {
        element: Id,
        length: Option<u32>,
    },
    Struct(&'a [Id]),
    Pointer(StorageClass, Id),
    Void,
    Other,
}

impl Module {
    pub fn ty(&self, id: Id) -> Type<'_> {
        let declaration = self.global(id);
        let [first, second] = [0, 1].map(|index| declaration.arg(index));
        let is_size = (2..=4).contains(&second);
        match declaration.op {
            Op::TypeVoid => Type::Void,
            Op::TypeVector if is_size => self.scalar(first).map_or(Type::Other, |scalar| Type::Numeric(scalar, second)),
            Op::TypeMatrix if is_size && self.global(first).op == Op::TypeVector => {
                Type::Matrix { column: first, columns: second }
            }
            Op::TypeArray => {
                Type::Array { element: first, length: Some(self.constant_word(second).unwrap_or(1).max(1)) }
            }
            Op::TypeRuntimeArray => Type::Array { element: first, length: None },
            Op::TypeStruct => Type::Struct(&declaration.args),
            Op::TypePointer => StorageClass::from_u32(first).map_or(Type::Other, |class| Type::Pointer(class, second)),
            _ => self.scalar(id).map_or(Type::Other, |scalar| Type::Numeric(scalar, 1)),
        }
    }

    fn scalar(&self, ty: Id) -> Option<Scalar> {
        let declaration = self.global(ty);
        let (kind, width) = match (declaration.op, declaration.args.as_slice()) {
            (Op::TypeBool, _) => (ScalarKind::Bool, 32),
            (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), 0]) => (ScalarKind::Uint, width),
            (Op::TypeInt, &[width @ (8 | 16 | 32 | 64), _]) => (ScalarKind::Int, width),
            (Op::TypeFloat, &[width @ (16 | 32 | 64)]) => (ScalarKind::Float, width),
            _ => return None,
        };
        Some(Scalar { kind, width: width as u8 })
    }

    /// The scalar and size of a vector or scalar type. Anything else passes for a `uint`.
    pub fn numeric(&self, ty: Id) -> (Scalar, u32) {
        if let Type::Numeric(scalar, size) = self.ty(ty) { (scalar, size) } else { (Scalar::U32, 1) }
    }

    pub fn numeric_of(&self, value: Id) -> (Scalar, u32) {
        self.numeric(self.type_of(value))
    }

    /// The storage class and the pointee's type, if the value is a pointer.
    pub fn pointer(&self, value: Id) -> Option<(StorageClass, Id)> {
        if let Type::Pointer(class, pointee) = self.ty(self.type_of(value)) { Some((class, pointee)) } else { None }
    }

    pub fn pointee(&self, value: Id) -> Id {
        self.pointer(value).map_or(0, |pointer| pointer.1)
    }

    /// The type of one part of a composite type, or 0.
    pub fn part_type(&self, ty: Id, index: u32) -> Id {
        let declaration = self.global(ty);
        match declaration.op {
            Op::TypeStruct => declaration.arg(index as usize),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => declaration.arg(0),
            _ => 0,
        }
    }

    /// How many parts a type has: none for a scalar or a runtime array.
    pub fn part_count(&self, ty: Id) -> u32 {
        match self.ty(ty) {
            Type::Numeric(_, count @ 2..) | Type::Matrix { columns: count, .. } => count,
            Type::Array { length, .. } => length.unwrap_or(0),
            Type::Struct(members) => members.len() as u32,
            _ => 0,
        }
    }

    /// The bits of a scalar constant.
    pub fn constant_word(&self, id: Id) -> Option<u32> {
        let constant = self.global(id);
        matches!(constant.op, Op::Constant | Op::ConstantNull).then(|| constant.arg(0))
    }

    pub fn is_constant(&self, id: Id) -> bool {
        use Op::*;
        matches!(self.global(id).op, Constant | ConstantTrue | ConstantFalse | ConstantComposite | ConstantNull)
    }

    pub fn scalar_type(&mut self, scalar: Scalar) -> Id {
        let width = scalar.width.into();
        match scalar.kind {
            ScalarKind::Bool => self.intern(Op::TypeBool, 0, &[]),
            ScalarKind::Float => self.intern(Op::TypeFloat, 0, &[width]),
            kind => self.intern(Op::TypeInt, 0, &[width, (kind == ScalarKind::Int).into()]),
        }
    }

    /// A size of 1 gives the scalar.
    pub fn vector_type(&mut self, scalar: Scalar, size: u32) -> Id {
        let scalar = self.scalar_type(scalar);
        if size == 1 { scalar } else { self.intern(Op::TypeVector, 0, &[scalar, size]) }
    }

    pub fn array_type(&mut self, element: Id, length: u32) -> Id {
        let length = self.uint(length);
        self.intern(Op::TypeArray, 0, &[element, length])
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, 0, &[class as u32, pointee])
    }

    /// A constant with these bits in each of `size` components.
    pub fn constant(&mut self, scalar: Scalar, size: u32, bits: u32) -> Id {
        let (scalar_type, ty) = (self.scalar_type(scalar), self.vector_type(scalar, size));
        let one = self.intern(Op::Constant, scalar_type, &[bits]);
        if size == 1 { one } else { self.intern(Op::ConstantComposite, ty, &vec![one; size as usize]) }
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.constant(Scalar::U32, 1, value)
    }

    pub fn int(&mut self, value: i32) -> Id {
        self.constant(Scalar::I32, 1, value as u32)
    }

    pub fn float(&mut self, value: f32) -> Id {
        self.constant(Scalar::F32, 1, value.to_bits())
    }

    pub fn zero(&mut self, ty: Id) -> Id {
        self.intern(Op::ConstantNull, ty, &[])
    }
}
