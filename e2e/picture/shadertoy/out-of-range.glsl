// Indices below and above their range.
void mainImage(out vec4 o, vec2 u){ float a[4] = float[](.1,.3,.6,.9); int i = int(u.x)/4-4; vec3 v=vec3(.2,.5,.8); mat2 m=mat2(.1,.4,.7,1.);
 o = vec4(a[i], v[i], m[i][int(u.y)/8-2], 1) * (u.y/96.+.5); }
