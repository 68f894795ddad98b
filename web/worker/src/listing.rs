//! Listings as the page's rows, tokens and sections.

use std::rc::Rc;
use triptych_protocol::{Change, Describe, Description, Disassemble, Listing, Row, Section, Token, TokenKind, Tokens};
use triptych_spirv::listing::{self as written, Role, Span};
use triptych_spirv::{Instruction, Module, Op, OpClass};

pub fn disassemble(Disassemble { words }: &Disassemble) -> Listing {
    Module::split(words).map(|module| convert(written::Listing::assembly(&module), &module)).unwrap_or_default()
}

pub fn describe(Describe { words, instruction }: &Describe) -> Option<Description> {
    let module = Module::split(words).ok()?;
    let described = written::describe(&module, module.instruction(*instruction as usize)?);
    let operands = described.operands.iter().map(|(name, text)| format!("\n  {name}: {text}"));
    Some(Description { signature: described.name + &operands.collect::<String>(), summary: described.summary })
}

fn shapes_flow(op: Op) -> bool {
    let frames_code = matches!(op, Op::Function | Op::FunctionEnd | Op::Label | Op::LoopMerge | Op::SelectionMerge);
    frames_code || op == Op::FunctionCall || op.is_terminator()
}

fn kind_of(role: Role, op: Option<Op>) -> TokenKind {
    match role {
        Role::Opcode if op.is_some_and(shapes_flow) => TokenKind::Flow,
        Role::Opcode => TokenKind::Opcode,
        Role::Result(id) => TokenKind::Result(id),
        Role::ResultType(id) => TokenKind::Type(id),
        Role::Use(id) => TokenKind::Operand(id),
        Role::Literal => TokenKind::Literal,
        Role::String => TokenKind::String,
        Role::Enumerant => TokenKind::Enumerant,
        Role::Comment => TokenKind::Comment,
    }
}

/// Adds the tokens of a row, `indent` columns to the right. No span before `spans` reaches the row, and those that end
/// in it are passed over.
fn push_spans(tokens: &mut Tokens, spans: &mut &[Span], text: &str, row: written::Row, op: Option<Op>, indent: u32) {
    // Only a name or a string can make bytes and columns differ, and there are few such rows.
    let is_ascii = text.is_ascii();
    let (mut byte, mut column) = (row.start, indent);
    let mut column_at = |to: u32| {
        let passed = (byte - row.start) as usize..(to - row.start) as usize;
        column += if is_ascii { passed.len() } else { text[passed].encode_utf16().count() } as u32;
        byte = to;
        column
    };
    while let [span, rest @ ..] = *spans
        && span.start < row.end
    {
        let (start, end) = (span.start.max(row.start), span.end.min(row.end));
        if start < end {
            tokens.push(Token { start: column_at(start), end: column_at(end), kind: kind_of(span.role, op) });
        }
        if span.end > row.end {
            break;
        }
        *spans = rest;
    }
}

fn op_of(row: written::Row, module: &Module<'_>) -> Option<Op> {
    module.instruction(row.instruction? as usize)?.op()
}

/// Adds the tokens of any one row, `indent` columns to the right.
pub fn push_tokens(
    tokens: &mut Tokens,
    listing: &written::Listing,
    row: written::Row,
    module: &Module<'_>,
    indent: u32,
) {
    push_spans(tokens, &mut listing.spans_from(row), listing.row_text(row), row, op_of(row, module), indent);
}

pub fn convert(listing: written::Listing, module: &Module<'_>) -> Listing {
    let mut tokens = Tokens::with_capacity(listing.spans.len() + listing.rows.len());
    let mut spans = &listing.spans[..];
    let row = |&row: &written::Row| {
        let first_token = tokens.end();
        push_spans(&mut tokens, &mut spans, listing.row_text(row), row, op_of(row, module), 0);
        Row { instruction: row.instruction, first_token, change: Change::None }
    };
    let rows = listing.rows.iter().map(row).collect();
    let sections = Rc::new(sections(&listing, module));
    Listing { text: Rc::new(listing.text), rows, tokens, sections }
}

/// The part of a module's layout that a global instruction opens, if it opens one.
fn section_of(instruction: Instruction<'_>) -> Option<&'static str> {
    match instruction.op()? {
        Op::Capability => Some("header"),
        Op::Name | Op::MemberName => Some("names"),
        op if op.class() == OpClass::Annotation => Some("decorations"),
        op if op.class() == OpClass::TypeDeclaration => Some("declarations"),
        _ => None,
    }
}

fn sections(listing: &written::Listing, module: &Module<'_>) -> Vec<Section> {
    let named = module.instructions().take_while(|each| !each.is(Op::Function)).filter(|each| each.is(Op::Name));
    let names: std::collections::BTreeMap<_, _> = named.map(|each| (each.argument(0), each)).collect();
    let mut sections: Vec<Section> = Vec::new();
    for (at, row) in (0..).zip(&listing.rows) {
        let Some(instruction) = row.instruction.and_then(|index| module.instruction(index as usize)) else { continue };
        let is_function = instruction.is(Op::Function);
        let key = match instruction.result() {
            Some(id) if is_function => Some(names.get(&id).map_or(id.to_string(), |name| name.string(1))),
            _ if sections.last().is_some_and(|last| last.is_function) => None,
            _ => section_of(instruction).map(String::from),
        };
        match (key, sections.last_mut()) {
            (Some(key), last) if last.as_ref().is_none_or(|last| is_function || last.key != key) => {
                sections.push(Section { key, first: at, last: at, is_function });
            }
            (_, Some(last)) => last.last = at,
            _ => {}
        }
    }
    sections
}
