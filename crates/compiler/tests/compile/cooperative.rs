//! Cooperative matrices, their tensors, and the small floats that they hold.

use triptych_compiler::Stage::Compute;
use triptych_spirv::listing;

use crate::{agrees, agrees_in, compile_text, refuses, requiring, words_of};

const MATRICES: &str =
    "KHR_cooperative_matrix KHR_memory_scope_semantics EXT_shader_explicit_arithmetic_types EXT_buffer_reference";
const TENSORS: &str = "NV_cooperative_matrix2 NV_cooperative_matrix_decode_vector KHR_memory_scope_semantics \
                       EXT_shader_explicit_arithmetic_types EXT_buffer_reference";
const FLOATS: &str =
    "EXT_bfloat16 EXT_float_e4m3 EXT_float_e5m2 KHR_cooperative_matrix EXT_shader_explicit_arithmetic_types";

#[test]
fn matrices_are_moved_converted_and_multiplied() {
    let text = "
        const int N = 8;
        const uint K = 8;
        layout(binding = 0) coherent buffer Floats { float x[]; } floats;
        layout(buffer_reference, buffer_reference_align = 4) buffer Pairs { uint count; uvec2 x[]; };
        shared uvec4 tile[64];
        #define A coopmat<float16_t, gl_ScopeSubgroup, 16, N, gl_MatrixUseA>
        #define C coopmat<float, gl_ScopeSubgroup, 16u, K, gl_MatrixUseAccumulator>
        #define SQUARE(T, use) coopmat<T, gl_ScopeSubgroup, 16, 16, use>
        const A TWOS = A(2.0);
        C last(A a, const SQUARE(int8_t, 2) bytes, SQUARE(uint, 2) words[2], C c) { return c; }
        uint twice(uint n) { n *= 2; return n; }
        void main() {
            A a = A(1);
            C c = C(floats.x[0]);
            SQUARE(int8_t, 2) bytes;
            SQUARE(uint, 2) words[2];
            Pairs pairs;
            a = TWOS;
            coopMatLoad(a, floats.x, 3, 4, gl_CooperativeMatrixLayoutColumnMajor);
            coopMatStore(a, tile, gl_LocalInvocationIndex, K, gl_CooperativeMatrixLayoutRowBlockedInterleavedARM);
            coopMatLoad(words[1], pairs.x, twice(pairs.count), K, 0);
            c = -(c + c) * 2.0;
            c /= 3.0 * c;
            c[1] = c[N];
            int length = c.length();
            words[0] = SQUARE(uint, 2)(bytes / bytes) * 2u;
            SQUARE(int8_t, 0) left;
            SQUARE(uint8_t, 1) right;
            bytes = coopMatMulAdd(left, right, bytes, gl_MatrixOperandsSaturatingAccumulation);
            c = length > 0 ? last(a, bytes, words, c) : c;
            floats.x[1] = (c - c)[1] + (c * c)[length] + float(TWOS[1]);
        }";
    agrees_in(false, &[2, 3], Compute, &requiring(MATRICES, text));
}

#[test]
fn specialisation_constants_size_matrices() {
    let text = "layout(constant_id = 0) const int N = 8; const int M = N * 2; \
                void take(coopmat<float, 3, N, M, 2> m) {} void main() { coopmat<float, 3, N, M, 2> m; take(m + m); }";
    agrees(Compute, &requiring(MATRICES, text));
}

#[test]
fn the_element_of_a_load_has_its_side_effect_once() {
    let text = "layout(local_size_x = 32) in; shared float tile[256]; uint at; uint next() { return at++; }
                void main() { coopmat<float, 3, 16, 16, 0> m; coopMatLoad(m, tile, next(), 16, 0); }";
    let output = compile_text(&requiring(MATRICES, text));
    assert_eq!(listing::text(words_of(&output)).unwrap().matches("FunctionCall").count(), 1);
}

#[test]
fn tensors_are_decoded_reduced_and_mapped() {
    let text = "
        layout(constant_id = 0) const uint CLAMP = 1;
        layout(binding = 0) buffer Floats { float x[]; } floats;
        layout(buffer_reference) buffer Block { uint bits; };
        #define SQUARE(T, use) coopmat<T, gl_ScopeWorkgroup, 16, 16, use>
        float decode(const in Block block, const in uint outer[2], const in uint inner[2]) { return 1.0; }
        vec2 decodePair(const in Block block, const in uint outer[2], const in uint inner[2]) { return vec2(1.0); }
        float sum(const in float a, const in float b) { return a + b; }
        float pick(const in uint row, const in uint column, const in float a, const in float b, const in int n) { return b; }
        void take(tensorLayoutNV<2> plan, tensorViewNV<2, false, 1, 0> view) {}
        void main() {
            tensorLayoutNV<2> plan = createTensorLayoutNV(2);
            tensorLayoutNV<3, CLAMP> clamped = createTensorLayoutNV(3, CLAMP);
            tensorViewNV<2, false, 1, 0> view = createTensorViewNV(2, false, 1, 0);
            tensorViewNV<3> plain = setTensorViewClipNV(createTensorViewNV(3), 1, 2, 3, 4);
            plan = sliceTensorLayoutNV(setTensorLayoutDimensionNV(plan, 7, 8), 0, 16, 0, 16);
            SQUARE(float, 2) c, d;
            SQUARE(float, 1) b;
            coopMatLoadTensorNV(c, floats.x, 9, plan, view, decode);
            coopMatLoadTensorNV(c, floats.x, 9, plan, decode, decodePair);
            coopMatStoreTensorNV(c, floats.x, 9, plan, view);
            coopMatReduceNV(d, c, gl_CooperativeMatrixReduceRowNV, sum);
            coopMatPerElementNV(d, c, pick, c, 11);
            coopMatTransposeNV(b, c);
            SQUARE(float16_t, 0) a = SQUARE(float16_t, 0)(c);
            b = SQUARE(float, 1)(c);
            take(plan, view);
        }";
    agrees_in(false, &[3], Compute, &requiring(TENSORS, text));
}

#[test]
fn small_floats_are_converted_and_cut_short() {
    let text = "
        layout(binding = 0) buffer Small { bfloat16_t brain; fe4m3vec2 pair; floate5m2_t wide; };
        layout(constant_id = 0) const bfloat16_t SCALE = bfloat16_t(1.7);
        void take(bf16vec2 a, floate5m2_t b, coopmat<floate4m3_t, 3, 16, 16, 0> m) {}
        void main() {
            bfloat16_t b = bfloat16_t(1.999);
            float f = sin(b);
            b = bfloat16_t(int(b));
            pair = fe4m3vec2(470.0, 0.003);
            pair = fe4m3vec2(1000.0, -1.99);
            wide = floate5m2_t(1e9);
            wide = floate5m2_t(-3e-5);
            b = pair.x;
            brain = dot(bf16vec2(b), bf16vec2(SCALE));
            b = uintBitsToBFloat16EXT(bfloat16BitsToUintEXT(b));
            saturatedConvertEXT(wide, f);
            coopmat<floate4m3_t, 3, 16, 16, 0> m;
            take(bf16vec2(b), wide, m);
        }";
    agrees(Compute, &requiring(FLOATS, text));
}

#[test]
fn misused_matrices_are_refused() {
    let frame = "
        shared float tile[256];
        float plain[256];
        float sum(float a, float b) { return a + b; }
        void main() { coopmat<float, 3, 16, 8, 0> a; coopmat<float, 3, 16, 16, 2> c; tensorLayoutNV<2> plan; @ }";
    let lines = [
        ("c = c + 1.0;", "'+' does not apply"),
        ("c = c * a;", "'*' does not apply"),
        ("c++;", "'++' does not apply"),
        ("coopmat<bool, 3, 16, 16, 0> m;", "holds integers or floats"),
        ("coopmat<float, 3, 16, 16> m;", "takes a component type"),
        ("int n; coopmat<float, 3, n, 16, 0> m;", "must be a constant"),
        ("coopmat<float, 3, 16, 16, 0>(a);", "differ in scope or size"),
        ("coopMatMulAdd(a, a, c);", "A, B and accumulator"),
        ("coopMatLoad(a, plain, 0, 8, 0);", "'shared', or in a buffer"),
        ("coopMatLoad(a, tile, 0, 8);", "does not take 4 arguments"),
        ("coopMatReduceNV(c, c, 1, sum);", "'const in'"),
        ("coopMatReduceNV(c, c, 4, sum);", "half the rows"),
        ("setTensorLayoutStrideNV(plan, 1);", "takes 2 numbers"),
        ("tensorViewNV<2, false, 1, 1> view;", "each of its dimensions once"),
    ];
    refuses(&requiring(TENSORS, frame), &lines);
}

#[test]
fn small_floats_have_no_arithmetic() {
    let lines = [
        ("b = b + b;", "'+' does not apply"),
        ("b = -b;", "'-' does not apply"),
        ("b = 1.0;", "cannot assign"),
        ("bool(b);", "does not convert"),
        ("saturatedConvertEXT(b, 1.0);", "must be an 8-bit float"),
    ];
    refuses(&requiring(FLOATS, "void main() { bfloat16_t b; @ }"), &lines);
}
