//! The source that a module carries, in `OpSource` or in `DebugSource`, and the line of it that gave each instruction.

use std::collections::BTreeMap;

use triptych_scene::Program;
use triptych_spirv::{Instruction, Module, Op, words_from_bytes};

use crate::Location;

const COMPILATION_UNIT: u32 = 1;
const SOURCE: u32 = 35;
const SOURCE_CONTINUED: u32 = 102;
const LINE: u32 = 103;
const NO_LINE: u32 = 104;

/// The names and texts of the files that a `.spv` file embeds, the main one first. There are none if it is damaged.
pub fn embedded_source(bytes: &[u8]) -> Vec<(String, String)> {
    let words = words_from_bytes(bytes).unwrap_or_default();
    Module::parse(&words).map(|module| files(&module)).unwrap_or_default()
}

/// The number and the operands of an instruction of `NonSemantic.Shader.DebugInfo`.
fn debug_instruction<'a>(module: &Module<'a>, instruction: Instruction<'a>) -> Option<(u32, &'a [u32])> {
    let [set, number, operands @ ..] = instruction.arguments() else { return None };
    let is_debug = || module.extended_set(*set).is_some_and(|set| set.name.starts_with("NonSemantic.Shader.DebugInfo"));
    (instruction.is(Op::ExtInst) && is_debug()).then_some((*number, operands))
}

fn string(module: &Module<'_>, id: u32) -> String {
    module.definition(id).filter(|found| found.is(Op::String)).map(|found| found.string(0)).unwrap_or_default()
}

/// The string that names the file of a `DebugSource`.
fn file_of(module: &Module<'_>, source: u32) -> Option<u32> {
    debug_instruction(module, module.definition(source)?)?.1.first().copied()
}

fn files(module: &Module<'_>) -> Vec<(String, String)> {
    let (mut files, mut main) = (Vec::<(String, String)>::new(), None);
    for instruction in module.instructions().take_while(|instruction| !instruction.is(Op::Function)) {
        let mut go_on = |text: String| files.last_mut().into_iter().for_each(|file| file.1 += &text);
        match (instruction.op(), debug_instruction(module, instruction)) {
            (Some(Op::Source), _) if instruction.arguments().len() > 3 => {
                files.push((string(module, instruction.argument(2)), instruction.string(3)));
            }
            (Some(Op::SourceContinued), _) => go_on(instruction.string(0)),
            (_, Some((SOURCE, &[file, text]))) => files.push((string(module, file), string(module, text))),
            (_, Some((SOURCE_CONTINUED, &[text]))) => go_on(string(module, text)),
            (_, Some((COMPILATION_UNIT, &[_, _, source, ..]))) => main = main.or(file_of(module, source)),
            _ => {}
        }
    }
    let main = main.map(|main| string(module, main));
    let mut distinct: Vec<(String, String)> = Vec::new();
    for (name, text) in files {
        if !text.is_empty() && distinct.iter().all(|known| known.0 != name) {
            let place = if Some(&name) == main.as_ref() { 0 } else { distinct.len() };
            distinct.insert(place, (name, without_processes(&text).into()));
        }
    }
    distinct
}

/// SPIR-V 1.0 has no `OpModuleProcessed`, so glslang writes those as comments before the text.
fn without_processes(text: &str) -> &str {
    let parts = text
        .split_once("#line 1\n")
        .filter(|(before, _)| before.lines().all(|line| line.starts_with("// OpModuleProcessed")));
    parts.filter(|parts| !parts.0.is_empty()).map_or(text, |parts| parts.1)
}

/// The lines of the program's files, by the file name and number that `#line` leaves each with.
fn lines<'a>(program: &'a Program, main_name: &'a str) -> BTreeMap<(&'a str, u32), Location> {
    let mut lines = BTreeMap::new();
    for (file, contents) in program.indexed_files() {
        let mut name = if file == program.shader.file { main_name } else { &contents.name };
        let (mut number, mut end) = (1u32, 0);
        for line in contents.text.split_inclusive('\n') {
            end += line.len();
            let start = end - line.trim_start().len();
            if let Some((next, renamed)) = line_directive(line) {
                (number, name) = (next, renamed.unwrap_or(name));
                continue;
            }
            let location = Location { file, start: start as u32, end: (start + line.trim().len()) as u32 };
            if location.start < location.end {
                lines.entry((name, number)).or_insert(location);
            }
            number = number.wrapping_add(1);
        }
    }
    lines
}

fn line_directive(line: &str) -> Option<(u32, Option<&str>)> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("line")?;
    Some((rest.split_whitespace().next()?.parse().ok()?, rest.split('"').nth(1)))
}

/// For each instruction, its line among the program's files, which hold the source that the module embeds.
pub(crate) fn source_map(module: &Module<'_>, program: &Program) -> Vec<Option<Location>> {
    let Some((main_name, _)) = files(module).into_iter().next() else { return Vec::new() };
    let lines = lines(program, &main_name);
    let locate = |file: u32, number: u32| lines.get(&(string(module, file).as_str(), number)).copied();
    let mut current = None;
    let line_of = |instruction: Instruction<'_>| {
        match (instruction.op(), debug_instruction(module, instruction)) {
            (Some(Op::Line), _) => current = locate(instruction.argument(0), instruction.argument(1)),
            (_, Some((LINE, &[source, number, ..]))) => {
                let number = module.definition(number).map(|constant| constant.argument(0));
                current = file_of(module, source).zip(number).and_then(|(file, number)| locate(file, number));
            }
            // A line holds until its block ends.
            (Some(Op::NoLine | Op::Label | Op::FunctionEnd), _) | (_, Some((NO_LINE, _))) => current = None,
            _ => {}
        }
        current
    };
    module.instructions().map(line_of).collect()
}

#[cfg(test)]
mod tests {
    use triptych_compiler::{Options, Source, compile};
    use triptych_scene::Scene;

    use super::*;

    const MAIN: &str = "#version 450
#extension GL_GOOGLE_include_directive : require
#include \"half.h\"
out vec4 colour;
void main() {
    colour.x = halved(gl_FragCoord.x);
#line 3 \"other.h\"
    colour.y = sin(colour.x);
}
";
    const HALF: &str = "float halved(float x) {\n    return x / 2.0;\n}\n";

    #[test]
    fn a_module_gives_back_its_files_and_the_line_of_each_instruction() {
        for flag in ["-g", "-gVS"] {
            let mut options = Options::default();
            options.read_flags(flag).unwrap();
            let output =
                compile(&[Source::new("a.frag", MAIN)], &options, &mut |_| Some(("lib/half.h".into(), HALF.into())));
            let words = output.modules.unwrap().remove(0).words;
            let bytes = triptych_spirv::bytes_from_words(&words);
            let sources = embedded_source(&bytes);
            assert_eq!(sources, [("a.frag".into(), MAIN.into()), ("lib/half.h".into(), HALF.into())], "{flag}");

            let scene = Scene::from_module("a.spv", bytes).with_embedded_source(sources);
            let (built, module) = (crate::build(&scene.program(0)), Module::parse(&words).unwrap());
            let line_of = |op: Op| {
                let last = module.instructions().rposition(|instruction| instruction.is(op)).unwrap();
                let Location { file, start, end } = built.source_map[last].unwrap();
                &scene.files[file as usize].text[start as usize..end as usize]
            };
            assert_eq!(line_of(Op::FunctionCall), "colour.x = halved(gl_FragCoord.x);", "{flag}");
            assert_eq!(line_of(Op::FDiv), "return x / 2.0;", "{flag}");
            assert_eq!(line_of(Op::Store), "colour.y = sin(colour.x);", "{flag}");
        }
    }
}
