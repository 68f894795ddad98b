// One texture, wrapped around a tunnel.
// Choose another under Inputs, or open your own image.

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
    p += 0.2 * vec2(sin(0.7 * iTime), cos(0.5 * iTime));

    float radius = length(p);
    float angle = atan(p.y, abs(p.x)) / 3.14159;
    vec2 uv = vec2(0.3 / radius + 0.15 * iTime, angle);

    float cloud = texture(iChannel0, uv).r;
    vec3 wall = mix(vec3(0.1, 0.05, 0.35), vec3(1.2, 0.6, 0.3), smoothstep(0.3, 0.75, cloud));
    colour = vec4(mix(vec3(1.0, 0.95, 0.8), wall, smoothstep(0.0, 0.55, radius)), 1.0);
}
