//! The lines in which a source gives a uniform its default and its range.

use triptych_scene::Parameter;

/// Lets the page use the compiler's parser of floats, and leave out the standard library's.
type ReadFloat = fn(&str) -> Option<f64>;

/// The parameters among the compiler's pragmas.
pub fn parameters(pragmas: &[String], read_float: ReadFloat) -> Vec<Parameter> {
    let parse = |pragma: &String| of_retroarch(pragma, read_float).or_else(|| of_vs_code(pragma, read_float));
    pragmas.iter().filter_map(parse).collect()
}

/// `#pragma parameter NAME "label" default minimum maximum [step]`
fn of_retroarch(pragma: &str, read_float: ReadFloat) -> Option<Parameter> {
    let (name, rest) = pragma.trim_start().strip_prefix("parameter")?.split_once('"')?;
    let (label, numbers) = rest.rsplit_once('"')?;
    // A preprocessor may have set a sign apart from its number.
    let numbers = numbers.replace("- ", "-");
    let mut numbers = numbers.split_whitespace().map(|word| read_float(word).filter(|number| number.is_finite()));
    let mut next = || numbers.next().flatten();
    let default = vec![next()?];
    let range = next().zip(next()).map(<[f64; 2]>::from);
    Some(Parameter {
        name: name.trim().into(),
        label: label.trim().into(),
        default,
        range,
        step: next(),
        is_colour: false,
    })
}

/// `#iUniform TYPE NAME [= VALUE] [in { minimum, maximum }] [step STEP]`
fn of_vs_code(line: &str, read_float: ReadFloat) -> Option<Parameter> {
    let line = line.strip_prefix("iUniform")?.replace("- ", "-");
    let mut words = line.split([' ', '\t', '=', ',', ';', '(', ')', '{', '}']).filter(|word| !word.is_empty());
    let (ty, name) = (words.next()?, words.next()?);
    let (mut default, mut bounds, mut step) = (Vec::new(), Vec::new(), Vec::new());
    let mut numbers = &mut default;
    for word in words {
        match word {
            "in" => numbers = &mut bounds,
            "step" => numbers = &mut step,
            "true" | "false" => numbers.push(f64::from(word == "true")),
            _ => numbers.extend(read_float(word.trim_end_matches(['f', 'u'])).filter(|n| n.is_finite())),
        }
    }
    let range = bounds.iter().copied().reduce(f64::min).zip(bounds.iter().copied().reduce(f64::max));
    if default.is_empty() {
        default.push(range.map_or(0.0, |(least, _)| least));
    }
    let (range, step) = (range.map(<[f64; 2]>::from), step.first().copied());
    Some(Parameter { name: name.into(), label: String::new(), default, is_colour: ty == "color3", range, step })
}
