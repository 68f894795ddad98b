// Smooth escape times, with globals whose initialisers are not constant.
#define mul(a, b) (mat2(a, -(a).y, (a).x) * (b))
vec2 c = .7885 * vec2(cos(2.), sin(2.));
float limit = 16., escaped;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 z = 1.4 * (2. * fragCoord - iResolution.xy) / iResolution.y;
    for (;;) {
        z = mul(z, z) + c;
        if (dot(z, z) > limit || ++escaped >= 12.) break;
    }
    float n = escaped - log2(max(log2(dot(z, z) + 1.), 1.));
    fragColor = .5 + .5 * cos(n * .4 + vec4(3, 3.6, 4, 0));
}
