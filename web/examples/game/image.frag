// Click the picture, then move the paddle with the left and right arrow keys.
// This pass only draws. The rules are in Buffer A.
float box(vec2 offset, vec2 reach) {
    return length(max(abs(offset) - reach, 0.0));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float pixel = max(COURT.x / iResolution.x, COURT.y / iResolution.y);
    vec2 place = (fragCoord - 0.5 * iResolution.xy) * pixel + 0.5 * COURT;
    vec3 color = box(place - 0.5 * COURT, 0.5 * COURT) > 0.0 ? vec3(0.0) : vec3(0.05, 0.06, 0.1 + 0.08 * place.y);

    ivec2 brick = brickAt(place);
    if (isStanding(iChannel0, brick)) {
        vec2 offset = mod(place - vec2(0.0, WALL_BOTTOM), BRICK) - 0.5 * BRICK;
        vec3 tint = 0.6 + 0.35 * cos(0.7 * float(brick.y) + vec3(2.5, 0.5, 5.0));
        color = mix(tint, color, smoothstep(0.008, 0.008 + pixel, box(offset, 0.5 * BRICK - 0.014)));
    }

    vec2 ball = texelFetch(iChannel0, BALL, 0).xy;
    vec2 paddle = vec2(texelFetch(iChannel0, PADDLE, 0).x, PADDLE_Y);
    float gap = min(distance(place, ball) - RADIUS, box(place - paddle, PADDLE_REACH - 0.01) - 0.01);
    fragColor = vec4(mix(vec3(0.95), color, smoothstep(0.0, pixel, gap)), 1.0);
}
