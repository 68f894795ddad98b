// The whole shader is a macro.
#define mainImage(o,u) vec2 p=u/iResolution.y*6.;o=.5+.5*cos(length(fract(p)-.5)*9.+p.x+iTime+vec4(0,23,21,0))
