// gl_FragData, projection and a bias.
precision highp float; uniform sampler2D tex; uniform vec2 resolution;
void main(){ vec2 p=gl_FragCoord.xy/resolution; gl_FragData[0]=texture2DProj(tex,vec3(p,.7))*.5+texture2D(tex,p*3.,1.)*.5; gl_FragData[0].b*=float(gl_MaxDrawBuffers>0); }
