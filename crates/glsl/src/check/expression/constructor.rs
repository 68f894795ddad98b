//! Constructors, and the initialiser lists that stand for them.

use super::Arguments;
use crate::builtins::{NEVER, since};
use crate::check::Checker;
use crate::config::Switches;
use crate::extension::Extension::*;
use crate::fold::{self, Values};
use crate::hir::{Expr, ExprId, ExprKind, Traits};
use crate::limits;
use crate::rules::Offence;
use crate::syntax as ast;
use crate::tokens::Span;
use crate::types::{ArraySize, Contents, Image, ImageClass, Numeric, Scalar, Ty};

const ADDRESS: Ty = Ty::scalar(Scalar::U64);
const ADDRESS_HALVES: Ty = Ty::vector(Scalar::U32, 2);

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn constructor_call(
        &mut self,
        ty: ast::Id<ast::TypeSpec>,
        arguments: ast::List<ast::ExprId>,
        span: Span,
    ) -> ExprId {
        let ty = self.type_of(ty);
        let arguments = self.values(arguments);
        self.construct(ty, &arguments, span)
    }

    #[inline(never)]
    pub(super) fn non_uniform(&mut self, arguments: ast::List<ast::ExprId>, span: Span) -> ExprId {
        let [operand] = self.values(arguments)[..] else {
            return self.refuse(span, span.last(), "'nonuniformEXT' takes one argument");
        };
        let kind = ExprKind::NonUniform(operand);
        self.program.exprs.alloc(Expr {
            kind,
            span,
            anchor: span.last(),
            traits: Traits::NON_UNIFORM,
            ..self.program.exprs[operand]
        })
    }

    #[inline(never)]
    pub(in crate::check) fn construct(&mut self, ty: Ty, arguments: &[ExprId], span: Span) -> ExprId {
        if ty == Ty::Error || self.is_poisoned(arguments) {
            return self.poison(span);
        }
        let only = if let [only] = *arguments { Some((only, self.program.ty(only))) } else { None };
        let built = match (ty, only) {
            _ if arguments.is_empty() => Err("it needs arguments".into()),
            (Ty::Reference(_), Some((only, from @ (Ty::Reference(_) | ADDRESS | ADDRESS_HALVES))))
            | (ADDRESS | ADDRESS_HALVES, Some((only, from @ Ty::Reference(_)))) => {
                if ty == ADDRESS_HALVES || from == ADDRESS_HALVES {
                    self.require_extension(
                        &[EXT_buffer_reference_uvec2],
                        "a cast between a reference and a 'uvec2'",
                        span,
                    );
                }
                Ok(if ty == from { only } else { self.cast(only, ty, span) })
            }
            (Ty::AccelerationStructure, Some((only, ADDRESS | ADDRESS_HALVES))) => Ok(self.cast(only, ty, span)),
            (_, Some((only, _))) if let Some(matrix) = self.program.types.cooperative_matrix(ty) => {
                self.construct_cooperative(ty, matrix, only, span)
            }
            (Ty::Parametric(_), _) if let Some(vector) = self.program.types.long_vector(ty) => {
                self.construct_long(ty, vector, arguments, span)
            }
            (Ty::Numeric(target), _) => self.construct_numeric(target, arguments, span),
            (Ty::Image(image), _) if image.class == ImageClass::Combined => {
                self.combine_sampler(image, arguments, span)
            }
            (Ty::Array(_) | Ty::Struct(_), _) if !self.program.types.contains(ty, Contents::OPAQUE) => {
                self.construct_aggregate(ty, arguments, span)
            }
            (Ty::Image(image), _) if image.class == ImageClass::Texture => {
                Err("here it is a type, and the function is 'texture'".into())
            }
            _ => Err("it has no such constructor".into()),
        };
        built.unwrap_or_else(|why: String| {
            self.refuse(span, span.last(), format!("cannot construct '{}': {why}", self.spell(ty)))
        })
    }

    /// With `-r`, glslang acts as if the extension had been asked for.
    fn specializes_composites(&self, span: Span) -> bool {
        self.has(&[EXT_spec_constant_composites], span) || self.config.has(Switches::RELAXED_ERRORS)
    }

    pub(super) fn add_construct(&mut self, ty: Ty, arguments: &[ExprId], span: Span) -> ExprId {
        let list = self.program.expr_lists.add(arguments);
        self.add(ExprKind::Construct(list), ty, span, span.last())
    }

    fn combine_sampler(&mut self, image: Image, arguments: &[ExprId], span: Span) -> Result<ExprId, String> {
        let texture = Ty::Image(Image { class: ImageClass::Texture, shadow: false, ..image });
        match *arguments {
            [first, second]
                if self.program.ty(first) == texture && matches!(self.program.ty(second), Ty::Sampler { .. }) =>
            {
                Ok(self.add_construct(Ty::Image(image), arguments, span))
            }
            _ => Err(format!("it takes a '{}' and a 'sampler'", self.spell(texture))),
        }
    }

    /// Checks that the arguments give the right number of components, and gives how many of them are needed.
    pub(super) fn count_components(
        &mut self,
        whole: Ty,
        target: Numeric,
        wanted: u32,
        arguments: &[ExprId],
        span: Span,
    ) -> Result<usize, String> {
        let (mut given, mut needed) = (0, 0);
        for &argument in arguments {
            let ty = self.program.ty(argument);
            let vector = self.program.types.long_vector(ty);
            let is_foreign = vector.is_some_and(|vector| vector.is_cooperative) && whole.numeric().is_some();
            let numeric = self
                .program
                .types
                .shape(ty)
                .filter(|_| !is_foreign)
                .ok_or_else(|| format!("'{}' is no scalar, vector or matrix", self.spell(ty)))?;
            let scalars = [numeric.scalar, target.scalar];
            if scalars.contains(&Scalar::Bool) && scalars.iter().any(|scalar| scalar.is_encoded())
                || numeric.is_matrix() && target.scalar.is_encoded()
            {
                return Err(format!("'{}' does not convert to it", self.spell(ty)));
            }
            if target.scalar.is_microscaled() && numeric.scalar != target.scalar && !self.program.is_folded(argument) {
                return Err("only a constant converts to a microscaling format".into());
            }
            if numeric.is_matrix() && target.is_matrix() {
                return if arguments.len() == 1 { Ok(1) } else { Err("a matrix must be its only argument".into()) };
            }
            needed += usize::from(given < wanted);
            // A vector whose size is not known yet is taken to give all that is missing.
            let rest = wanted.saturating_sub(given).max(1);
            given =
                given.saturating_add(vector.map_or(numeric.components(), |vector| vector.fixed_size().unwrap_or(rest)));
        }
        if given < wanted && (given != 1 || !self.program.ty(arguments[0]).is_scalar()) {
            return Err(format!("it has {wanted} components, and the arguments have {given}"));
        }
        if needed < arguments.len() {
            let message = format!("too many arguments: '{}' is full after {needed}", self.spell(whole));
            if let Some(report) = self.offence(Offence::SurplusConstructorArgument, span, message) {
                report.on_line_of(span.last());
            }
        }
        Ok(needed)
    }

    fn construct_numeric(&mut self, target: Numeric, arguments: &[ExprId], span: Span) -> Result<ExprId, String> {
        let ty = Ty::Numeric(target);
        let arguments = &arguments[..self.count_components(ty, target, target.components(), arguments, span)?];
        if let Some(converted) = self.construct_small(target, arguments, span) {
            return Ok(converted);
        }
        let mut converted = Arguments::new();
        for &argument in arguments {
            let argument = self.flatten_matrix(argument, target, span);
            let result = self.convert(argument, target.scalar);
            // Unlike an implicit conversion, an explicit one has its operand's precision.
            if let ExprKind::Convert(operand) = self.program.exprs[result].kind {
                self.derive_precision(result, &[operand, result]);
            }
            converted.push(result);
        }
        if let [only] = converted[..]
            && only != arguments[0]
            && self.program.ty(only) == ty
        {
            self.program.exprs[only].span = span;
            return Ok(only);
        }
        if let Some(scalars) = self.all_scalars(&converted) {
            let source =
                self.program.ty(converted[0]).numeric().filter(|source| source.is_matrix() && target.is_matrix());
            return Ok(self.folded_call(&fold::construct(target, &scalars, source), ty, arguments, span));
        }
        let expr = self.add_construct(ty, &converted, span);
        if converted.len() > 1 {
            self.share_precision(expr, &converted);
        }
        // SPIR-V cannot specialise a conversion between floats and integers. Of the floats, glslang builds only a `vec`.
        let keeps_kind = |&argument: &ExprId| {
            let from = self.program.types.scalar_of(self.program.ty(argument)).unwrap_or(Scalar::Bool);
            from == Scalar::Bool || from.is_float() == target.scalar.is_float()
        };
        let can_specialize = match target.is_matrix() {
            true => arguments.len() > 1 && self.specializes_composites(span),
            false => !target.scalar.is_float() || target.is_vector() && target.scalar == Scalar::F32,
        };
        if can_specialize && arguments.iter().all(keeps_kind) {
            self.specialize(expr, arguments);
        }
        Ok(expr)
    }

    /// Only floats have matrices, so one that is to become anything else first becomes a vector of the target's size.
    pub(super) fn flatten_matrix(&mut self, argument: ExprId, target: Numeric, span: Span) -> ExprId {
        match self.program.ty(argument) {
            Ty::Numeric(matrix) if matrix.is_matrix() && !target.scalar.is_float() => {
                let flat = match target.rows {
                    Numeric::LONG => self.program.types.fixed_long_vector(matrix.scalar, matrix.components()),
                    _ => target.with_scalar(matrix.scalar),
                };
                self.construct(flat, &[argument], span)
            }
            _ => argument,
        }
    }

    /// A type that can only be stored converts only within its own kind, so anything else is built at 32 bits first.
    /// There glslang skips the conversion, and gives invalid code or a wrong constant.
    fn construct_small(&mut self, target: Numeric, arguments: &[ExprId], span: Span) -> Option<ExprId> {
        let (ty, at) = (Ty::Numeric(target), Span::token(span.last()));
        if target.scalar.bits() >= 32 || !self.program.types.contains(ty, self.storage_only(span)) {
            let types = arguments.iter().map(|&argument| self.program.ty(argument));
            let crosses = |from: Scalar| from.is_float() != target.scalar.is_float() || target.scalar == Scalar::Bool;
            if let Some(small) = types.filter_map(Ty::component).find(|&from| from.bits() < 32 && crosses(from)) {
                self.require_arithmetic(Ty::scalar(small), "this conversion of", at);
            }
            return None;
        }
        if target.is_vector() && !arguments.iter().all(|&argument| self.program.ty(argument).is_vector()) {
            self.require_arithmetic(ty, "building a vector from scalars, of", at);
        }
        if let [only] = *arguments
            && let Some(from) = self.program.ty(only).numeric()
        {
            let (source, to) = (from.scalar, target.scalar);
            let narrows = source.is_float() == to.is_float() && source.bits() > to.bits() && source != Scalar::Bool;
            if source == to {
                return None;
            } else if from.same_shape(target)
                && !self.program.is_folded(only)
                && (narrows || source.kind() == to.kind())
            {
                let converted = self.convert(only, to);
                self.program.exprs[converted].traits |= Traits::RESIZES_ONLY;
                return Some(converted);
            }
        }
        let scalar = target.scalar.at_32_bits();
        let widened = self.construct_numeric(Numeric { scalar, ..target }, arguments, span).ok()?;
        Some(self.convert(widened, target.scalar))
    }

    pub(super) fn all_scalars(&self, arguments: &[ExprId]) -> Option<Values> {
        let folded = arguments.iter().all(|&argument| self.program.is_folded(argument));
        let mut scalars = folded.then(Values::new)?;
        arguments
            .iter()
            .filter_map(|&argument| self.program.constant(argument))
            .for_each(|part| scalars.extend_from_slice(part));
        Some(scalars)
    }

    fn construct_aggregate(&mut self, mut ty: Ty, arguments: &[ExprId], span: Span) -> Result<ExprId, String> {
        if let Some(array) = self.program.types.as_array(ty) {
            self.require(&since(300, 120), "an array constructor", Span::token(span.start));
            let size =
                if self.program.types.is_unsized(ty) { ArraySize::Fixed(arguments.len() as u32) } else { array.size };
            let element = self.sized_like(array.element, self.program.ty(arguments[0]));
            ty = self.program.types.array(element, size);
        }
        let types = &self.program.types;
        let (count, parts) =
            types.length(ty).map_or((types.members(ty).len(), "members"), |length| (length as usize, "elements"));
        if count != arguments.len() {
            return Err(format!("it has {count} {parts}, and there are {} arguments", arguments.len()));
        }
        let is_folded = arguments.iter().all(|&argument| self.program.is_folded(argument));
        let most_scalars = if is_folded { limits::ONE_CONSTANT_SCALARS } else { limits::AGGREGATE_SCALARS };
        if !self.require_modest(ty, most_scalars, span)
            || !self.require_arithmetic(ty, "constructing an array or struct of", Span::token(span.last()))
        {
            return Ok(self.poison(span));
        }
        let mut converted = Arguments::new();
        for (index, &argument) in arguments.iter().enumerate() {
            let part = self.part_type(ty, index).unwrap_or(Ty::Error);
            let at = self.program.exprs[argument].span;
            converted.push(self.coerce(
                argument,
                part,
                |from, to| format!("this part must be '{to}', not '{from}'"),
                at,
                if ty.is_array() {
                    self.program.exprs[argument].anchor
                } else {
                    self.line_of_arguments(arguments, span)
                },
            ));
        }
        if self.is_poisoned(&converted) {
            return Ok(self.poison(span));
        }
        if let Some(scalars) = self.all_scalars(&converted) {
            return Ok(self.constant(&scalars, ty, span));
        }
        let expr = self.add_construct(ty, &converted, span);
        if ty.is_array() && converted.len() > 1 {
            self.share_precision(expr, &converted);
        }
        if self.specializes_composites(span) {
            self.specialize(expr, &converted);
        }
        Ok(expr)
    }

    fn part_type(&self, ty: Ty, index: usize) -> Option<Ty> {
        self.program.types.element(ty).or_else(|| Some(self.program.types.members(ty).get(index)?.ty))
    }

    /// The type, with each array size that it leaves out taken from another.
    pub(in crate::check) fn sized_like(&mut self, ty: Ty, model: Ty) -> Ty {
        let Some((array, model)) = self.program.types.as_array(ty).zip(self.program.types.as_array(model)) else {
            return ty;
        };
        let size = if self.program.types.is_unsized(ty) { model.size } else { array.size };
        let element = self.sized_like(array.element, model.element);
        self.program.types.array(element, size)
    }

    /// An expression, or a list that constructs the type.
    pub(in crate::check) fn initializer(&mut self, id: ast::ExprId, ty: Ty, name: u32) -> ExprId {
        let ast::Expr { kind: ast::ExprKind::InitializerList(items), span } = self.tree[id] else {
            return self.value(id);
        };
        self.require(
            &since(NEVER, 420).or(NEVER, 0, &[ARB_shading_language_420pack]),
            "an initialiser list",
            Span::token(span.start),
        );
        let mut parts = Arguments::new();
        for (index, &item) in self.tree[items].iter().enumerate() {
            let part = self.part_type(ty, index).filter(|_| !ty.is_reference());
            let value = self.initializer(item, part.unwrap_or(Ty::Error), name);
            if let (ast::ExprKind::InitializerList(_), Ty::Struct(_)) = (self.tree[item].kind, ty)
                && let Some(member) = self.program.types.members(ty).get(index)
            {
                self.propagate_precision(value, member.qualifiers.precision);
            }
            parts.push(match part.filter(|_| ty.numeric().is_some()) {
                Some(part) => self.listed_component(value, part, self.tree[item].span, name),
                None => value,
            });
        }
        // A wrong count is reported at the variable's name, and a wrong part of an array or struct at the first part.
        let types = &self.program.types;
        let count = if ty.is_array() {
            types.length(ty).map_or(parts.len(), |length| length as usize)
        } else {
            types.members(ty).len()
        };
        let line =
            parts.first().filter(|_| count == parts.len()).map_or(name, |&first| self.program.exprs[first].anchor);
        let list = self.on_line_of(line, |this| this.construct_from_list(ty, &parts, span));
        self.program.exprs[list].anchor = name;
        list
    }

    /// A list should not convert as freely as a constructor, but glslang checks only the scalar type of a vector's parts.
    fn listed_component(&mut self, value: ExprId, part: Ty, span: Span, name: u32) -> ExprId {
        let message = |from: &str, to: &str| format!("this part must be '{to}', not '{from}'");
        let given = self.program.ty(value);
        let passes = |(from, to): (Scalar, Scalar)| part.is_vector() || self.promotes(from, to, span);
        if self.converts(given, part, span) || !given.component().zip(part.component()).is_some_and(passes) {
            return self.coerce(value, part, message, span, name);
        }
        self.offence(Offence::MisshapenListPart, span, message(&self.spell(given), &self.spell(part)));
        value
    }

    fn construct_from_list(&mut self, ty: Ty, parts: &[ExprId], span: Span) -> ExprId {
        match (ty, self.program.types.element_count(ty)) {
            (Ty::Error | Ty::Array(_) | Ty::Struct(_), _) => self.construct(ty, parts, span),
            (Ty::Numeric(numeric), Some(count)) if !numeric.is_scalar() && count as usize == parts.len() => {
                // Unlike a constructor, a list makes no specialisation constant.
                let expr = self.construct(ty, parts, span);
                self.program.exprs[expr].traits -= Traits::SPECIALIZED;
                expr
            }
            _ => self.refuse(
                span,
                span.start,
                format!("a list of {} cannot initialise a '{}'", parts.len(), self.spell(ty)),
            ),
        }
    }
}
