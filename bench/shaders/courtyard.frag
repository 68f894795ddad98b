// A ray-marched courtyard in Shadertoy's dialect, of the size that people paste: the interpreter's workload.

const int STEPS = 128;
const float FAR = 40.0;
const float PI = 3.14159265;

const int STONE = 0;
const int TILE = 1;
const int BRASS = 2;
const int WATER = 3;
const int LEAF = 4;

struct Hit {
    float distance;
    int material;
};

struct Surface {
    vec3 albedo;
    float roughness;
    float metal;
};

float hash(vec3 cell) {
    uvec3 bits = uvec3(ivec3(cell) + 1000) * uvec3(73856093u, 19349663u, 83492791u);
    uint mixed = (bits.x ^ bits.y ^ bits.z) * 2654435761u;
    return float((mixed ^ mixed >> 15) & 0xffffu) / 65535.0;
}

float noise(vec3 p) {
    vec3 cell = floor(p);
    vec3 t = smoothstep(0.0, 1.0, p - cell);
    vec2 e = vec2(0.0, 1.0);
    float near = mix(
        mix(hash(cell + e.xxx), hash(cell + e.yxx), t.x),
        mix(hash(cell + e.xyx), hash(cell + e.yyx), t.x),
        t.y);
    float far = mix(
        mix(hash(cell + e.xxy), hash(cell + e.yxy), t.x),
        mix(hash(cell + e.xyy), hash(cell + e.yyy), t.x),
        t.y);
    return mix(near, far, t.z);
}

float octaves(vec3 p) {
    float sum = 0.0;
    float weight = 0.5;
    for (int i = 0; i < 4; i++) {
        sum += weight * noise(p);
        p = p.yzx * 2.03 + 1.7;
        weight *= 0.5;
    }
    return sum;
}

mat2 turn(float angle) {
    float c = cos(angle);
    float s = sin(angle);
    return mat2(c, s, -s, c);
}

float ball(vec3 p, float radius) {
    return length(p) - radius;
}

float block(vec3 p, vec3 halves) {
    vec3 beyond = abs(p) - halves;
    float inside = min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    return length(max(beyond, 0.0)) + inside;
}

float drum(vec3 p, float radius, float height) {
    vec2 beyond = vec2(length(p.xz) - radius, abs(p.y) - height);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

float ring(vec3 p, float radius, float thickness) {
    return length(vec2(length(p.xz) - radius, p.y)) - thickness;
}

float blend(float a, float b, float reach) {
    float overlap = max(reach - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * reach);
}

Hit nearer(Hit hit, float distance, int material) {
    if (distance < hit.distance) {
        return Hit(distance, material);
    }
    return hit;
}

// Folds the plane into one of `count` wedges.
vec3 around(vec3 p, float count) {
    float wedge = 2.0 * PI / count;
    float angle = atan(p.z, p.x + 1e-6);
    p.xz = turn(-wedge * round(angle / wedge)) * p.xz;
    return p;
}

float colonnade(vec3 p) {
    vec3 q = around(p, 10.0) - vec3(5.0, 0.0, 0.0);
    float shaft = drum(q - vec3(0.0, 1.5, 0.0), 0.26 - 0.02 * q.y, 1.5);
    float foot = block(q - vec3(0.0, 0.1, 0.0), vec3(0.38, 0.1, 0.38));
    float capital = block(q - vec3(0.0, 3.0, 0.0), vec3(0.34, 0.08, 0.34));
    float beam = length(max(abs(vec2(length(p.xz) - 5.0, p.y - 3.25)) - vec2(0.35, 0.16), 0.0));
    return min(blend(shaft, min(foot, capital), 0.1), beam - 0.02);
}

float fountain(vec3 p) {
    float rim = ring(p - vec3(0.0, 0.25, 0.0), 1.7, 0.18);
    float wall = drum(p, 1.75, 0.2);
    float stem = drum(p - vec3(0.0, 0.5, 0.0), 0.14, 0.5);
    return blend(blend(rim, wall, 0.1), stem, 0.3);
}

float sculpture(vec3 p) {
    p.y -= 1.65;
    float whole = ball(p, 0.22);
    for (int i = 0; i < 3; i++) {
        p.xy = turn(0.9 + 0.3 * iTime) * p.xy;
        p.yz = turn(0.7) * p.yz;
        whole = min(whole, ring(p, 0.4 + 0.12 * float(i), 0.03));
    }
    return whole;
}

float shrubs(vec3 p) {
    p.xz = turn(0.3) * p.xz;
    vec3 q = around(p, 5.0) - vec3(3.4, 0.4, 0.0);
    float bound = ball(q, 0.5);
    if (bound > 0.3) {
        return bound - 0.1;
    }
    return 0.6 * (bound + 0.1 - 0.2 * noise(p * 9.0));
}

float lanterns(vec3 p) {
    vec3 q = around(p, 10.0) - vec3(4.55, 2.4, 0.0);
    float chain = drum(q - vec3(0.0, 0.4, 0.0), 0.01, 0.3);
    return blend(ball(q, 0.12), chain, 0.05);
}

Hit scene(vec3 p) {
    Hit hit = Hit(p.y, TILE);
    hit = nearer(hit, colonnade(p), STONE);
    hit = nearer(hit, fountain(p), STONE);
    hit = nearer(hit, sculpture(p), BRASS);
    hit = nearer(hit, lanterns(p), BRASS);
    hit = nearer(hit, shrubs(p), LEAF);
    float ripple = 0.004 * sin(18.0 * length(p.xz) - 4.0 * iTime);
    return nearer(hit, drum(p, 1.6, 0.3) + ripple, WATER);
}

Hit march(vec3 origin, vec3 direction) {
    float travelled = 0.02;
    for (int i = 0; i < STEPS && travelled < FAR; i++) {
        Hit hit = scene(origin + direction * travelled);
        if (abs(hit.distance) < 0.001 * travelled) {
            return Hit(travelled, hit.material);
        }
        travelled += hit.distance;
    }
    return Hit(FAR, -1);
}

vec3 normalAt(vec3 p) {
    float here = scene(p).distance;
    vec3 slope = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        vec3 nudged = p;
        nudged[axis] += 0.002;
        slope[axis] = scene(nudged).distance - here;
    }
    return normalize(slope);
}

float shadow(vec3 p, vec3 light) {
    float lit = 1.0;
    float travelled = 0.05;
    for (int i = 0; i < 40; i++) {
        float clearance = scene(p + light * travelled).distance;
        lit = min(lit, 12.0 * clearance / travelled);
        travelled += clamp(clearance, 0.03, 0.6);
        if (lit < 0.01 || travelled > 9.0) {
            break;
        }
    }
    return clamp(lit, 0.0, 1.0);
}

float openness(vec3 p, vec3 normal) {
    float closed = 0.0;
    for (int i = 1; i <= 5; i++) {
        float reach = 0.06 * float(i);
        closed += (reach - scene(p + normal * reach).distance) / float(i);
    }
    return clamp(1.0 - 2.5 * closed, 0.0, 1.0);
}

Surface surfaceOf(int material, vec3 p) {
    switch (material) {
    case TILE: {
        vec2 cell = floor(p.xz * 1.2);
        vec2 within = abs(fract(p.xz * 1.2) - 0.5);
        float grout = smoothstep(0.46, 0.48, max(within.x, within.y));
        vec3 clay = mix(vec3(0.45, 0.2, 0.12), vec3(0.6, 0.38, 0.24), hash(cell.xyx));
        return Surface(mix(clay, vec3(0.2), grout), 0.45 + 0.5 * grout, 0.0);
    }
    case BRASS:
        return Surface(vec3(0.9, 0.68, 0.3), 0.2, 1.0);
    case WATER:
        return Surface(vec3(0.02, 0.1, 0.12), 0.08, 0.0);
    case LEAF:
        return Surface(vec3(0.06, 0.2, 0.04) * (0.5 + noise(p * 20.0)), 0.7, 0.0);
    default: {
        float vein = abs(sin(3.0 * p.y + 9.0 * octaves(p * 1.5)));
        return Surface(mix(vec3(0.42, 0.4, 0.38), vec3(0.7, 0.67, 0.6), sqrt(vein)), 0.5, 0.0);
    }
    }
}

const vec3 SUN = vec3(0.64, 0.6, 0.48);

vec3 sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec3 colour = mix(vec3(0.75, 0.78, 0.85), vec3(0.15, 0.32, 0.75), sqrt(height));
    if (height > 0.02) {
        float cloud = octaves(vec3(direction.xz / height, 0.05 * iTime));
        colour = mix(colour, vec3(0.95), smoothstep(0.5, 0.75, cloud) * min(4.0 * height, 1.0));
    }
    return colour + 4.0 * pow(max(dot(direction, SUN), 0.0), 300.0);
}

vec3 fresnel(Surface surface, float cosine) {
    vec3 head = mix(vec3(0.04), surface.albedo, surface.metal);
    return head + (1.0 - head) * pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
}

float highlight(Surface surface, vec3 normal, vec3 halfway) {
    float width = surface.roughness * surface.roughness;
    float cosine = max(dot(normal, halfway), 0.0);
    float spread = cosine * cosine * (width * width - 1.0) + 1.0;
    return width * width / (4.0 * PI * spread * spread);
}

vec3 shade(vec3 p, vec3 normal, vec3 view, Surface surface) {
    vec3 diffuse = surface.albedo * (1.0 - surface.metal);
    vec3 colour = diffuse * vec3(0.3, 0.36, 0.48) * (0.7 + 0.3 * normal.y) * openness(p, normal);
    float facing = dot(normal, SUN);
    if (facing > 0.0) {
        vec3 halfway = normalize(SUN + view);
        vec3 specular = fresnel(surface, dot(view, halfway)) * highlight(surface, normal, halfway);
        colour += (diffuse + PI * specular) * vec3(2.0, 1.8, 1.5) * facing * shadow(p, SUN);
    }
    return colour;
}

vec3 follow(vec3 origin, vec3 direction) {
    vec3 colour = vec3(0.0);
    vec3 carried = vec3(1.0);
    for (int bounce = 0; bounce < 2; bounce++) {
        Hit hit = march(origin, direction);
        if (hit.material < 0) {
            return colour + carried * sky(direction);
        }
        vec3 p = origin + direction * hit.distance;
        vec3 normal = normalAt(p);
        Surface surface = surfaceOf(hit.material, p);
        float haze = 1.0 - exp(-0.001 * hit.distance * hit.distance);
        colour += carried * mix(shade(p, normal, -direction, surface), vec3(0.75, 0.78, 0.85), haze);
        carried *= fresnel(surface, dot(normal, -direction)) * (1.0 - surface.roughness);
        if (surface.roughness > 0.48) {
            break;
        }
        origin = p + 0.01 * normal;
        direction = reflect(direction, normal);
    }
    return colour;
}

mat3 camera(vec3 eye, vec3 target) {
    vec3 forward = normalize(target - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    return mat3(right, cross(right, forward), forward);
}

vec3 develop(vec3 colour, vec2 screen) {
    colour = colour / (1.0 + 0.4 * colour);
    colour *= 1.0 - 0.08 * dot(screen, screen);
    return pow(max(colour, 0.0), vec3(1.0 / 2.2));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(0.0, 2.2, 4.3);
    eye.xz = turn(0.1 * iTime) * eye.xz;
    vec3 direction = camera(eye, vec3(0.0, 1.0, 0.0)) * normalize(vec3(screen, 1.5));
    fragColor = vec4(develop(follow(eye, direction), screen), 1.0);
}
