//! A fragment shader on a mesh: its vertex shader, and a rasteriser between the two.
//!
//! All vertices run once for a frame, which gives a [`Raster`]. Each primitive is then clipped and cut into triangles for
//! the strips that it touches, and each tile runs its fragments in their order.

mod clip;
mod coverage;
mod fate;
mod layers;
mod piece;
mod raster;
mod table;
mod vertex;

use std::sync::{Arc, Mutex, PoisonError};

use triptych_inputs::{Frame, Plan};
use triptych_ir::reflect::{Class, Constants};
use triptych_ir::{Module, Reflection};
use triptych_mesh::ports;
use triptych_scene::{Blend, Inputs};
use triptych_spirv::{BuiltIn, Op, OpClass};

pub use coverage::{Coverage, Covering};
pub use layers::{Layers, Strip, blend};
pub use table::{VertexRow, VertexTable};
pub use vertex::VertexShader;

use crate::fragment::Tile;
use crate::machine::Machine;
use crate::{Error, Shader};
use coverage::Wiring;
use raster::Raster;

pub struct OnMesh {
    vertex: VertexShader,
    wiring: Arc<Wiring>,
    /// The register of `gl_FragDepth`.
    written_depth: Option<u32>,
    /// Whether only the nearest fragment of a pixel need run: none discards, blends, sets its depth or writes to memory.
    is_opaque: bool,
    /// That of the latest frame.
    raster: Mutex<Option<(Frame, Arc<Raster>)>>,
}

impl Shader {
    pub(crate) fn on_mesh(
        module: &Module,
        reflection: Reflection,
        constants: Constants,
        on_mesh: &triptych_scene::OnMesh,
        inputs: &Inputs,
    ) -> Result<Shader, Error> {
        let vertex = VertexShader::new(&reflection, on_mesh, inputs)?;
        let plan = vertex.setup.plan(&reflection, inputs).map_err(Error::of_module)?;
        let mut shader = Shader::planned(module, reflection, constants, plan)?;
        let wiring = Wiring::new(&shader, &vertex, &on_mesh.vertex.wires);
        shader.stage_inputs.release(|register| wiring.fills(register));
        let depth =
            ports(&shader.reflection, Class::Output).into_iter().find(|it| it.built_in == Some(BuiltIn::FragDepth));
        let depth =
            depth.filter(|port| shader.reflection.variable(port.variable).is_some_and(|variable| variable.used));
        let written_depth = depth.and_then(|port| vertex::register(&shader, &port));
        let is_opaque = on_mesh.draw.blend == Blend::Off
            && written_depth.is_none()
            && shader.code.sample_mask.is_none()
            && !may_discard_or_write(module, &shader.reflection);
        let raster = Mutex::new(None);
        shader.mesh = Some(Box::new(OnMesh { vertex, wiring: Arc::new(wiring), written_depth, is_opaque, raster }));
        Ok(shader)
    }

    /// `None` unless it is on a mesh.
    pub fn vertex_shader(&self) -> Option<&VertexShader> {
        self.mesh.as_ref().map(|mesh| &mesh.vertex)
    }

    /// A sentence on why no primitive of its mesh reaches the picture. `None` if one does.
    pub fn why_nothing_lands(&self, frame: &Frame) -> Option<String> {
        self.mesh.as_ref()?.raster(frame).why_nothing_lands()
    }
}

fn may_discard_or_write(module: &Module, reflection: &Reflection) -> bool {
    let has_effect = |op: Op| {
        matches!(op, Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation | Op::ImageWrite)
            || op.class() == OpClass::Atomic
    };
    module.code().any(|instruction| has_effect(instruction.op))
        || reflection.variables_of(Class::StorageBuffer).any(|block| block.used)
}

impl OnMesh {
    /// Gives the vertex shader other inputs, and gives the fragment shader's.
    pub fn feed(&mut self, fragment: &Reflection, inputs: &Inputs) -> Result<Plan, Error> {
        let plan = |reflection| self.vertex.setup.plan(reflection, inputs).map_err(Error::of_module);
        let (of_vertex, of_fragment) = (plan(&self.vertex.shader.reflection)?, plan(fragment)?);
        self.vertex.shader.take_plan(of_vertex);
        self.raster = Mutex::new(None);
        Ok(of_fragment)
    }

    pub fn raster(&self, frame: &Frame) -> Arc<Raster> {
        let mut latest = self.raster.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest.take().filter(|(made_for, _)| made_for == frame);
        latest.insert(known.unwrap_or_else(|| (*frame, Arc::new(Raster::new(&self.vertex, frame))))).1.clone()
    }

    /// Gives the machine the fragment that is drawn last at a pixel, or else the last that is discarded or never ends.
    pub fn choose_fragment(&self, machine: &mut Machine<'_>, frame: &Frame, tile: Tile, lane: usize) {
        let mut layers = Layers::new(self, &Strip::new(self.raster(frame), tile.corner[1]), tile, 1 << lane);
        if self.is_opaque {
            layers.begin_next(machine);
            return;
        }
        let mut chosen = None;
        let mut is_any_drawn = false;
        while let Some(mask) = layers.begin_next(machine) {
            let before = machine.memory.clone();
            _ = machine.run(tile, mask, machine.shader.step_budget, &mut ());
            let is_drawn = layers.end(machine) != 0;
            let is_endless = machine.starved & mask != 0;
            is_any_drawn |= is_drawn;
            if is_drawn || is_endless || !is_any_drawn {
                chosen = Some((machine.coverage.take(), before));
            }
            if is_endless {
                break;
            }
        }
        if let Some((coverage, memory)) = chosen {
            machine.coverage = coverage;
            machine.memory = memory;
        }
    }
}
