use triptych_glsl::syntax::{Declarator, Function};

use crate::*;

#[test]
fn independent_errors_are_each_reported_once() {
    parsed(
        "void f() {
            a = (1 + ;
            if (a b) { c = ]; } else { d; }
            for (int i = 0, i < 2; i++) { e; }
            g(1, 2
        }
        void h(int a, ) { i; }
        struct S { int 1; float b; } s;
        void main() { j k l; }",
    )
    .has_errors(&["2: ", "3: expected ')'", "3: expected an expression", "4: ", "6: ", "7: ", "8: ", "9: "]);
}

#[test]
fn a_missing_semicolon_loses_nothing() {
    let unit = parsed("void main() {\nfloat a = 1.\nfloat b = a;\n}");
    assert_eq!(unit.has_errors(&["3: expected ';'"]).tree.all::<Declarator>().len(), 2);
    assert_eq!(unit.sources.text(unit.diagnostics[0].notes[0].location.unwrap()), "1.");
}

#[test]
fn a_missing_brace_ends_at_the_next_function() {
    let unit = parsed("void f() { if (a) { b;\nvoid main() { c; }");
    assert_eq!(unit.has_errors(&["2: expected '}'"]).tree.all::<Function>().len(), 2);
}

#[test]
fn an_extra_brace_is_one_error() {
    parsed("void f() { a; }\nb = 1;\nif (c) { d; }\nreturn; }\nvoid main() {}").has_errors(&["2: "]);
}

#[test]
fn names_in_skipped_text_are_remembered() {
    let unit = parsed("float a b, c;\nfloat d;");
    let skipped = |name| unit.tree.skipped_names.contains(&unit.names.get(name).unwrap());
    assert_eq!(["c", "d"].map(skipped), [true, false]);
}

#[test]
fn a_keyword_that_is_off_points_to_its_extension() {
    let unit = parsed("void main() { int a = 1; nonuniformEXT int b; }");
    assert_eq!(unit.diagnostics[0].missing.as_deref(), Some("GL_EXT_nonuniform_qualifier"));
}

#[test]
fn every_prefix_of_a_shader_gives_at_most_one_error() {
    let text = "layout(binding = 0) uniform B { vec2 a[2]; } b; struct S { int c; };
        S f(in S s, int[2] d) { for (;;) { if (s.c > 1) break; else d[0] = int[](1)[0] > 0 ? 1 : 2; } return s; }";
    for end in 0..text.len() {
        let errors = parsed(&text[..end]).errors();
        assert!(errors.len() <= 1, "{}: {errors:?}", &text[..end]);
    }
}
