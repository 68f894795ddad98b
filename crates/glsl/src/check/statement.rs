//! Statements. One that does nothing, such as `{}` or `int x;`, leaves no node.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::{ExecutionMode, FunctionControl, LoopControl, SelectionControl};

use super::Checker;
use crate::builtins::{ALWAYS, Availability, NEVER, Stages, extension, since};
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::hir::{Choice, Control, ExprId, Jump, StmtId, StmtKind};
use crate::lex::TokenKind;
use crate::rules::{Offence, Rule};
use crate::syntax::{self as ast, Condition};
use crate::tokens::Span;
use crate::types::Ty;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attributed {
    Selection,
    Loop,
    Function,
}

enum Effect {
    Bit(u32),
    /// It takes a number, and SPIR-V has it from this version.
    Counted(LoopControl, u8),
    /// It may take a number.
    WaitQueues,
    Mode(Choice, ExecutionMode),
}

/// This bit of a loop's control is newer than the `spirv` crate.
const WAIT_QUEUES: u32 = 1 << 28;

const FLOW: Availability = extension(0, 0, &[EXT_control_flow_attributes, EXT_control_flow_attributes2]);
const FUNCTIONS: Availability = extension(0, 0, &[EXT_function_control_attributes]);

#[rustfmt::skip]
const ATTRIBUTES: [(&str, Attributed, Effect, Availability); 18] = {
    use {Attributed::*, Effect::*};
    [
        ("flatten", Selection, Bit(SelectionControl::FLATTEN.bits()), FLOW),
        ("dont_flatten", Selection, Bit(SelectionControl::DONT_FLATTEN.bits()), FLOW),
        ("branch", Selection, Bit(SelectionControl::DONT_FLATTEN.bits()), FLOW),
        ("unroll", Loop, Bit(LoopControl::UNROLL.bits()), FLOW),
        ("dont_unroll", Loop, Bit(LoopControl::DONT_UNROLL.bits()), FLOW),
        ("loop", Loop, Bit(LoopControl::DONT_UNROLL.bits()), FLOW),
        ("dependency_infinite", Loop, Bit(LoopControl::DEPENDENCY_INFINITE.bits()), FLOW),
        ("dependency_length", Loop, Counted(LoopControl::DEPENDENCY_LENGTH, 0), FLOW),
        ("min_iterations", Loop, Counted(LoopControl::MIN_ITERATIONS, 4), FLOW),
        ("max_iterations", Loop, Counted(LoopControl::MAX_ITERATIONS, 4), FLOW),
        ("iteration_multiple", Loop, Counted(LoopControl::ITERATION_MULTIPLE, 4), FLOW),
        ("peel_count", Loop, Counted(LoopControl::PEEL_COUNT, 4), FLOW),
        ("partial_count", Loop, Counted(LoopControl::PARTIAL_COUNT, 4), FLOW),
        ("multiple_wait_queuesQCOM", Loop, WaitQueues, extension(0, 0, &[QCOM_multiple_wait_queues])),
        ("inline", Function, Bit(FunctionControl::INLINE.bits()), FUNCTIONS),
        ("noinline", Function, Bit(FunctionControl::DONT_INLINE.bits()), FUNCTIONS),
        ("subgroup_uniform_control_flow", Function,
            Mode(Choice::SubgroupUniformControlFlow, ExecutionMode::SubgroupUniformControlFlowKHR),
            extension(0, 0, &[EXT_subgroup_uniform_control_flow])),
        ("maximally_reconverges", Function, Mode(Choice::MaximalReconvergence, ExecutionMode::MaximallyReconvergesKHR),
            extension(0, 0, &[EXT_maximal_reconvergence])),
    ]
};

impl Control {
    /// Of two dependencies the later holds, and of two choices about flattening, 'flatten'.
    fn set(&mut self, target: Attributed, bit: u32, operand: Option<u32>) {
        const DEPENDENCIES: u32 = LoopControl::DEPENDENCY_INFINITE.bits() | LoopControl::DEPENDENCY_LENGTH.bits();
        let replaced = if target == Attributed::Loop && bit & DEPENDENCIES != 0 { DEPENDENCIES } else { bit };
        self.operands.retain(|earlier| earlier.0 & replaced == 0);
        self.operands.extend(operand.map(|operand| (bit, operand)));
        self.mask = self.mask & !replaced | bit;
        if target == Attributed::Selection && self.mask & SelectionControl::FLATTEN.bits() != 0 {
            self.mask = SelectionControl::FLATTEN.bits();
        }
    }
}

impl Checker<'_> {
    pub(super) fn add_statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.program.stmts.alloc(crate::hir::Stmt { kind, span })
    }

    pub(super) fn sequence(&mut self, statements: &[StmtId], span: Span) -> Option<StmtId> {
        match *statements {
            [] => None,
            [only] => Some(only),
            _ => {
                let list = self.program.stmt_lists.add(statements);
                Some(self.add_statement(StmtKind::Block(list), span))
            }
        }
    }

    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.enter();
        let precisions = self.defaults.precisions.len();
        let result = check(self);
        self.defaults.precisions.truncate(precisions);
        self.scopes.leave();
        result
    }

    fn keep_scope(&mut self, body: Option<StmtId>, span: Span) -> Option<StmtId> {
        body.map(|body| if self.config.keeps_scopes { self.add_statement(StmtKind::Scope(body), span) } else { body })
    }

    pub(super) fn bodies_have_own_scope(&self) -> bool {
        self.version.number == 100 && self.follows(Rule::Essl100BodiesHaveOwnScope)
    }

    /// A statement whose braces, if it has any, open no scope of their own.
    pub(super) fn unscoped_statement(&mut self, id: ast::StmtId) -> Option<StmtId> {
        let ast::Stmt { kind: ast::StmtKind::Block(inner), span, .. } = self.tree[id] else {
            return self.statement(id);
        };
        let mut statements: SmallVec<[StmtId; 8]> =
            self.tree[inner].iter().filter_map(|&inner| self.statement(inner)).collect();
        // A scope has the place of its first statement, and so has none if that is empty.
        if self.config.keeps_scopes && !statements.is_empty() && self.is_empty_statement(self.tree[inner][0]) {
            let nothing = self.program.stmt_lists.add(&[]);
            statements.insert(0, self.add_statement(StmtKind::Block(nothing), span));
        }
        // A block that is cut short ends at the token after it.
        self.reach(span.last() + u32::from(self.tokens.list[span.last() as usize].kind != TokenKind::RightBrace));
        self.sequence(&statements, span)
    }

    fn is_empty_statement(&self, id: ast::StmtId) -> bool {
        match self.tree[id].kind {
            ast::StmtKind::Block(inner) => self.tree[inner].is_empty(),
            kind => matches!(kind, ast::StmtKind::Empty),
        }
    }

    fn statement(&mut self, id: ast::StmtId) -> Option<StmtId> {
        use ast::StmtKind as Kind;
        let ast::Stmt { kind, span, attributes } = self.tree[id];
        self.reach(if matches!(kind, Kind::Error) { span.end } else { span.start });
        let kind = match kind {
            Kind::Error | Kind::Empty => return None,
            Kind::Declaration(declaration) => return self.declaration(declaration),
            Kind::Block(_) => {
                let body = self.scoped(|this| this.unscoped_statement(id));
                return self.keep_scope(body, span);
            }
            Kind::Expr(expr) => {
                let expr = self.expression(expr);
                self.expression_statement(expr)
            }
            Kind::If { condition, then, otherwise } => {
                let control = self.attributes(attributes, Attributed::Selection);
                let (condition, _) = self.condition(Condition::Expr(condition), Some(span.start))?;
                self.body.branches += 1;
                let [then, otherwise] =
                    [Some(then), otherwise].map(|branch| self.scoped(|this| this.statement(branch?)));
                self.body.branches -= 1;
                StmtKind::If { condition, then, otherwise, control }
            }
            Kind::Switch { selector, body } => self.switch(selector, body, attributes, span),
            Kind::While { .. } | Kind::DoWhile { .. } | Kind::For { .. } => {
                let body = self.scoped(|this| this.iteration(id));
                return self.keep_scope(body, span);
            }
            Kind::Return(value) => self.return_statement(value, span),
            _ => StmtKind::Jump(self.jump(kind, span)?),
        };
        Some(self.add_statement(kind, span))
    }

    /// Gives the test, and the `Declare` before it if it has one.
    fn condition(&mut self, condition: Condition, line_token: Option<u32>) -> Option<(ExprId, Option<StmtId>)> {
        let (expr, declared) = match condition {
            Condition::Expr(expr) => (self.value(expr), None),
            Condition::Declaration(declaration) => {
                let statement = self.declaration(declaration)?;
                let (declared, last) = self.without_declare(statement);
                let StmtKind::Expr(assignment) = self.program.stmts[last].kind else { return None };
                (assignment, declared)
            }
        };
        self.expect_bool(expr, line_token.unwrap_or(self.program.exprs[expr].anchor));
        Some((expr, declared))
    }

    /// Parts the declaration of one variable into its `Declare`, if it has one, and its assignment.
    pub(super) fn without_declare(&self, declaration: StmtId) -> (Option<StmtId>, StmtId) {
        if let StmtKind::Block(list) = self.program.stmts[declaration].kind
            && let [first, last] = self.program.stmt_lists[list]
            && matches!(self.program.stmts[first].kind, StmtKind::Declare(_))
        {
            return (Some(first), last);
        }
        (None, declaration)
    }

    fn iteration(&mut self, id: ast::StmtId) -> Option<StmtId> {
        let ast::Stmt { kind, span, attributes } = self.tree[id];
        let control = self.attributes(attributes, Attributed::Loop);
        let (init, condition, step, body) = match kind {
            ast::StmtKind::For { init, condition, step, body } => (self.statement(init), condition, step, body),
            ast::StmtKind::While { condition, body } => (None, Some(condition), None, body),
            ast::StmtKind::DoWhile { body, condition, .. } => (None, Some(Condition::Expr(condition)), None, body),
            _ => return None,
        };
        let (test_first, keyword) = match kind {
            ast::StmtKind::DoWhile { token, .. } => (false, token),
            _ => (true, span.start),
        };
        let is_for = matches!(kind, ast::StmtKind::For { .. });
        self.body.loops += 1;
        self.body.branches += 1;
        let early_body = if test_first { None } else { self.statement(body) };
        let condition = condition.and_then(|condition| self.condition(condition, (!test_first).then(|| span.last())));
        let (condition, declaration) = (condition.map(|parts| parts.0), condition.and_then(|parts| parts.1));
        let step = step.map(|step| self.expression(step));
        let outer_variables = self.body.loop_variables.len();
        self.enter_webgl_loop(init, condition, step, Span::token(span.start), is_for);
        let limit = if test_first { "whileLoops" } else { "doWhileLoops" };
        let is_barred = !is_for && self.resources.changed_limit(limit) == Some(0);
        self.error_if(is_barred, Span::token(span.start), "the limits do not allow this kind of loop");
        let body = match test_first {
            true if self.bodies_have_own_scope() => self.statement(body),
            true => self.unscoped_statement(body),
            false => early_body,
        };
        self.body.loop_variables.truncate(outer_variables);
        self.body.loops -= 1;
        self.body.branches -= 1;
        let repeated = StmtKind::Loop { condition, step, body, test_first, keyword, declaration, control };
        let repeated = self.add_statement(repeated, span);
        let statements: SmallVec<[StmtId; 2]> = init.into_iter().chain([repeated]).collect();
        self.sequence(&statements, span)
    }

    #[inline(never)]
    fn switch(
        &mut self,
        selector: ast::ExprId,
        body: ast::List<ast::StmtId>,
        attributes: ast::List<ast::Attribute>,
        span: Span,
    ) -> StmtKind {
        self.require(&since(300, 130), "'switch'", Span::token(span.start));
        let control = self.attributes(attributes, Attributed::Selection);
        let selector = self.value(selector);
        let first_report = self.diagnostics.len();
        let is_integer = self.expect_selector(selector, "what a 'switch' chooses by");
        // glslang judges the selector only after the body, so an error in there is its first.
        for report in self.diagnostics.since(first_report) {
            report.ordered_at(span.last());
        }
        if is_integer {
            self.require_arithmetic(self.program.ty(selector), "a 'switch' on", Span::token(span.start));
        }
        self.body.switches += 1;
        self.body.branches += 1;
        let (mut statements, mut labels) = (Vec::new(), FxHashSet::default());
        self.scoped(|this| {
            for &inner in &this.tree[body] {
                let ast::Stmt { kind, span, .. } = this.tree[inner];
                let label = match kind {
                    ast::StmtKind::Case(value) => this.case_value(value, selector).map(Some),
                    ast::StmtKind::Default => Some(None),
                    _ => {
                        let statement = this.statement(inner);
                        if statement.is_some() && statements.is_empty() {
                            this.error(span, "a statement in a 'switch' must follow a 'case' or 'default'");
                        }
                        statements.extend(statement);
                        continue;
                    }
                };
                if label.is_some_and(|label| !labels.insert(label)) {
                    this.error(span, "this 'switch' already has this label");
                }
                statements.push(this.add_statement(StmtKind::Case(label.flatten()), span));
            }
        });
        self.body.switches -= 1;
        self.body.branches -= 1;
        let Some(&last) = statements.last() else { return StmtKind::Expr(selector) };
        let is_broken = self.tree.has_skipped_within(span);
        if matches!(self.program.stmts[last].kind, StmtKind::Case(_)) && !is_broken {
            let (message, at) = ("the last label of this 'switch' has no statements", Span::token(span.start));
            // The specifications dropped this rule, and then took it back.
            if matches!(self.version.number, 310 | 440 | 450) {
                self.diagnostics.warning(at, message);
            } else {
                self.offence(Offence::EmptyLastCase, at, message);
            }
            statements.push(self.add_statement(StmtKind::Jump(Jump::Break), span));
        }
        StmtKind::Switch { selector, body: self.program.stmt_lists.add(&statements), control }
    }

    fn expect_selector(&mut self, expr: ExprId, what: &str) -> bool {
        let crate::hir::Expr { ty, span, .. } = self.program.exprs[expr];
        if !ty.is_integer_scalar() && ty != Ty::Error {
            let message = format!("{what} must be an integer, not '{}'", self.spell(ty));
            self.error(span, message);
        }
        ty.is_integer_scalar()
    }

    fn case_value(&mut self, value: ast::ExprId, selector: ExprId) -> Option<i64> {
        let value = self.value(value);
        let (given, wanted) = (self.program.ty(value), self.program.ty(selector));
        if self.is_for_webgl() && given != wanted && given.is_integer_scalar() && wanted.is_integer_scalar() {
            let message = format!("this label must be '{}', as what the 'switch' chooses by is", self.spell(wanted));
            self.offence(Offence::CaseOfOtherType, self.program.exprs[value].span, message);
        }
        let number = self.program.constant_integer(value);
        if self.expect_selector(value, "a 'case' label") && number.is_none() {
            self.error(self.program.exprs[value].span, "a 'case' label must be constant");
        }
        number
    }

    #[inline(never)]
    fn return_statement(&mut self, value: Option<ast::ExprId>, span: Span) -> StmtKind {
        let Some(function) = self.body.function else { return StmtKind::Return(None) };
        let function = &self.program.functions[function];
        let (result, precision) = (function.result, function.result_qualifiers.precision);
        self.body.has_returned = true;
        self.body.returns_value = true;
        let Some(value) = value else {
            if !matches!(result, Ty::Void | Ty::Error) {
                let message = format!("this function must return a '{}'", self.spell(result));
                self.error(span, message);
            }
            return StmtKind::Return(None);
        };
        let value = self.value(value);
        if result == Ty::Void {
            self.error(span, "a 'void' function cannot return a value");
            return StmtKind::Return(None);
        }
        let is_handle = matches!(self.program.types.base(result), Ty::Image(_) | Ty::Sampler { .. });
        self.error_if(is_handle, span, "a function cannot return a sampler or an image");
        self.require_whole_arithmetic(value, "returning");
        let value = self.coerce(
            value,
            result,
            |from, to| format!("this function returns '{to}', not '{from}'"),
            span,
            span.start,
        );
        self.propagate_precision(value, precision);
        StmtKind::Return(Some(value))
    }

    #[inline(never)]
    fn jump(&mut self, kind: ast::StmtKind, span: Span) -> Option<Jump> {
        use ast::StmtKind as Kind;
        const FRAGMENT: Availability = ALWAYS.only(Stages::FRAGMENT);
        const ANY_HIT: Availability = since(NEVER, 460).only(Stages::of(&[Stage::AnyHit]));
        let (jump, word, availability) = match kind {
            Kind::Break if self.body.loops + self.body.switches > 0 => return Some(Jump::Break),
            Kind::Continue if self.body.loops > 0 => return Some(Jump::Continue),
            Kind::Discard => (Jump::Discard, "'discard'", FRAGMENT),
            Kind::Demote => (Jump::Demote, "'demote'", FRAGMENT),
            Kind::TerminateInvocation => (Jump::TerminateInvocation, "'terminateInvocation'", FRAGMENT),
            Kind::IgnoreIntersection => (Jump::IgnoreIntersection, "'ignoreIntersectionEXT'", ANY_HIT),
            Kind::TerminateRay => (Jump::TerminateRay, "'terminateRayEXT'", ANY_HIT),
            _ => {
                let message = match kind {
                    Kind::Break => "'break' must be in a loop or a 'switch'",
                    Kind::Continue => "'continue' must be in a loop",
                    _ => "a label must stand directly in a 'switch'",
                };
                self.error(span, message);
                return None;
            }
        };
        self.require(&availability, word, span);
        Some(jump)
    }

    pub(super) fn attributes(&mut self, attributes: ast::List<ast::Attribute>, target: Attributed) -> Control {
        let mut control = Control::default();
        for attribute in &self.tree[attributes] {
            let (name, span) = (self.text(attribute.name.name).to_owned(), attribute.name.span());
            let arguments: Vec<ExprId> =
                self.tree[attribute.arguments].iter().map(|&argument| self.value(argument)).collect();
            let is_known = arguments
                .iter()
                .all(|&argument| self.program.is_constant(argument) || self.program.ty(argument) == Ty::Error);
            self.error_if(
                arguments.len() > 1 || !is_known,
                span,
                "an attribute takes at most one argument, which must be constant",
            );
            let Some((_, _, effect, availability)) = ATTRIBUTES.iter().find(|row| row.0 == name && row.1 == target)
            else {
                if target == Attributed::Function || self.require(&FLOW, "an attribute", span) {
                    self.diagnostics
                        .warning(span, format!("the attribute '{name}' does not apply here, and is ignored"));
                }
                continue;
            };
            self.require(availability, &format!("the attribute '{name}'"), span);
            let number = arguments.first().filter(|&&number| self.program.ty(number) == Ty::INT);
            match (effect, number.and_then(|&number| self.program.constant_integer(number))) {
                (&Effect::Bit(bit), _) if arguments.is_empty() => control.set(target, bit, None),
                (&Effect::Mode(choice, mode), _) if arguments.is_empty() => _ = self.modes.choose(choice, mode),
                (Effect::Counted(_, spirv), Some(_)) if self.config.target.spirv < *spirv => {
                    self.diagnostics
                        .warning(span, format!("the attribute '{name}' needs SPIR-V 1.{spirv}, and is ignored"));
                }
                (&Effect::Counted(bit, _), Some(..=0))
                    if bit.intersects(LoopControl::DEPENDENCY_LENGTH | LoopControl::ITERATION_MULTIPLE) =>
                {
                    self.error(span, format!("the argument of '{name}' must be positive"));
                }
                (Effect::WaitQueues, Some(..0)) => {
                    _ = self.error(span, format!("the argument of '{name}' must be positive"))
                }
                (Effect::WaitQueues, number) => control.set(target, WAIT_QUEUES, Some(number.unwrap_or(0) as u32)),
                (Effect::Counted(bit, _), Some(number)) => control.set(target, bit.bits(), Some(number as u32)),
                _ => {
                    _ = self
                        .diagnostics
                        .warning(span, format!("the attribute '{name}' has the wrong arguments, and is ignored"))
                }
            }
        }
        control.operands.sort_unstable();
        control
    }
}
