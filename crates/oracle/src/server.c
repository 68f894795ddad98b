// glslang as a server. One process of it takes 177 ms to start, and then about 1 ms for a shader.
//
// Request: "STAGE VULKAN SPIRV RELAXED MAPPED LINES LENGTH\n" and the text.
//          VULKAN is a minor version, or -1 for OpenGL.
// Reply: "STATUS WORDS LENGTH\n", the words and the log, where STATUS is the command's exit status.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static void reply(int status, const unsigned *words, size_t count, const char *log) {
    printf("%d %zu %zu\n", status, count, strlen(log));
    if (count > 0) fwrite(words, sizeof *words, count, stdout);
    fputs(log, stdout);
    fflush(stdout);
}

static void compile(const char *text, glslang_stage_t stage, int vulkan, int spirv, int relaxed, int mapped, int lines) {
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
        .client = vulkan < 0 ? GLSLANG_CLIENT_OPENGL : GLSLANG_CLIENT_VULKAN,
        .client_version = vulkan < 0 ? GLSLANG_TARGET_OPENGL_450 : GLSLANG_TARGET_VULKAN_1_0 | vulkan << 12,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0 | spirv << 8,
        .code = text,
        .default_version = 100,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | (vulkan < 0 ? 0 : GLSLANG_MSG_VULKAN_RULES_BIT),
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_shader_set_options(shader, (mapped ? GLSLANG_SHADER_AUTO_MAP_BINDINGS | GLSLANG_SHADER_AUTO_MAP_LOCATIONS : 0) |
                                           (relaxed ? GLSLANG_SHADER_VULKAN_RULES_RELAXED : 0));
    // The command parses the text as it stands, with no separate pass of the preprocessor.
    glslang_shader_set_preprocessed_code(shader, text);
    glslang_program_add_shader(program, shader);
    if (!glslang_shader_parse(shader, &input)) {
        reply(2, NULL, 0, glslang_shader_get_info_log(shader));
    } else if (!glslang_program_link(program, input.messages) || !glslang_program_map_io(program)) {
        reply(3, NULL, 0, glslang_program_get_info_log(program));
    } else {
        glslang_spv_options_t options = {.disable_optimizer = true, .generate_debug_info = lines};
        if (lines) {
            glslang_program_set_source_file(program, stage, "0");
            glslang_program_add_source_text(program, stage, text, strlen(text));
        }
        glslang_program_SPIRV_generate_with_options(program, stage, &options);
        reply(0, glslang_program_SPIRV_get_ptr(program), glslang_program_SPIRV_get_size(program), "");
    }
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

int main(void) {
    int stage, vulkan, spirv, relaxed, mapped, lines;
    size_t length;
    // Some shaders make glslang allocate without end. It should crash then, and not take the machine with it.
    setrlimit(RLIMIT_AS, &(struct rlimit){1ul << 31, 1ul << 31});
    glslang_initialize_process();
    while (scanf("%d %d %d %d %d %d %zu", &stage, &vulkan, &spirv, &relaxed, &mapped, &lines, &length) == 7 &&
           getchar() == '\n') {
        char *text = calloc(length + 1, 1);
        if (!text || fread(text, 1, length, stdin) != length) return 1;
        compile(text, stage, vulkan, spirv, relaxed, mapped, lines);
        free(text);
    }
    return 0;
}
