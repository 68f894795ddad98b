//! What only a whole stage can settle: its required layouts, its defaults and its strides.

use spirv::ExecutionMode as Mode;

use super::Linker;
use crate::config::Stage;
use crate::extension::Extension::{NV_geometry_shader_passthrough, NV_push_constant_bank};
use crate::hir::{Choice, Count, Variable, XFB_BUFFERS};
use crate::types::layout::round_up;
use crate::types::{Flags, Slot, Storage};

impl Linker<'_> {
    pub(super) fn complete_stage(&mut self) {
        self.default_to_input_primitive();
        self.require_layouts();

        self.check_globals();
        self.settle_strides();
        let modes = &mut self.program.modes;
        match self.config.stage {
            Stage::Fragment => {
                _ = modes.choose(
                    Choice::Origin,
                    if self.config.dialect.is_vulkan() { Mode::OriginUpperLeft } else { Mode::OriginLowerLeft },
                )
            }
            Stage::TessEvaluation => {
                modes.choose(Choice::Spacing, Mode::SpacingEqual);
                modes.choose(Choice::VertexOrder, Mode::VertexOrderCcw);
            }
            _ => {}
        }
    }

    /// A geometry shader that passes its primitive on need not say what it makes.
    fn default_to_input_primitive(&mut self) {
        let modes = &mut self.program.modes;
        let Some(vertices) =
            modes.input_vertices().filter(|_| self.program.extensions.contains(NV_geometry_shader_passthrough))
        else {
            return;
        };
        if let Some(&primitive) =
            [Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip].get(vertices as usize - 1)
        {
            modes.choose(Choice::OutputPrimitive, primitive);
            modes.set_count(Count::Vertices, vertices);
        }
    }

    fn require_layouts(&mut self) {
        let modes = self.program.modes;
        let (lacks, lacks_count) = (|choice| modes.choice(choice).is_none(), |count| modes.count(count).is_none());
        let (input, output) = (lacks(Choice::InputPrimitive), lacks(Choice::OutputPrimitive));
        let vertices = (lacks_count(Count::Vertices), "'layout(max_vertices = …) out;'");
        let required: &[(bool, &str)] = match self.config.stage {
            Stage::TessControl => &[(vertices.0, "'layout(vertices = …) out;'")],
            Stage::TessEvaluation => &[(input, "an input primitive, such as 'layout(triangles) in;'")],
            Stage::Geometry => &[
                (input, "an input primitive, such as 'layout(triangles) in;'"),
                (output, "an output primitive, such as 'layout(triangle_strip) out;'"),
                vertices,
            ],
            Stage::Mesh => &[
                (output, "an output primitive, such as 'layout(triangles) out;'"),
                vertices,
                (lacks_count(Count::Primitives), "'layout(max_primitives = …) out;'"),
            ],
            Stage::Fragment => &[(
                !lacks(Choice::PostDepthCoverage) && lacks(Choice::EarlyTests),
                "'early_fragment_tests' with 'post_depth_coverage'",
            )],
            _ => &[],
        };
        for (_, what) in required.iter().filter(|row| row.0) {
            self.error(format_args!("it needs {what}"));
        }
        let [x, y, z] = modes.local_size();
        match modes.choice(Choice::DerivativeGroup).filter(|_| !modes.has_local_size_ids()) {
            Some(Mode::DerivativeGroupQuadsKHR) if x % 2 + y % 2 != 0 => {
                _ = self.error("derivatives in quads need even local sizes in x and y")
            }
            Some(Mode::DerivativeGroupLinearKHR) if x * y * z % 4 != 0 => {
                _ = self.error("linear derivatives need a work group whose size is a multiple of 4")
            }
            _ => {}
        }
    }

    fn check_globals(&mut self) {
        let program = &*self.program;
        let own = || program.globals.iter().copied().filter(|&global| !program.variables[global].is_built_in);
        let second =
            |is_one: &dyn Fn(&Variable) -> bool| own().filter(|&global| is_one(&program.variables[global])).nth(1);
        let uses = |name: &str| {
            program.variables.iter().find(|(_, variable)| {
                variable.is_built_in
                    && variable.is_used
                    && variable.name == self.names.get(name)
                    && variable.name.is_some()
            })
        };
        let (color, data) = (uses("gl_FragColor").map(|found| found.0), uses("gl_FragData").map(|found| found.0));
        let is_output = |variable: &Variable| variable.storage() == Storage::Out;
        let writes_own = own().any(|global| is_output(&program.variables[global]) && program.variables[global].is_used);
        let is_es_fragment =
            self.config.stage == Stage::Fragment && program.version.is_some_and(|version| version.is_es());
        let unlocated = own().find(|&global| {
            is_output(&program.variables[global]) && !program.variables[global].qualifiers.layout.has(Slot::Location)
        });
        let shared = |is_block| {
            own().find(|&global| {
                program.variables[global].storage() == Storage::Shared
                    && program.types.is_block(program.variables[global].ty) == is_block
            })
        };
        let faults = [
            (
                second(&|variable| variable.qualifiers.has(Flags::PUSH_CONSTANT))
                    .filter(|_| !program.extensions.contains(NV_push_constant_bank)),
                "a stage can have only one block of push constants",
            ),
            (
                second(&|variable| variable.qualifiers.has(Flags::SHADER_RECORD)),
                "a stage can have only one shader record",
            ),
            (
                second(&|variable| {
                    variable.storage() == Storage::TaskPayload || variable.qualifiers.has(Flags::PER_TASK)
                }),
                "a stage can have only one task payload",
            ),
            (
                second(&|variable| variable.storage() == Storage::IncomingPayload),
                "a stage can have only one incoming payload",
            ),
            (
                second(&|variable| variable.storage() == Storage::IncomingCallableData),
                "a stage can have only one incoming callable data",
            ),
            (
                second(&|variable| variable.storage() == Storage::HitAttribute),
                "a stage can have only one hit attribute",
            ),
            (shared(true).and(shared(false)), "'shared' variables cannot be both in blocks and outside them"),
            (color.and(data), "a shader cannot use both 'gl_FragColor' and 'gl_FragData'"),
            (
                color.or(data).filter(|_| writes_own),
                "a shader cannot use 'gl_FragColor' or 'gl_FragData' as well as outputs of its own",
            ),
            (
                unlocated.filter(|_| is_es_fragment && second(&is_output).is_some()),
                "in ESSL, where there are several fragment outputs, each needs a location",
            ),
        ];
        for (variable, message) in faults {
            variable.map(|variable| self.error_at(variable, message));
        }
    }

    /// A transform feedback buffer without a stride gets the smallest that holds its outputs.
    fn settle_strides(&mut self) {
        let program = &*self.program;
        let mut extents = [(0, 1); XFB_BUFFERS];
        for variable in program.globals.iter().map(|&global| &program.variables[global]) {
            let members = program
                .types
                .members(program.types.base(variable.ty))
                .iter()
                .map(|member| (member.ty, &member.qualifiers.layout));
            for (ty, layout) in members.chain([(variable.ty, &variable.qualifiers.layout)]) {
                let Some((buffer, offset)) = layout.get(Slot::XfbBuffer).zip(layout.get(Slot::XfbOffset)) else {
                    continue;
                };
                let (extent, (end, alignment)) = (program.types.capture_extent(ty), &mut extents[buffer as usize]);
                (*end, *alignment) = (offset.saturating_add(extent.size).max(*end), extent.alignment.max(*alignment));
            }
        }
        let most = 4 * self.resources.limit("gl_MaxTransformFeedbackInterleavedComponents");
        for (buffer, (end, alignment)) in extents.into_iter().enumerate() {
            let needed = round_up(end, alignment);
            let fault = match *self.program.modes.xfb_strides[buffer].get_or_insert(needed) {
                stride if stride < needed => format!("at least {needed}"),
                stride if stride % alignment != 0 => format!("a multiple of {alignment}"),
                stride if stride > most => format!("at most {most}"),
                _ => continue,
            };
            self.error(format_args!("the stride of transform feedback buffer {buffer} must be {fault}"));
        }
    }
}
