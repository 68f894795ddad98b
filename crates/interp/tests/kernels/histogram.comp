#version 450
layout(local_size_x = 32) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Bins { uint bins[8]; };
shared uint own_bins[8];

void main() {
    uint own = gl_LocalInvocationIndex;
    if (own < 8u) own_bins[own] = 0u;
    barrier();
    if (gl_GlobalInvocationID.x < values.length()) atomicAdd(own_bins[values[gl_GlobalInvocationID.x] % 8u], 1u);
    barrier();
    if (own < 8u) atomicAdd(bins[own], own_bins[own]);
}
