#version 450
// expect: 0 255 0 255
// WebGL 2 lacks arrays of cube maps.
// Each layer of an array of cubes has its own texels.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

layout(binding = 1) uniform samplerCubeArray noise;

void checks() {
    // The middle of a face is the corner of four texels.
    vec4 mean = textureLod(noise, vec4(0, 0, f1, 2), 0.0);
    SAME_TEXEL(dot(textureGather(noise, vec4(0, 0, f1, 2), 1), vec4(0.25)), mean.g);
    CHECK(mean != textureLod(noise, vec4(0, 0, f1, 1), 0.0) && textureSize(noise, 0) == ivec3(64, 64, 4));
}
