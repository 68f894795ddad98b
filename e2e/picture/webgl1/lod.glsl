// The extensions for derivatives and levels.
#extension GL_EXT_shader_texture_lod : enable
#extension GL_OES_standard_derivatives : enable
precision highp float; uniform sampler2D tex; uniform samplerCube sky; uniform vec2 resolution;
void main(){ vec2 p=gl_FragCoord.xy/resolution;
#ifdef GL_EXT_shader_texture_lod
gl_FragColor=texture2DLodEXT(tex,p,2.)*.3+texture2DGradEXT(tex,p,dFdx(p),dFdy(p))*.3+textureCubeLodEXT(sky,vec3(p-.5,.3),1.)*.3;
#endif
}
