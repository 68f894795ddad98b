// A ray marcher with soft shadows, ambient occlusion and materials. bench/frame times it.
#define STEPS 128
#define ZERO (min(iFrame, 0))

struct Hit { float d; int material; };

float box(vec3 p, vec3 b) { vec3 q = abs(p) - b; return length(max(q, 0.)) + min(max(q.x, max(q.y, q.z)), 0.); }
float blend(float a, float b, float k) { float h = max(k - abs(a - b), 0.) / k; return min(a, b) - h * h * k * .25; }
mat2 turn(float a) { float c = cos(a), s = sin(a); return mat2(c, -s, s, c); }
Hit nearer(Hit a, Hit b) { if (a.d < b.d) return a; return b; }

Hit map(vec3 p) {
    vec3 q = p;
    q.xz = mod(q.xz + 2., 4.) - 2.;
    float arch = max(box(q - vec3(0, 1, 0), vec3(1.2, 1.4, .25)), .9 - length(vec2(q.x, max(q.y - 1., 0.))));
    float drops = 1e9;
    for (int i = 0; i < 4; i++) {
        float a = iTime + float(i) * 1.7;
        drops = blend(drops, length(q - vec3(.45 * sin(a), .8 + .4 * cos(a * 1.3), .9 * cos(a))) - .22, .35);
    }
    return nearer(Hit(p.y + .03 * sin(3. * p.x) * sin(3. * p.z), 0), nearer(Hit(arch - .03, 1), Hit(drops, 2)));
}

vec3 normal(in vec3 p) {
    vec3 n = vec3(0);
    for (int i = ZERO; i < 4; i++) {
        vec3 e = .5773 * (2. * vec3((i + 3) >> 1 & 1, i >> 1 & 1, i & 1) - 1.);
        n += e * map(p + .002 * e).d;
    }
    return normalize(n);
}

float shadow(vec3 p, vec3 light) {
    float lit = 1., t = .05;
    for (int i = 0; i < 48 && t < 9.; i++) {
        float d = map(p + light * t).d;
        lit = min(lit, 10. * d / t);
        if (lit < .002) break;
        t += clamp(d, .03, .4);
    }
    return clamp(lit, 0., 1.);
}

float occlusion(vec3 p, vec3 n) {
    float sum = 0.;
    for (float h = .04; h < .7; h *= 2.) sum += (h - map(p + n * h).d) / h;
    return clamp(1. - .2 * sum, 0., 1.);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 eye = vec3(2, 1.5, -3.), ray = normalize(vec3((2. * fragCoord - iResolution.xy) / iResolution.y, 1.8));
    ray.yz *= turn(-.2);
    ray.xz *= turn(.3 * sin(iTime * .2) - .5);
    vec3 sky = vec3(.6, .7, .9) - .5 * ray.y, colour = sky, light = normalize(vec3(.6, .7, -.4));
    float t = 0.;
    Hit hit;
    for (int i = 0; i < STEPS; i++) {
        hit = map(eye + ray * t);
        if (abs(hit.d) < .0005 * t || t > 30.) break;
        t += hit.d;
    }
    if (t < 30.) {
        vec3 p = eye + ray * t, n = normal(p);
        vec3 paint = hit.material == 0 ? vec3(.3, .25, .2) : hit.material == 1 ? vec3(.7, .6, .5) : vec3(.8, .15, .1);
        colour = paint * (1.4 * max(dot(n, light), 0.) * shadow(p, light) + sky * .4 * occlusion(p, n));
        colour = mix(colour, sky, 1. - exp(-.004 * t * t));
    }
    fragColor = vec4(pow(colour, vec3(.4545)), 1);
}
