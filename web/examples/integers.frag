#version 300 es
// Shifts, masks and a hash choose each tile.
precision highp float;
precision highp int;

uniform vec2 u_resolution;
uniform float u_time;
out vec4 colour;

// This folds to one constant.
const uint GOLDEN = 0x9e37u << 16 | 0x79b9u;

uint hash(uvec2 cell) {
    uint h = (cell.x ^ cell.y << 12) * GOLDEN;
    h = (h ^ h >> 15) * GOLDEN;
    return h ^ h >> 13;
}

void main() {
    vec2 p = 7.0 * gl_FragCoord.xy / u_resolution.y;
    p += 0.3 * u_time;
    vec2 q = fract(p);
    if ((hash(uvec2(p)) & 16u) != 0u)
        q.x = 1.0 - q.x;

    float radius = min(length(q), length(q - 1.0));
    float arc = abs(radius - 0.5);
    float hue = 0.35 * (p.x + p.y);
    vec3 ink = 0.6 + 0.4 * cos(hue + vec3(0, 1, 2));
    vec3 paper = vec3(0.06, 0.07, 0.14);
    float edge = smoothstep(0.11, 0.14, arc);
    colour = vec4(mix(ink, paper, edge), 1);
}
