#version 450
// Structs and arrays become AccessChain: one index for each level.

struct Light {
    vec2 centre;
    vec3 tint;
};

layout(binding = 0) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    Light lights[3];
    for (int i = 0; i < lights.length(); i++) {
        float angle = 0.6 * time + 2.094 * i;
        lights[i].centre = 0.36 * vec2(cos(angle), sin(angle));
        lights[i].tint = vec3(0.08);
        lights[i].tint[i] = 0.85;
    }

    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec3 sum = vec3(0.03, 0.03, 0.06);
    for (int i = 0; i < 3; i++) {
        float d = distance(p, lights[i].centre) - 0.52;
        sum += lights[i].tint * (0.8 * smoothstep(0.0, 0.01, -d) + 0.2 * exp(-5.0 * abs(d)));
    }
    colour = vec4(sum, 1.0);
}
