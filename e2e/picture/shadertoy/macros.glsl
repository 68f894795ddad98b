// Macros that define functions, conditions, and a user's names that the wrapper or WGSL might want.
#define AA 2
#define WAVE(name, k) float name(float x) { return .5 + .5 * sin(x * k); }
#define time iTime
#define color vec3
#define fragColor result
#if defined(HW_PERFORMANCE) && AA > 1 && __VERSION__ >= 300 && GL_ES
WAVE(waveSlow, 3.) WAVE(waveFast, 11.)
#elif AA
#error not reached
#endif

color fn(vec2 loop) { float let = waveSlow(loop.x + time), var = waveFast(loop.y); return color(let, var, let * var); }

void mainImage(out vec4 fragColor, vec2 position) {
    color f32 = color(0);
    for (int m = 0; m < AA; m++)
    for (int n = 0; n < AA; n++) f32 += fn((position + vec2(m, n) / float(AA)) / iResolution.xy);
    fragColor = vec4(f32 / float(AA * AA), 0);
}
