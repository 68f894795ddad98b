#version 450
#extension GL_EXT_samplerless_texture_functions : require
// Three ways to read an image, from left to right:
// through a separate sampler, by texel, and by sample.

layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler smoothly;
layout(binding = 2) uniform sampler2DMS multisampled;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    if (uv.x < 0.33) {
        colour = texture(sampler2D(picture, smoothly), uv);
    } else if (uv.x < 0.67) {
        ivec2 texel = ivec2(uv * textureSize(picture, 3));
        colour = texelFetch(picture, texel, 3);
    } else {
        ivec2 texel = ivec2(uv * textureSize(multisampled));
        colour = texelFetch(multisampled, texel, 1);
    }
}
