// Lights the second chemical as if it were a height. The other tabs hold the reaction.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float height = amounts(iChannel0, fragCoord).y;
    float slope = amounts(iChannel0, fragCoord + vec2(1.0, -1.0)).y - height;

    vec3 water = mix(vec3(0.02, 0.07, 0.16), vec3(0.03, 0.2, 0.28), fragCoord.y / iResolution.y);
    vec3 coral = mix(vec3(0.9, 0.3, 0.35), vec3(1.0, 0.85, 0.6), smoothstep(0.2, 0.4, height));
    vec3 color = mix(water, coral, smoothstep(0.08, 0.22, height));
    fragColor = vec4(color + 1.5 * slope, 1.0);
}
