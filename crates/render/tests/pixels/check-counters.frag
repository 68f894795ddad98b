#version 450
// expect: 0 255 0 255
// WebGL 2 lacks writes to storage buffers, images and atomic counters.
// Atomic counters start each frame at zero.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

uniform bool counts;
layout(binding = 0) uniform atomic_uint own[256];

uint next(atomic_uint counter) { return atomicCounterIncrement(counter); }

void checks() {
    int n = int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x);
    CHECK(counts && next(own[n]) == 0u && next(own[n]) == 1u);
    CHECK(atomicCounterDecrement(own[n]) == 1u && atomicCounter(own[n]) == 1u);
}
