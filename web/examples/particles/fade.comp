#version 450
// Dims the trails. Kernels share the buffers and images that have one name, so Move draws into this same image.
layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, r32ui) uniform uimage2D trails;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(trails)))) {
        imageStore(trails, at, imageLoad(trails, at) * 15u / 16u);
    }
}
