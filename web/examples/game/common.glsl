// The court is 1.6 wide and 1 high. The game's whole state is a few texels of Buffer A.
const ivec2 BALL = ivec2(0, 0);   // Its place and its velocity.
const ivec2 PADDLE = ivec2(1, 0); // Its x, and whether a key has ever been pressed.
const int FIRST_ROW = 1;          // From here up, one texel for each brick.

const vec2 COURT = vec2(1.6, 1.0);
const ivec2 BRICKS = ivec2(10, 5);
const vec2 BRICK = vec2(0.16, 0.06);
const float WALL_BOTTOM = 0.6;
const vec2 PADDLE_REACH = vec2(0.13, 0.012);
const float PADDLE_Y = 0.06;
const float RADIUS = 0.016;

// The texel of the brick at a place.
ivec2 brickAt(vec2 place) {
    return ivec2(floor((place - vec2(0.0, WALL_BOTTOM)) / BRICK)) + ivec2(0, FIRST_ROW);
}

bool isStanding(sampler2D state, ivec2 brick) {
    ivec2 index = brick - ivec2(0, FIRST_ROW);
    bool isInWall = all(greaterThanEqual(index, ivec2(0))) && all(lessThan(index, BRICKS));
    return isInWall && texelFetch(state, brick, 0).x == 0.0;
}
