//! Why words are not a module that we can read.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Error {
    /// The word at fault, counted from the module's first, which is 0.
    pub word: usize,
    pub message: String,
}

impl Error {
    #[cold]
    pub(crate) fn new(word: usize, message: impl Into<String>) -> Error {
        Error { word, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "word {}: {}", self.word, self.message)
    }
}

impl std::error::Error for Error {}
