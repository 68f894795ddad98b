//! Variables, blocks and their layouts.

use triptych_compiler::Stage::{Compute, Fragment, Vertex};

use crate::{agrees, agrees_in};

#[test]
fn one_struct_in_each_layout() {
    agrees(
        Compute,
        "
        #extension GL_EXT_scalar_block_layout : require
        struct S { vec3 a; bool b; mat2x3 c[2]; float d[3]; };
        layout(std140, row_major) uniform A { S a; layout(offset = 256, align = 64) float late; };
        layout(std430) restrict buffer B { S b; layout(column_major) S rest[]; };
        layout(scalar, push_constant) uniform C { float first; S c; };
        void main() { S local = a; b = local; rest[rest.length() - 1] = c; b.d = a.d; }",
    );
}

#[test]
fn inputs_and_outputs() {
    agrees_in(true, &[0, 3], Fragment, "
        layout(location = 0) centroid in vec2 a; layout(location = 0, component = 2) centroid in float b;
        layout(location = 1) in Block { flat int id; noperspective vec3 c[2]; } block;
        layout(location = 0, index = 1) out vec4 o; layout(depth_less) out float gl_FragDepth;
        void main() { o = vec4(a, b, block.c[block.id].x); gl_FragDepth = gl_FragCoord.z; gl_SampleMask[0] = gl_SampleID; }");
}

#[test]
fn loose_uniforms_and_counters_of_opengl() {
    agrees_in(
        true,
        &[],
        Vertex,
        "
        struct Light { vec3 at; bool on; };
        uniform Light lights[2]; uniform float gain = 2.0; layout(binding = 0, offset = 4) uniform atomic_uint count;
        void main() { gl_Position = vec4(lights[gl_VertexID].at * gain, atomicCounterIncrement(count)); }",
    );
}

#[test]
fn buffer_references() {
    agrees(
        Compute,
        "
        #extension GL_EXT_buffer_reference2 : require
        layout(buffer_reference) buffer Node;
        layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; vec3 value; };
        layout(push_constant) uniform P { Node root; bool far; };
        void main() { Node near = root, node = far ? near : near; node = node + 2; node.next.value.y = root.value.x; node.value.zyx = root.value; root.value++; }",
    );
}

#[test]
fn non_uniform_indices() {
    agrees(
        Fragment,
        "
        #extension GL_EXT_nonuniform_qualifier : require
        uniform sampler2D pictures[]; buffer B { vec4 tint; } tints[]; flat in int i; out vec4 o;
        vec4 fetch(sampler2D from) { return texture(from, vec2(0)); }
        void main() {
            nonuniformEXT int j = i;
            o = texture(pictures[nonuniformEXT(i)], vec2(0)) * tints[j].tint + fetch(pictures[nonuniformEXT(i)]);
        }",
    );
}

#[test]
fn types_that_can_only_be_stored() {
    agrees(Compute, "
        #extension GL_EXT_shader_16bit_storage : require
        #extension GL_EXT_shader_8bit_storage : require
        buffer B { float16_t h; f16vec2 pair; f16vec4 four; uint8_t byte; int8_t signed; int16_t word; int i; double d; };
        void main() {
            h = float16_t(h); h = float16_t(1.5); h = float16_t(d); pair = f16vec2(four); pair = f16vec2(vec3(float(h)));
            byte = uint8_t(i); word = int16_t(uint(byte)); word = int16_t(signed);
        }");
}

#[test]
fn narrow_and_wide_arithmetic() {
    agrees(Fragment, "
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_AMD_gpu_shader_half_float : require
        in f16vec2 v; buffer B { uint8_t byte; int64_t wide; i16vec2 pair; };
        void main() { byte = uint8_t(wide) + uint8_t(pair.x); wide += pack32(pair) * byte; pair = i16vec2(interpolateAtCentroid(v) * 0.1hf); }");
}

#[test]
fn part_of_a_non_uniform_value_is_a_non_uniform_index() {
    agrees(
        Fragment,
        "
        #extension GL_EXT_nonuniform_qualifier : require
        uniform Light { vec4 tint; } lights[]; struct S { int i; ivec2 v; int a[2]; }; flat in int k; out vec4 o;
        nonuniformEXT int pick() { return k; }
        void main() {
            nonuniformEXT S s; nonuniformEXT ivec4 v; s.a[k] = 1;
            o = lights[v.y].tint + lights[v.zw[k]].tint + lights[s.i].tint + lights[s.v.y].tint + lights[s.a[1]].tint;
            o = lights[pick()].tint + lights[(k, v.x)].tint;
            s.v.yx *= v.zw + (v.x += 1); nonuniformEXT mat2 m; m * m;
        }",
    );
}

#[test]
fn several_shared_blocks_are_aliased() {
    let start = "#extension GL_EXT_shared_memory_block : require\nshared A { float f; };";
    agrees_in(false, &[3], Compute, &format!("{start} void main() {{ f = 1.0; }}"));
    agrees_in(false, &[3], Compute, &format!("{start} shared B {{ uint u; }} b[2]; void main() {{ f = b[1].u; }}"));
}

#[test]
fn a_reference_behind_a_reference_has_its_own_alignment() {
    agrees(
        Compute,
        "
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Leaf { vec4 tint; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Node { Leaf first, rest[2]; };
        void main() { Node node; node.first = node.rest[1]; }",
    );
}

#[test]
fn a_built_in_constant_can_be_specialised() {
    agrees(
        Fragment,
        "
        layout(constant_id = 3) gl_MaxImageUnits; layout(constant_id = 4) gl_MaxDrawBuffers; out float o;
        void main() { float a[gl_MaxImageUnits]; o = gl_MaxImageUnits + a.length(); }",
    );
}
