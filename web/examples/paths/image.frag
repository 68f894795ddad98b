// The mean of the paths that Buffer A has added up, with a gentle curve for bright light.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // The first texel holds the view, and no light.
    vec4 sum = texelFetch(iChannel0, max(ivec2(fragCoord), ivec2(1, 0)), 0);
    vec3 light = sum.rgb / max(sum.a, 1.0);
    fragColor = vec4(pow(1.0 - exp(-1.6 * light), vec3(1.0 / 2.2)), 1.0);
}
