// expect: 0 255 0 255
// The Book of Shaders' uniforms. A pointer that has not been seen is in the middle.
#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_resolution, u_mouse, u_tex0Resolution;
uniform float u_time;
uniform sampler2D u_tex0;

void main() {
    bool fed = u_resolution == vec2(16) && u_mouse == vec2(8) && u_tex0Resolution == vec2(256);
    gl_FragColor = vec4(u_time, fed, 0, texture2D(u_tex0, gl_FragCoord.xy).a);
}
