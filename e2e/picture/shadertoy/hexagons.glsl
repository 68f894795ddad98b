// Negative coordinates through mod, round and an inverse matrix; some pixels are discarded.
precision highp float;
vec3 hue(lowp float h) { return clamp(abs(mod(h * 6. + vec3(0, 4, 2), 6.) - 3.) - 1., 0., 1.); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    const mat2 SKEW = mat2(1, 0, .5, .8660254f);
    vec2 p = inverse(SKEW * (.9 + iTime * .1)) * (fragCoord - .51 * iResolution.xy) / 7.;
    vec3 cube = vec3(p, -p.x - p.y), id = round(cube), error = abs(id - cube);
    id -= step(error.yzx, error) * step(error.zxy, error) * dot(id, vec3(1));
    if (id == vec3(0)) discard;
    error = abs(id - cube);
    fragColor = vec4(hue(dot(id.xy, vec2(-.13, .21))) * (1.2 - max(error.x, max(error.y, error.z))), .3);
}
