use triptych_glsl::types::Slot;

use crate::check;

#[test]
fn offsets_follow_the_packing() {
    let linked = check(
        "frag",
        "+EXT_scalar_block_layout
        #define MEMBERS { float a; float b[2]; vec3 c; mat2 d; }
        layout(std140) uniform Wide MEMBERS wide;
        layout(std430) buffer Narrow MEMBERS narrow;
        layout(scalar) buffer Tight MEMBERS tight;
        layout(push_constant) uniform Pushed MEMBERS pushed;
        layout(std140) uniform Placed { layout(offset = 8) float a; layout(align = 32) float b; float c; } placed;",
    );
    let offsets = ["wide", "narrow", "tight", "pushed", "placed"].map(|name| linked.member_numbers(Slot::Offset, name));
    assert_eq!(offsets, ["0 16 48 64", "0 4 16 32", "0 4 12 24", "0 4 16 32", "8 32 36"]);
}

#[test]
fn members_continue_from_the_last_location() {
    let linked = check("vert", "layout(location = 2) out B { mat2 a; layout(location = 7) dvec4 b; float c; } block;");
    assert_eq!(linked.member_numbers(Slot::Location, "block"), "2 7 9");
    assert_eq!(linked.numbers(Slot::Location, "block"), "0");
}

#[test]
fn an_offset_on_a_block_captures_all_its_members() {
    let linked = check("vert", "layout(xfb_buffer = 1, xfb_offset = 4) out B { float a; double b; vec3 c; } block;");
    assert_eq!(linked.member_numbers(Slot::XfbOffset, "block"), "4 8 16");
    assert_eq!(linked.program().modes.xfb_strides[1], Some(32));
}

#[test]
fn only_the_last_array_of_a_buffer_is_sized_when_run() {
    let linked = check("comp", "buffer B { int first[]; int last[]; }; void main() { first[2] = last[5]; }");
    let types = &linked.program().types;
    let lengths: Vec<_> = types.members(linked.variable("B").ty).iter().map(|member| types.length(member.ty)).collect();
    assert_eq!(lengths, [Some(3), None]);
}

#[test]
fn members_and_names_have_rules() {
    check(
        "frag",
        "uniform A { sampler2D image; }; // error: opaque
        uniform B { in float b; }; // error: other storage
        layout(std140) uniform C { layout(offset = 2) float c; }; // error: multiple of 4
        uniform C { float d; }; // error: 'C' is already declared
        buffer C { float e; };
        buffer D { float e; }; // error: 'e' is already declared
        in E { layout(location = 1) float f; float g; }; // error: all of its members
        out F { float h; }; // error: a block of outputs
        struct S { uniform float i; }; // error: no qualifier
        struct T { struct U { int j; } k; }; // error: cannot be defined inside",
    );
}

#[test]
fn references_can_point_at_their_own_block() {
    check(
        "comp",
        "+EXT_buffer_reference
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) readonly buffer Node { Node next; int value; };
        layout(buffer_reference) buffer Node { int again; }; // error: already declared
        uniform Start { Node first; };
        void main() {
            int second = first.next.value;
            first.value = 1; // warning: 'readonly'
            first + 1; // error: GL_EXT_buffer_reference2
        }",
    );
}

#[test]
fn a_redeclared_block_keeps_only_the_members_that_it_names() {
    let linked = check("vert", "out gl_PerVertex { float gl_ClipDistance[2]; vec4 gl_Position; };");
    assert_eq!(linked.members("gl_PerVertex"), "gl_Position gl_ClipDistance");
    check(
        "vert",
        "out gl_PerVertex { vec3 gl_Position; }; // error: cannot become 'vec3'
        out gl_PerVertex { vec4 gl_Position; }; // error: only once
        void main() { gl_PointSize = 1.0; } // error: not a member",
    );
}

#[test]
fn a_block_that_names_no_packing_places_its_members_loosely() {
    check(
        "frag",
        "uniform A { vec4 a; layout(offset = 4) vec4 b; }; // warning: rounded up to a multiple of 16
        uniform B { vec4 c; layout(align = 32) vec4 d; }; // warning: 'align' is ignored
        uniform C { vec4 e; layout(offset = 32) vec4 f; };",
    );
}

#[test]
fn a_member_is_named_once() {
    check(
        "frag",
        "struct S { int a; float a; }; // error: already a member 'a'
        uniform B { int b, b; }; // error: already a member 'b'
        struct Chain { Chain next; }; // error: 'Chain' is not declared",
    );
}
