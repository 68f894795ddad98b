//! Follows each NaN and infinity from the step that made it, in one lane, so that one in an output can be traced back.

use super::moves::for_each_write;
use crate::code::{Operand, Operation, Span};

/// How far from an ordinary number a value is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Oddness {
    Finite,
    Infinite,
    NotANumber,
}

impl Oddness {
    pub fn of(number: f64) -> Oddness {
        match number {
            _ if number.is_nan() => Oddness::NotANumber,
            _ if number.is_infinite() => Oddness::Infinite,
            _ => Oddness::Finite,
        }
    }
}

#[derive(Clone, Copy)]
struct Culprit {
    made: Oddness,
    step: u32,
}

pub struct Culprits {
    register_count: usize,
    /// For each register. It is empty until a number is odd, so that most runs pay nothing.
    of_registers: Vec<Option<Culprit>>,
    first_nan: Option<u32>,
    in_output: Option<Culprit>,
}

impl Culprits {
    pub fn new(register_count: usize) -> Culprits {
        Culprits { register_count, of_registers: Vec::new(), first_nan: None, in_output: None }
    }

    fn of(&self, register: usize) -> Option<Culprit> {
        self.of_registers.get(register).copied().flatten()
    }

    pub fn follow(&mut self, operation: &Operation, bits: impl Fn(Span, usize) -> u64) {
        if self.of_registers.is_empty() {
            return;
        }
        for_each_write(operation, bits, |target, source| {
            let culprit = source.and_then(|source| self.of(source));
            if let Some(target) = self.of_registers.get_mut(target) {
                *target = culprit;
            }
        });
    }

    /// Component `at` of a step's result is odd. Unless it was copied, it comes from an operand that is as odd, or else
    /// from this step.
    pub fn blame(&mut self, step: u32, result: Span, at: usize, made: Oddness, operands: &[Operand]) {
        self.of_registers.resize(self.register_count, None);
        if self.of(result.at(at)).is_some() {
            return;
        }
        let alongside = operands.iter().map(|operand| operand.span.at(at));
        let anywhere = operands.iter().flat_map(|operand| operand.span.range());
        let mut given = alongside.chain(anywhere).filter_map(|register| self.of(register));
        let culprit = given.find(|culprit| culprit.made >= made).unwrap_or(Culprit { made, step });
        self.of_registers[result.at(at)] = Some(culprit);
        if made == Oddness::NotANumber {
            self.first_nan.get_or_insert(step);
        }
    }

    pub fn check_output(&mut self, output: Span) {
        let found = output.range().filter_map(|register| self.of(register)).chain(self.in_output);
        self.in_output = found.max_by_key(|culprit| (culprit.made, std::cmp::Reverse(culprit.step)));
    }

    /// The step that made what is odd in an output, or else the first NaN. An infinity that gets nowhere is harmless.
    pub fn chief(&self) -> Option<u32> {
        self.in_output.map(|culprit| culprit.step).or(self.first_nan)
    }
}
