// A volume, marched through noise from a texture, with a macro for each level of detail.
float noise(vec3 x) {
    vec3 p = floor(x), f = fract(x);
    f = f * f * (3. - 2. * f);
    vec2 rg = textureLod(iChannel0, (p.xy + vec2(37, 17) * p.z + f.xy + .5) / iChannelResolution[0].xy, 0.).yx;
    return mix(rg.x, rg.y, f.z) * 2. - 1.;
}
float fine(vec3 p) { return clamp(-p.y + noise(p) + .5 * noise(p * 2.02) + .25 * noise(p * 4.1), 0., 1.); }
float coarse(vec3 p) { return clamp(-p.y + noise(p), 0., 1.); }

#define MARCH(COUNT, DENSITY) for (int i = 0; i < COUNT; i++) { \
    if (sum.a > .99) break; \
    float density = DENSITY(eye + t * ray); \
    vec4 c = vec4(mix(vec3(1, .95, .8), vec3(.2, .3, .4), density), 1) * density * .3; \
    sum += c * (1. - sum.a); t += max(.1, .05 * t); }

void mainImage(out vec4 fragColor, vec2 fragCoord) {
    vec3 eye = vec3(iTime, 1, 0), ray = normalize(vec3(fragCoord / iResolution.y - vec2(.7, .7), 1));
    vec4 sum;
    float t;
    MARCH(25, fine) MARCH(25, coarse)
    fragColor.rgb = vec3(.4, .6, .9) * (1. - sum.a) + sum.rgb;
}
