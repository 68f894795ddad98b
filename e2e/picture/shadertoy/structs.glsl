// Nested structs and arrays: constant, global, compared and returned.
struct Ray{vec3 o,d;}; struct Mat{vec3 c; float r[2];}; struct Sph{vec4 s; Mat m;};
const Mat RED=Mat(vec3(1,0,0),float[](.1,.2)); Sph scene[3];
bool hit(Ray r, const in Sph s, inout float t, out Mat m){ vec3 oc=r.o-s.s.xyz; float b=dot(oc,r.d),h=b*b-dot(oc,oc)+s.s.w; if(h<0.) return false; h=-b-sqrt(h); if(h>t) return false; t=h; m=s.m; return true; }
void mainImage(out vec4 O, vec2 U){ for(int i=0;i<3;i++) scene[i]=Sph(vec4(i-1,0,3+i,.6),Mat(RED.c.yxz*float(i)*.4+.2,RED.r)); Ray r=Ray(vec3(0),normalize(vec3(U/48.-.6,1))); float t=9.; Mat m,n; for(int i=0;i<scene.length();i++) if(hit(r,scene[i],t,n)) m=n; O.rgb=m.c*t*.3+m.r[1]+(m==RED?1.:0.); }
