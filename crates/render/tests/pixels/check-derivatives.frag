#version 450
// expect: 0 255 0 255
// Derivatives, also where only some of the picture goes.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

layout(binding = 1) uniform sampler2D image;

float slope(float x) { return dFdx(x); }

void checks() {
    vec2 p = gl_FragCoord.xy * vec2(2, 3) * f1;
    NEAR(dFdx(p), vec2(2, 0));
    NEAR(dFdy(p), vec2(0, 3));
    NEAR(fwidth(p.x - p.y), 5.0);
    NEAR(vec2(dFdxFine(p.x), dFdyCoarse(p.y)), vec2(2, 3));
    if (gl_FragCoord.x > 8.0) return;
    for (int i = 0; i < int(gl_FragCoord.y) / 4; i++) {
        NEAR(slope(p.x), 2.0);
        // Four texels to a pixel is level 2.
        SAME_TEXEL(texture(image, gl_FragCoord.xy / 64.0), texelFetch(image, ivec2(gl_FragCoord.xy), 2));
    }
}
