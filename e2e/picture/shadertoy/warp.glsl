// One texture read bends the next.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord.xy / iChannelResolution[0].xy;
    vec2 bend = texture(iChannel0, uv * .1 + iTime * .01).rg - .5;
    fragColor = texture(iChannel0, uv * .5 + .02 * bend, -4.) * textureProj(iChannel0, vec3(uv.yx, 2));
}
