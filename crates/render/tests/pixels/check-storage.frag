#version 450
// expect: 0 255 0 255
// WebGL 2 lacks writes to storage buffers, images and atomic counters.
// Each pixel writes to its own part of a buffer and an image, and reads it back.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

struct Cell { int signed; uint bits; vec3 v; mat2 m; };

layout(binding = 1) buffer Data { Cell cells[]; };
layout(binding = 2, rgba32f) uniform image2D canvas;
layout(binding = 3, r32i) uniform iimage2DArray counts;

void checks() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int n = p.y * 16 + p.x;
    CHECK(cells[n] == Cell(1, 1u, vec3(1), mat2(1)));
    cells[n].v.zx = vec2(p);
    cells[n].m[i1] = vec2(4, 5);
    CHECK(cells[n].v == vec3(p.y, 1, p.x) && cells[n].m == mat2(1, 0, 4, 5));
    CHECK(atomicAdd(cells[n].signed, -3) == 1 && atomicMax(cells[n].signed, -5) == -2);
    CHECK(atomicMin(cells[n].signed, -7) == -2 && atomicExchange(cells[n].signed, 2) == -7);
    CHECK(atomicOr(cells[n].bits, 6u) == 1u && atomicAnd(cells[n].bits, 5u) == 7u && atomicXor(cells[n].bits, 1u) == 5u);
    CHECK(atomicCompSwap(cells[n].bits, 9u, 0u) == 4u && atomicCompSwap(cells[n].bits, 4u, 8u) == 4u && cells[n].bits == 8u);

    imageStore(canvas, p, vec4(p, -2.5, 300));
    CHECK(imageLoad(canvas, p) == vec4(p, -2.5, 300) && imageLoad(canvas, ivec2(-1)) == vec4(0));
    imageStore(counts, ivec3(p, 3), ivec4(-4));
    CHECK(imageAtomicAdd(counts, ivec3(p, 3), 9) == -4 && imageLoad(counts, ivec3(p, 3)).x == 5);
    CHECK(imageSize(canvas) == ivec2(256) && imageSize(counts) == ivec3(128, 128, 4));
}
