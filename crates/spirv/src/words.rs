//! Bytes and strings to and from words.

use crate::{Error, MAGIC_NUMBER};

/// Whether the bytes start as a module does, in either byte order.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

/// The words of a `.spv` file, in either byte order.
pub fn words_from_bytes(bytes: &[u8]) -> Result<Vec<u32>, Error> {
    let (words, rest) = bytes.as_chunks::<4>();
    if !is_binary(bytes) {
        return Err(Error::new(0, "this is not SPIR-V: it does not start with the magic number 0x07230203"));
    }
    if !rest.is_empty() {
        return Err(Error::new(words.len(), "the module is cut off in the middle of this word"));
    }
    let read = if words[0] == MAGIC_NUMBER.to_le_bytes() { u32::from_le_bytes } else { u32::from_be_bytes };
    Ok(words.iter().map(|word| read(*word)).collect())
}

/// A `.spv` file's bytes, little-endian.
pub fn bytes_from_words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The bytes of the literal string at the start of `words`, up to its terminator.
pub(crate) fn string_bytes(words: &[u32]) -> impl Iterator<Item = u8> + '_ {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
}

/// The literal string at the start of `words`.
pub fn read_string(words: &[u32]) -> String {
    String::from_utf8_lossy(&string_bytes(words).collect::<Vec<u8>>()).into_owned()
}

/// How many words the literal string at the start of `words` takes, if it ends.
pub fn string_length(words: &[u32]) -> Option<usize> {
    words.iter().position(|word| word.to_le_bytes().contains(&0)).map(|last| last + 1)
}

/// Appends a literal string, with its terminator.
pub fn push_string(words: &mut Vec<u32>, text: &str) {
    let (whole, rest) = text.as_bytes().as_chunks::<4>();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    words.extend(whole.iter().chain([&last]).map(|word| u32::from_le_bytes(*word)));
}
