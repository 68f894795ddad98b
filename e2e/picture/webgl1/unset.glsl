// Reads gl_FragColor and a local before anything has set them.
precision highp float; uniform vec2 resolution;
struct L{vec3 c; float k;}; L ls[2];
void add(inout vec4 c,float x){c.g+=x;}
void main(){ vec2 p=gl_FragCoord.xy/resolution; for(int i=0;i<2;i++){ ls[i].c=vec3(p,i); gl_FragColor.rgb+=ls[i].c*.4; } add(gl_FragColor,.1); vec3 col; col.b+=.1; gl_FragColor.rgb+=col; for(float f=1.;f>0.;f-=.25) gl_FragColor.r+=f*.02; }
