// expect: 0 255 0 255
// GLSL Sandbox's uniforms and its varying.
#extension GL_OES_standard_derivatives : enable
precision highp float;

uniform float time;
uniform vec2 mouse, resolution;
varying vec2 surfacePosition;

void main() {
    float off = distance(surfacePosition, gl_FragCoord.xy / resolution - 0.5);
    gl_FragColor = vec4(time, mouse == vec2(0.5) && resolution == vec2(16), 9.0 * off, 1);
}
