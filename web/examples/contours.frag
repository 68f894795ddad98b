#version 330
// fwidth() keeps each contour one pixel wide.
// The initialisers are the defaults under Inputs.

uniform vec2 resolution;
uniform float time;
uniform float levels = 9.0;
uniform vec3 lowColour = vec3(0.1, 0.1, 0.4);
uniform vec3 highColour = vec3(1.0, 0.5, 0.35);
out vec4 colour;

void main() {
    vec2 p = 3.0 * gl_FragCoord.xy / resolution.y;
    p += 0.6 * sin(1.3 * p.yx + 0.3 * time);
    float hill = sin(1.4 * p.x) + cos(1.9 * p.y);

    float level = (0.5 + 0.23 * hill) * levels;
    float gap = abs(fract(level + 0.5) - 0.5);
    float line = max(1.0 - gap / fwidth(level), 0.0);
    float terrace = floor(level) / levels;
    vec3 land = mix(lowColour, highColour, terrace);
    colour = vec4(land + 0.5 * line, 1.0);
}
