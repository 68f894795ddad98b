// This planet should have a soft halo, but one side is broken.
// Click a black pixel there, then choose "First NaN".

float halo(vec2 p, vec2 sun) {
    float facing = dot(normalize(p), sun) + 0.6;
    float fade = exp(-5.0 * max(length(p) - 0.55, 0.0));
    return sqrt(facing) * fade;
}

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec2 sun = vec2(0.8, 0.6);
    vec3 light = vec3(0.1, 0.09, 0.22);

    float depth = 0.3 - dot(p, p);
    if (depth > 0.0) {
        vec3 n = normalize(vec3(p, sqrt(depth)));
        float bands = 0.85 + 0.15 * sin(22.0 * n.y + 2.0 * sin(3.0 * n.x + iTime));
        light += vec3(0.3, 0.6, 1.0) * bands * max(dot(n, vec3(0.8 * sun, 0.6)), 0.0);
    } else {
        light += vec3(0.9, 0.5, 0.3) * halo(p, sun);
    }
    colour = vec4(light, 1.0);
}
