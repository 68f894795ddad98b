// A second step in the same frame. iChannel0 is what Buffer A has just drawn.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = react(iChannel0, fragCoord);
}
