#version 450
// expect: 0 255 0 255
// Matrices, and whole arrays and structs as values.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

struct Pair { vec2 at; int tags[2]; };

Pair swapped(Pair pair) { return Pair(pair.at.yx, int[](pair.tags[1], pair.tags[0])); }

void checks() {
    mat2 two = mat2(1, 2, 3, 4) * f1;
    CHECK(two + two == 2.0 * two && -two == two - 2.0 * two && two + 1.0 == mat2(2, 3, 4, 5));
    CHECK(matrixCompMult(two, two) == mat2(1, 4, 9, 16) && two * two == mat2(7, 10, 15, 22));
    NEAR(vec4(two / 2.0), vec4(0.5, 1, 1.5, 2));
    CHECK(two * vec2(1, 0) == vec2(1, 2) && vec2(1, 0) * two == vec2(1, 3));
    mat3x2 wide = outerProduct(vec2(f1, 2), vec3(1, 10, 100));
    CHECK(wide[2] == vec2(100, 200) && transpose(wide)[i1] == vec3(2, 20, 200));
    wide[i1][i1 - 1] = 7.0;
    CHECK(wide[1] == vec2(7, 20) && mat3(wide)[2] == vec3(100, 200, 1));

    mat3 three = mat3(2, 0, 1, f1, 3, 0, 0, 1, 4);
    mat4 four = mat4(2, 0, 1, 3, f1, 3, 0, 1, 0, 1, 4, 2, 1, 1, 0, 5);
    NEAR(vec4(inverse(two) * two), vec4(1, 0, 0, 1));
    NEAR(inverse(three) * (three * vec3(1, 2, 3)), vec3(1, 2, 3));
    NEAR(inverse(four) * (four * vec4(1, 2, 3, 4)), vec4(1, 2, 3, 4));
    NEAR(vec2(determinant(two), determinant(three)), vec2(-2, 25));

    Pair first = Pair(vec2(f1, 2), int[](3, 4)), second = swapped(first);
    CHECK(first != second && first == swapped(second) && (i1 > 0 ? second : first).tags[i1] == 3);
    vec4 lanes = vec4(0);
    lanes.wx = first.at;
    lanes.zyx[i1] = 5.0;
    CHECK(lanes == vec4(2, 5, 0, 1));
}
