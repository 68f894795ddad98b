use triptych_glsl::extension::Extension;
use triptych_glsl::lex::{TokenKind, string_value};
use triptych_glsl::syntax::{Expr, TypeName};

use crate::*;

#[test]
fn tokens_are_as_long_as_they_can_be() {
    expands("a+++b<<=c^^d>>>=e", "a ++ + b <<= c ^^ d >> >= e");
    expands("0x1e+2 1.e-3f.5 2.0.xx 1uu", "0x1e + 2 1.e-3f .5 2.0 . xx 1u u");
}

#[test]
fn a_continuation_can_split_any_token() {
    expands("ab\\\ncd +\\\r\n= 1.\\\n5e\\\n+\\\n2 // x \\\n hidden\n end", "abcd += 1.5e+2 end");
    preprocessed("#version 330\n#define A \\\n 1").has_errors(&["2: continuing a line"]);
}

#[test]
fn every_line_ending_counts_once() {
    preprocessed("\u{feff}a\r\nb\rc\n/* \n */ @").has_errors(&["5: '@'"]);
}

#[test]
fn pasted_characters_are_named() {
    parsed("int\u{a0}a;\nint b = 1 \u{2212} 2; // \u{201c}fine\u{201d}\n#if 0\nit's skipped\n#endif")
        .has_errors(&["1: found a no-break space (U+00A0)", "2: found a typographic dash (U+2212)"]);
    preprocessed("\u{201c}").has_errors(&["1: found a curly quote"]);
}

#[test]
fn literals_have_their_values_and_types() {
    let unit = parsed(
        "#extension GL_EXT_shader_explicit_arithmetic_types : enable
        int a[] = {017, 0xFFu, 4294967295, 1l, 18446744073709551615UL, 2s, 3us, .5, 1e2F, 1.lf, 2.hf};",
    );
    let literals: Vec<String> =
        unit.has_errors(&[]).tree.all::<Expr>()[..11].iter().map(|e| format!("{:?}", e.kind)).collect();
    assert_eq!(
        literals.join(" "),
        "Int(15, I32) Int(255, U32) Int(4294967295, I32) Int(1, I64) Int(18446744073709551615, U64) Int(2, I16) \
         Int(3, U16) Float(0.5, F32) Float(100.0, F32) Float(1.0, F64) Float(2.0, F16)"
    );
}

#[test]
fn bad_literals_are_refused() {
    for literal in ["09", "0x", "4294967296", "1e", "1f", "1l", "1s", "1.hf", "\"text\""] {
        parsed(&format!("int a = {literal};")).has_errors(&["1: "]);
    }
    parsed("#version 330\nfloat a = 1.lf;").has_errors(&["2: a double literal needs"]);
}

#[test]
fn strings_have_escapes() {
    assert_eq!(string_value(r#""a\n\"\x41\101\\""#), "a\n\"AA\\");
    parsed("#extension GL_EXT_debug_printf : enable\nint a = f(\"\\\\8\");\nint b = f(\"\\xZ\");")
        .has_errors(&["3: the string has"]);
}

#[test]
fn keywords_follow_the_version_and_extensions() {
    let is_name = |text: &str, dialect| {
        let unit = read(text, dialect, false);
        unit.has_errors(&[]).tokens.list.iter().map(|token| token.kind == TokenKind::Identifier).collect::<Vec<_>>()
    };
    assert!(is_name("#version 420\nbuffer", Dialect::Vulkan)[0]);
    assert!(!is_name("#version 430\nbuffer", Dialect::Vulkan)[0]);
    assert!(is_name("texture2D", Dialect::OpenGl)[0]);
    assert!(!is_name("texture2D", Dialect::Vulkan)[0]);
    assert_eq!(is_name("uint sample layout smooth filter", Dialect::WebGl)[..5], [true; 5]);
    let text = "int64_t\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\nint64_t
        #extension all : disable\nint64_t";
    assert_eq!(is_name(text, Dialect::Vulkan)[..3], [true, false, true]);
}

#[test]
fn a_reserved_name_is_reported_once() {
    parsed("float half = 1.;\nfloat b = half;").has_errors(&["1: 'half' is a reserved word"]);
    parsed("#extension GL_EXT_function_control_attributes : enable\n[[inline]] void f();").has_errors(&[]);
}

#[test]
fn type_names_are_read_from_their_shape() {
    for word in ["usampler2DMSArray", "f16samplerCubeArrayShadow", "i64imageBuffer", "isubpassInputMS", "texture2DRect"]
    {
        assert!(matches!(TypeName::parse(word), Some(TypeName::Opaque(opaque)) if opaque.to_string() == word));
    }
    assert!(matches!(TypeName::parse("dmat2x3"), Some(TypeName::Numeric { columns: 2, rows: 3, .. })));
    for word in
        ["imat2", "vec5", "isampler2DShadow", "sampler3DArray", "image", "texture", "i64sampler2D", "textureSize"]
    {
        assert_eq!(TypeName::parse(word), None, "{word}");
    }
}

#[test]
fn every_extension_is_found_by_its_name() {
    for &extension in Extension::ALL {
        assert_eq!(Extension::from_name(extension.name()), Some(extension));
    }
}

#[test]
fn names_are_dense_and_survive_growth() {
    let mut names = Names::default();
    let all: Vec<_> = (0..5000).map(|index| names.intern(&format!("n{index}"))).collect();
    for (index, name) in all.into_iter().enumerate() {
        assert_eq!((name.index(), names.get(&format!("n{index}"))), (index + 1, Some(name)));
    }
    assert_eq!(names.get("other"), None);
}
