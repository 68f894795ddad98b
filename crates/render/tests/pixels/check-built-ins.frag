#version 450
// expect: 0 255 0 255
// Built-ins and stage inputs, at the centre of a pixel and away from it.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

struct Extra { mat2 turn; float weights[2]; };

layout(location = 0) in vec2 uv;
layout(location = 1) flat in ivec2 cell;
layout(location = 2) in Extra extra;

void checks() {
    CHECK(fract(gl_FragCoord.xy) == vec2(0.5) && gl_FragCoord.zw == vec2(0.5, 1));
    CHECK(gl_FrontFacing && !gl_HelperInvocation && gl_PrimitiveID == 0 && gl_Layer == 0 && gl_SampleMaskIn[0] == 1);
    NEAR(uv * 16.0, gl_FragCoord.xy);
    NEAR(gl_PointCoord, uv);
    CHECK(cell == ivec2(1) && extra.turn == mat2(1));
    NEAR(extra.weights[i1], uv.x);
    NEAR(interpolateAtCentroid(uv), uv);
    NEAR(interpolateAtOffset(uv, vec2(0.25, -0.5)) * 16.0, gl_FragCoord.xy + vec2(0.25, -0.5));
    NEAR(interpolateAtSample(uv.y, 3 * i1) * 16.0, gl_FragCoord.y + 0.375);
}
