//! Each vertex's inputs and outputs, as text.

use std::ops::Range;

use triptych_inputs::Frame;
use triptych_ir::reflect::Origin;
use triptych_spirv::Scalar;

use super::fate::Fate;
use super::raster::normalised;
use super::vertex::VertexShader;
use crate::code::{LANES, Mask};
use crate::machine::Machine;
use crate::trace::rounded;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexTable {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub rows: Vec<VertexRow>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VertexRow {
    pub vertex: u32,
    /// The inputs, and then the outputs.
    pub cells: Vec<String>,
    /// The pixel that it lands on, from the top left, or else what follows "It is".
    pub place: Result<[u32; 2], String>,
}

impl VertexShader {
    /// Those of some vertices of an instance.
    pub fn table(&self, frame: &Frame, vertices: Range<u32>, instance: u32) -> VertexTable {
        let bindings = self.setup.bindings.iter().zip(&self.attributes);
        let inputs =
            bindings.filter_map(|(it, first)| Some((&it.port.name, it.port.scalar, (*first)?, it.port.components)));
        let outputs =
            self.shader.targets.iter().map(|it| (&it.output.name, it.output.scalar, it.span.start, it.span.len));
        let (inputs, outputs) = (Vec::from_iter(inputs), Vec::from_iter(outputs));

        let mut machine = self.machine(frame);
        let mut budget = self.shader.step_budget;
        let mut rows = Vec::new();
        for batch in Vec::from_iter(vertices).chunks(LANES) {
            self.fill(&mut machine, std::array::from_fn(|lane| [batch[lane.min(batch.len() - 1)], instance]));
            _ = machine.run(machine.tile, Mask::MAX >> (LANES - batch.len()), budget, &mut ());
            budget = if machine.starved == 0 { budget } else { budget / 64 };
            for (lane, &vertex) in batch.iter().enumerate() {
                let cell = |&(_, scalar, first, count): &(_, Scalar, u32, u32)| {
                    let bits = (first..first + count).map(|register| machine.registers.get(register as usize, lane));
                    Vec::from_iter(bits.map(|bits| rounded(scalar, bits))).join(", ")
                };
                let cells = inputs.iter().chain(&outputs).map(cell).collect();
                rows.push(VertexRow { vertex, cells, place: self.place(&machine, lane, frame.size) });
            }
        }
        let [inputs, outputs] = [inputs, outputs].map(|columns| columns.into_iter().map(|it| it.0.clone()).collect());
        VertexTable { inputs, outputs, rows }
    }

    fn place(&self, machine: &Machine<'_>, lane: usize, size: [u32; 2]) -> Result<[u32; 2], String> {
        if machine.starved >> lane & 1 != 0 {
            return Err("in a loop that does not end".into());
        }
        let is_top_down = self.shader.reflection.entry_point.origin == Origin::UpperLeft;
        let position @ [x, y, _, w] = normalised(self.position_in(machine, lane), self.setup.convention, is_top_down);
        if let Some(fate) = Fate::all_of(position, is_top_down).next() {
            return Err(fate.phrase().into());
        }
        let pixel =
            |along: f64, side: u32| (((along / w + 1.0) / 2.0 * f64::from(side)) as u32).min(side.saturating_sub(1));
        Ok([pixel(x, size[0]), pixel(if is_top_down { y } else { -y }, size[1])])
    }
}
