use triptych_glsl::hir::Traits;
use triptych_glsl::types::Slot;

use crate::{check, check_all};

#[test]
fn a_stage_needs_its_entry_point_and_what_that_calls() {
    check_all(&[("frag", "void other() {} // error: no entry point")]);
    check("frag", "void unused(); void f(); void main() { f(); } // error: 'f' is called, and has no body");
    check("frag", "void g(); void f() { g(); }\nvoid g() { f(); } // error: recursive");
}

#[test]
fn functions_that_nothing_reaches_are_dropped() {
    let linked = check(
        "frag",
        "void dead() {} int start() { return 1; } int n = start(); void live() {} void main() { live(); }",
    );
    let program = linked.program();
    let kept: Vec<&str> = program.definitions.iter().map(|&id| linked.names.text(program.functions[id].name)).collect();
    assert_eq!(kept, ["start", "live", "main"]);
}

#[test]
fn a_long_chain_of_calls_needs_no_stack() {
    let chain: String = (1..20_000).map(|n| format!("void f{n}() {{ f{}(); }}\n", n - 1)).collect();
    let linked = check("frag", &format!("void f0() {{}}\n{chain}void main() {{ f19999(); }}"));
    assert_eq!(linked.program().definitions.len(), 20_001);
}

#[test]
fn a_stage_needs_its_layouts_and_has_some_things_once() {
    check("tesc", "// error: layout(vertices");
    check("vert", "layout(xfb_stride = 4, xfb_offset = 0) out vec2 a; // error: at least 8");
    check(
        "frag",
        "layout(push_constant) uniform A { int a; };\nlayout(push_constant) uniform B { int b; }; // error: only one",
    );
    check("frag", "#version 310 es\nlayout(location = 0) out int a;\nout int b; // error: each needs a location");
}

#[test]
fn units_of_a_stage_merge() {
    let linked = check_all(&[
        ("frag", "int row[]; float f(int); void main() { row[1] = int(f(1) + gl_FragCoord.x); }"),
        ("frag", "int row[]; float f(int n) { return row[4] + gl_FragCoord.y; }"),
    ]);
    assert_eq!((linked.program().globals.len(), linked.ty("row")), (1, "int[5]".into()));
    assert_eq!(linked.program().definitions.len(), 2);
}

#[test]
fn units_of_a_stage_must_agree() {
    check_all(&[
        (
            "comp",
            "layout(local_size_x = 1) in; int a; const int b = 1; void f() {} void main() {} // error: contradict",
        ),
        (
            "comp",
            "layout(local_size_x = 2) in;
            float a; // error: another type
            const int b = 2; // error: another initialiser
            void f() {} // error: also has a body",
        ),
    ]);
}

#[test]
fn stages_must_agree() {
    check_all(&[
        ("vert", "out vec2 a; out float b; uniform U { int u; }; void main() {}"),
        (
            "geom",
            "layout(points) in; layout(points, max_vertices = 1) out; void main() {}
            in vec2 a[];
            in int b[]; // error: the vertex stage declares 'b' with another type
            uniform U { float u; }; // error: 'U' with another type",
        ),
    ]);
}

#[test]
fn locations_count_in_the_order_of_declaration() {
    let linked = check(
        "vert opengl",
        "in mat3 a; in dvec4 b; in float c; out dvec4 d; out float e; uniform mat4 f[2]; uniform float g;",
    );
    assert_eq!(linked.numbers(Slot::Location, "a b c d e f g"), "0 3 4 0 2 0 2");
}

#[test]
fn only_live_resources_get_free_bindings() {
    let text = "uniform sampler2D dead, row[2], last; layout(binding = 1) uniform sampler2D given;
        void main() { if (false) dead; row[0]; last; }";
    assert_eq!(check("frag", text).numbers(Slot::Binding, "dead row last given"), "- 0 2 1");
    assert_eq!(check("frag opengl", text).numbers(Slot::Binding, "dead row last given"), "- 2 0 1");
}

#[test]
fn precise_reaches_back_through_assignments_and_members() {
    let marked = |body: &str| {
        let linked = check("vert", &format!("in float x; struct S {{ float a, b; }}; void main() {{ {body} }}"));
        linked.program().exprs.values().filter(|expr| expr.traits.contains(Traits::PRECISE)).count()
    };
    assert_eq!(marked("float t = x * x, unrelated = x + x; precise float p = t + x;"), 2);
    assert_eq!(marked("S s = S(x * x, x * x + x); precise float p = s.a;"), 1);
}

#[test]
fn sizes_that_are_left_out_match_any_and_uniforms_share_them() {
    let linked = check_all(&[
        ("vert", "out vec4 row[2]; uniform sampler2D maps[]; void main() { textureSize(maps[3], 0); }"),
        ("frag", "in vec4 row[]; uniform sampler2D maps[]; void main() { texture(maps[1], row[0].xy); }"),
    ]);
    assert_eq!([linked.ty("row"), linked.ty("maps")], ["vec4[1]", "sampler2D[4]"]);
}

#[test]
fn members_without_an_instance_name_are_names_of_the_whole_program() {
    check_all(&[
        ("vert", "uniform A { vec4 tint; }; out B { vec4 place; }; void main() {}"),
        ("frag", "in B { vec4 place; }; void main() {}\nuniform C { vec4 tint; }; // error: a global named 'tint'"),
    ]);
}

#[test]
fn a_file_that_holds_several_stages_gets_advice() {
    check("frag", "#if defined(FRAGMENT) // error: '#define FRAGMENT'\nvoid main() {}\n#endif");
    check("frag", "#pragma stage vertex\nvoid main() {}\nvoid main() {} // error: '#pragma stage' is not GLSL");
}
