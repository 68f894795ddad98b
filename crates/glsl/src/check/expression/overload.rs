//! Chooses among the overloads of a name. An exact match is found without building the others.

use smallvec::SmallVec;

use crate::builtins::{BuiltinId, Form, Mode, Parameter, Signature};
use crate::check::Checker;
use crate::extension::Extension::*;
use crate::hir::FunctionId;
use crate::name::Name;
use crate::tokens::Span;
use crate::types::{Dim, Numeric, Scalar, Storage, Ty};

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Function(FunctionId),
    Builtin(BuiltinId),
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub callee: Callee,
    pub signature: Signature,
}

impl Candidate {
    pub fn function(&self) -> Option<FunctionId> {
        if let Callee::Function(function) = self.callee { Some(function) } else { None }
    }
}

impl Checker<'_> {
    fn function_candidate(&self, id: FunctionId) -> Candidate {
        let function = &self.program.functions[id];
        let parameters = function.parameters.iter().map(|&parameter| {
            let parameter = &self.program.variables[parameter];
            let mode = match parameter.storage() {
                Storage::OutParameter => Mode::Out,
                Storage::InOutParameter => Mode::InOut,
                _ => Mode::In,
            };
            Parameter { ty: parameter.ty, mode, precision: parameter.qualifiers.precision }
        });
        let result = Parameter { precision: function.result_qualifiers.precision, ..Parameter::new(function.result) };
        Candidate { callee: Callee::Function(id), signature: Signature { result, parameters: parameters.collect() } }
    }

    fn has_overloads_for(&self, id: BuiltinId, scalar: Scalar) -> bool {
        id.row().overloads.include(scalar, self.version)
    }

    pub(in crate::check) fn builtin_rows(&self, name: Name, at: Span) -> SmallVec<[BuiltinId; 6]> {
        BuiltinId::named(self.text(name)).filter(|id| self.knows(id.row().availability, at)).collect()
    }

    /// The overloads of one row: those that could take these arguments, or all for the first of them if not `fitting`.
    pub(in crate::check) fn builtin_candidates(
        &mut self,
        id: BuiltinId,
        arguments: &[Ty],
        fitting: bool,
        found: &mut Vec<Candidate>,
    ) {
        let mut add = |signature| found.push(Candidate { callee: Callee::Builtin(id), signature });
        match &id.row().form {
            Form::Generic(generic) => {
                let instances: SmallVec<[_; 12]> =
                    if fitting { generic.instances_for(arguments).collect() } else { generic.instances().collect() };
                for instance in instances {
                    let exists = instance.rows == Numeric::LONG || self.has_overloads_for(id, instance.scalar);
                    if exists && (fitting || instance.scalar.bits() == 32) {
                        add(generic.instantiate(instance, &mut self.program.types));
                    }
                }
            }
            Form::Image(form) => {
                // SPIR-V cannot say how an external image is read.
                if let Some(image) = arguments.first().and_then(|ty| ty.image())
                    && image.dim != Dim::External
                    && self.has_overloads_for(id, image.scalar)
                {
                    form.overloads(
                        image,
                        fitting.then_some(arguments.len()),
                        self.version.is_es(),
                        &mut self.program.types,
                        add,
                    );
                }
            }
            Form::Ruled(_) => {}
            Form::Formatted => {
                let rest = arguments.iter().skip(1).map(|&ty| ty.numeric().map_or(Ty::FLOAT, Ty::Numeric));
                let parameters =
                    [Ty::String].into_iter().chain(rest).take(arguments.len()).map(Parameter::new).collect();
                add(Signature { result: Parameter::new(Ty::Void), parameters });
            }
        }
    }

    fn is_exact(&self, parameters: impl ExactSizeIterator<Item = Ty>, arguments: &[Ty]) -> bool {
        parameters.len() == arguments.len()
            && parameters.zip(arguments).all(|(parameter, &argument)| self.program.same_type(argument, parameter))
    }

    pub(in crate::check) fn function_taking(&self, name: Name, arguments: &[Ty]) -> Option<FunctionId> {
        self.overloads.get(&name)?.iter().copied().find(|&function| {
            self.is_exact(
                self.program.functions[function]
                    .parameters
                    .iter()
                    .map(|&parameter| self.program.variables[parameter].ty),
                arguments,
            )
        })
    }

    pub(in crate::check) fn builtin_taking(&mut self, rows: &[BuiltinId], arguments: &[Ty]) -> Option<Candidate> {
        rows.iter().find_map(|&id| {
            let signature = match &id.row().form {
                Form::Generic(generic) => {
                    let instance = generic
                        .instances_for(arguments)
                        .find(|&instance| generic.takes(instance, arguments, &mut self.program.types))?;
                    self.has_overloads_for(id, instance.scalar)
                        .then(|| generic.instantiate(instance, &mut self.program.types))?
                }
                _ => {
                    let mut found = Vec::new();
                    self.builtin_candidates(id, arguments, true, &mut found);
                    found
                        .into_iter()
                        .map(|found| found.signature)
                        .find(|found| self.is_exact(found.parameters.iter().map(|parameter| parameter.ty), arguments))?
                }
            };
            Some(Candidate { callee: Callee::Builtin(id), signature })
        })
    }

    /// Reports if there is no single best overload.
    pub(in crate::check) fn resolve(
        &mut self,
        name: Name,
        arguments: &[Ty],
        at: Span,
        span: Span,
    ) -> Option<Candidate> {
        if let Some(function) = self.function_taking(name, arguments) {
            return Some(self.function_candidate(function));
        }
        let key = (name, arguments.first().copied().unwrap_or(Ty::Void));
        if let Some(recent @ Candidate { callee: Callee::Builtin(id), signature }) = self.recent_builtins.get(&key)
            && self.is_exact(signature.parameters.iter().map(|parameter| parameter.ty), arguments)
            && self.knows(id.row().availability, at)
        {
            return Some(recent.clone());
        }
        let rows = self.builtin_rows(name, at);
        if let Some(exact) = self.builtin_taking(&rows, arguments) {
            self.recent_builtins.insert(key, exact.clone());
            return Some(exact);
        }
        if let Some(long) = self.long_builtin(&rows, arguments, at) {
            return Some(long);
        }
        // With its extension, such a call is checked by its own rule and does not come here.
        if let [only] = rows[..]
            && matches!(only.row().form, Form::Ruled(_))
            && !self.overloads.contains_key(&name)
        {
            self.require_named(only.row().availability, name, span);
            return None;
        }
        // Explaining a failure is slow, and past the limit nobody would see it.
        if self.diagnostics.error_count() > crate::limits::DIAGNOSTICS {
            return None;
        }
        // The source's own overloads hide the built-in ones, except from an exact match.
        let own = self.overloads.get(&name).into_iter().flatten();
        let mut candidates: Vec<Candidate> = own.map(|&function| self.function_candidate(function)).collect();
        if candidates.is_empty() {
            if rows.is_empty() {
                self.undeclared(name, at);
                return None;
            }
            rows.iter().for_each(|&id| self.builtin_candidates(id, arguments, true, &mut candidates));
        }
        if candidates
            .iter()
            .any(|candidate| candidate.signature.parameters.iter().any(|parameter| parameter.ty == Ty::Error))
        {
            return None;
        }
        // A long vector stands for an ordinary one only in a call of the source's own functions.
        let has_long_vector = arguments.iter().any(|&argument| self.program.types.long_vector(argument).is_some());
        candidates.retain(|candidate| {
            self.is_viable(&candidate.signature, arguments, at) && !(has_long_vector && candidate.function().is_none())
        });
        let best = self.best(&candidates, arguments, at);
        if best.is_none() {
            self.explain_overloads(name, &rows, candidates, arguments, span);
        }
        best
    }

    fn is_viable(&self, signature: &Signature, arguments: &[Ty], at: Span) -> bool {
        let types = &self.program.types;
        let changes_long_vector = |from: Ty, to: Ty| {
            (types.long_vector(from).is_some() || types.long_vector(to).is_some())
                && types.scalar_of(from) != types.scalar_of(to)
        };
        signature.parameters.len() == arguments.len()
            && signature.parameters.iter().zip(arguments).all(|(parameter, &argument)| match parameter.mode {
                _ if changes_long_vector(argument, parameter.ty) => false,
                Mode::In | Mode::Const => self.converts(argument, parameter.ty, at),
                Mode::Out => self.converts(parameter.ty, argument, at),
                Mode::InOut | Mode::Ref => self.program.same_type(argument, parameter.ty),
            })
    }

    /// Whether `from` converts to `a` better than to `b`.
    fn converts_better(&self, from: Ty, a: Ty, b: Ty, at: Span) -> bool {
        use Scalar::*;
        let (Some(from), Some(a), Some(b)) = (from.component(), a.component(), b.component()) else { return false };
        let is_promotion =
            |to: Scalar| to == F64 && from.is_float() || to == I32 && from.is_integer() && from.bits() < 32;
        match () {
            _ if a == b || from == b => false,
            _ if from == a => true,
            // NVIDIA prefers the narrowest type of the argument's own kind.
            _ if [a.kind(), b.kind()].contains(&from.kind())
                && self.has(&[NV_gpu_shader5], at)
                && !self.has_explicit_types(at) =>
            {
                a.kind() == from.kind() && (b.kind() != from.kind() || a.bits() < b.bits())
            }
            _ if self.has_explicit_types(at) => is_promotion(a) && !is_promotion(b),
            _ => (from, a) == (F32, F64) || (a, b) == (F32, F64),
        }
    }

    fn best(&self, viable: &[Candidate], arguments: &[Ty], at: Span) -> Option<Candidate> {
        // Before GLSL 400 conversions are not ranked.
        let is_ranked = self.version.at_least(400, 310) || self.has(&[ARB_gpu_shader5, ARB_gpu_shader_fp64], at);
        let wins_somewhere = |a: &Candidate, b: &Candidate| {
            let pairs = a.signature.parameters.iter().zip(&b.signature.parameters).zip(arguments);
            pairs.into_iter().any(|((a, b), &from)| self.converts_better(from, a.ty, b.ty, at))
        };
        let beats = |a: &Candidate, b: &Candidate| is_ranked && wins_somewhere(a, b) && !wins_somewhere(b, a);
        let best = viable.iter().reduce(|best, next| if beats(next, best) { next } else { best })?;
        viable.iter().all(|other| std::ptr::eq(other, best) || beats(best, other)).then(|| best.clone())
    }

    pub(in crate::check) fn spell_parameter(&self, parameter: &Parameter) -> String {
        match parameter.mode {
            Mode::Out => format!("out {}", self.spell(parameter.ty)),
            Mode::InOut => format!("inout {}", self.spell(parameter.ty)),
            _ => self.spell(parameter.ty),
        }
    }

    pub(in crate::check) fn spell_signature(&self, name: Name, signature: &Signature) -> String {
        let parameters: Vec<String> =
            signature.parameters.iter().map(|parameter| self.spell_parameter(parameter)).collect();
        format!("{} {}({})", self.spell(signature.result.ty), self.text(name), parameters.join(", "))
    }

    #[cold]
    fn explain_overloads(
        &mut self,
        name: Name,
        rows: &[BuiltinId],
        mut shown: Vec<Candidate>,
        arguments: &[Ty],
        span: Span,
    ) {
        const MOST_SHOWN: usize = 6;
        let given: Vec<String> = arguments.iter().map(|&ty| self.spell(ty)).collect();
        let verdict = if shown.is_empty() { "no" } else { "more than one" };
        let message = format!("{verdict} overload of '{}' takes ({})", self.text(name), given.join(", "));
        if shown.is_empty() {
            shown.extend(
                self.overloads.get(&name).into_iter().flatten().map(|&function| self.function_candidate(function)),
            );
            rows.iter().for_each(|&id| self.builtin_candidates(id, arguments, false, &mut shown));
        }
        // The nearest first: by the number of arguments, then by how well each fits.
        shown.sort_by_cached_key(|candidate| {
            let parameters = &candidate.signature.parameters;
            let misfit = |(parameter, &argument): (&Parameter, &Ty)| match (parameter.ty.numeric(), argument.numeric())
            {
                (Some(a), Some(b)) => usize::from(a.scalar != b.scalar) + 2 * usize::from(!a.same_shape(b)),
                _ => 4 * usize::from(!self.program.same_type(parameter.ty, argument)),
            };
            (parameters.len().abs_diff(arguments.len()), parameters.iter().zip(arguments).map(misfit).sum::<usize>())
        });
        let notes: Vec<_> = (shown.iter().take(MOST_SHOWN))
            .map(|candidate| {
                let place = candidate.function().map(|function| self.program.functions[function].span);
                (place, format!("candidate: {}", self.spell_signature(name, &candidate.signature)))
            })
            .collect();
        let report = self.error(span, message);
        for (place, note) in notes {
            match place {
                Some(place) => report.note_at(place, note),
                None => report.note(note),
            };
        }
        if shown.len() > MOST_SHOWN {
            report.note(format!("and {} more", shown.len() - MOST_SHOWN));
        }
    }
}
