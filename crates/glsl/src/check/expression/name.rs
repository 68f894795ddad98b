//! Names in expressions, and what to suggest for one that is not declared.

use spirv::{BuiltIn, ExecutionMode};

use crate::builtins::constants::Constant;
use crate::builtins::variables::BuiltinVariableId;
use crate::builtins::{Availability, BuiltinId};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::hir::{Choice, ExprId, ExprKind, Traits, Variable, VariableId};
use crate::lex::extensions_for_word;
use crate::name::Name;
use crate::tokens::Span;
use crate::types::{Flags, Qualifiers, Storage, Ty};

/// The candidate that a misspelt word is most like.
pub fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let (lowered, allowed) = (word.to_ascii_lowercase(), word.len() / 3);
    let close = candidates.filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= allowed);
    let scored = close.map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_ascii_lowercase()), candidate));
    scored.filter(|scored| scored.0 <= allowed).min_by_key(|scored| scored.0).map(|scored| scored.1)
}

impl Checker<'_> {
    pub(in crate::check) fn look_up(&mut self, name: Name, span: Span) -> Option<Symbol> {
        self.scopes.get(name).map(|entry| entry.symbol).or_else(|| self.built_in(name, span))
    }

    #[inline(never)]
    pub(super) fn name(&mut self, name: Name, span: Span) -> ExprId {
        let what = match self.look_up(name, span) {
            Some(Symbol::Variable(variable)) => {
                if self.program.variables[variable].is_built_in {
                    self.check_built_in_use(variable, name, span);
                }
                return self.variable(variable, span);
            }
            Some(Symbol::Member(block, index)) => {
                self.claims.used_members.insert((block, index));
                let block = self.variable(block, span);
                return self.member(block, index, span);
            }
            Some(Symbol::Type(_)) => "a type",
            Some(Symbol::Function) => "a function",
            Some(Symbol::Block) => "the name of a block",
            None => {
                // Only the first use of a misspelt name is reported.
                if self.undeclared(name, span) {
                    let variable = self.program.variables.alloc(Variable::new(
                        Some(name),
                        Ty::Error,
                        Qualifiers::default(),
                        span,
                        self.unit,
                    ));
                    self.scopes.insert(name, Symbol::Variable(variable), span);
                }
                return self.poison(span);
            }
        };
        self.refuse(span, span.start, format!("'{}' is {what}, not a value", self.text(name)))
    }

    fn check_built_in_use(&mut self, variable: VariableId, name: Name, span: Span) {
        let row = self.program.variables[variable].qualifiers.built_in.map(BuiltinVariableId::row);
        if let Some(availability) =
            row.map(|row| &row.availability).or_else(|| Some(Constant::named(self.text(name))?.availability))
        {
            self.require_named(availability, name, span);
        }
        let indexed = row.and_then(|row| match row.decoration? {
            BuiltIn::PrimitivePointIndicesEXT => Some(ExecutionMode::OutputPoints),
            BuiltIn::PrimitiveLineIndicesEXT => Some(ExecutionMode::OutputLinesEXT),
            BuiltIn::PrimitiveTriangleIndicesEXT => Some(ExecutionMode::OutputTrianglesEXT),
            _ => None,
        });
        let is_other =
            indexed.zip(self.modes.choice(Choice::OutputPrimitive)).is_some_and(|(indexed, made)| indexed != made);
        self.error_if(is_other, span, "these are the indices of another primitive than the stage makes");

        if row.is_some_and(|row| row.decoration == Some(BuiltIn::WorkgroupSize)) && !self.modes.has_local_size() {
            self.error(span, "'gl_WorkGroupSize' cannot be read before 'layout(local_size_x = …) in' gives it");
        }
    }

    pub(super) fn require_named(&mut self, availability: &Availability, name: Name, span: Span) {
        if !availability.core.reached_by(self.version) {
            self.require(availability, &format!("'{}'", self.text(name)), span);
        }
    }

    pub(in crate::check) fn variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let variable = &mut self.program.variables[id];
        variable.is_used = true;
        let (ty, precision, flags) = (variable.ty, variable.qualifiers.precision, variable.qualifiers.flags);
        let folded = variable
            .value
            .filter(|_| variable.qualifiers.storage == Storage::Const && !flags.contains(Flags::SPECIALIZED));
        let folded = folded.map(|value| self.program.exprs[value]);
        let expr = self.add(folded.map_or(ExprKind::Variable(id), |value| value.kind), ty, span, span.start);
        let node = &mut self.program.exprs[expr];

        node.precision = precision;
        node.traits.set(Traits::SPECIALIZED, flags.contains(Flags::SPECIALIZED));
        node.traits.set(Traits::NON_UNIFORM, flags.contains(Flags::NON_UNIFORM));
        expr
    }

    /// A variable that the source does not declare.
    pub(in crate::check) fn temporary(&mut self, name: &str, ty: Ty, qualifiers: Qualifiers, span: Span) -> VariableId {
        let name = self.names.intern(name);
        self.program.variables.alloc(Variable::new(Some(name), ty, qualifiers, span, self.unit))
    }

    /// Reports a name that is not in scope. Gives `false` if it is a built-in that this shader lacks.
    #[cold]
    pub(in crate::check) fn undeclared(&mut self, name: Name, span: Span) -> bool {
        if self.tree.skipped_names.binary_search(&name).is_ok() {
            return true;
        }
        let text = self.text(name).to_owned();
        let variables = BuiltinVariableId::named(&text).map(|id| &id.row().availability);
        let known = variables.chain(BuiltinId::named(&text).map(|id| id.row().availability));
        let known = known.chain(Constant::named(&text).map(|constant| constant.availability));
        if let Some(availability) = known.min_by_key(|availability| !availability.stages.contains(self.config.stage)) {
            if !self.allows(availability, span) {
                self.explain_unavailable(availability, &format!("'{text}'"), span);
                return false;
            }
            let is_function = BuiltinId::named(&text).next().is_some();
            let why =
                if is_function { "is a function" } else { "is not a member of any block without an instance name" };
            self.error(span, format!("'{text}' {why}"));
            return false;
        }
        let extensions = extensions_for_word(&text);
        if !extensions.is_empty() && !self.has(extensions, span) {
            self.diagnostics.missing_extension(span, &format!("'{text}'"), extensions);
            return false;
        }
        let suggestion = self.suggest(&text);
        let later = self
            .tree
            .all::<crate::syntax::Function>()
            .iter()
            .find(|function| function.name.name == name && function.name.token > span.start);
        let report = self.error(span, format!("'{text}' is not declared"));
        if let Some(function) = later {
            report.note_at(function.name.span(), "it is declared further down, and must come before its first use");
        } else if !report.advise(&text)
            && let Some(suggestion) = suggestion
        {
            report.note(format!("did you mean '{suggestion}'?"));
        }
        true
    }

    /// Each search reads every name, so a source that is all errors gets only a few.
    pub(super) fn may_suggest(&self) -> bool {
        self.diagnostics.error_count() <= 50
    }

    fn suggest(&self, word: &str) -> Option<String> {
        const TYPES: [&str; 14] = [
            "float",
            "vec2",
            "vec3",
            "vec4",
            "ivec2",
            "ivec3",
            "ivec4",
            "mat2",
            "mat3",
            "mat4",
            "uint",
            "bool",
            "void",
            "sampler2D",
        ];
        if !self.may_suggest() {
            return None;
        }
        let is_known = |availability: &Availability| availability.is_known(self.config, self.version);
        let own = self.scopes.visible().map(|entry| self.text(entry.name));
        let variables =
            BuiltinVariableId::all().map(|id| id.row()).filter(|row| is_known(&row.availability)).map(|row| row.name);
        let functions =
            BuiltinId::all().map(|id| id.row()).filter(|row| is_known(row.availability)).map(|row| row.name);
        let fixed = self.shadertoy_names().chain(variables).chain(functions).chain(TYPES);
        nearest(word, own.chain(fixed.map(|name| -> &str { name }))).map(str::to_owned)
    }
}
