//! What the name or expression at the cursor is, what it folds to, and where it is declared.

use super::signature::ruled_pieces;
use super::{Explanation, Surroundings};
use crate::builtins::Signature;
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::diagnostic::Location;
use crate::fold::Value;
use crate::hir::{Expr, ExprId, ExprKind, FunctionId, Traits, VariableId};
use crate::lex::TokenKind;
use crate::tokens::Span;
use crate::types::{Member, Qualifiers, Scalar, Slot, Storage, Ty};

/// The scalars of a constant that are shown.
const MOST_SCALARS: usize = 32;

/// Code, an expression that may be folded, and the name's declaration.
type Meaning = (String, Option<ExprId>, Option<Span>);

fn spell_scalar(value: Value, scalar: Scalar) -> String {
    match value {
        Value::Bool(boolean) => boolean.to_string(),
        Value::Int(int) if scalar.is_unsigned() => format!("{}u", int as u64),
        Value::Int(int) => int.to_string(),
        Value::Float(float) if scalar == Scalar::F64 => format!("{float:?}"),
        Value::Float(float) => format!("{:?}", float as f32),
    }
}

impl Checker<'_> {
    fn explanation(&self, around: &Surroundings<'_>, span: Span, (code, value, definition): Meaning) -> Explanation {
        let locate = |span: Span| match span.end - span.start {
            1 => self.tokens.spelling(span.start, around.sources),
            _ => self.tokens.location(span, around.sources),
        };
        let value = value.and_then(|value| {
            let mut scalars = self.program.constant(value)?.iter().copied().take(MOST_SCALARS).peekable();
            Some(self.spell_value(self.program.ty(value), &mut scalars))
        });
        Explanation { location: locate(span), code, value, definition: definition.map(locate) }
    }

    fn spell_value(&self, ty: Ty, scalars: &mut std::iter::Peekable<impl Iterator<Item = Value>>) -> String {
        let types = &self.program.types;
        if ty.is_scalar() || ty.is_reference() {
            return scalars
                .next()
                .map(|value| spell_scalar(value, ty.component().unwrap_or(Scalar::U64)))
                .unwrap_or_default();
        }
        let elements = types
            .element(ty)
            .into_iter()
            .flat_map(|element| std::iter::repeat_n(element, types.element_count(ty).unwrap_or(1) as usize));
        let mut parts = Vec::new();
        for part in elements.chain(types.members(ty).iter().map(|member| member.ty)) {
            if scalars.peek().is_none() {
                parts.push("…".into());
                break;
            }
            parts.push(self.spell_value(part, scalars));
        }
        format!("{}({})", self.spell(ty), parts.join(", "))
    }

    fn spell_declaration(&self, qualifiers: &Qualifiers, ty: Ty, name: &str) -> String {
        const SHOWN: [(Slot, &str); 5] = [
            (Slot::Location, "location"),
            (Slot::Set, "set"),
            (Slot::Binding, "binding"),
            (Slot::Offset, "offset"),
            (Slot::ConstantId, "constant_id"),
        ];
        let numbers: Vec<String> = SHOWN
            .iter()
            .filter_map(|&(slot, name)| Some(format!("{name} = {}", qualifiers.layout.get(slot)?)))
            .collect();
        let layout = if numbers.is_empty() { String::new() } else { format!("layout({})", numbers.join(", ")) };
        let storage = if matches!(qualifiers.storage, Storage::Local | Storage::Global | Storage::InParameter) {
            ""
        } else {
            qualifiers.storage.keyword()
        };
        let precision = if qualifiers.precision.is_relaxed() { qualifiers.precision.keyword() } else { "" };
        let ty = self.spell(ty);
        [&layout, storage, precision, &ty, name]
            .into_iter()
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn variable_meaning(&self, id: VariableId) -> Option<Meaning> {
        let variable = Some(&self.program.variables[id]).filter(|variable| variable.ty != Ty::Error)?;
        let name = variable.name?;
        let is_own = !self.built_ins.contains_key(&name) || self.scopes.get(name).is_some();
        let code = self.spell_declaration(&variable.qualifiers, variable.ty, self.text(name));
        Some((code, variable.value, is_own.then_some(variable.span)))
    }

    fn member_meaning(&self, member: &Member, value: Option<ExprId>) -> Meaning {
        let code = self.spell_declaration(&member.qualifiers, member.ty, self.text(member.name));
        (code, value, member.qualifiers.built_in.is_none().then_some(member.span))
    }

    fn function_meaning(&self, id: FunctionId) -> Meaning {
        (self.spell_function(id).concat(), None, Some(self.program.functions[id].span))
    }

    fn struct_meaning(&self, ty: Ty) -> Option<Meaning> {
        let (Ty::Struct(id) | Ty::Reference(id)) = ty else { return None };
        let found = &self.program.types.structs[id];
        let members: String = found
            .members
            .iter()
            .map(|member| format!("    {} {};\n", self.spell(member.ty), self.text(member.name)))
            .collect();
        let keyword = found.block.map_or("struct", |block| block.storage.keyword());
        Some((format!("{keyword} {} {{\n{members}}}", self.spell(ty)), None, Some(found.span)))
    }

    /// A name that is used. This needs the scopes at the cursor.
    pub(super) fn explain_use(&mut self, around: &Surroundings<'_>) -> Option<Explanation> {
        let (subject, token) = (around.subject?, self.tokens.list[around.token as usize]);
        let at = Span::token(around.token);
        let value = self.expression(subject);
        let meaning = if let Some(receiver) = around.receiver {
            let receiver = self.expression(receiver);
            let member =
                self.program.types.members(self.program.ty(receiver)).iter().find(|member| member.name == token.name);
            member.map(|member| self.member_meaning(member, Some(value))).or_else(|| self.value_meaning(value))?
        } else {
            match self.look_up(token.name, at) {
                Some(Symbol::Variable(variable)) => self.variable_meaning(variable)?,
                Some(Symbol::Member(block, index)) => self.member_meaning(
                    &self.program.types.members(self.program.variables[block].ty)[index as usize],
                    None,
                ),
                Some(Symbol::Type(ty)) => self.struct_meaning(ty)?,
                _ if token.kind == TokenKind::Type => self.value_meaning(value)?,
                _ => self.call_meaning(around, value)?,
            }
        };
        Some(self.explanation(around, at, meaning))
    }

    fn value_meaning(&self, value: ExprId) -> Option<Meaning> {
        Some(self.program.ty(value)).filter(|&ty| ty != Ty::Error).map(|ty| (self.spell(ty), Some(value), None))
    }

    /// The overload that a call chooses, or the first if it chooses none.
    fn call_meaning(&mut self, around: &Surroundings<'_>, call: ExprId) -> Option<Meaning> {
        let (name, at) = (self.tokens.list[around.token as usize].name, Span::token(around.token));
        let mut types = Vec::new();
        if let crate::syntax::ExprKind::Call { arguments, .. } = self.tree[around.subject?].kind {
            for &argument in &self.tree[arguments] {
                let argument = self.expression(argument);
                types.push(self.program.ty(argument));
            }
        }
        let chosen = self.resolve(name, &types, at, at);
        let own =
            chosen.as_ref().map_or_else(|| self.overloads.get(&name)?.first().copied(), |chosen| chosen.function());
        if let Some(function) = own {
            return Some(self.function_meaning(function));
        }
        if let Some(pieces) = self.builtin_rows(name, at).into_iter().find_map(ruled_pieces) {
            return Some((pieces.concat(), Some(call), None));
        }
        let first = |this: &mut Self| {
            this.builtin_rows(name, at).into_iter().find_map(|id| this.likely_signatures(id, &types).into_iter().next())
        };
        let signature: Signature = chosen.map(|chosen| chosen.signature).or_else(|| first(self))?;
        Some((self.spell_signature(name, &signature), Some(call), None))
    }

    /// The name in a declaration.
    pub(super) fn explain_declaration(&self, around: &Surroundings<'_>) -> Option<Explanation> {
        let (at, program) = (Span::token(around.token), &*self.program);
        let name = Some(self.tokens.list[around.token as usize].name)
            .filter(|name| around.is_on_token && !self.built_ins.contains_key(name))?;
        // Asking about the name as a use has left a placeholder for it, so the last one counts.
        let variable =
            || program.variables.iter().rfind(|(_, variable)| (variable.span, variable.name) == (at, Some(name)));
        let function = || program.functions.iter().find(|(_, function)| (function.span, function.name) == (at, name));
        let member =
            || program.types.structs.values().flat_map(|found| &found.members).find(|member| member.span == at);
        let structure = || program.types.structs.iter().find(|(_, found)| (found.span, found.name) == (at, Some(name)));
        let meaning = (variable().and_then(|(id, _)| self.variable_meaning(id)))
            .or_else(|| Some(self.function_meaning(function()?.0)))
            .or_else(|| Some(self.member_meaning(member()?, None)))
            .or_else(|| self.struct_meaning(Ty::Struct(structure()?.0)))?;
        Some(self.explanation(around, at, meaning))
    }

    /// An operator or a literal.
    pub(super) fn explain_operation(&self, around: &Surroundings<'_>) -> Option<Explanation> {
        let is_written = |expr: &Expr| {
            let is_implicit = matches!(expr.kind, ExprKind::Convert(_)) || expr.span == Span::token(expr.anchor);
            !is_implicit || expr.traits.contains(Traits::LITERAL)
        };
        let kind = self.tokens.list[around.token as usize].kind;
        let mut exprs = self.program.exprs.iter().filter(|_| around.is_on_token && kind != TokenKind::Identifier);
        let (id, expr) = exprs.find(|(_, expr)| expr.anchor == around.token && is_written(expr))?;
        Some(self.explanation(around, expr.span, self.value_meaning(id)?))
    }

    /// The name in the `#define` of the macro that a word stands for, and all from there to the end of that definition.
    pub(super) fn macro_at(&self, word: Location, around: &Surroundings<'_>) -> Option<(Location, Location)> {
        let (sources, name) = (around.sources, self.names.get(around.sources.text(word))?);
        let locate = |&(token, end): &(crate::lex::Token, crate::source::Position)| {
            let place = sources.locate(token.position, token.length.into());
            (place, Location { end: sources.locate(end, 0).start, ..place })
        };
        let mut definitions = self.tokens.macros.iter().filter(|(token, _)| token.name == name).map(locate);
        definitions.rfind(|(place, _)| place.file != word.file || place.start <= word.start)
    }

    pub(super) fn explain_macro(&self, around: &Surroundings<'_>) -> Option<Explanation> {
        let (sources, (definition, whole)) = (around.sources, self.macro_at(around.word, around)?);
        // The expression that is just what the macro expanded to.
        let is_from_here = |token| {
            self.tokens
                .expansion(token)
                .is_some_and(|found| (found.site.file, found.site.start) == (around.word.file, around.word.start))
        };
        let is_operand = |&token: &u32| {
            !matches!(self.tokens.list[token as usize].kind, TokenKind::LeftParen | TokenKind::RightParen)
        };
        let operands: Vec<u32> =
            (0..self.tokens.list.len() as u32).filter(|&token| is_from_here(token)).filter(is_operand).collect();
        let covers = |span: Span| {
            operands.first().zip(operands.last()).is_some_and(|(&first, &last)| span.start <= first && last < span.end)
        };
        let value = self
            .program
            .exprs
            .iter()
            .find(|(_, expr)| covers(expr.span) && is_from_here(expr.span.start) && is_from_here(expr.span.last()));
        let explanation = self.explanation(
            around,
            Span::token(around.token),
            (format!("#define {}", sources.text(whole)), value.map(|found| found.0), None),
        );
        Some(Explanation { location: around.word, definition: Some(definition), ..explanation })
    }
}
