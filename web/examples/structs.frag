#version 450
// Structs and arrays become AccessChain,
// with one index for each level.

struct Lamp {
    vec2 centre;
    vec3 tint;
};

layout(binding = 0) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    Lamp lamps[3];
    for (int i = 0; i < lamps.length(); i++) {
        float a = 0.6 * time + 2.094 * i;
        lamps[i].centre = vec2(cos(a), sin(a)) / 3;
        lamps[i].tint = vec3(0.16);
        lamps[i].tint[i] = 0.7;
    }

    vec2 p = 2.0 * gl_FragCoord.xy - resolution;
    p /= resolution.y;
    vec3 sum = vec3(0.03, 0.03, 0.06);
    for (int i = 0; i < lamps.length(); i++) {
        float d = 0.52 - distance(p, lamps[i].centre);
        float disc = 0.7 * smoothstep(0.0, 0.01, d);
        float rim = 0.6 * exp(-9.0 * abs(d));
        sum += lamps[i].tint * (disc + rim);
    }
    colour = vec4(sum, 1.0);
}
