// Gray and Scott's reaction. The red channel is a chemical that is fed in everywhere,
// and the green one is a second that consumes it to make more of itself.
const float FEED = 0.037;
const float KILL = 0.06;

vec2 amounts(sampler2D state, vec2 place) {
    return texture(state, place / vec2(textureSize(state, 0))).xy;
}

// One step in time.
vec4 react(sampler2D state, vec2 place) {
    vec2 here = amounts(state, place);
    // Linear filtering makes each of these the mean of four texels.
    vec2 around = amounts(state, place + vec2(0.5, 0.5)) + amounts(state, place + vec2(-0.5, 0.5))
                + amounts(state, place + vec2(0.5, -0.5)) + amounts(state, place + vec2(-0.5, -0.5));
    vec2 spread = (0.25 * around - here) * vec2(1.0, 0.5);

    float reaction = here.x * here.y * here.y;
    vec2 change = vec2(FEED * (1.0 - here.x) - reaction, reaction - (FEED + KILL) * here.y);
    return vec4(clamp(here + 1.4 * (spread + change), 0.0, 1.0), 0.0, 1.0);
}
