// WebGL 1, as The Book of Shaders writes it:
// no version, and gl_FragColor.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

float hash(vec2 cell) {
    float angle = dot(cell, vec2(1.27, 3.11));
    return fract(437.5 * sin(angle));
}

void main() {
    vec2 p = 5.0 * gl_FragCoord.xy / u_resolution.y;
    float nearest = 9.0, second = 9.0, hue = 0.0;

    for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) {
        vec2 cell = floor(p) + vec2(x, y);
        vec2 phase = hash(cell) * vec2(40, 67);
        vec2 sway = sin(0.7 * u_time + phase);
        float d = length(cell + 0.5 + sway / 3.0 - p);
        second = min(second, max(d, nearest));
        if (d < nearest) {
            nearest = d;
            hue = 2.5 * hash(cell);
        }
    }

    vec3 tint = cos(hue + vec3(3.4, 4.4, 5.4));
    vec3 glass = 0.55 + 0.4 * tint;
    glass *= 1.15 - 0.6 * nearest;
    glass *= smoothstep(0.02, 0.07, second - nearest);
    gl_FragColor = vec4(glass, 1.0);
}
