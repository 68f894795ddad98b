//! Loops, as `for` and `while` where their test and their step are single expressions.
//!
//! That is how they were typed. It is also faster: Chromium adds a counter of its own to any loop but a `for` that
//! declares an integer, compares it in its head, and steps it by one.

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Block, Function, Id, Instruction};
use triptych_spirv::Op;

use super::Writer;
use super::control::{Flow, Scope, leave_flag, not_structured};
use crate::error::Result;

/// The variables that the head of a `for` declares, because nothing else has a use for them.
#[derive(Default)]
pub(super) struct Counters {
    /// By the loop's header: the variable, and its first value.
    by_header: FxHashMap<Id, [Id; 2]>,
    variables: FxHashSet<Id>,
}

impl Counters {
    /// Whether the instruction declares or sets one of them, and so is written in a head.
    pub fn are_set_by(&self, instruction: &Instruction) -> bool {
        let variable = match instruction.op {
            Op::Variable => instruction.result,
            Op::Store => instruction.id(0).ok(),
            _ => None,
        };
        variable.is_some_and(|variable| self.variables.contains(&variable))
    }
}

/// Where a function mentions a variable or a label.
#[derive(Clone, Copy)]
struct Mentions {
    first_block: usize,
    last_block: usize,
    /// How many of the instructions are not loads.
    others: u32,
}

fn mentions(function: &Function) -> FxHashMap<Id, Mentions> {
    let mut found = FxHashMap::default();
    for (at, block) in function.blocks.iter().enumerate() {
        for instruction in &block.instructions {
            for id in instruction.operand_ids() {
                let mentions = found.entry(id).or_insert(Mentions { first_block: at, last_block: at, others: 0 });
                mentions.last_block = at;
                mentions.others += u32::from(instruction.op != Op::Load);
            }
        }
    }
    found
}

fn only_leads_to(block: &Block, label: Id) -> bool {
    block.merge().is_none() && block.branch_targets().eq([label])
}

impl Writer<'_> {
    /// Whether they are all written inside the statement that follows them.
    fn are_nested(&self, instructions: &[Instruction]) -> bool {
        instructions.iter().all(|instruction| {
            let is_place = self.module.base_pointer(instruction).is_some();
            is_place || instruction.result.is_some_and(|id| self.nested.contains(&id))
        })
    }

    /// The one assignment that a loop's continue target makes, if it does nothing else.
    fn step<'b>(&self, target: &'b Block, header: Id) -> Option<&'b Instruction> {
        let (store, operands) = target.body().split_last()?;
        (store.op == Op::Store && self.are_nested(operands) && only_leads_to(target, header)).then_some(store)
    }

    /// The value that the end of a block gives a variable, if the block has no other use for it.
    fn first_value(&self, block: &Block, variable: Id) -> Option<Id> {
        let mut users = block.body().iter().filter(|each| each.operand_ids().any(|id| id == variable));
        let (Some(store), None) = (users.next(), users.next()) else { return None };
        let [_, value] = store.ids().ok().filter(|_| store.op == Op::Store)?;
        let can_wait = !self.nested.contains(&value) || block.body().last() == Some(store);
        can_wait.then_some(value)
    }

    pub(super) fn find_counters(&self, function: &Function) -> Counters {
        let mut counters = Counters::default();
        if function.blocks.iter().all(|block| block.continue_target().is_none()) {
            return counters;
        }
        let mentions = mentions(function);
        let locals: FxHashSet<Id> = function.variables().filter_map(|variable| variable.result).collect();
        for (at, [before, header]) in function.blocks.array_windows().enumerate() {
            let counter = || {
                let target = header.continue_target()?;
                // The header's label is named by the block before it, and then by the branch back.
                let branches = mentions.get(&header.label).filter(|it| it.others == 2)?;
                let last = Some(&function.blocks[branches.last_block]).filter(|last| last.label == target)?;
                let variable = self.step(last, header.label)?.id(0).ok().filter(|id| locals.contains(id))?;
                let uses = mentions.get(&variable)?;
                let is_the_loops_own =
                    uses.others == 2 && uses.first_block == at && uses.last_block == branches.last_block;
                let first = self.first_value(before, variable)?;
                (is_the_loops_own && only_leads_to(before, header.label)).then_some([variable, first])
            };
            if let Some([variable, first]) = counter() {
                counters.by_header.insert(header.label, [variable, first]);
                counters.variables.insert(variable);
            }
        }
        counters
    }
}

/// What decides whether a loop goes round again.
struct Test {
    /// All must hold. There is at least one.
    conditions: Vec<Id>,
    /// The block that then runs.
    body: Id,
}

impl<'w> Flow<'w, '_> {
    pub fn write_loop(&mut self, header: Id, merge: Id, target: Id, first: Id) -> Result<()> {
        let scope = Scope { loop_merge: Some(merge), loop_continue: Some(target), ..Scope::default() }.until(target);
        let last = *self.blocks.get(&target).ok_or_else(not_structured)?;
        let step = self.writer.step(last, header);
        if step.is_none() && !(last.body().is_empty() && only_leads_to(last, header)) {
            self.writer.open("loop");
            self.loop_body(first, merge, scope)?;
            self.braced("continuing", target, Scope { end: Some(header), is_continuing: true, ..Scope::default() })?;
            self.writer.close();
            return Ok(());
        }

        let test = self.test(first, merge, target)?;
        let mut conditions = test.iter().flat_map(|test| &test.conditions);
        let condition = conditions.next().map(|condition| self.writer.value_alone(*condition));
        let head = match (step, condition) {
            (Some(step), condition) => self.for_head(header, &condition.unwrap_or_default(), last, step)?,
            (None, Some(condition)) => format!("while ({condition})"),
            (None, None) => "loop".into(),
        };
        self.writer.open(&head);
        for condition in conditions {
            let condition = self.writer.value(*condition);
            self.writer.line(&format!("if (!{condition}) {{ break; }}"));
        }
        self.loop_body(test.map_or(first, |test| test.body), merge, scope)?;
        self.writer.close();
        Ok(())
    }

    fn for_head(&mut self, header: Id, condition: &str, last: &Block, step: &Instruction) -> Result<String> {
        let start = match self.writer.counters.by_header.get(&header) {
            Some(&[variable, first]) => {
                format!("var {} = {}", self.writer.name(variable), self.writer.value_alone(first))
            }
            None => String::new(),
        };
        for operand in last.body().iter().filter(|each| each.op != Op::Store) {
            self.writer.statement(operand)?;
        }
        Ok(format!("for ({start}; {condition}; {})", self.writer.effect(step)?))
    }

    /// The test with which a loop begins, if that is one expression. Its values are then ready to be written.
    fn test(&mut self, first: Id, merge: Id, target: Id) -> Result<Option<Test>> {
        let Some(block) = self.first_with_work(first, [merge, target]) else { return Ok(None) };
        let branch = block.terminator().filter(|branch| branch.op == Op::BranchConditional);
        let Some([mut condition, body, exit]) = branch.map(Instruction::ids).transpose()? else { return Ok(None) };
        if exit != merge || block.merge().is_some() || !self.writer.are_nested(block.body()) {
            return Ok(None);
        }
        self.body(block.label)?;

        // In `i < 64 && t < far`, the counter's comparison alone goes into the head.
        let mut conditions = Vec::new();
        for and in block.body().iter().rev().filter(|each| each.op == Op::LogicalAnd) {
            if and.result == Some(condition) {
                conditions.push(and.id(1)?);
                condition = and.id(0)?;
            }
        }
        conditions.push(condition);
        conditions.reverse();
        Ok(Some(Test { conditions, body }))
    }

    /// Passes over the blocks that only lead to the next.
    fn first_with_work(&self, first: Id, ends: [Id; 2]) -> Option<&'w Block> {
        let block = |label: Id| self.blocks.get(&label).copied().filter(|_| !ends.contains(&label));
        let passed_to = |block: &Block| match block.instructions.as_slice() {
            [branch] if branch.op == Op::Branch => branch.id(0).ok(),
            _ => None,
        };
        // Blocks that lead to each other for ever are not structured, and are refused when they are written.
        let mut chain = std::iter::successors(block(first), |last| block(passed_to(last)?)).take(self.blocks.len());
        chain.find(|block| passed_to(block).is_none())
    }

    fn loop_body(&mut self, first: Id, merge: Id, scope: Scope) -> Result<()> {
        let start = self.writer.code.len();
        self.region(first, scope)?;
        if self.exits_through_switches.remove(&merge).is_some() {
            let declaration = format!("{}var {} = false;\n", "  ".repeat(self.writer.indent), leave_flag(merge));
            self.writer.code.insert_str(start, &declaration);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    fn head(body: &str) -> String {
        let mut lines = Fixture::lines_of_function(&format!("{body} return a;")).into_iter();
        lines.find(|line| ["for", "while", "loop"].iter().any(|word| line.starts_with(word))).unwrap()
    }

    #[test]
    fn a_loop_is_written_as_it_was_typed() {
        for (typed, written) in [
            ("for (int i = 0; i < 99; i++) a += b;", "for (var i = 0i; i < 99i; i = i + 1i) {"),
            ("for (float x = a; x < b; x *= 2.0) a++;", "for (var x = *a; x < (*b); x = x * 2.0f) {"),
            ("for (int i = 0; i < 99 && a < b; i++) a++;", "for (var i = 0i; i < 99i; i = i + 1i) {"),
            ("for (int i = 0;; i++) if (a++ > b) break;", "for (var i = 0i; ; i = i + 1i) {"),
            ("while (a < b) a++;", "while ((*a) < (*b)) {"),
            ("do a++; while (a < b);", "loop {"),
            ("for (int i = 0; i < 99; i++, a++);", "loop {"),
        ] {
            assert_eq!(head(typed), written);
        }
    }

    #[test]
    fn a_counter_that_has_other_uses_is_declared_outside_its_loop() {
        for typed in [
            "int i; for (i = 0; i < 99; i++) a++; a += float(i);",
            "for (int i = 0; i < 99; i++) if (a++ > b) i++;",
            "int i = 0; a += float(i); for (; i < 99; i++) a++;",
            "int i = int(a); a = b; for (; i < 99; i++) a++;",
            "int i = 0; if (a < b) for (; i < 99; i++) a++;",
        ] {
            assert_eq!(head(typed), "for (; i < 99i; i = i + 1i) {", "{typed}");
        }
    }
}
