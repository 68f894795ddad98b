// A rotation from four cosines, applied to swizzles in place.
#define R(a) mat2(cos(a+vec4(0,33,11,0)))
#define L length
void mainImage(out vec4 o,vec2 u){vec3 r=iResolution,p;o*=0.;for(float t=0.,e=1.,n=0.;++n<30.&&e>.001;o+=.03)p=t*vec3((u-.5*r.xy)/r.y,1),p.z-=3.,p.xz*=R(iTime),p.yx*=R(.6),t+=e=L(vec2(L(p.xy)-.8,p.z))-.3;o=1.-o*o.a*vec4(1,1.3,2,0);}
