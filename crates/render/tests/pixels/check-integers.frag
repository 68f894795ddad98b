#version 450
// expect: 0 255 0 255
// Integer instructions that WGSL or WebGL 2 lacks, or defines otherwise.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

void checks() {
    int i0 = i1 - 1, least = i1 << 31;
    uint u0 = u1 - 1u, most = ~u0;
    CHECK(i1 * -7 / 2 == -3 && i1 * 7 % 4 == 3 && most / 2u == 0x7fffffffu && most % 10u == 5u);
    CHECK(ivec2(9, 14) * i1 % ivec2(4, 5) == ivec2(1, 4));
    CHECK(least - 1 == 0x7fffffff && most * most == 1u && -u1 == most);
    CHECK(least >> 31 == -1 && uint(least) >> 31 == 1u && ivec2(-8, 8) >> uvec2(u1) == ivec2(-4, 4));
    CHECK(abs(ivec2(-i1, i0)) == ivec2(1, 0) && sign(ivec3(least, i0, 9)) == ivec3(-1, 0, 1));
    CHECK(min(most, u1) == 1u && max(least, i1) == 1 && clamp(ivec2(-9, 9) * i1, -2, 3) == ivec2(-2, 3));
    CHECK(mix(ivec2(1, 2), ivec2(3, 4), bvec2(i1, i0)) == ivec2(3, 2));
    CHECK(mix(bvec2(true), bvec2(i0), bvec2(i1, i0)) == bvec2(false, true));

    CHECK(bitCount(ivec3(i0, -i1, 0x1234 * i1)) == ivec3(0, 32, 5));
    CHECK(findLSB(ivec3(i0, least, 12 * i1)) == ivec3(-1, 31, 2));
    CHECK(findMSB(ivec4(i0, -i1, least, 12 * i1)) == ivec4(-1, -1, 30, 3));
    CHECK(findMSB(uvec2(u0, most)) == ivec2(-1, 31));
    CHECK(bitfieldReverse(u1 * 0x12345678u) == 0x1e6a2c48u);
    CHECK(bitfieldExtract(ivec2(0xf0, 0x70) * i1, 4, 4) == ivec2(-1, 7));
    CHECK(bitfieldExtract(most, 0, 32) == most && bitfieldExtract(most, 5, i0) == 0u);
    CHECK(bitfieldInsert(uvec2(most, u0), uvec2(5), 8, 4) == uvec2(0xfffff5ffu, 0x500u));
    CHECK(bitfieldInsert(i1, -i1, 0, 32) == -1 && bitfieldInsert(i1, -i1, 3, i0) == 1);

    uvec2 high, low;
    CHECK(uaddCarry(uvec2(most, 1), uvec2(2), high) == uvec2(1, 3) && high == uvec2(1, 0));
    CHECK(usubBorrow(uvec2(u1, 5), uvec2(2), high) == uvec2(most, 3) && high == uvec2(1, 0));
    umulExtended(uvec2(most, 0x12345678u), uvec2(most, 0x9abcdef0u), high, low);
    CHECK(high == uvec2(0xfffffffeu, 0x0b00ea4eu) && low == uvec2(1, 0x242d2080u));
    ivec2 top, bottom;
    imulExtended(ivec2(-i1, least), ivec2(3, least), top, bottom);
    CHECK(top == ivec2(-1, 0x40000000) && bottom == ivec2(-3, 0));
}
