//! Assembles glslang's numbered listing back into a module, as it is pasted: among log lines, and indented anyhow.

use std::collections::HashMap;
use std::fmt;

use super::spelling;
use super::tokens::{self, Columns, Nicknames, Token, content};
use crate::grammar::{self, Kind, Row};
use crate::{Decoration, HEADER_WORDS, MAGIC_NUMBER, Module, Op, StorageClass, push_string};

const VERSION_ROW: &str = "// Module Version";
const SPIRV_1_0: u32 = 0x1_0000;

/// A module that was read from a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub words: Vec<u32>,
    /// The line of each instruction, from 1.
    pub lines: Vec<u32>,
    /// What was skipped or repaired.
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// From 1.
    pub line: u32,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// From 1.
    pub line: u32,
    pub message: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for ReadError {}

fn starts_with_words(row: &str, words: &[&str]) -> bool {
    row.split_whitespace().take(words.len()).eq(words.iter().copied())
}

/// Whether the text holds a numbered listing, whole or cut off, and is not GLSL that quotes one in a comment.
pub fn is_listing(text: &str) -> bool {
    let mut rows = text.lines().map(content).take_while(|row| !row.starts_with("/*") && !row.starts_with("#if"));
    let is_model = |row: &str| row.starts_with("MemoryModel ") && row.split_whitespace().count() == 3;
    rows.any(|row| is_model(row) || starts_with_words(row, &["Capability", "Shader"]))
}

/// Reads the listing in `text`. Of several, it reads the first of a fragment shader.
pub fn read(text: &str) -> Result<Reading, ReadError> {
    let lines: Vec<&str> = text.lines().collect();
    let mut starts: Vec<usize> = (0..lines.len()).filter(|&at| content(lines[at]).starts_with(VERSION_ROW)).collect();
    if starts.is_empty() {
        starts.extend(lines.iter().position(|line| content(line).starts_with("Capability ")));
    }
    let ends = starts.iter().skip(1).copied().chain([lines.len()]);
    let is_fragment = |line: &&str| starts_with_words(content(line), &["EntryPoint", "Fragment"]);
    let chosen =
        starts.iter().copied().zip(ends).min_by_key(|&(start, end)| !lines[start..end].iter().any(is_fragment));
    let (start, end) =
        chosen.ok_or_else(|| fault(0, format!("no listing starts here: no line reads \"{VERSION_ROW}\"")))?;

    let mut reader =
        Reader { lines: &lines[..end], next: start, header: [MAGIC_NUMBER, SPIRV_1_0, 0, 0, 0], ..Reader::default() };
    if starts.len() > 1 {
        reader.note(start, format!("the text holds {} listings; this is the one that was read", starts.len()));
    }
    reader.read_rows()?;
    reader.modernise();
    reader.finish()
}

fn fault(line_index: usize, message: String) -> ReadError {
    ReadError { line: line_index as u32 + 1, message }
}

/// An instruction, with its opcode where the first word will be.
struct Assembled {
    line_index: usize,
    words: Vec<u32>,
}

enum Problem {
    UnknownName(Kind, String),
    Malformed(String),
}

#[derive(Default)]
struct Reader<'a> {
    lines: &'a [&'a str],
    next: usize,
    header: [u32; HEADER_WORDS],
    instructions: Vec<Assembled>,
    nicknames: Nicknames,
    opcodes: HashMap<&'a str, Option<&'static Row>>,
    /// The result type of each id, and the width of each integer type, for the cases of a switch.
    types: HashMap<u32, u32>,
    widths: HashMap<u32, u32>,
    notes: Vec<Note>,
}

impl<'a> Reader<'a> {
    fn note(&mut self, line_index: usize, message: String) {
        self.notes.push(Note { line: line_index as u32 + 1, message });
    }

    fn grammar(&mut self, opcode: &'a str) -> Option<&'static Row> {
        *self.opcodes.entry(opcode).or_insert_with(|| spelling::find_instruction(opcode))
    }

    fn is_instruction(&mut self, line: &'a str) -> bool {
        let columns = tokens::columns(content(line), &self.nicknames);
        columns.is_some_and(|columns| columns.result.is_some() || self.grammar(columns.opcode).is_some())
    }

    fn last_is(&self, op: Op) -> bool {
        self.instructions.last().is_some_and(|last| last.words[0] == op as u32)
    }

    fn read_rows(&mut self) -> Result<(), ReadError> {
        while let Some(&line) = self.lines.get(self.next) {
            let (at, row) = (self.next, content(line));
            self.next += 1;
            if row.is_empty() || row.starts_with("//") {
                self.header_row(row);
            } else if self.last_is(Op::Switch) && row.starts_with("case ")
                || self.last_is(Op::GroupMemberDecorate) && row.starts_with("Type ")
            {
                self.continuation(row).ok_or_else(|| fault(at, "this row should hold two numbers".into()))?;
            } else if self.last_is(Op::FunctionEnd) && !self.is_instruction(line) {
                break;
            } else {
                let columns = tokens::columns(row, &self.nicknames);
                self.instruction(at, columns.ok_or_else(|| fault(at, "this is not a row of a listing".into()))?)?;
            }
        }
        Ok(())
    }

    fn header_row(&mut self, row: &str) {
        for (label, word, radix) in
            [(VERSION_ROW, 1, 16), ("// Generated by (magic number):", 2, 16), ("// Id's are bound by", 3, 10)]
        {
            if let Some(value) =
                row.strip_prefix(label).and_then(|digits| u32::from_str_radix(digits.trim(), radix).ok())
            {
                self.header[word] = value;
            }
        }
    }

    /// `case 3: 17`, or `Type 17, member 3`.
    fn continuation(&mut self, row: &str) -> Option<()> {
        let mut tokens = tokens::tokens(row, &self.nicknames)?;
        tokens.retain(|token| !matches!(token, Token::Word(_)));
        let [Token::Number(first), Token::Number(second)] = tokens[..] else { return None };
        let words = &mut self.instructions.last_mut()?.words;
        let is_wide = self.types.get(words.get(1)?).and_then(|ty| self.widths.get(ty)) == Some(&64);
        if is_wide {
            words.extend([first as u32, (first >> 32) as u32]);
        } else {
            words.push(first.try_into().ok()?);
        }
        words.push(second.try_into().ok()?);
        Some(())
    }

    /// The operands of a row whose string may run over several lines. Such a string ends on a line that ends in a
    /// quotation mark and comes before an instruction.
    fn with_whole_string(&mut self, at: usize, operands: &str) -> String {
        let first = self.lines[at];
        let mut text = format!("{operands}{}", &first[first.trim_end().len()..]);
        while let Some(&line) = self.lines.get(self.next) {
            let closed = text.trim_end_matches([' ', '\t']).strip_suffix('"').is_some_and(|text| text.contains('"'));
            if closed && self.is_instruction(line) {
                break;
            }
            text.extend(["\n", line]);
            self.next += 1;
        }
        text
    }

    fn instruction(&mut self, at: usize, columns: Columns<'a>) -> Result<(), ReadError> {
        let row = self.grammar(columns.opcode);
        let numbered = || columns.opcode.strip_prefix("Opcode")?.parse::<u16>().ok().map(u32::from);
        let Some(opcode) = row.map(|row| row.value).or_else(numbered) else {
            if columns.opcode == "CompileFlag" {
                self.note(at, "skipped CompileFlag, which SPIR-V has dropped".into());
                return Ok(());
            }
            return Err(fault(at, format!("there is no instruction {}", columns.opcode)));
        };
        let op = Op::from_u32(opcode);
        let holds_text =
            matches!(op, Some(Op::Source | Op::SourceContinued | Op::String)) && columns.operands.contains('"');
        let text = if holds_text { self.with_whole_string(at, columns.operands) } else { columns.operands.into() };
        let tokens =
            tokens::tokens(&text, &self.nicknames).ok_or_else(|| fault(at, "this string does not end".into()))?;

        match assemble(opcode, columns, &tokens) {
            Ok(words) => {
                match (op, &words[1..], &tokens[..]) {
                    (Some(Op::Name), [id, ..], [_, Token::String(name)]) => {
                        drop(self.nicknames.insert(*id, (*name).into()))
                    }
                    (Some(Op::TypeInt), [id, width, ..], _) => drop(self.widths.insert(*id, *width)),
                    (_, [ty, id, ..], _) if columns.result_type.is_some() => drop(self.types.insert(*id, *ty)),
                    _ => {}
                }
                self.instructions.push(Assembled { line_index: at, words });
            }
            Err(Problem::UnknownName(
                Kind::Capability | Kind::Decoration | Kind::BuiltIn | Kind::ExecutionMode,
                name,
            )) => {
                let why =
                    if name == spelling::NAMELESS { "glslang had no name for it" } else { "SPIR-V has dropped it" };
                self.note(at, format!("skipped {} {name}: {why}", columns.opcode));
            }
            Err(Problem::UnknownName(kind, name)) => return Err(fault(at, format!("{name} is no {kind:?}"))),
            Err(Problem::Malformed(message)) => return Err(fault(at, message)),
        }
        Ok(())
    }

    /// Mends what old releases of glslang wrote, and SPIR-V 1.0 forbids.
    fn modernise(&mut self) {
        if self.header[1] < SPIRV_1_0 {
            self.header[1] = SPIRV_1_0;
            self.note(
                self.instructions.first().map_or(0, |first| first.line_index),
                "read a draft of SPIR-V as 1.0".into(),
            );
            let first =
                [Op::Capability, Op::Extension, Op::ExtInstImport, Op::MemoryModel, Op::EntryPoint, Op::ExecutionMode];
            self.instructions
                .sort_by_key(|i| first.iter().position(|op| *op as u32 == i.words[0]).unwrap_or(first.len()));
        }
        let is_interface =
            |storage: u32| storage == StorageClass::Input as u32 || storage == StorageClass::Output as u32;
        let variables = self.instructions.iter().filter_map(|instruction| match instruction.words[..] {
            [opcode, _, id, storage, ..] if opcode == Op::Variable as u32 && is_interface(storage) => Some(id),
            _ => None,
        });
        let variables: Vec<u32> = variables.collect();
        let mut entries =
            self.instructions.iter_mut().filter(|instruction| instruction.words[0] == Op::EntryPoint as u32);
        if let (Some(entry), None) = (entries.next(), entries.next()) {
            let name = entry.words.get(3..).unwrap_or_default();
            if !variables.is_empty() && crate::string_length(name) == Some(name.len()) {
                entry.words.extend(variables);
                let at = entry.line_index;
                self.note(at, "listed the entry point's inputs and outputs, which old releases left out".into());
            }
        }
    }

    fn finish(mut self) -> Result<Reading, ReadError> {
        let mut words = self.header.to_vec();
        let mut starts = Vec::with_capacity(self.instructions.len());
        for instruction in &self.instructions {
            let length = u16::try_from(instruction.words.len());
            let length = length.map_err(|_| fault(instruction.line_index, "this instruction is too long".into()))?;
            starts.push(words.len());
            words.push(u32::from(length) << 16 | instruction.words[0]);
            words.extend(&instruction.words[1..]);
        }
        let locate = |error: crate::Error| {
            let index = starts.partition_point(|start| *start <= error.word).checked_sub(1);
            let at = index.map_or(self.next.saturating_sub(1), |index| self.instructions[index].line_index);
            let is_cut_off = error.message.starts_with("the module is cut off");
            fault(at, if is_cut_off { "the listing is cut off inside a function".into() } else { error.message })
        };
        // The header may be missing, or stale after an edit by hand.
        let results = Module::split(&words).map_err(locate)?.instructions().filter_map(|i| i.result()).max();
        words[3] = words[3].max(results.unwrap_or(0).saturating_add(1).min(crate::MAX_BOUND));
        Module::parse(&words).map_err(locate)?;
        self.notes.sort_by_key(|note| note.line);
        let lines = self.instructions.iter().map(|instruction| instruction.line_index as u32 + 1).collect();
        Ok(Reading { words, lines, notes: self.notes })
    }
}

fn to_word(number: u64) -> Result<u32, Problem> {
    number.try_into().map_err(|_| Problem::Malformed(format!("{number} does not fit in a word")))
}

fn enumerant(kind: Kind, name: &str) -> Result<u32, Problem> {
    // A language that glslang had no name for is as good as unknown.
    let unknown = (kind == Kind::SourceLanguage).then_some(0);
    spelling::find_enumerant(kind, name).or(unknown).ok_or_else(|| Problem::UnknownName(kind, name.into()))
}

fn assemble(opcode: u32, columns: Columns<'_>, tokens: &[Token<'_>]) -> Result<Vec<u32>, Problem> {
    let row = grammar::instruction(opcode);
    let found = (columns.result_type.is_some(), columns.result.is_some());
    let wanted = row
        .filter(|_| opcode != Op::WritePackedPrimitiveIndices4x8NV as u32)
        .map(|row| (row.has_result_type(), row.has_result()));
    if let Some(wanted) = wanted.filter(|wanted| *wanted != found) {
        let what = ["no result", "a result and no type", "a result and its type"]
            [usize::from(wanted.0) + usize::from(wanted.1)];
        return Err(Problem::Malformed(format!("{} has {what}", columns.opcode)));
    }
    let mut words = vec![opcode];
    for id in columns.result_type.into_iter().chain(columns.result) {
        words.push(to_word(id)?);
    }
    if opcode == Op::TypeImage as u32 {
        return image_type(words, tokens);
    }

    // Numbers are words as they stand. Each name belongs to the next operand that is an enumerant, or to its mask.
    let slots = row.map_or(&[][..], |row| row.slots).iter().map(|slot| slot.kind());
    let mut kinds = slots.filter(|kind| !kind.enumerants().is_empty());
    let mut open: Option<Kind> = None;
    for token in tokens {
        match (*token, open.take()) {
            (Token::Number(number), _) => words.push(to_word(number)?),
            (Token::String(text), _) if columns.opcode.contains("DecorateString") => {
                text.split("\" \"").for_each(|text| push_string(&mut words, text));
            }
            (Token::String(text), _) => push_string(&mut words, text),
            (Token::Word(name), Some(Kind::BuiltIn)) => words.push(enumerant(Kind::BuiltIn, name)?),
            (Token::Word(name), mask) => {
                let another_bit = mask.and_then(|kind| spelling::find_enumerant(kind, name)).filter(|bit| *bit != 0);
                if let (Some(bit), Some(bits)) = (another_bit, words.last_mut()) {
                    *bits |= bit;
                    open = mask;
                    continue;
                }
                let kind =
                    kinds.next().ok_or_else(|| Problem::Malformed(format!("{} takes no {name}", columns.opcode)))?;
                let value = if kind.is_mask() && name == "None" { 0 } else { enumerant(kind, name)? };
                let is_built_in = kind == Kind::Decoration && value == Decoration::BuiltIn as u32;
                open = if is_built_in { Some(Kind::BuiltIn) } else { (kind.is_mask() && value != 0).then_some(kind) };
                words.push(value);
            }
        }
    }
    Ok(words)
}

/// `6(float) 2D depth array multi-sampled sampled format:Unknown ReadOnly`.
fn image_type(mut words: Vec<u32>, tokens: &[Token<'_>]) -> Result<Vec<u32>, Problem> {
    let malformed = || Problem::Malformed("TypeImage takes a type, a dimension, its flags and a format".into());
    let [Token::Number(texel), Token::Word(dim), rest @ ..] = tokens else { return Err(malformed()) };
    let (mut flags, mut tail) = ([0; 4], Vec::new());
    for token in rest {
        match *token {
            Token::Word("depth") => flags[0] = 1,
            Token::Word("array") => flags[1] = 1,
            Token::Word("multi-sampled") => flags[2] = 1,
            Token::Word("runtime") => flags[3] = 0,
            Token::Word("sampled") => flags[3] = 1,
            Token::Word("nonsampled") => flags[3] = 2,
            Token::Word(name) if tail.is_empty() => {
                tail.push(enumerant(Kind::ImageFormat, name.strip_prefix("format:").ok_or_else(malformed)?)?);
            }
            Token::Word(name) => tail.push(enumerant(Kind::AccessQualifier, name)?),
            _ => return Err(malformed()),
        }
    }
    words.extend([to_word(*texel)?, enumerant(Kind::Dim, dim)?].into_iter().chain(flags).chain(tail));
    Ok(words)
}
