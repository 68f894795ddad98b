// Counters that are never initialised, and a declaration as a condition.
void mainImage(out vec4 O, vec2 U){ O*=0.; for(O.w=0.;O.w++<9.;) for(float j;j++<3.;O.rg+=.01*sin(U*.1*j+O.w)+.02); for(int i;bool b=i<3;i++) O.b+=b?.1:0.; int k; while(k++<2) for(;;){ O.b+=U.x/400.; break; } }
