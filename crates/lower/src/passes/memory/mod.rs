//! Puts all that comes from outside into two buffers: uniforms, blocks, push constants and stage inputs into one that
//! is only read, and storage blocks and atomic counters into one that is written. Pointers into them become
//! addresses, and each load reads just its own slots. That ends all trouble with layouts, `bool`s and loose uniforms.

mod access;
mod layout;

use rustc_hash::FxHashMap;
use triptych_spirv::reflect::Class;
use triptych_spirv::{GlslStd450Op as Glsl, Id, Op, Scalar, StorageClass};

use super::interface::sample_position;
use super::{atomics, unsupported};
use crate::error::{Error, Result};
use crate::ir::{Builder, Instruction, Module, State};
use crate::{Buffer, FrameHeader, Program, Region, binding};
use access::{Address, Memory, Space};
use layout::Layout;

/// 32 MiB.
const MAX_SLOTS: u32 = 1 << 21;
/// A load or store of a whole aggregate is spelled out slot by slot.
const MAX_SLOTS_AT_ONCE: u32 = 1 << 14;

pub fn run(module: &mut Module, program: &mut Program) -> Result<()> {
    let mut layout = Layout::new(&program.reflection);
    let mut addresses = FxHashMap::default();
    let is_written = module.instructions().any(|instruction| {
        let is_outside = module.pointer(instruction.arg(0)).is_some_and(|pointer| is_external(pointer.0));
        atomics::is_atomic(instruction) || (instruction.op == Op::Store && is_outside)
    });
    let (mut constants, mut storage) = (Buffer { slots: FrameHeader::SLOTS, regions: Vec::new() }, Buffer::default());
    let [frame, texels] = [State::Frame, State::Texels].map(|state| module.state(state));
    let is_input = |global: &Instruction| module.pointer(global.id).is_some_and(|pointer| is_external(pointer.0));
    let inputs = module.find_globals(&|global| is_input(global) && !module.bindings.contains_key(&global.id));
    for &id in inputs.iter().filter(|id| ![frame, texels].contains(id)) {
        let (ty, class) = (module.pointee(id), program.reflection.variable(id).map(|variable| variable.class));
        let slots = layout.slots(module, ty);
        let (buffer, space, copies) = match class {
            Some(Class::StorageBuffer | Class::AtomicCounter) if is_written => (&mut storage, Space::Storage, 1),
            Some(Class::Input) => (&mut constants, Space::Varying(slots), 3),
            _ => (&mut constants, Space::Constants, 1),
        };
        let mut region = Region { id, start: buffer.slots, cells: Vec::new(), is_varying: copies == 3 };
        buffer.slots = buffer.slots.saturating_add(slots.saturating_mul(copies));
        if buffer.slots > MAX_SLOTS {
            return Err(Error::lacks("room for inputs of this size"));
        }
        layout.add_cells(module, ty, &mut region.cells);
        addresses.insert(id, start(space, region.start, ty));
        buffer.regions.push(region);
    }
    addresses.insert(frame, start(Space::Constants, 0, module.pointee(frame)));
    addresses.insert(texels, start(Space::Texels, storage.slots, module.pointee(texels)));

    let memory = Memory { layout, constants: declare_constants(module, constants.slots), storage: 0 };
    let memory = Memory { storage: if is_written { declare_storage(module) } else { 0 }, ..memory };
    pass_addresses(module, &mut addresses, is_written);
    let mut rewriter = Rewriter { memory, addresses, frame };
    module.rewrite(&mut |builder, instruction| rewriter.rewrite(builder, instruction))?;
    inputs.into_iter().for_each(|id| module.remove_global(id));
    (program.constants, program.storage) = (constants, is_written.then_some(storage));
    Ok(())
}

fn is_external(class: StorageClass) -> bool {
    use StorageClass::*;
    matches!(class, UniformConstant | Uniform | PushConstant | StorageBuffer | AtomicCounter | Input)
}

fn start(space: Space, slot: u32, ty: Id) -> Address {
    Address { space, slot, dynamic: None, component: None, ty }
}

fn declare_constants(module: &mut Module, slots: u32) -> Id {
    let slot = module.vector_type(Scalar::U32, 4);
    let array = module.array_type(slot, slots);
    let class = if slots > Buffer::UNIFORM_SLOTS { StorageClass::StorageBuffer } else { StorageClass::Uniform };
    declare_block(module, "constants", class, array, binding::CONSTANTS)
}

fn declare_storage(module: &mut Module) -> Id {
    let word = module.scalar_type(Scalar::U32);
    let array = module.add_global(Op::TypeRuntimeArray, 0, &[word]);
    declare_block(module, "storage", StorageClass::StorageBuffer, array, binding::STORAGE)
}

fn declare_block(module: &mut Module, name: &str, class: StorageClass, array: Id, binding: u32) -> Id {
    let block = module.add_global(Op::TypeStruct, 0, &[array]);
    let variable = module.add_variable(name, class, block);
    module.bindings.insert(variable, binding);
    variable
}

/// Makes a `uint` of each parameter that pointed into a buffer.
fn pass_addresses(module: &mut Module, addresses: &mut FxHashMap<Id, Address>, is_written: bool) {
    let (uint, mut functions) = (module.scalar_type(Scalar::U32), std::mem::take(&mut module.functions));
    for parameter in functions.iter_mut().flat_map(|function| &mut function.parameters) {
        if let Some((class, ty)) = module.pointer(parameter.id).filter(|pointer| is_external(pointer.0)) {
            let is_storage = is_written && matches!(class, StorageClass::StorageBuffer | StorageClass::AtomicCounter);
            let address = start(if is_storage { Space::Storage } else { Space::Constants }, 0, ty);
            addresses.insert(parameter.id, Address { dynamic: Some(parameter.id), ..address });
            parameter.ty = uint;
            module.set_type(parameter.id, uint);
        }
    }
    module.functions = functions;
}

struct Rewriter<'a> {
    memory: Memory<'a>,
    addresses: FxHashMap<Id, Address>,
    frame: Id,
}

impl Rewriter<'_> {
    fn rewrite(&mut self, builder: &mut Builder<'_>, mut instruction: Instruction) -> Result<()> {
        if instruction.op == Op::ExtInst && instruction.arg(0) == builder.glsl {
            return self.extended(builder, instruction);
        }
        if instruction.op == Op::FunctionCall {
            instruction.replace_ids(&mut |id| {
                self.addresses.get(&id).map_or(id, |address| self.memory.slot(builder, *address))
            });
        }
        let first = instruction.ids().next().and_then(|id| self.addresses.get(&id));
        let Some(&address) = first else {
            builder.keep(instruction);
            return Ok(());
        };
        if matches!(instruction.op, Op::Load | Op::Store)
            && self.memory.layout.slots(builder, address.ty) > MAX_SLOTS_AT_ONCE
        {
            return Err(Error::lacks("room for a copy of this size"));
        }
        let is_writable = matches!(address.space, Space::Storage | Space::Texels);
        match instruction.op {
            Op::AccessChain | Op::CopyObject => {
                let part = instruction
                    .args_from(1)
                    .iter()
                    .fold(address, |whole, index| self.memory.step(builder, whole, *index));
                self.addresses.insert(instruction.id, part);
            }
            Op::Load => self.load(builder, instruction.id, address, None),
            Op::ArrayLength => {
                let length = self.memory.layout.part_count(builder, builder.part_type(address.ty, instruction.arg(1)));
                let length = builder.uint(length);
                builder.define(instruction.id, length);
            }
            Op::Store if is_writable => {
                unless_discarded(builder, &mut |builder| self.memory.store(builder, address, instruction.arg(1)));
            }
            _ if is_writable && atomics::is_atomic(&instruction) => {
                let result = (instruction.ty != 0).then(|| builder.local(instruction.ty));
                unless_discarded(builder, &mut |builder| {
                    let word = self.memory.word(builder, address, 0);
                    if let Some((old, result)) = atomics::apply(builder, &instruction, word).zip(result) {
                        builder.store(result, old);
                    }
                });
                if let Some(old) = result.map(|result| builder.load(result)) {
                    builder.define(instruction.id, old);
                }
            }
            _ => return Err(unsupported(&instruction)),
        }
        Ok(())
    }

    /// `within` is where in the pixel a varying is taken, if not at the position.
    fn load(&mut self, builder: &mut Builder<'_>, id: Id, address: Address, within: Option<Id>) {
        let place = if matches!(address.space, Space::Varying(_)) { self.place(builder, within) } else { 0 };
        let value = self.memory.load(builder, address, place);
        builder.define(id, value);
    }

    fn place(&mut self, builder: &mut Builder<'_>, within: Option<Id>) -> Id {
        let mut position = builder.get(State::Position);
        if let Some(within) = within {
            let corner = builder.glsl(Glsl::Floor, &[position]);
            position = builder.op(Op::FAdd, &[corner, within]);
        }
        let ty = builder.vector_type(Scalar::U32, 2);
        let size = self.memory.load(builder, Address { ty, ..self.addresses[&self.frame] }, 0);
        let size = builder.convert(size, Scalar::F32);
        builder.op(Op::FDiv, &[position, size])
    }

    fn extended(&mut self, builder: &mut Builder<'_>, instruction: Instruction) -> Result<()> {
        let (pointer, operand) = (instruction.arg(2), instruction.arg(3));
        let centre = builder.constant(Scalar::F32, 2, 0.5f32.to_bits());
        let within = match Glsl::from_u32(instruction.arg(1)) {
            Some(Glsl::InterpolateAtCentroid) => centre,
            Some(Glsl::InterpolateAtSample) => sample_position(builder, operand),
            Some(Glsl::InterpolateAtOffset) => builder.op(Op::FAdd, &[centre, operand]),
            // `Modf` and `Frexp` may write their second result straight into a buffer.
            _ if self.addresses.contains_key(&operand) => {
                let local = builder.local(builder.pointee(operand));
                builder.keep(Instruction { args: [&instruction.args[..3], &[local]].concat(), ..instruction });
                let store = vec![operand, builder.load(local)];
                return self.rewrite(builder, Instruction::new(Op::Store, 0, 0, store));
            }
            _ => {
                builder.keep(instruction);
                return Ok(());
            }
        };
        match self.addresses.get(&pointer) {
            Some(&address) => self.load(builder, instruction.id, address, Some(within)),
            None => builder.keep(Instruction { op: Op::Load, args: vec![pointer], ..instruction }),
        }
        Ok(())
    }
}

fn unless_discarded(builder: &mut Builder<'_>, write: &mut dyn FnMut(&mut Builder<'_>)) {
    let discarded = builder.get(State::Discarded);
    let is_alive = builder.op(Op::LogicalNot, &[discarded]);
    builder.when(is_alive, &mut |builder| write(builder));
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use crate::{Buffer, Cell};
    use triptych_spirv::{Op, Scalar};

    #[test]
    fn each_vector_and_column_has_a_slot_whatever_the_layout() {
        let source = "layout(row_major) uniform Block { mat2 spin; bool on; layout(offset = 96) ivec3 cell; };
            void main() { color = vec4(spin[int(uv.x)], on, cell.y); }";
        let region = Fixture::vulkan(source).lowered().constants.regions.remove(0);
        let cells = [(Scalar::F32, 2), (Scalar::F32, 2), (Scalar::U32, 1), (Scalar::I32, 3)];
        assert_eq!(region.cells, cells.map(|(scalar, size)| Cell::Numbers(scalar, size)));
    }

    #[test]
    fn a_load_reads_only_its_own_slots() {
        let loads = |length: u32| {
            let source = format!("uniform vec4 table[{length}]; void main() {{ color = table[int(uv.x)]; }}");
            Fixture::glsl(&source).after("memory").count(Op::Load)
        };
        assert_eq!(loads(2), loads(1000));
    }

    #[test]
    fn storage_that_is_only_read_joins_the_constants() {
        let source = |body| {
            format!("buffer Data {{ int count; float items[]; }}; void main() {{ {body} color.x = items[count]; }}")
        };
        assert_eq!(Fixture::vulkan(&source("")).lowered().storage, None);
        assert_eq!(Fixture::vulkan(&source("atomicMin(count, -1);")).lowered().storage.unwrap().slots, 257);
    }

    #[test]
    fn too_many_constants_for_a_uniform_buffer_go_into_storage() {
        let program = Fixture::glsl("uniform float table[5000]; void main() { color.x = table[int(uv.x)]; }").lowered();
        assert!(program.constants.slots > Buffer::UNIFORM_SLOTS && program.wgsl.contains("var<storage>"));
    }

    #[test]
    fn a_counter_can_be_a_parameter() {
        let source = "layout(binding = 0) uniform atomic_uint hits; uint next(atomic_uint c) { return atomicCounterIncrement(c); }
            void main() { color.x = next(hits) + atomicCounterDecrement(hits); }";
        assert_eq!(Fixture::glsl(source).lowered().storage.unwrap().slots, 1);
    }
}
