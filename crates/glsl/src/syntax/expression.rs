//! Expressions, by precedence climbing.

use super::parser::{Gathered, LEVEL, Parser};
use super::{
    ArgumentValue, BinaryOp, Expr, ExprId, ExprKind, Id, List, QualifierWord, TypeKind, TypeName, TypeSpec, UnaryOp,
};
use crate::extension::Extension::NV_explicit_typecast;
use crate::lex::TokenKind::{self, *};
use crate::limits;

/// The operator that a token stands for between two operands, and how tightly it binds.
pub(crate) fn binary_operator(kind: TokenKind) -> Option<(BinaryOp, u8)> {
    Some(match kind {
        OrOr => (BinaryOp::Or, 1),
        XorXor => (BinaryOp::Xor, 2),
        AndAnd => (BinaryOp::And, 3),
        Or => (BinaryOp::BitOr, 4),
        Xor => (BinaryOp::BitXor, 5),
        And => (BinaryOp::BitAnd, 6),
        EqualEqual => (BinaryOp::Equal, 7),
        BangEqual => (BinaryOp::NotEqual, 7),
        Less => (BinaryOp::Less, 8),
        Greater => (BinaryOp::Greater, 8),
        LessEqual => (BinaryOp::LessEqual, 8),
        GreaterEqual => (BinaryOp::GreaterEqual, 8),
        ShiftLeft => (BinaryOp::ShiftLeft, 9),
        ShiftRight => (BinaryOp::ShiftRight, 9),
        Plus => (BinaryOp::Add, 10),
        Minus => (BinaryOp::Subtract, 10),
        Star => (BinaryOp::Multiply, 11),
        Slash => (BinaryOp::Divide, 11),
        Percent => (BinaryOp::Remainder, 11),
        _ => return None,
    })
}

fn assignment_operator(kind: TokenKind) -> Option<Option<BinaryOp>> {
    Some(Some(match kind {
        Equal => return Some(None),
        PlusEqual => BinaryOp::Add,
        MinusEqual => BinaryOp::Subtract,
        StarEqual => BinaryOp::Multiply,
        SlashEqual => BinaryOp::Divide,
        PercentEqual => BinaryOp::Remainder,
        ShiftLeftEqual => BinaryOp::ShiftLeft,
        ShiftRightEqual => BinaryOp::ShiftRight,
        AndEqual => BinaryOp::BitAnd,
        OrEqual => BinaryOp::BitOr,
        XorEqual => BinaryOp::BitXor,
        _ => return None,
    }))
}

impl Parser<'_> {
    /// Adds the expression that began at `start`. One that a syntax error cut short becomes an error node.
    pub(super) fn add_expr(&mut self, start: u32, kind: ExprKind) -> ExprId {
        if self.failed || (self.at - start) as usize >= limits::EXPRESSION_HEIGHT {
            return self.add_long_or_failed(start, kind);
        }
        self.tree.add(Expr { kind, span: self.span_from(start) })
    }

    #[cold]
    fn add_long_or_failed(&mut self, start: u32, kind: ExprKind) -> ExprId {
        let height = if self.failed { 0 } else { self.operand_height(kind) + 1 };
        if height > limits::EXPRESSION_HEIGHT {
            self.give_up(format!("the expression is more than {} operators deep", limits::EXPRESSION_HEIGHT));
        }
        let kind = if self.failed { ExprKind::Error } else { kind };
        let id = self.tree.add(Expr { kind, span: self.span_from(start) });
        self.heights.extend((!self.failed).then_some((id.index(), height)));
        id
    }

    /// A short operand is walked here, once, by the first long expression that holds it.
    fn operand_height(&self, kind: ExprKind) -> usize {
        use ExprKind::*;
        let of = |id: ExprId| match self.heights.binary_search_by_key(&id.index(), |known| known.0) {
            Ok(index) => self.heights[index].1,
            Err(_) => self.operand_height(self.tree[id].kind) + 1,
        };
        let of_all = |list: List<ExprId>| self.tree[list].iter().fold(0, |height, &id| of(id).max(height));
        match kind {
            Error | Name(_) | Bool(_) | Int(..) | Float(..) | String(_) => 0,
            Unary { operand, .. } | Field { base: operand, .. } => of(operand),
            Binary { left, right, .. }
            | Comma { left, right, .. }
            | Assign { target: left, value: right, .. }
            | Index { base: left, index: right, .. } => of(left).max(of(right)),
            Conditional { condition, then, otherwise, .. } => of(condition).max(of(then)).max(of(otherwise)),
            Method { base, arguments, .. } => of(base).max(of_all(arguments)),
            Call { arguments, .. } | NonUniform(arguments) | InitializerList(arguments) => of_all(arguments),
            Construct { ty, arguments } => self.type_height(ty, &of).max(of_all(arguments)),
        }
    }

    /// The height of the highest expression within a type.
    fn type_height(&self, ty: Id<TypeSpec>, of: &dyn Fn(ExprId) -> usize) -> usize {
        let TypeSpec { kind, sizes, .. } = self.tree[ty];
        let arguments = if let TypeKind::Parametric(_, arguments) = kind { arguments } else { List::EMPTY };
        let in_arguments = self.tree[arguments].iter().map(|argument| match argument.value {
            ArgumentValue::Expr(value) => of(value),
            ArgumentValue::List(items) => self.tree[items].iter().copied().map(of).max().unwrap_or(0),
            ArgumentValue::Type(inner) => self.type_height(inner, of),
        });
        self.tree[sizes].iter().filter_map(|brackets| brackets.size).map(of).chain(in_arguments).max().unwrap_or(0)
    }

    pub(super) fn expression(&mut self) -> ExprId {
        let start = self.at;
        let mut left = self.assignment();
        while self.next == Comma {
            let token = self.bump();
            let right = self.assignment();
            left = self.add_expr(start, ExprKind::Comma { left, right, token });
        }
        left
    }

    pub(super) fn assignment(&mut self) -> ExprId {
        let start = self.at;
        let target = self.conditional();
        let Some(op) = assignment_operator(self.next) else { return target };
        let token = self.bump();
        let value = self.nested(1, Self::assignment);
        self.add_expr(start, ExprKind::Assign { op, target, value, token })
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> ExprId {
        let start = self.at;
        let condition = self.binary(0);
        if self.next != Question {
            return condition;
        }
        let token = self.bump();
        let then = self.nested(LEVEL, Self::expression);
        self.expect(Colon);
        let otherwise = self.nested(1, Self::assignment);
        self.add_expr(start, ExprKind::Conditional { condition, then, otherwise, token })
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn binary(&mut self, floor: u8) -> ExprId {
        let start = self.at;
        let mut left = self.unary();
        while let Some((op, precedence)) = binary_operator(self.next).filter(|operator| operator.1 > floor) {
            let token = self.bump();
            let right = self.nested(1, |parser| parser.binary(precedence));
            left = self.add_expr(start, ExprKind::Binary { op, left, right, token });
        }
        left
    }

    pub(super) fn unary(&mut self) -> ExprId {
        let op = match self.next {
            Plus => UnaryOp::Plus,
            Minus => UnaryOp::Negate,
            Bang => UnaryOp::Not,
            Tilde => UnaryOp::BitNot,
            PlusPlus => UnaryOp::PreIncrement,
            MinusMinus => UnaryOp::PreDecrement,
            LeftParen if self.is_at_cast() => return self.cast(),
            _ => return self.postfix(),
        };
        let token = self.bump();
        let operand = self.nested(1, Self::unary);
        self.add_expr(token, ExprKind::Unary { op, operand, token })
    }

    /// A name in parentheses is a type only if an operand follows, which no other expression allows.
    fn is_at_cast(&self) -> bool {
        let is_cast = || match [1, 2, 3].map(|ahead| self.kind_at(self.at + ahead)) {
            [Type, RightParen, _] => true,
            [Identifier, RightParen, next] => {
                matches!(next, Identifier | Number | Type | LeftParen | True | False | Bang | Tilde)
            }
            _ => false,
        };
        self.tokens.requested.contains(NV_explicit_typecast) && is_cast()
    }

    /// `(T) x`, which is `T(x)`.
    #[cold]
    fn cast(&mut self) -> ExprId {
        let start = self.bump();
        let ty = self.type_spec();
        self.expect(RightParen);
        let operand = self.nested(LEVEL, Self::unary);
        let arguments = self.tree.add_list(&[operand]);
        self.add_expr(start, ExprKind::Construct { ty, arguments })
    }

    fn postfix(&mut self) -> ExprId {
        let start = self.at;
        let mut base = self.primary();
        loop {
            let kind = match self.next {
                LeftBracket => {
                    let token = self.bump();
                    let index = self.nested(LEVEL, Self::expression);
                    self.expect(RightBracket);
                    ExprKind::Index { base, index, token }
                }
                Dot => {
                    self.bump();
                    let field = self.ident();
                    match self.next {
                        LeftParen => ExprKind::Method { base, method: field, arguments: self.arguments() },
                        _ => ExprKind::Field { base, field },
                    }
                }
                PlusPlus => ExprKind::Unary { op: UnaryOp::PostIncrement, operand: base, token: self.bump() },
                MinusMinus => ExprKind::Unary { op: UnaryOp::PostDecrement, operand: base, token: self.bump() },
                _ => return base,
            };
            base = self.add_expr(start, kind);
        }
    }

    fn primary(&mut self) -> ExprId {
        let start = self.at;
        let kind = match self.next {
            Identifier => match self.kind_at(start + 1) {
                LeftParen => ExprKind::Call { callee: self.word(), arguments: self.arguments() },
                LeftBracket if self.kind_at(self.after_brackets(start + 1)) == LeftParen => self.constructor(),
                _ => ExprKind::Name(self.word().name),
            },
            Number => self.number(),
            Type => self.constructor(),
            LeftParen => {
                self.bump();
                let inner = self.nested(LEVEL, Self::expression);
                self.expect(RightParen);
                return inner;
            }
            True | False => {
                let token = self.bump();
                ExprKind::Bool(self.kind_at(token) == True)
            }
            String => self.string(),
            Qualifier(QualifierWord::NonUniform) => {
                self.bump();
                ExprKind::NonUniform(self.arguments())
            }
            _ => {
                self.expected("an expression");
                ExprKind::Error
            }
        };
        self.add_expr(start, kind)
    }

    fn constructor(&mut self) -> ExprKind {
        ExprKind::Construct { ty: self.type_spec(), arguments: self.arguments() }
    }

    pub(super) fn arguments(&mut self) -> List<ExprId> {
        self.expect(LeftParen);
        if self.next == Type && self.kind_at(self.at + 1) == RightParen && self.type_name() == TypeName::Void {
            self.bump();
        }
        if self.eat(RightParen) {
            return List::EMPTY;
        }
        if self.failed {
            return List::EMPTY;
        }
        let arguments = self.nested(LEVEL, |parser| parser.separated(Self::assignment));
        if !self.eat(RightParen) {
            self.expected("',' or ')'");
        }
        arguments
    }

    pub(super) fn initializer(&mut self) -> ExprId {
        let start = self.at;
        if !self.eat(LeftBrace) {
            return self.assignment();
        }
        let mut items = Gathered::new();
        while self.next != RightBrace {
            items.push(self.nested(LEVEL, Self::initializer));
            if !self.eat(Comma) {
                break;
            }
        }
        self.expect(RightBrace);
        let items = self.tree.add_list(&items);
        self.add_expr(start, ExprKind::InitializerList(items))
    }
}
