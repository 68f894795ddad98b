#version 330 core

in vec3 position;
in vec3 normal;
in vec2 uv;

// The light and the material have defaults too. Change them under Inputs.
uniform vec3 cameraPosition;
uniform vec3 lightPosition;
uniform vec3 albedo;
uniform float shininess;

out vec4 colour;

void main() {
    vec3 outwards = normalize(normal);
    vec3 toLight = normalize(lightPosition - position);
    vec3 toEye = normalize(cameraPosition - position);

    float stripe = smoothstep(-0.2, 0.2, sin(6.2831853 * (12.0 * uv.x + 2.0 * uv.y)));
    vec3 paint = mix(albedo * albedo, vec3(0.02, 0.16, 0.22), stripe);
    float diffuse = max(dot(outwards, toLight), 0.0);
    float highlight = pow(max(dot(outwards, normalize(toLight + toEye)), 0.0), 2.0 * shininess);
    float sky = 0.12 + 0.08 * outwards.y;

    colour = vec4(pow(paint * (diffuse + sky) + 0.5 * highlight, vec3(1.0 / 2.2)), 1.0);
}
