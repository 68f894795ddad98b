// One side of this planet's halo is broken.
// Click a black pixel, then "First NaN".

float halo(vec2 p, vec2 sun) {
    float facing = dot(normalize(p), sun) + 0.6;
    float height = max(length(p) - 0.55, 0.0);
    return sqrt(facing) * exp(-5.0 * height);
}

vec3 planet(vec3 n, vec2 sun) {
    float swirl = 2.0 * sin(3.0 * n.x + iTime);
    float bands = sin(22.0 * n.y + swirl);
    float day = dot(n, vec3(0.8 * sun, 0.6));
    vec3 blue = vec3(0.3, 0.6, 1.0) + 0.1 * bands;
    return blue * max(day, 0.0);
}

void mainImage(out vec4 colour, vec2 pixel) {
    vec2 size = iResolution.xy;
    vec2 p = (2.0 * pixel - size) / size.y;
    vec2 sun = vec2(0.8, 0.6);
    vec3 light = vec3(0.1, 0.09, 0.22);

    float depth = 0.3 - dot(p, p);
    if (depth > 0.0) {
        vec3 n = normalize(vec3(p, sqrt(depth)));
        light += planet(n, sun);
    } else {
        light += vec3(0.9, 0.5, 0.3) * halo(p, sun);
    }
    colour = vec4(light, 1.0);
}
