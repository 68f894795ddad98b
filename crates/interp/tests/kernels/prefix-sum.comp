#version 450
layout(local_size_x = 48) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[48]; };
shared uint running[48];

void main() {
    uint own = gl_LocalInvocationIndex;
    running[own] = values[own];
    for (uint reach = 1u; reach < 48u; reach *= 2u) {
        barrier();
        uint earlier = own >= reach ? running[own - reach] : 0u;
        barrier();
        running[own] += earlier;
    }
    sums[own] = running[own];
}
