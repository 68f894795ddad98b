//! `$` marks the cursor.

use triptych_glsl::check::assist::{Insight, assist};
use triptych_glsl::name::Names;
use triptych_glsl::preprocess::preprocess;
use triptych_glsl::report::Diagnostics;
use triptych_glsl::source::Sources;
use triptych_glsl::syntax::parse;

const PRELUDE: &str = "#define TAU (2.0 * 3.25)
#define BLEND(low, high) (low + high)
struct Light { vec3 color; float power; };
const vec2 half_size = vec2(8, 6) / 2.0;
uniform Scene { Light lights[2]; };
float shade(Light light, out vec3 glow) { return 1.0; }
";

fn ask_at(options: &str, text: &str, offset: usize) -> Insight {
    let (config, mut names, mut sources) = (crate::config(options), Names::default(), Sources::default());
    let diagnostics = &mut Diagnostics::default();
    let tokens = preprocess(
        &crate::input("t", text, &config),
        &config,
        &mut |_, _, _| None,
        &mut names,
        &mut sources,
        diagnostics,
    );
    let tree = parse(&tokens, &names, diagnostics);
    assist(&tokens, tree, &config, &mut names, &sources, (0, offset as u32))
}

fn ask(options: &str, text: &str) -> Insight {
    ask_at(options, &text.replace('$', ""), text.find('$').unwrap())
}

fn in_main(body: &str) -> String {
    format!("{PRELUDE}void main() {{ {body} }}")
}

/// Each word must be offered, or with a `!` before it must not.
#[track_caller]
fn offers(options: &str, text: &str, words: &str) {
    let completions = ask(options, text).completions;
    for word in words.split(' ') {
        let is_offered = completions.iter().any(|completion| completion.label == word.trim_start_matches('!'));
        assert_eq!(is_offered, !word.starts_with('!'), "{word}");
    }
}

#[test]
fn names_in_scope_are_offered() {
    offers("frag", &in_main("int early; { int gone; } ea$ int late;"), "early shade lights TAU Light !gone !late");
    offers("frag", &in_main("for (int i = 0; i < $; i++) {}"), "i");
    offers("frag", &in_main("if (true) { int inner; $ }"), "inner");
    offers("frag", &in_main("int first = 1, second = $;"), "first");
    offers("frag", "void f(int given) { int local; sin($", "given local");
    offers("frag", "void f(int given) {} $", "f !given");
}

#[test]
fn built_ins_follow_the_version_the_stage_and_the_extensions() {
    offers("frag", "$", "gl_FragCoord dFdx texture uvec2 sampler2DShadow while !gl_Position !subgroupElect !f16vec2");
    offers("vert", "#extension GL_KHR_shader_subgroup_basic : enable\n$", "gl_Position subgroupElect !dFdx");
    offers("frag webgl", "$", "texture2D gl_FragColor varying !texture !uvec2");
    offers("frag shadertoy", "$", "iTime iChannel0");
    offers("comp", "layout($", "local_size_x std430 rgba8 !max_vertices !sin");
}

#[test]
fn members_and_swizzles_follow_a_dot() {
    offers("frag", &in_main("lights[0].$"), "color power !x !sin");
    offers("frag", &in_main("float a = 1.0 + lights[int(TAU) - 6].color.x$ * ;"), "x xyz rgb !w");
    offers("frag", &in_main("if (true) (half_size * 2.0).$"), "xy !z");
    offers("frag", &in_main("sin(normalize(gl_FragCoord).$"), "xyzw");
    offers("frag", &in_main("lights.$"), "length !color");
}

#[test]
fn the_overloads_of_the_open_call_are_listed() {
    let first = |body| {
        ask("frag", &in_main(body))
            .overloads
            .first()
            .map(|found| format!("{}<{}>{}", found.before, found.active, found.after))
    };
    assert_eq!(first("shade(lights[0], $").unwrap(), "float shade(Light light, <out vec3 glow>)");
    assert_eq!(first("mix(half_size, vec2(1, (2)), $);").unwrap(), "vec2 mix(vec2, vec2, <vec2>)");
    assert_eq!(first("texture($").unwrap(), "vec4 texture(<sampler2D>, vec2)");
    assert_eq!(first("Light($").unwrap(), "Light(<vec3 color>, float power)");
    assert_eq!(first("sin(1.0) + $"), None);

    assert_eq!(first("vec3($").unwrap(), "vec3(<float x>, float y, float z)");
    assert_eq!(first("vec4(lights[0].color, $").unwrap(), "vec4(vec3 xyz, <float w>)");
    assert_eq!(first("mat2(half_size, $").unwrap(), "mat2(vec2 column0, <vec2 column1>)");
    assert_eq!(first("int($").unwrap(), "int(<int value>)");

    assert_eq!(first("BLEND($").unwrap(), "#define BLEND(<low>, high)");
    assert_eq!(first("BLEND (sin(1.0) /* , */, (2.0 + $));").unwrap(), "#define BLEND(low, <high>)");
    assert_eq!(first("BLEND(1.0, sin($1.0));").unwrap(), "float sin(<float>)");
    assert_eq!(first("BLEND(1.0, 2.0) + $"), None);
}

#[test]
fn names_and_operators_are_explained_with_their_values() {
    let explain = |body| {
        let found = ask("frag", &in_main(body)).explanation?;
        Some(found.value.map_or(found.code.clone(), |value| format!("{} = {value}", found.code)))
    };
    assert_eq!(explain("broken +; half_$size;").unwrap(), "const vec2 half_size = vec2(4.0, 3.0)");
    assert_eq!(explain("half_size.$y;").unwrap(), "float = 3.0");
    assert_eq!(explain("lights[1].$power;").unwrap(), "float power");
    assert_eq!(explain("1u $+ 2u;").unwrap(), "uint = 3u");
    assert_eq!(explain("$max(1, 2);").unwrap(), "int max(int, int) = 2");
    assert_eq!(explain("const int $row[] = {1, 2};").unwrap(), "const int[2] row = int[2](1, 2)");
    assert_eq!(explain("1.0 + T$AU;").unwrap(), "#define TAU (2.0 * 3.25) = 6.5");
    assert_eq!(explain("$gl_FragCoord;").unwrap(), "in vec4 gl_FragCoord");
    assert_eq!(explain("$unknown;"), None);
}

#[test]
fn a_use_leads_to_its_declaration() {
    let follows = |body| {
        let text = in_main(body);
        Some(text[ask("frag", &text).explanation?.definition?.start as usize..][..9].to_owned())
    };
    assert_eq!(follows("vec3 v; $shade(lights[0], v);").unwrap(), "shade(Lig");
    assert_eq!(follows("lights[0].$color;").unwrap(), "color; fl");
    assert_eq!(follows("$Light other;").unwrap(), "Light { v");
    assert_eq!(follows("$TAU;").unwrap(), "TAU (2.0 ");
    assert_eq!(follows("int shade = 1; $shade;").unwrap(), "shade = 1");
    assert_eq!(follows("$gl_FragCoord;"), None);
}

#[test]
fn every_position_of_half_written_text_has_an_answer() {
    let text = in_main("for (int i;;) é.x[(TAU, .length()); } ) {");
    for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)).step_by(3) {
        let insight = ask_at("frag", &text[..end], end.saturating_sub(1));
        assert!(insight.explanation.is_none_or(|found| found.location.end as usize <= end));
    }
}
