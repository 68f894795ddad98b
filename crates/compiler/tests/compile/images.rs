//! What vendors add to images: tiles, footprints, filters and atomics on halves.

use triptych_compiler::Stage::*;

use crate::{agrees, requiring};

#[test]
fn tile_memory_is_read_in_place() {
    let text = "
        layout(non_coherent_depth_attachment_readEXT) in;
        layout(location = 0) tileImageEXT mediump attachmentEXT before;
        layout(location = 0) out vec4 color;
        void main() { color = colorAttachmentReadEXT(before, 1) * depthAttachmentReadEXT() + stencilAttachmentReadEXT(0); }";
    agrees(Fragment, &requiring("EXT_shader_tile_image", text));
    let text = "
        layout(shading_rate_xQCOM = 2, shading_rate_yQCOM = 4) in;
        layout(tile_attachmentQCOM, rgba8) uniform image2D tile;
        void main() { imageStore(tile, ivec2(gl_TileOffsetQCOM), vec4(gl_TileDimensionQCOM, 1)); }";
    agrees(Compute, &requiring("QCOM_tile_shading", text));
}

#[test]
fn a_footprint_goes_into_its_struct() {
    let text = "
        uniform sampler3D volume;
        out uvec3 anchor;
        void main() {
            gl_TextureFootprint3DNV footprint = gl_TextureFootprint3DNV(uvec3(0), uvec3(0), uvec2(0), 0, 0);
            if (textureFootprintClampNV(volume, vec3(1), 2.0, 3, true, footprint, 0.5)) anchor = footprint.anchor;
        }";
    agrees(Fragment, &requiring("NV_shader_texture_footprint", text));
}

#[test]
fn filters_decorate_their_textures() {
    let text = "
        uniform sampler2D source, target;
        uniform sampler2DArray weights;
        uniform texture2D reference;
        uniform sampler nearest;
        out vec4 color;
        void main() {
            color = textureWeightedQCOM(source, vec2(1), weights) + textureGatherH2OffsetQCOM(source, vec2(1), ivec2(1), 2);
            color += textureBlockMatchWindowSADQCOM(target, uvec2(0), sampler2D(reference, nearest), uvec2(1), uvec2(2));
        }";
    agrees(Fragment, &requiring("QCOM_image_processing QCOM_image_processing2 QCOM_image_processing3", text));
}

#[test]
fn vectors_of_halves_are_atomic() {
    let text = "
        buffer Sums { f16vec2 sum; };
        layout(rgba16f) uniform image2D peaks;
        void main() { atomicAdd(sum, imageAtomicMax(peaks, ivec2(0), f16vec4(1)).xy); }";
    agrees(Compute, &requiring("NV_shader_atomic_fp16_vector EXT_shader_explicit_arithmetic_types", text));
}
