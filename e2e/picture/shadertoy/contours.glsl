// Derivatives for anti-aliasing, and their signs as light.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.y;
    float h = sin(5. * uv.x + iTime) * cos(4. * uv.y) + uv.y;
    float line = smoothstep(0., 1.5, abs(fract(h * 2.) - .5) / fwidth(h * 2.));
    fragColor = vec4((.5 + 4. * vec3(dFdx(h), dFdy(h), 0)) * line, 1);
}
