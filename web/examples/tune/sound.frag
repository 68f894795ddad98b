// This runs for each sample, and returns the left and the right channel.
const float TAU = 6.2831853;

// A sine that another one bends. The bending fades first, as a string's overtones do.
float pluck(int note, float age) {
    float phase = TAU * 220.0 * exp2(float(note) / 12.0) * age;
    return sin(phase + 1.5 * exp(-9.0 * age) * sin(2.0 * phase)) * exp(-7.0 * age) * min(age * 300.0, 1.0);
}

vec2 mainSound(int samp, float time) {
    int now = int(time * BEATS_A_SECOND);
    vec2 sum = vec2(0.0);
    // Earlier notes ring on, to the left and the right in turn.
    for (int beat = max(now - 5, 0); beat <= now; beat++) {
        float age = time - float(beat) / BEATS_A_SECOND;
        sum += pluck(noteAt(beat), age) * (beat % 2 == 0 ? vec2(0.2, 0.1) : vec2(0.1, 0.2));
        if (beat % 4 == 0) sum += 0.3 * pluck(rootAt(beat) - 12, age);
    }
    return sum;
}
