// Point at any expression: its instructions light up.
// Click the picture: each shows its value at that pixel.

vec3 palette(float t) {
    vec3 phase = vec3(0.0, 0.9, 1.9);
    return 0.55 + 0.45 * cos(4.5 * t + phase + 3.4);
}

float ribbon(vec2 p, float t) {
    float sway = sin(1.7 * p.x + 2.6 * t + 0.6 * iTime);
    float curl = sin(3.1 * p.x - 4.0 * t - 0.4 * iTime);
    float y = 0.34 * sway + 0.13 * curl + 0.2 * p.x;
    return 0.003 / (abs(p.y - y) + 0.004);
}

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 size = iResolution.xy;
    vec2 p = (2.0 * pixel - size) / size.y;
    vec3 light = vec3(0.02, 0.02, 0.06);

    for (int i = 0; i < 20; i++) {
        float t = float(i) / 19.0;
        light += palette(t) * ribbon(p, t);
    }

    colour = vec4(1.0 - exp(-1.2 * light), 1.0);
}
