//! What each operation does to the registers.

use triptych_spirv::ScalarKind;

use super::Machine;
use crate::code::{Action, Axis, Grain, Mask, Operand, Operation, Span, lanes};
use crate::registers::Active;

/// The two lanes whose difference is a lane's derivative, the lower first. SPIR-V leaves it undefined unless the whole
/// quad runs; here the quad's other row or column stands in, if that does.
fn derivative_pair(lane: usize, axis: Axis, grain: Grain, mask: Mask) -> Option<[usize; 2]> {
    let along = axis as usize;
    let across = along ^ 3;
    let own = if grain == Grain::Coarse { lane & !3 } else { lane & !along };
    [own, own ^ across]
        .into_iter()
        .map(|low| [low, low | along])
        .find(|[low, high]| mask >> low & mask >> high & 1 != 0)
}

impl Machine<'_> {
    /// Computes each component in the running lanes alone.
    #[inline(always)]
    pub(super) fn by_lanes(&mut self, result: Span, mask: Mask, value: impl Fn(&Self, usize, usize) -> u64) {
        for (component, register) in result.range().enumerate() {
            for lane in lanes(mask) {
                self.registers.set(register, lane, value(self, component, lane));
            }
        }
    }

    #[inline(always)]
    pub fn operate(&mut self, operation: &Operation, active: &Active) {
        let result = operation.result;
        match operation.action {
            Action::Nothing => {}
            Action::Copy(from) => {
                for (register, from) in result.range().zip(from.range()) {
                    self.registers.copy(register, from, active);
                }
            }
            Action::Rows(kernel, [a, b, c]) => {
                for (at, register) in result.range().enumerate() {
                    self.registers.compute(register, kernel, [a.at(at), b.at(at), c.at(at)], active);
                }
            }
            Action::Chain(ref steps) => self.registers.run_chain(steps, active),
            _ => self.operate_rarely(operation, active),
        }
    }

    #[inline(never)]
    fn operate_rarely(&mut self, operation: &Operation, active: &Active) {
        let (result, mask) = (operation.result, active.mask);
        match operation.action {
            Action::Lanes(kernel, types, operands) => self.by_lanes(result, mask, |machine, at, lane| {
                kernel(types, operands.map(|operand| machine.registers.get(operand.at(at), lane))) & types.to.mask()
            }),
            Action::Zero => result.range().for_each(|register| self.registers.fill(register, 0, active)),
            Action::Forget(bits) => result.range().for_each(|register| self.registers.fill(register, bits, active)),
            Action::Select(operands) => {
                for (at, register) in result.range().enumerate() {
                    self.registers.select(register, operands.map(|operand| operand.at(at)), active);
                }
            }
            Action::Index { base, index, stride, length } => self.by_lanes(result, mask, |machine, _, lane| {
                let bits = machine.registers.get(index.span.at(0), lane);
                let is_negative = index.scalar.kind == ScalarKind::Int && index.scalar.to_i64(bits) < 0;
                let nearest = if is_negative { 0 } else { bits.min(length.saturating_sub(1).into()) };
                machine.registers.get(base.at(0), lane).wrapping_add(nearest * u64::from(stride))
            }),
            Action::Load { pointer } => self.load_all(pointer, result, active),
            Action::Store { pointer, value } => self.store_all(pointer, value, mask),
            Action::Atomic(ref atomic) => self.update_atomically(atomic, result, mask),
            Action::Derivative { value: Operand { span, scalar }, axis, grain } => {
                self.by_lanes(result, mask, |machine, at, lane| {
                    let Some(pair) = derivative_pair(lane, axis, grain, mask) else { return 0 };
                    let [low, high] = pair.map(|lane| scalar.to_f64(machine.registers.get(span.at(at), lane)));
                    scalar.from_f64(high - low)
                });
            }
            Action::Interpolate { pointer, place } => self.by_lanes(result, mask, |machine, at, lane| {
                let input = machine.registers.get(pointer.at(0), lane).wrapping_add(at as u64);
                let bits = [0, 1].map(|axis| machine.registers.get(place.span.at(axis), lane));
                match &machine.coverage {
                    Some(coverage) => coverage.interpolate(input, &machine.tile, lane, place.scalar, bits),
                    None => machine.shader.stage_inputs.interpolate(input, &machine.tile, lane, place.scalar, bits),
                }
            }),
            Action::Image(ref access) => self.access_image(access, result, mask),
            Action::Ballot(condition) => {
                let votes = self.holds(condition) & mask;
                self.by_lanes(result, mask, |_, _, lane| u64::from(votes >> (lane & !3) & 0xf));
            }
            Action::Shuffle { value, lane: source } => self.by_lanes(result, mask, |machine, at, lane| {
                let source = lane & !3 | machine.registers.get(source.at(0), lane) as usize & 3;
                if mask >> source & 1 != 0 { machine.registers.get(value.at(at), source) } else { 0 }
            }),
            Action::LaneIndex => self.by_lanes(result, mask, |_, _, lane| lane as u64 & 3),
            Action::Demote => self.discarded |= mask,
            Action::IsHelper => {
                self.by_lanes(result, mask, |machine, _, lane| u64::from(machine.discarded >> lane & 1))
            }
            Action::Nothing | Action::Copy(_) | Action::Rows(..) | Action::Chain(_) => {}
            Action::Kernel(_) | Action::Call(_) => {}
        }
    }
}
