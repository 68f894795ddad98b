//! Structured control flow: from blocks and merges back to `if`, `switch` and `loop`.

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op, ScalarKind};

use super::Writer;
use crate::error::{Error, Result};
use crate::ir::{Block, Function, Instruction};

/// WGSL allows 127 levels of braces, and browsers count some statements twice.
const MAX_NESTING: usize = 60;
/// From this level on, a chain of `else if` is written flat.
const FLAT_NESTING: usize = 12;

/// Where the statements that are being written can go. 0 is nowhere.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// The block that follows the closing brace.
    end: Id,
    loop_merge: Id,
    loop_continue: Id,
    /// The merge of the innermost switch within that loop.
    switch_merge: Id,
    /// Whether `end` is the loop's header.
    is_continuing: bool,
}

struct Flow<'w, 'm> {
    writer: &'w mut Writer<'m>,
    blocks: FxHashMap<Id, &'w Block>,
    /// How many more blocks may be written. A case that is fallen into is written again, and a cycle for ever.
    allowance: usize,
}

impl Writer<'_> {
    pub(super) fn blocks(&mut self, function: &Function) -> Result<()> {
        let blocks = function.blocks.iter().map(|block| (block.label, block)).collect();
        let mut flow = Flow { writer: self, blocks, allowance: function.blocks.len() * 256 };
        function.blocks.first().map_or(Ok(()), |first| flow.region(first.label, Scope::default()))
    }
}

fn leave_flag(scope: Scope) -> String {
    format!("leave{}x", scope.loop_merge)
}

fn jump(label: Id, scope: Scope) -> Option<String> {
    match label {
        _ if label == scope.switch_merge => Some("break;".into()),
        _ if label == scope.loop_continue => Some("continue;".into()),
        _ if label != scope.loop_merge => None,
        // WGSL's `break` leaves only the switch, so a flag passes it on.
        _ if scope.switch_merge != 0 => Some(format!("{} = true; break;", leave_flag(scope))),
        _ => Some("break;".into()),
    }
}

impl<'w> Flow<'w, '_> {
    /// Writes the blocks from `label` to the end of the scope.
    fn region(&mut self, mut label: Id, scope: Scope) -> Result<()> {
        while label != scope.end {
            if let Some(jump) = jump(label, scope) {
                self.writer.line(&jump);
                break;
            }
            let (merge, branch) = self.body(label)?;
            label = match (merge, branch.op) {
                (Some(merge), _) if merge.op == Op::LoopMerge => self.write_loop(label, merge, branch.arg(0))?,
                (Some(merge), Op::Switch) => self.switch(branch, merge.arg(0), scope)?,
                (Some(merge), Op::BranchConditional) => self.selection(branch, merge.arg(0), scope)?,
                (_, Op::BranchConditional) => self.early_exit(branch, scope)?,
                (_, Op::Branch) => branch.arg(0),
                (_, Op::Unreachable) => break,
                (_, Op::Return | Op::ReturnValue) => return self.writer.statement(branch),
                _ => return Err(Error::invalid("a block does not end in a structured branch").at(branch)),
            };
        }
        Ok(())
    }

    /// Writes a block's statements, and gives its merge instruction and its terminator.
    fn body(&mut self, label: Id) -> Result<(Option<&'w Instruction>, &'w Instruction)> {
        let block = self.blocks.get(&label).copied().filter(|_| self.allowance > 0);
        let Some((block, terminator)) = block.and_then(|block| Some((block, block.terminator()?))) else {
            return Err(Error::invalid("its control flow is not structured"));
        };
        if self.writer.indent > MAX_NESTING {
            return Err(Error::lacks("room for statements that are nested this deeply").at(terminator));
        }
        self.allowance -= 1;
        self.writer.check_size()?;
        block.body().iter().try_for_each(|instruction| self.writer.statement(instruction))?;
        Ok((block.merge(), terminator))
    }

    fn braced(&mut self, head: &str, label: Id, scope: Scope) -> Result<()> {
        self.writer.open(head);
        self.region(label, scope)?;
        self.writer.close();
        Ok(())
    }

    fn write_loop(&mut self, header: Id, merge: &Instruction, body: Id) -> Result<Id> {
        let (loop_merge, loop_continue) = (merge.arg(0), merge.arg(1));
        let scope = Scope { end: loop_continue, loop_merge, loop_continue, ..Scope::default() };
        self.writer.open("loop");
        let (start, flag) = (self.writer.code.len(), leave_flag(scope));
        self.region(body, scope)?;
        if self.writer.code[start..].contains(&flag) {
            let declaration = format!("{}var {flag} = false;\n", "  ".repeat(self.writer.indent));
            self.writer.code.insert_str(start, &declaration);
        }
        self.braced("continuing", loop_continue, Scope { end: header, is_continuing: true, ..Scope::default() })?;
        self.writer.close();
        Ok(loop_merge)
    }

    fn selection(&mut self, branch: &'w Instruction, merge: Id, scope: Scope) -> Result<Id> {
        let inner = Scope { end: merge, is_continuing: false, ..scope };
        if self.writer.indent >= FLAT_NESTING && self.else_if(branch.arg(2), merge).is_some() {
            return self.flat_chain(branch, inner).map(|()| merge);
        }
        let condition = self.writer.value(branch.arg(0));
        self.braced(&format!("if ({condition})"), branch.arg(1), inner)?;
        if branch.arg(2) != merge {
            self.braced("else", branch.arg(2), inner)?;
        }
        Ok(merge)
    }

    /// The merge of the `if` that ends the block, if nothing comes between that and `outer`.
    fn else_if(&self, label: Id, outer: Id) -> Option<Id> {
        let block = self.blocks.get(&label).filter(|_| label != outer)?;
        let merge = block.merge().filter(|merge| merge.op == Op::SelectionMerge)?.arg(0);
        let [leave] = self.blocks.get(&merge)?.instructions.as_slice() else { return None };
        let adds_nothing = leave.op == Op::Unreachable || (leave.op == Op::Branch && leave.arg(0) == outer);
        (adds_nothing && block.terminator()?.op == Op::BranchConditional).then_some(merge)
    }

    /// Each link of the chain runs if no link before it was taken.
    fn flat_chain(&mut self, mut branch: &'w Instruction, mut scope: Scope) -> Result<()> {
        let flag = format!("taken{}x", scope.end);
        let untaken = format!("if (!{flag})");
        self.writer.line(&format!("var {flag} = false;"));
        self.writer.open(&untaken);
        loop {
            let condition = self.writer.value(branch.arg(0));
            self.writer.line(&format!("{flag} = {condition};"));
            self.braced(&format!("if ({flag})"), branch.arg(1), scope)?;
            self.writer.close();
            let Some(merge) = self.else_if(branch.arg(2), scope.end) else {
                return self.braced(&untaken, branch.arg(2), scope);
            };
            self.writer.open(&untaken);
            (branch, scope.end) = (self.body(branch.arg(2))?.1, merge);
        }
    }

    /// A branch without a merge: at least one side leaves the construct. Gives the block to go on with.
    fn early_exit(&mut self, branch: &Instruction, scope: Scope) -> Result<Id> {
        let (condition, yes, no) = (self.writer.value(branch.arg(0)), branch.arg(1), branch.arg(2));
        let sides = [(condition.clone(), yes, no), (format!("!{condition}"), no, yes)];
        if yes == no {
            return Ok(yes);
        }
        if let Some((condition, ..)) = sides.iter().find(|side| scope.is_continuing && side.2 == scope.end) {
            self.writer.line(&format!("break if {condition};"));
            return Ok(scope.end);
        }
        if let Some((condition, jump, rest)) =
            sides.iter().find_map(|side| Some((&side.0, jump(side.1, scope)?, side.2)))
        {
            self.writer.line(&format!("if ({condition}) {{ {jump} }}"));
            return Ok(rest);
        }
        self.braced(&format!("if ({condition})"), yes, scope)?;
        self.braced("else", no, scope)?;
        Ok(scope.end)
    }

    /// WGSL has no fall-through, so a case goes on to write the case that it falls into.
    fn switch(&mut self, switch: &Instruction, merge: Id, scope: Scope) -> Result<Id> {
        let mut cases: Vec<(Id, Vec<String>)> = Vec::new();
        let width = self.writer.module.numeric_of(switch.arg(0)).0.mask() as u32;
        for &[literal, label] in switch.args_from(2).as_chunks().0.iter().filter(|case| case[1] != switch.arg(1)) {
            let literal = format!("{}u", literal & width);
            match cases.iter_mut().rfind(|case| case.0 == label) {
                Some(case) => case.1.push(literal),
                None => cases.push((label, vec![literal])),
            }
        }
        let inner = Scope { end: merge, switch_merge: merge, is_continuing: false, ..scope };
        let (start, selector) = (self.writer.code.len(), self.writer.value_as(switch.arg(0), ScalarKind::Uint));
        self.writer.open(&format!("switch ({selector})"));
        for (label, literals) in cases {
            self.braced(&format!("case {}:", literals.join(", ")), label, inner)?;
        }
        self.braced("default:", switch.arg(1), inner)?;
        self.writer.close();
        if self.writer.code[start..].contains(&leave_flag(scope)) {
            self.writer.line(&format!("if ({}) {{ break; }}", leave_flag(scope)));
        }
        Ok(merge)
    }
}
