#version 450
// Specialisation constants stay open in the SPIR-V.
// Change them under Inputs: nothing is compiled again.

layout(constant_id = 0) const int STEPS = 64;
layout(constant_id = 1) const bool ANIMATED = true;

layout(push_constant) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    vec2 z = 1.1 * (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
    vec2 c = vec2(-0.79, 0.16);
    if (ANIMATED) c += 0.02 * sin(0.4 * time + vec2(0, 1.6));

    int i = 0;
    while (i < STEPS && dot(z, z) < 64.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        i++;
    }
    float t = i == STEPS ? 1.0 : (i + 3.0 - log2(log2(dot(z, z)))) / STEPS;
    colour = vec4(sqrt(t) * (0.55 + 0.45 * cos(4.0 * t + vec3(2.6, 1.7, 0.4))), 1.0);
}
