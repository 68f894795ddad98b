//! The overloads of the call that the cursor is in.

use super::{Overload, Surroundings, constructor};
use crate::builtins::{BuiltinId, Form, Signature};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::hir::FunctionId;
use crate::lex::TokenKind;
use crate::name::Name;
use crate::syntax::TypeName;
use crate::tokens::Span;
use crate::types::{Storage, Ty};

const MOST_SHOWN: usize = 12;

/// The images to show the overloads for, until the first argument says which it is.
const USUAL_IMAGES: [&str; 7] =
    ["sampler2D", "image2D", "samplerCube", "sampler3D", "sampler2DMS", "image2DMS", "subpassInput"];

/// A signature in pieces: its start, then each parameter with the separator after it, then its end.
pub(super) fn pieces(start: String, parameters: impl Iterator<Item = String>) -> Vec<String> {
    let mut pieces = vec![start + "("];
    pieces.extend(parameters.flat_map(|parameter| [parameter, ", ".into()]));
    pieces.truncate((pieces.len() - 1).max(1));
    pieces.push(")".into());
    pieces
}

/// A signature of `parameters` parameters, of which `given` lie before the cursor.
pub(super) fn split(pieces: &[String], parameters: usize, given: usize) -> Overload {
    let (before, rest) = pieces.split_at((2 * given + 1).min(pieces.len() - 1));
    let (active, after) = rest.split_at(usize::from(given < parameters));
    Overload { before: before.concat(), active: active.concat(), after: after.concat() }
}

/// The signature of a built-in whose types follow by rule.
pub(super) fn ruled_pieces(id: BuiltinId) -> Option<Vec<String>> {
    let Form::Ruled(shown) = id.row().form else { return None };
    let (result, parameters) = shown.strip_suffix(')')?.split_once('(')?;
    Some(pieces(format!("{result} {}", id.row().name), parameters.split(", ").map(String::from)))
}

impl Checker<'_> {
    pub(super) fn spell_function(&self, id: FunctionId) -> Vec<String> {
        let function = &self.program.functions[id];
        let parameters = function.parameters.iter().map(|&parameter| {
            let parameter = &self.program.variables[parameter];
            let mode = Some(parameter.storage())
                .filter(|&storage| storage != Storage::InParameter)
                .map_or("", Storage::keyword);
            format!("{mode} {} {}", self.spell(parameter.ty), self.text(parameter.name.unwrap_or_default()))
                .trim()
                .to_owned()
        });
        pieces(format!("{} {}", self.spell(function.result), self.text(function.name)), parameters)
    }

    /// The overloads of a row that suit the first of these arguments, or the usual ones.
    pub(super) fn likely_signatures(&mut self, id: BuiltinId, arguments: &[Ty]) -> Vec<Signature> {
        let mut first = arguments.first().copied().filter(|ty| ty.image().is_some());
        if let (None, Form::Image(form)) = (first, id.row().form) {
            let image =
                |name| if let Some(TypeName::Opaque(image)) = TypeName::parse(name) { Some(image) } else { None };
            first = USUAL_IMAGES.into_iter().filter_map(image).find(|&image| form.takes(image)).map(Ty::Image);
        }
        let mut found = Vec::new();
        self.builtin_candidates(id, &[first.unwrap_or(Ty::String)], false, &mut found);
        found.into_iter().map(|candidate| candidate.signature).collect()
    }

    fn spell_built_in(&self, name: Name, signature: &Signature) -> Vec<String> {
        let parameters = signature.parameters.iter().map(|parameter| self.spell_parameter(parameter));
        pieces(format!("{} {}", self.spell(signature.result.ty), self.text(name)), parameters)
    }

    pub(super) fn overloads_around(&mut self, around: &Surroundings<'_>) -> Vec<Overload> {
        let Some(call) = &around.call else { return Vec::new() };
        let (name, at) = (call.name, Span::token(around.token));
        let mut given = Vec::new();
        for &argument in &call.arguments {
            let argument = self.expression(argument);
            given.push(self.program.ty(argument));
        }
        let mut found: Vec<(Vec<Ty>, Vec<String>)> = Vec::new();
        if let Some(Symbol::Type(ty @ Ty::Struct(_))) = self.scopes.get(name).map(|entry| entry.symbol) {
            let members = self.program.types.members(ty);
            let spelt = members.iter().map(|member| format!("{} {}", self.spell(member.ty), self.text(member.name)));
            found.push((members.iter().map(|member| member.ty).collect(), pieces(self.text(name).into(), spelt)));
        }
        for form in constructor::forms(self.text(name)).into_iter().filter(|_| call.kind == TokenKind::Type) {
            let spelt = form.iter().map(|(ty, name)| format!("{} {name}", self.spell(*ty)));
            found.push((form.iter().map(|(ty, _)| *ty).collect(), pieces(self.text(name).into(), spelt)));
        }
        for &function in self.overloads.get(&name).into_iter().flatten() {
            let parameters = self.program.functions[function].parameters.iter();
            found.push((
                parameters.map(|&parameter| self.program.variables[parameter].ty).collect(),
                self.spell_function(function),
            ));
        }
        for id in self.builtin_rows(name, at) {
            let signatures =
                if self.allows(id.row().availability, at) { self.likely_signatures(id, &given) } else { Vec::new() };
            let ruled = ruled_pieces(id).filter(|_| self.allows(id.row().availability, at));
            found.extend(ruled.map(|pieces| (vec![Ty::Error; pieces.len() / 2], pieces)));
            for signature in signatures {
                found.push((
                    signature.parameters.iter().map(|parameter| parameter.ty).collect(),
                    self.spell_built_in(name, &signature),
                ));
            }
        }
        found.sort_by_cached_key(|(parameters, _)| {
            let misfit = |(&parameter, &argument): (&Ty, &Ty)| {
                usize::from(parameter != argument) + usize::from(!self.converts(argument, parameter, at))
            };
            (parameters.len() <= given.len(), parameters.iter().zip(&given).map(misfit).sum::<usize>())
        });
        found.dedup();
        found.iter().take(MOST_SHOWN).map(|(parameters, pieces)| split(pieces, parameters.len(), given.len())).collect()
    }
}
