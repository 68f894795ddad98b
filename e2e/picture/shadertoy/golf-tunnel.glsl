// Everything in the loop's header, and nothing initialised.
void mainImage(out vec4 O,vec2 I){vec3 p;for(float i,z,d;i++<40.;O+=(cos(z+vec4(0,1,2,0))+1.)/d/3e3)p=z*normalize(vec3(I+I,0)-iResolution.xyy),p.z-=iTime,z+=d=.02+.5*abs(dot(cos(p),sin(p.yzx))+.9);O=tanh(O);}
