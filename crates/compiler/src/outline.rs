//! What the reducer needs to know of a text. It is no part of the released interface.

use triptych_glsl::name::Names;
use triptych_glsl::source::Sources;
use triptych_glsl::syntax::Tree;
use triptych_glsl::tokens::{Span, Tokens};
use triptych_glsl::types::Numeric;

use crate::check::check;
use crate::read::{Read, Reader};
use crate::{Options, Source};

pub struct Outline {
    pub tokens: Tokens,
    pub tree: Tree,
    pub names: Names,
    pub sources: Sources,
    /// Whether the preprocessor or the parser has reported an error, so that the tree may lack some of the text.
    pub is_broken: bool,
}

/// The syntax of a text that includes no other.
pub fn outline(source: &Source<'_>, options: &Options) -> Outline {
    let include = &mut |_: crate::Include<'_>| None;
    let dialect = options.dialect.unwrap_or_else(|| check(&[*source], options, include).first.dialect);
    let mut reader = Reader::new(options, Some(dialect), include);
    let Read { tokens, tree, diagnostics, .. } = reader.read(source);
    Outline { tokens, tree, names: reader.names, sources: reader.sources, is_broken: diagnostics.has_errors() }
}

/// The type of each expression that is a scalar, a vector or a matrix. It comes before that of any conversion of it.
pub fn numeric_types(source: &Source<'_>, options: &Options) -> Vec<(Span, Numeric)> {
    let checked = check(&[*source], options, &mut |_| None);
    let expressions = checked.stages.iter().flat_map(|(_, program)| program.exprs.values());
    expressions.filter_map(|expression| Some((expression.span, expression.ty.numeric()?))).collect()
}
