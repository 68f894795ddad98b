#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer Total { uint total; };
shared uint partial[64];

void main() {
    uint own = gl_LocalInvocationID.x;
    uint at = gl_GlobalInvocationID.x;
    partial[own] = at < values.length() ? values[at] : 0u;
    barrier();
    for (uint reach = 32u; reach > 0u; reach /= 2u) {
        if (own < reach) partial[own] += partial[own + reach];
        barrier();
    }
    if (own == 0u) atomicAdd(total, partial[0]);
}
