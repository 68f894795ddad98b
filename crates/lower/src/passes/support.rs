//! Rewrites nothing, but names the types and kinds of memory that WebGPU lacks, and checks what later passes rely on.
//! Instructions that WGSL has no form of are found by the writer.

use rustc_hash::FxHashMap;
use triptych_spirv::{Id, Op, OperandKind, Reflection, StorageClass};

use crate::error::{Error, Result};
use crate::ir::{Instruction, Module, Type};

/// How deep types and constants may nest. The passes and the writer walk them by recursion.
const MAX_DEPTH: u32 = 256;

/// What an instruction or type is part of, by a piece of its name. The first match wins.
const FAMILIES: &[(&str, &str)] = &[
    ("RayQuery", "ray queries"),
    ("AccelerationStructure", "ray queries"),
    ("Cooperative", "cooperative matrices and vectors"),
    ("Tensor", "tensors"),
    ("Sparse", "sparse textures"),
    ("Group", "subgroup operations"),
    ("Subgroup", "subgroup operations"),
    ("Interlock", "fragment shader interlock"),
    ("Clock", "shader clocks"),
    ("AtomicF", "atomic operations on floats"),
    ("AttachmentRead", "tile images"),
    ("Untyped", "untyped pointers"),
];

/// The error for an instruction that nothing can be made of.
pub fn unsupported(instruction: &Instruction) -> Error {
    let name = instruction.name();
    match FAMILIES.iter().find(|family| name.contains(family.0)) {
        Some(family) => Error::lacks(family.1),
        None => Error::lacks(format_args!("an equivalent of Op{name}")),
    }
    .at(instruction)
}

pub fn run(module: &Module, reflection: &Reflection) -> Result<()> {
    if !module.functions.iter().any(|function| function.id == module.entry) {
        return Err(Error::invalid("its entry point is not a function"));
    }
    if module.functions.iter().any(|function| function.blocks.is_empty()) {
        return Err(Error::invalid("it calls a function that has no body"));
    }
    let built_ins = reflection.variables.iter().filter(|each| each.used).filter_map(|each| each.decorations.built_in);
    let mut names = built_ins.filter_map(|built_in| OperandKind::BuiltIn.enumerant(built_in as u32));
    if names.any(|row| row.name.starts_with("Subgroup")) {
        return Err(Error::lacks("subgroup operations"));
    }
    let mut checker = Checker { module, reflection, depths: FxHashMap::default() };
    // Blocks come first, because the source map knows the lines of their instructions.
    let in_blocks = module.functions.iter().flat_map(|function| &function.blocks).flat_map(|block| &block.instructions);
    for instruction in in_blocks.chain(module.instructions()) {
        for id in instruction.ids().chain([instruction.ty]) {
            checker.check(id, 0).map_err(|error| error.at(instruction))?;
        }
        let makes_pointer = matches!(module.ty(instruction.ty), Type::Pointer(..)) && !instruction.derives_pointer();
        if makes_pointer && !matches!(instruction.op, Op::Variable | Op::FunctionParameter | Op::ImageTexelPointer) {
            return Err(Error::lacks("pointers that are chosen at run time").at(instruction));
        }
    }
    module.find_globals(&|_| true).into_iter().try_for_each(|id| checker.check(id, 0).map(drop))
}

struct Checker<'a> {
    module: &'a Module,
    reflection: &'a Reflection,
    /// How deep each global that has passed nests.
    depths: FxHashMap<Id, u32>,
}

impl Checker<'_> {
    fn check(&mut self, id: Id, depth: u32) -> Result<u32> {
        let global = self.module.global(id);
        let known = if global.op == Op::Nop { Some(0) } else { self.depths.get(&id).copied() };
        if depth + known.unwrap_or(0) > MAX_DEPTH {
            return Err(Error::invalid("its types or constants are nested too deeply"));
        }
        if let Some(known) = known {
            return Ok(known);
        }
        self.check_alone(global)?;
        let mut deepest = 0;
        for part in global.ids().chain([global.ty]) {
            deepest = deepest.max(self.check(part, depth + 1)? + 1);
        }
        self.depths.insert(id, deepest);
        Ok(deepest)
    }

    fn check_alone(&self, global: &Instruction) -> Result<()> {
        use StorageClass::*;
        let what = match (global.op, self.module.ty(global.id)) {
            (Op::TypeFloat, Type::Numeric(scalar, _)) if scalar.width == 64 => "64-bit floats",
            (Op::TypeInt, Type::Numeric(scalar, _)) if scalar.width == 64 => "64-bit integers",
            (Op::TypeFloat | Op::TypeInt, Type::Other) => "numbers of this format",
            (Op::TypeVector, Type::Other) => "vectors of more than four components",
            (Op::TypeArray | Op::TypeStruct, _) if self.reflection.scalar_count(global.id) > 1 << 22 => {
                "room for a value of this size"
            }
            (_, Type::Pointer(class, _)) => match class {
                Function | Private | Input | Output | Image => return Ok(()),
                Uniform | UniformConstant | PushConstant | StorageBuffer | AtomicCounter => return Ok(()),
                PhysicalStorageBuffer => "buffer references",
                TileImageEXT => "tile images",
                _ => "this kind of memory in fragment shaders",
            },
            (Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::Variable, _) => return Ok(()),
            _ if self.module.is_constant(global.id) || global.name().starts_with("SpecConstant") => return Ok(()),
            (_, Type::Other) => return Err(Error { instruction: None, ..unsupported(global) }),
            _ => return Ok(()),
        };
        Err(Error::lacks(what))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;

    #[test]
    fn doubles_are_named_where_they_are_first_used() {
        let shader = Fixture::glsl("void main() { color = vec4(float(double(uv.x) * 3.0lf)); }");
        assert_eq!(shader.error(), ("WebGPU lacks 64-bit floats.".into(), "FConvert"));
    }

    #[test]
    fn instructions_are_named_by_their_family() {
        let source =
            "#extension GL_KHR_shader_subgroup_vote : require\nvoid main() { color = vec4(subgroupAny(uv.x > 0.5)); }";
        assert_eq!(Fixture::vulkan(source).error(), ("WebGPU lacks subgroup operations.".into(), "GroupNonUniformAny"));
    }
}
