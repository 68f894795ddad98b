//! Settles all that the user has left open about a pass on a mesh.

use crate::attributes::{Binding, SPACING, bindings, grid_side};
use crate::camera::Camera;
use crate::geometry::{triangle_count, vertex_count};
use crate::solids::solid;
use crate::transforms::{Space, Span};
use crate::uniforms::{is_uniform, transform_of};
use crate::{MAX_DRAWN, MAX_INSTANCES, MAX_VERTICES};
use glam::{DVec3, Vec3};
use triptych_inputs::{Kind, input_leaves, spec_value};
use triptych_ir::reflect::{Constants, Origin, Type};
use triptych_ir::{Module, Reflection};
use triptych_scene::{Attribute, Convention, Geometry, Inputs, Mesh, OnMesh, Primitive, Solid, VertexStage};
use triptych_spirv::{BuiltIn, ExecutionModel, ScalarKind, words_from_bytes};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub convention: Convention,
    pub mesh: Mesh,
    pub primitive: Primitive,
    pub vertex_count: u32,
    pub instances: u32,
    pub bindings: Vec<Binding>,
    /// `None` for a count of vertices.
    pub(crate) geometry: Option<Geometry>,
    pub(crate) is_wireframe: bool,
    pub(crate) camera: Camera,
    /// Whether the shaders are for something flat, which fills the picture if their matrices change nothing.
    pub(crate) is_flat: bool,
    pub(crate) is_v_down: bool,
    /// Whether they light as physically based shaders do.
    pub(crate) is_physical: bool,
}

/// A vertex shader has no origin of its own. It is given that of its fragment shader, so that the two see textures and
/// the pointer alike.
pub fn reflect_vertex(
    stage: &VertexStage,
    origin: Origin,
    inputs: &Inputs,
) -> Result<(Module, Reflection, Constants), String> {
    let words = words_from_bytes(&stage.module).map_err(|error| error.to_string())?;
    let module = Module::read(&words).map_err(|error| error.message)?;
    let reflected = Reflection::with_constants(&module, &|constant| spec_value(inputs, constant));
    let (mut reflection, constants) = reflected.map_err(|error| error.message)?;
    if reflection.entry_point.model != ExecutionModel::Vertex {
        return Err("the first shader of a pair is not a vertex shader".into());
    }
    reflection.entry_point.origin = origin;
    Ok((module, reflection, constants))
}

impl Setup {
    /// Fails if the draw is beyond the limits.
    pub fn new(vertex: &Reflection, fragment: &Reflection, on_mesh: &OnMesh, inputs: &Inputs) -> Result<Setup, String> {
        let OnMesh { vertex: stage, draw, geometry } = on_mesh;
        let bindings = bindings(vertex, draw, inputs);
        let spans = spans(vertex);
        let has_view = spans.iter().flatten().any(|span| span[0] <= Space::World && span[1] >= Space::View);
        let is_2d = bindings.iter().any(|it| it.attribute == Attribute::Position && it.port.components == 2);
        let is_flat = draw.mesh.is_none() && (stage.is_filter || is_2d && !has_view);
        let has_camera = !is_flat && Camera::new(stage.convention, &spans, (DVec3::ZERO, 1.0)).is_used;

        let mesh = draw.mesh.clone().unwrap_or_else(|| usual_mesh(vertex, &bindings, has_camera));
        let geometry = match &mesh {
            Mesh::Solid(chosen) => Some(solid(*chosen)),
            Mesh::File(_) => Some(geometry.clone().unwrap_or_else(|| solid(Solid::Sphere))),
            Mesh::Vertices(_) => None,
        };
        let vertex_count = match mesh {
            Mesh::Vertices(count) => count,
            _ => geometry.as_ref().map_or(0, vertex_count),
        };
        let instances = draw.instances.unwrap_or(1);
        check_size(vertex_count, geometry.as_ref().map_or(0, triangle_count), instances)?;

        let usual_primitive = match mesh {
            _ if reads_point_coordinate(fragment) => Primitive::Points,
            Mesh::Vertices(4) if draw.mesh.is_none() => Primitive::TriangleStrip,
            _ => Primitive::Triangles,
        };
        let is_spread = bindings.iter().any(|binding| binding.attribute == Attribute::Instance);
        let bounds = bounds(geometry.as_ref(), if is_spread { instances } else { 1 });
        Ok(Setup {
            convention: stage.convention,
            mesh,
            primitive: draw.primitive.unwrap_or(usual_primitive),
            vertex_count,
            instances,
            bindings,
            geometry,
            is_wireframe: draw.wireframe,
            camera: Camera::new(stage.convention, &spans, bounds),
            is_flat,
            // The camera stands the mesh upright, and Vulkan's textures have their first row at the top.
            is_v_down: has_camera && vertex.entry_point.origin == Origin::UpperLeft,
            is_physical: is_physical(fragment),
        })
    }

    /// Whether two setups give the same attributes and indices.
    pub fn has_vertices_of(&self, other: &Setup) -> bool {
        let drawn =
            |it: &Setup| (it.convention, it.primitive, it.is_wireframe, it.vertex_count, it.instances, it.is_v_down);
        drawn(self) == drawn(other) && self.geometry == other.geometry && self.bindings == other.bindings
    }
}

fn check_size(vertices: u32, triangles: u32, instances: u32) -> Result<(), String> {
    let drawn = u64::from(vertices.max(triangles)) * u64::from(instances);
    let noun = if triangles > vertices { "triangles" } else { "vertices" };
    let limits = [
        (vertices.into(), "vertices", MAX_VERTICES),
        (instances.into(), "instances", MAX_INSTANCES),
        (drawn, noun, MAX_DRAWN),
    ];
    match limits.into_iter().find(|(count, _, most)| *count > u64::from(*most)) {
        Some((count, noun, most)) => Err(format!("the pass would draw {count} {noun}, and the most is {most}")),
        None => Ok(()),
    }
}

/// What each matrix that takes positions towards the picture does.
fn spans(vertex: &Reflection) -> Vec<Option<Span>> {
    let mut spans = Vec::new();
    input_leaves(vertex, &mut |leaf| {
        let is_whole = matches!(leaf.kind, Kind::Numbers { columns: 4, rows: 3.., .. });
        if is_whole && is_uniform(leaf) && leaf.variable.used {
            spans.extend(transform_of(leaf).filter(|transform| transform.is_plain()).map(|transform| transform.span));
        }
    });
    spans
}

fn usual_mesh(vertex: &Reflection, bindings: &[Binding], has_camera: bool) -> Mesh {
    let is_of_mesh =
        |it: &Binding| !matches!(it.attribute, Attribute::Index | Attribute::Instance | Attribute::Constant);
    if bindings.iter().any(is_of_mesh) {
        return Mesh::Solid(if has_camera { Solid::Sphere } else { Solid::Quad });
    }
    // A shader without attributes most often has a table of its corners.
    let lengths = vertex.types().filter_map(|(_, ty)| match *ty {
        Type::Array { element, length: Some(length), .. } => match *vertex.ty(element) {
            Type::Vector { .. } if length == 4 || length % 3 == 0 => Some(length),
            Type::Scalar(scalar) if scalar.kind != ScalarKind::Float && length % 3 == 0 => Some(length),
            _ => None,
        },
        _ => None,
    });
    Mesh::Vertices(lengths.max().unwrap_or(3).min(MAX_VERTICES))
}

/// The centre and the radius of what the camera is to take in.
fn bounds(geometry: Option<&Geometry>, spread_instances: u32) -> (DVec3, f64) {
    let (centre, radius) = geometry.map_or(([0.0; 3], 1.0), |geometry| geometry.bounds);
    let reach = 1.0 + f64::from(grid_side(spread_instances) - 1) * SPACING / std::f64::consts::SQRT_2;
    (Vec3::from(centre).as_dvec3(), f64::from(radius) * reach)
}

pub fn reads_point_coordinate(fragment: &Reflection) -> bool {
    fragment.variables.iter().any(|input| input.used && input.decorations.built_in == Some(BuiltIn::PointCoord))
}

fn is_physical(fragment: &Reflection) -> bool {
    let mut is_physical = false;
    input_leaves(fragment, &mut |leaf| is_physical |= leaf.words.include("metallic metalness"));
    is_physical
}
