// The score, which the Sound pass plays and the image draws.
const float BEATS_A_SECOND = 6.0;
const int BAR = 16;

// In semitones above A.
const int ROOTS[4] = int[](0, -4, 3, -2);
const int MELODY[BAR] = int[](0, 7, 12, 7, 14, 12, 7, 12, 19, 14, 12, 7, 12, 7, 2, 7);

int rootAt(int beat) {
    return ROOTS[beat / BAR % 4];
}

int noteAt(int beat) {
    return rootAt(beat) + MELODY[beat % BAR];
}
