//! Sampling, fetching and gathering.

use spirv::{Capability, ImageOperands as Operands, Op, Op::*};
use triptych_glsl::builtins::image::{Access, Options, Role};
use triptych_glsl::config::Stage;
use triptych_glsl::extension::Extension::AMD_texture_gather_bias_lod;
use triptych_glsl::fold::Value;
use triptych_glsl::hir::Choice;
use triptych_glsl::types::{Dim, Scalar};

use super::image::{Extras, ImageCall};
use crate::builder::Id;
use crate::emit::Emitter;
use crate::emit::expression::Values;

/// `OpImageGatherQCOM` is newer than the `spirv` crate.
const OP_GATHER_IN_PATTERN: u32 = 4545;

/// By whether it projects, compares, and has an explicit level. Each is followed by its sparse form.
const SAMPLES: [[Op; 2]; 8] = [
    [ImageSampleImplicitLod, ImageSparseSampleImplicitLod],
    [ImageSampleExplicitLod, ImageSparseSampleExplicitLod],
    [ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod],
    [ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod],
    [ImageSampleProjImplicitLod, ImageSparseSampleProjImplicitLod],
    [ImageSampleProjExplicitLod, ImageSparseSampleProjExplicitLod],
    [ImageSampleProjDrefImplicitLod, ImageSparseSampleProjDrefImplicitLod],
    [ImageSampleProjDrefExplicitLod, ImageSparseSampleProjDrefExplicitLod],
];

impl Emitter<'_> {
    pub(super) fn sample(&mut self, call: &ImageCall<'_>) -> Id {
        let (access, projects) = (call.form.access, call.form.has(Options::PROJ));
        let image = if access == Access::Fetch { self.bare_image(call) } else { call.the(Role::Image) };
        let mut coordinate = call.the(Role::Coordinate);
        let last = self.module.size_of(coordinate) - 1;
        let third = match call.get(Role::Reference) {
            None if call.image.shadow => Some(self.module.extract(coordinate, &[if projects { 2 } else { last }])),
            None if access == Access::Gather => Some(call.get(Role::Component).unwrap_or_else(|| self.module.int(0))),
            reference => reference,
        };
        // SPIR-V has the divisor straight after the coordinates, and GLSL has it last.
        let divisor_index = u32::from(call.image.dimensions());
        if projects && divisor_index < last {
            let divisor = self.module.extract(coordinate, &[last]);
            let ty = self.module.type_of(coordinate);
            coordinate = self.module.op_with(CompositeInsert, ty, &[divisor, coordinate, divisor_index], 2);
        }
        let pattern = call.form.pattern.map(|pattern| self.module.int(pattern.into()));
        let ty = self.ty(call.expr.ty);
        let (extras, is_explicit) = self.sample_extras(call);
        let ops = match access {
            Access::Fetch => [ImageFetch, ImageSparseFetch],
            Access::Gather if call.image.shadow => [ImageDrefGather, ImageSparseDrefGather],
            Access::Gather => [ImageGather, ImageSparseGather],
            _ => SAMPLES[4 * usize::from(projects) + 2 * usize::from(call.image.shadow) + usize::from(is_explicit)],
        };
        let fixed: Values = [image, coordinate].into_iter().chain(third).chain(pattern).collect();
        if pattern.is_some() {
            let texels = self.module.spelt_op(OP_GATHER_IN_PATTERN, ty, &extras.after(&fixed), &fixed);
            return self.module.relax(texels, call.expr.precision.is_relaxed());
        }
        self.texel_op(call, ops, &extras.after(&fixed))
    }

    /// Also gives whether the level is explicit.
    fn sample_extras(&mut self, call: &ImageCall<'_>) -> (Extras, bool) {
        let (mut extras, access) = (Extras::default(), call.form.access);
        let (mut level, has_gradients) = (call.get(Role::Lod), call.form.has(Options::GRAD));
        let has_derivatives =
            self.input.config.stage == Stage::Fragment || self.program.modes.choice(Choice::DerivativeGroup).is_some();
        if access == Access::Sample && level.is_none() && !has_gradients && !has_derivatives {
            level = Some(self.scalar_constant(Value::Float(0.0), Scalar::F32));
        }
        // Asking for the extension is enough, even for a gather with neither a level nor a bias.
        if access == Access::Gather && self.program.extensions.contains(AMD_texture_gather_bias_lod) {
            self.module.require(Capability::ImageGatherBiasLodAMD);
            self.module.extend("SPV_AMD_texture_gather_bias_lod");
        }
        // glslang drops the bias that follows a separate depth to compare with, which is right only for a bias of zero.
        let is_full = call.image.shadow && call.image.dim == Dim::Cube && call.image.arrayed;
        extras.add(
            Operands::BIAS,
            call.get(Role::Bias).filter(|&bias| !is_full || self.module.known_value(bias) != Some(0)),
        );
        extras.add(Operands::LOD, level);
        extras.add(Operands::GRAD, call.all(Role::Gradient));
        let [(fixed, varying), (all_fixed, all_varying)] =
            [Role::Offset, Role::Offsets].map(|role| match call.get(role) {
                Some(offset) if self.module.is_constant(offset) => (Some(offset), None),
                offset => (None, offset),
            });
        extras.add(Operands::CONST_OFFSET, fixed);
        extras.add(Operands::OFFSET, varying);
        extras.add(Operands::CONST_OFFSETS, all_fixed);
        extras.add(Operands::SAMPLE, call.get(Role::Sample));
        extras.add(Operands::MIN_LOD, call.get(Role::Clamp));
        extras.add(Operands::OFFSETS, all_varying);
        if varying.or(all_fixed).is_some() {
            self.module.require(Capability::ImageGatherExtended);
        }
        if call.form.has(Options::CLAMP) {
            self.module.require(Capability::MinLod);
        }
        self.add_texel_flags(call, &mut extras);
        (extras, level.is_some() || has_gradients)
    }
}
