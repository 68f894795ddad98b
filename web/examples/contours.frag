#version 330
// fwidth() keeps each contour one pixel wide, however steep the hill.
// The initialisers are the defaults of the sliders under Inputs.

uniform vec2 resolution;
uniform float time;
uniform float levels = 9.0;
uniform vec3 lowColour = vec3(0.05, 0.2, 0.35);
uniform vec3 highColour = vec3(1.0, 0.75, 0.45);
out vec4 colour;

void main() {
    vec2 p = 3.0 * gl_FragCoord.xy / resolution.y;
    p += 0.6 * sin(1.3 * p.yx + 0.3 * time);
    float height = 0.5 + 0.25 * (sin(1.4 * p.x) + cos(1.9 * p.y));

    float level = height * levels;
    float line = abs(fract(level + 0.5) - 0.5) / fwidth(level);
    vec3 land = mix(lowColour, highColour, floor(level) / levels);
    colour = vec4(mix(vec3(1.0), land, min(0.4 + 0.5 * line, 1.0)), 1.0);
}
