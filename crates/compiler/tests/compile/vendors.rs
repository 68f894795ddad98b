//! The extensions of single vendors, and the reordering of invocations that began as one.

use triptych_compiler::Stage::*;

use crate::{agrees, agrees_in, refuses, requiring};

#[test]
fn the_first_ray_tracing_names_its_data_by_location() {
    let text = "
        layout(binding = 0) uniform accelerationStructureNV world;
        layout(location = 1) rayPayloadNV vec4 payload;
        layout(location = 2) callableDataNV float data;
        layout(shaderRecordNV) buffer Record { float scale; };
        hitAttributeNV vec2 place;
        void main() {
            payload.x = gl_HitTNV + gl_RayTmaxNV + gl_InstanceID + scale * place.x;
            traceNV(world, gl_RayFlagsOpaqueNV, 255, 0, 0, 0, gl_WorldRayOriginNV, 0.0, vec3(1), 9.0, 1);
            executeCallableNV(0, 2);
        }";
    agrees(ClosestHit, &requiring("NV_ray_tracing", text));
}

#[test]
fn hit_objects_take_their_data_by_id() {
    let text = "
        layout(location = 1) rayPayloadEXT vec4 payload;
        layout(location = 2) hitObjectAttributeEXT vec2 place;
        layout(hitObjectShaderRecordEXT) buffer Record { float scale; };
        void take(hitObjectEXT hit) {}
        void main() {
            hitObjectEXT hit;
            take(hit);
            hitObjectReorderExecuteEXT(hit, 3u, 4u, 1);
            hitObjectGetAttributesEXT(hit, 2);
            reorderThreadEXT(hit, 1u, 2u);
            vec3 corners[3];
            hitObjectGetIntersectionTriangleVertexPositionsEXT(hit, corners);
            place.x = scale * hitObjectGetRayTMaxEXT(hit);
        }";
    agrees_in(false, &[3], RayGen, &requiring("EXT_ray_tracing EXT_shader_invocation_reorder", text));
}

#[test]
fn fragments_have_the_vendors_inputs() {
    let extensions = "NV_fragment_shader_barycentric NV_shading_rate_image NV_conservative_raster_underestimation \
                      NV_shader_sm_builtins ARM_shader_core_builtins";
    let text = "
        layout(location = 0) pervertexNV in float corners[];
        layout(location = 0) out float result;
        void main() {
            result = gl_BaryCoordNV.x * corners[1] + gl_FragmentSizeNV.y + gl_SMIDNV + gl_CoreIDARM;
            result += float(gl_FragFullyCoveredNV);
        }";
    agrees(Fragment, &requiring(extensions, text));
}

#[test]
fn work_groups_have_partitions_and_derivatives() {
    let text = "
        layout(local_size_x = 4, derivative_group_linearNV) in;
        shared float total;
        void main() { total = subgroupPartitionedInclusiveAddNV(dFdx(total), subgroupPartitionNV(total)); }";
    agrees_in(
        false,
        &[1, 3],
        Compute,
        &requiring("NV_shader_subgroup_partitioned NV_compute_shader_derivatives", text),
    );
}

#[test]
fn tensors_are_read_and_written() {
    let text = "
        layout(binding = 0) uniform tensorARM<int8_t, 2> bytes;
        layout(binding = 1) readonly uniform tensorARM<float, 1> floats[2];
        uint rows(tensorARM<int8_t, 2> tensor) { return tensorSizeARM(tensor, 1); }
        void main() {
            int8_t run[3];
            float one;
            tensorReadARM(bytes, uint[](4, 5), run);
            tensorReadARM(floats[rows(bytes)], uint[](6), one, gl_TensorOperandsOutOfBoundsValueARM, 7.0);
            tensorWriteARM(bytes, uint[](5, 4), run, gl_TensorOperandsNonTemporalARM);
        }";
    agrees(Compute, &requiring("ARM_tensors EXT_shader_explicit_arithmetic_types", text));
}

#[test]
fn misused_tensors_are_refused() {
    let frame = "layout(binding = 0) readonly uniform tensorARM<int, 2> t;\nvoid main() { int i; float f; @ }";
    let lines = [
        ("tensorReadARM(t, uint[](0), i);", "for each dimension"),
        ("tensorReadARM(t, uint[](0, 0), f);", "the tensor's elements"),
        ("tensorReadARM(t, uint[](0, 0), i, 2u, i);", "must be a constant"),
        ("tensorWriteARM(t, uint[](0, 0), i);", "'readonly'"),
        ("tensorSizeARM(t, 2);", "less than the rank"),
    ];
    refuses(&requiring("ARM_tensors", frame), &lines);
}

#[test]
fn a_cast_is_a_constructor() {
    let text = "
        out vec2 color;
        void main() { int8_t small = (int8_t) 3; uint64_t wide = small; color = (vec2) -(float) wide + (color) * 2.0; }";
    agrees(Fragment, &requiring("NV_explicit_typecast NV_gpu_shader5", text));
    let frame = "
        struct Pair { int a; }; void main() { @ }";
    refuses(&requiring("NV_explicit_typecast", frame), &[("(Pair) 1;", "struct")]);
}

#[test]
fn small_extensions_of_compute_shaders() {
    let text = "
        layout(push_constant, bank = 1, member_offset = 16) uniform First { int a; };
        layout(push_constant) uniform Second { ivec2 b; };
        void main() { [[multiple_wait_queuesQCOM(2)]] while (a > b.x) {} }";
    agrees_in(
        false,
        &[3],
        Compute,
        &requiring("NV_push_constant_bank QCOM_multiple_wait_queues EXT_control_flow_attributes", text),
    );
    let text = "
        const bool gl_EnableOpacityMicromapEXT = true;
        void main() { bool is_on = gl_EnableOpacityMicromapEXT; }";
    agrees_in(false, &[3], Compute, &requiring("EXT_ray_query EXT_opacity_micromap_ray_query_mode", text));
    let text = "
        layout(constant_id = 3) gl_EnableOpacityMicromapEXT;
        void main() { bool is_on = gl_EnableOpacityMicromapEXT; }";
    agrees_in(false, &[3], Compute, &requiring("EXT_ray_query EXT_opacity_micromap_ray_query_mode", text));
}
