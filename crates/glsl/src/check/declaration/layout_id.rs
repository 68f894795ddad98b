//! The identifiers that can stand in `layout(…)`: one row each.

use spirv::{ExecutionMode as Mode, ImageFormat};

use super::CAPTURED;
use super::qualifier::{Written, desktop};
use crate::builtins::constants::Constant;
use crate::builtins::{ALWAYS, Api, Availability, NEVER, Stages, extension, since};
use crate::check::Checker;
use crate::check::expression::nearest;
use crate::config::{Stage, Switches};
use crate::extension::Extension::*;
use crate::hir::{Choice, Count, Features, Traits, XFB_BUFFERS};
use crate::resources::{BINDINGS, SETS};
use crate::rules::Rule;
use crate::syntax as ast;
use crate::tokens::Span;
use crate::types::{Flags, MatrixOrder, Packing, Scalar, Slot, Storage, Ty};

/// What a layout says of the whole stage.
#[derive(Clone, Copy)]
pub(super) enum StageLayout {
    Choice(Choice, Mode),
    /// A primitive that can be taken, made, or either.
    Primitive {
        input: Option<Mode>,
        output: Option<Mode>,
    },
    Count(Count, u32),
    Feature(Features),
}

impl StageLayout {
    /// The built-in variable whose redeclaration carries it, if it does not stand alone.
    pub fn redeclares(self) -> Option<&'static str> {
        match self {
            StageLayout::Choice(Choice::Origin | Choice::PixelCenter, _) => Some("gl_FragCoord"),
            StageLayout::Choice(Choice::Depth, _) | StageLayout::Feature(Features::ANY_DEPTH) => Some("gl_FragDepth"),
            StageLayout::Choice(Choice::Stencil, _) => Some("gl_FragStencilRefARB"),
            _ => None,
        }
    }

    fn overrides(self, earlier: StageLayout) -> bool {
        match (self, earlier) {
            (StageLayout::Choice(Choice::DerivativeGroup, _), _) => false,
            (StageLayout::Choice(a, _), StageLayout::Choice(b, _)) => a == b,
            (StageLayout::Count(a, _), StageLayout::Count(b, _)) => a == b,
            (StageLayout::Primitive { .. }, StageLayout::Primitive { .. }) => true,
            _ => false,
        }
    }

    /// Whether it stands with `in` or with `out`.
    pub fn storage(self) -> Storage {
        match self {
            StageLayout::Primitive { input: None, .. }
            | StageLayout::Count(Count::Vertices | Count::Primitives, _)
            | StageLayout::Feature(Features::BLEND_EQUATIONS) => Storage::Out,
            _ => Storage::In,
        }
    }
}

#[derive(Clone, Copy)]
enum Effect {
    /// Takes a number below this one.
    Slot(Slot, u32),
    /// Takes a number.
    Count(Count),
    Packing(Packing),
    Matrix(MatrixOrder),
    Flag(Flags),
    Stage(StageLayout),
}

const fn choice(choice: Choice, mode: Mode) -> Effect {
    Effect::Stage(StageLayout::Choice(choice, mode))
}

const fn primitive(input: Option<Mode>, output: Option<Mode>) -> Effect {
    Effect::Stage(StageLayout::Primitive { input, output })
}

const fn feature(feature: Features) -> Effect {
    Effect::Stage(StageLayout::Feature(feature))
}

const fn fragment(availability: Availability) -> Availability {
    availability.only(Stages::FRAGMENT)
}

const VULKAN: Availability = ALWAYS.api(Api::Vulkan);
pub(super) const ENHANCED: Availability = desktop(440).or(NEVER, 0, &[ARB_enhanced_layouts]);
const CAPTURE: Availability = ENHANCED.only(CAPTURED);
const REFERENCES: Availability = extension(0, 0, &[EXT_buffer_reference]).api(Api::Vulkan);
const GEOMETRY: Availability = ALWAYS.only(Stages::GEOMETRY);
const MESH: Availability = ALWAYS.only(Stages::MESH);
const EVALUATION: Availability = ALWAYS.only(Stages::of(&[Stage::TessEvaluation]));
const GROUP: Availability = since(310, 430).or(310, 0, &[ARB_compute_shader]).only(Stages::WORK_GROUP);
const DERIVATIVES: Availability = extension(0, 0, &[KHR_compute_shader_derivatives]).only(Stages::WORK_GROUP);
const NV_DERIVATIVES: Availability =
    extension(0, 0, &[NV_compute_shader_derivatives]).only(Stages::of(&[Stage::Compute]));
const CONVENTIONS: Availability = fragment(desktop(140).or(NEVER, 0, &[ARB_fragment_coord_conventions]));
const DEPTH: Availability = fragment(desktop(420).or(300, 420, &[EXT_conservative_depth]));
const LATE_TESTS: Availability = fragment(extension(310, 420, &[AMD_shader_early_and_late_fragment_tests]));
const INTERLOCK: Availability = fragment(extension(NEVER, 450, &[ARB_fragment_shader_interlock]));
const RATE_INTERLOCK: Availability = fragment(extension(NEVER, 450, &[NV_shading_rate_image]));
const QUADS: Availability = since(310, 140);
const BLEND: Availability = fragment(since(320, NEVER).or(0, 0, &[KHR_blend_equation_advanced]));
const HEAPS: Availability = extension(0, 0, &[EXT_descriptor_heap]).api(Api::Vulkan);
const HEAP_BLOCKS: Availability = extension(0, 0, &[EXT_structured_descriptor_heap]).api(Api::Vulkan);
const BANKS: Availability = extension(0, 0, &[NV_push_constant_bank]).api(Api::Vulkan);
const TILE_IMAGE: Availability = fragment(extension(0, 0, &[EXT_shader_tile_image]));
const TILES: Availability = extension(0, 0, &[QCOM_tile_shading]).only(Stages::of(&[Stage::Compute]));
const FORMATS: Availability = since(310, 420).or(310, 0, &[ARB_shader_image_load_store]);

#[rustfmt::skip]
static ROWS: &[(&str, Effect, Availability)] = &[
    ("location", Effect::Slot(Slot::Location, 4095), since(300, 330).or(300, 0, &[ARB_explicit_attrib_location, ARB_separate_shader_objects])),
    ("binding", Effect::Slot(Slot::Binding, BINDINGS), since(310, 420).or(310, 0, &[ARB_shading_language_420pack])),
    ("set", Effect::Slot(Slot::Set, SETS), ALWAYS),
    ("offset", Effect::Slot(Slot::Offset, u32::MAX), ALWAYS),
    ("align", Effect::Slot(Slot::Align, u32::MAX), ALWAYS),
    ("component", Effect::Slot(Slot::Component, 4), ENHANCED),
    ("index", Effect::Slot(Slot::Index, 2), fragment(since(310, 330).or(300, 0, &[ARB_explicit_attrib_location, ARB_separate_shader_objects, EXT_blend_func_extended]))),
    ("constant_id", Effect::Slot(Slot::ConstantId, u32::MAX), ALWAYS.api(Api::SpirV)),
    ("input_attachment_index", Effect::Slot(Slot::Attachment, i32::MAX as u32), VULKAN),
    ("xfb_buffer", Effect::Slot(Slot::XfbBuffer, XFB_BUFFERS as u32), CAPTURE),
    ("xfb_offset", Effect::Slot(Slot::XfbOffset, 8191), CAPTURE),
    ("xfb_stride", Effect::Slot(Slot::XfbStride, 257), CAPTURE),
    ("stream", Effect::Slot(Slot::Stream, 255), desktop(0).only(Stages::GEOMETRY)),
    ("buffer_reference_align", Effect::Slot(Slot::ReferenceAlign, u32::MAX), REFERENCES),

    ("std140", Effect::Packing(Packing::Std140), ALWAYS),
    ("std430", Effect::Packing(Packing::Std430), since(310, 430).or(310, 0, &[ARB_shader_storage_buffer_object])),
    ("scalar", Effect::Packing(Packing::Scalar), extension(0, 0, &[EXT_scalar_block_layout]).api(Api::Vulkan)),
    ("shared", Effect::Packing(Packing::Shared), ALWAYS),
    ("packed", Effect::Packing(Packing::Packed), ALWAYS),
    ("row_major", Effect::Matrix(MatrixOrder::RowMajor), ALWAYS),
    ("column_major", Effect::Matrix(MatrixOrder::ColumnMajor), ALWAYS),
    ("push_constant", Effect::Flag(Flags::PUSH_CONSTANT), VULKAN),
    ("buffer_reference", Effect::Flag(Flags::BUFFER_REFERENCE), REFERENCES),
    ("shaderRecordEXT", Effect::Flag(Flags::SHADER_RECORD), extension(0, 0, &[EXT_ray_tracing]).only(Stages::RAY_TRACING)),
    ("shaderRecordNV", Effect::Flag(Flags::SHADER_RECORD), extension(0, 0, &[NV_ray_tracing]).only(Stages::RAY_TRACING)),
    ("hitObjectShaderRecordEXT", Effect::Flag(Flags::HIT_OBJECT_RECORD), extension(0, 0, &[EXT_shader_invocation_reorder]).only(Stages::RAY_TRACING)),
    ("hitObjectShaderRecordNV", Effect::Flag(Flags::HIT_OBJECT_RECORD.union(Flags::NV_SPELLING)), extension(0, 0, &[NV_shader_invocation_reorder]).only(Stages::RAY_TRACING)),
    ("primitive_culling", feature(Features::PRIMITIVE_CULLING), extension(0, 0, &[EXT_ray_flags_primitive_culling])),

    ("local_size_x", Effect::Count(Count::LocalSizeX), GROUP),
    ("local_size_y", Effect::Count(Count::LocalSizeY), GROUP),
    ("local_size_z", Effect::Count(Count::LocalSizeZ), GROUP),
    ("local_size_x_id", Effect::Count(Count::LocalSizeIdX), GROUP.api(Api::SpirV)),
    ("local_size_y_id", Effect::Count(Count::LocalSizeIdY), GROUP.api(Api::SpirV)),
    ("local_size_z_id", Effect::Count(Count::LocalSizeIdZ), GROUP.api(Api::SpirV)),
    ("derivative_group_quadsKHR", choice(Choice::DerivativeGroup, Mode::DerivativeGroupQuadsKHR), DERIVATIVES),
    ("derivative_group_linearKHR", choice(Choice::DerivativeGroup, Mode::DerivativeGroupLinearKHR), DERIVATIVES),
    ("derivative_group_quadsNV", choice(Choice::DerivativeGroup, Mode::DerivativeGroupQuadsKHR), NV_DERIVATIVES),
    ("derivative_group_linearNV", choice(Choice::DerivativeGroup, Mode::DerivativeGroupLinearKHR), NV_DERIVATIVES),
    ("num_views", Effect::Count(Count::Views), extension(0, 0, &[OVR_multiview, OVR_multiview2]).only(Stages::VERTEX)),
    ("quad_derivatives", choice(Choice::QuadDerivatives, Mode::QuadDerivativesKHR), QUADS),
    ("full_quads", choice(Choice::FullQuads, Mode::RequireFullQuadsKHR), fragment(QUADS)),

    ("vertices", Effect::Count(Count::Vertices), ALWAYS.only(Stages::of(&[Stage::TessControl]))),
    ("max_vertices", Effect::Count(Count::Vertices), ALWAYS.only(Stages::GEOMETRY.and(&[Stage::Mesh]))),
    ("max_primitives", Effect::Count(Count::Primitives), MESH),
    ("invocations", Effect::Count(Count::Invocations), since(0, 400).or(0, 0, &[ARB_gpu_shader5]).only(Stages::GEOMETRY)),
    ("points", primitive(Some(Mode::InputPoints), Some(Mode::OutputPoints)), GEOMETRY),
    ("points", primitive(None, Some(Mode::OutputPoints)), MESH),
    ("lines", primitive(Some(Mode::InputLines), None), GEOMETRY),
    ("lines", primitive(None, Some(Mode::OutputLinesEXT)), MESH),
    ("triangles", primitive(Some(Mode::Triangles), None), ALWAYS.only(Stages::GEOMETRY.and(&[Stage::TessEvaluation]))),
    ("triangles", primitive(None, Some(Mode::OutputTrianglesEXT)), MESH),
    ("lines_adjacency", primitive(Some(Mode::InputLinesAdjacency), None), GEOMETRY),
    ("triangles_adjacency", primitive(Some(Mode::InputTrianglesAdjacency), None), GEOMETRY),
    ("line_strip", primitive(None, Some(Mode::OutputLineStrip)), GEOMETRY),
    ("triangle_strip", primitive(None, Some(Mode::OutputTriangleStrip)), GEOMETRY),
    ("quads", primitive(Some(Mode::Quads), None), EVALUATION),
    ("isolines", primitive(Some(Mode::Isolines), None), EVALUATION),
    ("equal_spacing", choice(Choice::Spacing, Mode::SpacingEqual), EVALUATION),
    ("fractional_even_spacing", choice(Choice::Spacing, Mode::SpacingFractionalEven), EVALUATION),
    ("fractional_odd_spacing", choice(Choice::Spacing, Mode::SpacingFractionalOdd), EVALUATION),
    ("cw", choice(Choice::VertexOrder, Mode::VertexOrderCw), EVALUATION),
    ("ccw", choice(Choice::VertexOrder, Mode::VertexOrderCcw), EVALUATION),
    ("point_mode", choice(Choice::PointMode, Mode::PointMode), EVALUATION),

    ("origin_upper_left", choice(Choice::Origin, Mode::OriginUpperLeft), CONVENTIONS),
    ("pixel_center_integer", choice(Choice::PixelCenter, Mode::PixelCenterInteger), CONVENTIONS),
    ("early_fragment_tests", choice(Choice::EarlyTests, Mode::EarlyFragmentTests), fragment(FORMATS)),
    ("early_and_late_fragment_tests_amd", choice(Choice::EarlyAndLateTests, Mode::EarlyAndLateFragmentTestsAMD), LATE_TESTS),
    ("post_depth_coverage", choice(Choice::PostDepthCoverage, Mode::PostDepthCoverage), fragment(extension(0, 0, &[ARB_post_depth_coverage, EXT_post_depth_coverage]))),
    ("depth_any", feature(Features::ANY_DEPTH), DEPTH),
    ("depth_greater", choice(Choice::Depth, Mode::DepthGreater), DEPTH),
    ("depth_less", choice(Choice::Depth, Mode::DepthLess), DEPTH),
    ("depth_unchanged", choice(Choice::Depth, Mode::DepthUnchanged), DEPTH),
    ("stencil_ref_unchanged_front_amd", choice(Choice::Stencil, Mode::StencilRefUnchangedFrontAMD), LATE_TESTS),
    ("stencil_ref_greater_front_amd", choice(Choice::Stencil, Mode::StencilRefGreaterFrontAMD), LATE_TESTS),
    ("stencil_ref_less_front_amd", choice(Choice::Stencil, Mode::StencilRefLessFrontAMD), LATE_TESTS),
    ("stencil_ref_unchanged_back_amd", choice(Choice::Stencil, Mode::StencilRefUnchangedBackAMD), LATE_TESTS),
    ("stencil_ref_greater_back_amd", choice(Choice::Stencil, Mode::StencilRefGreaterBackAMD), LATE_TESTS),
    ("stencil_ref_less_back_amd", choice(Choice::Stencil, Mode::StencilRefLessBackAMD), LATE_TESTS),
    ("pixel_interlock_ordered", choice(Choice::Interlock, Mode::PixelInterlockOrderedEXT), INTERLOCK),
    ("pixel_interlock_unordered", choice(Choice::Interlock, Mode::PixelInterlockUnorderedEXT), INTERLOCK),
    ("sample_interlock_ordered", choice(Choice::Interlock, Mode::SampleInterlockOrderedEXT), INTERLOCK),
    ("sample_interlock_unordered", choice(Choice::Interlock, Mode::SampleInterlockUnorderedEXT), INTERLOCK),
    ("shading_rate_interlock_ordered", choice(Choice::Interlock, Mode::ShadingRateInterlockOrderedEXT), RATE_INTERLOCK),
    ("shading_rate_interlock_unordered", choice(Choice::Interlock, Mode::ShadingRateInterlockUnorderedEXT), RATE_INTERLOCK),
    ("passthrough", Effect::Flag(Flags::PASSTHROUGH), extension(0, 0, &[NV_geometry_shader_passthrough]).only(Stages::GEOMETRY)),
    ("viewport_relative", Effect::Flag(Flags::VIEWPORT_RELATIVE), extension(0, 0, &[NV_viewport_array2]).only(CAPTURED)),
    ("secondary_view_offset", Effect::Slot(Slot::SecondaryViewOffset, u32::MAX), extension(0, 0, &[NV_stereo_view_rendering]).only(CAPTURED)),
    ("override_coverage", Effect::Flag(Flags::OVERRIDE_COVERAGE), fragment(extension(0, 0, &[NV_sample_mask_override_coverage]))),
    ("bank", Effect::Slot(Slot::Bank, 15), BANKS),
    ("member_offset", Effect::Slot(Slot::MemberOffset, u32::MAX), BANKS),
    ("non_coherent_color_attachment_readEXT", choice(Choice::NonCoherentColor, Mode::NonCoherentColorAttachmentReadEXT), TILE_IMAGE),
    ("non_coherent_depth_attachment_readEXT", choice(Choice::NonCoherentDepth, Mode::NonCoherentDepthAttachmentReadEXT), TILE_IMAGE),
    ("non_coherent_stencil_attachment_readEXT", choice(Choice::NonCoherentStencil, Mode::NonCoherentStencilAttachmentReadEXT), TILE_IMAGE),
    ("non_coherent_attachment_readQCOM", choice(Choice::NonCoherentTile, Mode::NonCoherentTileAttachmentReadQCOM), fragment(TILES)),
    ("tile_attachmentQCOM", Effect::Flag(Flags::TILE_ATTACHMENT), TILES.only(Stages::of(&[Stage::Fragment, Stage::Compute]))),
    ("shading_rate_xQCOM", Effect::Count(Count::TileRateX), TILES),
    ("shading_rate_yQCOM", Effect::Count(Count::TileRateY), TILES),
    ("shading_rate_zQCOM", Effect::Count(Count::TileRateZ), TILES),
    ("descriptor_heap", Effect::Flag(Flags::DESCRIPTOR_HEAP), HEAPS),
    ("descriptor_stride", Effect::Slot(Slot::DescriptorSize, u32::MAX), HEAPS),
    ("descriptor_size", Effect::Slot(Slot::DescriptorSize, u32::MAX), HEAP_BLOCKS),
    ("heap_offset", Effect::Slot(Slot::HeapOffset, u32::MAX), HEAP_BLOCKS),
    ("buffer_type", Effect::Flag(Flags::BUFFER_TYPE), HEAP_BLOCKS),
];

/// What may follow `blend_support_`.
const BLEND_EQUATIONS: [&str; 16] = [
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "colordodge",
    "colorburn",
    "hardlight",
    "softlight",
    "difference",
    "exclusion",
    "hsl_hue",
    "hsl_saturation",
    "hsl_color",
    "hsl_luminosity",
    "all_equations",
];

/// Each format with the type of its texels, and whether ESSL has it.
#[rustfmt::skip]
static IMAGE_FORMATS: [(&str, ImageFormat, Scalar, bool); 41] = {
    use {ImageFormat::*, Scalar::*};
    [
        ("rgba32f", Rgba32f, F32, true), ("rgba16f", Rgba16f, F32, true), ("r32f", R32f, F32, true),
        ("rgba8", Rgba8, F32, true), ("rgba8_snorm", Rgba8Snorm, F32, true),
        ("rg32f", Rg32f, F32, false), ("rg16f", Rg16f, F32, false), ("r11f_g11f_b10f", R11fG11fB10f, F32, false), ("r16f", R16f, F32, false),
        ("rgba16", Rgba16, F32, false), ("rgb10_a2", Rgb10A2, F32, false), ("rg16", Rg16, F32, false), ("rg8", Rg8, F32, false),
        ("r16", R16, F32, false), ("r8", R8, F32, false), ("rgba16_snorm", Rgba16Snorm, F32, false), ("rg16_snorm", Rg16Snorm, F32, false),
        ("rg8_snorm", Rg8Snorm, F32, false), ("r16_snorm", R16Snorm, F32, false), ("r8_snorm", R8Snorm, F32, false),
        ("rgba32i", Rgba32i, I32, true), ("rgba16i", Rgba16i, I32, true), ("rgba8i", Rgba8i, I32, true), ("r32i", R32i, I32, true),
        ("rg32i", Rg32i, I32, false), ("rg16i", Rg16i, I32, false), ("rg8i", Rg8i, I32, false), ("r16i", R16i, I32, false), ("r8i", R8i, I32, false),
        ("rgba32ui", Rgba32ui, U32, true), ("rgba16ui", Rgba16ui, U32, true), ("rgba8ui", Rgba8ui, U32, true), ("r32ui", R32ui, U32, true),
        ("rg32ui", Rg32ui, U32, false), ("rg16ui", Rg16ui, U32, false), ("rgb10_a2ui", Rgb10a2ui, U32, false), ("rg8ui", Rg8ui, U32, false),
        ("r16ui", R16ui, U32, false), ("r8ui", R8ui, U32, false), ("r64i", R64i, I64, false), ("r64ui", R64ui, U64, false),
    ]
};

/// The name of a format, and the type of its texels.
pub(super) fn describe_format(format: ImageFormat) -> (&'static str, Scalar) {
    IMAGE_FORMATS.iter().find(|row| row.1 == format).map_or(("", Scalar::F32), |row| (row.0, row.2))
}

const MESH_OUTPUTS: u32 = 256;
const MESH_GROUP_SIZE: u32 = 128;

impl Checker<'_> {
    pub(super) fn layout_id(&mut self, id: ast::LayoutId, written: &mut Written) {
        let span = id.name.span();
        let text = self.names.text(id.name.name);
        let mut rows = ROWS.iter().filter(|row| row.0.eq_ignore_ascii_case(text));
        let in_stage = rows.clone().find(|row| row.2.stages.contains(self.config.stage));
        let Some(&(name, effect, ref availability)) = in_stage.or_else(|| rows.next()) else {
            return self.unlisted_layout_id(id, written);
        };
        if !self.allows(availability, span)
            && !self.require(availability, &format!("'{name}'"), span)
            && !availability.stages.contains(self.config.stage)
        {
            return;
        }
        self.check_webgl_layout(name, id.name);
        if matches!(effect, Effect::Slot(Slot::Align, _)) && !self.config.dialect.is_for_spirv() {
            self.require(&ENHANCED, "'align'", span);
        }
        let (qualifiers, takes_value) =
            (&mut written.qualifiers, matches!(effect, Effect::Slot(..) | Effect::Count(_)));
        if takes_value != id.value.is_some() {
            self.error(
                span,
                if takes_value {
                    format!("'{name}' needs a value, as in '{name} = 1'")
                } else {
                    format!("'{name}' takes no value")
                },
            );
            return;
        }
        let value = id.value.and_then(|value| match effect {
            Effect::Slot(Slot::HeapOffset, _) => self.heap_offset(value),
            _ => self.layout_value(name, value),
        });
        match (effect, value) {
            (Effect::Slot(slot, end), Some(value)) if self.accepts_slot(name, slot, value, end, span) => {
                qualifiers.layout.set(slot, value)
            }
            (Effect::Count(count), Some(value)) => {
                let layout = StageLayout::Count(count, value);
                if self.accepts_count(name, count, value, span) {
                    written.stage_layouts.retain(|earlier| !layout.overrides(earlier.0));
                    written.stage_layouts.push((layout, span));
                }
            }
            (Effect::Slot(..) | Effect::Count(_), _) => {}
            (Effect::Packing(packing), _) if packing.is_explicit() => {
                (qualifiers.layout.packing, qualifiers.layout.is_open) = (Some(packing), false)
            }
            (Effect::Packing(_), _) if self.follows(Rule::OpenPackingsAreStd140) => {
                (qualifiers.layout.packing, qualifiers.layout.is_open) = (Some(Packing::Std140), true)
            }
            (Effect::Packing(_), _) if self.config.relaxed => {}
            (Effect::Packing(_), _) => {
                _ = self.error(span, format!("SPIR-V has no '{name}' layout")).note("use 'std140' or 'std430'")
            }
            (Effect::Matrix(order), _) => qualifiers.layout.matrix = Some(order),
            (Effect::Flag(flag), _) => {
                qualifiers.flags |= flag;
                if flag == Flags::BUFFER_REFERENCE {
                    self.modes.features |= Features::BUFFER_REFERENCES | Features::STORAGE_BUFFER_CLASS;
                }
            }
            (Effect::Stage(layout), _) => {
                // Within one declaration the last layout of a kind holds.
                written.stage_layouts.retain(|earlier| !layout.overrides(earlier.0));
                written.stage_layouts.push((layout, span));
            }
        }
    }

    pub(in crate::check) fn layout_names(&self, at: Span) -> impl Iterator<Item = &'static str> {
        let formats =
            IMAGE_FORMATS.iter().filter(move |row| self.allows(&FORMATS, at) && (row.3 || !self.version.is_es()));
        ROWS.iter().filter(move |row| self.allows(&row.2, at)).map(|row| row.0).chain(formats.map(|row| row.0))
    }

    /// An image format or a blend equation.
    fn unlisted_layout_id(&mut self, id: ast::LayoutId, written: &mut Written) {
        let (span, name) = (id.name.span(), self.text(id.name.name).to_ascii_lowercase());
        if let Some(&(_, format, _, is_in_es)) = IMAGE_FORMATS.iter().find(|row| row.0 == name) {
            let availability = if is_in_es { FORMATS } else { desktop(420).or(NEVER, 0, FORMATS.extensions) };
            self.require(&availability, &format!("the format '{name}'"), span);
            written.qualifiers.layout.format = Some(format);
        } else if name.strip_prefix("blend_support_").is_some_and(|equation| BLEND_EQUATIONS.contains(&equation)) {
            self.require(&BLEND, &format!("'{name}'"), span);
            written.stage_layouts.push((StageLayout::Feature(Features::BLEND_EQUATIONS), span));
        } else {
            let similar = nearest(&name, ROWS.iter().map(|row| row.0).chain(IMAGE_FORMATS.iter().map(|row| row.0)));
            let report = self.error(span, format!("'{name}' is not a layout qualifier"));
            similar.map(|similar| report.note(format!("did you mean '{similar}'?")));
            return;
        }
        self.error_if(id.value.is_some(), span, "this layout qualifier takes no value");
    }

    fn layout_value(&mut self, name: &str, value: ast::ExprId) -> Option<u32> {
        let value = self.value(value);
        let crate::hir::Expr { ty, span, traits, .. } = self.program.exprs[value];
        let Some(number) = self.program.constant_integer(value).filter(|_| matches!(ty, Ty::INT | Ty::UINT)) else {
            if ty != Ty::Error {
                self.error(span, format!("'{name}' must be an integer that is known when compiling"));
            }
            return None;
        };
        if !traits.contains(Traits::LITERAL) {
            self.require(&ENHANCED, "a layout value that is not a plain number", span);
        }
        if (number as i32) < 0 {
            self.error(span, format!("'{name}' cannot be negative"));
            return None;
        }
        Some(number as u32)
    }

    fn accepts_slot(&mut self, name: &str, slot: Slot, value: u32, end: u32, span: Span) -> bool {
        let is_lifted = matches!(slot, Slot::Binding | Slot::Set) && self.config.has(Switches::LARGE_BINDINGS);
        let end = if is_lifted { u32::MAX } else { end };
        match slot {
            _ if value >= end => _ = self.error(span, format!("'{name}' must be less than {end}")),
            Slot::Align | Slot::ReferenceAlign | Slot::DescriptorSize if !value.is_power_of_two() => {
                _ = self.error(span, format!("'{name}' must be a power of two"))
            }
            _ => {
                match slot {
                    Slot::Set if value > 0 => _ = self.require(&VULKAN, "a descriptor set other than 0", span),
                    Slot::Stream if value > 0 => self.modes.features |= Features::MULTIPLE_STREAMS,
                    Slot::XfbBuffer | Slot::XfbOffset | Slot::XfbStride => {
                        self.modes.features |= Features::TRANSFORM_FEEDBACK
                    }
                    Slot::ConstantId => self.claim_constant_id(value, span),
                    _ => {}
                }
                return true;
            }
        }
        false
    }

    fn accepts_count(&mut self, name: &str, count: Count, value: u32, span: Span) -> bool {
        let (stage, is_nv_mesh) = (self.config.stage, self.has(&[NV_mesh_shader], span));
        let changed = |name: &str| self.resources.changed_limit(name).map(|limit| limit as u32);
        let range = match count {
            Count::LocalSizeX if is_nv_mesh => 1..=self.resources.limit("gl_MaxMeshWorkGroupSizeNV"),
            Count::LocalSizeY | Count::LocalSizeZ if is_nv_mesh => 1..=1,
            Count::Primitives if is_nv_mesh => 0..=self.resources.limit("gl_MaxMeshOutputPrimitivesNV"),
            Count::TileRateX | Count::TileRateY if !value.is_power_of_two() => {
                self.error(span, format!("'{name}' must be a power of two"));
                return false;
            }
            Count::LocalSizeX | Count::LocalSizeY | Count::LocalSizeZ if stage == Stage::Compute => {
                let sizes = Constant::named("gl_MaxComputeWorkGroupSize");
                1..=sizes.map_or(0, |sizes| self.resources.constant(sizes, count as usize) as u32)
            }
            Count::LocalSizeX | Count::LocalSizeY | Count::LocalSizeZ => {
                let (kind, axis) =
                    (if stage == Stage::Task { "Task" } else { "Mesh" }, ["X", "Y", "Z"][count as usize]);
                1..=changed(&format!("Max{kind}WorkGroupSize{axis}_EXT")).unwrap_or(MESH_GROUP_SIZE)
            }
            Count::Vertices if stage == Stage::Geometry => 0..=self.resources.limit("gl_MaxGeometryOutputVertices"),
            Count::Vertices if stage == Stage::Mesh => 0..=changed("MaxMeshOutputVerticesEXT").unwrap_or(MESH_OUTPUTS),
            Count::Primitives => 0..=changed("MaxMeshOutputPrimitivesEXT").unwrap_or(MESH_OUTPUTS),
            Count::Vertices | Count::Invocations | Count::Views | Count::TileRateZ => 1..=u32::MAX,
            _ => return true,
        };
        if value < *range.start() {
            self.error(span, format!("'{name}' must be at least {}", range.start()));
        } else if value > *range.end() {
            self.error(span, format!("'{name}' must be at most {}", range.end()));
        }
        value >= *range.start()
    }
}
