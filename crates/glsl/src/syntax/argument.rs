//! The arguments of parametric types, as in `coopmat<float, 3, 16, 16, 0>`, and of the `spirv_` qualifiers.

use super::parser::{LEVEL, Parser};
use super::{Argument, ArgumentValue, ExprId, Family, List, TypeName};
use crate::lex::TokenKind as T;

impl Parser<'_> {
    pub(super) fn type_arguments(&mut self, family: Family) -> List<Argument> {
        if family == Family::Spirv {
            return self.spirv_arguments();
        }
        self.expect(T::Less);
        // A binary operator would take the closing `>` for its own.
        let arguments = self.nested(LEVEL, |parser| parser.separated(|parser| parser.argument(Self::unary)));
        if !self.eat(T::Greater) {
            self.expected("',' or '>'");
        }
        arguments
    }

    pub(super) fn spirv_arguments(&mut self) -> List<Argument> {
        self.nested(LEVEL, |parser| parser.parenthesized(|parser| parser.argument(Self::conditional)))
    }

    fn argument(&mut self, expression: fn(&mut Self) -> ExprId) -> Argument {
        let start = self.at;
        let name = (self.next == T::Identifier && self.kind_at(start + 1) == T::Equal).then(|| self.word());
        if name.is_some() {
            self.bump();
        }
        let value = if self.eat(T::LeftBracket) {
            let items = self.separated(Self::conditional);
            self.expect(T::RightBracket);
            ArgumentValue::List(items)
        } else if self.next == T::Type && self.kind_after_type() != T::LeftParen {
            ArgumentValue::Type(self.type_spec())
        } else {
            ArgumentValue::Expr(expression(self))
        };
        Argument { name, value, span: self.span_from(start) }
    }

    /// The kind of what follows the type that the next token starts, with its arguments and its array sizes.
    pub(super) fn kind_after_type(&self) -> T {
        let has_arguments = self.next == T::Type && matches!(self.type_name(), TypeName::Parametric(_));
        let end = if has_arguments { self.after_type_arguments(self.at + 1) } else { self.at + 1 };
        self.kind_at(self.after_brackets(end))
    }

    fn after_type_arguments(&self, open: u32) -> u32 {
        let is_angled = self.kind_at(open) == T::Less;
        let (mut index, mut parentheses) = (open, 0);
        loop {
            match self.kind_at(index) {
                T::LeftParen => parentheses += 1,
                T::RightParen if parentheses == 1 && !is_angled => return index + 1,
                T::RightParen => parentheses -= 1,
                T::Greater if parentheses == 0 => return index + 1,
                T::End | T::Semicolon | T::LeftBrace => return index,
                _ => {}
            }
            index += 1;
        }
    }
}
