#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, r32f) uniform readonly image2D source;
layout(binding = 1, r32f) uniform writeonly image2D blurred;
shared float tile[6][6];

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * 4 - 1;
    for (int i = int(gl_LocalInvocationIndex); i < 36; i += 16) {
        ivec2 at = clamp(corner + ivec2(i % 6, i / 6), ivec2(0), imageSize(source) - 1);
        tile[i / 6][i % 6] = imageLoad(source, at).x;
    }
    barrier();
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    float sum = 0.0;
    for (int i = 0; i < 9; i++) sum += tile[own.y + i / 3][own.x + i % 3];
    imageStore(blurred, ivec2(gl_GlobalInvocationID.xy), vec4(sum / 8.0));
}
