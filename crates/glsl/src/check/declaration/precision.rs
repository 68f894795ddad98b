//! Precision qualifiers, and their defaults.

use crate::check::Checker;
use crate::config::{Stage, Switches};
use crate::rules::Offence;
use crate::syntax::{self as ast, QualifierWord};
use crate::tokens::Span;
use crate::types::{Dim, Image, ImageClass, Precision, Scalar, Ty};

pub(super) fn precision_of(word: QualifierWord) -> Option<Precision> {
    match word {
        QualifierWord::LowP => Some(Precision::Low),
        QualifierWord::MediumP => Some(Precision::Medium),
        QualifierWord::HighP => Some(Precision::High),
        _ => None,
    }
}

/// The type whose default precision this one shares, if it has a precision at all.
fn family(ty: Ty) -> Option<Ty> {
    match ty {
        Ty::Numeric(numeric) if numeric.scalar == Scalar::F32 => Some(Ty::FLOAT),
        Ty::Numeric(numeric) => numeric.scalar.has_precision().then_some(Ty::INT),
        Ty::Image(image) if image.class == ImageClass::Texture => {
            Some(Ty::Image(Image { class: ImageClass::Combined, ..image }))
        }
        Ty::Image(_) | Ty::Sampler { .. } | Ty::AtomicCounter => Some(ty),
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn precision_statement(&mut self, word: QualifierWord, ty: ast::Id<ast::TypeSpec>) {
        let (span, ty) = (self.tree[ty].span, self.type_of(ty));
        let precision = precision_of(word).unwrap_or_default();
        match family(ty).filter(|&family| family == ty || ty.is_opaque()) {
            Some(Ty::AtomicCounter) => {
                _ = self.error_if(precision != Precision::High, span, "an atomic counter can only be 'highp'")
            }
            Some(family) => self.defaults.precisions.push((family, precision)),
            None => {
                _ = self.error_if(ty != Ty::Error, span, "a default precision is for 'float', 'int' or an opaque type")
            }
        }
    }

    fn initial_precision(&self, family: Ty) -> Precision {
        let is_fragment = self.config.stage == Stage::Fragment;
        match family {
            _ if !self.version.is_es() => Precision::High,
            Ty::Image(Image {
                class: ImageClass::Combined,
                scalar: Scalar::F32,
                dim: Dim::D2 | Dim::Cube | Dim::External,
                arrayed: false,
                multisampled: false,
                shadow: false,
            }) => Precision::Low,
            // Shadertoy's own text starts with 'precision highp' statements.
            _ if self.config.dialect == crate::config::Dialect::Shadertoy => Precision::High,
            Ty::Image(_) | Ty::Sampler { .. } => Precision::None,
            Ty::FLOAT if is_fragment => Precision::None,
            Ty::INT if is_fragment => Precision::Medium,
            _ => Precision::High,
        }
    }

    /// The precision of a declaration: the one written, or else the default for its type.
    pub(super) fn resolve_precision(&mut self, written: Precision, ty: Ty, span: Span) -> Precision {
        let base = self.program.types.base(ty);
        if !self.defaults.obeys_precision || base == Ty::Error {
            return Precision::None;
        }
        // A cooperative matrix or a long vector takes no default.
        if matches!(base, Ty::Parametric(_)) && self.program.types.scalar_of(base).is_some_and(Scalar::has_precision) {
            return written;
        }
        let Some(family) = family(base) else {
            if written != Precision::None {
                self.error(span, format!("'{}' cannot have a precision", self.spell(base)));
            }
            return Precision::None;
        };
        self.error_if(
            family == Ty::AtomicCounter && written.is_relaxed(),
            span,
            "an atomic counter can only be 'highp'",
        );
        let stated = self.defaults.precisions.iter().rfind(|default| default.0 == family).map(|default| default.1);
        let precision = written.or(stated.unwrap_or_else(|| self.initial_precision(family)));
        if precision != Precision::None {
            return precision;
        }
        let name = self.spell(family);
        if let Some(report) =
            self.offence(Offence::MissingPrecision, span, format!("'{name}' has no default precision here"))
        {
            report.note(format!("add 'precision highp {name};'"));
        }
        // One report is enough for the scope.
        let assumed = if self.config.has(Switches::RELAXED_ERRORS) { Precision::Medium } else { Precision::High };
        self.defaults.precisions.push((family, assumed));
        assumed
    }
}
