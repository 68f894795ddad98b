// This runs for each sample, and returns the left and the right channel, from -1 to 1.
vec2 mainSound(int samp, float time) {
    float pluck = exp(-4.0 * fract(time));
    return vec2(0.3 * pluck * sin(6.2831853 * 330.0 * time));
}
