// Refraction of a cube map.
void mainImage(out vec4 c, vec2 f) {
    vec3 d = normalize(vec3((f - iResolution.xy / 2.) / iResolution.y, .7)), o = vec3(0, 0, -2);
    float b = -dot(o, d), h = b * b - dot(o, o) + .8;
    c = textureLod(iChannel1, d, 0.);
    if (h > 0.) {
        vec3 n = normalize(o + d * (b - sqrt(h)));
        c = mix(textureLod(iChannel1, refract(d, n, .7), 0.), textureLod(iChannel1, reflect(d, n), 1.), pow(1. + dot(n, d), 3.));
    }
}
