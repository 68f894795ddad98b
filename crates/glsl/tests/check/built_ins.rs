use crate::check;

#[test]
fn texture_arguments_have_rules() {
    check(
        "vert",
        "uniform sampler2D image; uniform texture2D pixels; uniform samplerCubeShadow depth;
        void main() {
            int n; vec2 p;
            textureOffset(image, p, ivec2(-8, 7));
            textureOffset(image, p, ivec2(8)); // error: from -8 to 7
            textureOffset(image, p, ivec2(n)); // error: not constant
            textureGatherOffset(image, p, ivec2(n));
            textureGather(image, p, 4); // error: from 0 to 3
            texture(image, p, 1.0); // error: cannot give a bias
            textureSize(pixels, 0); // error: GL_EXT_samplerless_texture_functions
            textureLod(depth, vec4(0), 0.0); // error: GL_EXT_texture_shadow_lod
        }",
    );
}

#[test]
fn atomics_need_shared_memory_and_a_fitting_format() {
    check(
        "comp",
        "shared int count; shared float sum;
        layout(rgba32i) uniform iimage2D wide; layout(r32i) readonly uniform iimage2D constant;
        void main() {
            int local;
            atomicAdd(count, 1);
            atomicAdd(local, 1); // error: 'shared' variable
            atomicAdd(sum, 1.0); // error: GL_EXT_shader_atomic_float
            imageAtomicAdd(wide, ivec2(0), 1); // error: 'r32i'
            imageStore(constant, ivec2(0), ivec4(0)); // error: 'readonly'
        }",
    );
}

#[test]
fn memory_semantics_fit_their_operation() {
    check(
        "comp",
        "+KHR_memory_scope_semantics
        shared int n;
        #define SHARED gl_ScopeDevice, gl_StorageSemanticsShared
        void main() {
            atomicLoad(n, SHARED, gl_SemanticsAcquire);
            atomicLoad(n, SHARED, gl_SemanticsRelease); // error: cannot release
            atomicStore(n, 1, SHARED, 0); // error: acquire or release
            atomicAdd(n, 1, n, 0, 0); // error: known when compiling
            atomicCompSwap(n, 0, 1, SHARED, gl_SemanticsRelease, gl_StorageSemanticsShared, gl_SemanticsAcquire); // error: stronger
            memoryBarrier(SHARED, gl_SemanticsAcquire | gl_SemanticsMakeAvailable); // error: semantics that release
        }",
    );
}

#[test]
fn subgroups_need_a_target_and_extensions_for_their_types() {
    check("comp old", "+KHR_shader_subgroup_basic\nvoid main() { subgroupElect(); } // error: SPIR-V 1.3");
    check(
        "comp",
        "+KHR_shader_subgroup_clustered
        +ARB_gpu_shader_int64
        void main() {
            subgroupClusteredAdd(1, 4);
            subgroupClusteredAdd(1, 3); // error: power of two
            subgroupClusteredAdd(1l, 4); // error: extended_types_int64
        }",
    );
}

#[test]
fn interpolation_and_interlocks_are_for_one_place() {
    check(
        "frag",
        "+ARB_fragment_shader_interlock
        in vec2 given;
        void main() {
            interpolateAtCentroid(given.x);
            interpolateAtCentroid(given + 1.0); // error: must be an input
            beginInvocationInterlockARB();
            beginInvocationInterlockARB(); // error: begins once
            endInvocationInterlockARB();
        }",
    );
}

#[test]
fn overloads_come_with_their_version_and_stage() {
    check(
        "comp",
        "#version 430
        +EXT_shader_explicit_arithmetic_types
        +EXT_shader_atomic_float
        buffer Block { int n; float f; };
        void main() {
            atomicAdd(n, 1);
            atomicAdd(f, 1.0); // error: no overload
        }",
    );
    check(
        "frag",
        "#version 310 es
        uniform highp sampler1DArray line;
        void main() { texture(line, vec2(0)); } // error: no overload",
    );
    check("comp", "#version 450\n+EXT_ray_query\nrayQueryEXT query; // error: #version 460\nvoid main() {}");
    check(
        "task",
        "+EXT_mesh_shader
        uniform sampler2D s;
        void main() { texture(s, vec2(0), 1.0); } // error: cannot give a bias",
    );
}
