//! Runs a vertex shader, with a vertex in each lane.

use std::array::from_fn;

use triptych_inputs::Frame;
use triptych_ir::reflect::{Class, Output};
use triptych_ir::{Module, Reflection};
use triptych_mesh::{Port, Setup, ports, reflect_vertex};
use triptych_scene::{Draw, Inputs, OnMesh};
use triptych_spirv::{BuiltIn, Op};

use crate::code::{BUFFER, LANES, Span};
use crate::fragment::Target;
use crate::machine::Machine;
use crate::pixel::Pixel;
use crate::{Error, Shader, Snapshot, Trace};

/// The most scalars that all vertices of a frame may give, which is 512 MiB.
const MAX_SCALARS: u64 = 1 << 26;

/// A vertex shader with its inputs and its mesh.
pub struct VertexShader {
    pub(super) shader: Shader,
    pub setup: Setup,
    pub(super) draw: Draw,
    /// The first register of each of the setup's bindings.
    pub(super) attributes: Vec<Option<u32>>,
    /// The registers that take the number of the vertex, and that of the instance.
    numbers: [Vec<u32>; 2],
    pub(super) position: Option<u32>,
    pub(super) point_size: Option<u32>,
    /// The registers whose values each vertex keeps: those of the wires, of the clip distances, and of the cull distances.
    pub(super) kept: Vec<Option<u32>>,
    pub(super) clip_distances: std::ops::Range<usize>,
    pub(super) cull_distances: std::ops::Range<usize>,
}

/// The first register of a port.
pub(super) fn register(shader: &Shader, port: &Port) -> Option<u32> {
    register_at(shader, [port.variable.number(), port.offset], port.components)
}

/// The first of so many registers, at a place in a variable.
pub(super) fn register_at(shader: &Shader, [variable, offset]: [u32; 2], count: u32) -> Option<u32> {
    let global = shader.code.globals.iter().find(|global| global.id.number() == variable)?;
    (global.address < BUFFER && offset.checked_add(count)? <= global.len).then(|| global.address as u32 + offset)
}

/// glslang declares every member of `gl_PerVertex`, whether or not the shader mentions it.
fn is_mentioned(module: &Module, reflection: &Reflection, port: &Port) -> bool {
    let Some(variable) = reflection.variable(port.variable) else { return false };
    if port.built_in.is_none() || variable.decorations.built_in.is_some() {
        return variable.used;
    }
    let mut uses = module.code().filter(|instruction| instruction.id(0) == Ok(port.variable));
    uses.any(|it| {
        it.op == Op::Store || it.id(1).ok().and_then(|index| module.constant_index(index)) == port.path.first().copied()
    })
}

impl VertexShader {
    pub(super) fn new(fragment: &Reflection, on_mesh: &OnMesh, inputs: &Inputs) -> Result<VertexShader, Error> {
        // An error's instruction is taken to be the fragment shader's.
        let in_vertex = |message: String| Error::of_module(format!("in the vertex shader, {message}"));
        let (module, reflection, constants) =
            reflect_vertex(&on_mesh.vertex, fragment.entry_point.origin, inputs).map_err(in_vertex)?;
        let setup = Setup::new(&reflection, fragment, on_mesh, inputs).map_err(Error::of_module)?;
        let plan = setup.plan(&reflection, inputs).map_err(Error::of_module)?;
        let mut shader = Shader::planned(&module, reflection, constants, plan).map_err(|it| in_vertex(it.message))?;
        shader.zeroed_globals = on_mesh.vertex.zeroed_globals;
        shader.stage_inputs.release(|_| true);

        let mut outputs = ports(&shader.reflection, Class::Output);
        outputs
            .retain(|port| port.built_in == Some(BuiltIn::Position) || is_mentioned(&module, &shader.reflection, port));
        outputs.sort_by_key(|port| port.built_in != Some(BuiltIn::Position));
        shader.targets = outputs.iter().filter_map(|port| target(&shader, port)).collect();
        let inputs = ports(&shader.reflection, Class::Input);
        let registers = |ports: &[Port], wanted: &[BuiltIn], components| -> Vec<u32> {
            let fits =
                |port: &&Port| port.built_in.is_some_and(|it| wanted.contains(&it)) && port.components == components;
            ports.iter().filter(fits).filter_map(|port| register(&shader, port)).collect()
        };

        let mut kept = Vec::from_iter(on_mesh.vertex.wires.iter().map(|wire| register_at(&shader, wire.output, 1)));
        let [clip_distances, cull_distances] = [BuiltIn::ClipDistance, BuiltIn::CullDistance].map(|built_in| {
            let first = kept.len();
            kept.extend(registers(&outputs, &[built_in], 1).into_iter().map(Some));
            first..kept.len()
        });
        let scalars = u64::from(setup.vertex_count) * u64::from(setup.instances) * (kept.len() as u64 + 3);
        if scalars > MAX_SCALARS {
            return Err(Error::of_module(format!(
                "the vertices would give {scalars} numbers, and the CPU holds {MAX_SCALARS}"
            )));
        }
        Ok(VertexShader {
            attributes: setup.bindings.iter().map(|binding| register(&shader, &binding.port)).collect(),
            numbers: [
                registers(&inputs, &[BuiltIn::VertexIndex, BuiltIn::VertexId], 1),
                registers(&inputs, &[BuiltIn::InstanceIndex, BuiltIn::InstanceId], 1),
            ],
            position: registers(&outputs, &[BuiltIn::Position], 4).pop(),
            point_size: registers(&outputs, &[BuiltIn::PointSize], 1).pop(),
            kept,
            clip_distances,
            cull_distances,
            draw: on_mesh.draw.clone(),
            setup,
            shader,
        })
    }

    pub(super) fn machine(&self, frame: &Frame) -> Machine<'_> {
        Machine::at_start(&self.shader, &self.shader.code, frame)
    }

    /// Gives each lane the inputs of a vertex and an instance.
    pub(super) fn fill(&self, machine: &mut Machine<'_>, lanes: [[u32; 2]; LANES]) {
        for (binding, first) in self.setup.bindings.iter().zip(&self.attributes) {
            let Some(first) = *first else { continue };
            let values = lanes.map(|[vertex, instance]| self.setup.attribute(binding, vertex, instance));
            for component in 0..binding.port.components.min(4) as usize {
                machine.registers.set_row(first as usize + component, values.map(|value| value[component]));
            }
        }
        for (which, registers) in self.numbers.iter().enumerate() {
            for register in registers {
                machine.registers.set_row(*register as usize, lanes.map(|numbers| numbers[which].into()));
            }
        }
    }

    /// `gl_Position` as the shader left it.
    pub(super) fn position_in(&self, machine: &Machine<'_>, lane: usize) -> [f32; 4] {
        let read =
            |first: u32| from_fn(|axis| f32::from_bits(machine.registers.get(first as usize + axis, lane) as u32));
        self.position.map_or([0.0; 4], read)
    }

    fn alone(&self, frame: &Frame, vertex: [u32; 2]) -> Pixel<'_> {
        let mut machine = self.machine(frame);
        self.fill(&mut machine, [vertex; LANES]);
        Pixel::alone(machine)
    }

    /// The run of a vertex of an instance, as if it were the first of its frame, and the state at its end.
    pub fn trace(&self, frame: &Frame, vertex: [u32; 2]) -> (Trace, Snapshot) {
        self.shader.trace_of(&|| self.alone(frame, vertex))
    }

    pub fn snapshot(&self, frame: &Frame, vertex: [u32; 2], step: u32) -> Snapshot {
        self.shader.snapshot_of(self.alone(frame, vertex), step)
    }
}

impl Shader {
    /// Gives a vertex so many steps in place of [`crate::STEP_BUDGET`].
    pub fn set_vertex_budget(&mut self, steps: u64) {
        if let Some(mesh) = &mut self.mesh {
            mesh.vertex.shader.step_budget = steps;
        }
    }
}

fn target(shader: &Shader, port: &Port) -> Option<Target> {
    let Port { variable, scalar, components, .. } = *port;
    let (name, path) = (port.name.clone(), port.path.clone());
    let output = Output { name, variable, path, offset: port.offset.into(), scalar, components, is_drawn: false };
    Some(Target { output, span: Span { start: register(shader, port)?, len: components } })
}
