#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_debug_printf : require
#extension GL_AMD_shader_trinary_minmax : require
#pragma use_vulkan_memory_model
// A line that ends in a "quotation"

layout(constant_id = 7) const int taps = 3;
layout(buffer_reference) buffer Node { float weight; };
struct Light { vec3 direction; float power; };
layout(set = 1, binding = 2, std140) uniform Frame { layout(row_major) mat2x3 skew; Light lights[taps + 1]; } frame;
layout(push_constant) uniform Push { Node node; i64vec2 wide; };
layout(binding = 0) coherent buffer Counts { uint total; uint bins[]; };
layout(binding = 3) uniform sampler2DArrayShadow shadows[];
layout(binding = 4, r32ui) uniform readonly uimage2DMS ids;
layout(location = 2) sample in vec2 uv;
layout(location = 0) out vec4 colour;

float shade(in Light light, inout float16_t gain) {
    gain *= 0.5hf;
    return max3(light.power, -1.5, 1e-40) + float(1e300lf * double(wide.x));
}

void main() {
    float16_t gain = 1.0hf;
    [[unroll]] for (int i = 0; i < taps; i++) {
        switch (i) {
        case -1:
        case 2: continue;
        default: colour.x += shade(frame.lights[i], gain);
        }
        if (uv.x > 0.25 && bins[i] > total) break;
    }
    debugPrintfEXT("say \"%f\"", uv.y);
    colour.y = textureGradOffset(shadows[nonuniformEXT(int(uv.x))], vec4(uv, 0, 1), uv, uv, ivec2(1)) * node.weight;
    colour.z = float(imageLoad(ids, ivec2(gl_FragCoord.xy), 1).x) + frame.skew[1].z;
}
