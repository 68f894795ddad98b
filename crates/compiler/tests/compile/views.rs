//! NVIDIA's extensions of the stages before rasterisation: views, passthrough and its mesh shaders.

use triptych_compiler::Stage::*;

use crate::{agrees, requiring};

#[test]
fn blocks_have_the_members_of_the_extensions_that_are_asked_for() {
    let text = "
        layout(vertices = 3) out;
        void main() { gl_out[gl_InvocationID].gl_SecondaryPositionNV = gl_in[0].gl_SecondaryPositionNV; }";
    agrees(TessControl, &requiring("NV_stereo_view_rendering", text));
    let text = "
        layout(vertices = 3) out;
        void main() { gl_out[gl_InvocationID].gl_SecondaryPositionNV = gl_in[0].gl_SecondaryPositionNV; }";
    agrees(
        TessControl,
        &requiring("NV_stereo_view_rendering NV_viewport_array2 NVX_multiview_per_view_attributes", text),
    );
}

#[test]
fn a_redeclaration_places_the_layer() {
    let text = "
        layout(viewport_relative, secondary_view_offset = 2) out int gl_Layer;
        void main() { gl_Layer = 1; gl_ViewportMask[0] = 3; }";
    agrees(Vertex, &requiring("NV_stereo_view_rendering NV_viewport_array2", text));
}

#[test]
fn a_geometry_shader_passes_its_primitive_on() {
    let text = "
        layout(lines) in;
        layout(passthrough) in gl_PerVertex { vec4 gl_Position; } gl_in[];
        layout(passthrough) in vec2 place[];
        void main() { gl_Layer = int(place[1].x); }";
    agrees(Geometry, &requiring("NV_geometry_shader_passthrough", text));
}

#[test]
fn mesh_outputs_are_sized_by_vertices_primitives_and_views() {
    let text = "
        layout(local_size_x = 4) in;
        layout(lines, max_vertices = 8, max_primitives = 5) out;
        taskNV in Task { float scales[2]; vec3 shift; } task;
        perviewNV out vec4 tint[][];
        out Extra { perviewNV float depth[]; perprimitiveNV float area; } extra[];
        void main() {
            gl_PrimitiveIndicesNV[9] = gl_PrimitiveCountNV;
            gl_MeshVerticesNV[1].gl_ClipDistancePerViewNV[gl_MeshViewIndicesNV[0]][2] = task.scales[1];
            gl_MeshPrimitivesNV[0].gl_LayerPerViewNV[3] = 1;
            tint[0][1].xyz = task.shift;
        }";
    agrees(Mesh, &requiring("NV_mesh_shader", text));
    let text = "
        layout(local_size_x = 32) in;
        taskNV out Task { uint first; };
        void main() { first = gl_WorkGroupID.x; gl_TaskCountNV = 2; }";
    agrees(Task, &requiring("NV_mesh_shader", text));
}
