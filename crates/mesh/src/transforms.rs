//! What the name of a matrix says that it does.

use triptych_inputs::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Object,
    World,
    View,
    Clip,
}

/// From the first space to the second.
pub type Span = [Space; 2];

pub const MODEL: Span = [Space::Object, Space::World];
pub const VIEW: Span = [Space::World, Space::View];
pub const PROJECTION: Span = [Space::View, Space::Clip];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transform {
    /// It always goes towards clip space. `None` for a name such as `matrix`, which does not say.
    pub span: Option<Span>,
    pub is_inverse: bool,
    pub is_transposed: bool,
    /// Whether it is for normals.
    pub is_normal: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// The space that it names in `worldToView`, and the step that it names in `modelView`.
    Stage(Space, Span),
    To,
    From,
    Inverse,
    Transpose,
    InverseTranspose,
    Normal,
    Filler,
}

const VOCABULARY: [(&str, Meaning); 11] = [
    ("model object obj local m", Meaning::Stage(Space::Object, MODEL)),
    ("world w", Meaning::Stage(Space::World, MODEL)),
    ("view camera cam eye v", Meaning::Stage(Space::View, VIEW)),
    ("projection project proj perspective persp clip screen ndc p", Meaning::Stage(Space::Clip, PROJECTION)),
    ("to", Meaning::To),
    ("from", Meaning::From),
    ("inverse inverted inv", Meaning::Inverse),
    ("transposed transpose", Meaning::Transpose),
    ("it", Meaning::InverseTranspose),
    ("normals normal norm n", Meaning::Normal),
    ("matrix matrices mat mtx transformation transform trans xform space", Meaning::Filler),
];

/// A matrix with one of these in its name is not the camera's.
const OTHERS: &str =
    "light lights shadow sun texture tex uv color colour bone bones joint joints skin bind tangent tbn";

/// Reads a word such as `modelviewproj` or `mvp` as the entries of the vocabulary that make it up, the longest first.
fn spell(mut word: &str) -> Option<Vec<Meaning>> {
    let mut meanings = Vec::new();
    while !word.is_empty() {
        let entries = VOCABULARY.iter().flat_map(|row| row.0.split(' ').map(|entry| (entry, row.1)));
        let (entry, meaning) =
            entries.filter(|(entry, _)| word.starts_with(entry)).max_by_key(|(entry, _)| entry.len())?;
        word = &word[entry.len()..];
        meanings.push(meaning);
    }
    Some(meanings)
}

impl Transform {
    pub fn named(words: &Words) -> Option<Transform> {
        let spelt = |words: &[String]| Vec::from_iter(words.iter().filter_map(|word| spell(word)).flatten());
        let is_telling = |meanings: &Vec<Meaning>| meanings.iter().any(|meaning| *meaning != Meaning::Filler);
        // The `m` of `mView` only says that it is a matrix.
        let unprefixed = words.all().split_first().filter(|(first, _)| *first == "m").map(|(_, rest)| spelt(rest));
        let meanings = unprefixed.filter(is_telling).unwrap_or_else(|| spelt(words.all()));
        if meanings.is_empty() || words.include(OTHERS) {
            return None;
        }
        let has = |meaning| meanings.contains(&meaning);
        let stages = Vec::from_iter(meanings.iter().filter_map(|meaning| match *meaning {
            Meaning::Stage(space, step) => Some((space, step)),
            _ => None,
        }));
        let ends = match stages[..] {
            [(from, _), .., (to, _)] if has(Meaning::To) => Some([from, to]),
            [(to, _), .., (from, _)] if has(Meaning::From) => Some([from, to]),
            _ => stages.iter().map(|stage| stage.1).reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]),
        };
        let is_backwards = ends.is_some_and(|[from, to]| from > to);
        Some(Transform {
            span: ends.map(|[from, to]| [from.min(to), from.max(to)]),
            is_inverse: is_backwards != (has(Meaning::Inverse) || has(Meaning::InverseTranspose)),
            is_transposed: has(Meaning::Transpose) || has(Meaning::InverseTranspose),
            is_normal: has(Meaning::Normal),
        })
    }

    /// Whether it takes positions towards the picture.
    pub fn is_plain(self) -> bool {
        !self.is_inverse && !self.is_transposed && !self.is_normal
    }
}
