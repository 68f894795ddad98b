// Click "Play the sound", below the picture. The tune is in Common, and its instrument in Sound.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    float now = iTime * BEATS_A_SECOND;
    float place = now + (uv.x - 0.3) * 24.0;
    int beat = int(max(place, 0.0));

    vec2 offset = vec2(fract(place) - 0.5, (uv.y * 32.0 - 7.0 - float(noteAt(beat))) * 0.6);
    float note = place < 0.0 ? 0.0 : smoothstep(0.45, 0.35, length(offset));
    float age = now - float(beat);
    float glow = age < 0.0 ? 0.35 : 0.15 + exp(-0.6 * age);
    vec3 tint = 0.6 + 0.4 * cos(0.5 * float(noteAt(beat)) + vec3(0.0, 2.0, 4.0));

    vec3 color = vec3(0.04, 0.05, 0.09) + 0.12 * exp(-80.0 * abs(uv.x - 0.3));
    fragColor = vec4(color + note * glow * tint, 1.0);
}
