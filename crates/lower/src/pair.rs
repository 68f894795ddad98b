//! Lowers a vertex shader and the fragment shader that it feeds. The passes are those of any shader, but for `interface`.
//!
//! The fragment shader's bindings are in group 0, and the vertex shader's in group 1. Attributes come from a table of slots
//! in group 2, which leaves no limit on their number or type. Its first slot says whether points are drawn, each as six
//! vertices. Then there is one for each attribute's port: the slot of its first value, and how many slots lie between
//! vertices and between instances.
//!
//! | Shader | Entry point | Is for |
//! |---|---|---|
//! | Vertex | `main` | Drawing |
//! | Vertex | `check` | Finding the vertices whose loops are cut short, as points |
//! | Fragment | `main` | The two targets of any fragment shader |
//! | Fragment | `blended` | Two targets that can be blended: the colour, and whether a loop was cut short |

use triptych_ir::Id;
use triptych_mesh::{reads_point_coordinate, reflect_vertex};
use triptych_scene::{Inputs, VertexStage};

use crate::error::{Error, Result};
use crate::passes::interface::on_mesh::{Varyings, fragment, vertex};
use crate::passes::{self, Lowering};
use crate::wgsl::{self, Wrapper};
use crate::{Options, Program};

pub const VERTEX_GROUP: u32 = 1;
pub const ATTRIBUTE_GROUP: u32 = 2;

/// As [`crate::lower_specialized`]. The mesh, its attributes and how it is drawn can change without lowering again.
pub fn lower(stage: &VertexStage, words: &[u32], options: &Options, inputs: &Inputs) -> Result<Program> {
    let lowering = Lowering::new(words, options.show.and_then(Id::new), inputs)?;
    let varyings = Varyings::new(&stage.wires, reads_point_coordinate(&lowering.program.reflection))?;
    let mut program = run(lowering, Wrapper::FRAGMENT, &|lowering| fragment::run(lowering, &varyings))?;
    // An error's instruction is taken to be the fragment shader's.
    let vertex = lower_vertex(stage, &program, &varyings, inputs).map_err(|error| Error {
        instruction: None,
        message: format!("In the vertex shader: {}", error.message),
        ..error
    })?;
    program.has_loops |= vertex.has_loops;
    program.vertex = Some(Box::new(vertex));
    Ok(program)
}

fn lower_vertex(stage: &VertexStage, fragment: &Program, varyings: &Varyings, inputs: &Inputs) -> Result<Program> {
    let origin = fragment.reflection.entry_point.origin;
    let (module, reflection, _) = reflect_vertex(stage, origin, inputs).map_err(Error::invalid)?;
    let lowering = Lowering::of_any_stage(module, reflection, None, inputs)?;
    let mut program = run(lowering, Wrapper::VERTEX, &|lowering| vertex::run(lowering, varyings, stage.convention))?;
    if program.storage.is_some() {
        return Err(Error::lacks("writes to memory in this stage"));
    }
    for text in [&mut program.wgsl].into_iter().chain(&mut program.wgsl_for_webgl) {
        *text = text.replace("@group(0)", &format!("@group({VERTEX_GROUP})"));
    }
    Ok(program)
}

fn run(
    mut lowering: Lowering<'_>,
    wrapper: Wrapper,
    interface: &dyn Fn(&mut Lowering<'_>) -> Result<()>,
) -> Result<Program> {
    lowering.wrapper = wrapper;
    for (name, pass) in passes::ALL {
        let pass = if *name == "interface" { interface } else { pass };
        pass(&mut lowering)?;
    }
    lowering.program.wgsl = wgsl::write(&lowering.module, lowering.entry, &lowering.program.units, wrapper)?;
    Ok(lowering.program)
}
