// Whitted's ray tracing over an array of structs.
struct Ball { vec3 at; float r; vec3 tint; };
struct Ray { vec3 from, to; };
const Ball BALLS[] = Ball[](Ball(vec3(-1, 0, 4), 1., vec3(.9, .5, .3)), Ball(vec3(1.1, -.3, 3.4), .7, vec3(.4, .8, .9)),
    Ball(vec3(0, -101, 4), 100., vec3(.6)));

bool meet(const in Ray ray, Ball ball, inout float nearest) {
    vec3 o = ray.from - ball.at;
    float b = dot(o, ray.to), h = b * b - dot(o, o) + ball.r * ball.r;
    if (h < 0.) return false;
    float t = -b - sqrt(h);
    return t > .01 && t < nearest && (nearest = t) > 0.;
}

void mainImage(out vec4 colour, vec2 pixel) {
    Ray ray = Ray(vec3(0), normalize(vec3((pixel * 2. - iResolution.xy) / iResolution.y, 2)));
    vec3 through = vec3(1);
    for (int bounce = 0; bounce < 4; bounce++) {
        float t = 1e4;
        int which = -1;
        for (int i = 0; i < BALLS.length(); i++) if (meet(ray, BALLS[i], t)) which = i;
        if (which < 0) break;
        ray.from += ray.to * t;
        ray.to = reflect(ray.to, normalize(ray.from - BALLS[which].at));
        through *= BALLS[which].tint;
    }
    colour = (through * (.6 + .4 * ray.to.y)).rgbb;
}
