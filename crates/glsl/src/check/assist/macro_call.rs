//! The macro whose arguments the cursor is in. Expansion leaves no token of such a call, so it is found in the text.

use super::signature::{pieces, split};
use super::surroundings::word_at;
use super::{Overload, Surroundings};
use crate::check::Checker;
use crate::diagnostic::Location;

/// Each parenthesis that is open at the end of `text`, the innermost first, with the number of commas after it.
fn open_parentheses(text: &str) -> Vec<(usize, usize)> {
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut at = 0;
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        let length_to = |end: &str| text[at + 2..].find(end).map_or(rest.len(), |found| 2 + found + end.len());
        let mut length = 1;
        match rest {
            [b'/', b'/', ..] => length = length_to("\n"),
            [b'/', b'*', ..] => length = length_to("*/"),
            [b'(', ..] => open.push((at, 0)),
            [b')', ..] => _ = open.pop(),
            [b',', ..] => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
            [b';' | b'{' | b'}', ..] => open.clear(),
            _ => {}
        }
        at += length;
    }
    open.reverse();
    open
}

impl Checker<'_> {
    /// `None` unless the innermost call is that of a macro with parameters.
    pub(super) fn macro_overload(&self, around: &Surroundings<'_>) -> Option<Overload> {
        let (sources, file) = (around.sources, around.word.file);
        let before = sources.files().get(file as usize)?.text.get(..around.word.start as usize)?;
        let callee = |(open, commas): (usize, usize)| {
            let word = word_at(before, file, before[..open].trim_end().len() as u32);
            (word.start < word.end).then_some((word, commas))
        };
        let (word, commas) = open_parentheses(before).into_iter().find_map(callee)?;
        let (definition, whole) = self.macro_at(word, around).filter(|(definition, _)| *definition != word)?;
        let (parameters, _) =
            sources.text(Location { start: definition.end, ..whole }).strip_prefix('(')?.split_once(')')?;
        let parameters: Vec<_> =
            parameters.split(',').map(|name| name.trim_matches(['\\', ' ', '\t', '\r', '\n'])).collect();
        let pieces = pieces(format!("#define {}", sources.text(word)), parameters.iter().map(|&name| name.into()));
        Some(split(&pieces, parameters.len(), commas))
    }
}
