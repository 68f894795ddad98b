// One texture, wrapped around a tunnel.
// Choose another, or your own, under Inputs.

const vec3 SHADE = vec3(0.1, 0.05, 0.35);
const vec3 FLAME = vec3(1.2, 0.6, 0.3);
const vec3 DAYLIGHT = vec3(1.0, 0.95, 0.8);

void mainImage(out vec4 colour, vec2 pixel) {
    vec2 size = iResolution.xy;
    vec2 p = (2.0 * pixel - size) / size.y;
    p += 0.2 * sin(iTime * vec2(0.7, 0.5));

    float radius = length(p);
    float angle = atan(p.y, abs(p.x)) / 3.14159;
    vec2 uv = vec2(0.3 / radius + 0.15 * iTime, angle);

    float cloud = texture(iChannel0, uv).r;
    float heat = smoothstep(0.3, 0.75, cloud);
    vec3 wall = mix(SHADE, FLAME, heat);
    float near = smoothstep(0.0, 0.55, radius);
    colour = vec4(mix(DAYLIGHT, wall, near), 1.0);
}
