//! Source files as text.

/// UTF-8, or what a byte order mark says. Other bytes become U+FFFD, which is harmless in a comment.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
