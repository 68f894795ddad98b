// A path tracer with an integer generator in a global: some thousands of iterations a pixel.
uint seed;
float random() {
    seed = seed * 747796405u + 2891336453U;
    uint w = (seed >> (seed >> 28u) + 4u ^ seed) * 277803737u;
    return float((w >> 22 ^ w) >> 8) / float(0x1000000);
}
vec3 direction() { float z = random() * 2. - 1., a = random() * 6.2831853; return vec3(sqrt(1. - z * z) * vec2(cos(a), sin(a)), z); }
float scene(vec3 p) { return min(p.y + 1., length(p - vec3(0, 0, 3)) - 1.); }

void mainImage(out vec4 O, vec2 U) {
    seed = uint(U.x) * 1973u + uint(U.y) * 9277u + uint(iFrame);
    const int SAMPLES = 48;
    for (int s = 0; s < SAMPLES; s++) {
        vec3 p = vec3(0), d = normalize(vec3((U + U - iResolution.xy) / iResolution.y, 1.5)), tint = vec3(1);
        for (int i = 0; i < 40; i++) {
            float h = scene(p);
            if (h > .002) { p += d * min(h, 9.); continue; }
            vec3 n = p.y < -.99 ? vec3(0, 1, 0) : normalize(p - vec3(0, 0, 3));
            tint *= n.y == 1. ? vec3(.7) : vec3(.9, .4, .3);
            d = normalize(n + .99 * direction());
            p += n * .02;
        }
        O.rgb += tint * (.7 + .3 * d.y) / float(SAMPLES);
    }
}
