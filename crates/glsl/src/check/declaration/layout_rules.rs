//! Which layouts go with which storage, and with which types.

use spirv::ImageFormat;

use super::layout_id::describe_format;
use super::qualifier::desktop;
use crate::builtins::{Availability, NEVER, since};
use crate::check::Checker;
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::tokens::Span;
use crate::types::{Contents, Flags, Image, ImageClass, Packing, Qualifiers, Slot, Storage, Ty};

const VARYING_LOCATIONS: Availability = since(310, 410).or(310, 0, &[ARB_separate_shader_objects]);
const UNIFORM_LOCATIONS: Availability = since(310, 430).or(310, 0, &[ARB_explicit_uniform_location]);

impl Checker<'_> {
    /// The rules that hold whatever the type.
    pub(super) fn check_layout_storage(&mut self, qualifiers: &Qualifiers, span: Span) {
        let Qualifiers { storage, layout, .. } = *qualifiers;
        if layout.has(Slot::Location) {
            match (storage, self.config.stage) {
                (Storage::In, Stage::Vertex) | (Storage::Out, Stage::Fragment) => {}
                (Storage::In | Storage::Out, _) => {
                    _ = self.require(&VARYING_LOCATIONS, "a location between stages", span)
                }
                (Storage::Uniform | Storage::Buffer, _) => {
                    _ = self.require(&UNIFORM_LOCATIONS, "a uniform's location", span)
                }
                _ if storage.is_ray_data() || matches!(storage, Storage::Spirv | Storage::TileImage) => {}
                _ => _ = self.error(span, "'location' is for inputs, outputs and uniforms"),
            }
        }
        let is_laid_out = storage.is_resource()
            || qualifiers.has(Flags::PER_TASK)
            || storage == Storage::Shared && self.has(&[EXT_shared_memory_block], span);
        let has_packing =
            layout.packing.is_some() || layout.matrix.is_some() || layout.has_any(&[Slot::Offset, Slot::Align]);
        let is_bound = layout.has_any(&[Slot::Set, Slot::Binding]);
        let faults = [
            (layout.has(Slot::Component) && !layout.has(Slot::Location), "'component' needs a 'location'"),
            (layout.has(Slot::Component) && !storage.is_varying(), "'component' is for inputs and outputs"),
            (layout.has(Slot::Index) && !layout.has(Slot::Location), "'index' needs a 'location'"),
            (layout.has(Slot::Location) && qualifiers.has(Flags::PER_TASK), "a 'taskNV' block has no 'location'"),
            (!layout.has(Slot::Location) && storage == Storage::TileImage, "a tile image needs a 'location'"),
            (
                layout.has_any(&[Slot::Bank, Slot::MemberOffset]) && !qualifiers.has(Flags::PUSH_CONSTANT),
                "'bank' and 'member_offset' are for push constants",
            ),
            (layout.has(Slot::Index) && storage != Storage::Out, "'index' is for outputs"),
            (layout.has(Slot::Binding) && !storage.is_resource(), "'binding' is for uniforms and buffers"),
            (layout.has(Slot::Stream) && storage != Storage::Out, "'stream' is for outputs"),
            (
                layout.has_any(&[Slot::XfbBuffer, Slot::XfbOffset, Slot::XfbStride]) && storage != Storage::Out,
                "transform feedback is for outputs",
            ),
            (has_packing && !is_laid_out, "packing, matrix order, 'offset' and 'align' are for uniforms and buffers"),
            (
                qualifiers.has(Flags::PUSH_CONSTANT) && storage != Storage::Uniform,
                "'push_constant' is for uniform blocks",
            ),
            (
                qualifiers.has(Flags::BUFFER_REFERENCE | Flags::SHADER_RECORD | Flags::HIT_OBJECT_RECORD)
                    && storage != Storage::Buffer,
                "this layout is for buffer blocks",
            ),
            (
                qualifiers.has(Flags::PUSH_CONSTANT | Flags::SHADER_RECORD) && is_bound,
                "push constants and shader records have no 'set' or 'binding'",
            ),
        ];
        self.error_if_any(&faults, span);
        if layout.packing == Some(Packing::Std430)
            && storage == Storage::Uniform
            && !qualifiers.has(Flags::PUSH_CONSTANT)
        {
            self.require_extension(&[EXT_scalar_block_layout], "'std430' on a uniform block", span);
        }
    }

    /// The rules for a variable, a block or a member of one.
    pub(super) fn check_layout_type(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (layout, base) = (&qualifiers.layout, self.program.types.base(ty));
        if base == Ty::Error {
            return;
        }

        let image = base.image().filter(|image| image.class == ImageClass::Image);
        if let Some(image) = image.filter(|_| qualifiers.storage == Storage::Uniform) {
            self.check_format(image, qualifiers, span);
        }
        let is_subpass = base.image().is_some_and(|image| image.class == ImageClass::SubpassInput);
        let needs_attachment = is_subpass && (ty.is_array() || !self.has(&[EXT_optional_input_attachment_index], span));
        self.error_if(
            needs_attachment && !layout.has(Slot::Attachment),
            span,
            "a subpass input needs 'layout(input_attachment_index = …)'",
        );
        self.error_if(
            is_subpass && self.has(&[EXT_shader_tile_image], span),
            span,
            "subpass inputs cannot go with GL_EXT_shader_tile_image",
        );
        if layout.is_empty() {
            return;
        }
        if let Some(component) = layout.get(Slot::Component) {
            let vector = base.numeric().filter(|numeric| !numeric.is_matrix());
            let words = vector.map_or(1, |numeric| numeric.scalar.bits().div_ceil(32));
            let faults = [
                (vector.is_none(), "'component' is for scalars and vectors"),
                (
                    vector.is_some_and(|vector| component + words * u32::from(vector.rows) > 4),
                    "this does not fit in the rest of its location",
                ),
                (component % words != 0, "a 64-bit value must start at component 0 or 2"),
            ];
            self.error_if_any(&faults, span);
        }
        let is_block = self.program.types.is_block(ty);
        let is_bindable = is_block || base.is_opaque() || matches!(base, Ty::Parametric(_));
        let is_scalar_constant = qualifiers.storage == Storage::Const && ty.is_scalar();
        let faults = [
            (
                layout.has(Slot::Binding) && qualifiers.storage.is_resource() && !is_bindable,
                "'binding' is for blocks, samplers, images and atomic counters",
            ),
            (
                layout.has(Slot::Location) && is_block && qualifiers.storage.is_resource(),
                "a uniform or buffer block has no 'location'",
            ),
            (layout.has(Slot::Location) && base == Ty::AtomicCounter, "an atomic counter has no 'location'"),
            (layout.has(Slot::Offset) && is_block, "'offset' is for the members of a block"),
            (layout.format.is_some() && image.is_none(), "a format is for images"),
            (layout.has(Slot::Attachment) && !is_subpass, "'input_attachment_index' is for subpass inputs"),
            (layout.has(Slot::ConstantId) && !is_scalar_constant, "'constant_id' is for a 'const' scalar"),
        ];
        self.error_if_any(&faults, span);
        self.check_resource_limits(ty, qualifiers, span);
    }

    fn check_resource_limits(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (slot, name) = match qualifiers.storage {
            Storage::Out if self.config.stage == Stage::Fragment => (Slot::Location, "gl_MaxDrawBuffers"),
            Storage::Uniform if !self.config.dialect.is_vulkan() && self.program.types.base(ty).image().is_some() => {
                (Slot::Binding, "gl_MaxCombinedTextureImageUnits")
            }
            _ => return,
        };
        let count = if ty.is_array() && slot == Slot::Binding { self.program.types.uniform_locations(ty) } else { 1 };
        if qualifiers.layout.get(slot).is_some_and(|first| first.saturating_add(count) > self.resources.limit(name)) {
            self.error(span, format!("this goes past '{name}', which is {}", self.resources.limit(name)));
        }
    }

    pub(super) fn check_memory_qualifiers(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let base = self.program.types.base(ty);
        let is_memory = matches!(
            base,
            Ty::Error
                | Ty::Reference(_)
                | Ty::Tensor { .. }
                | Ty::Image(Image { class: ImageClass::Image | ImageClass::SubpassInput, .. })
        ) || matches!(qualifiers.storage, Storage::Buffer | Storage::Local)
            || qualifiers.storage == Storage::Const && !self.scopes.is_global()
            || qualifiers.storage == Storage::Uniform
                && !self.program.types.contains(ty, Contents::SAMPLER)
                && !(self.is_relaxed() && ty.numeric().is_some());
        self.error_if(
            qualifiers.has(Flags::MEMORY) && !is_memory,
            span,
            "memory qualifiers are for images and buffers",
        );
    }

    fn check_format(&mut self, image: Image, qualifiers: &Qualifiers, span: Span) {
        let Some(format) = qualifiers.layout.format else {
            if !qualifiers.has(Flags::WRITE_ONLY) {
                let availability = desktop(NEVER).or(NEVER, 0, &[EXT_shader_image_load_formatted]);
                self.require(&availability, "an image that has no format and is not 'writeonly'", span);
            }
            return;
        };
        let (name, texel) = describe_format(format);
        if texel.kind() != image.scalar.kind() {
            self.error(span, format!("the format '{name}' does not suit '{}'", self.spell(Ty::Image(image))));
        } else if self.version.is_es()
            && !matches!(format, ImageFormat::R32f | ImageFormat::R32i | ImageFormat::R32ui)
            && !qualifiers.has(Flags::READ_ONLY | Flags::WRITE_ONLY)
        {
            self.error(span, format!("in ESSL an image of the format '{name}' must be 'readonly' or 'writeonly'"));
        }
    }

    /// SPIR-V has no names to match by, so whatever the linker is not asked to number must be numbered here.
    pub(in crate::check) fn require_numbering(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (types, config, layout) = (&self.program.types, self.config, &qualifiers.layout);
        let (base, is_block) = (types.base(ty), types.is_block(ty));
        let has_location = layout.has(Slot::Location)
            || qualifiers.spirv.is_some()
            || qualifiers.has(Flags::PER_TASK)
            || is_block && types.members(base).iter().any(|member| member.qualifiers.layout.has(Slot::Location));
        let is_loose = qualifiers.storage == Storage::Uniform && !is_block && types.contains(ty, Contents::DATA);
        if (qualifiers.storage.is_varying() || is_loose && !config.dialect.is_vulkan())
            && !has_location
            && !config.auto_map_locations
        {
            self.error(span, "SPIR-V needs a 'layout(location = …)' here").note("'--aml' assigns locations");
            return;
        }
        let is_descriptor =
            is_block || types.contains(base, Contents::SAMPLER) && base.is_opaque() && config.dialect.is_vulkan();
        let is_unbound = qualifiers.has(
            Flags::PUSH_CONSTANT
                | Flags::HIT_OBJECT_RECORD
                | Flags::SHADER_RECORD
                | Flags::BUFFER_REFERENCE
                | Flags::HEAP,
        );
        if !qualifiers.storage.is_resource() || layout.has(Slot::Binding) {
            return;
        }
        if base == Ty::AtomicCounter && !config.auto_map_bindings {
            self.error(span, "an atomic counter needs a 'layout(binding = …)'");
        } else if is_descriptor && !is_unbound && !config.auto_map_bindings {
            self.error(span, "SPIR-V needs a 'layout(binding = …)' here").note("'--amb' assigns bindings");
        }
    }
}
