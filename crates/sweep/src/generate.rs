//! Random fragment shaders for the optimiser. They are rich in control flow, aggregates and calls, they always end, and
//! they read nothing that is unset. A seed always gives the same one.

use fastrand::Rng;
use triptych_compiler::Stage;

use crate::Result;
use crate::corpus::{self, Specimen};

/// Every function has the same locals, so any form fits anywhere.
const PRELUDE: &str = "#version 450
layout(location = 0) out vec4 colour;
layout(location = 1) out ivec4 counts;
layout(binding = 0) uniform Settings { float level; int steps; };
layout(constant_id = 0) const int TUNED = 3;
struct Inner { vec2 pair; int list[2]; };
struct Outer { float weight; Inner inner; };
int tally = 1;
vec4 glow = vec4(0.5);
";
const LOCALS: &str =
    "int j = INT_START, list[4] = int[](1, 2, i, 4); float y = FLOAT_START; bool b = i > 7; mat2 m = mat2(x);
vec4 v = vec4(x, 2, y, -0.0); Outer o = Outer(x, Inner(vec2(1, y), int[](i, 5)));\n";

/// Each word in capitals stands for one of its forms. The first few of each need nothing more.
#[rustfmt::skip]
const FORMS: &[(&str, usize, &[&str])] = &[
    ("INT_START", 3, &["0", "i", "3"]),
    ("FLOAT_START", 3, &["0.0", "x", "1.5"]),
    ("INDEX", 4, &["0", "1", "2", "3", "INT & 3"]),
    ("INT_PLACE", 6, &["i", "j", "j", "tally", "o.inner.list[0]", "o.inner.list[1]", "list[INDEX]"]),
    ("FLOAT_PLACE", 8, &["x", "y", "v.y", "glow.z", "o.weight", "o.inner.pair.x", "m[1].x", "v.w", "v[INDEX]"]),
    ("INT", 10, &[
        "0", "1", "-1", "2", "7", "i", "j", "steps", "TUNED", "INT_PLACE", "(INT + INT)", "(INT - INT)", "(INT * INT)",
        "(INT & INT)", "(INT | INT)", "(INT ^ INT)", "(INT >> 1)", "(INT / 3)", "(- INT)", "(~INT)", "min(INT, INT)",
        "(BOOL ? INT : INT)", "int(BOOL)", "int(clamp(FLOAT, -9.0, 9.0))", "int(uint(INT) % 5u)", "CALL",
    ]),
    ("FLOAT", 9, &[
        "0.0", "-0.0", "1.0", "0.1", "-2.5", "x", "y", "level", "FLOAT_PLACE", "(FLOAT + FLOAT)", "(FLOAT - FLOAT)",
        "(FLOAT * FLOAT)", "(FLOAT / 3.0)", "(- FLOAT)", "sin(FLOAT)", "fract(FLOAT)", "mix(FLOAT, FLOAT, 0.3)",
        "float(INT & 15)", "(BOOL ? FLOAT : FLOAT)", "dot(VECTOR, VECTOR)", "length(VECTOR)", "VECTOR[INDEX]",
    ]),
    ("VECTOR", 4, &[
        "v", "glow", "vec4(1)", "vec4(1, 2, 3, 4)", "vec4(FLOAT)", "vec4(FLOAT, VECTOR.zx, FLOAT)", "VECTOR.wzxx",
        "vec4(VECTOR.xy, VECTOR.zw)", "vec4(VECTOR.xyz, FLOAT)", "(VECTOR + VECTOR)", "(VECTOR * FLOAT)",
        "(BOOL ? VECTOR : VECTOR)", "vec4(m * o.inner.pair, m[0])",
    ]),
    ("BOOL", 4, &[
        "true", "false", "b", "(i < 9)", "(INT < INT)", "(INT == INT)", "((INT & 1) == 0)", "(FLOAT < FLOAT)",
        "(FLOAT != FLOAT)", "(BOOL && BOOL)", "(BOOL || BOOL)", "(!BOOL)", "any(lessThan(VECTOR, VECTOR))",
    ]),
    ("BOUND", 5, &["0", "1", "2", "3", "(i & 3)"]),
    ("HINT", 3, &["", "", "[[unroll]]"]),
    ("STATEMENT", 9, &[
        "INT_PLACE = INT;", "INT_PLACE += INT;", "tally = tally * 3 + INT;", "FLOAT_PLACE = FLOAT;", "FLOAT_PLACE += FLOAT;",
        "v = VECTOR;", "v.zx = VECTOR.xy;", "b = BOOL;", "OTHER", "if (BOOL) { BODY }", "if (BOOL) { BODY } else { BODY }",
        "if (BOOL) { BODY JUMP }", "if (BOOL) { JUMP } else { BODY }", "if (BOOL) { BODY JUMP } else { JUMP }",
        "HINT for (int k = 0; k < BOUND; k++) { j += k; list[k] ^= j; LOOP }",
        "for (int k = 0; k < BOUND; k += 1 + (INT & 1)) { LOOP }",
        "{ int k = 3; while (--k > 0 && BOOL) { LOOP } }", "{ int k = 0; do { LOOP } while (++k < BOUND); }",
        "do { LOOP } while (false);", "for (int k = 0;;) { if (k++ > 1) { break; } LOOP }",
        "switch (INT & 3) { case 0: CASE break; case 1: CASE default: CASE break; case 2: CASE }",
        "switch (INT) { default: CASE }",
    ]),
    ("OTHER", 6, &[
        "o.inner = Inner(VECTOR.yw, int[](INT, INT));", "{ Outer p = o; p.weight = FLOAT; o.inner.list[1]++; o = BOOL ? p : o; }",
        "glow += VECTOR;", "m = m * mat2(0.5, FLOAT, 0, 1);", "{ int t = i; i = j; j = t; }", "j = CALL;",
    ]),
];

#[derive(Clone, Copy)]
struct Surroundings {
    depth: u32,
    can_break: bool,
    can_continue: bool,
}

struct Generator {
    rng: Rng,
    /// How many functions are there to call.
    functions: usize,
}

pub fn specimen(seed: u64) -> Result<Specimen> {
    let flags = ["-V --target-env vulkan1.0", "-V --target-env vulkan1.3"][(seed % 2) as usize];
    corpus::compile(&format!("seed {seed}"), &shader(seed), Stage::Fragment, flags)
}

pub fn shader(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), functions: 0 };
    let outside = Surroundings { depth: 0, can_break: false, can_continue: false };
    let mut text = PRELUDE.replacen('\n', "\n#extension GL_EXT_control_flow_attributes : require\n", 1);
    for index in 0..generator.rng.usize(1..4) {
        let body = generator
            .expand(&format!("{LOCALS}BODY BODY glow += v; return j + list[2] + o.inner.list[1] + INT;"), outside);
        text += &format!("int f{index}(int i, inout float x) {{\n{body}\n}}\n");
        generator.functions += 1;
    }
    let last = generator.functions - 1;
    text + &format!(
        "void main() {{
    float x = gl_FragCoord.y / 8.0;
    int first = f{last}(int(gl_FragCoord.x), x);
    float slope = dFdx(x);
    counts = ivec4(first, f0(4, x), tally, floatBitsToInt(min(slope, 1e9)));
    colour = glow + x;
}}\n"
    )
}

impl Generator {
    fn expand(&mut self, form: &str, around: Surroundings) -> String {
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let mut text = String::new();
        for piece in form.split_inclusive(|letter| !is_name(letter)) {
            let word = piece.trim_end_matches(|letter| !is_name(letter));
            text += &self.replace(word, around);
            text += &piece[word.len()..];
        }
        text
    }

    fn replace(&mut self, word: &str, around: Surroundings) -> String {
        let deeper = Surroundings { depth: around.depth + 1, ..around };
        match word {
            "BODY" => String::from_iter((0..self.rng.u32(1..3)).map(|_| self.replace("STATEMENT", around) + "\n")),
            "LOOP" => self.replace("BODY", Surroundings { can_break: true, can_continue: true, ..around }),
            "CASE" => self.replace("STATEMENT", Surroundings { can_break: true, ..around }),
            "JUMP" => match self.rng.u8(..40) {
                0..14 if around.can_break => "break;".into(),
                14..28 if around.can_continue => "continue;".into(),
                39 => "discard;".into(),
                _ => self.expand("return INT;", deeper),
            },
            "CALL" if self.functions == 0 => "j".into(),
            "CALL" => {
                let callee = self.rng.usize(..self.functions);
                self.expand(&format!("f{callee}(INT, FLOAT_PLACE)"), deeper)
            }
            _ => {
                let Some(&(_, simple, forms)) = FORMS.iter().find(|row| row.0 == word) else { return word.into() };
                let count = if self.rng.u32(..5) < around.depth { simple } else { forms.len() };
                let form = forms[self.rng.usize(..count)];
                self.expand(form, deeper)
            }
        }
    }
}
