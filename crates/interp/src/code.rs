//! A module in the form that the machine runs.
//!
//! Each scalar of each value and local variable has a register of its own, which SPIR-V's ban on recursion allows. A
//! register is a row with one lane for each pixel of a tile. Each instruction becomes a few simple operations on runs
//! of registers, so that types and operands are looked at only once.

use std::ops::Range;

use rustc_hash::FxHashMap;
use triptych_ir::scalar::{self, LaneKernel, RowKernel, Types};
use triptych_ir::{Id, Image};
use triptych_spirv::Scalar;

use crate::kernel::code::KernelAction;
use crate::trace::Rule;

/// The pixels that run together: four quads, each on four lanes in reading order.
pub const LANES: usize = 16;
pub type Row = [u64; LANES];
/// One bit for each lane.
pub type Mask = u16;
pub type Kernel = scalar::Kernel<LANES>;

pub fn lanes(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// The register in which a chain finds whether each lane runs. No value is kept there.
pub const ACTIVE: u32 = 0;

/// A pointer is the number of a register or, with this bit, of a scalar in the uniforms and buffers.
pub const BUFFER: u64 = 1 << 31;
/// With this bit, a pointer is to a channel of a texel.
pub const TEXEL: u64 = 1 << 63;
/// A pointer beyond the end of any buffer.
pub const DANGLING: u64 = TEXEL / 2;

/// A run of registers, never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    /// The register of a component. The last one stands for any beyond it, which is how a scalar meets a vector.
    pub fn at(self, index: usize) -> usize {
        self.start as usize + index.min(self.len as usize - 1)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// Registers with the type of their scalars. For a struct or a pointer, the type means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand {
    pub span: Span,
    pub scalar: Scalar,
}

impl Operand {
    pub fn len(self) -> u32 {
        self.span.len
    }

    /// Stays inside the operand, whatever a malformed module asks for.
    pub fn part(self, first: u32, count: u32) -> Operand {
        let first = first.min(self.span.len - 1);
        Operand { span: Span { start: self.span.start + first, len: count.clamp(1, self.span.len - first) }, ..self }
    }

    pub fn component(self, index: u32) -> Operand {
        self.part(index, 1)
    }

    pub fn cast(self, scalar: Scalar) -> Operand {
        Operand { scalar, ..self }
    }
}

pub struct Operation {
    pub action: Action,
    /// The registers that it writes, if it writes any.
    pub result: Span,
    /// The instruction that it completes, as an index into [`Code::sites`].
    pub completes: Option<u32>,
}

pub enum Action {
    Nothing,
    Zero,
    /// Fills with these bits, which count as never set.
    Forget(u64),
    Copy(Span),
    /// A component-wise function that is cheap enough to compute for idle lanes too.
    Rows(RowKernel<LANES>, [Span; 3]),
    Lanes(LaneKernel, Types, [Span; 4]),
    /// What [`crate::chains`] has made of a run of copies, selections and [`Action::Rows`].
    Chain(Box<[Step]>),
    Select([Span; 3]),
    /// A pointer to an element. An index out of range gives the nearest one, as in WebGL.
    Index {
        base: Span,
        index: Operand,
        stride: u32,
        length: u32,
    },
    Load {
        pointer: Span,
    },
    Store {
        pointer: Span,
        value: Span,
    },
    Atomic(Atomic),
    Derivative {
        value: Operand,
        axis: Axis,
        grain: Grain,
    },
    /// A stage input's value at an offset from the pixel's centre, or else at a sample.
    Interpolate {
        pointer: Span,
        place: Operand,
    },
    Image(Box<ImageAccess>),
    /// The quad's running lanes in which a condition holds, as four bits.
    Ballot(Span),
    /// The value in another lane of the quad.
    Shuffle {
        value: Span,
        lane: Span,
    },
    /// The number of the lane in its quad.
    LaneIndex,
    Demote,
    IsHelper,
    /// The group that runs a kernel does these itself.
    Kernel(Box<KernelAction>),
    /// An index into [`Code::functions`].
    Call(u32),
}

impl Action {
    /// The registers that it reads, other than through a pointer. Only those of a fragment shader's actions are known.
    pub fn operands(&self) -> Vec<Span> {
        match *self {
            Action::Copy(span) | Action::Ballot(span) | Action::Load { pointer: span } => vec![span],
            Action::Rows(_, spans) | Action::Select(spans) => spans.into(),
            Action::Lanes(_, _, spans) => spans.into(),
            Action::Index { base, index, .. } => vec![base, index.span],
            Action::Store { pointer, value } => vec![pointer, value],
            Action::Atomic(Atomic { pointer, operands: [value, comparator], .. }) => vec![pointer, value, comparator],
            Action::Derivative { value, .. } => vec![value.span],
            Action::Interpolate { pointer, place } => vec![pointer, place.span],
            Action::Image(ref access) => access.operands(),
            Action::Shuffle { value, lane } => vec![value, lane],
            Action::Nothing | Action::Zero | Action::Forget(_) | Action::LaneIndex | Action::IsHelper => Vec::new(),
            Action::Demote | Action::Call(_) | Action::Chain(_) | Action::Kernel(_) => Vec::new(),
        }
    }
}

/// Writes all lanes of one register.
#[derive(Clone, Copy)]
pub struct Step {
    pub kernel: RowKernel<LANES>,
    pub result: u32,
    pub operands: [u32; 3],
    /// Whether it gives its second or its third operand unchanged, with any high half.
    pub moves: bool,
}

/// A change of memory that no other lane comes between. Its result is the old value.
pub struct Atomic {
    pub pointer: Span,
    /// Takes the old value, and then the operands.
    pub update: LaneKernel,
    pub types: Types,
    pub operands: [Span; 2],
}

/// The direction of a derivative, as the bit in which the lanes of two neighbours differ.
#[derive(Clone, Copy)]
pub enum Axis {
    X = 1,
    Y = 2,
}

/// Whether each row or column of a quad has its own derivative, or all share the first one's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grain {
    Fine,
    Coarse,
}

/// Coordinates, levels and offsets are 32 bits wide.
pub struct ImageAccess {
    pub kind: ImageAction,
    pub image: Image,
    /// The type of the result's scalars, or of those written.
    pub scalar: Scalar,
    pub handle: Span,
    pub coordinate: Option<Span>,
    pub reference: Option<Span>,
    /// The level, or with gradients its bias.
    pub lod: Option<Span>,
    pub min_lod: Option<Span>,
    pub gradients: Option<[Span; 2]>,
    /// One offset, or four for a gather.
    pub offset: Option<Span>,
    pub sample: Option<Span>,
}

impl ImageAccess {
    fn operands(&self) -> Vec<Span> {
        let ImageAccess {
            kind,
            image: _,
            scalar: _,
            handle,
            coordinate,
            reference,
            lod,
            min_lod,
            gradients,
            offset,
            sample,
        } = *self;
        let own = match kind {
            ImageAction::Gather { channel } => channel,
            ImageAction::Write { texel } => Some(texel),
            _ => None,
        };
        let single = [Some(handle), coordinate, reference, lod, min_lod, offset, sample, own];
        single.into_iter().flatten().chain(gradients.into_iter().flatten()).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImageAction {
    Sample,
    /// A gather that compares has no channel.
    Gather {
        channel: Option<Span>,
    },
    Fetch,
    Write {
        texel: Span,
    },
    TexelPointer,
    Size,
    Levels,
    Samples,
    Lod,
}

pub struct Block {
    pub operations: Range<usize>,
    /// What running it takes from the step budget.
    pub cost: u64,
    pub exit: Exit,
}

/// Targets are indices into [`Code::blocks`].
pub enum Exit {
    Jump(u32),
    Branch { condition: Span, targets: [u32; 2] },
    Switch { selector: Span, default: u32, cases: Vec<(u64, u32)> },
    Return,
    Discard,
}

impl Exit {
    /// The register that chooses among its targets.
    pub fn operand(&mut self) -> Option<&mut Span> {
        match self {
            Exit::Branch { condition: span, .. } | Exit::Switch { selector: span, .. } => Some(span),
            Exit::Jump(_) | Exit::Return | Exit::Discard => None,
        }
    }
}

/// An instruction, as the recorder sees it.
pub struct Site {
    pub instruction: u32,
    pub result: Option<Id>,
    /// An index into [`Code::functions`].
    pub function: u32,
    /// What stands beside it: its result, or what it stores, returns or branches on.
    pub shown: Option<(Span, Id)>,
    /// What it computes with. What it only moves is not among them, because moving an unset value is harmless.
    pub operands: Vec<Operand>,
    pub role: Role,
}

pub enum Role {
    Plain,
    /// Its result is undefined when its operands break the rule.
    Partial(Rule),
    /// It picks among values, so its operands say nothing of its result.
    Choice,
    Load {
        pointer: Span,
    },
    Printf(String),
    /// A call, before the function runs.
    Call,
    /// The same call, once it has its result.
    Returned,
}

pub struct Variable {
    pub id: Id,
    /// The index of its declaration.
    pub instruction: u32,
    pub name: String,
    pub ty: Id,
    pub address: u64,
    pub len: u32,
}

pub struct Table {
    /// In the buffer.
    pub address: u64,
    pub bits: Vec<u64>,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    pub entry: u32,
    /// The indices of its first instruction and its last, which are no steps.
    pub bounds: [u32; 2],
    /// The indices of the functions that it calls.
    pub callees: Vec<u32>,
    /// Its parameters and its variables. One whose type is a pointer stands for what it points to.
    pub locals: Vec<Variable>,
}

#[derive(Default)]
pub struct Code {
    pub operations: Vec<Operation>,
    pub blocks: Vec<Block>,
    /// The entry point is the first.
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    /// The value of each register that holds a number or an address that never changes.
    pub constants: Vec<(u32, u64)>,
    /// The registers of the module's own `OpUndef`s, which are never set.
    pub undefined: Vec<Span>,
    /// Runs before each invocation, to reset the globals.
    pub reset: Range<usize>,
    /// Runs once in a frame, to compute what is the same at every pixel.
    pub hoisted: Range<usize>,
    pub globals: Vec<Variable>,
    /// The values that pointers lead into, besides the variables.
    pub indexed: Vec<Span>,
    /// The registers and the type of each id that has a value.
    pub values: FxHashMap<Id, (Span, Id)>,
    /// Each large constant that variables hold.
    pub tables: FxHashMap<Id, Table>,
    /// The register of the output `gl_SampleMask[0]`.
    pub sample_mask: Option<u32>,
    pub register_count: u32,
    pub buffer_size: u32,
    /// Whether a pixel depends on the others of its quad.
    pub needs_quads: bool,
    /// Whether the invocations of a group wait for each other.
    pub has_barriers: bool,
}

impl Code {
    pub fn global(&self, id: Id) -> Option<&Variable> {
        self.globals.iter().find(|global| global.id == id)
    }
}
