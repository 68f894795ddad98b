//! The compiler's answers about one position in the source.

use crate::places::Places;
use triptych_pipeline::Insight;
use triptych_protocol::{
    Complete, Completion, Cursor, Explain, Explanation, FindDefinition, ListOverloads, Overload, Place,
};

fn insight(Cursor { program, file, position }: &Cursor) -> (Insight, Places) {
    let places = Places::new(program);
    let insight = places.offset(*file, *position).map(|offset| triptych_pipeline::assist(program, *file, offset));
    (insight.unwrap_or_default(), places)
}

pub fn complete(Complete(cursor): &Complete) -> Vec<Completion> {
    let found = insight(cursor).0.completions.into_iter();
    found.map(|each| Completion { label: each.label, detail: each.detail, is_declared: each.is_declared }).collect()
}

pub fn explain(Explain(cursor): &Explain) -> Option<Explanation> {
    let (insight, places) = insight(cursor);
    let found = insight.explanation?;
    Some(Explanation { range: places.of(Some(found.location))?.range, code: found.code, value: found.value })
}

pub fn list_overloads(ListOverloads(cursor): &ListOverloads) -> Vec<Overload> {
    let found = insight(cursor).0.overloads.into_iter();
    found.map(|each| Overload { before: each.before, active: each.active, after: each.after }).collect()
}

pub fn find_definition(FindDefinition(cursor): &FindDefinition) -> Option<Place> {
    let (insight, places) = insight(cursor);
    places.of(insight.explanation?.definition)
}
