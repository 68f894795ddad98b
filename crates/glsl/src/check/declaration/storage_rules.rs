//! Which types and qualifiers each kind of storage takes, stage by stage.

use super::qualifier::{Written, desktop};
use crate::builtins::{NEVER, Stages, since};
use crate::check::Checker;
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::hir::Features;
use crate::rules::Offence;
use crate::tokens::Span;
use crate::types::{Contents, Flags, ImageClass, Qualifiers, Storage, Ty};

const NEEDS_FLAT: Contents = Contents::INTEGER.union(Contents::FLOAT64);

impl Checker<'_> {
    /// The rules for a variable outside blocks.
    pub(super) fn check_storage(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (storage, contents) = (qualifiers.storage, self.program.types.contents(ty));
        if let base @ Ty::Parametric(_) = self.program.types.base(ty)
            && self.program.types.scalar_of(base).is_some()
        {
            self.modes.features |= Features::STORAGE_BUFFER_CLASS;
            if contents.intersects(Contents::COOPERATIVE) {
                self.modes.features |= Features::VULKAN_MEMORY_MODEL;
            }
        }
        if !storage.is_resource() {
            self.require_arithmetic(ty, "a variable outside a block, of", span);
        }
        if storage == Storage::Local && !contents.intersects(Contents::DESCRIPTOR) {
            return;
        }

        let types = &self.program.types;
        let holds_array = types.as_struct(types.base(ty)).is_some_and(|found| found.contents.contains(Contents::ARRAY));
        let is_loose = storage == Storage::Uniform && contents.intersects(Contents::DATA);
        if is_loose && self.config.dialect.is_vulkan() && !self.config.relaxed {
            self.error(span, "in Vulkan a uniform that is not opaque must be in a block")
                .note("OpenGL ('-G') and relaxed Vulkan ('-R') allow it");
            return;
        }
        let faults = [
            (
                contents.intersects(Contents::DESCRIPTOR - Contents::RAY_QUERY)
                    && !matches!(storage, Storage::Uniform | Storage::Spirv | Storage::TileImage),
                "an opaque type, such as a sampler, can only be a uniform or a parameter",
            ),
            (
                contents.intersects(Contents::COOPERATIVE)
                    && !matches!(storage, Storage::Local | Storage::Global | Storage::Const),
                "a cooperative matrix, vector, layout or view can only be a plain variable, a constant or a parameter",
            ),
            (
                contents.intersects(Contents::SUB_BYTE)
                    && !matches!(storage, Storage::Local | Storage::Global | Storage::Const),
                "a float of fewer than 8 bits can only be a plain variable, a constant or a parameter",
            ),
            (
                storage == Storage::TileImage
                    && types.base(ty).image().is_none_or(|image| image.class != ImageClass::Attachment),
                "'tileImageEXT' is for attachments",
            ),
            (qualifiers.has(Flags::PER_TASK), "'taskNV' is for blocks"),
            (contents.intersects(Contents::REFERENCE) && storage == Storage::Const, "a reference cannot be 'const'"),
            (
                self.version.is_es() && storage == Storage::In && holds_array && self.config.stage != Stage::Fragment,
                "in ESSL an input cannot be a struct that holds an array",
            ),
        ];
        self.error_if_any(&faults, span);
    }

    /// The rules that a type and its qualifiers must meet, whether or not they declare a variable.
    pub(super) fn check_interface(&mut self, ty: Ty, written: &Written, span: Span) {
        let qualifiers @ Qualifiers { storage, flags, .. } = &written.qualifiers;
        if ty == Ty::Error || flags.is_empty() && !storage.is_varying() && *storage != Storage::Buffer {
            return;
        }
        let faults = [
            (*storage == Storage::Buffer, "a buffer must be a block"),
            (flags.contains(Flags::INVARIANT) && *storage == Storage::Global, "only an output can be 'invariant'"),
        ];
        self.on_line_of(written.span.start, |this| {
            this.check_memory_qualifiers(ty, qualifiers, span);
            if !this.error_if_any(&faults, span)
                && storage.is_varying()
                && this.check_varying_qualifiers(qualifiers, span)
            {
                this.check_varying_type(ty, qualifiers, span);
            }
        });
    }

    pub(super) fn require_io_array(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let is_unarrayed = qualifiers.is_arrayed_io(self.config.stage)
            && !ty.is_array()
            && ty != Ty::Error
            && !qualifiers.has(Flags::PASSTHROUGH);
        self.error_if(is_unarrayed, span, "this must be an array, with an element for each vertex or primitive");
    }

    /// The rules that an input or output shares with a block of them. Gives whether they hold.
    pub(super) fn check_varying_qualifiers(&mut self, qualifiers: &Qualifiers, span: Span) -> bool {
        let (stage, storage) = (self.config.stage, qualifiers.storage);
        let is_edge = matches!((stage, storage), (Stage::Vertex, Storage::In) | (Stage::Fragment, Storage::Out));
        let has_none = Stages::RAY_TRACING.and(&[Stage::Compute, Stage::Task]).contains(stage)
            || (stage, storage) == (Stage::Mesh, Storage::In);
        if has_none && !qualifiers.has(Flags::PER_TASK) {
            let message = format!("a {} shader has no '{}' variables", stage.name(), storage.keyword());
            if self.error_if(stage == Stage::Compute, span, &message) {
                return false;
            }
            self.offence(Offence::VaryingInStageWithoutAny, span, message);
        }
        let is_patch = qualifiers.has(Flags::PATCH);
        let carries_patches =
            matches!((stage, storage), (Stage::TessControl, Storage::Out) | (Stage::TessEvaluation, Storage::In));

        let faults = [
            (
                is_edge && qualifiers.has(Flags::INTERPOLATION | Flags::AUXILIARY),
                "vertex inputs and fragment outputs are not interpolated",
            ),
            (
                is_patch && !carries_patches,
                "'patch' is for outputs of the control stage and inputs of the evaluation stage",
            ),
            (is_patch && qualifiers.has(Flags::INTERPOLATION), "what is 'patch' is not interpolated"),
        ];
        !self.error_if_any(&faults, span)
    }

    fn require_flat(&mut self, ty: Ty, flags: Flags, storage: Storage, span: Span) {
        let is_interpolated = match (self.config.stage, storage) {
            (Stage::Fragment, Storage::In) => true,
            (Stage::Vertex, Storage::Out) => self.version.number == 300,
            _ => false,
        };
        let is_flat = flags.intersects(Flags::FLAT | Flags::EXPLICIT_INTERPOLATION | Flags::PER_VERTEX);
        let is_broken = is_interpolated && !is_flat && self.program.types.contains(ty, NEEDS_FLAT);
        self.error_if(is_broken, span, "integers and doubles cannot be interpolated, so this must be 'flat'");
    }

    fn check_varying_type(&mut self, ty: Ty, qualifiers: &Qualifiers, span: Span) {
        let (types, stage, storage) = (&self.program.types, self.config.stage, qualifiers.storage);
        let (base, contents) = (types.base(ty), types.contents(ty));
        let inner = types.as_struct(base).map_or(Contents::empty(), |found| found.contents);
        let is_attribute = (stage, storage) == (Stage::Vertex, Storage::In);
        let is_target = (stage, storage) == (Stage::Fragment, Storage::Out);
        let is_simple = self.version.is_es() && matches!(stage, Stage::Vertex | Stage::Fragment);
        let faults = [
            (contents.intersects(Contents::BOOL), "an input or output cannot hold a 'bool'"),
            ((is_attribute || is_target) && base.is_struct(), "a vertex input or a fragment output cannot be a struct"),
            (contents.intersects(Contents::REFERENCE), "an input or output cannot hold a buffer reference"),
            (contents.intersects(Contents::ENCODED), "an input or output cannot hold a 'bfloat16_t' or an 8-bit float"),
            (is_target && base.is_matrix(), "a fragment output cannot be a matrix"),
            (is_target && contents.intersects(Contents::BITS64), "a fragment output cannot hold 64-bit values"),
            (
                is_simple && types.dimensions(ty).count() > 1,
                "in ESSL this input or output cannot be an array of arrays",
            ),
            (
                is_simple && base.is_struct() && ty.is_array(),
                "in ESSL this input or output cannot be an array of structs",
            ),
            (
                is_simple && inner.intersects(Contents::STRUCT),
                "in ESSL this input or output cannot be a struct that holds a struct",
            ),
            (
                is_simple && inner.intersects(Contents::ARRAY),
                "in ESSL this input or output cannot be a struct that holds an array",
            ),
        ];
        if self.error_if_any(&faults, span) {
            return;
        }
        if is_attribute && ty.is_array() {
            self.require(&desktop(150), "an array of vertex inputs", span);
        }
        if is_attribute && contents.intersects(Contents::FLOAT64) {
            self.require(
                &desktop(410).or(NEVER, 0, &[ARB_vertex_attrib_64bit, NV_gpu_shader5]),
                "a 'double' vertex input",
                span,
            );
        }
        if base.is_struct() {
            self.require(&since(300, 150), "a struct as an input or output", span);
        }
        if contents.intersects(Contents::INTEGER)
            && !self.require(&since(300, 130), "an integer as an input or output", span)
        {
            return;
        }
        self.require_flat(ty, qualifiers.flags, storage, span);
    }
}
