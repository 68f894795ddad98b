//! Statements.

use super::parser::{Gathered, LEVEL, Parser};
use super::{Attribute, Condition, ExprId, ExprKind, List, QualifierWord, Stmt, StmtId, StmtKind};
use crate::lex::TokenKind::*;

impl Parser<'_> {
    fn add_stmt(&mut self, start: u32, kind: StmtKind, attributes: List<Attribute>) -> StmtId {
        self.tree.add(Stmt { kind, span: self.span_from(start), attributes })
    }

    pub(super) fn function_body(&mut self) -> StmtId {
        let start = self.at;
        let statements = self.block();
        self.add_stmt(start, StmtKind::Block(statements), List::EMPTY)
    }

    fn block(&mut self) -> List<StmtId> {
        self.expect(LeftBrace);
        let mut statements = Gathered::new();
        while !matches!(self.next, RightBrace | End) && !self.starts_function_definition() {
            statements.push(self.inner_statement());
        }
        self.expect(RightBrace);
        self.tree.add_list(&statements)
    }

    /// Whether `type name(…) {` comes next, which inside a function means that a `}` is missing.
    pub(super) fn starts_function_definition(&self) -> bool {
        matches!(self.next, Type | Identifier)
            && self.kind_at(self.at + 1) == Identifier
            && self.kind_at(self.at + 2) == LeftParen
            && (self.at + 3..)
                .map(|index| self.kind_at(index))
                .find(|kind| matches!(kind, LeftBrace | RightBrace | Semicolon | LeftParen | End))
                == Some(LeftBrace)
    }

    fn inner_statement(&mut self) -> StmtId {
        self.nested(LEVEL, Self::statement)
    }

    fn statement(&mut self) -> StmtId {
        if self.failed {
            return self.add_stmt(self.at, StmtKind::Error, List::EMPTY);
        }
        let attributes = self.attributes();
        if !attributes.is_empty() && !matches!(self.next, If | Switch | For | While | Do) {
            self.expected("'if', 'switch' or a loop after the attributes");
        }
        let start = self.at;
        let mut kind = self.statement_kind();
        if self.failed && !matches!(kind, StmtKind::Block(_)) {
            self.recover(start);
            if !matches!(kind, StmtKind::Declaration(_) | StmtKind::Return(Some(_))) {
                kind = StmtKind::Error;
            }
        } else if self.failed {
            // Only its `}` is missing.
            self.resume();
        }
        self.add_stmt(start, kind, attributes)
    }

    fn statement_kind(&mut self) -> StmtKind {
        let jump = match self.next {
            LeftBrace => return StmtKind::Block(self.block()),
            If => return self.if_statement(),
            For => return self.for_statement(),
            While => {
                let open = self.open_header();
                let condition = self.condition();
                self.close_parenthesis(open);
                return StmtKind::While { condition, body: self.inner_statement() };
            }
            Do => {
                self.bump();
                let body = self.inner_statement();
                if self.next != While {
                    self.expected("'while'");
                    return StmtKind::Error;
                }
                let token = self.at;
                let condition = self.header();
                self.expect_semicolon();
                return StmtKind::DoWhile { body, condition, token };
            }
            Switch => return StmtKind::Switch { selector: self.header(), body: self.block() },
            Case | Default => {
                let is_case = self.next == Case;
                self.bump();
                let label = if is_case { StmtKind::Case(self.expression()) } else { StmtKind::Default };
                self.expect(Colon);
                return label;
            }
            Return => {
                self.bump();
                let value = (self.next != Semicolon).then(|| self.expression());
                self.expect_semicolon();
                return StmtKind::Return(value.map(|value| self.unless_failed(value)));
            }
            Break => StmtKind::Break,
            Continue => StmtKind::Continue,
            Discard => StmtKind::Discard,
            Demote => StmtKind::Demote,
            TerminateInvocation => StmtKind::TerminateInvocation,
            IgnoreIntersection => StmtKind::IgnoreIntersection,
            TerminateRay => StmtKind::TerminateRay,
            _ => return self.simple_statement(),
        };
        self.bump();
        self.expect_semicolon();
        jump
    }

    /// An error node in place of an expression that a syntax error follows, since it may be only part of what was meant.
    pub(super) fn unless_failed(&mut self, expression: ExprId) -> ExprId {
        if self.failed { self.add_expr(self.tree[expression].span.start, ExprKind::Error) } else { expression }
    }

    fn simple_statement(&mut self) -> StmtKind {
        if self.eat(Semicolon) {
            return StmtKind::Empty;
        }
        if self.starts_declaration() {
            return StmtKind::Declaration(self.declaration(false));
        }
        let expression = self.expression();
        self.expect_semicolon();
        StmtKind::Expr(self.unless_failed(expression))
    }

    fn starts_declaration(&self) -> bool {
        match self.next {
            Identifier => self.kind_after_type() == Identifier,
            Type | Qualifier(QualifierWord::NonUniform) => self.kind_after_type() != LeftParen,
            Qualifier(_) | Layout | Subroutine | Precision | Struct => true,
            _ => false,
        }
    }

    /// Takes a keyword and the `(` after it, and gives the index of that.
    fn open_header(&mut self) -> u32 {
        let open = self.bump() + 1;
        self.expect(LeftParen);
        open
    }

    /// Takes `keyword (expression)`.
    fn header(&mut self) -> ExprId {
        let open = self.open_header();
        let mut expression = self.expression();
        if self.next != RightParen {
            expression = self.add_expr(open, ExprKind::Error);
        }
        self.close_parenthesis(open);
        expression
    }

    fn if_statement(&mut self) -> StmtKind {
        let condition = self.header();
        let then = self.inner_statement();
        let otherwise = self.eat(Else).then(|| self.nested(if self.next == If { 1 } else { LEVEL }, Self::statement));
        StmtKind::If { condition, then, otherwise }
    }

    fn for_statement(&mut self) -> StmtKind {
        let open = self.open_header();
        let init = self.simple_statement();
        let init = self.add_stmt(open + 1, init, List::EMPTY);
        let condition = (self.next != Semicolon).then(|| self.condition());
        self.expect(Semicolon);
        let step = (self.next != RightParen).then(|| self.expression());
        self.close_parenthesis(open);
        StmtKind::For { init, condition, step, body: self.inner_statement() }
    }

    fn condition(&mut self) -> Condition {
        if self.starts_declaration() {
            Condition::Declaration(self.condition_declaration())
        } else {
            Condition::Expr(self.expression())
        }
    }

    /// Takes `[[…]]`, if that comes next.
    pub(super) fn attributes(&mut self) -> List<Attribute> {
        if !self.eat(LeftBracket) {
            return List::EMPTY;
        }
        self.expect(LeftBracket);
        let attributes = self.separated(|parser| {
            let name = parser.ident();
            Attribute { name, arguments: if parser.next == LeftParen { parser.arguments() } else { List::EMPTY } }
        });
        self.expect(RightBracket);
        self.expect(RightBracket);
        attributes
    }
}
