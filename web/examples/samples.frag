#version 450
// Reading gl_SampleID makes the shader run once for each sample.
// The left half ignores the sample's position, and shows its jaggies.

layout(push_constant) uniform Frame {
    vec2 resolution;
    float time;
};
layout(location = 0) out vec4 colour;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy);
    bool smoothed = pixel.x >= resolution.x / 2.0;
    pixel += smoothed ? gl_SamplePosition : vec2(0.5);

    vec2 p = (2.0 * pixel - resolution) / resolution.y;
    float spiral = sin(14.0 * atan(p.y, p.x) + 9.0 * length(p) - time);

    if (spiral > 0.0)
        colour = vec4(1.0, 0.55 + 0.08 * gl_SampleID, 0.3, 1.0);
    else
        colour = vec4(0.12, 0.08, 0.3, 1.0);
}
