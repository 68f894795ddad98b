//! The usual ways to construct a scalar, a vector or a matrix. GLSL takes any arguments that have enough components.

use crate::syntax::TypeName;
use crate::types::{Numeric, Scalar, Ty};

/// Each parameter's type and name.
type Form = Vec<(Ty, String)>;

/// Every way to cut these components into runs, the one of single components first.
fn cuts(scalar: Scalar, components: &str) -> Vec<Form> {
    if components.is_empty() {
        return vec![Vec::new()];
    }
    let starting_with = |length: usize| {
        let (run, rest) = components.split_at(length);
        let first = (Ty::vector(scalar, length as u8), run.to_owned());
        cuts(scalar, rest).into_iter().map(move |form| [vec![first.clone()], form].concat())
    };
    (1..=components.len()).flat_map(starting_with).collect()
}

pub(super) fn forms(name: &str) -> Vec<Form> {
    let Some(TypeName::Numeric { scalar, columns, rows }) = TypeName::parse(name) else { return Vec::new() };
    let (numeric, one) = (Numeric { scalar, columns, rows }, Ty::vector(scalar, 1));
    if numeric.is_matrix() {
        let by_column = (0..columns).map(|column| (Ty::vector(scalar, rows), format!("column{column}")));
        let by_number = (0..columns).flat_map(|column| (0..rows).map(move |row| (one, format!("c{column}r{row}"))));
        let (diagonal, other) = ((one, "diagonal".into()), (Ty::Numeric(numeric), "other".into()));
        vec![by_column.collect(), by_number.collect(), vec![diagonal], vec![other]]
    } else if numeric.is_vector() {
        let mut forms = cuts(scalar, &"xyzw"[..usize::from(rows).min(4)]);
        forms.sort_by_key(|form| (form.len() != usize::from(rows), form.len() == 1, form.len()));
        forms.insert(1, vec![(one, "all".into())]);
        forms
    } else {
        vec![vec![(one, "value".into())]]
    }
}
