//! The long arrays. They cross as plain bytes, since taking them apart number by number would hold up the typing.

use crate::{Change, Instruction, Place, Position, Role, Row, Token, TokenKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;
use std::rc::Rc;

/// What can be written as a few words.
pub trait Pack: Sized {
    /// An array of `u32`.
    type Packed: bytemuck::Pod;

    fn pack(&self) -> Self::Packed;
    fn unpack(words: Self::Packed) -> Self;
}

fn write<S: Serializer>(items: &[impl bytemuck::Pod], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(items))
}

fn read<'de, T: bytemuck::Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(bytemuck::pod_collect_to_vec(<&[u8]>::deserialize(deserializer)?))
}

/// For `#[serde(with)]` on a `Vec` of [`Pack`].
pub(crate) mod packed {
    use super::*;

    pub fn serialize<S: Serializer>(items: &[impl Pack], serializer: S) -> Result<S::Ok, S::Error> {
        write(&Vec::from_iter(items.iter().map(Pack::pack)), serializer)
    }

    pub fn deserialize<'de, T: Pack, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        Ok(read(deserializer)?.into_iter().map(T::unpack).collect())
    }
}

/// A SPIR-V module.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Words(Rc<Vec<u32>>);

impl From<&[u32]> for Words {
    fn from(words: &[u32]) -> Words {
        Words(Rc::new(words.to_vec()))
    }
}

impl std::ops::Deref for Words {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl Serialize for Words {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Words, D::Error> {
        Ok(Words(Rc::new(read(deserializer)?)))
    }
}

/// Tokens that stay packed until their row is in sight.
#[derive(Debug, Default)]
pub struct Tokens(Vec<<Token as Pack>::Packed>);

impl Tokens {
    pub fn with_capacity(count: usize) -> Tokens {
        Tokens(Vec::with_capacity(count))
    }

    /// Where the next token will be.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn push(&mut self, token: Token) {
        self.0.push(token.pack());
    }

    /// Those between two values of [`Self::end`].
    pub fn between(&self, Range { start, end }: Range<u32>) -> impl Iterator<Item = Token> {
        self.0.get(start as usize..end as usize).unwrap_or_default().iter().copied().map(Token::unpack)
    }

    pub fn all(&self) -> impl Iterator<Item = Token> {
        self.between(0..self.end())
    }
}

impl Serialize for Tokens {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Tokens {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tokens, D::Error> {
        read(deserializer).map(Tokens)
    }
}

/// In place of an index that is absent.
const NONE: u32 = u32::MAX;

impl Pack for Token {
    type Packed = [u32; 4];

    fn pack(&self) -> [u32; 4] {
        let kind = match self.kind {
            TokenKind::Result(_) => 0,
            TokenKind::Type(_) => 1,
            TokenKind::Operand(_) => 2,
            TokenKind::Opcode => 3,
            TokenKind::Flow => 4,
            TokenKind::Literal => 5,
            TokenKind::String => 6,
            TokenKind::Enumerant => 7,
            TokenKind::Comment => 8,
        };
        [self.start, self.end, kind, self.kind.id().unwrap_or(0)]
    }

    fn unpack([start, end, kind, id]: [u32; 4]) -> Token {
        use TokenKind::*;
        let kinds = [Result(id), Type(id), Operand(id), Opcode, Flow, Literal, String, Enumerant];
        Token { start, end, kind: kinds.get(kind as usize).copied().unwrap_or(Comment) }
    }
}

impl Pack for Row {
    type Packed = [u32; 3];

    fn pack(&self) -> [u32; 3] {
        [self.instruction.unwrap_or(NONE), self.first_token, self.change as u32]
    }

    fn unpack([instruction, first_token, change]: [u32; 3]) -> Row {
        let change = [Change::None, Change::Added].get(change as usize).copied().unwrap_or(Change::Removed);
        Row { instruction: (instruction != NONE).then_some(instruction), first_token, change }
    }
}

impl Pack for Instruction {
    type Packed = [u32; 8];

    fn pack(&self) -> [u32; 8] {
        let Place { file, range } = self.origin.unwrap_or(Place { file: NONE, ..Place::default() });
        let (role, merge) = match self.role {
            Role::Plain => (0, 0),
            Role::Call => (1, 0),
            Role::Return => (2, 0),
            Role::Merge(label) => (3, label),
        };
        let marks = u32::from_le_bytes([role, self.in_function.into(), self.drawable.into(), 0]);
        [file, range.start.line, range.start.column, range.end.line, range.end.column, self.id, marks, merge]
    }

    fn unpack([file, line, column, end_line, end_column, id, marks, merge]: [u32; 8]) -> Instruction {
        let (start, end) = (Position { line, column }, Position { line: end_line, column: end_column });
        let [role, in_function, drawable, _] = marks.to_le_bytes();
        Instruction {
            origin: (file != NONE).then_some(Place { file, range: crate::Range { start, end } }),
            id,
            in_function: in_function != 0,
            drawable: drawable != 0,
            role: [Role::Plain, Role::Call, Role::Return].get(usize::from(role)).copied().unwrap_or(Role::Merge(merge)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Module, decode, encode};

    #[test]
    fn every_kind_of_token_row_and_instruction_crosses_whole() {
        use TokenKind::*;
        let kinds = [Result(1), Type(2), Operand(u32::MAX), Opcode, Flow, Literal, String, Enumerant, Comment];
        let tokens = kinds.map(|kind| Token { start: 1, end: u32::MAX, kind });
        let changes = [(None, Change::None), (Some(0), Change::Added), (Some(7), Change::Removed)];
        let rows = changes.map(|(instruction, change)| Row { instruction, first_token: 3, change });
        let range = crate::Range { start: Position { line: 1, column: 2 }, end: Position { line: 3, column: 4 } };
        let instructions = [
            Instruction::default(),
            Instruction { role: Role::Call, in_function: true, id: 9, ..Instruction::default() },
            Instruction { role: Role::Return, drawable: true, ..Instruction::default() },
            Instruction { role: Role::Merge(8), origin: Some(Place { file: 5, range }), ..Instruction::default() },
        ];

        let mut module =
            Module { words: [7, u32::MAX][..].into(), instructions: instructions.into(), ..Module::default() };
        module.listing.rows = rows.into();
        tokens.into_iter().for_each(|token| module.listing.tokens.push(token));
        let crossed: Module = decode(&encode(&module).unwrap()).unwrap();
        assert_eq!(*crossed.words, [7, u32::MAX]);
        assert_eq!(crossed.instructions, instructions);
        assert_eq!(crossed.listing.rows, rows);
        assert_eq!(Vec::from_iter(crossed.listing.tokens.all()), tokens);
        assert_eq!(Vec::from_iter(crossed.listing.tokens.between(2..4)), tokens[2..4]);
    }
}
