//! The text of a value can stand beside any operator, so it has brackets unless it is a name, a call or a part of one.

/// The characters that are outside all brackets. An opening bracket counts as one of them.
fn outermost(text: &str) -> impl Iterator<Item = char> {
    let mut depth = 0;
    text.chars().filter(move |character| {
        let is_outside = depth == 0;
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
        is_outside
    })
}

pub fn as_operand(expression: String) -> String {
    let has_operator = outermost(&expression).any(|character| " -!~".contains(character));
    if has_operator { format!("({expression})") } else { expression }
}

/// For where the value stands alone.
pub fn alone(operand: &str) -> &str {
    let inner = operand.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner.filter(|_| outermost(operand).count() == 1).unwrap_or(operand)
}

/// For a place in a list. There WGSL would read `a < b, c > d` as a type with arguments.
pub fn as_argument(operand: &str) -> &str {
    let bare = alone(operand);
    if outermost(bare).any(|character| "<>".contains(character)) { operand } else { bare }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_operator_needs_brackets() {
        let operand = |text: &str| as_operand(text.into());
        assert_eq!(operand("f(a + b).x[i - 1]"), "f(a + b).x[i - 1]");
        assert_eq!(operand("(a) + (b)"), "((a) + (b))");
        assert_eq!(operand("-a"), "(-a)");
    }

    #[test]
    fn only_brackets_around_the_whole_are_dropped() {
        assert_eq!(alone("((a) + (b))"), "(a) + (b)");
        assert_eq!(alone("(a) + (b)"), "(a) + (b)");
        assert_eq!(alone("(a < b)"), "a < b");
        assert_eq!(as_argument("(a < b)"), "(a < b)");
        assert_eq!(as_argument("(a * b)"), "a * b");
    }
}
