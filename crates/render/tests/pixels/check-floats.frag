#version 450
// expect: 0 255 0 255
// Float instructions that WGSL or WebGL 2 lacks, or defines otherwise.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

void checks() {
    float f0 = f1 - 1.0;
    NEAR(mod(vec2(-1, 5.5) * f1, vec2(3, -2)), vec2(2, -0.5));
    CHECK(roundEven(vec4(0.5, 1.5, 2.5, -2.5) * f1) == vec4(0, 2, 2, -2) && trunc(-1.7 * f1) == -1.0);
    CHECK(ivec2(vec2(-1.9, 1.9) * f1) == ivec2(-1, 1) && uint(3e9 * f1) == 3000000000u);
    NEAR(smoothstep(1.0, 0.0, 0.25 * f1), 0.84375);
    CHECK(step(1.0, vec2(f1, f0)) == vec2(1, 0) && fma(f1, 2.0, 3.0) == 5.0);
    CHECK(mix(vec2(1, 2), vec2(3, 4), bvec2(f0, f1)) == vec2(1, 4));
    NEAR(atan(vec2(1, -1) * f1, vec2(-1)), vec2(2.35619, -2.35619));
    NEAR(vec3(asinh(f1), acosh(2.0 * f1), atanh(0.5 * f1)), vec3(0.88137, 1.31696, 0.54931));

    vec2 whole;
    CHECK(modf(vec2(-2.25, 3.5) * f1, whole) == vec2(-0.25, 0.5) && whole == vec2(-2, 3));
    ivec3 exponent;
    CHECK(frexp(vec3(-12, 0, 0.25) * f1, exponent) == vec3(-0.75, 0, 0.5) && exponent == ivec3(4, 0, -1));
    CHECK(ldexp(vec2(0.75, 3) * f1, ivec2(4, -1)) == vec2(12, 1.5));

    // WGSL has these only for vectors.
    CHECK(normalize(-3.0 * f1) == -1.0 && length(-3.0 * f1) == 3.0 && distance(f1, 4.0) == 3.0 && dot(f1, 2.0) == 2.0);
    CHECK(faceforward(2.0, f1, f1) == -2.0 && reflect(3.0, f1) == -3.0);
    NEAR(refract(-f1, 1.0, 0.5), -1.0);
    CHECK(refract(vec2(f1, 0), vec2(0, 1), 2.0) == vec2(0));

    CHECK(packHalf2x16(vec2(f1, -2)) == 0xc0003c00u && unpackHalf2x16(0xc0003c00u * u1) == vec2(1, -2));
    CHECK(packUnorm4x8(vec4(f0, 0.2, 2, -1)) == 0x00ff3300u && packSnorm4x8(vec4(-f1, 1, 0, -2)) == 0x81007f81u);
    CHECK(packUnorm2x16(vec2(f1, 0.2)) == 0x3333ffffu && packSnorm2x16(vec2(-f1, 1)) == 0x7fff8001u);
    NEAR(unpackUnorm4x8(0x00ff3300u * u1), vec4(0, 0.2, 1, 0));
    NEAR(unpackSnorm4x8(0x81007f80u * u1), vec4(-1, 1, 0, -1));
    NEAR(unpackSnorm2x16(0x7fff8000u * u1), vec2(-1, 1));
    CHECK(floatBitsToUint(-f1) == 0xbf800000u && intBitsToFloat(0x40000000 * i1) == 2.0);
}
