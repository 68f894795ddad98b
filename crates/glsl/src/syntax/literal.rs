//! Literals, and the versions and extensions that their suffixes need.

use super::parser::Parser;
use super::{ExprKind, Scalar};
use crate::extension::Extension::*;
use crate::lex::number::{self, Number};
use crate::tokens::Span;
use crate::version::NEVER;

impl Parser<'_> {
    pub(super) fn number(&mut self) -> ExprKind {
        let text = self.names.text(self.token().name);
        let span = Span::token(self.bump());
        let (kind, scalar) = match number::value(text) {
            Ok(Number::Integer(value, scalar)) => (ExprKind::Int(value, scalar), scalar),
            Ok(Number::Float(value, scalar)) => (ExprKind::Float(value, scalar), scalar),
            Err(fault) => {
                self.diagnostics.error(span, format!("'{text}': {fault}"));
                return ExprKind::Error;
            }
        };
        if !matches!(scalar, Scalar::I32 | Scalar::F32) {
            self.check_suffix(scalar, span);
        }
        kind
    }

    fn check_suffix(&mut self, scalar: Scalar, span: Span) {
        let version = self.tokens.version;
        let (feature, extensions): (_, &[_]) = match scalar {
            Scalar::I16 | Scalar::U16 => {
                ("a 16-bit integer literal", &[EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16])
            }
            Scalar::I64 | Scalar::U64 => {
                ("a 64-bit integer literal", &[EXT_shader_explicit_arithmetic_types_int64, ARB_gpu_shader_int64])
            }
            Scalar::F16 => {
                ("a 16-bit float literal", &[EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float])
            }
            Scalar::F64 if !version.at_least(400, NEVER) => {
                ("a double literal", &[ARB_gpu_shader_fp64, ARB_vertex_attrib_64bit])
            }
            _ if scalar.is_microscaled() => ("this literal", scalar.extension()),
            Scalar::U32 if !version.at_least(130, 300) => {
                let needed = if version.is_es() { "#version 300 es" } else { "#version 130" };
                self.diagnostics.error(span, format!("an unsigned literal needs {needed}")).missing(needed);
                return;
            }
            _ => return,
        };
        let is_wide = matches!(scalar, Scalar::I64 | Scalar::U64);
        if version.is_es() && scalar != Scalar::F16 {
            self.diagnostics.error(span, format!("{feature} does not exist in ESSL"));
        } else if is_wide && version.number < 400 {
            self.diagnostics.error(span, format!("{feature} needs #version 400")).missing("#version 400");
        } else {
            self.tokens.require(extensions, feature, span, self.diagnostics);
        }
    }

    pub(super) fn string(&mut self) -> ExprKind {
        let spelling = self.word();
        self.tokens.require(
            &[EXT_debug_printf, EXT_abort, EXT_spirv_intrinsics],
            "a string",
            spelling.span(),
            self.diagnostics,
        );
        let mut characters = self.names.text(spelling.name).chars().peekable();
        while characters.any(|character| character == '\\') {
            let is_valid = match characters.next() {
                Some('x') => characters.peek().is_some_and(char::is_ascii_hexdigit),
                letter => letter.is_some_and(|letter| "abfnrtv'\"?\\01234567".contains(letter)),
            };
            if !is_valid {
                self.diagnostics.error(spelling.span(), "the string has an unknown escape sequence");
            }
        }
        ExprKind::String(spelling.name)
    }
}
