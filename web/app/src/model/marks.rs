//! Keeps marked lines on their text through an edit.

use triptych_scene::Lines;

fn common<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> u32 {
    one.zip(other).take_while(|(one, other)| one == other).count() as u32
}

/// Moves marks that are in `old` to their lines in `new`. Returns whether any of the lines is left.
pub fn follow_edit(lines: &mut Lines, old: &str, new: &str) -> bool {
    let [old_count, new_count] = [old, new].map(|text| text.lines().count() as u32);
    let head = common(old.lines(), new.lines());
    let tail = common(old.lines().rev(), new.lines().rev()).min(old_count.min(new_count) - head);
    // The edit replaced the lines after `head`, up to these.
    let (old_end, new_end) = (old_count - tail, new_count - tail);
    let moved =
        |line: u32, limit| if line > old_end { (line - old_end).saturating_add(new_end) } else { line.min(limit) };
    (lines.first, lines.last) = (moved(lines.first, new_end + 1), moved(lines.last, new_end));
    lines.first <= lines.last
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where the marks on `b` and `c` go when the lines `a b c d` become others.
    fn marks_after(new: &str) -> Option<(u32, u32)> {
        let mut lines = Lines { file: 0, first: 2, last: 3 };
        follow_edit(&mut lines, "a\nb\nc\nd", &new.replace(' ', "\n")).then_some((lines.first, lines.last))
    }

    #[test]
    fn marks_follow_their_lines() {
        assert_eq!(marks_after("a b! c d"), Some((2, 3)));
        assert_eq!(marks_after("a b c d e"), Some((2, 3)));
        assert_eq!(marks_after("a x b c d"), Some((3, 4)));
        assert_eq!(marks_after("a b x c d"), Some((2, 4)));
        assert_eq!(marks_after("c d"), Some((1, 1)));
        assert_eq!(marks_after("a d"), None);
        assert_eq!(marks_after(""), None);
    }
}
