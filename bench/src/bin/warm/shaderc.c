// Times glslang through shaderc, with no optimiser.
//
// Request: "RUNS STAGE VULKAN SPIRV RELAXED LENGTH\n" and the text. VULKAN is a minor version, or -1 for OpenGL.
// Reply: the mean CPU seconds of a compile, or "refused".
#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const shaderc_shader_kind KINDS[] = {
    shaderc_vertex_shader, shaderc_tess_control_shader, shaderc_tess_evaluation_shader, shaderc_geometry_shader,
    shaderc_fragment_shader, shaderc_compute_shader, shaderc_raygen_shader, shaderc_intersection_shader,
    shaderc_anyhit_shader, shaderc_closesthit_shader, shaderc_miss_shader, shaderc_callable_shader,
    shaderc_task_shader, shaderc_mesh_shader,
};

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(void) {
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    int runs, stage, vulkan, spirv, relaxed;
    size_t length;
    while (scanf("%d %d %d %d %d %zu", &runs, &stage, &vulkan, &spirv, &relaxed, &length) == 6 && getchar() == '\n') {
        char *text = calloc(length + 1, 1);
        if (!text || fread(text, 1, length, stdin) != length) return 1;
        shaderc_compile_options_t options = shaderc_compile_options_initialize();
        if (vulkan < 0) {
            shaderc_compile_options_set_target_env(options, shaderc_target_env_opengl, shaderc_env_version_opengl_4_5);
        } else {
            unsigned version = shaderc_env_version_vulkan_1_0 | vulkan << 12;
            shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, version);
        }
        shaderc_compile_options_set_target_spirv(options, shaderc_spirv_version_1_0 | spirv << 8);
        shaderc_compile_options_set_vulkan_rules_relaxed(options, relaxed);
        shaderc_compile_options_set_auto_bind_uniforms(options, true);
        shaderc_compile_options_set_auto_map_locations(options, true);

        bool accepted = true;
        double start = cpu_seconds();
        for (int run = 0; run < runs; run++) {
            shaderc_compilation_result_t result =
                shaderc_compile_into_spv(compiler, text, length, KINDS[stage], "shader", "main", options);
            accepted &= shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
            shaderc_result_release(result);
        }
        double seconds = (cpu_seconds() - start) / runs;
        if (accepted) printf("%.9f\n", seconds);
        else puts("refused");
        fflush(stdout);
        shaderc_compile_options_release(options);
        free(text);
    }
    return 0;
}
