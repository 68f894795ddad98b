//! What glslang does by accident, and the emitter on purpose.

use triptych_compiler::Stage::{Compute, Fragment, Geometry, TessControl};

use crate::{agrees, agrees_in};

#[test]
fn dead_code_spends_ids_and_declares_types() {
    agrees(
        Fragment,
        "
        out vec4 o; uniform Unused { mat3 m; };
        float never() { return m[0].x; }
        int ends() { if (o.x > 0.0) { return 1; o = vec4(7); } else return 2; }
        void main() { o.x = ends(); return; ivec3 late = ivec3(o); }",
    );
}

#[test]
fn a_texture_first_used_beside_a_shadow_sampler_is_a_depth_image() {
    agrees(Fragment, "
        uniform texture2D first, second, several[2]; uniform sampler plain; uniform samplerShadow comparing; out float o;
        void main() {
            o = texture(sampler2DShadow(first, comparing), vec3(0)) + texture(sampler2DShadow(second, plain), vec3(0));
            o += texture(sampler2DShadow(second, comparing), vec3(0)) + texture(sampler2DShadow(several[1], comparing), vec3(0));
        }");
}

#[test]
fn a_sampled_image_is_repeated_after_a_branch() {
    agrees(
        Fragment,
        "
        uniform texture2D picture; uniform sampler how; in vec2 v; out vec4 o;
        void main() { o = texture(sampler2D(picture, how), v.x > 0.0 ? v * 2.0 : -v); }",
    );
}

#[test]
fn a_repeated_argument_is_loaded_once() {
    agrees(Fragment, "in float f; out vec4 o; void main() { o = vec4(f, f, 1, f); }");
}

#[test]
fn an_array_of_vectors_is_selected_like_a_vector() {
    agrees(
        Fragment,
        "
        in vec2 a[2], b[2]; in float c[2], d[2]; out vec2 o;
        void main() { o = (gl_FrontFacing ? a : b)[0] + (gl_FrontFacing ? c : d)[0]; }",
    );
}

#[test]
fn an_increment_stores_without_memory_operands() {
    agrees_in(
        false,
        &[3],
        Compute,
        "
        #pragma use_vulkan_memory_model
        shared float total; void main() { total++; total += 1.0; }",
    );
}

#[test]
fn essl_literals_have_a_lower_range() {
    agrees(
        Compute,
        "#version 310 es
        buffer B { vec4 v; }; void main() { v = vec4(1.70e38, 1.702e38, 5.9e-39, 5.8e-39); }",
    );
}

#[test]
fn a_precise_global_becomes_local() {
    agrees(Fragment, "precise float sum; out float o; void main() { sum = o * o + 1.0; o = sum; }");
}

#[test]
fn an_array_of_vertices_is_sized_by_indexing_it() {
    let start = "layout(triangles) in; layout(points, max_vertices = 1) out;";
    agrees(Geometry, &format!("{start} void main() {{ gl_Layer = gl_in.length(); }}"));
    agrees(Geometry, &format!("{start} void main() {{ gl_Position = gl_in[gl_in.length() - 2].gl_Position; }}"));
    agrees(
        Geometry,
        &format!("{start} in gl_PerVertex {{ vec4 gl_Position; }} gl_in[]; void main() {{ gl_in.length(); }}"),
    );
    agrees(TessControl, "layout(vertices = 3) out; void main() { gl_in.length() + gl_out.length(); }");
}

#[test]
fn only_a_lone_initialiser_earns_a_binding() {
    agrees(
        Fragment,
        "
        uniform sampler2D a, b, c; out vec4 o;
        vec4 first = texture(a, vec2(0)), second = vec4(1); vec4 bare, lone = texture(b, vec2(0));
        void main() { o = first + lone + texture(c, vec2(0)); }",
    );
}

#[test]
fn abs_and_sign_fold_wrongly_at_other_widths() {
    agrees(
        Compute,
        "
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        buffer B { ivec4 v; }; void main() { v = ivec4(abs(-7s), abs(-8l), sign(-7s), sign(-7l)); }",
    );
}
