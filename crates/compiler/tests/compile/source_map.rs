//! Which text each instruction comes from.

use triptych_compiler::{Options, Output, Source, Stage, compile};
use triptych_spirv::Module;

use crate::{compile_text, words_of};

/// The file and text of each instruction with this name.
fn origins<'a>(output: &'a Output, name: &str) -> Vec<(&'a str, &'a str)> {
    let (module, map) = (Module::parse(words_of(output)).unwrap(), &output.modules.as_ref().unwrap()[0].source_map);
    assert_eq!(module.instructions().count(), map.len());
    let found = module.instructions().zip(map).filter(|(instruction, _)| instruction.name() == name);
    let text = |location: &triptych_compiler::Location| {
        let file = &output.files[location.file as usize];
        (file.name.as_str(), &file.text[location.start as usize..location.end as usize])
    };
    found.map(|(_, location)| text(location.as_ref().unwrap())).collect()
}

#[test]
fn an_instruction_points_at_its_own_expression() {
    let output =
        compile_text("#version 450\nin float a, b; out float o; void main() { if (a > b) o = sin(a * b) + 1.0; }");
    for (name, text) in
        [("FMul", "a * b"), ("ExtInst", "sin(a * b)"), ("FAdd", "sin(a * b) + 1.0"), ("Store", "o = sin(a * b) + 1.0")]
    {
        assert_eq!(origins(&output, name), [("shader", text)]);
    }
}

#[test]
fn a_macro_points_at_its_use() {
    let output = compile_text(
        "#version 450\n#define TWICE(x) (x * 2.0)\nin float a; out float o; void main() { o = TWICE(a); }",
    );
    assert_eq!(origins(&output, "FMul"), [("shader", "TWICE(a)")]);
}

#[test]
fn other_units_and_included_files_keep_their_own_text() {
    let first = "#version 450\nout float o; float f(float x); void main() { o = f(o) * 3.0; }";
    let second = "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"f.glsl\"\n";
    let units =
        [("first", first), ("second", second)].map(|(name, text)| Source::new(name, text).with_stage(Stage::Fragment));
    let included = "float f(float x) { return x * x; }";
    let output = compile(&units, &Options::default(), &mut |include| Some((include.path.into(), included.into())));
    assert_eq!(origins(&output, "FMul"), [("first", "f(o) * 3.0"), ("f.glsl", "x * x")]);
}
