#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) readonly buffer Left { float a[]; };
layout(binding = 1) readonly buffer Right { float b[]; };
layout(binding = 2) writeonly buffer Product { float c[144]; };
layout(push_constant) uniform Size { uint side; };
shared float left[4][4];
shared float right[4][4];

void main() {
    uvec2 own = gl_LocalInvocationID.xy;
    uvec2 at = gl_GlobalInvocationID.xy;
    float sum = 0.0;
    for (uint start = 0u; start < side; start += 4u) {
        left[own.y][own.x] = a[at.y * side + start + own.x];
        right[own.y][own.x] = b[(start + own.y) * side + at.x];
        barrier();
        for (int k = 0; k < 4; k++) sum += left[own.y][k] * right[k][own.x];
        barrier();
    }
    c[at.y * side + at.x] = sum;
}
