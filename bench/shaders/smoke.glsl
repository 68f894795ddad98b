// Smoke in a fluid, as the Common of four buffers. A texel of the state is a velocity and a density.

vec4 cell(sampler2D source, vec2 at) {
    return texture(source, at / iResolution.xy);
}

// The state moves along its own velocity, and a jet adds to it.
vec4 carry(vec2 at, sampler2D state) {
    vec4 here = cell(state, at - cell(state, at).xy);
    float jet = smoothstep(0.12, 0.0, length(at / iResolution.y - vec2(0.3, 0.5)));
    return mix(0.995 * here, vec4(2.0, sin(3.0 * iTime), 1.0, 0.0), jet);
}

// One step of Jacobi's method towards the pressure that would keep the fluid from piling up.
vec4 press(vec2 at, sampler2D state, sampler2D pressure) {
    vec2 next = vec2(1.0, 0.0);
    float outflow = cell(state, at + next).x - cell(state, at - next).x + cell(state, at + next.yx).y - cell(state, at - next.yx).y;
    vec4 around = cell(pressure, at + next) + cell(pressure, at - next) + cell(pressure, at + next.yx) + cell(pressure, at - next.yx);
    return (around - 0.5 * outflow) / 4.0;
}

vec4 settle(vec2 at, sampler2D state, sampler2D pressure) {
    vec2 next = vec2(1.0, 0.0);
    vec2 slope = vec2(cell(pressure, at + next).x - cell(pressure, at - next).x, cell(pressure, at + next.yx).x - cell(pressure, at - next.yx).x);
    return cell(state, at) - vec4(0.5 * slope, 0.0, 0.0);
}

vec4 show(vec2 at, sampler2D state) {
    vec4 here = cell(state, at);
    return vec4(here.z * (0.6 + 0.2 * here.xyz), 1.0);
}
