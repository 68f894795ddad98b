//! Joins the sections into a module.

use smallvec::SmallVec;
use spirv::{AddressingModel, ExecutionModel, MemoryModel, Op, StorageClass};
use triptych_glsl::hir::OperandForm;
use triptych_glsl::tokens::Span;

use super::code::Function;
use super::order::{Placed, Visit, emptied_blocks, place_blocks};
use super::{Annotation, Builder, Definition, Home, Id, Section, string_words};

/// What is said once of the whole module.
pub struct Header<'a> {
    pub addressing: AddressingModel,
    pub memory: MemoryModel,
    pub model: ExecutionModel,
    /// Zero in a library.
    pub entry_point: Id,
    pub name: &'a str,
    pub interface: &'a [Id],
    /// Whether to leave out the source and all names.
    pub is_stripped: bool,
    /// The steps that `OpModuleProcessed` records.
    pub processes: &'a [String],
}

pub type Assembled = Section;

/// Tools that Khronos has not registered write zero.
const GENERATOR: u32 = 0;
const NOWHERE: Span = Span { start: 0, end: 0 };

impl Builder {
    pub fn assemble(mut self, header: &Header<'_>) -> Assembled {
        self.number_repeated_images();
        self.extensions.sort_unstable();
        self.annotations.sort_unstable();
        self.annotations.dedup();

        let mut visits = vec![Visit::default(); self.blocks.len()];
        let mut order = Vec::with_capacity(self.blocks.len());
        let mut ends = SmallVec::<[usize; 8]>::new();
        for function in &self.functions {
            place_blocks(&self.blocks, function.entry, &mut visits, &mut |placed| order.push(placed));
            ends.push(order.len());
        }

        // glslang empties the dead blocks that it keeps, and only then looks for instructions that need a capability.
        let emptied = emptied_blocks(&self.blocks, &order);
        for (block, capability) in std::mem::take(&mut self.code_needs) {
            if !emptied.contains(&block) {
                self.require(capability);
            }
        }
        self.settle_narrow_conversions();
        self.capabilities.sort_unstable();

        let sections = [&self.sources, &self.names, &self.globals, &self.code];
        let size = sections.iter().map(|section| section.words.len()).sum::<usize>();
        let mut out = Section::new(size + size / 4 + 5 * self.annotations.len() + 64, self.code.origins.is_some());
        let bound =
            if header.is_stripped { self.last_written(&order, &visits) + 1 } else { self.definitions.len() as Id };
        let version = 0x1_0000 | u32::from(self.version) << 8;
        out.words.extend([spirv::MAGIC_NUMBER, version, GENERATOR, bound, 0]);
        self.write_preamble(header, &mut out);
        for annotation in &self.annotations {
            let definition = &self.definitions[annotation.target as usize];
            if !definition.is_dropped(&visits) {
                annotation.write(&self.further_operands, definition.origin, &mut out);
            }
        }
        out.append(&self.globals);
        let mut start = 0;
        for (function, end) in self.functions.iter().zip(ends) {
            self.write_function(function, &order[start..end], &mut out);
            start = end;
        }
        out
    }

    /// glslang strips a module by reading it back, which forgets the ids that were spent after this one.
    fn last_written(&self, order: &[Placed], visits: &[Visit]) -> Id {
        let labels = order.iter().map(|placed| self.label(placed.block()));
        let other = self
            .definitions
            .iter()
            .rposition(|definition| definition.op != Op::Label && !definition.is_dropped(visits));
        labels.chain(other.map(|id| id as Id)).max().unwrap_or(0)
    }

    fn write_preamble(&self, header: &Header<'_>, out: &mut Section) {
        for &capability in &self.capabilities {
            out.push(Op::Capability, &[capability], &[], NOWHERE);
        }
        for extension in &self.extensions {
            out.push_text(Op::Extension, &[], extension, NOWHERE);
        }
        for (name, id) in &self.instruction_sets {
            out.push_text(Op::ExtInstImport, &[*id], name, NOWHERE);
        }
        out.push(Op::MemoryModel, &[header.addressing as u32, header.memory as u32], &[], NOWHERE);
        let head = [header.model as u32, header.entry_point].into_iter().chain(string_words(header.name));
        // A library has no entry point and no modes, but keeps the capabilities and the constants that they needed.
        if header.entry_point != 0 {
            out.push(Op::EntryPoint, &head.collect::<SmallVec<[u32; 8]>>(), header.interface, NOWHERE);
            out.append(&self.execution_modes);
        }
        out.append(&self.strings);
        out.append(&self.sources);
        if !header.is_stripped {
            out.append(&self.names);
        }
        for process in header.processes {
            out.push_text(Op::ModuleProcessed, &[], process, NOWHERE);
        }
    }

    fn write_function(&self, function: &Function, order: &[Placed], out: &mut Section) {
        let write = |out: &mut Section, id: Id, tail: &[u32]| {
            let definition = &self.definitions[id as usize];
            out.push(definition.op, &[definition.ty, id][usize::from(definition.ty == 0)..], tail, definition.origin);
        };

        if let Some(line) = &function.line {
            out.push(Op::Line, line, &[], NOWHERE);
        }
        write(out, function.id, &[function.control, function.ty]);
        function.parameters.clone().for_each(|parameter| write(out, parameter, &[]));
        for &placed in order {
            let block = placed.block();
            write(out, self.label(block), &[]);
            if block == function.entry {
                for &(local, initializer) in &function.locals {
                    let tail = [StorageClass::Function as u32, initializer.unwrap_or_default()];
                    write(out, local, &tail[..1 + usize::from(initializer.is_some())]);
                }
            }
            match placed {
                Placed::Whole(_) => out.append_part(&self.code, self.blocks[block.0 as usize].code.clone()),
                Placed::DeadMerge(_) => out.push(Op::Unreachable, &[], &[], NOWHERE),
                Placed::DeadContinue { header, .. } => out.push(Op::Branch, &[self.label(header)], &[], NOWHERE),
            }
        }
        out.push(Op::FunctionEnd, &[], &[], self.definitions[function.id as usize].origin);
    }
}

impl Definition {
    fn is_dropped(&self, visits: &[Visit]) -> bool {
        matches!(self.home, Home::Block(block) if !visits[block.0 as usize].is_reached)
    }
}

impl Annotation {
    fn write(&self, further_operands: &[u32], origin: Span, out: &mut Section) {
        let op = match (self.form, self.member) {
            (OperandForm::Literal, None) => Op::Decorate,
            (OperandForm::Literal, Some(_)) => Op::MemberDecorate,
            (OperandForm::Id, None) => Op::DecorateId,
            (OperandForm::Id, Some(_)) => Op::MemberDecorateIdEXT,
            (OperandForm::String, None) => Op::DecorateString,
            (OperandForm::String, Some(_)) => Op::MemberDecorateString,
        };
        let head: SmallVec<[u32; 4]> =
            [Some(self.target), self.member, Some(self.decoration), self.operand].into_iter().flatten().collect();
        out.push(op, &head, &further_operands[self.further.0 as usize..self.further.1 as usize], origin);
    }
}
