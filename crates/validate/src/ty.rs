//! A view of a type. Unlike `ir`'s, it also has the types that cannot be run, and those that are declared wrongly.

use std::fmt;

use rustc_hash::FxHashMap;
use triptych_ir::{Annotations, Id, Instruction, Target};
use triptych_spirv::{Decoration, Op, StorageClass};

use crate::subject::Subject;

#[derive(Clone, Copy)]
pub struct Ty<'a> {
    pub subject: &'a Subject<'a>,
    pub id: Id,
    pub declaration: &'a Instruction,
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// How many components a scalar, a vector or a cooperative matrix has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Fixed(u32),
    /// A vector whose size is a specialisation constant.
    Specialised,
    Cooperative,
}

impl<'a> Ty<'a> {
    pub fn op(self) -> Op {
        self.declaration.op
    }

    pub fn is(self, op: Op) -> bool {
        self.op() == op
    }

    /// The type that an operand of the declaration names.
    pub fn operand(self, index: usize) -> Option<Ty<'a>> {
        self.subject.ty(self.declaration.operands.get(index)?.id()?)
    }

    pub fn literal(self, index: usize) -> Option<u32> {
        self.declaration.operands.get(index)?.literal()
    }

    /// The value of an operand of the declaration, unless specialisation can change it.
    pub fn constant(self, index: usize) -> Option<u64> {
        self.subject.integer(self.declaration.operands.get(index)?.id()?)
    }

    pub fn is_scalar(self) -> bool {
        matches!(self.op(), Op::TypeBool | Op::TypeInt | Op::TypeFloat)
    }

    pub fn is_vector(self) -> bool {
        matches!(self.op(), Op::TypeVector | Op::TypeVectorIdEXT)
    }

    pub fn is_cooperative_matrix(self) -> bool {
        matches!(self.op(), Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV)
    }

    pub fn is_array(self) -> bool {
        matches!(self.op(), Op::TypeArray | Op::TypeRuntimeArray)
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.op(), Op::TypePointer | Op::TypeUntypedPointerKHR)
    }

    /// A pointer that is no address in a buffer.
    pub fn is_logical_pointer(self) -> bool {
        self.storage().is_some_and(|storage| storage != StorageClass::PhysicalStorageBuffer)
    }

    /// The scalar of a vector or a cooperative matrix. A scalar is its own.
    pub fn component(self) -> Option<Ty<'a>> {
        let component = if self.is_vector() || self.is_cooperative_matrix() { self.operand(0)? } else { self };
        component.is_scalar().then_some(component)
    }

    /// `None` for a type without a [component](Self::component).
    pub fn count(self) -> Option<Count> {
        Some(match self.op() {
            Op::TypeVector => Count::Fixed(self.literal(1)?),
            Op::TypeVectorIdEXT => self.constant(1).map_or(Count::Specialised, |size| Count::Fixed(size as u32)),
            _ if self.is_cooperative_matrix() => Count::Cooperative,
            _ => self.is_scalar().then_some(Count::Fixed(1))?,
        })
    }

    /// The number of components, where it is known.
    pub fn size(self) -> Option<u32> {
        match self.count()? {
            Count::Fixed(size) => Some(size),
            _ => None,
        }
    }

    /// Of its component, in bits.
    pub fn width(self) -> Option<u32> {
        self.component()?.literal(0)
    }

    pub fn storage(self) -> Option<StorageClass> {
        self.declaration.operands.first()?.enumerant().filter(|_| self.is_pointer())
    }

    pub fn pointee(self) -> Option<Ty<'a>> {
        self.operand(1).filter(|_| self.is(Op::TypePointer))
    }

    pub fn element(self) -> Option<Ty<'a>> {
        self.operand(0).filter(|_| self.is_array())
    }

    pub fn without_arrays(self) -> Ty<'a> {
        std::iter::successors(Some(self), |ty| ty.element()).last().unwrap_or(self)
    }

    /// Empty unless it is a struct.
    pub fn members(self) -> impl Iterator<Item = (Target, Ty<'a>)> {
        let count = if self.is(Op::TypeStruct) { self.declaration.operands.len() } else { 0 };
        (0..count).filter_map(move |index| Some((Target::member(self.id, index as u32), self.operand(index)?)))
    }

    /// The type of a part of a composite. Only a struct checks the index.
    pub fn part(self, index: u64) -> Option<Ty<'a>> {
        match self.op() {
            Op::TypeStruct => self.operand(index.try_into().ok()?),
            op if has_like_parts(op) => self.operand(0),
            _ => None,
        }
    }

    /// How many parts a composite has, where that is known.
    pub fn part_count(self) -> Option<u64> {
        match self.op() {
            Op::TypeStruct => Some(self.declaration.operands.len() as u64),
            Op::TypeVector | Op::TypeMatrix => self.literal(1).map(u64::from),
            Op::TypeArray | Op::TypeVectorIdEXT => self.constant(1),
            _ => None,
        }
    }

    pub fn has(self, decoration: Decoration) -> bool {
        self.subject.annotations.has(self.id, decoration)
    }

    pub fn is_block(self) -> bool {
        self.has(Decoration::Block) || self.has(Decoration::BufferBlock)
    }

    /// Whether it is such a thing, or has a part that is. What a pointer points to is no part of it.
    pub fn holds(self, thing: Thing) -> bool {
        self.subject.contents(self.id).things & thing.bit() != 0
    }
}

/// Whether it is a composite whose first operand is the type of every part.
fn has_like_parts(op: Op) -> bool {
    matches!(
        op,
        Op::TypeVector
            | Op::TypeVectorIdEXT
            | Op::TypeMatrix
            | Op::TypeArray
            | Op::TypeRuntimeArray
            | Op::TypeCooperativeMatrixKHR
            | Op::TypeCooperativeMatrixNV
            | Op::TypeNodePayloadArrayAMDX
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Bool,
    Integer,
    Int8,
    Int16,
    Float16,
    Float64,
    /// A float whose encoding is not IEEE 754's.
    EncodedFloat,
    /// An image, a sampler or an acceleration structure.
    Descriptor,
    /// Any type without a size in memory.
    Opaque,
    CooperativeMatrix,
    RuntimeArray,
    LogicalPointer,
    Address,
    Block,
    BuiltIn,
    /// An offset or a stride.
    Layout,
}

impl Thing {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// What a type is made of. It is gathered once for each type, as walking shared parts could take exponential time.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    things: u32,
    pub depth: u32,
}

impl Contents {
    pub fn of(declaration: &Instruction, known: &FxHashMap<Id, Contents>, annotations: &Annotations<'_>) -> Contents {
        let mut contents = Contents::default();
        let part_count =
            if declaration.op == Op::TypeStruct { usize::MAX } else { has_like_parts(declaration.op).into() };
        for part in declaration.operand_ids().take(part_count) {
            // Only a pointer that was announced can be unknown yet.
            let part = known.get(&part).copied().unwrap_or(Contents { things: Thing::Address.bit(), depth: 0 });
            contents.things |= part.things;
            contents.depth = contents.depth.max(part.depth + 1);
        }
        contents.things |= own_things(declaration).iter().fold(0, |bits, thing| bits | thing.bit());

        let Some(id) = declaration.result else { return contents };
        let members = if declaration.op == Op::TypeStruct { declaration.operands.len() as u32 } else { 0 };
        let targets = (0..members).map(|member| Target::member(id, member)).chain([id.into()]);
        for annotation in targets.flat_map(|target| annotations.decorations(target)) {
            contents.things |= match annotation.decoration {
                Decoration::Block | Decoration::BufferBlock => Thing::Block.bit(),
                Decoration::BuiltIn => Thing::BuiltIn.bit(),
                Decoration::ArrayStride if declaration.op == Op::TypePointer => 0,
                Decoration::Offset | Decoration::ArrayStride | Decoration::MatrixStride => Thing::Layout.bit(),
                _ => 0,
            };
        }
        contents
    }
}

fn own_things(declaration: &Instruction) -> &'static [Thing] {
    let first = declaration.operands.first();
    match (declaration.op, first.and_then(|width| width.literal())) {
        (Op::TypeBool, _) => &[Thing::Bool],
        (Op::TypeInt, Some(8)) => &[Thing::Integer, Thing::Int8],
        (Op::TypeInt, Some(16)) => &[Thing::Integer, Thing::Int16],
        (Op::TypeInt, _) => &[Thing::Integer],
        (Op::TypeFloat, _) if declaration.operands.len() > 1 => &[Thing::EncodedFloat],
        (Op::TypeFloat, Some(16)) => &[Thing::Float16],
        (Op::TypeFloat, Some(64)) => &[Thing::Float64],
        (
            Op::TypeImage
            | Op::TypeSampler
            | Op::TypeSampledImage
            | Op::TypeAccelerationStructureKHR
            | Op::TypeTensorARM,
            _,
        ) => &[Thing::Descriptor, Thing::Opaque],
        (Op::TypeRayQueryKHR | Op::TypeHitObjectNV | Op::TypeHitObjectEXT | Op::TypeOpaque, _) => &[Thing::Opaque],
        (Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV, _) => &[Thing::CooperativeMatrix],
        (Op::TypeRuntimeArray, _) => &[Thing::RuntimeArray],
        (Op::TypePointer | Op::TypeUntypedPointerKHR, _) => match first.and_then(|storage| storage.enumerant()) {
            Some(StorageClass::PhysicalStorageBuffer) => &[Thing::Address],
            _ => &[Thing::LogicalPointer],
        },
        _ => &[],
    }
}

/// As in "a vector of 4 floats". Whatever is not a number is also given its id, since two such types may look alike.
impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.op(), self.component(), self.storage()) {
            (Op::TypeVoid, ..) => f.write_str("void"),
            (Op::TypeVector, Some(scalar), _) => {
                write!(f, "a vector of {} {}s", self.literal(1).unwrap_or(0), scalar_name(scalar))
            }
            (_, Some(scalar), _) if self.is_scalar() => write!(f, "a {}", scalar_name(scalar)),
            (_, _, Some(storage)) => write!(f, "a pointer into {storage:?} (type {})", self.id),
            (op, ..) => write!(f, "a {} (type {})", op.name(), self.id),
        }
    }
}

fn scalar_name(scalar: Ty<'_>) -> String {
    match (scalar.op(), scalar.literal(0), scalar.literal(1)) {
        (Op::TypeFloat, Some(width), _) => format!("{width}-bit float"),
        (_, Some(width), Some(0)) => format!("{width}-bit unsigned integer"),
        (_, Some(width), _) => format!("{width}-bit signed integer"),
        _ => "bool".into(),
    }
}
