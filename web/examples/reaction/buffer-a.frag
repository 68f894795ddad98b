// iChannel0 is Buffer B, which runs later, so this reads what it drew in the last frame.
// Drag on the picture to add drops. Edit FEED and KILL in Common while it runs.
float hash(vec2 cell) {
    uint bits = uint(cell.x) * 73856093u ^ uint(cell.y) * 19349663u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    return float(bits >> 16) / 65535.0;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = react(iChannel0, fragCoord);

    // Buffers start as zeros, and so does what a larger picture adds to them.
    if (texelFetch(iChannel0, ivec2(fragCoord), 0).a == 0.0) {
        bool isSeed = hash(floor(fragCoord / 6.0)) > 0.96;
        fragColor = vec4(1.0, isSeed ? 0.9 : 0.0, 0.0, 1.0);
    }
    if (iMouse.z > 0.0 && distance(fragCoord, iMouse.xy) < 6.0) {
        fragColor.xy = vec2(0.5, 0.4);
    }
}
