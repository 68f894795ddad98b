use triptych_glsl::types::{Flags, Precision, Storage};

use crate::check;

#[test]
fn names_are_declared_once_in_a_scope() {
    check(
        "frag",
        "int a; struct S { int x; };
        float a; // error: already declared
        int S; // error: already declared
        int gl_mine; // error: reserved
        int two__lines; // warning: reserved
        void main() { int a = a; S S = S(1); { float a; } }",
    );
}

#[test]
fn arrays_take_their_sizes_from_initialisers_redeclarations_and_indices() {
    let linked = check(
        "frag",
        "float[] one = float[](1.0), two = float[](1.0, 2.0);
        int grid[][] = {{1, 2, 3}, {4, 5, 6}};
        int later[]; int later[5];
        int used[], unused[];
        void main() { used[6] = 1; }",
    );
    let types = ["one", "two", "grid", "later", "used", "unused"].map(|name| linked.ty(name));
    assert_eq!(types, ["float[1]", "float[2]", "int[2][3]", "int[5]", "int[7]", "int[1]"]);
}

#[test]
fn array_sizes_are_positive_constants() {
    check(
        "frag",
        "int n = 2;
        int a[0]; // error: positive
        int b[n]; // error: constant
        int c[2.0]; // error: 'int' or 'uint'
        int d[2][]; // error: outermost
        int e[]; void f() { e[4] = 0; }
        int e[3]; // warning: the index 4 has been used
        int g[]; int h = g[n]; // error: needs a size",
    );
}

#[test]
fn constants_are_folded_specialised_or_computed() {
    let linked = check(
        "frag",
        "const int folded = 2 * 3;
        layout(constant_id = 4) const int chosen = 1;
        const int derived = chosen + folded;
        in float x;
        void main() { const float computed = x; }",
    );
    assert_eq!(linked.program().constant_integer(linked.variable("folded").value.unwrap()), Some(6));
    assert!(!linked.variable("folded").qualifiers.has(Flags::SPECIALIZED));
    assert!(linked.variable("derived").qualifiers.has(Flags::SPECIALIZED));
    assert_eq!(linked.variable("computed").storage(), Storage::ReadOnly);
}

#[test]
fn only_some_variables_have_initialisers() {
    check(
        "comp opengl",
        "+EXT_null_initializer
        uniform float scale = 2.0;
        uniform float twice = scale; // error: known when compiling
        const float nothing; // error: needs an initialiser
        const float global = scale; // error: must be constant
        shared int zeroed = {};
        shared int one = 1; // error: only be initialised with '{}'
        vec2 listed = {1, 2, 3}; // error: a list of 3
        int wrong = 1.5; // error: cannot initialise 'int' with 'float'",
    );
}

#[test]
fn storage_limits_types() {
    check(
        "frag",
        "uniform float loose; // error: must be in a block
        sampler2D plain; // error: only be a uniform
        buffer int lone; // error: must be a block
        in bool flag; // error: 'bool'
        in int index; // error: must be 'flat'
        out mat2 matrix; // error: matrix
        flat out vec4 color; // error: not interpolated
        void nothing; // error: 'void'
        void main() { in float x; } // error: inside a function",
    );
}

#[test]
fn qualifiers_are_not_repeated_and_old_versions_order_them() {
    check(
        "vert",
        "#version 330
        flat smooth out float a; // error: one interpolation
        in out float b; // error: cannot go with
        out flat int c; // error: GL_ARB_shading_language_420pack
        invariant in float d; // error: only an output",
    );
}

#[test]
fn default_precisions_follow_scopes() {
    let linked = check(
        "frag",
        "#version 310 es
        precision mediump float;
        uniform sampler2D image;
        void main() { { precision highp float; vec2 inner; } vec2 outer; uint whole; }",
    );
    let precisions = ["image", "inner", "outer", "whole"].map(|name| linked.variable(name).qualifiers.precision);
    assert_eq!(precisions, [Precision::Low, Precision::High, Precision::Medium, Precision::Medium]);
    check(
        "frag",
        "#version 310 es
        in vec2 first; // error: add 'precision highp float;'
        in vec2 second;
        highp bool flag; // error: cannot have a precision
        precision highp vec2; // error: is for 'float'",
    );
}

#[test]
fn small_scalars_can_be_stored_without_arithmetic() {
    check(
        "comp",
        "+EXT_shader_16bit_storage
        buffer B { float16_t h; f16vec2 pair; };
        float16_t plain; // error: explicit_arithmetic_types_float16
        void main() {
            h = float16_t(float(h) + 1.0);
            vec3 widened = vec3(pair, h);
            h = h + h; // error: computing with 16-bit floats
            int whole = int(h); // error: conversion
            max(h, h); // error: calling a built-in
        }",
    );
}

#[test]
fn qualifiers_are_checked_without_a_variable_too() {
    check(
        "frag",
        "buffer float; // error: must be a block
        int[3]; // error: needs a name
        in struct Counted { // error: must be 'flat'
            int count;
        } counted;
        coherent float f(); // error: memory qualifiers
        void gl_helper() {} // warning: reserved",
    );
}

#[test]
fn an_initialiser_can_size_an_earlier_array() {
    assert_eq!(check("frag", "float a[]; float a[] = float[](1.0, 2.0);").ty("a"), "float[2]");
}

#[test]
fn essl_has_no_wide_types() {
    check(
        "vert",
        "#version 320 es
        +EXT_shader_explicit_arithmetic_types
        float16_t narrow = 1.0hf;
        int64_t wide; // error: does not exist in ESSL
        int literal = int(1l); // error: does not exist in ESSL",
    );
}

#[test]
fn depth_has_one_layout() {
    check(
        "frag",
        "out float gl_FragDepth;
        layout(depth_any) out float gl_FragDepth;
        layout(depth_less) out float gl_FragDepth; // error: disagrees",
    );
}
