//! Replacements of text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// Ranges of bytes, each with what takes its place. They are replaced together or not at all.
#[derive(Clone)]
pub struct Edit(Vec<(Range<usize>, String)>);

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Edit {
        Edit(vec![(range, text.into())])
    }

    pub fn and(mut self, other: Edit) -> Edit {
        self.0.extend(other.0);
        self
    }
}

/// Sorts by the first range of each. The search goes backwards, so it meets an outer part before those inside it.
pub fn in_order(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.0.first().map(|(range, _)| (range.end, Reverse(range.start))));
    edits
}

/// An edit that overlaps a later one is left out.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut taken: BTreeMap<usize, (usize, &str)> = BTreeMap::new();
    for Edit(parts) in edits.iter().rev() {
        let is_free =
            |range: &Range<usize>| taken.range(..range.end).next_back().is_none_or(|(_, (end, _))| *end <= range.start);
        if parts.iter().all(|(range, _)| is_free(range)) {
            taken.extend(parts.iter().map(|(range, new)| (range.start, (range.end, new.as_str()))));
        }
    }
    let mut edited = String::new();
    let mut at = 0;
    for (start, (end, new)) in taken {
        // A range can also lie inside another of its own edit.
        if let Some(kept) = text.get(at..start) {
            // The spaces keep the new text from joining its neighbours into one token.
            edited.extend([kept, " ", new, " "]);
            at = end;
        }
    }
    edited + text.get(at..).unwrap_or_default()
}
