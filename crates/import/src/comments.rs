//! Enough of GLSL to find a line that is not in a comment.

/// The `//` of an address in quotes starts no comment.
pub fn without_comments(mut text: &str) -> String {
    let mut kept = String::new();
    while let Some(first) = text.chars().next() {
        let line = || text.find('\n').unwrap_or(text.len());
        let length = if text.starts_with("//") {
            line()
        } else if let Some(comment) = text.strip_prefix("/*") {
            comment.find("*/").map_or(text.len(), |end| end + "/**/".len())
        } else {
            let quoted = matches!(first, '"' | '\'').then(|| text[1..line()].find(first)).flatten();
            let length = quoted.map_or(first.len_utf8(), |inside| inside + 2);
            kept.push_str(&text[..length]);
            length
        };
        text = &text[length..];
    }
    kept
}
