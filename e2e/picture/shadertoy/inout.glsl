// Swizzles and indexed components as results, and a result that is never set.
void pR(inout vec2 p, float a){ p = cos(a)*p + sin(a)*vec2(p.y,-p.x); }
float pMod(inout float p, float s){ float c = floor(p/s+.5); p = mod(p+s*.5,s)-s*.5; return c; }
void two(out float a, out float b){ a=.2; }
void mainImage(out vec4 o, vec2 u){ vec3 p=vec3(u/32.,1); pR(p.zx,.4); pR(p.xy.yx,1.); float c=pMod(p[int(u.x)%2],.5); float y=.5; two(o.a,y); o.rgb=p+.5+c*.05+y*.3; }
