use crate::{build, check};

#[test]
fn one_fault_gives_one_error() {
    check(
        "frag",
        "Missing thing; // error: 'Missing' is not declared
        const int size = unknown; // error: 'unknown' is not declared
        float row[size];
        Missing make(Missing from) { return from; }
        void main() {
            float x = thing.a + row[size] * sin(unknown);
            make(thing).b = x;
            x = ; // error: expected
            x = vec2(x); // error: cannot assign
        }",
    );
}

#[test]
fn a_syntax_error_does_not_hide_a_return() {
    check("frag", "int f() { if (true { return 1; } } // error: expected");
}

#[test]
fn an_unknown_name_gets_its_likeliest_cause() {
    check(
        "frag",
        "#version 330
        #define TWICE(x) (x + facter)
        void main() {
            float factor = smoothStep(0.0, 1.0, 0.5); // error: did you mean 'smoothstep'?
            TWICE(1.0); // error: (did you mean 'factor'?) (in the expansion of macro 'TWICE')
            gl_VertexIndex; // error: is for vertex shaders
            gl_HelperInvocation; // error: needs #version 450
            subgroupElect(); // error: add '#extension GL_KHR_shader_subgroup_basic : enable'
            subgroupElect(); // error: GL_KHR_shader_subgroup_basic
        }",
    );
}

#[test]
fn types_and_constants_that_grow_exponentially_meet_a_limit() {
    let first_error = |text: String| build(&[("frag", &text)]).diagnostics[0][0].message.clone();
    let levels =
        |first: &str, next: fn(u32) -> String| (1..60).map(next).fold(first.to_owned(), |all, line| all + &line);
    let doubled = levels("struct S0 { int a; };", |n| format!("struct S{n} {{ S{0} a, b; }};", n - 1));
    assert!(first_error(doubled).contains("more than 16000 members"));
    let nested = levels("struct S0 { int a; };", |n| format!("struct S{n} {{ S{} a; }};", n - 1));
    assert!(first_error(nested).contains("nested more than 32"));
    let constants =
        levels("const int a0 = 1;", |n| format!("const int a{n}{} = {{a{1}, a{1}}};", "[2]".repeat(n as usize), n - 1));
    assert!(first_error(constants).contains("too many to use whole"));
}

#[test]
fn words_from_other_languages_get_their_replacements() {
    check(
        "frag",
        "varying vec2 place; // error: in its place, use 'in' or 'out'
        uniform sampler2D map;
        float3 tint; // error: in its place, use 'vec3'
        void main() {
            saturate(place); // error: use 'clamp(x, 0.0, 1.0)'
            texture2D(map, place); // error: the function is 'texture'
            gl_FragColor; // error: an output of your own
            later(); // error: declared further down
        }
        void later() {}",
    );
}

#[test]
fn what_glslang_lets_through_gets_a_warning() {
    check(
        "frag",
        "layout(constant_id = 0) const int N = 1; const int TABLE[2] = { 1, 2 }; vec4 v;
        layout(depth_any) uniform Block { float f; }; // warning: ignored outside a redeclaration
        buffer Hidden { writeonly int at; };
        void main() {
            v.wm; // warning: glslang reads it as 'w'
            v.mw; // error: is not a swizzle
            +true; // warning: '+' does not apply
            mat2 m = { v.xy, v.xyz }; // warning: must be 'vec2'
            TABLE[N] + 1; // warning: is not valid
            v[at]; // warning: 'writeonly'
        }",
    );
    check("frag webgl", "void main() { gl_FragCoord.wm; } // error: is not a swizzle");
}

#[test]
fn an_error_in_a_declaration_of_several_lines_has_glslangs_line() {
    check(
        "comp",
        "layout(local_size_x = 2)
        float f; // error: about the whole stage
        layout(r32ui) buffer Formatted {
            uint u; // error: a format is for images
        };
        uniform Several { float g;
        } several[1.5]; // error: an array's size
        buffer ldexp { int i; };
        void main() { ldexp(1.0, i); } // error: the name of a block",
    );
}

#[test]
fn a_syntax_error_hides_no_error_before_it() {
    check(
        "frag",
        "out vec4 cut( // error: no storage qualifier
        ; // error: expected
        void main() { out // error: inside a function
        else; // error: expected
        Missing // error: 'Missing' is not declared
        a b; } // error: expected",
    );
    check(
        "frag",
        "#define SAME(x) x
        int i = 1.5; // error: cannot
        void main() {} int f() { SAME(1; // error: has no closing ')'",
    );
}

#[test]
fn a_wrong_part_has_glslangs_line() {
    check(
        "frag",
        "float listed[] = {
            1.0, // error: this part must be 'float'
            false };
        float built[] = float[](1.0,
            false, // error: this part must be 'float'
            2.0);
        float few[3] = // error: it has 3 elements
            { 1.0 };",
    );
}

#[test]
fn an_extension_that_glslang_does_not_ask_for_gets_a_warning() {
    check("comp", "#version 320 es\nvoid main() { subgroupElect(); } // warning: glslang does not ask for it");
    check("frag", "#version 320 es\nvoid main() { subgroupElect(); } // error: needs GL_KHR_shader_subgroup_basic");
    check("comp", "#version 320 es\n+ARB_gpu_shader_fp64\ndouble d; // error: reserved");
}

#[test]
fn what_spans_several_lines_is_reported_on_the_one_that_glslang_names() {
    check(
        "frag",
        "#define SUM(a, b) (a + b)
        in vec4 v;
        layout(location = 1) // error: has no 'location'
        uniform Block { float x; };
        const float k = // error: must be constant
            v.x;
        #define FIRST v.x
        const float m = // error: (in the expansion of macro 'FIRST')
            FIRST;
        float lost(float a,
            out float b) // error: has no 'return'
        {}
        void main() {
            missing(v,
                v); // error: 'missing' is not declared
            subgroupShuffleXor(v,
                1u); // error: needs GL_KHR_shader_subgroup_shuffle
            lost(1.0, // error: cannot pass
                2.0);
            SUM(1, // error: takes 2 arguments
                2, 3);
            v[
                v.x // error: an index must be an integer
            ];
            v.x
                ? v : v; // error: must be a 'bool'
            do {} while (v.x
            ); // error: must be a 'bool'
        }",
    );
}
