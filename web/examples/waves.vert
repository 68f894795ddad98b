#version 450
// The vertex shader lifts each vertex of a flat plane. Turn on the wireframe under Inputs to see them.

layout(location = 0) in vec3 inPosition;

layout(set = 0, binding = 0) uniform Camera {
    mat4 model;
    mat4 viewProjection;
} camera;

layout(push_constant) uniform Sea {
    float time;
    float amplitude;
} sea;

layout(location = 0) out vec3 outNormal;
layout(location = 1) out float outHeight;

float heightAt(vec2 place) {
    float height = 0.0;
    vec2 heading = vec2(4.0, 1.5);
    for (int octave = 1; octave <= 4; octave++) {
        height += sin(dot(place, heading) + sea.time * sqrt(float(octave))) / float(octave * octave);
        heading = mat2(0.9, 1.5, -1.5, 0.9) * heading;
    }
    return height;
}

void main() {
    const vec2 nudge = vec2(0.01, 0.0);
    float height = heightAt(inPosition.xz);
    vec2 slope = (vec2(heightAt(inPosition.xz + nudge), heightAt(inPosition.xz + nudge.yx)) - height) / nudge.x;

    outHeight = height;
    outNormal = vec3(-slope.x * sea.amplitude, 1.0, -slope.y * sea.amplitude);
    vec3 lifted = inPosition + vec3(0.0, height * sea.amplitude, 0.0);
    gl_Position = camera.viewProjection * camera.model * vec4(lifted, 1.0);
}
