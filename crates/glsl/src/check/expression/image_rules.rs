//! What a call of a texture or image function must satisfy beyond its signature.

use spirv::ImageFormat;

use crate::builtins::image::{Access, ImageForm, Options, Role};
use crate::builtins::{Atomic, Availability, NEVER, since};
use crate::check::Checker;
use crate::config::Stage;
use crate::extension::Extension::*;
use crate::hir::ExprId;
use crate::rules::Offence;
use crate::tokens::Span;
use crate::types::{Dim, Flags, Image, ImageClass, Scalar};

const SIMPLE_GATHER: Availability = since(310, 400).or(310, 0, &[ARB_texture_gather, ARB_gpu_shader5]);
const FULL_GATHER: Availability = since(310, 400).or(310, 0, &[ARB_gpu_shader5]);
const FREE_OFFSETS: Availability = since(320, 400).or(310, 0, &[EXT_gpu_shader5, OES_gpu_shader5, ARB_gpu_shader5]);

const OFFSETS_RULE: &str = "the offsets must be constant";
const COMPONENT_RULE: &str = "the component must be a constant from 0 to 3";

fn takes_bias(stage: Stage, form: ImageForm, image: Image) -> bool {
    match stage {
        Stage::Fragment | Stage::Compute => true,
        // These have only the biases that extensions bring.
        Stage::Task | Stage::Mesh => form.access == Access::Gather || ImageForm::is_wide_shadow(image) && image.arrayed,
        _ => false,
    }
}

impl Checker<'_> {
    pub(super) fn check_image_call(&mut self, form: ImageForm, arguments: &[ExprId], span: Span) {
        let Some(image) = self.program.ty(arguments[0]).image() else { return };
        let address = arguments.get(1).and_then(|&coordinate| self.program.ty(coordinate).component());
        let (roles, _) = form.roles(image, address.unwrap_or(Scalar::F32));
        for (&role, &argument) in roles.iter().zip(arguments) {
            self.check_image_argument(form, image, role, argument);
        }
        let is_exempt = form.access == Access::Fetch && (image.dim == Dim::Buffer || form.has(Options::SPARSE));
        if image.class == ImageClass::Texture && !is_exempt {
            self.require_extension(&[EXT_samplerless_texture_functions], "using a texture without a sampler", span);
        }
        match form.access {
            Access::Gather => {
                let has_component = roles[..arguments.len()].contains(&Role::Component);
                let is_simple =
                    !image.shadow && image.dim != Dim::Rect && !has_component && !form.has(Options::OFFSETS);
                self.require(if is_simple { &SIMPLE_GATHER } else { &FULL_GATHER }, "this form of gathering", span);
                if form.options.contains(Options::SPARSE | Options::LOD) {
                    self.require_extension(&[ARB_sparse_texture2], "a sparse gather", span);
                }
            }
            Access::Sample
                if form.options == Options::OFFSET
                    && image.shadow
                    && image.arrayed
                    && image.dim == Dim::D2
                    && arguments.len() == 3 =>
            {
                self.require(
                    &since(NEVER, 430).or(300, 430, &[EXT_texture_shadow_lod]),
                    "an offset into an array of shadow maps",
                    span,
                );
            }
            Access::Atomic(atomic) => self.check_image_atomic(atomic, form, image, arguments, span),
            _ => {}
        }
        let flags = self.program.memory_flags(arguments[0]);
        let faults = [
            (
                matches!(form.access, Access::Load | Access::Atomic(_))
                    && form.access != Access::Atomic(Atomic::Store)
                    && flags.contains(Flags::WRITE_ONLY),
                "cannot read a 'writeonly' image",
            ),
            (
                matches!(form.access, Access::Store | Access::Atomic(_))
                    && form.access != Access::Atomic(Atomic::Load)
                    && flags.contains(Flags::READ_ONLY),
                "cannot write a 'readonly' image",
            ),
        ];
        self.error_if_any(&faults, self.program.exprs[arguments[0]].span);
    }

    fn check_image_argument(&mut self, form: ImageForm, image: Image, role: Role, argument: ExprId) {
        let (span, is_constant) = (self.program.exprs[argument].span, self.program.is_constant(argument));
        match role {
            Role::Offset if form.pattern.is_some() => {}
            Role::Offset if form.access == Access::Gather && !is_constant => {
                _ = self.require(&FREE_OFFSETS, "an offset that is not constant", span)
            }
            Role::Offset if form.has(Options::CLAMP) => {
                let is_allowed = is_constant || self.has(&[EXT_texture_offset_non_const], span);
                if !is_allowed {
                    self.offence(Offence::VariableTextureOperand, span, "the offset must be constant");
                }
            }
            Role::Offset if !is_constant => {
                _ = self.require_extension(
                    &[EXT_texture_offset_non_const, NV_gpu_shader5],
                    "an offset that is not constant",
                    span,
                )
            }
            Role::Offset if form.access != Access::Gather => {
                let range = i64::from(self.resources.limit("gl_MinProgramTexelOffset") as i32)
                    ..=self.resources.limit("gl_MaxProgramTexelOffset").into();
                if self
                    .program
                    .constant(argument)
                    .unwrap_or_default()
                    .iter()
                    .any(|offset| !range.contains(&offset.int()))
                {
                    self.error(span, format!("an offset must be from {} to {}", range.start(), range.end()));
                }
            }
            Role::Offsets if is_constant || self.has(&[NV_gpu_shader5], span) => {}
            Role::Offsets if form.has(Options::LOD) => {
                self.offence(Offence::VariableTextureOperand, span, OFFSETS_RULE);
            }
            Role::Offsets => {
                self.error(span, OFFSETS_RULE);
            }
            Role::Component if matches!(self.program.constant_integer(argument), Some(0..4)) => {}
            Role::Component if form.has(Options::SPARSE | Options::LOD) => {
                self.offence(Offence::VariableTextureOperand, span, COMPONENT_RULE);
            }
            Role::Component => {
                self.error(span, COMPONENT_RULE);
            }
            Role::Bias if !takes_bias(self.config.stage, form, image) => {
                self.error(
                    span,
                    format!("a {} shader has no derivatives, so it cannot give a bias", self.config.stage.name()),
                );
            }
            Role::Bias if form.access == Access::Gather => {
                self.require(
                    &crate::builtins::extension(NEVER, 450, &[AMD_texture_gather_bias_lod]),
                    "gathering with a bias",
                    span,
                );
            }
            Role::Bias | Role::Lod
                if form.access == Access::Sample
                    && ImageForm::is_wide_shadow(image)
                    && (role == Role::Lod || image.arrayed) =>
            {
                self.require_extension(&[EXT_texture_shadow_lod], "choosing the level of this shadow sampler", span);
            }
            _ => {}
        }
    }

    fn check_image_atomic(&mut self, atomic: Atomic, form: ImageForm, image: Image, arguments: &[ExprId], span: Span) {
        let (wanted, name) = match image.scalar {
            _ if form.has(Options::HALVES_2) => (ImageFormat::Rg16f, "rg16f"),
            _ if form.has(Options::HALVES_4) => (ImageFormat::Rgba16f, "rgba16f"),
            Scalar::I32 => (ImageFormat::R32i, "r32i"),
            Scalar::U32 => (ImageFormat::R32ui, "r32ui"),
            Scalar::I64 => (ImageFormat::R64i, "r64i"),
            Scalar::U64 => (ImageFormat::R64ui, "r64ui"),
            _ => (ImageFormat::R32f, "r32f"),
        };
        if self.program.declared_qualifiers(arguments[0]).and_then(|declared| declared.layout.format) != Some(wanted) {
            let (at, message) = (
                self.program.exprs[arguments[0]].span,
                format!("an atomic function needs this image to have the format '{name}'"),
            );
            if image.scalar.is_float() && !self.version.is_es() && !form.has(Options::HALVES) {
                self.offence(Offence::AtomicOnOtherFormat, at, message);
            } else {
                self.error(at, message);
            }
        }
        let lacks_vector = image.scalar == Scalar::F16 && !form.has(Options::HALVES);
        self.error_if(lacks_vector, span, "an atomic function on an image of halves takes a vector");
        if image.scalar.is_float() && atomic != Atomic::Exchange && !form.has(Options::HALVES) {
            self.require_atomic_type(atomic, image.scalar, span);
        }
        if form.has(Options::SCOPED) {
            self.check_atomic_semantics(atomic, arguments, span);
        }
    }
}
