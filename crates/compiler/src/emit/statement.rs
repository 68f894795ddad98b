//! Statements, as structured control flow.

use smallvec::SmallVec;
use spirv::{Capability, Op};
use triptych_glsl::hir::{Control, ExprId, Jump, StmtId, StmtKind};

use super::Emitter;
use crate::builder::{BlockId, Id};

impl Emitter<'_> {
    pub(super) fn optional_statement(&mut self, statement: Option<StmtId>) {
        if let Some(statement) = statement {
            self.statement(statement);
        }
    }

    pub(super) fn statement(&mut self, id: StmtId) {
        let (program, statement) = (self.program, &self.program.stmts[id]);
        let first = statement.span.start;
        // The keyword stands for a statement that holds others.
        let keyword = triptych_glsl::tokens::Span::token(first);
        match &statement.kind {
            &StmtKind::Expr(expr) => _ = self.place(expr),
            &StmtKind::Block(body) => program.stmt_lists[body].iter().for_each(|&inner| self.statement(inner)),
            &StmtKind::Scope(body) => self.scope(id, body),
            &StmtKind::Declare(variable) if self.is_dropped(program.variables[variable].ty) => {}
            &StmtKind::Declare(variable) => {
                self.mark_line(first);
                self.declare_described(variable);
            }
            StmtKind::If { condition, then, otherwise, control } => self.at(keyword, |this| {
                let condition = this.value(*condition);
                let branches = [*then, *otherwise];
                this.selection(condition, control.mask, otherwise.is_some(), &mut |this, branch| {
                    this.optional_statement(branches[branch]);
                });
            }),
            StmtKind::Switch { selector, body, control } => {
                self.at(keyword, |this| this.switch(*selector, &program.stmt_lists[*body], control));
            }
            StmtKind::Loop { .. } => self.at(keyword, |this| this.repeat(&statement.kind)),
            StmtKind::Case(_) => {}
            &StmtKind::Return(value) => self.at(statement.span, |this| {
                let value = value.map(|value| this.return_value(value, first));
                this.mark_line(first);
                this.leave(if value.is_some() { Op::ReturnValue } else { Op::Return } as u32, value.as_slice());
            }),
            &StmtKind::Jump(jump) => self.at(statement.span, |this| {
                this.mark_line(first);
                this.module.write_line();
                this.jump(jump);
            }),
        }
    }

    /// Runs `branch` with 0 for the block that is taken if the condition holds, and with 1 for the other.
    pub(super) fn selection(
        &mut self,
        condition: Id,
        control: u32,
        has_else: bool,
        branch: &mut dyn FnMut(&mut Self, usize),
    ) {
        let (header, then, merge) = (self.module.current_block(), self.module.add_block(), self.module.add_block());
        self.module.selection_merge(merge, control);
        self.module.branch_if(condition, then, merge);
        self.module.enter_block(then);
        branch(self, 0);
        self.module.branch(merge);
        if has_else {
            let otherwise = self.module.add_block();
            self.module.redirect_otherwise(header, otherwise);
            self.module.enter_block(otherwise);
            branch(self, 1);
            self.module.branch(merge);
        }
        self.module.enter_block(merge);
    }

    #[inline(never)]
    fn repeat(&mut self, statement: &StmtKind) {
        let &StmtKind::Loop { condition, step, body, test_first, keyword, declaration, ref control } = statement else {
            return;
        };
        let [header, start, merge, next] = [(); 4].map(|()| self.module.add_block());
        self.module.branch(header);
        self.module.enter_block(header);
        let late_test = condition.filter(|_| !test_first);
        self.mark_line(keyword);
        let operands = [control.mask].into_iter().chain(control.operands.iter().map(|operand| operand.1));
        self.module.loop_merge(merge, next, &operands.collect::<SmallVec<[u32; 4]>>());
        match condition.filter(|_| test_first) {
            Some(condition) => {
                let test = self.module.add_block();
                self.module.branch(test);
                self.module.enter_block(test);
                self.optional_statement(declaration);
                let condition = self.value(condition);
                self.module.branch_if(condition, start, merge);
            }
            None => self.module.branch(start),
        }
        self.breaks.push(merge);
        self.continues.push(next);
        self.module.enter_block(start);
        self.optional_statement(body);
        self.module.branch(next);
        self.breaks.pop();
        self.continues.pop();

        self.module.enter_block(next);
        step.map(|step| self.place(step));
        match late_test {
            Some(condition) => {
                let condition = self.value(condition);
                self.module.branch_if(condition, header, merge);
            }
            None => self.module.branch(header),
        }
        self.module.enter_block(merge);
    }

    #[inline(never)]
    fn switch(&mut self, selector: ExprId, body: &[StmtId], control: &Control) {
        let selector = self.value(selector);
        let label = |&statement: &StmtId| match self.program.stmts[statement].kind {
            StmtKind::Case(value) => Some(value),
            _ => None,
        };
        // A segment is a run of labels, and the statements up to the next label.
        let segments: Vec<&[StmtId]> = body.chunk_by(|a, b| label(a).is_some() || label(b).is_none()).collect();
        let blocks: Vec<BlockId> = segments.iter().map(|_| self.module.add_block()).collect();
        let merge = self.module.add_block();

        let words = if self.module.width(self.module.type_of(selector)) == 64 { 2 } else { 1 };
        let (mut operands, mut successors) = (vec![selector, 0], vec![merge]);
        for (segment, &block) in segments.iter().zip(&blocks) {
            for value in segment.iter().map_while(label) {
                let Some(value) = value else {
                    successors[0] = block;
                    continue;
                };
                operands.extend([value as u32, (value >> 32) as u32].into_iter().take(words));
                operands.push(self.module.label(block));
                successors.push(block);
            }
        }
        operands[1] = self.module.label(successors[0]);
        self.module.selection_merge(merge, control.mask);
        self.module.terminate(Op::Switch as u32, &operands, &successors);

        self.breaks.push(merge);
        for (index, (segment, &block)) in segments.iter().zip(&blocks).enumerate() {
            if index > 0 {
                self.module.branch(block);
            }
            self.module.enter_block(block);
            segment.iter().for_each(|&statement| self.statement(statement));
        }
        // The last segment ends as if with `break`, which spends an id.
        self.jump(Jump::Break);
        self.module.suspend_function();
        self.breaks.pop();
        self.module.enter_block(merge);
    }

    fn jump(&mut self, jump: Jump) {
        let op = match jump {
            Jump::Break | Jump::Continue => {
                let targets = if jump == Jump::Break { &self.breaks } else { &self.continues };
                let Some(&target) = targets.last() else { return };
                self.module.branch(target);
                return self.enter_dead_block();
            }
            Jump::Discard if self.module.version < 6 => Op::Kill,
            Jump::Discard if self.is_on(crate::Switches::DISCARD_IS_TERMINATE) => Op::TerminateInvocation,
            Jump::Demote | Jump::Discard => {
                self.module.require(Capability::DemoteToHelperInvocation);
                if jump == Jump::Demote {
                    self.module.extend("SPV_EXT_demote_to_helper_invocation");
                }
                return self.module.effect(Op::DemoteToHelperInvocation, &[], 0);
            }

            Jump::TerminateInvocation => {
                self.module.extend("SPV_KHR_terminate_invocation");
                Op::TerminateInvocation
            }
            Jump::IgnoreIntersection => Op::IgnoreIntersectionKHR,
            Jump::TerminateRay => Op::TerminateRayKHR,
        };
        self.leave(op as u32, &[]);
    }

    /// Ends the block with an instruction that goes to no other.
    pub(super) fn leave(&mut self, opcode: u32, operands: &[Id]) {
        self.module.terminate(opcode, operands, &[]);
        self.enter_dead_block();
    }

    /// What follows a jump is emitted into a block that is then dropped. It still spends ids and declares types.
    fn enter_dead_block(&mut self) {
        let block = self.module.add_block();
        self.module.enter_block(block);
    }
}
