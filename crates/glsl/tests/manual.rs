//! The manual's list of extensions is the compiler's.

use triptych_glsl::extension::Extension;

#[test]
fn the_manual_lists_the_supported_extensions() {
    let rows = include_str!("../../../docs/language.md").lines().filter_map(|line| line.strip_prefix("| `GL_"));
    let listed = rows.flat_map(|row| {
        let (prefix, names) = row.trim_end_matches(" |").split_once("` | ").unwrap();
        names.split(", ").map(move |name| format!("GL_{prefix}{name}"))
    });
    let supported = Extension::ALL.iter().filter(|extension| **extension != Extension::ARB_bindless_texture);
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(supported.map(|extension| extension.name())));
}
