#version 450
// expect: 0 255 0 255
// Constants, and operations on them, that WGSL refuses even where they never run.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

const float INFINITY = 1.0 / 0.0;
const vec2 BOUNDS[2] = vec2[](vec2(-INFINITY, 3.402823466e38), vec2(1e-40, -0.0));

void checks() {
    CHECK(isinf(INFINITY * f1) && BOUNDS[i1 - 1].x < -1e38 && BOUNDS[i1 - 1].y > 3.4e38);
    CHECK(floatBitsToUint(BOUNDS[i1].y) == 0x80000000u);
    CHECK(isnan(uintBitsToFloat(0x7fc00000u * u1)) && !isnan(f1) && !isinf(f1));
    CHECK(i1 * -2147483648 == i1 << 31 && 4294967295u + u1 == 0u);
    CHECK(clamp(f1, 3.0, 3.0) == 3.0);
    if (i1 == 0) {
        float row[2] = float[](f1, f1);
        failed += i1 / 0 + i1 % 0 + (i1 << 40) + (i1 >> -1) + int(u1 / 0u) + bitfieldExtract(i1, 30, 9);
        failed += int(f1 / 0.0 + mod(f1, 0.0) + clamp(f1, 2.0, 1.0) + smoothstep(1.0, 1.0, f1) + ldexp(f1, 300));
        failed += int(normalize(vec2(0) * f1).x + (vec2(f1) / vec2(1, 0)).y + row[i1 + 5]);
        failed += int(packHalf2x16(vec2(1e9)) + bitfieldInsert(1u, 1u, 31, 2 + i1)) + int(uintBitsToFloat(0x7f800000u));
        failed += int(frexp(INFINITY, failed) + modf(INFINITY, row[0]));
    }
}
