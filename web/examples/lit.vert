#version 330 core
// Drag the picture to turn the camera. Click it to inspect a fragment, and go from there to its vertices.

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;

// The camera feeds these by their names.
uniform mat4 model;
uniform mat4 view;
uniform mat4 projection;
uniform mat3 normalMatrix;

out vec3 position;
out vec3 normal;
out vec2 uv;

void main() {
    position = (model * vec4(aPosition, 1.0)).xyz;
    normal = normalMatrix * aNormal;
    uv = aUv;
    gl_Position = projection * view * vec4(position, 1.0);
}
