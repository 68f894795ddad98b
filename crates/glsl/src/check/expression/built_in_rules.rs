//! What a call of a built-in must satisfy beyond its signature.

use spirv::{ExecutionMode, GlslStd450Op, GroupOperation, Op};

use crate::builtins::{Atomic, Builtin, Form, Instruction, Mode, RayData, Special, Stages};
use crate::check::Checker;
use crate::check::web::is_derivative;
use crate::config::Stage;
use crate::extension::Extension::{self, *};
use crate::hir::{Choice, Count, ExprId, ExprKind, Features};
use crate::rules::Offence;
use crate::tokens::Span;
use crate::types::{Contents, Scalar, Slot, Storage};

const SUBGROUP_TYPES: [(Contents, Extension); 4] = [
    (Contents::INT8, EXT_shader_subgroup_extended_types_int8),
    (Contents::INT16, EXT_shader_subgroup_extended_types_int16),
    (Contents::INT64, EXT_shader_subgroup_extended_types_int64),
    (Contents::FLOAT16, EXT_shader_subgroup_extended_types_float16),
];

impl Checker<'_> {
    pub(super) fn check_built_in_call(&mut self, row: &Builtin, arguments: &[ExprId], span: Span) {
        for &argument in arguments {
            self.require_arithmetic(self.program.ty(argument), "calling a built-in with", span);
        }
        if row.name.starts_with("subgroup") {
            self.check_subgroup_call(row, arguments, span);
        }
        match (row.instruction, row.form) {
            (_, Form::Image(form)) => self.check_image_call(form, arguments, span),
            (Instruction::Atomic(atomic), _) => self.check_atomic(atomic, arguments, span),
            (Instruction::Barrier(barrier), _) if !arguments.is_empty() => {
                self.check_barrier_semantics(barrier.op, arguments, span)
            }
            (Instruction::Special(Special::Barrier), _) if self.config.stage == Stage::TessControl => {
                self.require_unconditional(row.name, span)
            }
            (Instruction::Special(Special::DebugPrintf), _) => {
                _ = self.error_if(arguments.is_empty(), span, "this needs a format string")
            }
            (Instruction::Special(Special::Located(_, data)), Form::Generic(generic)) => {
                let locations = arguments.iter().enumerate().filter(|(index, _)| generic.mode(*index) == Mode::Const);
                locations.for_each(|(_, &location)| self.require_declared(location, data));
            }
            (Instruction::Std(ops), _) => {
                use GlslStd450Op::*;
                if matches!(ops.0[0], InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset) {
                    self.check_interpolant(arguments[0]);
                }
            }
            (Instruction::Vendor(..), _) if row.name == "interpolateAtVertexAMD" => {
                let is_explicit = self
                    .program
                    .declared_qualifiers(arguments[0])
                    .is_some_and(|declared| declared.has(crate::types::Flags::EXPLICIT_INTERPOLATION));
                self.error_if(
                    !is_explicit,
                    self.program.exprs[arguments[0]].span,
                    "this must be an '__explicitInterpAMD' input",
                );
            }
            (Instruction::Core(ops), _) => self.check_core_call(ops.0[0], row.name, arguments, span),
            _ => {}
        }
    }

    fn check_core_call(&mut self, op: Op, name: &str, arguments: &[ExprId], span: Span) {
        match op {
            Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => {
                self.require_unconditional(name, span);
                let is_in_turn = self.body.interlock_calls == u32::from(op == Op::EndInvocationInterlockEXT);
                self.error_if(!is_in_turn, span, "an interlock begins once, and then ends once");
                self.body.interlock_calls += u32::from(is_in_turn);
                if self.modes.choice(Choice::Interlock).is_none() {
                    self.modes.choose(Choice::Interlock, ExecutionMode::PixelInterlockOrderedEXT);
                }
            }
            Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR => {
                self.require_extension(&[EXT_shader_quad_control], &format!("'{name}'"), span);
            }
            Op::EmitStreamVertex | Op::EndStreamPrimitive => self.modes.features |= Features::MULTIPLE_STREAMS,
            Op::SetMeshOutputsEXT => {
                for (&argument, count) in arguments.iter().zip([Count::Vertices, Count::Primitives]) {
                    let is_over = self
                        .program
                        .constant_integer(argument)
                        .zip(self.modes.count(count))
                        .is_some_and(|(given, most)| given > most.into());
                    if is_over {
                        self.offence(
                            Offence::TooManyMeshOutputs,
                            self.program.exprs[argument].span,
                            "this is more than the layout of the stage allows",
                        );
                    }
                }
            }
            _ if is_derivative(op) => self.require_derivatives(span),
            _ => {}
        }
    }

    /// Outside the fragment stage, a layout says which invocations are neighbours.
    fn require_derivatives(&mut self, span: Span) {
        let is_missing = Stages::WORK_GROUP.contains(self.config.stage)
            && self.modes.choice(Choice::DerivativeGroup).is_none()
            && !(self.config.stage == Stage::Compute && self.has(&[NV_compute_shader_derivatives], span));
        self.error_if(
            is_missing,
            span,
            "a derivative here needs 'derivative_group_quadsKHR' or 'derivative_group_linearKHR'",
        );
    }

    fn require_unconditional(&mut self, name: &str, span: Span) {
        let is_in_main =
            self.body.function.is_some_and(|function| self.program.functions[function].name == self.entry_point);
        let fault = match () {
            _ if self.body.branches > 0 => "cannot be in a branch or a loop",
            _ if !is_in_main => "must be in the entry point itself",
            _ if self.body.has_returned => "cannot follow a 'return'",
            _ => return,
        };
        self.error(span, format!("this call of '{name}' {fault}"));
    }

    fn require_declared(&mut self, location: ExprId, data: RayData) {
        let Some(number) = self.program.constant_integer(location) else { return };
        let mut declared = self.program.globals.iter().map(|&global| &self.program.variables[global].qualifiers);
        if !declared.any(|qualifiers| {
            data.is_held_by(qualifiers.storage) && qualifiers.layout.get(Slot::Location) == Some(number as u32)
        }) {
            self.error(
                self.program.exprs[location].span,
                format!("no {} is declared with 'layout(location = {number})'", data.name()),
            );
        }
    }

    fn check_interpolant(&mut self, interpolant: ExprId) {
        let program = &*self.program;
        let is_input = program.root(interpolant).is_some_and(|root| program.variables[root].storage() == Storage::In)
            && self.built_in_of(interpolant) != Some(spirv::BuiltIn::FragCoord);
        let selects_components = |part: ExprId| match program.exprs[part].kind {
            ExprKind::Index(base, _) => program.ty(base).is_vector(),
            kind => matches!(kind, ExprKind::Swizzle(..)),
        };
        let is_whole = self.version.at_least(440, crate::version::NEVER)
            || !program.access_path(interpolant).any(selects_components);
        self.error_if(
            !(is_input && is_whole),
            program.exprs[interpolant].span,
            "this must be an input of the shader, or an element of one",
        );
    }

    fn check_subgroup_call(&mut self, row: &Builtin, arguments: &[ExprId], span: Span) {
        if self.config.target.spirv < 3 {
            self.error(span, format!("'{}' needs SPIR-V 1.3", row.name))
                .missing("SPIR-V 1.3")
                .note("use '--target-env vulkan1.1' or later");
        }
        let contents =
            arguments.first().map_or(Contents::empty(), |&value| self.program.types.contents(self.program.ty(value)));
        for (_, extension) in SUBGROUP_TYPES.into_iter().filter(|row| contents.intersects(row.0)) {
            self.require_extension(&[extension], &format!("'{}' of this type", row.name), span);
        }
        let (Instruction::Group(ops, operation), Some(&last)) = (row.instruction, arguments.last()) else { return };
        let at = self.program.exprs[last].span;
        if operation == Some(GroupOperation::ClusteredReduce) {
            let is_valid = self.program.constant_integer(last).is_some_and(|size| (size as u32).is_power_of_two());
            self.error_if(!is_valid, at, "the size of a cluster must be a constant power of two");
        } else if matches!(ops.0[0], Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast) {
            self.error_if(
                self.config.target.spirv < 5 && !self.program.is_folded(last),
                at,
                "before SPIR-V 1.5 this argument must be constant",
            );
        }
    }

    fn check_atomic(&mut self, atomic: Atomic, arguments: &[ExprId], span: Span) {
        let target = arguments[0];
        let Some(scalar) = self.program.ty(target).component() else { return };
        if self.program.ty(target).is_scalar() && (scalar.is_float() || !matches!(atomic, Atomic::Load | Atomic::Store))
        {
            self.require_atomic_type(atomic, scalar, span);
        }
        let storage = self.program.root(target).map(|root| self.program.variables[root].storage());
        let is_shared = matches!(storage, Some(Storage::Buffer | Storage::Shared | Storage::TaskPayload))
            || self.program.is_behind_reference(target)
            || self
                .program
                .access_path(target)
                .any(|part| self.program.types.buffer_type(self.program.ty(part)) == Some(Storage::Buffer));
        self.error_if(
            !is_shared,
            self.program.exprs[target].span,
            "an atomic function needs a member of a buffer or a 'shared' variable",
        );
        if arguments.len() > 3 {
            self.check_atomic_semantics(atomic, arguments, span);
        }
    }

    pub(super) fn require_atomic_type(&mut self, atomic: Atomic, scalar: Scalar, span: Span) {
        let extension = match (scalar, atomic) {
            (Scalar::I32 | Scalar::U32, _) => return,
            (Scalar::I64 | Scalar::U64, _) if self.has(&[NV_shader_atomic_int64], span) => NV_shader_atomic_int64,
            (Scalar::I64 | Scalar::U64, _) => EXT_shader_atomic_int64,
            (Scalar::F16, _) | (_, Atomic::Min | Atomic::Max) => EXT_shader_atomic_float2,
            _ => EXT_shader_atomic_float,
        };
        self.require_extension(&[extension], &format!("this atomic function on '{}'", scalar.name()), span);
    }

    /// A function sees an image through its parameter, which must promise no less than the image does.
    pub(super) fn check_opaque_argument(&mut self, argument: ExprId, parameter: crate::hir::VariableId) {
        use crate::types::Flags;
        let (ty, span) = (self.program.ty(argument), self.program.exprs[argument].span);
        let base = self.program.types.base(ty);
        self.forbid_combined_sampler(argument);
        let Some(given) =
            self.program.declared_qualifiers(argument).filter(|_| base.image().is_some() || base.is_reference())
        else {
            return;
        };
        let wanted = &self.program.variables[parameter].qualifiers;
        let dropped = (given.flags & (Flags::MEMORY - Flags::RESTRICT)) - wanted.flags;
        let ignores_format = wanted.layout.format.is_none() && wanted.has(Flags::WRITE_ONLY)
            || given.layout.format.is_none() && given.has(Flags::WRITE_ONLY);
        let faults = [
            (
                !dropped.is_empty() && !base.is_reference(),
                "the parameter lacks a memory qualifier that this argument has",
            ),
            (
                given.layout.format != wanted.layout.format && !ignores_format,
                "the parameter and this argument must have the same format",
            ),
        ];
        self.error_if_any(&faults, span);
    }

    pub(super) fn forbid_combined_sampler(&mut self, expr: ExprId) {
        let crate::hir::Expr { kind, ty, span, .. } = self.program.exprs[expr];
        let is_combined = matches!(kind, ExprKind::Construct(_)) && ty.image().is_some();
        self.error_if(is_combined, span, "a texture and a sampler can only be combined in the call of a built-in");
    }
}
