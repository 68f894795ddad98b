// A ray marcher over signed distances, with noise, shadows and fog.
mat2 turn_0(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, -s, s, c);
}

float hash_0(vec2 p) {
    uvec2 q = uvec2(ivec2(p)) * uvec2(1597334673u, 3812015801u);
    return float((q.x ^ q.y) * 1597334673u >> 8) / 16777216.0;
}

float noise_0(vec2 p) {
    vec2 cell = floor(p), f = fract(p);
    f = f * f * (3.0 - 2.0 * f);
    return mix(mix(hash_0(cell), hash_0(cell + vec2(1, 0)), f.x),
               mix(hash_0(cell + vec2(0, 1)), hash_0(cell + 1.0), f.x), f.y);
}

float box_0(vec3 p, vec3 size) {
    vec3 q = abs(p) - size;
    return length(max(q, 0.0)) + min(max(q.x, max(q.y, q.z)), 0.0);
}

float blend_0(float a, float b, float k) {
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

vec2 scene_0(vec3 p) {
    float ground = p.y + 1.0 + 0.3 * noise_0(p.xz * 0.7);
    p.xz = mod(p.xz + 3.0, 6.0) - 3.0;
    p.xy *= turn_0(frame.time * 0.4);
    float body = blend_0(box_0(p, vec3(0.6)) - 0.05, length(p - vec3(0.0, 0.8, 0.0)) - 0.5, 0.3);
    return ground < body ? vec2(ground, 0.0) : vec2(body, 1.0);
}

vec3 normal_0(vec3 p) {
    const vec2 e = vec2(1.0, -1.0) * 0.001;
    return normalize(e.xyy * scene_0(p + e.xyy).x + e.yyx * scene_0(p + e.yyx).x +
                     e.yxy * scene_0(p + e.yxy).x + e.xxx * scene_0(p + e.xxx).x);
}

float penumbra_0(vec3 from, vec3 direction) {
    float light = 1.0, t = 0.02;
    while (t < 8.0 && light > 0.001) {
        float d = scene_0(from + direction * t).x;
        light = min(light, 12.0 * d / t);
        t += clamp(d, 0.02, 0.3);
    }
    return clamp(light, 0.0, 1.0);
}

bool march_0(vec3 from, vec3 direction, out float t, out int material) {
    t = 0.0;
    material = -1;
    for (int i = 0; i < 96 && t < 40.0; i++) {
        vec2 hit = scene_0(from + direction * t);
        if (abs(hit.x) < 0.0005 * t) {
            material = int(hit.y);
            break;
        }
        t += hit.x;
    }
    return material >= 0;
}

vec4 shade_0(vec2 at) {
    vec2 p = (2.0 * at - 1.0) * vec2(frame.resolution.x * frame.resolution.w, 1.0);
    vec3 direction = mat3(frame.view) * normalize(vec3(p, 1.8));
    vec3 sky = vec3(0.6, 0.75, 0.95) - 0.4 * max(direction.y, 0.0);
    float t;
    int material;
    if (!march_0(frame.eye, direction, t, material)) return vec4(sky, 1.0);
    vec3 position = frame.eye + direction * t, n = normal_0(position);
    vec3 sun = normalize(vec3(0.7, 0.6, -0.3));
    vec3 albedo;
    switch (material) {
        case 0: albedo = vec3(0.25, 0.3, 0.15) * (0.7 + 0.3 * noise_0(position.xz * 9.0)); break;
        default: albedo = vec3(0.8, 0.3, 0.2); break;
    }
    vec3 lit = albedo * (max(dot(n, sun), 0.0) * penumbra_0(position + n * 0.01, sun) + 0.2 * (0.5 + 0.5 * n.y));
    lit += pow(max(dot(reflect(direction, n), sun), 0.0), 32.0) * 0.4;
    return vec4(sqrt(mix(lit, sky, 1.0 - exp(-0.002 * t * t))), 1.0);
}
