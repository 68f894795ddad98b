// Point at an expression to see its SPIR-V.
// Click the picture to see a pixel's values.

vec3 palette(float t) {
    vec3 phase = vec3(3.4, 4.3, 5.3);
    return 0.55 + 0.45 * cos(4.5 * t + phase);
}

float ribbon(vec2 p, float t) {
    float drift = 0.5 * iTime + 3.0 * t;
    float sway = sin(1.7 * p.x + drift);
    float curl = sin(3.1 * p.x - 1.3 * drift);
    float y = 0.34 * sway + 0.13 * curl;
    float gap = abs(p.y - y - 0.2 * p.x);
    return 0.0036 / (gap + 0.004);
}

void mainImage(out vec4 colour, vec2 pixel) {
    vec2 size = iResolution.xy;
    vec2 p = (2.0 * pixel - size) / size.y;
    vec3 light = vec3(0.02, 0.02, 0.07);

    for (int i = 0; i < 20; i++) {
        float t = float(i) / 19.0;
        light += palette(t) * ribbon(p, t);
    }

    colour = vec4(1.0 - exp(-light), 1.0);
}
