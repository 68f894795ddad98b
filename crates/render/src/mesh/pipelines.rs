//! The pipelines of a pair, under one choice of primitive, depth test, culling and blending.

use triptych_ir::reflect::Origin;
use triptych_lower::{Program, status};
use triptych_mesh::{Setup, Topology};
use triptych_scene::{Blend, Cull, Depth, Draw};
use triptych_spirv::ScalarKind;
use wgpu::{BlendFactor, CompareFunction, PrimitiveTopology, TextureFormat};

use super::Pair;
use crate::gpu::{self, Gpu};
use crate::resolve::SHADED_FORMATS;
use crate::shader::Shader;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// That of a canvas, which every device can blend into.
pub const BLENDED_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

const CONSTANTS: [(&str, u32); 2] = [("DISCARDED", status::DISCARDED), ("OUT_OF_BUDGET", status::OUT_OF_BUDGET)];

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    primitive: wgpu::PrimitiveState,
    pub depth: Depth,
    blend: Option<wgpu::BlendState>,
}

impl State {
    pub fn new(setup: &Setup, draw: &Draw, fragment: &Program) -> State {
        let is_upside_down = fragment.reflection.entry_point.origin == Origin::LowerLeft;
        let is_line = setup.topology() == Topology::Lines;
        let is_face = setup.topology() == Topology::Triangles;
        let primitive = wgpu::PrimitiveState {
            topology: if is_line { PrimitiveTopology::LineList } else { PrimitiveTopology::TriangleList },
            // The square of a point goes anticlockwise in the target, and is always a front.
            front_face: if is_upside_down && is_face { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: match draw.cull {
                Cull::Back if is_face => Some(wgpu::Face::Back),
                Cull::Front if is_face => Some(wgpu::Face::Front),
                _ => None,
            },
            ..Default::default()
        };
        let is_float = fragment.outputs.iter().all(|output| output.scalar.kind == ScalarKind::Float);
        State { primitive, depth: draw.depth, blend: blend_state(draw.blend).filter(|_| is_float) }
    }
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let (src_factor, dst_factor) = match blend {
        Blend::Off => return None,
        Blend::Alpha => (BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
        Blend::Premultiplied => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Add => (BlendFactor::SrcAlpha, BlendFactor::One),
    };
    let color = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent { src_factor: BlendFactor::One, ..color } })
}

pub struct Pipelines {
    pub state: State,
    pub main: wgpu::RenderPipeline,
    /// Finds the vertices whose loops are cut short, if the vertex shader has loops.
    pub check: Option<wgpu::RenderPipeline>,
    /// Copies what has been blended, if anything is.
    pub copy: Option<(wgpu::BindGroupLayout, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, pair: &Pair, fragment: &Shader, state: State) -> Pipelines {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&fragment.layout), Some(&pair.vertex.layout), Some(&pair.attribute_layout)],
            ..Default::default()
        });
        let (formats, shade, mark) = match state.blend {
            Some(_) => ([BLENDED_FORMAT; 2], "blended", "mark_blended"),
            None => (SHADED_FORMATS, "main", "mark"),
        };
        let build = |vertex_entry, (module, entry): (&wgpu::ShaderModule, &str), state: State| {
            let target =
                |format| Some(wgpu::ColorTargetState { format, blend: state.blend, write_mask: Default::default() });
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module: &pair.vertex_module,
                    entry_point: Some(vertex_entry),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &formats.map(target),
                }),
                primitive: state.primitive,
                depth_stencil: Some(depth_state(state.depth)),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let steps = gpu::module_with(&gpu.device, &CONSTANTS, include_str!("steps.wgsl"));
        let points = wgpu::PrimitiveState { topology: PrimitiveTopology::PointList, ..Default::default() };
        let marking = State { primitive: points, depth: Depth::Off, blend: None };
        Pipelines {
            state,
            main: build("main", (&pair.fragment_module, shade), state),
            check: pair.vertex.program.has_loops.then(|| build("check", (&steps, mark), marking)),
            copy: state.blend.map(|_| copying(gpu, &steps)),
        }
    }
}

fn depth_state(depth: Depth) -> wgpu::DepthStencilState {
    let compare = match depth {
        Depth::Less => CompareFunction::Less,
        Depth::LessOrEqual => CompareFunction::LessEqual,
        Depth::Greater => CompareFunction::Greater,
        Depth::Off => CompareFunction::Always,
    };
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(depth != Depth::Off),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

fn copying(gpu: &Gpu, steps: &wgpu::ShaderModule) -> (wgpu::BindGroupLayout, wgpu::RenderPipeline) {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let layout = gpu.layout([(0, texture), (1, texture)]);
    let pipeline = gpu.pipeline((steps, "copy"), &layout, &SHADED_FORMATS);
    (layout, pipeline)
}
