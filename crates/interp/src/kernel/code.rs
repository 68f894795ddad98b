//! The operations that only a kernel has. They reach memory that other invocations see, or the lanes of other tiles.

use triptych_ir::scalar::LaneKernel;
use triptych_spirv::{GroupOperation, Op, Scalar};

use crate::code::{Atomic, ImageAccess, Operand, Span};

/// With this bit, a pointer is to a byte of a region, whose index is above the offset.
const IN_REGION: u64 = 1 << 61;
/// With this bit too, an index on the way to it was out of bounds.
pub const STRAY: u64 = 1 << 60;
pub const REGION_STRIDE: u64 = 1 << 40;

pub fn address(region: usize, offset: u64) -> u64 {
    IN_REGION + region as u64 * REGION_STRIDE + offset
}

/// The region and the offset, unless the pointer is stray or to something else. Either may be too large.
pub fn locate(pointer: u64) -> Option<(usize, u64)> {
    let within = pointer.checked_sub(IN_REGION).filter(|within| *within < STRAY)?;
    Some(((within / REGION_STRIDE) as usize, within % REGION_STRIDE))
}

pub fn is_stray(pointer: u64) -> bool {
    locate(pointer ^ STRAY).is_some()
}

/// The offset and the bytes of each scalar of a value.
pub type Cells = Vec<(u32, u8)>;

pub enum KernelAction {
    /// A pointer to an element of the array that is `offset` bytes after `base`. A runtime array has no length.
    Element {
        base: Span,
        offset: u64,
        index: Operand,
        stride: u64,
        length: Option<u32>,
    },
    /// The length of the runtime array that is `offset` bytes after `base`.
    Length {
        base: Span,
        offset: u64,
        stride: u64,
    },
    Load {
        pointer: Span,
        cells: Cells,
        is_atomic: bool,
    },
    Store {
        pointer: Span,
        cells: Cells,
        value: Span,
        is_atomic: bool,
    },
    Atomic(Atomic),
    /// One of a storage image.
    Image(ImageAccess),
    /// Waits for the whole group.
    Barrier,
    SubgroupBarrier,
    /// Lets a later atomic operation pass earlier writes on to other groups.
    Release,
    Subgroup(Exchange),
    MatrixLoad(MatrixAccess),
    MatrixStore(MatrixAccess, Span),
    MatrixProduct(MatrixProduct),
}

/// An instruction between the invocations of a subgroup.
pub struct Exchange {
    pub op: Op,
    pub operands: Vec<Operand>,
    pub scalar: Scalar,
    /// For a reduction or a scan.
    pub grouping: Option<GroupOperation>,
    /// What combines two values, and the value that it leaves others unchanged by.
    pub combination: Option<(LaneKernel, u64)>,
}

/// The rows and the columns of a cooperative matrix. Its elements are dealt out by rows, to one invocation after another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MatrixShape {
    pub rows: u32,
    pub columns: u32,
}

pub struct MatrixAccess {
    pub shape: MatrixShape,
    pub scalar: Scalar,
    pub pointer: Span,
    /// From one row or column to the next, in units of so many bytes.
    pub stride: Span,
    pub stride_unit: u64,
    pub is_column_major: bool,
}

/// `a * b + c`. Each operand's scalar has the signedness that the instruction gives it.
pub struct MatrixProduct {
    pub operands: [(Operand, MatrixShape); 3],
    pub result: Scalar,
    pub saturates: bool,
}
