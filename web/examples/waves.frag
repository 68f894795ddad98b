#version 450

layout(location = 0) in vec3 inNormal;
layout(location = 1) in float inHeight;

layout(set = 0, binding = 1) uniform Light {
    vec3 lightDirection;
};

layout(location = 0) out vec4 outColour;

void main() {
    vec3 water = mix(vec3(0.02, 0.2, 0.45), vec3(0.55, 0.95, 0.9), smoothstep(-1.2, 1.4, inHeight));
    float light = 0.25 + 0.9 * max(dot(normalize(inNormal), lightDirection), 0.0);
    // The underside is darker.
    outColour = vec4(water * light * (gl_FrontFacing ? 1.0 : 0.4), 1.0);
}
