// The rules. iChannel0 is this buffer's last frame, and iChannel1 is the keyboard,
// whose first row says which keys are down.
const int LEFT = 37, RIGHT = 39;

float isDown(int key) {
    return texelFetch(iChannel1, ivec2(key, 0), 0).x;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    ivec2 texel = ivec2(fragCoord);
    if (any(greaterThan(texel, BRICKS))) discard;
    vec4 ball = texelFetch(iChannel0, BALL, 0);
    vec4 paddle = texelFetch(iChannel0, PADDLE, 0);

    // The buffer starts as zeros, which reads as a ball that has been missed.
    bool isMissed = ball.y <= 0.0;
    if (isMissed) {
        ball = vec4(0.8, 0.2, 0.006, 0.009);
        paddle.x = 0.8;
    }

    // The paddle plays by itself until a key is pressed.
    float push = isDown(RIGHT) - isDown(LEFT);
    paddle.y = max(paddle.y, abs(push));
    if (paddle.y == 0.0) push = clamp(30.0 * (ball.x - paddle.x) + sin(iTime), -1.0, 1.0);
    paddle.x = clamp(paddle.x + 0.018 * push, PADDLE_REACH.x, COURT.x - PADDLE_REACH.x);

    vec2 next = ball.xy + ball.zw;
    ivec2 struck = brickAt(next);
    if (isStanding(iChannel0, struck)) {
        ball.zw *= struck.y == brickAt(ball.xy).y ? vec2(-1.0, 1.0) : vec2(1.0, -1.0);
    } else if (next.x < RADIUS || next.x > COURT.x - RADIUS) {
        ball.z = -ball.z;
    } else if (next.y > COURT.y - RADIUS) {
        ball.w = -ball.w;
    } else if (ball.w < 0.0 && all(lessThan(abs(next - vec2(paddle.x, PADDLE_Y)), PADDLE_REACH + RADIUS))) {
        ball.zw = 0.011 * normalize(vec2((next.x - paddle.x) / PADDLE_REACH.x, 1.0));
    } else {
        ball.xy = next;
    }

    // A brick's texel is 1 once it has been struck. A miss puts the wall back.
    float isGone = isMissed ? 0.0 : max(texelFetch(iChannel0, texel, 0).x, float(texel == struck));
    fragColor = texel == BALL ? ball : texel == PADDLE ? paddle : vec4(isGone);
}
