#version 450
// expect: 0 255 0 255
// Samplers as elements and parameters, apart from their textures, and comparing.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

layout(binding = 1) uniform sampler2D noise[3];
layout(binding = 4) uniform sampler2D pattern;
layout(binding = 5) uniform texture2D depthNoise;
layout(binding = 6) uniform textureCube sky;
layout(binding = 7) uniform sampler plain;
layout(binding = 8) uniform samplerShadow comparing;
layout(binding = 9) uniform sampler2DMS samplesNoise;
layout(binding = 10, input_attachment_index = 0) uniform subpassInput previous;

vec4 corner(sampler2D image) { return texelFetch(image, ivec2(3), 0); }
vec4 element(sampler2D images[3], int n) { return corner(images[n]); }
vec4 apart(texture2D image, sampler with, vec2 uv) { return texture(sampler2D(image, with), uv); }

void checks() {
    CHECK(corner(pattern) == texelFetch(pattern, ivec2(3), 0) && corner(pattern) != corner(noise[0]));
    CHECK(element(noise, 2 * i1) == texelFetch(noise[2], ivec2(3), 0));

    vec2 uv = gl_FragCoord.xy / 256.0;
    float depth = apart(depthNoise, plain, uv).r;
    NEAR(texture(sampler2DShadow(depthNoise, comparing), vec3(uv, depth - 0.01)), 1.0);
    NEAR(textureProj(sampler2DShadow(depthNoise, comparing), vec4(uv, depth + 0.01, 1) * 2.0), 0.0);
    vec2 between = uv + 0.5 / 256.0;
    vec4 lit = step(0.5, textureGather(sampler2D(depthNoise, plain), between));
    CHECK(textureGather(sampler2DShadow(depthNoise, comparing), between, 0.5) == lit);
    SAME_TEXEL(texture(sampler2DShadow(depthNoise, comparing), vec3(between, 0.5)), dot(lit, vec4(0.25)));

    vec4 up = texture(samplerCube(sky, plain), vec3(0, f1, 0)), down = textureLod(samplerCube(sky, plain), vec3(0, -f1, 0), 0.0);
    CHECK(up.b > down.b && textureSize(samplerCube(sky, plain), 1) == ivec2(64));
    NEAR(texture(samplerCubeShadow(sky, comparing), vec4(0, f1, 0, up.r - 0.05)), 1.0);

    CHECK(textureSamples(samplesNoise) == 4 && texelFetch(samplesNoise, ivec2(1), 0) != texelFetch(samplesNoise, ivec2(1), 3));
    CHECK(subpassLoad(previous).a == 1.0);
}
