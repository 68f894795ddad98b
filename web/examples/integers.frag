#version 300 es
// Unsigned arithmetic: shifts, masks and a hash choose each tile.
precision highp float;
precision highp int;

uniform vec2 u_resolution;
uniform float u_time;
out vec4 colour;

const uint GOLDEN = 0x9e37u << 16 | 0x79b9u; // folded to one constant

uint hash(uvec2 cell) {
    uint h = (cell.x ^ cell.y << 12) * GOLDEN;
    h = (h ^ h >> 15) * GOLDEN;
    return h ^ h >> 13;
}

void main() {
    vec2 p = 7.0 * gl_FragCoord.xy / u_resolution.y + 0.3 * u_time;
    vec2 q = fract(p);
    if ((hash(uvec2(p)) & 16u) != 0u) q.x = 1.0 - q.x;

    float arc = abs(min(length(q), length(q - 1.0)) - 0.5);
    vec3 ink = 0.6 + 0.4 * cos(0.35 * (p.x + p.y) + vec3(0, 1, 2));
    colour = vec4(mix(ink, vec3(0.06, 0.07, 0.14), smoothstep(0.11, 0.14, arc)), 1);
}
