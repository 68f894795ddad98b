// Operands that change a variable which the other operand reads.
void mainImage(out vec4 O,vec2 U){U/=iResolution.xy;float a=U.x,b=U.y,i=U.x;O.r=a+(a*=.3);O.g=b-b++*.9;O.b=i++*.3+i*.1+max(a=U.y*.2,-a);U+=U.yx*=.5;O.b*=U.x;}
