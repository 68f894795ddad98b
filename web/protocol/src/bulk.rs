//! The long arrays. They cross as plain bytes, since taking them apart number by number would hold up the typing.

use crate::Token;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Range;
use std::rc::Rc;

/// A SPIR-V module.
#[derive(Clone, Default, PartialEq)]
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
        serializer.serialize_bytes(bytemuck::cast_slice(self))
    }
}

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Words, D::Error> {
        Ok(Words(Rc::new(bytemuck::pod_collect_to_vec(<&[u8]>::deserialize(deserializer)?))))
    }
}

/// Tokens that stay encoded until their row is in sight.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tokens(#[serde(with = "serde_bytes")] Vec<u8>);

impl Tokens {
    /// Where the next token will begin.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn push(&mut self, token: Token) {
        self.0.extend_from_slice(postcard::to_slice(&token, &mut [0; 2 * size_of::<Token>()]).unwrap_or_default());
    }

    /// Those between two values of [`Self::end`].
    pub fn between(&self, Range { start, end }: Range<u32>) -> impl Iterator<Item = Token> {
        let mut bytes = self.0.get(start as usize..end as usize).unwrap_or_default();
        std::iter::from_fn(move || {
            let token;
            (token, bytes) = postcard::take_from_bytes(bytes).ok()?;
            Some(token)
        })
    }

    pub fn all(&self) -> impl Iterator<Item = Token> {
        self.between(0..self.end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{TokenKind, decode, encode};

    #[test]
    fn words_and_tokens_cross_whole() {
        let small = Token { start: 0, end: 1, kind: TokenKind::Opcode };
        let large = Token { start: u32::MAX, end: u32::MAX, kind: TokenKind::Operand(u32::MAX) };
        let mut tokens = Tokens::default();
        tokens.push(small);
        let second = tokens.end();
        tokens.push(large);

        let bytes = encode(&(Words::from(&[7, u32::MAX][..]), tokens)).unwrap();
        let (words, tokens): (Words, Tokens) = decode(&bytes).unwrap();
        assert_eq!(*words, [7, u32::MAX]);
        assert_eq!(tokens.all().collect::<Vec<_>>(), [small, large]);
        assert_eq!(tokens.between(second..tokens.end()).collect::<Vec<_>>(), [large]);
    }
}
