//! Breaks lines wherever a formatter might.

/// At each space beside punctuation, outside directives, strings and comments.
pub fn spread(text: &str) -> String {
    let mut spread = String::new();
    for line in text.lines() {
        let end = ["#", "\"", "//"].into_iter().filter_map(|start| line.find(start)).min().unwrap_or(line.len());
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        for word in line[..end].split_whitespace() {
            let joins = spread.ends_with(is_word) && word.starts_with(is_word);
            spread.extend([if joins { " " } else { "\n" }, word]);
        }
        spread.extend([if end > 0 { " " } else { "" }, &line[end..], "\n"]);
    }
    spread.trim_start().into()
}
