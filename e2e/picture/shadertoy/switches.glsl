// Fall-through, a default in the middle, and a missing return.
vec3 c(int i){ switch(i){ case -1: return vec3(1,0,0); case 0: case 1: { vec3 v=vec3(0,1,0); return v; } default: break; case 3: i=0; case 4: return vec3(0,0,i)*.2; } return vec3(.3); }
float nr(float x){ if(x>20.) return .2; else if(x>0.) return 0.; }
void mainImage(out vec4 O, vec2 U){ O.rgb=c(int(U.x)/8-2)+nr(U.y)+U.y/200.; for(uint i=0u;i<4u;i++) switch(i){ case 1u: continue; case 2u: if(U.x>30.) break; default: O.r+=.1; } }
