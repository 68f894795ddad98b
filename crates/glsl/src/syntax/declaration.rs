//! Declarations, with their types and qualifiers.

use super::parser::{Gathered, LEVEL, Parser};
use super::tree::*;
use super::type_name::TypeName;
use crate::lex::TokenKind as T;

impl Parser<'_> {
    pub(super) fn unit(&mut self) {
        while self.next != T::End {
            let start = self.at;
            let item = match self.eat(T::Semicolon) {
                true => self.add_declaration(start, DeclarationKind::Empty),
                false => self.declaration(true),
            };
            self.tree.items.push(item);
            if self.failed {
                self.recover(start);
                // What follows a broken declaration is often the rest of a function, up to the next sure start.
                while self.next != T::End && !self.surely_starts_item() {
                    self.recover(self.at);
                }
            }
        }
    }

    fn surely_starts_item(&self) -> bool {
        matches!(self.next, T::Type | T::Qualifier(_) | T::Layout | T::Struct | T::Precision)
            || self.next == T::Identifier && self.kind_at(self.at + 1) == T::Identifier
    }

    fn add_declaration(&mut self, start: u32, kind: DeclarationKind) -> Id<Declaration> {
        self.tree.add(Declaration { kind, span: self.span_from(start) })
    }

    pub(super) fn declaration(&mut self, global: bool) -> Id<Declaration> {
        let start = self.at;
        let kind = self.declaration_kind(global);
        self.add_declaration(start, kind)
    }

    fn declaration_kind(&mut self, global: bool) -> DeclarationKind {
        if self.eat(T::Precision) {
            return self.precision();
        }
        let attributes = self.attributes();
        let qualifiers = self.qualifiers();
        if !qualifiers.is_empty() {
            let kind = match (self.next, self.kind_at(self.at + 1)) {
                (T::Identifier, T::LeftBrace) => Some(self.interface_block(qualifiers)),
                (T::Identifier, T::Comma | T::Semicolon) => {
                    Some(DeclarationKind::Qualifiers { qualifiers, names: self.separated(Self::ident) })
                }
                (T::Semicolon, _) => Some(DeclarationKind::Qualifiers { qualifiers, names: List::EMPTY }),
                _ => None,
            };
            if let Some(kind) = kind {
                self.expect_semicolon();
                return kind;
            }
        }
        let ty = self.type_spec();
        if self.next == T::Identifier && self.kind_at(self.at + 1) == T::LeftParen {
            return self.function(attributes, qualifiers, ty, global);
        }
        if !attributes.is_empty() {
            self.expected("a function after the attributes");
        }
        let mut declarators = Gathered::new();
        let is_struct = matches!(self.tree[ty].kind, TypeKind::Struct { .. });
        if self.next == T::Identifier || !is_struct && !matches!(self.next, T::Semicolon | T::Comma) {
            declarators.extend(self.declarator(true));
        }
        while self.eat(T::Comma) {
            declarators.extend(self.declarator(true));
        }
        self.expect_semicolon();
        if self.failed {
            let Some(last) = declarators.last_mut() else {
                return DeclarationKind::Unfinished { qualifiers, result: None };
            };
            last.initializer = last.initializer.map(|value| self.unless_failed(value));
        }
        DeclarationKind::Variables(Variables { qualifiers, ty, declarators: self.tree.add_list(&declarators) })
    }

    fn precision(&mut self) -> DeclarationKind {
        use QualifierWord::{HighP, LowP, MediumP};
        let T::Qualifier(precision @ (LowP | MediumP | HighP)) = self.next else {
            self.expected("lowp, mediump or highp");
            return DeclarationKind::Error;
        };
        self.bump();
        let ty = self.type_spec();
        self.expect_semicolon();
        if self.failed { DeclarationKind::Error } else { DeclarationKind::Precision { precision, ty } }
    }

    /// The `bool b = f()` of a loop's condition.
    pub(super) fn condition_declaration(&mut self) -> Id<Declaration> {
        let start = self.at;
        let (qualifiers, ty) = (self.qualifiers(), self.type_spec());
        let kind = match self.declarator(true) {
            Some(declarator) if declarator.initializer.is_some() => {
                DeclarationKind::Variables(Variables { qualifiers, ty, declarators: self.tree.add_list(&[declarator]) })
            }
            _ => {
                self.expected("'='");
                DeclarationKind::Error
            }
        };
        self.add_declaration(start, kind)
    }

    fn declarator(&mut self, may_initialize: bool) -> Option<Declarator> {
        let name = self.ident();
        let sizes = self.array_sizes();
        if self.failed {
            return None;
        }
        let initializer = (may_initialize && self.eat(T::Equal)).then(|| self.initializer());
        Some(Declarator { name, sizes, initializer, span: self.span_from(name.token) })
    }

    fn interface_block(&mut self, qualifiers: List<Qualifier>) -> DeclarationKind {
        let name = self.word();
        let members = self.members();
        let has_instance = self.next == T::Identifier && self.kind_at(self.at + 1) != T::Identifier;
        let instance = if has_instance { self.declarator(true) } else { None };
        if self.failed {
            DeclarationKind::Error
        } else {
            DeclarationKind::Block { qualifiers, name, members, instance }
        }
    }

    fn members(&mut self) -> List<Variables> {
        self.expect(T::LeftBrace);
        let mut members = Gathered::new();
        if self.next == T::RightBrace {
            self.expected("a member");
        }
        let mut whole = true;
        while !matches!(self.next, T::RightBrace | T::End) {
            let start = self.at;
            let qualifiers = self.qualifiers();
            let ty = if self.next == T::LeftBrace && !qualifiers.is_empty() {
                self.inline_block()
            } else {
                self.type_spec()
            };
            let mut declarators = Gathered::new();
            declarators.extend(self.declarator(false));
            while self.eat(T::Comma) {
                declarators.extend(self.declarator(false));
            }
            self.expect_semicolon();
            members.push(Variables { qualifiers, ty, declarators: self.tree.add_list(&declarators) });
            if self.failed {
                whole = false;
                self.recover(start);
            }
        }
        self.expect(T::RightBrace);
        if !whole {
            // With members missing, every use of the type could give a false error.
            self.fail();
        }
        self.tree.add_list(&members)
    }

    /// The block of a reference that is declared where it is a member of a heap.
    fn inline_block(&mut self) -> Id<TypeSpec> {
        let start = self.at;
        let kind = TypeKind::Struct { name: None, members: self.nested(LEVEL, Self::members) };
        self.tree.add(TypeSpec { kind, sizes: List::EMPTY, span: self.span_from(start) })
    }

    fn function(
        &mut self,
        leading: List<Attribute>,
        qualifiers: List<Qualifier>,
        result: Id<TypeSpec>,
        global: bool,
    ) -> DeclarationKind {
        let name = self.word();
        self.bump();
        let parameters = if self.next == T::RightParen { List::EMPTY } else { self.separated(Self::parameter) };
        let close = self.at;
        if !self.eat(T::RightParen) {
            self.expected("',' or ')'");
        }
        let trailing = self.attributes();
        if self.failed {
            return DeclarationKind::Unfinished { qualifiers, result: Some(result) };
        }
        let attributes = [&self.tree[leading], &self.tree[trailing]].concat();
        let attributes = self.tree.add_list(&attributes);
        let body = (global && self.next == T::LeftBrace).then(|| self.function_body());
        match body {
            // Only its `}` can be missing.
            Some(_) => self.resume(),
            None if self.eat(T::Semicolon) => {}
            None => self.expected(if global { "'{' or ';'" } else { "';'" }),
        }
        let function = Function { qualifiers, result, name, parameters, close, attributes, body };
        DeclarationKind::Function(self.tree.add(function))
    }

    fn parameter(&mut self) -> Parameter {
        let start = self.at;
        let (qualifiers, ty) = (self.qualifiers(), self.type_spec());
        let name = (self.next == T::Identifier).then(|| self.word());
        Parameter { qualifiers, ty, name, sizes: self.array_sizes(), span: self.span_from(start) }
    }

    /// The type that the next token, a type's keyword, names.
    pub(super) fn type_name(&self) -> TypeName {
        self.tokens.type_names[self.token().name.index()]
    }

    pub(super) fn type_spec(&mut self) -> Id<TypeSpec> {
        let start = self.at;
        let kind = match self.next {
            T::Type => {
                let type_name = self.type_name();
                self.bump();
                match type_name {
                    TypeName::Parametric(family) => TypeKind::Parametric(family, self.type_arguments(family)),
                    _ => TypeKind::BuiltIn(type_name),
                }
            }
            T::Identifier => TypeKind::Named(self.word()),
            T::Struct => {
                self.bump();
                let name = (self.next == T::Identifier).then(|| self.word());
                TypeKind::Struct { name, members: self.nested(LEVEL, Self::members) }
            }
            _ => {
                self.expected("a type");
                TypeKind::Error
            }
        };
        let sizes = self.array_sizes();
        self.tree.add(TypeSpec { kind, sizes, span: self.span_from(start) })
    }

    fn array_sizes(&mut self) -> List<ArraySize> {
        if self.next != T::LeftBracket {
            return List::EMPTY;
        }
        let mut sizes = Gathered::new();
        while self.next == T::LeftBracket {
            let start = self.bump();
            let size = (self.next != T::RightBracket).then(|| self.nested(LEVEL, Self::conditional));
            self.expect(T::RightBracket);
            sizes.push(ArraySize { size, span: self.span_from(start) });
            if sizes.len() > crate::limits::NESTING {
                self.give_up(format!("the array has more than {} dimensions", crate::limits::NESTING));
            }
        }
        self.tree.add_list(&sizes)
    }

    fn qualifiers(&mut self) -> List<Qualifier> {
        let mut qualifiers = Gathered::new();
        while let word @ (T::Qualifier(_) | T::Layout | T::Subroutine) = self.next {
            let start = self.bump();
            let kind = match word {
                T::Qualifier(QualifierWord::Spirv(word @ (SpirvWord::ByReference | SpirvWord::Literal))) => {
                    QualifierKind::Spirv(word, List::EMPTY)
                }
                T::Qualifier(QualifierWord::Spirv(word)) => QualifierKind::Spirv(word, self.spirv_arguments()),
                T::Qualifier(word) => QualifierKind::Word(word),
                T::Layout => QualifierKind::Layout(self.parenthesized(Self::layout_id)),
                _ if self.next == T::LeftParen => QualifierKind::Subroutine(self.parenthesized(Self::ident)),
                _ => QualifierKind::Subroutine(List::EMPTY),
            };
            qualifiers.push(Qualifier { kind, span: self.span_from(start) });
        }
        self.tree.add_list(&qualifiers)
    }

    pub(super) fn parenthesized<N: Node>(&mut self, item: fn(&mut Self) -> N) -> List<N> {
        self.expect(T::LeftParen);
        let items = self.separated(item);
        if !self.eat(T::RightParen) {
            self.expected("',' or ')'");
        }
        items
    }

    fn layout_id(&mut self) -> LayoutId {
        let name = if self.next == T::Qualifier(QualifierWord::Shared) { self.word() } else { self.ident() };
        LayoutId { name, value: self.eat(T::Equal).then(|| self.conditional()) }
    }
}
