// A bitmap font in an array, and a switch that falls through.
const int FONT[10] = int[10](0x7B6F, 0x2492, 0x73E7, 0x73CF, 0x5BC9, 0x79CF, 0x79EF, 0x7249, 0x7BEF, 0x7BCF);

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 p = ivec2(fragCoord) / 2, cell = p / ivec2(4, 6), at = p % ivec2(4, 6);
    int digit = (cell.x + cell.y * 8 + int(iTime)) % 10;
    bool ink = at.x < 3 && at.y < 5 && bool(FONT[digit] >> (2 - at.x + at.y * 3) & 1);
    vec3 tint = vec3(.2);
    switch (digit & 3) {
        case 0: tint.r = 1.;
        case 1: tint.g = .8; break;
        default: tint.b = 1.;
        case 3: tint += .1;
    }
    fragColor = vec4(ink ^^ cell.y == 1 ? tint : vec3(p.y) / 99., 1);
}
