//! The header, the order of a module's sections, and the words of each instruction.

use triptych_spirv::{Instruction, Module, Op, OpClass, OperandKind};

use crate::Report;

/// In the order that the specification gives them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    HandleWidth,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Decorations,
    Globals,
    Functions,
}

impl Section {
    /// For an instruction that belongs in only one.
    fn of(op: Op) -> Section {
        match op {
            Op::Capability => Section::Capabilities,
            Op::Extension => Section::Extensions,
            Op::ExtInstImport => Section::Imports,
            Op::MemoryModel => Section::MemoryModel,
            Op::SamplerImageAddressingModeNV => Section::HandleWidth,
            Op::EntryPoint => Section::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Section::ExecutionModes,
            Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
            Op::Name | Op::MemberName => Section::Names,
            Op::ModuleProcessed => Section::Processes,
            Op::TypeNodePayloadArrayAMDX | Op::ConstantStringAMDX | Op::SpecConstantStringAMDX => Section::Globals,
            _ => match op.class() {
                OpClass::Annotation => Section::Decorations,
                OpClass::TypeDeclaration | OpClass::ConstantCreation => Section::Globals,
                _ => Section::Functions,
            },
        }
    }

    fn name(self) -> &'static str {
        match self {
            Section::Capabilities => "the capabilities",
            Section::Extensions => "the extensions",
            Section::Imports => "the imports",
            Section::MemoryModel => "the memory model",
            Section::HandleWidth => "the width of image handles",
            Section::EntryPoints => "the entry points",
            Section::ExecutionModes => "the execution modes",
            Section::Sources => "the strings and sources",
            Section::Names => "the names",
            Section::Processes => "the ModuleProcessed instructions",
            Section::Decorations => "the decorations",
            Section::Globals => "the types, constants and global variables",
            Section::Functions => "the functions",
        }
    }
}

pub fn check(module: &Module<'_>, report: &mut Report) {
    check_header(module, report);
    let mut reached = Section::Capabilities;
    let mut is_in_function = false;
    let mut memory_models = 0;
    for instruction in module.instructions() {
        // Reading the module reports an unknown opcode.
        let Some(op) = instruction.op() else { return };
        let mut blame = |message: String| report.add(Some(instruction.index as u32), message);
        if let Err(message) = check_words(module, instruction) {
            blame(message);
        }

        let section = match op {
            Op::Line | Op::NoLine | Op::Undef | Op::PoisonKHR | Op::Variable | Op::UntypedVariableKHR
                if !is_in_function =>
            {
                if matches!(op, Op::Line | Op::NoLine) {
                    reached.max(Section::Globals)
                } else {
                    Section::Globals
                }
            }
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR if !is_in_function && is_debug(module, instruction) => {
                reached.max(Section::Globals)
            }
            _ if Section::of(op) == Section::Functions && op != Op::Function && !is_in_function => {
                blame(format!("this {} must be inside a function", op.name()));
                continue;
            }
            _ => Section::of(op),
        };
        if section < reached {
            blame(format!("this {} must come before {}", op.name(), reached.name()));
        }
        reached = reached.max(section);
        is_in_function = op == Op::Function || is_in_function && op != Op::FunctionEnd;
        memory_models += usize::from(op == Op::MemoryModel);
        if op == Op::MemoryModel && memory_models > 1 {
            blame("a module has only one MemoryModel".into());
        }
    }
    if memory_models == 0 {
        report.add(None, "the module has no MemoryModel");
    }
}

fn is_debug(module: &Module<'_>, instruction: Instruction<'_>) -> bool {
    let set = module.definition(instruction.argument(0)).map(|import| import.string(0));
    set.is_some_and(|name| name.starts_with("NonSemantic.") || name.contains("DebugInfo"))
}

fn check_header(module: &Module<'_>, report: &mut Report) {
    let environment = report.environment;
    match module.version().to_be_bytes() {
        [0, 1, minor, 0] if minor <= environment.newest_spirv() => {}
        [0, major, minor, 0] => report.add(None, format!("{environment} does not take SPIR-V {major}.{minor}")),
        _ => report.add(None, format!("{:#010x} is no version of SPIR-V", module.version())),
    }
}

/// Each word must fill a slot of the grammar, and each enumerant must be one that the grammar has.
fn check_words(module: &Module<'_>, instruction: Instruction<'_>) -> Result<(), String> {
    let slots = instruction.grammar.map_or(0, |row| row.slots.len());
    for operand in module.operands(instruction) {
        let (kind, word) = (operand.kind, operand.words[0]);
        if operand.slot >= slots {
            return Err(format!("this {} has more operands than it takes", instruction.name()));
        }
        if kind.is_mask() {
            let mut bits = (0..32).map(|bit| word & 1 << bit).filter(|bit| *bit != 0);
            if let Some(unknown) = bits.find(|bit| kind.enumerant(*bit).is_none()) {
                return Err(format!("the bit {unknown:#x} has no meaning in {kind:?}"));
            }
        } else if !kind.enumerants().is_empty() && kind.enumerant(word).is_none() {
            return Err(format!("{word} is no {kind:?}"));
        } else if kind == OperandKind::LiteralContextDependentNumber && operand.words.len() > 2 {
            return Err(format!("this {} has a number of more than 64 bits", instruction.name()));
        }
    }
    Ok(())
}
