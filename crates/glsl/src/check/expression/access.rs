//! Indexing, members, swizzles and `.length()`.

use super::name::nearest;
use crate::builtins::{Availability, NEVER, since};
use crate::check::Checker;
use crate::extension::Extension::*;
use crate::fold::Values;
use crate::hir::{BinaryOp, Expr, ExprId, ExprKind, Swizzle, Traits};
use crate::name::Name;
use crate::rules::{Offence, Rule};
use crate::syntax::Ident;
use crate::tokens::Span;
use crate::types::{ArraySize, Contents, Flags, Scalar, Storage, Ty};

const PACK_420: Availability = since(NEVER, 420).or(NEVER, 0, &[ARB_shading_language_420pack]);
const DYNAMIC_RESOURCES: Availability =
    since(320, 400).or(310, 150, &[EXT_gpu_shader5, OES_gpu_shader5, ARB_gpu_shader5]);

const SWIZZLE_SETS: [&[u8; 4]; 3] = [b"xyzw", b"rgba", b"stpq"];

fn parse_swizzle(text: &str, size: u8) -> Result<Swizzle, String> {
    let set = SWIZZLE_SETS.into_iter().find(|set| set.contains(&text.as_bytes()[0])).unwrap_or(SWIZZLE_SETS[0]);
    let position = |letter: u8| set.iter().position(|&known| known == letter).map(|position| position as u8);
    match text.bytes().find(|&letter| position(letter).is_none_or(|position| position >= size)) {
        None if text.len() > 4 => Err(format!("the swizzle '{text}' has more than four components")),
        None => Ok(text.bytes().filter_map(position).collect()),
        Some(letter) if set.contains(&letter) => {
            Err(format!("there is no '{}' in a value of {size} components", char::from(letter)))
        }
        Some(letter) if SWIZZLE_SETS.iter().any(|set| set.contains(&letter)) => {
            Err(format!("the swizzle '{text}' mixes 'xyzw', 'rgba' and 'stpq'"))
        }
        Some(_) => Err(format!("'{text}' is not a swizzle, and a vector has no other members")),
    }
}

impl Checker<'_> {
    #[inline(never)]
    pub(in crate::check) fn index(&mut self, base: ExprId, index: ExprId, span: Span, token: u32) -> ExprId {
        if self.is_poisoned(&[base, index]) {
            return self.poison(span);
        }
        let (ty, index_ty) = (self.program.ty(base), self.program.ty(index));
        if !index_ty.is_integer_scalar() {
            let Expr { span, anchor, .. } = self.program.exprs[index];
            return self.refuse(span, anchor, format!("an index must be an integer, not '{}'", self.spell(index_ty)));
        }
        self.require_arithmetic(index_ty, "an index of", Span::token(token));
        if ty.is_reference() {
            return self.binary(BinaryOp::Add, base, index, span, token);
        }
        let is_wide = index_ty.component().is_some_and(|scalar| scalar.bits() == 64);
        if is_wide {
            self.require_extension(&[EXT_shader_64bit_indexing], "an index of 64 bits", Span::token(token));
        }
        let Some(element) = self.program.types.element(ty) else {
            return self.refuse(
                span,
                token,
                format!("cannot index a '{}', which is no array, matrix or vector", self.spell(ty)),
            );
        };
        if !ty.is_array() {
            self.require_arithmetic(ty, "indexing a vector of", Span::token(token));
        }
        if let ExprKind::Variable(variable) = self.program.exprs[base].kind {
            self.untouched_io.retain(|&other| other != variable);
        }
        let Some(position) = self.program.constant_integer(index) else {
            self.check_dynamic_index(base, span, token);
            self.check_webgl_index(base, index);
            if self.program.is_folded(base) && self.is_too_long_for_one_constant(ty) {
                return self.index_by_rows(base, index, span, token);
            }
            return self.access(ExprKind::Index(base, index), element, &[base, index], span, token);
        };
        let is_specialized = matches!(self.program.types.as_array(ty).map(|array| array.size), Some(ArraySize::Specialized(size, _))
            if !matches!(self.program.exprs[size].kind, ExprKind::Variable(_)));
        let count = self.program.types.element_count(ty).filter(|_| !is_specialized);
        let is_runtime = count.is_none() && self.is_runtime_sized(base);
        let end = count.map_or(
            if is_runtime || is_specialized { if is_wide { i64::MAX } else { 1 << 32 } } else { i32::MAX.into() },
            i64::from,
        );
        if !(0..end).contains(&position) {
            return self.refuse(span, token, format!("the index {position} is outside '{}'", self.spell(ty)));
        }
        if position > 0 && self.built_in_of(base) == Some(spirv::BuiltIn::SampleMask) {
            return self.refuse(span, token, "a sample mask has one element, which holds all 32 samples");
        }
        if let Some(slot) = self.program.types.open_slot(ty) {
            let needed = (position as u32).saturating_add(1);
            slot.used = slot.used.max(needed);
            if let Some(id) = self.program.declared_qualifiers(base).and_then(|declared| declared.built_in) {
                let name = self.names.intern(id.row().name);
                self.check_array_bound(name, needed, span);
            }
        }
        let kind = match self.program.exprs[base].kind {
            // Where the size is not known, a constant is one number throughout.
            constant @ ExprKind::Constant(_) if matches!(ty, Ty::Parametric(_)) && count.is_none() => constant,
            ExprKind::Constant(values) => {
                let size = self.program.types.components(element);
                ExprKind::Constant(values.slice(size.saturating_mul(position as u32), size))
            }
            _ => ExprKind::Index(base, index),
        };
        self.access(kind, element, &[base, index], span, token)
    }

    /// A part of `operands[0]`, with its precision.
    fn access(&mut self, kind: ExprKind, ty: Ty, operands: &[ExprId], span: Span, token: u32) -> ExprId {
        let expr = self.add(kind, ty, span, token);
        self.program.exprs[expr].precision = self.program.exprs[operands[0]].precision;
        self.specialize(expr, operands);
        self.inherit_non_uniform(expr, operands);
        expr
    }

    fn check_dynamic_index(&mut self, base: ExprId, span: Span, token: u32) {
        let (ty, at) = (self.program.ty(base), Span::token(token));
        let root = self.program.root(base);
        let storage = root.map(|root| self.program.variables[root].storage());
        let is_named = !matches!(self.program.exprs[base].kind, ExprKind::Swizzle(..));
        let is_output_vector =
            storage == Some(Storage::Out) && is_named && self.follows(Rule::OutputVectorsAreIndexedAsArrays);
        if !ty.is_array() && !is_output_vector {
            return;
        }
        let element = self.program.types.base(ty);
        let is_resource =
            element.is_opaque() || self.program.types.is_block(ty) && storage.is_some_and(Storage::is_resource);
        if self.program.types.is_unsized(ty) {
            if is_resource {
                self.require_extension(
                    &[EXT_nonuniform_qualifier],
                    "a variable index into an array of resources without a size",
                    at,
                );
            } else if !self.is_runtime_sized(base) && self.built_in_of(base) != Some(spirv::BuiltIn::SampleMask) {
                self.error(span, "an array needs a size before it can take a variable index").on_line_of(token);
                return;
            }
            let is_mask = self.built_in_of(base) == Some(spirv::BuiltIn::SampleMask);
            if let Some(slot) = self.program.types.open_slot(ty) {
                slot.runtime = !is_mask;
            }
        }
        if self.program.types.is_block(ty) && storage == Some(Storage::Buffer) && self.version.is_es() {
            self.error(span, "in ESSL an array of buffer blocks needs a constant index").on_line_of(token);
        } else if self.program.types.is_block(ty) && storage == Some(Storage::Uniform) && self.version.at_least(150, 0)
        {
            self.require(&DYNAMIC_RESOURCES, "a variable index into an array of uniform blocks", at);
        } else if self.program.types.contains(element, Contents::SAMPLER)
            && element.is_opaque()
            && self.version.number >= 130
        {
            self.require(&DYNAMIC_RESOURCES, "a variable index into an array of samplers or images", at);
        } else if self.version.at_least(NEVER, 300)
            && storage == Some(Storage::Out)
            && self.config.stage == crate::config::Stage::Fragment
            && self.built_in_of(base).is_none()
        {
            self.error(span, "in ESSL a fragment output needs a constant index").on_line_of(token);
        }
    }

    /// Whether it is the last member of a buffer.
    fn is_runtime_sized(&self, array: ExprId) -> bool {
        let ExprKind::Member(block, index) = self.program.exprs[array].kind else { return false };
        let members = self.program.types.members(self.program.ty(block));
        let storage = members[index as usize].qualifiers.storage;
        let block = self.program.types.as_struct(self.program.ty(block)).and_then(|found| found.block);
        let allowed = storage == Storage::Buffer
            || block.is_some_and(|block| block.has(Flags::HEAP_BLOCK))
            || storage == Storage::Uniform
                && self.has(&[EXT_uniform_buffer_unsized_array], self.program.exprs[array].span);
        allowed && index as usize + 1 == members.len()
    }

    #[inline(never)]
    pub(super) fn field(&mut self, base: ExprId, field: Ident, span: Span) -> ExprId {
        match self.program.ty(base) {
            Ty::Error => self.poison(span),
            Ty::Numeric(numeric) if !numeric.is_matrix() => match self.read_swizzle(field, numeric.rows) {
                Ok(swizzle) => {
                    if numeric.is_scalar() {
                        self.require(&PACK_420, "a swizzle of a scalar", field.span());
                    }
                    self.swizzle(base, swizzle, span)
                }
                Err(message) => self.refuse(field.span(), field.token, message),
            },
            ty => match self.program.types.members(ty).iter().position(|member| self.is_named(member.name, field.name))
            {
                Some(index) => self.member(base, index as u32, span),
                None => self.refuse_member(ty, field, span),
            },
        }
    }

    fn is_named(&self, member: Name, wanted: Name) -> bool {
        member == wanted || self.is_relaxed() && self.text(member).trim_matches(['/', '*']) == self.text(wanted)
    }

    #[cold]
    fn refuse_member(&mut self, ty: Ty, field: Ident, span: Span) -> ExprId {
        if self.tree.skipped_names.binary_search(&field.name).is_err() {
            let name = self.text(field.name);
            let message = format!("'{}' has no member '{name}'", self.spell(ty));
            let members = self.program.types.members(ty).iter().map(|member| self.text(member.name));
            let similar = self.may_suggest().then(|| nearest(name, members)).flatten();
            let note = similar.map(|similar| format!("did you mean '{similar}'?"));
            let report = self.error(field.span(), message);
            note.map(|note| report.note(note));
        }
        self.poison(span)
    }

    pub(in crate::check) fn member(&mut self, base: ExprId, index: u32, span: Span) -> ExprId {
        let types = &self.program.types;
        let members = types.members(self.program.ty(base));
        let member = &members[index as usize];
        let (name, ty, qualifiers) = (member.name, member.ty, member.qualifiers);
        let kind = match self.program.exprs[base].kind {
            ExprKind::Constant(values) => {
                let start = members[..index as usize].iter().map(|member| types.components(member.ty)).sum();
                ExprKind::Constant(values.slice(start, types.components(ty)))
            }
            _ => ExprKind::Member(base, index),
        };
        if let Some(id) = qualifiers.built_in {
            self.require_named(&id.row().availability, name, Span::token(span.last()));
            let block = self.program.types.as_struct(self.program.ty(base)).and_then(|block| block.name);
            if block.is_some_and(|block| self.text(block).ends_with("NV")) {
                self.require_extension(&[NV_mesh_shader], "this block", span);
            }
        }
        let expr = self.add(kind, ty, span, span.last());
        self.program.exprs[expr].precision = qualifiers.precision;
        self.program.exprs[expr].traits.set(Traits::NON_UNIFORM, qualifiers.has(Flags::NON_UNIFORM));
        self.inherit_non_uniform(expr, &[base]);
        expr
    }

    fn read_swizzle(&mut self, field: Ident, size: u8) -> Result<Swizzle, String> {
        let whole = self.text(field.name);

        let named =
            whole.trim_end_matches(|letter: char| !SWIZZLE_SETS.iter().any(|set| set.contains(&(letter as u8))));
        if named.len() == whole.len() || whole.len() > 4 || !self.tolerates(Offence::UnknownSwizzleLetters) {
            return parse_swizzle(whole, size);
        }
        let named = if named.is_empty() { "x" } else { named };
        let swizzle = parse_swizzle(named, size).or_else(|_| parse_swizzle(whole, size))?;
        let message =
            format!("'{whole}' is not a swizzle: glslang reads it as '{named}', and other compilers refuse it");
        self.offence(Offence::UnknownSwizzleLetters, field.span(), message);
        Ok(swizzle)
    }

    pub(in crate::check) fn swizzle(&mut self, base: ExprId, swizzle: Swizzle, span: Span) -> ExprId {
        let Ty::Numeric(numeric) = self.program.ty(base) else { return base };
        let ty = Ty::vector(numeric.scalar, swizzle.components().len() as u8);
        if ty.is_vector() {
            self.require_arithmetic(ty, "a swizzle of", Span::token(span.last()));
        }
        if let Some(values) = self.program.constant(base) {
            let values: Values = swizzle.components().iter().map(|&component| values[usize::from(component)]).collect();
            return self.constant(&values, ty, span);
        }
        let kind = match *swizzle.components() {
            [_] if numeric.is_scalar() => return base,
            _ if numeric.is_scalar() => ExprKind::Construct(self.program.expr_lists.add(&[base])),
            [only] => ExprKind::Index(base, self.integer(only.into(), Ty::INT, span)),
            _ => ExprKind::Swizzle(base, swizzle),
        };
        self.access(kind, ty, &[base], span, span.last())
    }

    #[inline(never)]
    pub(super) fn method(&mut self, base: ExprId, method: Ident, arguments: usize, span: Span) -> ExprId {
        let (ty, at) = (self.program.ty(base), method.span());
        if ty == Ty::Error {
            return base;
        }
        let is_wide = self.text(method.name) == "length64";
        if self.text(method.name) != "length" && !is_wide || self.program.types.element(ty).is_none() {
            return self.refuse(
                at,
                method.token,
                format!("'{}' has no method '{}'", self.spell(ty), self.text(method.name)),
            );
        }
        if arguments > 0 {
            return self.refuse(span, span.last(), "'.length()' takes no arguments");
        }
        let length = self.length(base, at, span);
        if !is_wide {
            return length;
        }
        self.require_extension(&[EXT_shader_64bit_indexing], "'.length64()'", at);
        match self.program.exprs[length].kind {
            kind @ ExprKind::Length(_) if ty.is_array() => self.add(kind, Ty::scalar(Scalar::I64), span, span.last()),
            _ => self.convert(length, Scalar::I64),
        }
    }

    fn length(&mut self, base: ExprId, at: Span, span: Span) -> ExprId {
        let ty = self.program.ty(base);
        if matches!(ty, Ty::Parametric(_)) {
            let length = self.add(ExprKind::Length(base), Ty::INT, span, span.last());
            let is_constant = self.program.types.cooperative_matrix(ty).is_some_and(|matrix| matrix.is_first_edition());
            self.program.exprs[length].traits.set(Traits::SPECIALIZED, is_constant);
            return length;
        }
        if ty.is_array() {
            self.require(&since(300, 120), "'.length()'", at);
        } else {
            self.require(&PACK_420, "'.length()' of a vector or matrix", at);
        }
        if let Some(ArraySize::Specialized(size, _)) = self.program.types.as_array(ty).map(|array| array.size) {
            return self.program.exprs.alloc(Expr { span, ..self.program.exprs[size] });
        }
        let is_mask = self.version.is_es() && self.built_in_of(base) == Some(spirv::BuiltIn::SampleMask);
        match self.program.types.element_count(ty).or(is_mask.then_some(1)) {
            Some(count) => self.integer(count.into(), Ty::INT, span),
            None if self.program.is_behind_reference(base) => {
                self.refuse(span, span.last(), "an array behind a reference has no known length")
            }
            None if self.is_runtime_sized(base)
                && self.program.declared_qualifiers(base).is_some_and(|member| member.storage == Storage::Buffer) =>
            {
                self.program.types.open_slot(ty).into_iter().for_each(|slot| slot.runtime = true);
                self.add(ExprKind::Length(base), Ty::INT, span, span.last())
            }
            None => self.refuse(span, span.last(), "an array needs a size before '.length()' can give it"),
        }
    }
}
