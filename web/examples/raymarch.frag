// Sphere tracing: a loop with two exits.
// Drag on the picture to turn the camera.

float scene(vec3 p) {
    float lift = 0.75 * cos(iTime);
    float ball = length(p - vec3(0, lift, 0)) - 0.4;
    vec2 around = vec2(length(p.xz) - 0.9, p.y);
    float ring = length(around) - 0.22;
    float h = max(0.5 - abs(ball - ring), 0.0);
    return min(ball, ring) - 0.5 * h * h;
}

vec3 shade(vec3 p, vec3 ray) {
    vec2 e = vec2(0.001, 0);
    vec3 near = vec3(
        scene(p + e.xyy),
        scene(p + e.yxy),
        scene(p + e.yyx));
    vec3 n = normalize(near - scene(p));
    vec3 bounce = reflect(ray, n);
    float rim = 1.0 - abs(dot(n, ray));
    float film = 2.2 * rim + 1.3 * bounce.y;
    vec3 tint = cos(film + vec3(4.2, 3.2, 2));
    float lamp = smoothstep(0.9, 0.99, bounce.y);
    float sky = 0.65 + 0.35 * n.y;
    return (0.6 + 0.4 * tint) * sky + 0.5 * lamp;
}

mat2 turn(float a) {
    return mat2(cos(a), sin(a), -sin(a), cos(a));
}

void mainImage(out vec4 colour, vec2 pixel) {
    vec2 size = iResolution.xy;
    vec2 uv = (2.0 * pixel - size) / size.y;
    vec3 p = vec3(0, 0.1, 3.2);
    vec3 ray = normalize(vec3(uv, -2.5));
    vec2 drag = 3.0 * iMouse.xy / size;
    mat2 roll = turn(0.3 + drag.x);
    mat2 tilt = turn(0.45 + drag.y);
    p.xy *= roll, ray.xy *= roll;
    p.yz *= tilt, ray.yz *= tilt;

    float glow = exp(-0.5 * dot(uv, uv));
    vec3 haze = glow * vec3(0.1, 0.06, 0.22);
    colour = vec4(0.06 + haze, 1);
    for (int i = 0; i < 64; i++) {
        float d = scene(p);
        if (d > 4.0) break;
        if (d < 0.002) {
            colour.rgb = shade(p, ray);
            return;
        }
        p += d * ray;
    }
}
