//! A module as its words, indexed by instruction and by id.

use crate::grammar::{self, ExtendedSet, Kind, Row};
use crate::{Error, Id, MAGIC_NUMBER, Op, read_string};

/// The words before the first instruction.
pub const HEADER_WORDS: usize = 5;
/// The largest bound on ids that the specification asks consumers to take.
pub const MAX_BOUND: u32 = 0x3f_ffff;

#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    /// Its place among the module's instructions.
    pub index: usize,
    /// The place of its first word among the module's words.
    pub offset: usize,
    /// Never empty: the first holds the opcode.
    pub words: &'a [u32],
    /// `None` for an opcode that the grammar lacks.
    pub grammar: Option<&'static Row>,
}

impl<'a> Instruction<'a> {
    pub fn opcode(&self) -> u32 {
        self.words[0] & 0xffff
    }

    /// `None` for an opcode that the grammar lacks.
    pub fn op(&self) -> Option<Op> {
        Op::from_u32(self.opcode())
    }

    pub fn is(&self, op: Op) -> bool {
        self.opcode() == op as u32
    }

    /// Without its `Op`.
    pub fn name(&self) -> &'static str {
        self.grammar.map_or("Unknown", |row| row.name)
    }

    pub fn result_type(&self) -> Option<Id> {
        self.grammar.filter(|row| row.has_result_type()).and_then(|_| self.words.get(1).copied())
    }

    pub fn result(&self) -> Option<Id> {
        let row = self.grammar.filter(|row| row.has_result())?;
        self.words.get(1 + usize::from(row.has_result_type())).copied()
    }

    /// The words after the opcode, result type and result.
    pub fn arguments(&self) -> &'a [u32] {
        let skipped = self.grammar.map_or(0, |row| usize::from(row.has_result_type()) + usize::from(row.has_result()));
        self.words.get(1 + skipped..).unwrap_or_default()
    }

    /// One word of [`Self::arguments`], or 0, which is no id, where there is none.
    pub fn argument(&self, index: usize) -> u32 {
        self.arguments().get(index).copied().unwrap_or(0)
    }

    /// The literal string that starts at this word of [`Self::arguments`].
    pub fn string(&self, index: usize) -> String {
        read_string(self.arguments().get(index..).unwrap_or_default())
    }
}

#[derive(Clone, Debug)]
pub struct Module<'a> {
    words: &'a [u32],
    /// Where each instruction starts.
    offsets: Vec<u32>,
    /// For each id, the index of the instruction that defines it, or `u32::MAX`.
    definitions: Vec<u32>,
}

impl<'a> Module<'a> {
    /// Reads a module, and checks that each instruction has its operands, that each id in use is defined once, and
    /// that each function ends. It does not check types or control flow.
    pub fn parse(words: &'a [u32]) -> Result<Module<'a>, Error> {
        let module = Module::split(words)?;
        module.check()?.map_or(Ok(module), Err)
    }

    /// As [`Self::parse`], but an id need not be defined. Such a module can still be listed.
    pub fn parse_with_undefined_ids(words: &'a [u32]) -> Result<Module<'a>, Error> {
        let module = Module::split(words)?;
        module.check()?;
        Ok(module)
    }

    /// Finds the instructions, and checks nothing inside them.
    pub fn split(words: &'a [u32]) -> Result<Module<'a>, Error> {
        if words.first() != Some(&MAGIC_NUMBER) {
            return Err(Error::new(0, "this is not SPIR-V: it does not start with the magic number 0x07230203"));
        }
        if words.len() < HEADER_WORDS {
            return Err(Error::new(words.len(), "the module is cut off in its header"));
        }
        if words[3] > MAX_BOUND {
            return Err(Error::new(3, format!("the bound on ids, {}, is above the limit of {MAX_BOUND}", words[3])));
        }
        let offsets = Vec::with_capacity(words.len() / 4);
        let mut module = Module { words, offsets, definitions: vec![u32::MAX; words[3] as usize] };
        let mut offset = HEADER_WORDS;
        while let Some(first) = words.get(offset) {
            let (length, left) = ((first >> 16) as usize, words.len() - offset);
            if length == 0 {
                return Err(Error::new(offset, "an instruction cannot be 0 words long"));
            }
            if length > left {
                let message = format!("the module is cut off: this instruction has {left} of its {length} words");
                return Err(Error::new(offset, message));
            }
            let index = module.offsets.len();
            module.offsets.push(offset as u32);
            if let Some(slot) = module.at(index).result().and_then(|id| module.definitions.get_mut(id as usize)) {
                *slot = (*slot).min(index as u32);
            }
            offset += length;
        }
        Ok(module)
    }

    /// Gives the first use of an id that is not defined, if that is the only kind of fault.
    fn check(&self) -> Result<Option<Error>, Error> {
        // An unknown instruction may define an id, unseen.
        let all_known = self.instructions().all(|instruction| instruction.grammar.is_some());
        let mut undefined = None;
        let mut open_function = None;
        for instruction in self.instructions() {
            // Compilers leave names and decorations behind when they drop what those describe.
            let may_dangle = !all_known || [Op::Name, Op::Decorate].into_iter().any(|op| instruction.is(op));
            let mut fault = None;
            self.visit_operands(instruction, |operand| {
                let (id, word) = (operand.words[0], instruction.offset + operand.offset);
                if !operand.kind.is_id() || fault.is_some() {
                } else if id == 0 || id >= self.bound() {
                    let message = format!("{id} is not an id: they lie between 0 and the bound, {}", self.bound());
                    fault = Some(Error::new(word, message));
                } else if operand.kind == Kind::IdResult && self.definitions[id as usize] as usize != instruction.index
                {
                    fault = Some(Error::new(word, format!("id {id} is defined a second time")));
                } else if !may_dangle && undefined.is_none() && self.definitions[id as usize] == u32::MAX {
                    undefined = Some(Error::new(word, format!("id {id} is used but never defined")));
                }
            })?;
            fault.map_or(Ok(()), Err)?;
            if instruction.is(Op::Function) && open_function.replace(instruction.offset).is_some() {
                return Err(Error::new(instruction.offset, "this function starts inside another"));
            }
            if instruction.is(Op::FunctionEnd) && open_function.take().is_none() {
                return Err(Error::new(instruction.offset, "there is no function to end here"));
            }
        }
        if let Some(start) = open_function {
            let message = format!("the module is cut off inside the function that starts at word {start}");
            return Err(Error::new(self.words.len(), message));
        }
        Ok(undefined)
    }

    pub fn words(&self) -> &'a [u32] {
        self.words
    }

    /// As stored: 0x0001_0300 is 1.3.
    pub fn version(&self) -> u32 {
        self.words[1]
    }

    pub fn generator(&self) -> u32 {
        self.words[2]
    }

    /// Every id is below this.
    pub fn bound(&self) -> u32 {
        self.words[3]
    }

    /// The header's last word, which is reserved.
    pub fn schema(&self) -> u32 {
        self.words[4]
    }

    fn at(&self, index: usize) -> Instruction<'a> {
        let offset = self.offsets[index] as usize;
        let first = self.words[offset];
        let words = &self.words[offset..offset + (first >> 16) as usize];
        Instruction { index, offset, words, grammar: grammar::instruction(first & 0xffff) }
    }

    pub fn instruction(&self, index: usize) -> Option<Instruction<'a>> {
        (index < self.offsets.len()).then(|| self.at(index))
    }

    pub fn instructions(&self) -> impl ExactSizeIterator<Item = Instruction<'a>> + DoubleEndedIterator + Clone + '_ {
        (0..self.offsets.len()).map(|index| self.at(index))
    }

    /// The instruction whose result is `id`.
    pub fn definition(&self, id: Id) -> Option<Instruction<'a>> {
        self.instruction(*self.definitions.get(id as usize)? as usize)
    }

    /// The instruction that declares the type of the value `id`.
    pub fn type_of(&self, id: Id) -> Option<Instruction<'a>> {
        self.definition(self.definition(id)?.result_type()?)
    }

    /// The instruction set that `id` imports, if we know it.
    pub fn extended_set(&self, id: Id) -> Option<&'static ExtendedSet> {
        ExtendedSet::imported_as(self.definition(id).filter(|import| import.is(Op::ExtInstImport))?.arguments())
    }
}
