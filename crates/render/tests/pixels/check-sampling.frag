#version 450
// expect: 0 255 0 255
// Each way to sample gives the texel that a fetch gives.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

layout(binding = 1) uniform sampler2D noise;
layout(binding = 2) uniform sampler1D lineNoise;
layout(binding = 3) uniform sampler3D solidNoise;
layout(binding = 4) uniform sampler2DArray layerNoise;
layout(binding = 5) uniform sampler1DArray rowNoise;
layout(binding = 6) uniform sampler2DRect rectNoise;
layout(binding = 7) uniform usampler2D byteNoise;
layout(binding = 8) uniform isamplerBuffer bufferNoise;

#define FETCH(x, y) texelFetch(noise, p + ivec2(x, y), 0)

void checks() {
    ivec2 p = ivec2(gl_FragCoord.xy) + 40;
    vec2 centre = vec2(p) + 0.5, uv = centre / 256.0;
    CHECK(FETCH(0, 0) != FETCH(1, 0));
    SAME_TEXEL(texture(noise, uv), FETCH(0, 0));
    SAME_TEXEL(texture(noise, uv + vec2(-1, 2)), FETCH(0, 0));
    SAME_TEXEL(texture(noise, uv + vec2(0.5 / 256.0, 0)), (FETCH(0, 0) + FETCH(1, 0)) / 2.0);
    SAME_TEXEL(textureProj(noise, vec3(uv, 1) * 3.0), FETCH(0, 0));
    SAME_TEXEL(textureProjLodOffset(noise, vec4(uv, 9, 1) * 3.0, 0.0, ivec2(-8, 7)), FETCH(-8, 7));
    SAME_TEXEL(textureOffset(noise, uv, ivec2(2, -3)), texelFetchOffset(noise, p, 0, ivec2(2, -3)));
    SAME_TEXEL(textureLod(noise, uv * 2.0, 1.0), texelFetch(noise, p, 1));
    SAME_TEXEL(texture(noise, uv, 1.0), textureLod(noise, uv, 1.0));
    SAME_TEXEL(textureGradOffset(noise, uv * 4.0, vec2(4.0 / 256.0, 0), vec2(0), ivec2(1)), texelFetch(noise, p + 1, 2));

    vec2 corner = (centre + 0.5) / 256.0;
    SAME_TEXEL(textureGather(noise, corner, 2), vec4(FETCH(0, 1).b, FETCH(1, 1).b, FETCH(1, 0).b, FETCH(0, 0).b));
    SAME_TEXEL(textureGatherOffset(noise, corner, ivec2(20, -i1)).w, FETCH(20, -1).r);
    const ivec2 SPREAD[4] = ivec2[](ivec2(0, 5), ivec2(3, 0), ivec2(-2), ivec2(1));
    SAME_TEXEL(textureGatherOffsets(noise, corner, SPREAD), vec4(FETCH(0, 5).r, FETCH(3, 0).r, FETCH(-2, -2).r, FETCH(1, 1).r));

    SAME_TEXEL(textureOffset(lineNoise, uv.x, 3), texelFetch(lineNoise, p.x + 3, 0));
    SAME_TEXEL(textureProj(lineNoise, vec2(uv.x, 1) * 2.0), texelFetch(lineNoise, p.x, 0));
    SAME_TEXEL(texture(solidNoise, vec3(centre, 5.5) / 32.0), texelFetch(solidNoise, ivec3(p % 32, 5), 0));
    SAME_TEXEL(texture(layerNoise, vec3(uv * 2.0, 1.6)), texelFetch(layerNoise, ivec3(p, 2), 0));
    SAME_TEXEL(texture(layerNoise, vec3(uv * 2.0, 99)), texelFetch(layerNoise, ivec3(p, 3), 0));
    SAME_TEXEL(texture(rowNoise, vec2(uv.x, 1)), texelFetch(rowNoise, ivec2(p.x, 1), 0));
    SAME_TEXEL(texture(rectNoise, centre), texelFetch(rectNoise, p));
    CHECK(texture(byteNoise, uv + 0.001) == texelFetch(byteNoise, p, 0));
    CHECK(textureGather(byteNoise, corner, 1).z == texelFetch(byteNoise, p + ivec2(1, 0), 0).g);
    ivec4 bytes = texelFetch(bufferNoise, p.x) + texelFetch(bufferNoise, p.x + 1);
    CHECK(bytes.r + bytes.g + bytes.b > 6 && bytes.r <= 510);

    CHECK(textureSize(noise, 3 * i1) == ivec2(32) && textureSize(lineNoise, 0) == 256);
    CHECK(textureSize(solidNoise, 1) == ivec3(16) && textureSize(layerNoise, 1) == ivec3(64, 64, 4));
    CHECK(textureSize(rowNoise, 0) == ivec2(256, 4) && textureSize(rectNoise) == ivec2(256));
    CHECK(textureQueryLevels(noise) == 9 && textureQueryLevels(solidNoise) == 6 && textureSize(bufferNoise) == 256);
    CHECK(distance(textureQueryLod(noise, uv * 8.0), vec2(3)) < 0.1);
    CHECK(distance(textureQueryLod(noise, uv / 4.0), vec2(0, -2)) < 0.1);
}
