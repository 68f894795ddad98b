//! Descriptor heaps.

use triptych_compiler::Stage::*;

use crate::{agrees, agrees_in, compile_text, refuses, requiring, words_of};

#[test]
fn arrays_of_descriptors_lie_over_two_heaps() {
    let text = "
        layout(descriptor_heap) uniform texture2D textures[][2];
        layout(descriptor_heap) uniform sampler samplers[];
        layout(descriptor_heap, r32ui) uniform uimage2D counters[];
        layout(descriptor_heap, descriptor_stride = 64) readonly buffer Material { vec4 tint; float weights[]; } materials[];
        flat in int index;
        out vec4 color;
        void main() {
            color = texture(sampler2D(textures[nonuniformEXT(index)][1], samplers[0]), vec2(0)) * materials[index].tint;
            imageAtomicAdd(counters[3], ivec2(0), materials[1].weights.length());
        }";
    agrees(
        Fragment,
        &requiring("EXT_descriptor_heap EXT_nonuniform_qualifier EXT_samplerless_texture_functions", text),
    );
    let frame = "
        @ void main() {}";
    refuses(
        &requiring("EXT_descriptor_heap EXT_structured_descriptor_heap", frame),
        &[
            ("layout(descriptor_heap) uniform texture2D one;", "arrays"),
            ("layout(descriptor_heap) uniform sampler2D both[];", "apart"),
            ("layout(descriptor_stride = 16) uniform texture2D all[2];", "descriptor_heap"),
            ("resourceheap Heap { float a; } heaps[2];", "single block"),
            ("uint at; layout(heap_offset = at) resourceheap Heap { float a; } heap;", "read-only"),
            ("layout(buffer_type) buffer Type { float a; }; Type plain;", "only be"),
        ],
    );
}

#[test]
fn a_heap_block_is_laid_out_by_the_sizes_of_descriptors() {
    let text = "
        struct Material { texture2D picture; vec4 tint; uint level; };
        layout(buffer_type) buffer Result { ivec2 size; };
        resourceheap Heap { uint count; Result result; Material materials[]; } heap;
        void main() { heap.result.size = textureSize(heap.materials[2].picture, int(heap.materials[1].level)); }";
    agrees_in(
        false,
        &[3],
        Compute,
        &requiring(
            "EXT_descriptor_heap EXT_nonuniform_qualifier EXT_samplerless_texture_functions EXT_structured_descriptor_heap",
            text,
        ),
    );
}

/// glslang reads the first component here, whichever is named.
#[test]
fn a_component_in_a_heap_is_the_one_that_is_named() {
    let [x, y] = ["x", "y"].map(|letter| {
        let text = format!("resourceheap Heap {{ vec3 v; }} heap; out float f; void main() {{ uvec2 used = uvec2(0, 1); f = heap.v.{letter}; }}");
        words_of(&compile_text(&requiring("EXT_descriptor_heap EXT_structured_descriptor_heap", &text))).to_vec()
    });
    assert_ne!(x, y);
}
