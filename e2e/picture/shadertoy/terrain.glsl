// A height field with analytic slopes, and a matrix constant.
const mat2 M = mat2(.8, -.6, .6, .8) * 2.;
float hash(vec2 p) { vec3 q = fract(p.xyx * .1031); q += dot(q, q.yzx + 33.33); return fract((q.x + q.y) * q.z); }
float value(vec2 x) {
    vec2 i = floor(x), u = smoothstep(0., 1., x - i), e = vec2(0, 1);
    return mix(mix(hash(i), hash(i + e.yx), u.x), mix(hash(i + e), hash(i + 1.), u.x), u.y);
}
float height(vec2 p, const int octaves) {
    float h = 0., a = 1.;
    for (int i = octaves; i-- > 0; p = M * p) h += (a *= .5) * value(p);
    return h;
}
float height(vec2 p) { return height(p, 4); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 p = vec3(0, 1.2, iTime), d = normalize(vec3(fragCoord / iResolution.y - vec2(.66, .8), 1));
    float t = 0., gap;
    do t += .5 * (gap = p.y + d.y * t - height(p.xz + d.xz * t)); while (gap > .002 * t && t < 12.);
    p += d * t;
    float light = .5 + 12. * (height(p.xz, 5) - height(p.xz + .03, 5));
    fragColor = vec4(mix(vec3(.5, .45, .3) * light, vec3(.7, .8, .9), min(t / 12., 1.)), 1);
}
