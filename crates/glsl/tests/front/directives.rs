use triptych_glsl::extension::Extension;
use triptych_glsl::preprocess::print;
use triptych_glsl::version::{self, Version};

use crate::*;

#[test]
fn one_branch_of_a_group_is_read() {
    expands("#if 0\n#if 1/0\na\n#else\nb\n#endif\n#bad\n#elif 1\nc\n#elif 1/0\nd\n#else\ne\n#endif", "c");
    expands("#define A\n#ifdef A\na\n#endif\n#ifndef A\nb\n#else\nc\n#endif", "a c");
}

#[test]
fn conditions_compute_as_c_does() {
    for condition in ["1 + 2 * 3 == 7", "-1 >> 1 < 0", "!defined X && defined(N)", "(N | 4) % 4 == 3", "~0 == -1", "!X"]
    {
        expands(&format!("#define N 3\n#if {condition}\nyes\n#endif"), "yes");
    }
    for condition in ["(1", "1 / 0", "1.0", "1 2", "defined", "1 ? 2 : 3"] {
        preprocessed(&format!("#if {condition}\n#endif")).has_errors(&["1: "]);
    }
    preprocessed("#version 310 es\n#if 0 && X\n#elif X\n#endif").has_errors(&["3: 'X' is not a macro"]);
}

#[test]
fn groups_must_balance() {
    preprocessed("#endif\n#if 1\n#else\n#else\n").has_errors(&["1: #endif has no", "4: #else cannot", "5: an #endif"]);
}

#[test]
fn line_renumbers_and_renames() {
    expands("#line 10 3\n__LINE__ __FILE__\n#line 20\n\n__LINE__ __FILE__", "10 3 21 3");
    expands("#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line 1 \"x.h\"\n__FILE__", "\"x.h\"");
    expands("#version 150\n#line 10\n__LINE__", "11");
    let unit = preprocessed("#extension GL_GOOGLE_cpp_style_line_directive : enable\n#line 7 \"x.h\"\n#error no  way");
    assert_eq!(unit.has_errors(&["7: #error no  way"]).diagnostics[0].reported_at, Some(("x.h".into(), 7)));
}

#[test]
fn an_included_file_has_its_own_lines() {
    let unit = preprocessed("#extension GL_GOOGLE_include_directive : enable\na\n#include <two lines.h>\nb");
    assert_eq!(unit.spelt(), "a first second b");
    assert_eq!(unit.diagnostics[0].reported_at, Some(("two lines.h".into(), 2)));
    preprocessed("#include \"none.h\"").has_errors(&["1: #include needs", "1: cannot find the included file 'none.h'"]);
}

#[test]
fn the_preamble_and_the_common_file_come_first() {
    let common = Some(("common", "A\n#define B 2"));
    let input = Input { name: "t", text: "#version 300 es\nB", preamble: "#define A 1", common, version: None };
    let unit = read_input(&input, Dialect::Shadertoy, false);
    assert_eq!(unit.has_errors(&[]).spelt(), "1 2");
    assert_eq!(unit.sources.files()[0].name, "t");
}

#[test]
fn extensions_hold_from_their_line_on_and_bring_others() {
    let unit = preprocessed("a\n#extension GL_KHR_shader_subgroup_vote : warn\nb\n#extension all : disable\nc");
    let enabled = [0, 1, 2].map(|token| unit.tokens.is_enabled(Extension::KHR_shader_subgroup_basic, token));
    assert_eq!(enabled, [false, true, false]);
    let requested: Vec<_> = unit.tokens.requested.iter().map(Extension::name).collect();
    assert_eq!(requested, ["GL_KHR_shader_subgroup_basic", "GL_KHR_shader_subgroup_vote"]);
}

#[test]
fn extensions_that_cannot_be_had_are_refused() {
    preprocessed("#extension GL_a : enable\n#extension GL_a : require\n#extension GL_EXT_ray_tracing : enable")
        .has_errors(&["2: there is no extension", "3: GL_EXT_ray_tracing needs SPIR-V 1.4"]);
    parsed("#extension GL_ARB_bindless_texture : require\ntaskNV out T { int i; };")
        .has_errors(&["1: GL_ARB_bindless_texture cannot be compiled to SPIR-V"]);
}

#[test]
fn the_version_line_is_checked() {
    for line in ["130", "140 core", "310", "300 es", "450 compatibility", "450 es", "455", "450 core x", "x"] {
        assert!(!preprocessed(&format!("#version {line}")).errors().is_empty(), "{line}");
    }
    preprocessed("// a\n#version 450 core").has_errors(&[]);
    preprocessed("// a\n#version 310 es").has_errors(&["2: in ESSL"]);
    preprocessed("a\n#version 450").has_errors(&["2: #version must come before"]);
    read("#version 150", Dialect::OpenGl, false).has_errors(&["1: SPIR-V for OpenGL needs"]);
    read("\n#version 300 es", Dialect::WebGl, false).has_errors(&[]);
}

#[test]
fn the_version_is_found_outside_comments_only() {
    let found = version::scan("/*\n#version 100\n*/ // #version 110\n # version 310 es");
    assert_eq!(found.map(|line| line.version), Some(Version::new(310)));
    assert_eq!(version::scan("void main() {} // é"), None);
}

#[test]
fn printing_keeps_lines_and_the_directives_that_matter() {
    let text = "#version 450\n#define F(a) a+1\n#pragma debug(on)\n  if(x) f (F(2)) ;\n#line 9\n y";
    let input = Input { name: "t", text, ..Input::default() };
    let (printed, ..) = print(&input, &config(Dialect::Driver), &mut |_, _, _| None);
    assert_eq!(printed.unwrap(), "#version 450\n\n#pragma debug(on)\n  if (x) f(2 + 1);\n#line 9\n y\n\n");
}

#[test]
fn what_a_directive_lacks_is_reported_on_the_next_line_and_shown_on_its_own() {
    for directive in ["#define", "#define F(a", "#extension GL_a :", "#line", "#if 1 +", "#ifdef", "#error"] {
        let end = if directive.starts_with("#if") { "#endif" } else { "" };
        let unit = preprocessed(&format!("{directive}\n{end}"));
        assert_eq!(unit.has_errors(&["2: "]).diagnostics[0].location.unwrap().start as usize, directive.len());
    }
}

#[test]
fn only_browsers_count_the_version_as_defined() {
    let text = "#if defined(__VERSION__)\nyes\n#endif";
    assert_eq!([Dialect::Vulkan, Dialect::WebGl].map(|dialect| read(text, dialect, false).spelt()), ["", "yes"]);
}

#[test]
fn skipped_text_still_has_its_comments_strings_and_joined_lines() {
    let skips = |text: &str| expands(&format!("#version 450\n#if 0\n{text}\n#else\nread\n#endif\nafter"), "read after");
    skips("a /*\n#else\n*/ b");
    skips("a \"/*\" b");
    skips("a // /*");
    skips("a \\\n#else");
    skips("a #else");
    skips("#define A /*\n#endif\n*/");
    expands("#if 0\na\n/* b */ #  el\\\nse // c\nread\n#endif", "read");
}
