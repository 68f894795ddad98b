//! A SPIR-V module in a form that passes can edit: one entry point, and none of the original's decorations.

mod builder;
mod instruction;
mod read;
mod types;
#[cfg(test)]
mod write;

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op, Scalar, StorageClass};

pub use builder::Builder;
pub use instruction::{Block, Function, Instruction};
pub use types::Type;

#[derive(Clone, Default)]
pub struct Module {
    /// The entry point's function.
    pub entry: Id,
    /// The id that imports GLSL.std.450.
    pub glsl: Id,
    /// The names of the other imported instruction sets.
    pub imports: FxHashMap<Id, String>,
    pub names: FxHashMap<Id, String>,
    /// The binding of each resource, and the location of each output, that a pass has added.
    pub bindings: FxHashMap<Id, u32>,
    pub functions: Vec<Function>,
    /// Types, constants and variables.
    globals: FxHashMap<Id, Instruction>,
    /// Types and constants by their opcode, type and arguments.
    interned: FxHashMap<Vec<u32>, Id>,
    /// The type of each id; its length is the bound on ids.
    value_types: Vec<Id>,
    states: [Id; State::COUNT],
}

/// The variables through which the passes' rewrites work together.
#[derive(Clone, Copy)]
pub enum State {
    /// An `int`: the loop iterations that are left.
    Fuel,
    /// A `bool`.
    Discarded,
    /// A `vec2`: `gl_FragCoord.xy`, with pixel centres at halves.
    Position,
    /// A `uint`: the sample that is being shaded.
    Sample,
    /// A uniform `uvec4[2]`: [`crate::FrameHeader`].
    Frame,
    /// A runtime array of `uvec4` in a storage block: the texels of all storage images.
    Texels,
}

impl State {
    const COUNT: usize = State::Texels as usize + 1;
}

static NOTHING: Instruction = Instruction::new(Op::Nop, 0, 0, Vec::new());

impl Module {
    /// A new id for a value of the type, or with 0 for anything else.
    pub fn fresh(&mut self, ty: Id) -> Id {
        self.value_types.push(ty);
        self.value_types.len() as Id - 1
    }

    pub fn type_of(&self, value: Id) -> Id {
        self.value_types.get(value as usize).copied().unwrap_or(0)
    }

    pub fn set_type(&mut self, value: Id, ty: Id) {
        if let Some(slot) = self.value_types.get_mut(value as usize).filter(|_| value != 0) {
            *slot = ty;
        }
    }

    /// The type, constant or global variable that `id` names, or else a `Nop`.
    pub fn global(&self, id: Id) -> &Instruction {
        self.globals.get(&id).unwrap_or(&NOTHING)
    }

    /// The ids of the globals that `wanted` accepts, in ascending order.
    pub fn find_globals(&self, wanted: &dyn Fn(&Instruction) -> bool) -> Vec<Id> {
        (1..self.value_types.len() as Id).filter(|id| self.globals.get(id).is_some_and(wanted)).collect()
    }

    /// Adds a global, or replaces the one with its id.
    pub fn set_global(&mut self, instruction: Instruction) {
        self.remove_global(instruction.id);
        self.set_type(instruction.id, instruction.ty);
        self.globals.insert(instruction.id, instruction);
    }

    pub fn remove_global(&mut self, id: Id) {
        if let Some(key) = self.globals.remove(&id).map(|old| key(old.op, old.ty, &old.args))
            && self.interned.get(&key) == Some(&id)
        {
            self.interned.remove(&key);
        }
    }

    pub fn add_global(&mut self, op: Op, ty: Id, args: &[u32]) -> Id {
        let id = self.fresh(ty);
        self.globals.insert(id, Instruction::new(op, ty, id, args.to_vec()));
        id
    }

    /// A type or a constant, which is declared unless it has been.
    pub fn intern(&mut self, op: Op, ty: Id, args: &[u32]) -> Id {
        let key = key(op, ty, args);
        self.interned.get(&key).copied().unwrap_or_else(|| {
            let id = self.add_global(op, ty, args);
            self.interned.insert(key, id);
            id
        })
    }

    pub fn add_variable(&mut self, name: &str, class: StorageClass, ty: Id) -> Id {
        let pointer = self.pointer_type(class, ty);
        let id = self.add_global(Op::Variable, pointer, &[class as u32]);
        self.names.insert(id, name.into());
        id
    }

    /// The state's variable, if a pass has asked for it.
    pub fn existing_state(&self, state: State) -> Option<Id> {
        Some(self.states[state as usize]).filter(|id| self.globals.contains_key(id))
    }

    pub fn state(&mut self, state: State) -> Id {
        if let Some(id) = self.existing_state(state) {
            return id;
        }
        let uvec4 = self.vector_type(Scalar::U32, 4);
        let (name, class, ty) = match state {
            State::Fuel => ("fuel", StorageClass::Private, self.scalar_type(Scalar::I32)),
            State::Discarded => ("discarded", StorageClass::Private, self.scalar_type(Scalar::BOOL)),
            State::Position => ("position", StorageClass::Private, self.vector_type(Scalar::F32, 2)),
            State::Sample => ("sample", StorageClass::Private, self.scalar_type(Scalar::U32)),
            State::Frame => ("frame", StorageClass::UniformConstant, self.array_type(uvec4, 2)),
            State::Texels => {
                let array = self.add_global(Op::TypeRuntimeArray, 0, &[uvec4]);
                ("texels", StorageClass::StorageBuffer, self.add_global(Op::TypeStruct, 0, &[array]))
            }
        };
        self.states[state as usize] = self.add_variable(name, class, ty);
        self.states[state as usize]
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.functions.iter().flat_map(Function::instructions)
    }
}

fn key(op: Op, ty: Id, args: &[u32]) -> Vec<u32> {
    [&[op as u32, ty], args].concat()
}
