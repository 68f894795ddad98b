//! Writes the syntax of `spirv-dis`, with its friendly names for ids.

use std::collections::{HashMap, HashSet};

use super::literal::{self, ENCODINGS};
use super::page::{Page, Role};
use crate::grammar::{self, Kind};
use crate::{BuiltIn, Decoration, Id, Instruction, Module, Op, Operand, read_string};

/// Where the opcode starts.
const INDENT: usize = 15;
/// The name of an array or a pointer holds that of its element, so names are bounded.
const MAX_NAME: usize = 4096;

/// The registered generators, by their number.
pub(super) const GENERATORS: [(u32, &str); 14] = [
    (0, "Khronos"),
    (6, "Khronos LLVM/SPIR-V Translator"),
    (7, "Khronos SPIR-V Tools Assembler"),
    (8, "Khronos Glslang Reference Front End"),
    (13, "Google Shaderc over Glslang"),
    (14, "Google spiregg"),
    (15, "Google rspirv"),
    (17, "Khronos SPIR-V Tools Linker"),
    (18, "Wine VKD3D Shader Compiler"),
    (21, "Google Clspv"),
    (23, "Google Tint Compiler"),
    (24, "Google ANGLE Shader Compiler"),
    (28, "gfx-rs community Naga"),
    (40, "Khronos Slang Compiler"),
];

pub(super) fn write(module: &Module<'_>, mut page: Page) -> Page {
    let [_, minor, major, _] = module.version().to_le_bytes();
    let (tool, revision) = (module.generator() >> 16, module.generator() & 0xffff);
    let generator = GENERATORS.iter().find(|row| row.0 == tool).map_or(format!("Unknown({tool})"), |row| row.1.into());
    let (bound, schema) = (module.bound(), module.words()[4]);
    let header = format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: {generator}; {revision}\n; Bound: {bound}\n; Schema: {schema}"
    );
    page.piece(Role::Comment, &header);
    page.push("\n");
    let names = Names::of(module);
    for instruction in module.instructions() {
        page.start_instruction();
        match instruction.result() {
            Some(id) => {
                let name = format!("%{}", names.get(id));
                page.blanks(INDENT.saturating_sub(name.len() + 3));
                page.piece(Role::Result(id), &name);
                page.push(" = ");
            }
            None => page.blanks(INDENT),
        }
        page.piece(Role::Opcode, &format!("Op{}", instruction.name()));
        for operand in module.operands(instruction).into_iter().filter(|operand| operand.kind != Kind::IdResult) {
            let (role, text) = operand_text(module, &names, instruction, operand);
            page.push(" ");
            page.piece(role, &text);
        }
        page.push("\n");
    }
    page
}

fn operand_text(
    module: &Module<'_>,
    names: &Names,
    instruction: Instruction<'_>,
    operand: Operand<'_>,
) -> (Role, String) {
    let (kind, value) = (operand.kind, operand.words[0]);
    let named = |role, row: Option<&grammar::Row>| {
        row.map_or((Role::Literal, value.to_string()), |row| (role, row.name.into()))
    };
    match kind {
        Kind::IdResultType => (Role::ResultType(value), format!("%{}", names.get(value))),
        _ if kind.is_id() => (Role::Use(value), format!("%{}", names.get(value))),
        Kind::LiteralString => {
            (Role::String, format!("\"{}\"", read_string(operand.words).replace('\\', "\\\\").replace('"', "\\\"")))
        }
        Kind::LiteralContextDependentNumber => {
            let ty = instruction.result_type().and_then(|ty| module.definition(ty));
            (Role::Literal, literal::write(ty.or_else(|| module.type_of(instruction.argument(0))), operand.words))
        }
        Kind::LiteralExtInstInteger => {
            named(Role::Opcode, module.extended_set(instruction.argument(0)).and_then(|set| set.instruction(value)))
        }
        Kind::LiteralSpecConstantOpInteger => named(Role::Opcode, grammar::instruction(value)),
        _ if kind.is_mask() && value != 0 => {
            let bits =
                grammar::bits(value).map(|bit| kind.enumerant(bit).map_or(bit.to_string(), |row| row.name.into()));
            (Role::Enumerant, bits.collect::<Vec<String>>().join("|"))
        }
        _ => named(Role::Enumerant, kind.enumerant(value)),
    }
}

#[derive(Default)]
struct Names {
    by_id: HashMap<Id, String>,
    taken: HashSet<String>,
    /// For each name that was wanted twice, the next suffix to try.
    suffixes: HashMap<String, u32>,
}

impl Names {
    fn of(module: &Module<'_>) -> Names {
        let mut names = Names::default();
        for instruction in module.instructions() {
            match (instruction.op(), instruction.arguments(), instruction.result()) {
                (Some(Op::Name), &[id, ..], _) => names.suggest(id, &instruction.string(1)),
                (Some(Op::Decorate), &[id, decoration, value], _) if decoration == Decoration::BuiltIn as u32 => {
                    built_in_name(value).into_iter().for_each(|name| names.suggest(id, &name));
                }
                (.., Some(id)) => names.suggest(id, &names.declaration(module, instruction).unwrap_or(id.to_string())),
                _ => {}
            }
        }
        names
    }

    fn get(&self, id: Id) -> String {
        self.by_id.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    fn suggest(&mut self, id: Id, wish: &str) {
        if self.by_id.contains_key(&id) {
            return;
        }
        let plain = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' };
        let base =
            if wish.is_empty() { "_".into() } else { wish.bytes().take(MAX_NAME).map(plain).collect::<String>() };
        let mut name = base.clone();
        while !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).or_default();
            name = format!("{base}_{suffix}");
            *suffix += 1;
        }
        self.by_id.insert(id, name);
    }

    fn declaration(&self, module: &Module<'_>, instruction: Instruction<'_>) -> Option<String> {
        Some(match (instruction.op()?, instruction.arguments()) {
            (Op::TypeVoid, _) => "void".into(),
            (Op::TypeBool, _) => "bool".into(),
            (Op::TypeInt, &[width, signed]) => {
                let sign = if signed == 0 { "u" } else { "" };
                match width {
                    8 => format!("{sign}char"),
                    16 => format!("{sign}short"),
                    32 => format!("{sign}int"),
                    64 => format!("{sign}long"),
                    _ => format!("{}{width}", if signed == 0 { "u" } else { "i" }),
                }
            }
            (Op::TypeFloat, [_, encoding]) => ENCODINGS.iter().find(|row| row.0 == *encoding)?.1.into(),
            (Op::TypeFloat, [16]) => "half".into(),
            (Op::TypeFloat, [32]) => "float".into(),
            (Op::TypeFloat, [64]) => "double".into(),
            (Op::TypeVector, &[component, size]) => format!("v{size}{}", self.get(component)),
            (Op::TypeMatrix, &[column, columns]) => format!("mat{columns}{}", self.get(column)),
            (Op::TypeArray, &[element, length]) => format!("_arr_{}_{}", self.get(element), self.get(length)),
            (Op::TypeRuntimeArray, &[element]) => format!("_runtimearr_{}", self.get(element)),
            (Op::TypePointer, &[storage, pointee]) => {
                format!("_ptr_{}_{}", Kind::StorageClass.enumerant(storage)?.name, self.get(pointee))
            }
            (Op::TypeUntypedPointerKHR, &[storage]) => format!("_ptr_{}", Kind::StorageClass.enumerant(storage)?.name),
            (Op::TypeStruct, _) => format!("_struct_{}", instruction.result()?),
            (Op::ConstantTrue, _) => "true".into(),
            (Op::ConstantFalse, _) => "false".into(),
            (Op::Constant, words) => {
                let ty = instruction.result_type()?;
                format!("{}_{}", self.get(ty), literal::write(module.definition(ty), words).replace('-', "n"))
            }
            _ => return None,
        })
    }
}

/// The name of a variable that has none but is a core built-in.
fn built_in_name(value: u32) -> Option<String> {
    use BuiltIn::*;
    let name = Kind::BuiltIn.enumerant(value)?.name;
    match BuiltIn::from_u32(value)? {
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => {
            Some(format!("{name}KHR"))
        }
        VertexIndex | InstanceIndex | BaseInstance => Some(format!("gl_{name}")),
        _ if value < WorkDim as u32 => {
            Some(format!("gl_{}", name.replace("Id", "ID").replace("Workgroup", "WorkGroup")))
        }
        _ => (value < VertexIndex as u32).then(|| name.into()),
    }
}
