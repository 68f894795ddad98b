#version 450
// expect: 0 255 0 255
// Jumps that WGSL has no statement for.
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

int cases(int n) {
    int sum = 0;
    switch (n) {
    case 0: sum += 1;
    default: sum += 10;
    case 2: sum += 100; if (n == 2) break;
    case -3: sum += 1000; break;
    case 4: return -1;
    case 5: break;
    }
    return sum;
}

int search(int wanted) {
    for (int i = 0; ; i++)
        for (int j = 0; j < i; j++)
            if (i * j == wanted) return i * 10 + j;
}

int ladder(int n) {
#define STEP(k) if (n == (k)) return (k) * 2; else
#define TEN(k) STEP(k) STEP(k + 1) STEP(k + 2) STEP(k + 3) STEP(k + 4) STEP(k + 5) STEP(k + 6) STEP(k + 7) STEP(k + 8) STEP(k + 9)
    TEN(0) TEN(10) TEN(20) TEN(30) TEN(40) TEN(50) TEN(60) TEN(70) return -1;
}

bool bump(inout int n) { return ++n < 4; }

void checks() {
    CHECK(cases(i1 - 1) == 1111 && cases(i1) == 1110 && cases(i1 * 2) == 100);
    CHECK(cases(i1 * -3) == 1000 && cases(i1 * 4) == -1 && cases(i1 * 5) == 0);
    CHECK(search(i1 * 12) == 43);
    CHECK(ladder(i1 * 77) == 154 && ladder(i1 * 3) == 6 && ladder(i1 * 99) == -1);

    int sum = 0;
    for (int i = 0; i < 6 * i1; i++) {
        switch (i) { case 1: continue; case 2: switch (i1) { case 1: continue; } case 3: break; default: sum += 100; }
        sum += i;
    }
    CHECK(sum == 312);

    int n = 0, turns = 0;
    do { turns++; if (n == i1) continue; turns += 10; } while (bump(n) && turns < 99);
    CHECK(n == 4 && turns == 34);

    for (n = 0, sum = 0; bump(n) || n < 6; sum += n > 2 * i1 ? bump(turns) ? 0 : 10 : 1) {}
    CHECK(n == 6 && sum == 32);

    // Loops whose step is never reached.
    for (n = i1; n < 9; n += 5) { n *= 2; break; }
    do { if (n == 2) break; else return; } while (bump(n));
    CHECK(n == 2);
}
