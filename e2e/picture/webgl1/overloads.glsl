// Overloads of built-in functions.
precision highp float; uniform vec2 resolution;
float mod(int a,int b){return float(a-a/b*b);} int abs(int a){return a<0?-a:a;} int max(int a,int b){return a>b?a:b;} vec3 pow(vec3 a,float b){return pow(a,vec3(b));}
void main(){ vec2 p=gl_FragCoord.xy; gl_FragColor=vec4(pow(vec3(mod(int(p.x),7)/7.,float(abs(int(p.y)-24))/24.,mod(p.x,3.)/3.+float(max(1,2))*.1),.8),1); }
