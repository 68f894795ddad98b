//! A shader's text with its syntax tree, and the questions that the rules ask of it.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use triptych_compiler::outline::Outline;
use triptych_glsl::lex::TokenKind;
use triptych_glsl::name::Name;
use triptych_glsl::syntax::{
    DeclarationKind, Expr, ExprId, ExprKind, Function, Id, Stmt, StmtKind, Tree, TypeKind, TypeName, TypeSpec,
    Variables,
};
use triptych_glsl::tokens::Span;
use triptych_glsl::types::Numeric;
use triptych_pipeline::outline::{numeric_types, outline};
use triptych_scene::{File, Program};
use triptych_spirv::Scalar;

use super::constants;
use super::edit::{Edit, apply};
use super::format::format;
use super::pieces::pieces;
use crate::observed::Value;

/// `main`, and the functions that Shadertoy calls.
const ENTRY_POINTS: [&str; 4] = ["main", "mainImage", "mainCubemap", "mainSound"];

pub struct Source {
    program: Program,
    /// The whole file. Where that has both shaders of a pair, the program has spaces in place of the other.
    text: String,
    outline: Outline,
    /// A text that the fact needs as it is laid out stays so.
    is_tidy: bool,
    /// The tokens at which each name stands, other than as a member or a swizzle.
    mentions: FxHashMap<Name, Vec<u32>>,
    types: OnceCell<FxHashMap<Span, Numeric>>,
    /// The values of the instructions that each range of the text gave.
    values: FxHashMap<Range<usize>, Vec<(Scalar, Vec<u64>)>>,
}

/// A statement that stands in a list of them.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub statement: &'a Stmt,
    /// With its attributes.
    pub span: Span,
    /// What follows it in that list.
    pub rest: Span,
}

/// A declaration of variables, inside a function or outside.
pub struct Declared {
    pub variables: Variables,
    pub span: Span,
    /// Where they can be used.
    pub scope: Span,
}

fn has_entry_point(text: &str) -> bool {
    pieces(text).iter().any(|piece| ENTRY_POINTS.contains(&piece.text))
}

pub fn holds(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The innermost of the statements that holds a span.
pub fn statement_around(listed: &[Listed<'_>], span: Span) -> Option<Span> {
    listed.iter().map(|each| each.span).filter(|each| holds(*each, span)).min_by_key(|each| length(*each))
}

pub fn length(span: Span) -> usize {
    (span.start..span.end).len()
}

/// Without its first token and its last, such as the braces of a block.
pub fn inside(span: Span) -> Span {
    Span { start: span.start + 1, end: span.last() }
}

impl Source {
    pub(crate) fn read(program: Program, text: &str, observed: &[Value]) -> Source {
        let outline = outline(&program);
        let mut mentions: FxHashMap<Name, Vec<u32>> = FxHashMap::default();
        let mut previous = TokenKind::End;
        for (index, token) in (0..).zip(&outline.tokens.list) {
            if token.kind == TokenKind::Identifier && previous != TokenKind::Dot {
                mentions.entry(token.name).or_default().push(index);
            }
            previous = token.kind;
        }
        let mut values: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for value in observed {
            if let Some(at) = value.location.filter(|at| at.file == program.shader.file) {
                values.entry(at.start as usize..at.end as usize).or_default().push((value.scalar, value.bits.clone()));
            }
        }
        let is_tidy = format(text) == text;
        Source { program, text: text.into(), outline, is_tidy, mentions, types: OnceCell::new(), values }
    }

    /// The index of its file, and that file after the edits. `None` if they take the entry point away, which the
    /// compiler does not miss while there are other errors.
    pub fn edited(&self, edits: &[Edit]) -> Option<(u32, File)> {
        let text = apply(self.text(), edits);
        if has_entry_point(self.text()) && !has_entry_point(&text) {
            return None;
        }
        let File { name, role, .. } = self.program.main();
        Some((self.program.shader.file, File::new(*role, name, if self.is_tidy { format(&text) } else { text })))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tree(&self) -> &Tree {
        &self.outline.tree
    }

    /// Whether there is text that the tree does not stand for: a syntax error, a macro or a comment.
    pub fn has_hidden_text(&self) -> bool {
        self.outline.is_broken || !self.is_tidy || self.text().contains("define") || self.text().contains("#if")
    }
}

/// Tokens and names.
impl Source {
    pub fn whole(&self) -> Span {
        Span { start: 0, end: self.outline.tokens.list.len() as u32 }
    }

    pub fn kind(&self, token: u32) -> TokenKind {
        self.outline.tokens.list.get(token as usize).map_or(TokenKind::End, |token| token.kind)
    }

    pub fn name(&self, name: Name) -> &str {
        self.outline.names.text(name)
    }

    /// The stem with each number that gives a name which the text lacks.
    pub fn free_names(&self, stem: &str) -> impl Iterator<Item = String> {
        (2..).map(move |number| format!("{stem}{number}")).filter(|name| self.outline.names.get(name).is_none())
    }

    /// Each identifier in a span, members included.
    pub fn names_in(&self, span: Span) -> impl Iterator<Item = Name> {
        let tokens = self.outline.tokens.list.get(span.start as usize..span.end as usize).unwrap_or_default();
        tokens.iter().filter(|token| token.kind == TokenKind::Identifier).map(|token| token.name)
    }

    pub fn mentions(&self, name: Name, within: Span) -> &[u32] {
        let all = self.mentions.get(&name).map_or(&[][..], Vec::as_slice);
        let later = &all[all.partition_point(|token| *token < within.start)..];
        &later[..later.partition_point(|token| *token < within.end)]
    }

    pub fn spell(&self, span: Span) -> String {
        self.spell_with(span, &FxHashMap::default())
    }

    /// The tokens of a span, with other text in place of some names.
    pub fn spell_with(&self, span: Span, replacements: &FxHashMap<Name, String>) -> String {
        let mut text = String::new();
        for (index, token) in (span.start..span.end).zip(self.outline.tokens.list.iter().skip(span.start as usize)) {
            let is_name = token.kind == TokenKind::Identifier && self.kind(index.wrapping_sub(1)) != TokenKind::Dot;
            let replacement = replacements.get(&token.name).filter(|_| is_name);
            text += replacement.map_or(token.text(&self.outline.names), String::as_str);
            text.push(' ');
        }
        text
    }
}

/// Edits.
impl Source {
    fn range(&self, span: Span) -> Range<usize> {
        let location = self.outline.tokens.location(span, &self.outline.sources);
        location.start as usize..location.end as usize
    }

    pub fn replace(&self, span: Span, text: impl Into<String>) -> Edit {
        Edit::new(self.range(span), text)
    }

    pub fn remove(&self, span: Span) -> Edit {
        self.replace(span, "")
    }

    /// Removes an item of a list with commas, and one of the commas beside it.
    pub fn remove_item(&self, mut span: Span) -> Edit {
        let is_wrapped = |span: Span| {
            let before = self.kind(span.start.wrapping_sub(2));
            self.kind(span.start.wrapping_sub(1)) == TokenKind::LeftParen
                && self.kind(span.end) == TokenKind::RightParen
                && matches!(before, TokenKind::LeftParen | TokenKind::Comma)
        };
        while is_wrapped(span) {
            span = Span { start: span.start - 1, end: span.end + 1 };
        }
        if self.kind(span.start.wrapping_sub(1)) == TokenKind::Comma {
            span.start -= 1;
        } else if self.kind(span.end) == TokenKind::Comma {
            span.end += 1;
        }
        self.remove(span)
    }

    /// Puts one expression in place of another, in parentheses if its neighbours could take it apart.
    pub fn replace_operand(&self, span: Span, text: String, is_compound: bool) -> Edit {
        use TokenKind::{Comma, Equal, LeftBrace, LeftBracket, LeftParen, Return, RightBrace, RightBracket};
        use TokenKind::{RightParen, Semicolon};
        let before = self.kind(span.start.wrapping_sub(1));
        let opens =
            matches!(before, LeftParen | LeftBracket | LeftBrace | RightBrace | Comma | Equal | Semicolon | Return);
        let closes = matches!(self.kind(span.end), RightParen | RightBracket | Comma | Semicolon);
        self.replace(span, if is_compound && !(opens && closes) { format!("({text})") } else { text })
    }
}

/// Parts of the tree.
impl Source {
    pub fn listed_statements(&self) -> Vec<Listed<'_>> {
        let tree = self.tree();
        let mut listed = Vec::new();
        for parent in tree.all::<Stmt>() {
            let (StmtKind::Block(body) | StmtKind::Switch { body, .. }) = parent.kind else { continue };
            for statement in tree[body].iter().map(|id| &tree[*id]) {
                let first_attribute = tree[statement.attributes].first();
                let start = first_attribute.map_or(statement.span.start, |first| first.name.token.saturating_sub(2));
                let rest = Span { start: statement.span.end, end: parent.span.end };
                listed.push(Listed { statement, span: Span { start, ..statement.span }, rest });
            }
        }
        listed
    }

    pub fn declarations(&self) -> Vec<Declared> {
        let tree = self.tree();
        let global = tree.items.iter().map(|id| (*id, Span { start: tree[*id].span.end, ..self.whole() }));
        let local = self.listed_statements().into_iter().filter_map(|listed| match listed.statement.kind {
            StmtKind::Declaration(id) => Some((id, listed.rest)),
            _ => None,
        });
        let declared = global.chain(local).filter_map(|(id, scope)| match tree[id].kind {
            DeclarationKind::Variables(variables) => Some(Declared { variables, span: tree[id].span, scope }),
            _ => None,
        });
        declared.collect()
    }

    /// Each definition and prototype, with all of its span.
    pub fn functions(&self) -> impl Iterator<Item = (&Function, Span)> {
        let tree = self.tree();
        tree.items.iter().filter_map(move |id| match tree[*id].kind {
            DeclarationKind::Function(function) => Some((&tree[function], tree[*id].span)),
            _ => None,
        })
    }

    pub fn is_entry_point(&self, function: &Function) -> bool {
        ENTRY_POINTS.contains(&self.name(function.name.name))
    }

    /// The calls of a function, or of the constructor of a struct, each with its arguments.
    pub fn calls(&self, name: Name) -> impl Iterator<Item = (Span, &[ExprId])> {
        self.tree().all::<Expr>().iter().filter_map(move |call| match call.kind {
            ExprKind::Call { callee, arguments } if callee.name == name => Some((call.span, &self.tree()[arguments])),
            _ => None,
        })
    }
}

/// Types and values.
impl Source {
    /// `None` unless the expression is a scalar, a vector or a matrix, and has no error in it.
    pub fn type_of(&self, span: Span) -> Option<Numeric> {
        self.types.get_or_init(|| numeric_types(&self.program).into_iter().rev().collect()).get(&span).copied()
    }

    pub fn declared_type(&self, ty: Id<TypeSpec>) -> Option<Numeric> {
        match self.tree()[ty] {
            TypeSpec { kind: TypeKind::BuiltIn(TypeName::Numeric { scalar, columns, rows }), sizes, .. } => {
                sizes.is_empty().then_some(Numeric { scalar, columns, rows })
            }
            _ => None,
        }
    }

    /// The value that an expression had when the fact came about, as a constant.
    pub fn observed(&self, span: Span, ty: Numeric) -> Option<String> {
        let mut values = self.values.get(&self.range(span))?.iter().rev();
        values.find_map(|(scalar, bits)| constants::exact(ty, *scalar, bits))
    }
}
