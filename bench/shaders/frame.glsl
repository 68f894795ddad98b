#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(set = 0, binding = 0) uniform Frame {
    mat4 view;
    vec4 resolution;
    vec3 eye;
    float time;
} frame;
layout(set = 0, binding = 1) uniform sampler linear_filter;
layout(set = 0, binding = 2) uniform texture2D first_image;
layout(set = 0, binding = 3) uniform texture2D second_image;
