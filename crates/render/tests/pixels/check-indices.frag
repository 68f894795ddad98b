#version 450
// expect: 0 255 0 255
// An index that is out of range gives the nearest element, as in WebGL.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

const int TABLE[] = {10, 20, 30};
layout(binding = 1) uniform Block { mat3 identity; };

void checks() {
    vec3 lanes = vec3(1, 2, 3) * f1;
    int cells[] = {i1, 2, 3};
    cells[-i1] = 7;
    CHECK(TABLE[-i1] == 10 && TABLE[i1] == 20 && TABLE[9 * i1] == 30);
    CHECK(cells[0] == 7 && cells[2] == 3 && lanes[-i1] == 1.0 && lanes[9 * i1] == 3.0);
    CHECK(identity[-i1] == vec3(1, 0, 0) && identity[9 * i1] == vec3(0, 0, 1) && identity[0][-i1] == 1.0);
}
