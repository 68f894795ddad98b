// Infinity as a constant, and from a division.
#define INF (1./0.)
#define BIG 1e39
void mainImage(out vec4 o, vec2 u){ float t = INF, z; u/=iResolution.xy; t=min(t,u.x); vec3 inv = 1./vec3(0,u); o = vec4(t, min(BIG,u.y), min(inv.x, .5) + exp(-1./z), 1); }
