//! Remembers who last touched each number, and so finds the accesses that nothing orders.
//!
//! Two invocations are ordered by a barrier that both have passed, and by nothing else: not by running in lockstep, nor
//! by the order in which groups happen to run here. So a race is found whichever side wins it.

use rustc_hash::FxHashSet;

use super::group::Geometry;
use super::hazard::Hazards;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
    AtomicUpdate,
}

impl Kind {
    const ALL: [Kind; 5] = [Kind::Read, Kind::Write, Kind::AtomicRead, Kind::AtomicWrite, Kind::AtomicUpdate];

    pub fn writes(self) -> bool {
        matches!(self, Kind::Write | Kind::AtomicWrite | Kind::AtomicUpdate)
    }

    pub fn reads(self) -> bool {
        matches!(self, Kind::Read | Kind::AtomicRead | Kind::AtomicUpdate)
    }

    fn is_atomic(self) -> bool {
        !matches!(self, Kind::Read | Kind::Write)
    }
}

/// One access.
#[derive(Clone, Copy)]
pub struct Touch {
    /// Counted through all groups.
    pub invocation: u32,
    pub operation: u32,
    pub kind: Kind,
    /// Its group's. It is never 0.
    pub clock: u32,
}

/// A [`Touch`], or zeros for none. Memory that is all zeros costs nothing until it is written.
type Packed = [u32; 3];

impl Touch {
    fn pack(self) -> Packed {
        [self.invocation, self.operation << 3 | self.kind as u32, self.clock]
    }

    fn unpack([invocation, what, clock]: Packed) -> Option<Touch> {
        (clock != 0).then(|| Touch { invocation, operation: what >> 3, kind: Kind::ALL[what as usize & 7], clock })
    }
}

/// For each number of a region. Either list is made when it is first needed.
#[derive(Default)]
struct Shadow {
    writes: Vec<Packed>,
    /// Reads and atomic operations, of two invocations. Whoever comes next differs from at least one.
    others: Vec<[Packed; 2]>,
}

/// What an access has run into.
#[derive(Default)]
pub struct Verdict {
    pub rival: Option<Touch>,
    pub is_unwritten: bool,
}

pub struct Checker {
    pub hazards: Hazards,
    shadows: Vec<Shadow>,
    order: Order,
}

#[derive(Default)]
struct Order {
    /// The running group's invocations.
    group: std::ops::Range<u32>,
    subgroup_size: u32,
    /// The clock at the last barrier of the group, and at the last of each subgroup.
    barrier: u32,
    subgroup_barriers: Vec<u32>,
    has_fenced: bool,
    has_acquired: bool,
    /// The first invocation of each group that has followed a fence with an atomic write.
    released: FxHashSet<u32>,
}

impl Order {
    /// Whether an access is sure to come before one that an invocation of the running group makes now.
    fn precedes(&self, earlier: Touch, invocation: u32) -> bool {
        if !self.group.contains(&earlier.invocation) {
            let first = earlier.invocation - earlier.invocation % self.group.len() as u32;
            return self.has_acquired && self.released.contains(&first);
        }
        if earlier.invocation == invocation || earlier.clock <= self.barrier {
            return true;
        }
        let [theirs, own] = [earlier.invocation, invocation].map(|each| (each - self.group.start) / self.subgroup_size);
        theirs == own && earlier.clock <= self.subgroup_barriers[own as usize]
    }
}

impl Checker {
    /// With a `focus`, only that invocation's hazards are kept.
    pub fn new(regions: usize, focus: Option<u32>) -> Checker {
        let shadows = (0..regions).map(|_| Shadow::default()).collect();
        Checker { hazards: Hazards::new(focus), shadows, order: Order::default() }
    }

    pub fn begin_group(&mut self, index: u32, geometry: Geometry) {
        let size = geometry.invocations();
        self.order = Order {
            group: index * size..(index + 1) * size,
            subgroup_size: geometry.subgroup_size,
            subgroup_barriers: vec![0; size.div_ceil(geometry.subgroup_size) as usize],
            released: std::mem::take(&mut self.order.released),
            ..Order::default()
        };
    }

    pub fn pass_barrier(&mut self, clock: u32) {
        self.order.barrier = clock;
    }

    pub fn pass_subgroup_barrier(&mut self, subgroup: u32, clock: u32) {
        self.order.subgroup_barriers[subgroup as usize] = clock;
    }

    pub fn release(&mut self) {
        self.order.has_fenced = true;
    }

    pub fn last_write(&self, region: usize, cell: u64) -> Option<Touch> {
        Touch::unpack(*self.shadows.get(region)?.writes.get(cell as usize)?)
    }

    /// Takes in an access to one of a region's `count` numbers. A shared region begins anew with each group.
    pub fn touch(&mut self, region: usize, cell: usize, count: usize, is_shared: bool, touch: Touch) -> Verdict {
        let (order, Shadow { writes, others }) = (&mut self.order, &mut self.shadows[region]);
        if touch.kind.is_atomic() && !is_shared {
            order.has_acquired |= touch.kind.reads();
            if order.has_fenced && touch.kind.writes() {
                order.released.insert(order.group.start);
            }
        }
        let known =
            |packed: Packed| Touch::unpack(packed).filter(|it| !is_shared || order.group.contains(&it.invocation));
        let write = writes.get(cell).copied().and_then(known);
        let [first, second] = others.get(cell).map_or([None; 2], |pair| pair.map(known));
        let is_rival = |earlier: &Touch| {
            let conflicts =
                (earlier.kind.writes() || touch.kind.writes()) && !(earlier.kind.is_atomic() && touch.kind.is_atomic());
            conflicts && !order.precedes(*earlier, touch.invocation)
        };
        let rival = [write, first, second].into_iter().flatten().find(is_rival);

        if touch.kind.writes() {
            if writes.is_empty() {
                *writes = vec![[0; 3]; count];
            }
            writes[cell] = touch.pack();
        }
        if touch.kind != Kind::Write {
            if others.is_empty() {
                *others = vec![[[0; 3]; 2]; count];
            }
            let is_first_free = first.is_none_or(|first| order.precedes(first, touch.invocation));
            others[cell][usize::from(!is_first_free)] = touch.pack();
        }
        Verdict { rival, is_unwritten: is_shared && touch.kind.reads() && write.is_none() }
    }
}
