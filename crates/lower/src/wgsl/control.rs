//! Structured control flow: from blocks and merges back to `if`, and to the statements of `loops` and `switch`.

use rustc_hash::FxHashMap;
use triptych_ir::{Block, Function, Id, Instruction};
use triptych_spirv::Op;

use super::{Writer, brackets};
use crate::error::{Error, Result};
use crate::lacks::unsupported;

/// WGSL allows 127 levels of braces, and browsers count some statements twice.
const MAX_NESTING: usize = 60;
/// From this level on, a chain of `else if` is written flat.
const FLAT_NESTING: usize = 12;
/// How often a block may be written, on average. Both sides of a branch without a merge may lead to it.
const MAX_REPEATS: usize = 16;

/// Where the statements that are being written can go.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    /// The block that follows the closing brace.
    pub end: Option<Id>,
    pub loop_merge: Option<Id>,
    pub loop_continue: Option<Id>,
    /// The merge of the innermost switch within that loop.
    pub switch_merge: Option<Id>,
    /// Whether `end` is the loop's header.
    pub is_continuing: bool,
}

impl Scope {
    /// The scope within braces, after which `end` follows.
    pub fn until(self, end: Id) -> Scope {
        Scope { end: Some(end), is_continuing: false, ..self }
    }

    /// Whether a `break` or a `continue` leads to the block.
    pub fn can_jump_to(self, label: Id) -> bool {
        [self.loop_merge, self.loop_continue, self.switch_merge].contains(&Some(label))
    }
}

pub(super) struct Flow<'w, 'm> {
    pub writer: &'w mut Writer<'m>,
    pub blocks: FxHashMap<Id, &'w Block>,
    /// For each loop, by its merge, how many jumps out of it have been written within a switch.
    pub exits_through_switches: FxHashMap<Id, u32>,
    /// How many more blocks may be written. A cycle that is no loop would be written for ever.
    allowance: usize,
}

impl Writer<'_> {
    pub(super) fn blocks(&mut self, function: &Function) -> Result<()> {
        let Some(first) = function.blocks.first() else { return Ok(()) };
        let mut flow = Flow {
            writer: self,
            blocks: function.blocks.iter().map(|block| (block.label, block)).collect(),
            exits_through_switches: FxHashMap::default(),
            allowance: function.blocks.len() * MAX_REPEATS,
        };
        flow.region(first.label, Scope::default())
    }
}

/// WGSL's `break` leaves only a switch, so this flag passes it on to the loop with this merge.
pub(super) fn leave_flag(loop_merge: Id) -> String {
    format!("leave{loop_merge}")
}

pub(super) fn not_structured() -> Error {
    Error::invalid("its control flow is not structured")
}

/// Blocks.
impl<'w> Flow<'w, '_> {
    /// Writes the blocks from `label` to the end of the scope.
    pub fn region(&mut self, mut label: Id, scope: Scope) -> Result<()> {
        while Some(label) != scope.end {
            if scope.can_jump_to(label) {
                let jump = self.jump(label, scope);
                self.writer.line(jump.as_str());
                break;
            }
            let (block, branch) = self.body(label)?;
            let next = match (block.merge_target(), block.continue_target(), branch.op) {
                (Some(merge), Some(target), _) => self.write_loop(label, merge, target, branch.id(0)?).map(|()| merge),
                (Some(merge), _, Op::Switch) => self.switch(branch, merge, scope).map(|()| merge),
                (Some(merge), _, Op::BranchConditional) => self.selection(branch, merge, scope).map(|()| merge),
                (.., Op::BranchConditional) => match self.early_exit(branch, scope)? {
                    Some(rest) => Ok(rest),
                    None => break,
                },
                (.., Op::Branch) => Ok(branch.id(0)?),
                (.., Op::Unreachable) => break,
                (.., Op::Return | Op::ReturnValue) => return self.writer.statement(branch),
                (.., Op::Switch) => Err(not_structured().at(branch)),
                _ => Err(unsupported(branch)),
            };
            label = next?;
        }
        Ok(())
    }

    /// Writes a block's statements, and gives the block and its terminator.
    pub fn body(&mut self, label: Id) -> Result<(&'w Block, &'w Instruction)> {
        let block = *self.blocks.get(&label).ok_or_else(not_structured)?;
        let terminator = block.terminator().ok_or_else(not_structured)?;
        self.allowance = self.allowance.checked_sub(1).ok_or_else(not_structured)?;
        if self.writer.indent > MAX_NESTING {
            return Err(Error::lacks("room for statements that are nested this deeply").at(terminator));
        }
        self.writer.check_size()?;
        for instruction in block.body() {
            if !self.writer.counters.are_set_by(instruction) {
                self.writer.statement(instruction)?;
            }
        }
        Ok((block, terminator))
    }

    pub fn braced(&mut self, head: &str, label: Id, scope: Scope) -> Result<()> {
        self.writer.open(head);
        self.region(label, scope)?;
        self.writer.close();
        Ok(())
    }

    /// The statement for a label that the scope [can jump to](Scope::can_jump_to).
    fn jump(&mut self, label: Id, scope: Scope) -> String {
        if Some(label) == scope.loop_continue {
            return "continue;".into();
        }
        if scope.switch_merge.is_none_or(|merge| merge == label) {
            return "break;".into();
        }
        *self.exits_through_switches.entry(label).or_default() += 1;
        format!("{} = true; break;", leave_flag(label))
    }

    /// A branch without a merge: at least one side leaves the construct. Gives the block to go on with, if any.
    fn early_exit(&mut self, branch: &Instruction, scope: Scope) -> Result<Option<Id>> {
        let [condition, yes, no] = branch.ids()?;
        if yes == no {
            return Ok(Some(yes));
        }
        let condition = self.writer.value(condition);
        let (condition, opposite) = (brackets::alone(&condition).to_owned(), format!("!{condition}"));
        let sides = [(condition.clone(), yes, no), (opposite, no, yes)];
        if let Some((leaves, ..)) = sides.iter().find(|&&(_, _, other)| scope.is_continuing && Some(other) == scope.end)
        {
            self.writer.line(&format!("break if {leaves};"));
            return Ok(None);
        }
        if let Some((leaves, target, other)) = sides.iter().find(|&&(_, target, _)| scope.can_jump_to(target)) {
            let jump = self.jump(*target, scope);
            self.writer.line(&format!("if ({leaves}) {{ {jump} }}"));
            return Ok(Some(*other));
        }
        self.braced(&format!("if ({condition})"), yes, scope)?;
        self.braced("else", no, scope)?;
        Ok(None)
    }
}

/// Selections.
impl<'w> Flow<'w, '_> {
    fn selection(&mut self, branch: &'w Instruction, merge: Id, scope: Scope) -> Result<()> {
        let [condition, yes, no] = branch.ids()?;
        if self.writer.indent >= FLAT_NESTING && self.else_if(no, merge).is_some() {
            return self.flat_chain(branch, merge, scope);
        }
        let condition = self.writer.value_alone(condition);
        self.braced(&format!("if ({condition})"), yes, scope.until(merge))?;
        if no != merge {
            self.braced("else", no, scope.until(merge))?;
        }
        Ok(())
    }

    /// The merge of the `if` that ends the block, if nothing comes between that and `outer`.
    fn else_if(&self, label: Id, outer: Id) -> Option<Id> {
        let block = self.blocks.get(&label).filter(|block| label != outer && block.continue_target().is_none())?;
        let merge = block.merge_target()?;
        let [leave] = self.blocks.get(&merge)?.instructions.as_slice() else { return None };
        let adds_nothing = leave.op == Op::Unreachable || leave.branch_targets().eq([outer]);
        (adds_nothing && block.terminator()?.op == Op::BranchConditional).then_some(merge)
    }

    /// Each link of the chain runs if no link before it was taken.
    fn flat_chain(&mut self, mut branch: &'w Instruction, mut merge: Id, scope: Scope) -> Result<()> {
        let flag = format!("taken{merge}");
        let untaken = format!("if (!{flag})");
        self.writer.line(&format!("var {flag} = false;"));
        self.writer.open(&untaken);
        loop {
            let [condition, yes, no] = branch.ids()?;
            let condition = self.writer.value_alone(condition);
            self.writer.line(&format!("{flag} = {condition};"));
            self.braced(&format!("if ({flag})"), yes, scope.until(merge))?;
            self.writer.close();
            let Some(inner_merge) = self.else_if(no, merge) else {
                return self.braced(&untaken, no, scope.until(merge));
            };
            self.writer.open(&untaken);
            (_, branch) = self.body(no)?;
            merge = inner_merge;
        }
    }
}
