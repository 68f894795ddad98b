// Each frame follows one path of light through each pixel, and adds it to the sum so far.
// iChannel0 is this buffer's last frame, and its alpha counts the paths. Drag to turn.
struct Ball { vec3 centre; float radius; vec3 tint; float roughness; float glow; };

const Ball BALLS[5] = Ball[](
    Ball(vec3(0.0, -100.0, 0.0), 100.0, vec3(0.6), 1.0, 0.0),
    Ball(vec3(-1.5, 0.7, 0.0), 0.7, vec3(0.85, 0.25, 0.2), 1.0, 0.0),
    Ball(vec3(0.0, 0.7, 0.3), 0.7, vec3(0.9), 0.0, 0.0),
    Ball(vec3(1.5, 0.7, 0.0), 0.7, vec3(0.9, 0.7, 0.3), 0.3, 0.0),
    Ball(vec3(0.7, 0.3, -1.1), 0.3, vec3(0.5, 0.8, 1.0), 1.0, 5.0));

uint seed;

float random() {
    seed = seed * 747796405u + 2891336453u;
    uint bits = (seed ^ seed >> 16) * 2246822519u;
    return float((bits ^ bits >> 13) >> 8) / 16777216.0;
}

vec3 anyDirection() {
    float z = 2.0 * random() - 1.0, turn = 6.2831853 * random();
    return vec3(sqrt(1.0 - z * z) * vec2(cos(turn), sin(turn)), z);
}

// The index of the nearest ball that a ray meets, or -1.
int nearest(vec3 from, vec3 along, out float reach) {
    int found = -1;
    reach = 1e4;
    for (int i = 0; i < BALLS.length(); i++) {
        vec3 offset = BALLS[i].centre - from;
        float middle = dot(offset, along);
        float inside = middle * middle - dot(offset, offset) + BALLS[i].radius * BALLS[i].radius;
        float entry = middle - sqrt(max(inside, 0.0));
        if (inside > 0.0 && entry > 0.0 && entry < reach) {
            reach = entry;
            found = i;
        }
    }
    return found;
}

vec3 follow(vec3 from, vec3 along) {
    vec3 carried = vec3(1.0);
    for (int bounce = 0; bounce < 5; bounce++) {
        float reach;
        int found = nearest(from, along, reach);
        if (found < 0) return carried * mix(vec3(0.9, 0.6, 0.45), vec3(0.15, 0.25, 0.5), sqrt(abs(along.y)));
        Ball ball = BALLS[found];
        carried *= ball.tint;
        if (ball.glow > 0.0) return carried * ball.glow;

        vec3 normal = normalize(from + reach * along - ball.centre);
        from = ball.centre + (ball.radius + 0.002) * normal;
        along = normalize(mix(reflect(along, normal), normal + 0.999 * anyDirection(), ball.roughness));
    }
    return vec3(0.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // One texel remembers the view, so that the sum starts again when that changes.
    vec4 view = vec4(iMouse.xy, iResolution.xy);
    if (ivec2(fragCoord) == ivec2(0)) {
        fragColor = view;
        return;
    }
    bool isSameView = texelFetch(iChannel0, ivec2(0), 0) == view;
    vec4 sum = isSameView ? texelFetch(iChannel0, ivec2(fragCoord), 0) : vec4(0.0);

    seed = uint(fragCoord.x) * 1973u + uint(fragCoord.y) * 9277u + uint(iFrame) * 26699u;
    float turn = 6.2831853 * iMouse.x / iResolution.x + 0.3;
    vec3 eye = vec3(5.0 * sin(turn), 1.6, -5.0 * cos(turn));
    vec3 ahead = normalize(vec3(0.0, 0.6, 0.0) - eye);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), ahead));
    vec2 spot = (fragCoord + vec2(random(), random()) - 0.5 - 0.5 * iResolution.xy) / iResolution.y;
    vec3 along = normalize(1.4 * ahead + spot.x * right + spot.y * cross(ahead, right));
    fragColor = sum + vec4(follow(eye, along), 1.0);
}
