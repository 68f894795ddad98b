// Functions and names that only later versions have.
#ifdef GL_ES
precision mediump float;
#endif
#extension GL_OES_standard_derivatives : enable
uniform float time; uniform vec2 resolution;
float round(float x){return floor(x+.5);} float tanh(float x){return x/(1.+abs(x));} mat2 transpose(mat2 m){return mat2(m[0].x,m[1].x,m[0].y,m[1].y);} mat2 inverse(mat2 m){return m;}
float t = time*.5; vec4 texture(vec2 p){return p.xyxy;}
void main(void){ vec2 p=gl_FragCoord.xy/resolution; float uint=2., smooth=.1, layout=1., case=.0, centroid=0., uvec2=0.; gl_FragColor=vec4(round(p.x*8.)/8., tanh(p.y*uint+t), fwidth(p.x*p.x)*9.+smooth+(transpose(mat2(1,2,3,4))*p).x*.1+texture(p).y*.1, layout); }
