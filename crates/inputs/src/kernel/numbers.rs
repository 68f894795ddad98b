//! A text file of numbers, between any of the usual separators, as in CSV and in a JSON array.

use triptych_scene::Number;

/// Lines without a number that come before the first with one are headings.
pub fn read_numbers(text: &str) -> Result<Vec<Number>, String> {
    let text = text.replace("\r\n", "\n");
    let has_numbers = |line: &str| words(line).any(|word| read_word(word).is_ok());
    let lines = text.split(['\n', '\r']);
    let headings = lines.clone().position(has_numbers).unwrap_or(0);
    let mut numbers = Vec::new();
    for (index, line) in lines.enumerate().skip(headings) {
        read_line(line, &mut numbers).map_err(|error| format!("line {}: {error}", index + 1))?;
    }
    Ok(numbers)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || ",;[]\"\u{FEFF}".contains(letter))
        .filter(|word| !word.is_empty())
}

fn read_word(word: &str) -> Result<Number, String> {
    let number = Number::parse(word, |word| word.parse().ok());
    number.or_else(|_| word.parse::<f64>().map(Number::from)).map_err(|_| format!("`{word}` is not a number"))
}

fn read_line(line: &str, numbers: &mut Vec<Number>) -> Result<(), String> {
    if let Some(cell) = cell_with_comma(line) {
        return Err(format!(
            "`{cell}` may be one number or several. Write a decimal point, and no thousands separator"
        ));
    }
    let up_to_last_number = line.trim_end_matches(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    if !up_to_last_number.is_empty() && up_to_last_number.split([',', ';']).any(|cell| cell.trim().is_empty()) {
        return Err("a cell is empty, which would move every later number".into());
    }
    for word in words(line) {
        numbers.push(read_word(word)?);
    }
    Ok(())
}

/// A cell with a comma between two digits, where something other than commas sets the cells apart.
fn cell_with_comma(line: &str) -> Option<&str> {
    let has_comma =
        |cell: &&str| cell.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']));
    let line = line.trim().trim_end_matches(';');
    match line.contains([';', '\t']) {
        true => line.split([';', '\t']).find(has_comma),
        false => line.split('"').skip(1).step_by(2).find(has_comma),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_save_them() {
        for text in [
            "1 2.5 -3",
            "\u{FEFF}x,y\r\n1,2.5\r\n-3\r\n",
            "[[1, 2.5],\n [-3]]",
            "\"1\";\"2.5\"\n\n-3e0\t",
            "sep=,\rA title\r\rx,y\r1,2.5,\r,,\r-3",
            "\t1,2.5,\n\t-3;",
        ] {
            assert_eq!(read_numbers(text).unwrap(), [1.0, 2.5, -3.0], "{text:?}");
        }
    }

    #[test]
    fn what_could_be_misread_is_refused_at_its_line() {
        for (text, start) in [
            ("1\r\n2 x", "line 2: `x` is not a number"),
            ("x,y", "line 1: `x` is not a number"),
            ("x;y\n1,5;2", "line 2: `1,5` may be one number or several"),
            ("1,5\t2", "line 1: `1,5` may be"),
            ("3,\"1,200\"", "line 1: `1,200` may be"),
            ("1,2\n,4", "line 2: a cell is empty"),
            ("1;;3", "line 1: a cell is empty"),
        ] {
            let error = read_numbers(text).unwrap_err();
            assert!(error.starts_with(start), "{text:?}: {error}");
        }
    }
}
