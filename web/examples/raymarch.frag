// Sphere tracing: a loop, a break, and calls inside it.
// Drag on the picture to turn the camera.

float scene(vec3 p) {
    float ball = length(p - vec3(0, 0.6 * sin(iTime), 0)) - 0.5;
    float ring = length(vec2(length(p.xz) - 0.85, p.y)) - 0.18;
    float h = max(0.45 - abs(ball - ring), 0.0);
    return min(ball, ring) - h * h / 1.8;
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.001, 0);
    return normalize(vec3(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
}

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 uv = (2.0 * pixel - iResolution.xy) / iResolution.y;
    float tilt = 0.5 + 2.0 * iMouse.y / iResolution.y;
    mat2 turn = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt));
    vec3 p = vec3(0, 0, 3), ray = normalize(vec3(uv, -2.3));
    p.yz *= transpose(turn);
    ray.yz *= transpose(turn);

    colour = vec4(vec3(0.09, 0.1, 0.17) * (1.3 - 0.4 * length(uv)), 1);
    for (int i = 0; i < 48; i++) {
        float d = scene(p);
        if (d < 0.002) {
            vec3 n = normalAt(p);
            float rim = pow(1.0 - abs(dot(n, ray)), 3.0);
            float sun = max(dot(n, vec3(0.48, 0.8, 0.36)), 0.0);
            colour.rgb = mix(vec3(0.2, 0.12, 0.45), vec3(1, 0.6, 0.35), sun) + 0.5 * rim + 0.4 * pow(sun, 40.0);
            break;
        }
        if (d > 4.0) break;
        p += d * ray;
    }
}
