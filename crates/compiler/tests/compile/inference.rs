//! The dialect, stage and target of pasted text.

use triptych_compiler::{Dialect::*, Stage::*, Target};

use crate::{compile_text, words_of};

#[test]
fn dialect() {
    for (expected, text) in [
        (Shadertoy, "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }"),
        (Shadertoy, "#define M mainImage\nvoid M(out vec4 c, vec2 p) { c = vec4(iTime); }"),
        (WebGl, "// mainImage\nprecision mediump float; void main() { gl_FragColor = vec4(1); }"),
        (
            WebGl,
            "void mainImage(out vec4 c, vec2 p) { c = vec4(1); } void main() { mainImage(gl_FragColor, vec2(0)); }",
        ),
        (WebGl, "#version 300 es\nout highp vec4 o; void main() { o = vec4(1); }"),
        (OpenGl, "#version 330\nuniform vec4 tint; out vec4 o; void main() { o = tint; }"),
        (Vulkan, "#version 450\nuniform sampler2D picture; out vec4 o; void main() { o = texture(picture, vec2(0)); }"),
        (Vulkan, "#version 450\n#if 0\nuniform vec4 tint;\n#endif\nvoid main() {}"),
    ] {
        let output = compile_text(text);
        assert_eq!(output.dialect, expected, "{text}");
        assert!(!words_of(&output).is_empty());
    }
}

#[test]
fn stage() {
    for (expected, text) in [
        (Fragment, "void main() {}"),
        (Fragment, "// gl_Position\nvoid EmitVertex(int n) {} void main() { EmitVertex(1); }"),
        (Vertex, "void main() { gl_Position = vec4(0); }"),
        (Compute, "layout(local_size_x = 8) in; void main() {}"),
        (Compute, "void main() { gl_GlobalInvocationID; }"),
        (TessControl, "layout(vertices = 3) out; void main() {}"),
        (TessEvaluation, "layout(triangles) in; void main() { gl_Position = gl_in[0].gl_Position; }"),
        (Geometry, "layout(triangles) in; layout(points, max_vertices = 1) out; void main() { EmitVertex(); }"),
        (Task, "#extension GL_EXT_mesh_shader : require\nvoid main() { EmitMeshTasksEXT(1, 1, 1); }"),
        (RayGen, "#extension GL_EXT_ray_tracing : require\nvoid main() { gl_LaunchIDEXT; }"),
        (AnyHit, "#extension GL_EXT_ray_tracing : require\nvoid main() { ignoreIntersectionEXT; }"),
    ] {
        let output = compile_text(&format!("#version 460\n{text}"));
        assert_eq!(output.stage, expected, "{text}");
        assert!(!words_of(&output).is_empty());
    }
}

#[test]
fn target() {
    for (vulkan, extension) in [(0, "EXT_debug_printf"), (1, "KHR_shader_subgroup_vote"), (2, "EXT_ray_query")] {
        let output = compile_text(&format!("#version 460\n#extension GL_{extension} : require\nvoid main() {{}}"));
        assert_eq!(output.target, Target::vulkan(vulkan), "{extension}");
        assert!(!words_of(&output).is_empty());
    }
}
