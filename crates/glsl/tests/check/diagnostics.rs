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
fn an_extension_that_we_lack_is_an_error_only_if_something_then_fails() {
    check("frag", "#extension GL_NV_gpu_shader5 : enable // warning: not supported yet");
    check(
        "frag",
        "#extension GL_NV_gpu_shader5 : enable // error: not supported yet (without it, 'anyThreadNV' is not declared)
        void main() { anyThreadNV(true); allThreadsNV(true); }",
    );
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
