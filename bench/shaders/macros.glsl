// A chain of image filters, written with macros and unrolled by them.
#define QUALITY_0 2
#define SHARPEN_0 1
#define SATURATE_0(x) clamp(x, 0.0, 1.0)
#define LUMA_0(c) dot((c).rgb, vec3(0.299, 0.587, 0.114))
#define TEXEL_0 frame.resolution.zw
#define TAP_0(x, y) textureLod(sampler2D(first_image, linear_filter), at + vec2(x, y) * TEXEL_0, 0.0).rgb
#define MIN3_0(a, b, c) min(a, min(b, c))
#define MAX3_0(a, b, c) max(a, max(b, c))
#define SORT_0(a, b) spare = a; a = min(a, b); b = max(spare, b);
#define SORT3_0(a, b, c) SORT_0(a, b) SORT_0(b, c) SORT_0(a, b)
#define ROW_0(name, y) vec3 name##w = TAP_0(-1, y), name##c = TAP_0(0, y), name##e = TAP_0(1, y);
#define WEIGHT_0(d) exp(-float((d) * (d)) / (2.0 * SIGMA_0 * SIGMA_0))
#define PAIR_0(d) sum += (TAP_0(d, 0) + TAP_0(-d, 0)) * WEIGHT_0(d); weight += 2.0 * WEIGHT_0(d);

#if QUALITY_0 >= 3
#define SIGMA_0 3.0
#define PAIRS_0 PAIR_0(1) PAIR_0(2) PAIR_0(3) PAIR_0(4) PAIR_0(5) PAIR_0(6)
#elif QUALITY_0 == 2
#define SIGMA_0 2.0
#define PAIRS_0 PAIR_0(1) PAIR_0(2) PAIR_0(3) PAIR_0(4)
#else
#define SIGMA_0 1.0
#define PAIRS_0 PAIR_0(1) PAIR_0(2)
#endif

#ifndef GAMMA_0
#define GAMMA_0 2.2
#endif
#define DECODE_0(c) pow(c, vec3(GAMMA_0))
#define ENCODE_0(c) pow(c, vec3(1.0 / GAMMA_0))

vec3 blur_0(vec2 at) {
    vec3 sum = TAP_0(0, 0);
    float weight = 1.0;
    PAIRS_0
    return sum / weight;
}

vec3 median_0(vec2 at) {
    ROW_0(n, -1)
    ROW_0(m, 0)
    ROW_0(s, 1)
    vec3 spare;
    SORT3_0(nw, nc, ne)
    SORT3_0(mw, mc, me)
    SORT3_0(sw, sc, se)
    vec3 low = MAX3_0(nw, mw, sw), high = MIN3_0(ne, me, se);
    SORT3_0(nc, mc, sc)
    SORT3_0(low, mc, high)
    return mc;
}

#if defined(SHARPEN_0) && SHARPEN_0
vec3 sharpen_0(vec2 at, vec3 centre) {
    vec3 north = TAP_0(0, -1), south = TAP_0(0, 1), west = TAP_0(-1, 0), east = TAP_0(1, 0);
    float low = MIN3_0(LUMA_0(centre), min(LUMA_0(north), LUMA_0(south)), min(LUMA_0(west), LUMA_0(east)));
    float high = MAX3_0(LUMA_0(centre), max(LUMA_0(north), LUMA_0(south)), max(LUMA_0(west), LUMA_0(east)));
    float amount = -0.15 * sqrt(SATURATE_0(min(low, 1.0 - high) / high));
    return SATURATE_0((centre + amount * (north + south + west + east)) / (1.0 + 4.0 * amount));
}
#else
#define sharpen_0(at, centre) (centre)
#endif

#ifdef DEBUG_EDGES
vec3 edges_0(vec2 at) {
    float across = LUMA_0(TAP_0(1, 0)) - LUMA_0(TAP_0(-1, 0));
    float down = LUMA_0(TAP_0(0, 1)) - LUMA_0(TAP_0(0, -1));
    return vec3(length(vec2(across, down)));
}
#endif

vec4 shade_0(vec2 at) {
    vec3 clean = sharpen_0(at, median_0(at));
    vec3 glow = max(DECODE_0(blur_0(at)) - 0.6, 0.0);
    vec3 result = DECODE_0(clean) + glow;
#ifdef DEBUG_EDGES
    result = edges_0(at);
#endif
    float line = 0.85 + 0.15 * sin(at.y * frame.resolution.y * 3.14159);
    return vec4(ENCODE_0(SATURATE_0(result * line)), 1.0);
}
