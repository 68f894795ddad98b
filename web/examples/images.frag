#version 450
#extension GL_AMD_shader_fragment_mask : require
// Three ways to read an image, from the left: with
// a separate sampler, by texel, and by sample.

layout(binding = 0) uniform texture2D heightMap;
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) uniform sampler2DMS heightMS;
#define MAP sampler2D(heightMap, smoothly)

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

float height(int panel) {
    if (panel == 0)
        return texture(MAP, uv).r;
    if (panel == 1) {
        ivec2 at = ivec2(uv * textureSize(MAP, 3));
        return texelFetch(MAP, at, 3).r;
    }
    ivec2 at = ivec2(uv * textureSize(heightMS));
    uint mask = fragmentMaskFetchAMD(heightMS, at);
    uint second = mask >> 4 & 15;
    return fragmentFetchAMD(heightMS, at, second).r;
}

void main() {
    float h = height(int(3.0 * uv.x)) - 0.5;
    vec3 sea = vec3(0.2, 0.6, 0.7) * exp(6.0 * h);
    vec3 sand = vec3(0.95, 0.85, 0.6);
    vec3 forest = vec3(0.15, 0.42, 0.3);
    vec3 land = mix(sand, forest, tanh(9.0 * h));
    colour = vec4(h < 0.0 ? sea : land, 1.0);
    if (abs(fract(3.0 * uv.x) - 0.5) > 0.485)
        colour.rgb = vec3(0.08);
}
