//! Whether the version, stage and extensions allow something, and what to say if they do not.

use super::Checker;
use crate::builtins::{Api, Availability, NEVER};
use crate::extension::Extension::{self, *};
use crate::rules::{Offence, Rule};
use crate::tokens::Span;
use crate::types::{Contents, Ty};

/// For each kind of small scalar, the extensions that allow more than loading, storing and converting it.
const ARITHMETIC: [(Contents, &str, &[Extension]); 3] = [
    (
        Contents::FLOAT16,
        "16-bit floats",
        &[EXT_shader_explicit_arithmetic_types_float16, AMD_gpu_shader_half_float, NV_gpu_shader5],
    ),
    (
        Contents::INT16,
        "16-bit integers",
        &[EXT_shader_explicit_arithmetic_types_int16, AMD_gpu_shader_int16, NV_gpu_shader5],
    ),
    (Contents::INT8, "8-bit integers", &[EXT_shader_explicit_arithmetic_types_int8, NV_gpu_shader5]),
];

impl Checker<'_> {
    pub(super) fn has(&self, extensions: &[Extension], at: Span) -> bool {
        self.tokens.extensions_at(at.start).enabled.contains_any(extensions)
    }

    /// With intrinsics a source declares what the language otherwise would, so reserved names are its own to take.
    pub(super) fn has_intrinsics(&self, at: Span) -> bool {
        self.has(&[EXT_spirv_intrinsics], at)
    }

    pub(super) fn allows(&self, availability: &Availability, at: Span) -> bool {
        availability.is_known(self.config, self.version)
            && (availability.core.reached_by(self.version) || self.has(availability.extensions, at))
    }

    /// Whether a built-in's name is taken.
    pub(super) fn knows(&self, availability: &Availability, at: Span) -> bool {
        if self.follows(Rule::DisabledBuiltInsTakeTheirNames) {
            availability.is_known(self.config, self.version)
        } else {
            self.allows(availability, at)
        }
    }

    pub(super) fn require_extension(&mut self, extensions: &[Extension], feature: &str, span: Span) -> bool {
        self.tokens.require(extensions, feature, span, self.diagnostics)
    }

    /// Whether `feature` can be used here. Otherwise reports what would allow it.
    pub(super) fn require(&mut self, availability: &Availability, feature: &str, span: Span) -> bool {
        if !availability.is_known(self.config, self.version) {
            self.explain_unavailable(availability, feature, span);
            return false;
        }
        if availability.core.reached_by(self.version) {
            return true;
        }
        if availability.overlooked[usize::from(self.version.is_es())].contains(self.config.stage)
            && self.tolerates(Offence::OverlookedExtension)
            && !self.has(availability.extensions, span)
        {
            self.diagnostics
                .warning(span, format!("{feature} needs an extension, though glslang does not ask for it"))
                .beyond_glslang()
                .needs_one_of(availability.extensions);
            return true;
        }
        self.require_extension(availability.extensions, feature, span)
    }

    #[cold]
    pub(super) fn explain_unavailable(&mut self, availability: &Availability, feature: &str, span: Span) {
        let is_es = self.version.is_es();
        let pick = |versions: crate::builtins::Versions| if is_es { versions.es } else { versions.desktop };
        let suffix = if is_es { " es" } else { "" };
        let message = if !availability.stages.contains(self.config.stage) {
            let stages: Vec<&str> = availability.stages.iter().map(|stage| stage.name()).collect();
            format!(
                "{feature} is for {} shaders, and this is a {} shader",
                stages.join(" or "),
                self.config.stage.name()
            )
        } else if !availability.suits_api(self.config, self.version) {
            match availability.api {
                Api::Vulkan => format!("{feature} exists only in Vulkan"),
                Api::OpenGl => format!("{feature} does not exist in Vulkan"),
                Api::SpirV => format!("{feature} exists only in SPIR-V, with -V or -G"),
                _ => format!("{feature} exists only in old versions of GLSL and in the compatibility profile"),
            }
        } else if availability.removed.reached_by(self.version) {
            format!("{feature} was removed in version {}{suffix}", pick(availability.removed))
        } else if pick(availability.known) == NEVER {
            format!("{feature} does not exist in {}", if is_es { "ESSL" } else { "desktop GLSL" })
        } else if availability.known.reached_by(self.version) {
            self.diagnostics.missing_extension(span, feature, availability.extensions);
            return;
        } else {
            let version =
                Some(pick(availability.core)).filter(|&core| core != NEVER).unwrap_or(pick(availability.known));
            let wanted = format!("#version {version}{suffix}");
            self.error(span, format!("{feature} needs {wanted}")).missing(wanted);
            return;
        };
        let is_in_stage = availability.stages.contains(self.config.stage);
        let report = self.error(span, message);
        if is_in_stage {
            report.advise(feature.trim_matches('\''));
        }
    }

    /// The small scalars that here can only be stored.
    pub(super) fn storage_only(&self, at: Span) -> Contents {
        ARITHMETIC.iter().filter(|(_, _, extensions)| !self.has(extensions, at)).map(|row| row.0).collect()
    }

    /// Whether values of this type can be computed with.
    #[inline]
    pub(super) fn require_arithmetic(&mut self, ty: Ty, action: &str, span: Span) -> bool {
        ty.component().is_some_and(|scalar| scalar.bits() >= 32) || self.require_small_arithmetic(ty, action, span)
    }

    #[inline(never)]
    fn require_small_arithmetic(&mut self, ty: Ty, action: &str, span: Span) -> bool {
        let contents = self.program.types.contents(ty);
        !contents.intersects(Contents::SMALL)
            || (ARITHMETIC.iter().filter(|row| contents.intersects(row.0))).all(|(_, scalars, extensions)| {
                self.require_extension(extensions, &format!("{action} {scalars}"), span)
            })
    }
}
