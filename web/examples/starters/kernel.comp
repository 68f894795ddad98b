#version 450
// Other passes can show the image that a kernel writes.
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform writeonly image2D picture;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    ivec2 size = imageSize(picture);
    if (all(lessThan(at, size))) {
        imageStore(picture, at, vec4(vec2(at) / vec2(size), 0.5, 1.0));
    }
}
