#version 450
// expect: 0 255 0 255
// Arrays of arrays, as variables, constants and parameters.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

const int TABLE[2][3] = {{1, 2, 3}, {4, 5, 6}};

int last(int row[3]) { return row[2]; }

void checks() {
    int copy[2][3] = TABLE;
    copy[i1][2 * i1] = 9;
    CHECK(last(copy[i1]) == 9 && TABLE[i1][i1] == 5 && copy[0] == TABLE[0] && copy != TABLE);
}
