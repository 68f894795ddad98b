//! Makes a module smaller, whether its file is a binary or a listing. The ids that are left keep their numbers.

pub mod flow;
pub mod instructions;

use rustc_hash::{FxHashMap, FxHashSet};
use triptych_ir::{Id, Instruction, Module};
use triptych_scene::{File, Program};
use triptych_spirv::{Scalar, bytes_from_words, listing};

use crate::observed::Value;

const HEADER_WORDS: usize = 5;

pub struct Source {
    index: u32,
    file: File,
    module: Module,
    /// The value that each instruction had when the fact came about.
    values: FxHashMap<u32, (Scalar, Vec<u64>)>,
}

pub enum Change {
    /// Drops the instruction with this index.
    Drop(u32),
    DropFunction(Id),
    /// Drops the instruction that gives a value, and puts another value in place of its uses.
    Replace(Id, Replacement),
    /// Ends a block with a plain branch.
    Branch {
        from: Id,
        to: Id,
    },
    /// Makes the loop with this header run once.
    Unloop(Id),
    /// Appends this block to the one that leads to it.
    Join(Id),
}

pub enum Replacement {
    Value(Id),
    Zero,
    Constant(Scalar, Vec<u64>),
}

impl Source {
    pub(crate) fn read(program: &Program, observed: &[Value]) -> Option<Source> {
        Some(Source {
            index: program.shader.file,
            file: program.main().clone(),
            module: Module::read(&triptych_pipeline::build_unchecked(program).words?).ok()?,
            values: observed.iter().map(|value| (value.instruction, (value.scalar, value.bits.clone()))).collect(),
        })
    }

    /// The index of its file, and that file after the changes. `None` if they leave no module.
    pub fn changed(&self, changes: &[Change]) -> Option<(u32, File)> {
        let mut module = self.module.clone();
        let mut dropped = FxHashSet::default();
        let mut replaced = FxHashMap::default();
        for change in changes {
            match change {
                Change::Drop(origin) => _ = dropped.insert(*origin),
                Change::DropFunction(id) => module.functions.retain(|function| function.id != *id),
                Change::Replace(id, with) => _ = replaced.insert(*id, instructions::declare(&mut module, *id, with)?),
                Change::Branch { from, to } => flow::branch(&mut module, *from, *to)?,
                Change::Unloop(header) => flow::unloop(&mut module, *header)?,
                Change::Join(label) => flow::join(&mut module, *label)?,
            }
        }
        instructions::replace(&mut module, &replaced);
        let is_kept = |instruction: &Instruction| instruction.origin.is_none_or(|origin| !dropped.contains(&origin));
        module.retain_globals(is_kept);
        for block in module.functions.iter_mut().flat_map(|function| &mut function.blocks) {
            block.instructions.retain(is_kept);
        }
        module.drop_dangling_references();
        Some((self.index, self.in_own_form(&words_without(&module, &dropped)?)?))
    }

    fn in_own_form(&self, words: &[u32]) -> Option<File> {
        let mut file = File::new(self.file.role, &self.file.name, "");
        if self.file.module.is_some() {
            file.module = Some(bytes_from_words(words).into());
        } else if self.file.text.contains("OpMemoryModel") {
            file.text = listing::assembly_text(words).ok()?;
        } else {
            file.text = listing::text(words).ok()?;
        }
        Some(file)
    }
}

/// This also reaches the preamble, and the debug instructions that are kept beside others.
fn words_without(module: &Module, dropped: &FxHashSet<u32>) -> Option<Vec<u32>> {
    let words = module.to_words().ok()?;
    let (header, mut rest) = words.split_at_checked(HEADER_WORDS)?;
    let mut kept = header.to_vec();
    for origin in module.origins() {
        let instruction;
        (instruction, rest) = rest.split_at_checked((rest.first()? >> 16) as usize)?;
        if origin.is_none_or(|origin| !dropped.contains(&origin)) {
            kept.extend(instruction);
        }
    }
    Some(kept)
}
