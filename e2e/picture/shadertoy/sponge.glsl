// A Menger sponge, with a prototype, early returns, and a function that can end without one.
float map(in vec3);
float march(vec3 o, vec3 d) {
    for (float t = 0., i = 0.; i < 1.; i += 1. / 64.) {
        float h = map(o + d * t);
        if (h < .003) return 1. - i;
        if ((t += h) > 8.) return 0.;
    }
    return 0.;
}
float pick(int axis, vec3 v) { if (axis == 0) return v.x; else if (axis == 1) return v.y; else if (axis == 2) return v.z; }
float map(in vec3 p) {
    float d = length(max(abs(p) - 1., 0.));
    for (float s = 1.; s < 9.; s *= 3.) {
        vec3 r = abs(1. - 3. * abs(mod(p * s, 2.) - 1.));
        r = max(r, r.yzx);
        d = max(d, (min(pick(0, r), min(pick(1, r), pick(2, r))) - 1.) / (s * 3.));
    }
    return d;
}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 eye = vec3(2, 1.4, -2.4), w = normalize(-eye), u = normalize(cross(w, vec3(0, 1, 0)));
    float lit = march(eye, mat3(u, cross(u, w), w) * normalize(vec3(fragCoord - iResolution.xy * .5, iResolution.y)));
    fragColor = vec4(lit * lit * lit, lit * lit, lit, 1);
}
