// A buffer holds four 32-bit floats for each pixel. Bind a channel to it to read them:
// in a later pass for this frame's, or here for the last frame's.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(fragCoord / iResolution.xy, 0.0, 1.0);
}
