// The cube in iChannel0, all the way round.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 angle = (fragCoord / iResolution.xy - 0.5) * vec2(6.2831853, 3.1415927);
    vec3 direction = vec3(sin(angle.x) * cos(angle.y), sin(angle.y), cos(angle.x) * cos(angle.y));
    fragColor = texture(iChannel0, direction);
}
