#version 450
// With gl_SampleID, main runs for each sample.
// The left half ignores the sample's position,
// and so shows its jaggies.

layout(push_constant) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy);
    bool right = pixel.x >= resolution.x / 2.0;
    pixel += right ? gl_SamplePosition : vec2(0.5);

    vec2 p = 2.0 * pixel - resolution;
    float radius = length(p) / resolution.y;
    float angle = 14.0 * atan(p.y, p.x) - time;
    float green = 0.55 + 0.08 * gl_SampleID;

    if (sin(angle + 9.0 * radius) > 0.0)
        colour = vec4(1.0, green, 0.3, 1.0);
    else
        colour = vec4(0.12, 0.08, 0.3, 1.0);
}
