#version 450
// expect: 0 255 0 255
// A shader that reads gl_SampleID runs at each of four places in a pixel.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

layout(location = 0) sample in vec2 uv;

const vec2 PLACES[4] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875));

void checks() {
    CHECK(gl_SamplePosition == PLACES[gl_SampleID] && gl_SampleMaskIn[0] == 1 << gl_SampleID);
    NEAR(uv * 16.0, floor(gl_FragCoord.xy) + gl_SamplePosition);
    NEAR(vec2(dFdx(uv.x), dFdy(uv.y)) * 16.0, vec2(1));
}
