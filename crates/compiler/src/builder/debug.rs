//! `NonSemantic.Shader.DebugInfo`: sources, scopes, functions and variables. Every number in it is the id of a constant.
//!
//! An instruction takes its id before the strings and constants that it needs take theirs.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::{Builder, FunctionIndex, Id, Line, joined};

/// The instructions, by their numbers in the specification.
#[derive(Clone, Copy)]
pub(super) enum Info {
    None = 0,
    CompilationUnit = 1,
    TypeBasic = 2,
    TypePointer = 3,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    GlobalVariable = 18,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    EntryPoint = 107,
    TypeMatrix = 108,
    TypeVectorId = 109,
    TypeCooperativeMatrix = 110,
}

/// An operand whose id may still have to be spent.
#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Known(Id),
    Number(u32),
    Text(&'a str),
    /// The description of the file with this string.
    Source(Id),
    CompilationUnit,
    /// `DebugInfoNone`.
    Nothing,
    True,
}

use Operand::*;

pub(super) const IS_PUBLIC: Operand<'_> = Number(3);
const IS_LOCAL: Operand<'_> = Number(4);
const IS_DEFINITION: Operand<'_> = Number(8);

/// The most text that glslang puts in one string.
const CHUNK_BYTES: usize = 4 * (u16::MAX as usize - 4) - 1;

#[derive(Default)]
pub(super) struct Debug {
    set: Id,
    language: u32,
    /// The string that names the main file.
    main_file: Id,
    /// The text of each file that has one and is not yet described, by its string.
    texts: FxHashMap<Id, String>,
    /// What describes each file's string, type and function.
    pub descriptions: FxHashMap<Id, Id>,
    /// Zero until declared, as are the next two.
    unit: Id,
    nothing: Id,
    empty_expression: Id,
    /// The function and the blocks that are open, outermost first.
    scopes: Vec<Id>,
}

impl Builder {
    /// From here on types are described as they are declared, and lines are stated with their scopes.
    pub fn start_describing(&mut self, main_file: &str, language: u32) {
        self.extend("SPV_KHR_non_semantic_info");
        let set = self.instruction_set("NonSemantic.Shader.DebugInfo.102");
        let main_file = self.string(main_file);
        self.debug = Some(Box::new(Debug { set, language, main_file, ..Debug::default() }));
    }

    pub fn is_describing(&self) -> bool {
        self.debug.is_some()
    }

    pub(super) fn debug(&mut self) -> &mut Debug {
        self.debug.get_or_insert_default()
    }

    pub fn embed_text(&mut self, file: Id, text: &str) {
        self.debug().texts.insert(file, text.into());
    }

    /// The current file and line.
    pub(super) fn here(&mut self) -> (Operand<'static>, Operand<'static>) {
        let [file, line, _] = self.line.unwrap_or([self.debug().main_file, 0, 0]);
        (Source(file), Number(line))
    }

    pub(super) fn resolve(&mut self, operand: Operand<'_>) -> Id {
        match operand {
            Known(id) => id,
            Number(number) => self.uint(number),
            Text(text) => self.string(text),
            Source(file) => self.source(file),
            CompilationUnit => self.compilation_unit(),
            Nothing => {
                if self.debug().nothing == 0 {
                    self.debug().nothing = self.describe(Info::None, &[]);
                }
                self.debug().nothing
            }
            True => {
                let boolean = self.bool_type();
                self.scalar_constant(boolean, 1, false)
            }
        }
    }

    /// The type and the operands of an instruction.
    pub(super) fn spell_out(&mut self, info: Info, operands: &[Operand<'_>]) -> (Id, Vec<Id>) {
        let (void, mut words) = (self.void_type(), vec![self.debug().set, info as u32]);
        for &operand in operands {
            words.push(self.resolve(operand));
        }
        (void, words)
    }

    /// An instruction among the types and constants.
    pub(super) fn describe(&mut self, info: Info, operands: &[Operand<'_>]) -> Id {
        let id = self.fresh_id();
        let (void, words) = self.spell_out(info, operands);
        self.declare_as(id, Op::ExtInst, void, &words);
        id
    }

    /// An instruction in the current block, which states no line of its own.
    fn state(&mut self, info: Info, operands: &[Operand<'_>]) {
        let id = self.fresh_id();
        let (void, words) = self.spell_out(info, operands);
        self.code.push(Op::ExtInst, &[void, id], &words, self.origin);
    }

    pub(super) fn state_scope_and_line(&mut self, line: Option<Line>) {
        let scope = self.scope();
        if self.stated.scope != scope {
            self.stated.scope = scope;
            self.state(Info::Scope, &[Known(scope)]);
        }
        if let Some([file, line, _]) = line {
            self.state(Info::Line, &[Source(file), Number(line), Number(line), Number(0), Number(0)]);
        }
    }

    fn source(&mut self, file: Id) -> Id {
        if let Some(&known) = self.debug().descriptions.get(&file) {
            return known;
        }
        let text = self.debug().texts.remove(&file).unwrap_or_default();
        let mut rest = text.as_str();
        let mut next_chunk = || {
            let (chunk, after) = rest.split_at(rest.floor_char_boundary(CHUNK_BYTES));
            rest = after;
            Some(Text(chunk)).filter(|_| !chunk.is_empty())
        };
        let id = match next_chunk() {
            Some(chunk) => self.describe(Info::Source, &[Known(file), chunk]),
            None => self.describe(Info::Source, &[Known(file)]),
        };
        while let Some(chunk) = next_chunk() {
            let chunk = self.resolve(chunk);
            self.describe(Info::SourceContinued, &[Known(chunk)]);
        }
        self.debug().descriptions.insert(file, id);
        id
    }

    fn compilation_unit(&mut self) -> Id {
        if self.debug().unit == 0 {
            let (version, dwarf_version, file) = (Number(1), Number(4), Source(self.debug().main_file));
            let operands = [version, dwarf_version, file, Number(self.debug().language)];
            self.debug().unit = self.describe(Info::CompilationUnit, &operands);
        }
        self.debug().unit
    }

    fn scope(&mut self) -> Id {
        self.debug().scopes.last().copied().unwrap_or_else(|| self.compilation_unit())
    }

    pub fn is_in_function_scope(&self) -> bool {
        self.debug.as_ref().is_some_and(|debug| !debug.scopes.is_empty())
    }

    pub fn enter_lexical_block(&mut self, line: u32, column: u32) {
        let operands = [self.here().0, Number(line), Number(column), Known(self.scope())];
        let block = self.describe(Info::LexicalBlock, &operands);
        self.debug().scopes.push(block);
    }

    /// The function must have been described.
    pub fn enter_function_scope(&mut self, function: FunctionIndex) {
        let description = self.description(self.function_id(function));
        self.debug().scopes.push(description);
    }

    pub fn leave_scope(&mut self) {
        self.debug().scopes.pop();
    }

    /// It is on the current line.
    pub fn describe_function(&mut self, function: FunctionIndex, name: &str) {
        let (name, (source, line)) = (Known(self.string(name)), self.here());
        let ty = Known(self.description(self.functions[function.0 as usize].ty));
        let operands = [name, ty, source, line, Number(0), CompilationUnit, name, IS_PUBLIC, line];
        let (id, description) = (self.function_id(function), self.describe(Info::Function, &operands));
        self.debug().descriptions.insert(id, description);
    }

    pub fn describe_entry_point(&mut self, function: FunctionIndex, [compiler, arguments, folder]: [&str; 3]) {
        let function = Known(self.description(self.function_id(function)));
        self.describe(Info::EntryPoint, &[function, CompilationUnit, Text(compiler), Text(arguments), Text(folder)]);
    }

    /// Ties the function that is being written to its description.
    pub fn state_definition(&mut self) {
        let function = self.function_id(self.function);
        let operands = [Known(self.description(function)), Known(function)];
        let (void, words) = self.spell_out(Info::FunctionDefinition, &operands);
        let id = self.fresh_id();
        self.op_as(id, Op::ExtInst, void, &words, 0);
    }

    /// `value` is a variable of type `ty`, or a constant.
    pub fn describe_global(&mut self, name: &str, ty: Id, value: Id) {
        let (name, ty, (source, line)) = (Text(name), Known(self.description(ty)), self.here());
        let operands = [name, ty, source, line, Number(0), CompilationUnit, name, Known(value), IS_DEFINITION];
        self.describe(Info::GlobalVariable, &operands);
    }

    /// `value` has type `ty`, or points to it. Parameters are numbered from 1.
    pub fn describe_local(&mut self, name: &str, ty: Id, value: Id, parameter: Option<u32>) {
        let ((source, line), scope) = (self.here(), Known(self.scope()));
        let described = Known(self.description(ty));
        let operands =
            [Text(name), described, source, line, Number(0), scope, IS_LOCAL, Number(parameter.unwrap_or(0))];
        let local = self.describe(Info::LocalVariable, &operands[..7 + usize::from(parameter.is_some())]);

        let id = self.fresh_id();
        if self.debug().empty_expression == 0 {
            self.debug().empty_expression = self.describe(Info::Expression, &[]);
        }
        let info = if self.type_of(value) == ty { Info::Value } else { Info::Declare };
        let words = joined(&[self.debug().set, info as u32], &[local, value, self.debug().empty_expression]);
        let void = self.void_type();
        if self.narrow.is_present {
            self.note_narrow_use(Op::ExtInst, void, &[value]);
        }
        self.op_as(id, Op::ExtInst, void, &words, 0);
    }
}
