//! Changes one token of a shader.

use fastrand::Rng;

/// Words that can stand for one another, so that most changes get past the parser.
const FAMILIES: &[&str] = &[
    "void bool int uint float double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 dvec2 mat2 mat3 \
     mat4 mat2x3 dmat2 sampler2D isampler2D samplerCube sampler2DShadow sampler2DArray sampler2DMS image2D uimage2D \
     texture2D sampler subpassInput atomic_uint",
    "const in out inout uniform buffer shared flat smooth noperspective centroid sample patch invariant precise \
     highp mediump lowp readonly writeonly coherent volatile restrict attribute varying",
    "location binding set offset align component index std140 std430 packed row_major column_major push_constant \
     constant_id input_attachment_index xfb_offset xfb_buffer xfb_stride stream local_size_x local_size_y_id rgba8 \
     r32f r32ui r32i early_fragment_tests origin_upper_left depth_any triangles points vertices max_vertices",
    "+ - * / % << >> & | ^ && || ^^ < > <= >= == != , = += -= *= /= %= <<= >>= &= |= ^=",
    "++ -- ! ~ - +",
    "0 1 2 3 4 5 16 64 -1 1u 0u 100000 0.0 1.5 1.0lf true false",
    "x y z w xy xx yx xyz zyx xyzw rgb xg st",
    "break continue return discard",
    "if while switch",
    "140 150 330 400 410 420 430 440 450 460 310 320",
    "( ) [ ] { } ; : ? . else case default struct layout for do precision",
];

/// Splits text into tokens, each with the space after it. A comment counts as space.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit();
        let in_word = |next: char| next.is_ascii_alphanumeric() || next == '_' || is_number && next == '.';
        let operators =
            FAMILIES[3..5].iter().flat_map(|family| family.split(' ')).filter(|&sign| rest.starts_with(sign));
        let length = match first {
            _ if skip_space(rest).len() < rest.len() => 0,
            _ if in_word(first) => rest.find(|next| !in_word(next)).unwrap_or(rest.len()),
            _ => operators.map(str::len).max().unwrap_or(first.len_utf8()),
        };
        let after = skip_space(&rest[length..]);
        pieces.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    pieces
}

fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text[2..].split_once(end).map_or("", |parts| parts.1);
    }
}

fn token(piece: &str) -> &str {
    let end = piece.char_indices().find(|&(at, _)| skip_space(&piece[at..]).len() < piece.len() - at);
    &piece[..end.map_or(piece.len(), |end| end.0)]
}

pub fn mutate(text: &str, rng: &mut Rng) -> String {
    let pieces = pieces(text);
    let is_word = |piece: &str| piece.starts_with(|first: char| first.is_ascii_alphanumeric());
    // Most tokens are punctuation, whose loss only tests the parser.
    let candidates = std::iter::repeat_with(|| rng.usize(..pieces.len())).take(3).collect::<Vec<_>>();
    let at =
        candidates.iter().copied().find(|&at| is_word(pieces[at])).filter(|_| rng.u8(..4) > 0).unwrap_or(candidates[0]);
    let old = token(pieces[at]);
    let members = |family: &'static str| family.split_whitespace().collect::<Vec<_>>();
    let family = FAMILIES.iter().map(|family| members(family)).position(|members| members.contains(&old));
    let family = family.or(old.starts_with(|first: char| first.is_ascii_digit()).then_some(5));
    let mut any_of = |family: usize| rng.choice(members(FAMILIES[family])).unwrap_or_default();
    let (relative, qualifier) = (family.map(&mut any_of), any_of(1));
    let stranger =
        rng.choice(FAMILIES).map(|family| members(family)).and_then(|members| rng.choice(members)).unwrap_or_default();
    let names = pieces.iter().map(|piece| token(piece)).filter(|word| is_word(word));
    let other_name = rng.choice(names.collect::<Vec<_>>()).unwrap_or_default();
    let new = match rng.u8(..12) {
        0 => String::new(),
        1 => stranger.into(),
        2 => format!("{stranger} {old}"),
        3..=5 if family.is_some_and(|family| family < 2) => format!("{qualifier} {old}"),
        _ => relative.unwrap_or(other_name).into(),
    };
    format!("{} {new} {}{}", pieces[..at].concat(), &pieces[at][old.len()..], pieces[at + 1..].concat())
}
