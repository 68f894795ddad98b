#version 400
// Arguments are copied in and out through
// variables that are named "param".

uniform vec2 resolution;
uniform float time;
out vec4 colour;

void fold(inout vec2 p, const in float angle,
          out float crease) {
    vec2 n = vec2(cos(angle), sin(angle));
    crease = abs(dot(p, n));
    p -= 2.0 * min(dot(p, n), 0.0) * n;
}

void main() {
    vec2 p = 2.0 * gl_FragCoord.xy - resolution;
    p /= resolution.y;
    if (length(p) > 0.95) discard;

    float twist = 0.3 * sin(0.2 * time + 1.0);
    vec3 light = vec3(0.04, 0.03, 0.1);
    for (int i = 0; i < 4; i++) {
        float crease;
        p = 1.25 * abs(p) - 0.3;
        fold(p, 2.356 + i * twist, crease);
        vec3 ink = 0.6 + 0.4 * cos(i + vec3(0, 1, 2));
        light += ink * 0.012 / (crease + 0.014);
    }
    colour = vec4(light, 1.0);
}
