//! Expressions, statements and functions.

use triptych_compiler::Stage::{Compute, Fragment};

use crate::{agrees, agrees_in};

#[test]
fn arithmetic_on_every_shape() {
    agrees(
        Fragment,
        "
        in float f; in vec3 v; in mat3 m; flat in ivec2 i; flat in uint u; out vec4 o;
        void main() {
            mat3 n = -m * m / f + (f - m) - m / m;
            o.xyz = v * n + n * v * f - f / v;
            o.zw *= vec2(i % 3 >> 1 | ~i << u) + float(u / 3u & 7u ^ u);
            n++; --o.yx; o[i.x] /= 2.0;
        }",
    );
}

#[test]
fn comparisons_of_aggregates() {
    agrees(
        Fragment,
        "
        struct S { vec2 a; mat2 b; int c[2]; };
        uniform U { S s, t; }; out float o;
        void main() { S l = s; o = float(l == t) + float(s.b != t.b) + float(s.c == l.c ^^ s.a != t.a); }",
    );
}

#[test]
fn constructors_and_conversions() {
    agrees(
        Fragment,
        "
        in vec4 v; in mat3 m; out vec4 o;
        void main() {
            o = vec4(v.x, ivec2(v), true) + vec4(mat2(m)) + mat4(m)[3] + mat4(v.w)[0] + vec4(bvec4(v));
            mat2x3 a = mat2x3(v, 1, v.y);
            dmat3 d = m;
            o.xy = vec2(d) + uvec2(a) + ivec4(1, m).zw + float(int(d));
        }",
    );
}

#[test]
fn logic_branches_only_where_it_pays() {
    agrees(
        Fragment,
        "
        in vec2 v; out vec4 o; bool touch() { o += 1.0; return o.x > 2.0; }
        void main() {
            bool a = v.x > 0.0, b = a && v.y < 1.0, c = a || touch(), d = a && !b;
            vec2 w = c ? v : vec2(1);
            mat2 m = mat2(1), n = d ? m : mat2(2);
            o.xy = b ? w * 2.0 : n[0];
            a ? touch() : touch();
        }",
    );
}

#[test]
fn loops_and_switches() {
    agrees(
        Fragment,
        "
        #extension GL_EXT_control_flow_attributes : require
        flat in int n; out float o;
        void main() {
            [[unroll]] for (int i = 0; i < n; i++) { if (i == 2) continue; if (i > 5) break; o += i; }
            while (bool more = o < 9.0) o *= 2.0;
            do { [[flatten]] if (o < 0.0) discard; } while (--o > 1.0);
            for (;;) switch (n) { case 0: o = 1.0; case 1: case 2: continue; default: return; case 3: break; }
        }",
    );
}

#[test]
fn parameters_are_copied_in_and_out() {
    agrees_in(true, &[0, 3], Fragment, "
        uniform sampler2D picture; out vec4 o;
        struct S { float a[2]; };
        float f(const float a, inout vec2 b, out float c, sampler2D d, S e) { c = a; b += texture(d, b).xy; return e.a[1]; }
        float f(int unused) { return 1.0; }
        void main() { double wide; vec4 v = vec4(0); o.x = f(1, v.zx, wide, picture, S(float[](1, 2))); o += v; }");
}

#[test]
fn constants_fold_bit_for_bit() {
    agrees(
        Compute,
        "
        buffer B { float f[8]; int i[4]; uint u[2]; double d; };
        const mat2 M = mat2(1, 2, 3, 4) * mat2(0.1); const float A[] = { 0.1, 0.2, 0.3 };
        void main() {
            f[0] = sin(1.0) + pow(2.0, 0.3); f[1] = (M * vec2(1, 2)).y; f[2] = 1.0 / 0.0; f[3] = asin(2.0);
            f[4] = A[i[0]]; f[5] = smoothstep(0.0, 3.0, A[2]); f[6] = normalize(vec3(1, 2, 3)).z; f[7] = mod(-7.5, 2.0);
            i[0] = -7 / 2; i[1] = 1 << 31 >> 3; i[2] = int(3e10); i[3] = 5 / 0; u[0] = uint(-1) / 7u; d = 1.0lf / 3;
        }",
    );
}

#[test]
fn specialisation_constants() {
    agrees(
        Compute,
        "
        layout(local_size_x_id = 0, local_size_y = 2) in;
        layout(constant_id = 1) const int N = 3; layout(constant_id = 2) const bool ON = true;
        const uint M = ON ? uint(N) * 2u : gl_WorkGroupSize.x; const ivec2 PAIR = ivec2(N, 4).yx;
        shared float tile[M + 1u];
        void main() { tile[PAIR.x] = float(N) + tile.length(); }",
    );
}

#[test]
fn precision_spreads_through_expressions() {
    agrees(Fragment, "#version 310 es
        precision mediump float;
        in highp vec2 uv; in vec3 normal; uniform lowp sampler2D picture; out vec4 o;
        highp float keep(float a, highp float b) { return a * b; }
        void main() { o = texture(picture, uv) * max(dot(normal, vec3(1)), 0.0) + keep(uv.x, normal.x) * vec4(uv, normal.xy); }");
    agrees(
        Compute,
        "lowp int few; buffer B { int n; }; void main() { few >>= gl_LocalInvocationIndex; n = few << gl_WorkGroupID.x; }",
    );
}

#[test]
fn precise_reaches_back_to_all_that_contributes() {
    agrees(
        Fragment,
        "
        in vec3 v; precise out float o; out float other;
        void main() { float a = v.x * v.y, b = v.y * v.z; o = a + v.z; other = b + v.x; }",
    );
    agrees(
        Fragment,
        "
        in vec3 v; float a, b; void never() { precise float c = a; }
        void main() { a = v.x * v.y; b = v.y * v.z; precise float d = vec2(v.x * 2.0, b).y; b = -d; }",
    );
}

#[test]
fn textures_and_images() {
    agrees(
        Fragment,
        "
        uniform sampler2DArrayShadow shadows; uniform usampler3D volume; uniform sampler2DMS samples;
        uniform texture2D bare; uniform sampler how; layout(r32ui) uniform uimage2D counts;
        layout(input_attachment_index = 0) uniform subpassInput before;
        in vec4 v; out vec4 o;
        void main() {
            o = textureGatherOffset(shadows, v.xyz, v.w, ivec2(1)) + textureGrad(shadows, v, v.xy, v.zw);
            o += textureProjLod(volume, v, 1.0) + texelFetch(samples, textureSize(samples), 1) + subpassLoad(before);
            o.xy += textureQueryLod(sampler2D(bare, how), v.xy) + imageAtomicAdd(counts, ivec2(v), 1u);
            imageStore(counts, imageSize(counts), imageLoad(counts, ivec2(0)));
        }",
    );
}

#[test]
fn built_ins_with_several_results() {
    agrees(
        Compute,
        "
        buffer B { vec3 v; ivec3 e; uint a, b, c; };
        void main() { v = modf(v, v) + frexp(v, e) + ldexp(v, e); a = uaddCarry(a, b, c); umulExtended(a, b, b, c); modf(v.xy, v.zx); modf(v.x, v.zx[a]); }",
    );
}

#[test]
fn subgroups_and_the_memory_model() {
    agrees_in(
        false,
        &[1, 3],
        Compute,
        "
        #extension GL_KHR_shader_subgroup_arithmetic : require
        #extension GL_KHR_shader_subgroup_ballot : require
        #extension GL_KHR_memory_scope_semantics : require
        #pragma use_vulkan_memory_model
        devicecoherent buffer B { uint flag; float sum; }; shared uint total;
        void main() {
            sum = subgroupInclusiveAdd(sum); total += subgroupBallot(sum > 0.0).x; barrier();
            atomicStore(flag, total, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
        }",
    );
}

#[test]
fn amd_instruction_sets_are_imported_alike_for_every_target() {
    agrees_in(true, &[0, 1, 3], Fragment, "
        #extension GL_AMD_shader_trinary_minmax : require
        #extension GL_AMD_gcn_shader : require
        #extension GL_AMD_shader_ballot : require
        in vec3 v;
        out vec4 o;
        void main() { o = vec4(mid3(v.x, v.y, v.z), cubeFaceIndexAMD(v), swizzleInvocationsAMD(v.xy, uvec4(1, 0, 3, 2))); }");
}

#[test]
fn sized_scalars_take_no_precision_from_a_call() {
    agrees(
        Fragment,
        "
        #version 320 es
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        precision mediump float;
        flat in int n;
        out vec4 o;
        void main() {
            int16_t s = int16_t(n);
            float16_t h = float16_t(o.x);
            o = vec4(bitCount(s), findMSB(s), findLSB(n), h * sin(h));
        }",
    );
}
