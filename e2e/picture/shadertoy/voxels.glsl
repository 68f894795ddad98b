// Steps through a grid with boolean vectors.
bool solid(ivec3 c) { return c.y < -2 + (c.x * c.z & 3) / 2 || all(equal(c & 7, ivec3(3, c.y & 7, 6))) && c.y < 2; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 ray = vec3((fragCoord - .503 * iResolution.xy) / iResolution.y, .8), eye = vec3(.37, .61, iTime);
    ivec3 cell = ivec3(floor(eye));
    vec3 delta = abs(1. / ray), side = (sign(ray) * (vec3(cell) - eye + .5) + .5) * delta;
    bvec3 mask;
    int i;
    for (; i < 48 && !solid(cell); i++) {
        mask = lessThanEqual(side.xyz, min(side.yzx, side.zxy));
        side += vec3(mask) * delta;
        cell += ivec3(mask) * ivec3(sign(ray));
    }
    fragColor = vec4(mix(vec3(.3), vec3(.9, .7, .5), not(mask)) * (1. - float(i) / 48.), 1.0);
}
