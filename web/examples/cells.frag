// WebGL 1, as The Book of Shaders writes it: no version, and gl_FragColor.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;

void main() {
    vec2 p = 5.0 * gl_FragCoord.xy / u_resolution.y;
    float nearest = 9.0, second = 9.0, shade = 0.0;

    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            vec2 cell = floor(p) + vec2(x, y);
            float seed = fract(437.5 * sin(dot(cell, vec2(1.27, 3.11))));
            vec2 centre = cell + 0.5 + 0.35 * sin(0.7 * u_time + seed * vec2(40, 67));
            float d = distance(p, centre);
            second = min(second, max(d, nearest));
            if (d < nearest) {
                nearest = d;
                shade = seed;
            }
        }

    vec3 glass = 0.55 + 0.4 * cos(2.5 * shade + vec3(3.4, 4.4, 5.4));
    gl_FragColor = vec4(glass * (1.15 - 0.6 * nearest) * smoothstep(0.02, 0.07, second - nearest), 1.0);
}
