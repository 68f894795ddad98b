// Commas and nested choices with side effects.
#define S(x) smoothstep(3./iResolution.y,0.,x)
void mainImage(out vec4 O,vec2 U){U=U/iResolution.y*4.;vec2 F=fract(U)-.5;int n=int(U)+3*int(U.y);float d;n%2>0?F.x=-F.x,d=.1:d=.2;F-=F.x>-F.y?.5:-.5;O+=S(abs(length(F)-.5)-d);n>4?O.r*=.5:n>2?O.g*=.5:O.b=.7;}
