//! The format strings of `debugPrintfEXT`: C's, with `%v3f` for a vector.

use triptych_spirv::Scalar;

const CONVERSIONS: &str = "diuoxXaAeEfFgG";
/// A width or a precision above this is taken as this.
const MAX_DIGITS: usize = 64;

/// Each argument is its type and its components' bits. A specifier without one stays as it is.
pub fn format(format: &str, mut arguments: impl Iterator<Item = (Scalar, Vec<u64>)>) -> String {
    let (mut text, mut rest) = (String::new(), format);
    while let Some((before, after)) = rest.split_once('%') {
        text += before;
        let (modifiers, tail) =
            after.split_at(after.find(|c| !"+- #.0123456789vlh".contains(c)).unwrap_or(after.len()));
        let conversion = tail.chars().next().filter(|conversion| CONVERSIONS.contains(*conversion));
        match conversion.and_then(|conversion| Some((conversion, arguments.next()?))) {
            Some((conversion, (scalar, components))) => {
                let components = components.into_iter().map(|bits| component(modifiers, conversion, scalar, bits));
                text += &components.collect::<Vec<_>>().join(", ");
                // Vulkan spells a 64-bit integer `%ul` as well as `%lu`.
                rest = tail[1..].strip_prefix('l').filter(|_| scalar.width == 64).unwrap_or(&tail[1..]);
            }
            None => {
                text.push('%');
                rest = after.strip_prefix('%').unwrap_or(after);
            }
        }
    }
    (text + rest).trim_end_matches('\n').into()
}

fn component(modifiers: &str, conversion: char, scalar: Scalar, bits: u64) -> String {
    let modifiers = modifiers.split(['v', 'l', 'h']).next().unwrap_or_default();
    let (flags, digits) = modifiers.split_at(modifiers.find(|c| !"+- #0".contains(c)).unwrap_or(modifiers.len()));
    let mut counts = digits.split('.').map(|count| count.parse().unwrap_or(0).min(MAX_DIGITS));
    let (width, precision, number) = (counts.next().unwrap_or(0), counts.next().unwrap_or(6), scalar.to_f64(bits));
    let mut text = match conversion.to_ascii_lowercase() {
        'd' | 'i' => scalar.to_i64(bits).to_string(),
        'u' => bits.to_string(),
        'o' => format!("{bits:o}"),
        'x' => format!("{bits:x}"),
        'f' => format!("{number:.precision$}"),
        'e' => exponential(number, precision),
        _ => scalar.format(bits),
    };
    if conversion.is_ascii_uppercase() {
        text.make_ascii_uppercase();
    }
    if flags.contains('+') && !text.starts_with('-') {
        text.insert(0, '+');
    }
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    match flags {
        _ if flags.contains('-') => format!("{text:<width$}"),
        _ if flags.contains('0') => format!("{sign}{digits:0>0$}", width.saturating_sub(sign.len())),
        _ => format!("{text:>width$}"),
    }
}

/// With a sign and two digits in the exponent, as in C.
fn exponential(number: f64, precision: usize) -> String {
    let text = format!("{number:.precision$e}");
    let parts = text.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?)));
    parts.map_or(text.clone(), |(digits, exponent)| format!("{digits}e{exponent:+03}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use triptych_spirv::ScalarKind;

    fn printed(text: &str, scalar: Scalar, numbers: &[f64]) -> String {
        format(text, [(scalar, numbers.iter().map(|number| scalar.from_f64(*number)).collect())].into_iter())
    }

    #[test]
    fn specifiers_work_as_in_c() {
        assert_eq!(printed("%f", Scalar::F32, &[1.5]), "1.500000");
        assert_eq!(printed("%+08.2f|", Scalar::F32, &[1.5]), "+0001.50|");
        assert_eq!(printed("%.1e\n", Scalar::F32, &[0.025]), "2.5e-02");
        assert_eq!(printed("%-4d|", Scalar::I32, &[-3.0]), "-3  |");
        assert_eq!(printed("%4X%%", Scalar::U32, &[255.0]), "  FF%");
    }

    #[test]
    fn vectors_and_long_integers_have_vulkans_spelling() {
        assert_eq!(printed("(%1.1v2f)", Scalar::F32, &[1.0, 2.0]), "(1.0, 2.0)");
        assert_eq!(printed("%ul.", Scalar { kind: ScalarKind::Uint, width: 64 }, &[1e10]), "10000000000.");
    }

    #[test]
    fn what_has_no_argument_stays() {
        assert_eq!(printed("%é %d %d %", Scalar::I32, &[1.0]), "%é 1 %d %");
    }
}
