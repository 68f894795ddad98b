//! Asking for a type or a constant, which is declared unless the module has it already.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_spirv::{Op, OpClass, OperandKind, Scalar, ScalarKind, StorageClass};

use crate::{Id, Instruction, Module, Operand, operands};

/// The globals that may stand for any other like them, by their opcode, type and operands.
pub(crate) type Shared = FxHashMap<Key, Id>;
type Key = (Op, Option<Id>, Vec<Operand>);

/// Two structs with the same members are different types, and two specialisation constants can be set apart.
fn is_shareable(op: Op) -> bool {
    match op.class() {
        OpClass::TypeDeclaration => op != Op::TypeStruct,
        OpClass::ConstantCreation => !op.is_spec_constant(),
        _ => op == Op::Undef,
    }
}

impl Module {
    /// A decoration, such as an array's stride, sets a global apart too.
    fn gather_shared(&self) -> Shared {
        let decorated: FxHashSet<Id> = self.preamble.decorations.iter().flat_map(decorated_ids).collect();
        let mut shared = Shared::default();
        for global in self.globals().filter(|global| is_shareable(global.op)) {
            // A scalar, vector or matrix type may be declared only once, so it has to be shared even if decorated.
            let may_repeat =
                global.ty.is_some() || matches!(global.op, Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer);
            if let Some(id) = global.result.filter(|id| !(may_repeat && decorated.contains(id))) {
                shared.entry((global.op, global.ty, global.operands.clone())).or_insert(id);
            }
        }
        shared
    }

    /// A type if `ty` is `None`, and otherwise a constant.
    fn share(&mut self, op: Op, ty: Option<Id>, operands: Vec<Operand>) -> Id {
        let mut shared = self.shared.take().unwrap_or_else(|| self.gather_shared());
        let key = (op, ty, operands);
        // The global that was noted may since have been removed or replaced.
        let still_fits =
            |id: &Id| self.global(*id).is_some_and(|it| it.op == op && it.ty == ty && it.operands == key.2);
        let id = shared.get(&key).copied().filter(still_fits).unwrap_or_else(|| {
            let id = self.add_global(op, ty, key.2.clone());
            shared.insert(key, id);
            id
        });
        self.shared = Some(shared);
        id
    }

    /// Declares a global that is shared with nothing: a struct, a variable, or a type that is to be decorated.
    pub fn add_global(&mut self, op: Op, ty: Option<Id>, operands: Vec<Operand>) -> Id {
        let id = self.fresh_id();
        self.set_global(Instruction { ty, ..Instruction::definition(op, id, operands) });
        id
    }

    /// Adds a global variable that holds a value of the type.
    pub fn add_variable(&mut self, storage: StorageClass, ty: Id) -> Id {
        let pointer = self.pointer_type(storage, ty);
        self.add_global(Op::Variable, Some(pointer), operands![storage])
    }
}

fn decorated_ids(decoration: &Instruction) -> impl Iterator<Item = Id> + '_ {
    let count = if decoration.op == Op::GroupDecorate { usize::MAX } else { 1 };
    decoration.operand_ids().take(count)
}

/// Types.
impl Module {
    pub fn declare_type(&mut self, op: Op, operands: Vec<Operand>) -> Id {
        self.share(op, None, operands)
    }

    pub fn void_type(&mut self) -> Id {
        self.declare_type(Op::TypeVoid, Vec::new())
    }

    pub fn scalar_type(&mut self, scalar: Scalar) -> Id {
        let width = u32::from(scalar.width);
        match scalar.kind {
            ScalarKind::Bool => self.declare_type(Op::TypeBool, Vec::new()),
            ScalarKind::Float => self.declare_type(Op::TypeFloat, operands![width]),
            ScalarKind::Encoded(encoding) => {
                let encoding = Operand::Enumerant(OperandKind::FPEncoding, encoding.number());
                self.declare_type(Op::TypeFloat, operands![width, encoding])
            }
            ScalarKind::Int => self.declare_type(Op::TypeInt, operands![width, 1]),
            ScalarKind::Uint => self.declare_type(Op::TypeInt, operands![width, 0]),
        }
    }

    /// A size of 1 gives the scalar type.
    pub fn vector_type(&mut self, scalar: Scalar, size: u32) -> Id {
        let component = self.scalar_type(scalar);
        if size == 1 { component } else { self.declare_type(Op::TypeVector, operands![component, size]) }
    }

    pub fn array_type(&mut self, element: Id, length: u32) -> Id {
        let length = self.uint(length);
        self.declare_type(Op::TypeArray, operands![element, length])
    }

    pub fn pointer_type(&mut self, storage: StorageClass, pointee: Id) -> Id {
        self.declare_type(Op::TypePointer, operands![storage, pointee])
    }

    pub fn function_type(&mut self, result: Id, parameters: &[Id]) -> Id {
        let types = [result].into_iter().chain(parameters.iter().copied());
        self.declare_type(Op::TypeFunction, types.map(Operand::Id).collect())
    }
}

/// Constants.
impl Module {
    pub fn declare_constant(&mut self, op: Op, ty: Id, operands: Vec<Operand>) -> Id {
        self.share(op, Some(ty), operands)
    }

    pub fn scalar_constant(&mut self, scalar: Scalar, bits: u64) -> Id {
        let ty = self.scalar_type(scalar);
        let (op, operands) = Module::spell_constant(scalar, bits);
        self.declare_constant(op, ty, operands)
    }

    /// The opcode and the operands that declare a scalar constant.
    pub fn spell_constant(scalar: Scalar, bits: u64) -> (Op, Vec<Operand>) {
        let bits = bits & scalar.mask();
        match scalar.kind {
            ScalarKind::Bool if bits == 0 => (Op::ConstantFalse, Vec::new()),
            ScalarKind::Bool => (Op::ConstantTrue, Vec::new()),
            _ if scalar.width > 32 => (Op::Constant, vec![Operand::WideLiteral(bits)]),
            // A narrow signed integer fills its word with its sign.
            ScalarKind::Int => (Op::Constant, operands![scalar.to_i64(bits) as u32]),
            _ => (Op::Constant, operands![bits as u32]),
        }
    }

    pub fn composite_constant(&mut self, ty: Id, parts: &[Id]) -> Id {
        self.declare_constant(Op::ConstantComposite, ty, parts.iter().copied().map(Operand::Id).collect())
    }

    /// A vector with these bits in each component. A size of 1 gives the scalar.
    pub fn splat_constant(&mut self, scalar: Scalar, size: u32, bits: u64) -> Id {
        let component = self.scalar_constant(scalar, bits);
        let ty = self.vector_type(scalar, size);
        if size == 1 { component } else { self.composite_constant(ty, &vec![component; size as usize]) }
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.scalar_constant(Scalar::U32, value.into())
    }

    pub fn int(&mut self, value: i32) -> Id {
        self.scalar_constant(Scalar::I32, value.cast_unsigned().into())
    }

    pub fn float(&mut self, value: f32) -> Id {
        self.scalar_constant(Scalar::F32, value.to_bits().into())
    }

    pub fn zero(&mut self, ty: Id) -> Id {
        self.declare_constant(Op::ConstantNull, ty, Vec::new())
    }
}
