// iChannel0 is the image that the kernel Move writes. Open its tab to see its buffers.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float density = texelFetch(iChannel0, ivec2(fragCoord), 0).x / 900.0;
    fragColor = vec4(vec3(0.02, 0.02, 0.06) + 1.0 - exp(-density * vec3(0.5, 1.2, 2.2)), 1.0);
}
