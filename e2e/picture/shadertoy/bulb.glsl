// A power fractal, with an orbit trap through an out parameter.
float bulb(vec3 c, out vec3 trap) {
    vec3 z = c;
    float slope = 1., r = length(z);
    trap = abs(z);
    for (int n = 0; n < 3 && r < 2.; ++n) {
        float theta = 6. * acos(clamp(z.y / r, -1., 1.)), phi = 6. * atan(z.x, z.z);
        slope = 6. * pow(r, 5.) * slope + 1.;
        z = c + pow(r, 6.) * vec3(sin(theta) * sin(phi), cos(theta), sin(theta) * cos(phi));
        trap = min(trap, abs(z));
        r = length(z);
    }
    return .5 * log(r) * r / slope;
}

void mainImage(out vec4 o, vec2 f) {
    vec3 p = vec3(.1, .2, -2.4), d = normalize(vec3(f - .5 * iResolution.xy, iResolution.y)), trap;
    int steps = 0;
    while (steps++ < 60) {
        float h = bulb(p, trap);
        if (h < .004) { o = vec4(sqrt(trap) * (1. - float(steps) / 60.), 1); return; }
        p += d * min(h, .5);
    }
    o = vec4(.1, .1, .15, 1);
}
