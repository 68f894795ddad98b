// The habit of renaming mainImage, to call it for each sample.
void mainImage0(out vec4,vec2);
void mainImage(out vec4 O, vec2 U){ vec4 o; O=vec4(0); for(int k=0;k<4;k++){ mainImage0(o,U+.33*vec2(k%2,k/2)); O+=o/4.; } }
#define mainImage mainImage0
void mainImage(out vec4 O, vec2 U){ O=vec4(sin(length(U)*.7)*.5+.5,U/64.,1); }
