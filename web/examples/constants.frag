#version 450
// Specialisation constants stay open in SPIR-V.
// Change them under Inputs: the listing stays.

layout(constant_id = 0) const int STEPS = 64;
layout(constant_id = 1) const bool MOVING = true;

layout(push_constant) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    vec2 z = 2.0 * gl_FragCoord.xy - resolution;
    z *= 1.1 / resolution.y;
    vec2 c = vec2(-0.79, 0.16);
    if (MOVING)
        c += 0.02 * sin(0.4 * time + vec2(0, 1.6));

    int i = 0;
    while (i < STEPS && dot(z, z) < 64.0) {
        z = mat2(z, -z.y, z.x) * z + c;
        i++;
    }
    float t = 1.0;
    if (i < STEPS)
        t = (i + 3 - log2(log2(dot(z, z)))) / STEPS;
    vec3 tint = cos(4.0 * t + vec3(2.6, 1.7, 0.4));
    colour = vec4(sqrt(t) * (0.55 + 0.45 * tint), 1);
}
