//! The execution modes, built-ins and instructions of each stage.

use triptych_compiler::Stage::*;

use crate::{agrees, agrees_in};

#[test]
fn vertex() {
    agrees(
        Vertex,
        "
        layout(xfb_buffer = 1, xfb_offset = 4) out vec3 kept; invariant gl_Position;
        void main() { gl_Position = vec4(gl_VertexIndex + gl_DrawID); gl_ClipDistance[2] = 1.0; kept = vec3(1); }",
    );
}

#[test]
fn tessellation() {
    agrees(
        TessControl,
        "
        layout(vertices = 4) out; in vec2 before[]; out vec2 after[]; patch out float weight;
        void main() {
            after[gl_InvocationID] = before[gl_InvocationID]; barrier();
            gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; gl_TessLevelOuter[1] = weight;
        }",
    );
    agrees(
        TessEvaluation,
        "
        layout(quads, fractional_odd_spacing, cw, point_mode) in;
        void main() { gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x); }",
    );
}

#[test]
fn geometry() {
    agrees(
        Geometry,
        "
        layout(triangles, invocations = 2) in; layout(points, max_vertices = 3) out;
        layout(stream = 1) out float side;
        void main() { gl_Layer = gl_in.length(); side = 1.0; EmitStreamVertex(1); EndPrimitive(); }",
    );
}

#[test]
fn task_and_mesh() {
    let start =
        "#extension GL_EXT_mesh_shader : require\nlayout(local_size_x = 4) in; taskPayloadSharedEXT uint first;";
    agrees_in(false, &[2, 3], Task, &format!("{start} void main() {{ first = 1u; EmitMeshTasksEXT(1, 2, 3); }}"));
    agrees_in(
        false,
        &[2, 3],
        Mesh,
        &format!(
            "{start}
        layout(lines, max_vertices = 8, max_primitives = 4) out; perprimitiveEXT out vec4 tint[];
        void main() {{
            SetMeshOutputsEXT(8, 4); gl_MeshVerticesEXT[first].gl_Position.xy = vec2(1);
            gl_PrimitiveLineIndicesEXT[0] = uvec2(0, 1); tint[0].wzyx = vec4(1);
        }}"
        ),
    );
}

#[test]
fn ray_tracing() {
    let start = "#extension GL_EXT_ray_tracing : require\n#extension GL_KHR_shader_subgroup_basic : require\n";
    for (stage, text) in [
        (
            RayGen,
            "uniform accelerationStructureEXT world; layout(location = 2) rayPayloadEXT vec3 hit;
            void main() { traceRayEXT(world, 0, gl_SubgroupSize, 0, 0, 0, hit, 0.0, vec3(gl_LaunchIDEXT), 1.0, 2); }",
        ),
        (
            Intersection,
            "hitAttributeEXT vec4 at; void main() { at = gl_ObjectToWorld3x4EXT[0]; reportIntersectionEXT(gl_RayTmaxEXT, 0); }",
        ),
        (AnyHit, "void main() { if (gl_HitTEXT > gl_SubgroupSize) ignoreIntersectionEXT; terminateRayEXT; }"),
    ] {
        agrees_in(false, &[2], stage, &format!("{start}{text}"));
    }
}
