#version 450
// expect: 0 255 0 255
// Types of 8 and 16 bits wrap and round as they should, although they are held in 32.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "check.glsl"

void checks() {
    int8_t small = int8_t(127 * i1);
    uint16_t word = uint16_t(65535u * u1);
    CHECK(int(small + int8_t(1)) == -128 && uint(word + uint16_t(2)) == 1u && int(int16_t(word)) == -1);
    CHECK(uint(uint8_t(-small) >> 4) == 8u && int(-small >> 4) == -8 && uint(~word) == 0u);
    CHECK(float(float16_t(2049.0 * f1)) == 2048.0 && float16BitsToUint16(float16_t(f1)) == uint16_t(0x3c00));
    CHECK(pack32(u8vec4(u1, 2, 3, 255)) == 0xff030201u && ivec2(unpack16(-2 * i1)) == ivec2(-2, -1));
}
