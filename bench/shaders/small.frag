#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;
layout(push_constant) uniform Push { vec4 tint; float time; } push;

void main() {
    vec2 centred = uv - 0.5;
    float vignette = smoothstep(0.8, 0.3, length(centred));
    vec4 texel = texture(image, uv + 0.01 * sin(push.time + centred.yx * 20.0));
    color = vec4(texel.rgb * vignette, texel.a) * push.tint;
}
