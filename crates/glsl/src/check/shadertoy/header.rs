//! What Shadertoy declares beyond its documented uniforms: a prototype of `mainImage`, `st_assert`, and `iCh0` to `iCh3`.

use super::VEC4;
use crate::check::Checker;
use crate::fold::Value;
use crate::hir::{BinaryOp, Control, ExprId, Function, FunctionId, Variable, VariableId};
use crate::name::Name;
use crate::syntax::{self as ast, Ident};
use crate::tokens::Span;
use crate::types::{Precision, Qualifiers, Scalar, Storage, Ty};

/// The colour of a pixel in which an assertion of kind 0, 1, 2 or any other has failed. The last of these wins.
const FAILURE_COLORS: [[f64; 4]; 4] =
    [[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0], [0.0, 0.0, 1.0, 1.0], [1.0, 1.0, 0.0, 1.0]];

fn highp(storage: Storage) -> Qualifiers {
    Qualifiers { precision: Precision::High, ..Qualifiers::new(storage) }
}

impl Checker<'_> {
    /// For a call of a name that the source has not declared. Gives `None` if it is left to be called as any other.
    pub(in crate::check) fn shadertoy_call(
        &mut self,
        callee: Ident,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<ExprId> {
        match self.text(callee.name) {
            "mainImage" => self.declare_main_image(callee.name, callee.span()),
            "st_assert" => return Some(self.assertion(arguments, span)),
            _ => {}
        }
        None
    }

    fn declare_main_image(&mut self, name: Name, span: Span) {
        if self.overloads.contains_key(&name) {
            return;
        }
        let parameters = [(VEC4, Storage::OutParameter), (Ty::vector(Scalar::F32, 2), Storage::InParameter)];
        let parameters = parameters.map(|(ty, storage)| Variable::new(None, ty, highp(storage), span, self.unit));
        let parameters = parameters.map(|parameter| self.program.variables.alloc(parameter)).into();
        let prototype = self.add_void_function(name, parameters, span);
        self.overloads.entry(name).or_default().push(prototype);
    }

    /// A function that has no text of its own, and as yet no body.
    pub(super) fn add_void_function(&mut self, name: Name, parameters: Vec<VariableId>, span: Span) -> FunctionId {
        self.program.functions.alloc(Function {
            name,
            result: Ty::Void,
            result_qualifiers: Qualifiers::new(Storage::Global),
            parameters,
            body: None,
            control: Control::default(),
            span,
            close: span.start,
            unit: self.unit,
            calls: Vec::new(),
            merged_into: None,
        })
    }

    /// `st_assert(holds, kind)` is `failed |= uint(holds == false) << min(uint(kind), 3u)`.
    fn assertion(&mut self, arguments: &[ExprId], span: Span) -> ExprId {
        let types: Vec<Ty> = arguments.iter().map(|&argument| self.program.ty(argument)).collect();
        let kind = match types[..] {
            [Ty::BOOL] => self.integer(0, Ty::INT, span),
            [Ty::BOOL, Ty::INT] => arguments[1],
            _ => {
                self.error_if(
                    !types.contains(&Ty::Error),
                    span,
                    "'st_assert' takes a 'bool', and then an optional 'int'",
                );
                return self.poison(span);
            }
        };
        let token = span.last();
        let no = self.zero(Ty::BOOL, span);
        let fails = self.binary(BinaryOp::Equal, arguments[0], no, span, token);
        let bit = self.construct(Ty::UINT, &[fails], span);

        let kind = self.construct(Ty::UINT, &[kind], span);
        let last_kind = self.integer(FAILURE_COLORS.len() as i64 - 1, Ty::UINT, span);
        let min = self.names.intern("min");
        let shift = self.call_function(min, &mut [kind, last_kind], span, span);
        let bit = self.binary(BinaryOp::ShiftLeft, bit, shift, span, token);

        let failed =
            self.failed_assertion.unwrap_or_else(|| self.temporary("failed", Ty::UINT, highp(Storage::Global), span));
        self.failed_assertion = Some(failed);
        let failed = self.variable(failed, span);
        self.assign(Some(BinaryOp::BitOr), failed, bit, span, token)
    }

    /// If the shader makes assertions: what `main` does before `mainImage`, and what it does to the colour afterwards.
    pub(super) fn assertion_steps(&mut self, color: VariableId, span: Span) -> (Option<ExprId>, Vec<ExprId>) {
        let Some(failed) = self.failed_assertion else { return (None, Vec::new()) };
        let paint = |(kind, failure_color): (usize, [f64; 4])| {
            let [failed, target, kept] = [failed, color, color].map(|variable| self.variable(variable, span));
            let bit = self.integer(1 << kind, Ty::UINT, span);
            let has_failed = self.binary(BinaryOp::GreaterEqual, failed, bit, span, span.start);
            let failure_color = self.constant(&failure_color.map(Value::Float), VEC4, span);
            let chosen = self.select([has_failed, failure_color, kept], span, span.start);
            self.assign(None, target, chosen, span, span.start)
        };
        let painting = FAILURE_COLORS.into_iter().enumerate().map(paint).collect();
        (self.start_at_zero(failed), painting)
    }

    /// A member of `iCh0` to `iCh3`, each of which holds a channel's uniforms again.
    pub(in crate::check) fn channel_member(&mut self, base: ast::ExprId, field: Ident, span: Span) -> Option<ExprId> {
        let ast::ExprKind::Name(name) = self.tree[base].kind else { return None };
        let &[b'i', b'C', b'h', digit @ b'0'..=b'3'] = self.text(name).as_bytes() else { return None };
        if self.scopes.get(name).is_some() {
            return None;
        }
        let channel = digit - b'0';
        let array = match self.text(field.name) {
            "size" => "iChannelResolution",
            "time" => "iChannelTime",
            "loaded" => return Some(self.integer(1, Ty::INT, span)),
            "sampler" => {
                let sampler = self.named_built_in(&format!("iChannel{channel}"), span)?;
                return Some(self.variable(sampler, span));
            }
            _ => {
                self.error(field.span(), "a channel has the members 'sampler', 'size', 'time' and 'loaded'");
                return Some(self.poison(span));
            }
        };
        let array = self.named_built_in(array, span)?;
        let array = self.variable(array, span);
        let index = self.integer(channel.into(), Ty::INT, span);
        Some(self.index(array, index, span, field.token))
    }
}
