//! Rewrites nothing, but names the features, types and kinds of memory that WebGPU lacks, and checks what later passes
//! rely on. Single instructions that WGSL has no form of are found by the writer.

use rustc_hash::FxHashMap;
use triptych_inputs::BuiltInScalar;
use triptych_ir::{Id, Instruction, Module, Reflection, Type};
use triptych_spirv::{ExecutionModel, Op, OpClass, StorageClass};

use super::Lowering;
use crate::error::{Error, Result};
use crate::lacks::{self, unsupported};

/// How deep types and constants may nest. The passes and the writer walk them by recursion.
const MAX_DEPTH: u32 = 256;
const MAX_SCALARS: u64 = 1 << 22;

pub fn run(Lowering { module, entry, program, .. }: &mut Lowering<'_>) -> Result<()> {
    if module.function(*entry).is_none() {
        return Err(Error::invalid("its entry point is not a function"));
    }
    if module.functions.iter().any(|function| function.blocks.is_empty()) {
        return Err(Error::invalid("it calls a function that has no body"));
    }
    if reads_subgroup_built_in(&program.reflection) {
        return Err(Error::lacks(lacks::SUBGROUPS));
    }
    let mut checker = Checker { module, reflection: &program.reflection, depths: FxHashMap::default() };
    // Declarations come last, because the source map does not know their lines.
    let is_declaration = |instruction: &&Instruction| matches!(instruction.op, Op::Variable | Op::FunctionParameter);
    let code = module.code().filter(|instruction| !is_declaration(instruction));
    for instruction in code.chain(module.code().filter(is_declaration)) {
        checker.check_instruction(instruction).map_err(|error| error.at(instruction))?;
    }
    for id in module.globals().filter_map(|global| global.result) {
        checker.check_global(id, 0)?;
    }
    Ok(())
}

fn reads_subgroup_built_in(reflection: &Reflection) -> bool {
    let used = reflection.variables.iter().filter(|variable| variable.used);
    let mut scalars = used.filter_map(|variable| variable.decorations.built_in).flat_map(BuiltInScalar::all_of);
    scalars.any(|scalar| matches!(scalar, BuiltInScalar::ByPixelOfQuad(_)))
}

struct Checker<'a> {
    module: &'a Module,
    reflection: &'a Reflection,
    /// How deep each global that has passed nests.
    depths: FxHashMap<Id, u32>,
}

impl Checker<'_> {
    fn check_instruction(&mut self, instruction: &Instruction) -> Result<()> {
        if let Some(feature) = lacks::feature_of(instruction.op) {
            return Err(Error::lacks(feature));
        }
        for id in instruction.used_ids() {
            self.check_global(id, 0)?;
        }
        let gives_pointer = instruction.result.is_some_and(|result| self.module.pointer(result).is_some());
        let is_traceable = self.module.base_pointer(instruction).is_some()
            || matches!(instruction.op, Op::Variable | Op::FunctionParameter | Op::ImageTexelPointer);
        if gives_pointer && !is_traceable {
            return Err(Error::lacks("pointers that are chosen at run time"));
        }
        Ok(())
    }

    /// Gives how deep it nests, which for an id that is no global is 0.
    fn check_global(&mut self, id: Id, depth: u32) -> Result<u32> {
        let Some(global) = self.module.global(id) else { return Ok(0) };
        let known = self.depths.get(&id).copied();
        if depth + known.unwrap_or(0) > MAX_DEPTH {
            return Err(Error::invalid("its types or constants are nested too deeply"));
        }
        if let Some(known) = known {
            return Ok(known);
        }
        if let Some(what) = self.lack_in_type(id, global.op) {
            return Err(Error::lacks(what));
        }
        if !self.is_known(id, global.op) {
            // The instruction that uses the global has a line, and so is the better one to blame.
            return Err(Error { instruction: None, ..unsupported(global) });
        }
        let mut deepest = 0;
        for part in global.used_ids() {
            deepest = deepest.max(self.check_global(part, depth + 1)? + 1);
        }
        self.depths.insert(id, deepest);
        Ok(deepest)
    }

    fn lack_in_type(&self, id: Id, op: Op) -> Option<&'static str> {
        Some(match (op, self.module.ty(id)) {
            (Op::TypeFloat, Type::Scalar(scalar)) if scalar.width == 64 => "64-bit floats",
            (Op::TypeInt, Type::Scalar(scalar)) if scalar.width == 64 => "64-bit integers",
            (Op::TypeFloat, Type::Scalar(scalar)) if scalar.kind.is_encoded() => "bfloat16 and 8-bit floats",
            (Op::TypeFloat | Op::TypeInt, Type::Other) => "numbers of this format",
            (Op::TypeVector | Op::TypeMatrix, Type::Other) => "vectors of this length or format",
            (Op::TypeArray | Op::TypeStruct, _) if self.reflection.scalar_count(id) > MAX_SCALARS => {
                "room for a value of this size"
            }
            (_, Type::Pointer { storage: StorageClass::Workgroup, .. })
                if self.reflection.entry_point.model == ExecutionModel::GLCompute =>
            {
                return None;
            }
            (_, Type::Pointer { storage, .. }) => return lack_in_memory(storage),
            _ => return None,
        })
    }

    fn is_known(&self, id: Id, op: Op) -> bool {
        use Op::*;
        match op {
            Variable | TypeFunction => true,
            Constant | ConstantTrue | ConstantFalse | ConstantNull | ConstantComposite => true,
            SpecConstant | SpecConstantTrue | SpecConstantFalse | SpecConstantComposite | SpecConstantOp => true,
            ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT => true,
            _ => op.class() == OpClass::TypeDeclaration && self.module.ty(id) != Type::Other,
        }
    }
}

fn lack_in_memory(storage: StorageClass) -> Option<&'static str> {
    use StorageClass::*;
    match storage {
        Function | Private | Input | Output | Image => None,
        Uniform | UniformConstant | PushConstant | StorageBuffer | AtomicCounter => None,
        PhysicalStorageBuffer => Some("buffer references"),
        TileImageEXT => Some(lacks::TILE_IMAGES),
        _ => Some("this kind of memory in fragment shaders"),
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Fixture;
    use triptych_spirv::Op;

    #[test]
    fn doubles_are_named_where_they_are_first_used() {
        let shader = Fixture::glsl("void main() { color = vec4(float(double(uv.x) * 3.0lf)); }");
        assert_eq!(shader.error(), ("WebGPU lacks 64-bit floats.".into(), Op::FConvert));
    }

    #[test]
    fn instructions_are_named_by_their_class_or_their_capability() {
        let error = |extension: &str, value: &str| {
            Fixture::vulkan(&format!("#extension {extension} : require\nvoid main() {{ color.x = {value}; }}")).error()
        };
        let subgroups = "WebGPU lacks subgroup operations, except as an optional feature.";
        let vote = error("GL_KHR_shader_subgroup_vote", "float(subgroupAny(uv.x > 0.5))");
        assert_eq!(vote, (subgroups.into(), Op::GroupNonUniformAny));
        let clock = error("GL_ARB_shader_clock", "clock2x32ARB().x");
        assert_eq!(clock, ("WebGPU lacks shader clocks.".into(), Op::ReadClockKHR));
    }
}
