//! What the invocations of a subgroup give each other.

use triptych_ir::scalar::Types;
use triptych_spirv::{GroupOperation, Op, ScalarKind};

use super::code::Exchange;
use super::group::Group;
use super::wave::{Lanes, WaveMask, first_lanes, lanes_of};
use crate::code::{Operand, Span};

#[derive(Clone, Copy)]
pub struct Subgroup {
    /// The wave's lane of its first invocation.
    pub first: usize,
    pub size: u32,
    /// Its own lanes that are running.
    pub running: WaveMask,
}

impl Group<'_> {
    /// The subgroups in which any of a wave's lanes run.
    pub(super) fn subgroups(&self, mask: WaveMask) -> impl Iterator<Item = Subgroup> + use<> {
        let size = self.geometry.subgroup_size;
        let firsts = (0..self.geometry.wave_size() as usize).step_by(size as usize);
        let all = firsts.map(move |first| Subgroup { first, size, running: mask >> first & first_lanes(size) });
        all.filter(|subgroup| subgroup.running != 0)
    }
}

/// What an instruction that is no reduction does.
#[derive(Clone, Copy)]
enum Kind {
    /// Gives the same to each invocation.
    Vote(Vote),
    /// Asks about a ballot, for an invocation of this index and with this further operand.
    OfBallot(fn(WaveMask, u32, u64) -> u64),
    /// Takes the value of the invocation whose index follows from its own and from the further operands.
    Shuffle(fn(u64, [u64; 2]) -> u64),
    Elect,
    First,
}

#[derive(Clone, Copy)]
enum Vote {
    All,
    Any,
    AllEqual,
    Ballot,
}

fn kind_of(op: Op) -> Option<Kind> {
    use Op::*;
    Some(match op {
        GroupNonUniformElect => Kind::Elect,
        GroupNonUniformAll | SubgroupAllKHR | GroupNonUniformQuadAllKHR => Kind::Vote(Vote::All),
        GroupNonUniformAny | SubgroupAnyKHR | GroupNonUniformQuadAnyKHR => Kind::Vote(Vote::Any),
        GroupNonUniformAllEqual | SubgroupAllEqualKHR => Kind::Vote(Vote::AllEqual),
        GroupNonUniformBallot | SubgroupBallotKHR => Kind::Vote(Vote::Ballot),
        GroupNonUniformBroadcastFirst | SubgroupFirstInvocationKHR => Kind::First,
        GroupNonUniformInverseBallot => Kind::OfBallot(|ballot, own, _| (ballot >> own & 1) as u64),
        GroupNonUniformBallotBitExtract => Kind::OfBallot(|ballot, _, bit| (ballot >> (bit % 128) & 1) as u64),
        GroupNonUniformBallotBitCount => Kind::OfBallot(|ballot, _, _| ballot.count_ones().into()),
        GroupNonUniformBallotFindLSB => {
            Kind::OfBallot(|ballot, _, _| lanes_of(ballot).next().map_or(u64::MAX, |at| at as u64))
        }
        GroupNonUniformBallotFindMSB => {
            Kind::OfBallot(|ballot, _, _| ballot.checked_ilog2().map_or(u64::MAX, u64::from))
        }
        GroupNonUniformBroadcast | GroupNonUniformShuffle | SubgroupReadInvocationKHR => Kind::Shuffle(|_, [at, _]| at),
        GroupNonUniformShuffleXor => Kind::Shuffle(|own, [bits, _]| own ^ bits),
        GroupNonUniformShuffleUp => Kind::Shuffle(|own, [by, _]| own.wrapping_sub(by)),
        GroupNonUniformShuffleDown => Kind::Shuffle(|own, [by, _]| own.wrapping_add(by)),
        GroupNonUniformQuadBroadcast => Kind::Shuffle(|own, [at, _]| own & !3 | at & 3),
        GroupNonUniformQuadSwap => Kind::Shuffle(|own, [direction, _]| own ^ direction.wrapping_add(1)),
        GroupNonUniformRotateKHR => {
            Kind::Shuffle(|own, [by, cluster]| own - own % cluster + own.wrapping_add(by) % cluster)
        }
        _ => return None,
    })
}

impl Exchange {
    pub fn is_known(&self) -> bool {
        use GroupOperation::{ClusteredReduce, ExclusiveScan, InclusiveScan, Reduce};
        matches!(self.grouping, None | Some(Reduce | InclusiveScan | ExclusiveScan | ClusteredReduce))
            && (self.combination.is_some() || kind_of(self.op).is_some())
            && (self.op == Op::GroupNonUniformElect || !self.operands.is_empty())
    }

    pub fn run(&self, lanes: &mut Lanes<'_>, subgroup: Subgroup, result: Span) {
        for component in 0..result.len as usize {
            // Most instructions give the same to all that take in the same invocations.
            let mut known: Option<(WaveMask, u64)> = None;
            for own in lanes_of(subgroup.running) {
                let view = View { exchange: self, lanes, subgroup, own, component };
                let members = view.members();
                let is_shared = self.combination.is_some() || matches!(kind_of(self.op), Some(Kind::Vote(_)));
                let bits = known
                    .filter(|known| is_shared && known.0 == members)
                    .map_or_else(|| view.value(members), |it| it.1);
                known = Some((members, bits));
                lanes.set(result, component, subgroup.first + own, bits & self.scalar.mask());
            }
        }
    }
}

/// One component of one invocation's result.
struct View<'a> {
    exchange: &'a Exchange,
    lanes: &'a Lanes<'a>,
    subgroup: Subgroup,
    own: usize,
    component: usize,
}

impl View<'_> {
    fn read(&self, operand: Operand, component: usize, invocation: usize) -> u64 {
        self.lanes.get(operand.span, component, self.subgroup.first + invocation)
    }

    fn further(&self, index: usize) -> Option<u64> {
        self.exchange.operands.get(index).map(|operand| self.read(*operand, 0, self.own))
    }

    fn cluster(&self, size: Option<u64>) -> u64 {
        size.unwrap_or(u64::MAX).clamp(1, self.subgroup.size.into())
    }

    /// The invocations that it takes in, running or not.
    fn members(&self) -> WaveMask {
        let own = self.own as u32;
        let is_of_quad = matches!(self.exchange.op, Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR);
        let cluster = match self.exchange.grouping {
            Some(GroupOperation::InclusiveScan) => return first_lanes(own + 1),
            Some(GroupOperation::ExclusiveScan) => return first_lanes(own),
            Some(GroupOperation::ClusteredReduce) => self.cluster(self.further(1)),
            _ => self.cluster(is_of_quad.then_some(4)),
        } as u32;
        first_lanes(cluster) << (own - own % cluster)
    }

    fn value(&self, members: WaveMask) -> u64 {
        let Exchange { op, ref operands, scalar, combination, .. } = *self.exchange;
        let running = self.subgroup.running;
        let first = running.trailing_zeros() as usize;
        let Some(&value) = operands.first() else { return (self.own == first).into() };
        let of = |invocation: usize| self.read(value, self.component, invocation);
        if let Some((combine, identity)) = combination {
            let types = Types { from: scalar, to: scalar };
            let total = lanes_of(members & running)
                .map(of)
                .reduce(|total, next| combine(types, [total, next, 0, 0]) & scalar.mask());
            return total.unwrap_or(identity);
        }
        match kind_of(op) {
            Some(Kind::Vote(vote)) => self.vote(vote, value, members & running),
            Some(Kind::OfBallot(ask)) => {
                let words = (0..4).map(|word| WaveMask::from(self.read(value, word, self.own) as u32) << (32 * word));
                ask(words.sum::<WaveMask>() & members, self.own as u32, self.further(1).unwrap_or(0))
            }
            Some(Kind::Shuffle(source)) => {
                let source = source(self.own as u64, [self.further(1).unwrap_or(0), self.cluster(self.further(2))]);
                // What an invocation that is not running would give is undefined.
                if source < self.subgroup.size.into() && running >> source & 1 != 0 { of(source as usize) } else { 0 }
            }
            Some(Kind::First) => of(first),
            Some(Kind::Elect) | None => (self.own == first).into(),
        }
    }

    fn vote(&self, vote: Vote, value: Operand, voters: WaveMask) -> u64 {
        let ayes = self.lanes.holds(value.span) >> self.subgroup.first & voters;
        match vote {
            Vote::All => (ayes == voters).into(),
            Vote::Any => (ayes != 0).into(),
            Vote::Ballot => ayes.checked_shr(32 * self.component as u32).unwrap_or(0) as u64,
            Vote::AllEqual => {
                let is_same = |component: usize, other: usize| {
                    let [a, b] = [self.own, other].map(|invocation| self.read(value, component, invocation));
                    if value.scalar.kind == ScalarKind::Float {
                        value.scalar.to_f64(a) == value.scalar.to_f64(b)
                    } else {
                        a == b
                    }
                };
                lanes_of(voters).all(|other| (0..value.len() as usize).all(|at| is_same(at, other))).into()
            }
        }
    }
}
