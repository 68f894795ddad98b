// Constant tables, and arrays as results.
const uint FONT[16] = uint[](0x75557u,0x22222u,0x74717u,0x74747u,0x11574u,0x71747u,0x71757u,0x74444u,0x75757u,0x75747u,1u,2u,3u,4u,5u,0xFFFFFFFFu);
const vec3[] PAL = vec3[](vec3(1,0,0),vec3(0,1,0),vec3(0,0,1),vec3(1,1,0));
float[3] w(float x){ return float[](x, x*x, 1.-x); }
void mainImage(out vec4 o, vec2 u){ ivec2 p=ivec2(u)/2; o.rgb = float(FONT[p.x/4%16] >> (p.x%4+p.y%5*4) & 1u) * PAL[p.y/5%PAL.length()] + w(u.x/64.)[p.y%3]*.4; }
