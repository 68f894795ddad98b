//! Long and cooperative vectors, the smallest floats, and indices of 64 bits.

use triptych_compiler::Stage::*;

use crate::{agrees, agrees_in, refuses, requiring};

#[test]
fn long_vectors_compute_as_short_ones_do() {
    let text = "
        layout(constant_id = 0) const uint size = 6;
        buffer Data { vector<float, 7> stored; int count; };
        void main() {
            vector<float, 7> a = stored * 2.0 + vector<float, 7>(vec4(1), vec3(2));
            stored = mix(a, sin(a), 0.5);
            vector<int16_t, size> b = vector<int16_t, size>(3s), high, low;
            imulExtended(b, b, high, low);
            count = a.length() + bitfieldExtract(high, 1, 2)[count];
        }";
    agrees(Compute, &requiring("EXT_long_vector EXT_shader_explicit_arithmetic_types", text));
    let frame = "
        void main() { vector<float, 7> a; @ }";
    refuses(
        &requiring("EXT_long_vector", frame),
        &[("vector<float, 5> b = a;", "cannot initialise"), ("a.x;", "no member"), ("a[7];", "outside")],
    );
}

#[test]
fn cooperative_vectors_multiply_by_matrices_in_memory() {
    let text = "
        buffer Weights { float16_t weights[]; };
        void main() {
            coopvecNV<float16_t, 8> values, result;
            coopVecLoadNV(values, weights, 0);
            coopVecMatMulNV(result, values, gl_ComponentTypeFloat16NV, weights, 16, 0, 8, 8, 0, false, 16);
            coopVecStoreNV(max(result, values), weights, 0);
        }";
    agrees(Compute, &requiring("NV_cooperative_vector EXT_shader_explicit_arithmetic_types", text));
}

#[test]
fn the_first_cooperative_matrices_have_no_use() {
    let text = "
        coherent buffer Data { float numbers[]; };
        void main() {
            fcoopmatNV<32, gl_ScopeSubgroup, 16, 16> a;
            coopMatLoadNV(a, numbers, 0, 16, false);
            coopMatStoreNV(coopMatMulAddNV(a, a, a), numbers, 256, 16, true);
        }";
    agrees_in(
        false,
        &[3],
        Compute,
        &requiring("NV_cooperative_matrix KHR_memory_scope_semantics EXT_shader_explicit_arithmetic_types", text),
    );
}

#[test]
fn the_smallest_floats_convert_to_wider_ones() {
    let text = "
        buffer Data { float result; };
        void main() {
            floate2m1_t small = floate2m1_t(1.5);
            floatue8m0_t scale = floatue8m0_t(4.0);
            result = float(small) * float(scale);
        }";
    agrees_in(
        false,
        &[3],
        Compute,
        &requiring("EXT_float_e2m1 EXT_float_ue8m0 EXT_shader_explicit_arithmetic_types", text),
    );
}

#[test]
fn unsigned_indices_widen_when_asked() {
    let text = "
        #pragma promote_uint32_indices
        #pragma shader_64bit_indexing
        buffer Data { uint at; float numbers[]; } data;
        void main() { data.numbers[data.at] = data.numbers[4000000000u] + data.numbers[5000000000ul] + float(data.numbers.length64()); }";
    agrees_in(false, &[3], Compute, &requiring("EXT_shader_64bit_indexing EXT_shader_explicit_arithmetic_types", text));
}
