// Voronoi cells from hashed bits, sorted in an array.
vec2 hash(ivec2 p) {
    uvec2 q = uvec2(p + 64) * uvec2(1597334673U, 3812015801U);
    q = (q.x ^ q.y) * uvec2(1597334673U, 3812015801U);
    return uintBitsToFloat(q >> 9 | 0x3f800000u) - 1.;
}
void order(inout float a, inout float b) { if (b < a) { float t = a; a = b; b = t; } }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 5. * fragCoord / iResolution.y;
    float[3] best = float[](9., 9., 9.);
    for (int k = 0; k < 9; k++) {
        ivec2 cell = ivec2(p) + ivec2(k % 3, k / 3) - 1;
        best[2] = distance(p, vec2(cell) + .5 + .4 * sin(iTime + 6.28 * hash(cell)));
        for (int j = 2; j > 0; j--) order(best[j - 1], best[j]);
    }
    fragColor = vec4(best[0], best[1] - best[0], unpackHalf2x16(packHalf2x16(vec2(best[1]))).x, 1);
}
