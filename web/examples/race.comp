#version 450
// Each group adds up 64 of the values, in six rounds. One barrier is missing, although a GPU may well get the sums right.
// Follow the notice below the table to both sides of the race, and then put the barrier back.
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[4]; };

shared uint partial[64];

void main() {
    uint own = gl_LocalInvocationIndex;
    partial[own] = values[gl_GlobalInvocationID.x];
    barrier();

    for (uint reach = 32u; reach > 0u; reach /= 2u) {
        if (own < reach) {
            partial[own] += partial[own + reach];
        }
    }

    if (own == 0u) {
        sums[gl_WorkGroupID.x] = partial[0];
    }
}
