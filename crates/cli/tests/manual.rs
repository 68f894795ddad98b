//! The manual says what the command says.

#[test]
fn the_flag_list_is_the_text_of_help() {
    let help = include_str!("../src/compile/usage.txt");
    let manual = include_str!("../../../docs/command.md");
    assert!(
        manual.contains(&format!("```text\n{help}```\n")),
        "copy crates/cli/src/compile/usage.txt into docs/command.md, under \"Flags\""
    );
}

#[test]
fn so_is_that_of_glslc() {
    let help = include_str!("../src/glslc/usage.txt");
    assert!(
        include_str!("../../../docs/command.md").contains(&format!("```text\n{help}```\n")),
        "copy crates/cli/src/glslc/usage.txt into docs/command.md"
    );
}
