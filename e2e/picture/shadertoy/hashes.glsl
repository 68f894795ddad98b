// Hashes that overflow and reinterpret bits.
float h(vec2 p){ uvec2 q = floatBitsToUint(p); q = 1103515245U*((q>>1U)^q.yx); return uintBitsToFloat(0x3f800000u | (1103515245U*(q.x^(q.y>>3U)))>>9) - 1.; }
void mainImage(out vec4 o, vec2 u){ int s = int(u.x)*0x343fd+0x269ec3*int(u.y); s = (s<<13)^s; o = vec4(h(u), float((s*(s*s*15731+789221)+1376312589)&0x7fffffff)/2147483647., float(-1U>>24)/512., 1); }
