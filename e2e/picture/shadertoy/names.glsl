// Names that WGSL or a later GLSL keeps for itself.
float let, var, fn, loop, array, f32, ptr, self, final, override, select, atan2, saturate, vec2f, _a, a_, texture2D, noise1, sample_, buffer, shared, bitcast, fma, ldexp;
float noise2(float x){return x;} float findMSB(float x){return x*.5;} float frexp(vec2 v){return v.y;}
void mainImage(out vec4 O, vec2 U){ let=U.x/64.; fn=frexp(U)/48.; float step=let, length=.5, dot=fn; self=findMSB(noise2(step)); O=vec4(step,dot*length,self+buffer+shared+fma,1); }
