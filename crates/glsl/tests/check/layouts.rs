use crate::check;

#[test]
fn identifiers_and_values_are_checked() {
    check(
        "frag",
        "const int two = 2;
        layout(LOCATION = two + 1) in float a;
        layout(locatoin = 1) in float b; // error: did you mean 'location'?
        layout(location) in float c; // error: needs a value
        layout(location = -1) in float d; // error: negative
        layout(location = 1.0) in float e; // error: must be an integer
        layout(set = 63) uniform sampler2D f; // error: less than 63
        layout(std140 = 1) uniform G { int g; }; // error: takes no value
        layout(packed) uniform H { int h; }; // error: use 'std140'
        layout(max_vertices = 3) out; // error: this is a fragment shader",
    );
}

#[test]
fn layouts_suit_their_storage_and_type() {
    check(
        "frag",
        "layout(binding = 0) in float a; // error: for uniforms and buffers
        layout(std140) uniform sampler2D b; // error: for blocks
        layout(location = 0) uniform C { int c; }; // error: has no 'location'
        layout(std430) uniform D { int d; }; // error: GL_EXT_scalar_block_layout
        layout(push_constant, set = 1) uniform E { int e; }; // error: no 'set'
        layout(rgba8) uniform iimage2D f; // error: does not suit
        uniform image2D g; // error: no format
        uniform subpassInput h; // error: input_attachment_index
        layout(constant_id = 1) const vec2 i = vec2(1); // error: 'const' scalar
        layout(constant_id = 1) const int j = 1; // error: has the id 1",
    );
}

#[test]
fn locations_are_shared_only_by_like_components() {
    check(
        "vert",
        "layout(location = 0) out mat2 a;
        layout(location = 1) out float b; // error: location 1 is already in use
        layout(location = 1) in float other_direction;
        layout(location = 2) out vec3 c;
        layout(location = 2, component = 3) out float d;
        layout(location = 3) out vec2 e;
        layout(location = 3, component = 2) out int f; // error: same type
        layout(location = 4, component = 2) out vec3 g; // error: does not fit
        layout(location = 5) out dvec3 h;
        layout(location = 6, component = 2) out double i;",
    );
}

#[test]
fn captures_and_counters_do_not_overlap() {
    check(
        "vert opengl",
        "layout(xfb_offset = 0) out vec2 a;
        layout(xfb_offset = 4) out float b; // error: overlaps
        layout(xfb_offset = 12) out double c; // error: multiple of 8
        layout(binding = 0) uniform atomic_uint d[2];
        layout(binding = 0, offset = 4) uniform atomic_uint e; // error: the offset 4
        layout(binding = 1) uniform atomic_uint f; // error: gl_MaxAtomicCounterBindings",
    );
}

#[test]
fn without_automatic_mapping_everything_is_numbered() {
    check(
        "frag manual",
        "in float a; // error: '--aml'
        uniform sampler2D b; // error: '--amb'
        layout(push_constant) uniform C { int c; };
        in D { layout(location = 1) float d; };",
    );
}
