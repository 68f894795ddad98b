#version 450
// expect: 0 255 0 255
// Every kind of block, in layouts that WGSL does not have. Numbers are 1, and matrices the identity.
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
#include "check.glsl"

struct Item { bool on; vec3 v; mat2x3 m; };

layout(binding = 1, std140, row_major) uniform Rows { float a[3]; mat3x2 wide; Item items[2]; bvec2 flags; } rows;
layout(binding = 2, scalar) uniform Tight { vec3 p; vec3 q[2]; uint r; } tight[2];
layout(push_constant) uniform Pushed { layout(offset = 20) int n; mat2 m; } pushed;
layout(binding = 3) readonly buffer Data { ivec2 head; float rest[]; } data;
layout(constant_id = 0) const int COUNT = 3;
layout(constant_id = 1) const bool FLAG = false;
layout(constant_id = 2) const float GAIN = 2.5;
const ivec2 BOTH = ivec2(COUNT, FLAG ? 1 : COUNT * 2);

void checks() {
    CHECK(rows.a[2 * i1] == 1.0 && rows.a == float[](1, 1, 1) && rows.flags == bvec2(true));
    CHECK(rows.wide == mat3x2(1) && rows.wide[i1] == vec2(0, 1) && rows.wide[0][i1] == 0.0);
    Item copy = rows.items[i1];
    CHECK(copy == Item(true, vec3(1), mat2x3(1)));
    CHECK(tight[i1].q[i1] == vec3(1) && tight[0].r == 1u);
    CHECK(pushed.n == 1 && pushed.m == mat2(1));
    CHECK(data.rest.length() == 256 && data.rest[255 * i1] == 1.0 && data.head == ivec2(1));
    float sized[COUNT + 1];
    CHECK(sized.length() == 4 && BOTH == ivec2(3, 6) && GAIN == 2.5);
}
