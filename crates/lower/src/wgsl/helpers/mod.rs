//! The functions in this folder's `.wgsl` files, of which a shader gets those that it calls.
//!
//! A function is one paragraph, with its comment. One that mentions the type `T` is written once for each type that it
//! is called with, and `T` is the type of its last parameter. The files' own `alias T` only makes them valid as they are.

use rustc_hash::FxHashMap;

use super::Writer;

const FILES: [&str; 8] = [
    include_str!("basic.wgsl"),
    include_str!("bits.wgsl"),
    include_str!("buffers.wgsl"),
    include_str!("comparisons.wgsl"),
    include_str!("conversions.wgsl"),
    include_str!("floats.wgsl"),
    include_str!("integers.wgsl"),
    include_str!("matrices.wgsl"),
];

#[derive(Clone, Copy)]
struct Helper {
    name: &'static str,
    comment: &'static str,
    /// From the parenthesis after its name.
    definition: &'static str,
}

fn all() -> impl Iterator<Item = Helper> {
    FILES.into_iter().flat_map(|file| file.split("\n\n")).filter_map(|paragraph| {
        let (comment, rest) = paragraph.split_once("fn ")?;
        let (name, definition) = rest.split_at(rest.find('(')?);
        Some(Helper { name, comment, definition: definition.trim_end() })
    })
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}

/// Each word, which may be empty, with the one character that follows it.
fn words(code: &str) -> impl Iterator<Item = (&str, &str)> {
    code.split_inclusive(is_separator).map(|piece| piece.split_at(piece.trim_end_matches(is_separator).len()))
}

impl Writer<'_> {
    /// Declares a helper and those that it calls, unless they have been, and gives the name to call it by.
    pub(super) fn helper(&mut self, name: &str, last_type: &str) -> String {
        let Some(helper) = self.library.get(name).copied() else { return name.into() };
        let is_generic = words(helper.definition).any(|(word, _)| word == "T");
        let suffix = last_type.replace(is_separator, "");
        let instance = if is_generic { format!("{name}_{suffix}") } else { name.into() };
        if self.helpers.insert(instance.clone()) {
            let mut text = format!("{}fn {instance}", helper.comment);
            for (word, separator) in words(helper.definition) {
                text += &match (word, separator) {
                    ("T", _) => last_type.into(),
                    (callee, "(") => self.helper(callee, last_type),
                    _ => word.into(),
                };
                text += separator;
            }
            self.declarations += &format!("{text}\n\n");
        }
        instance
    }
}

/// The helpers by name.
pub(super) struct Library(FxHashMap<&'static str, Helper>);

impl Library {
    pub(super) fn new() -> Library {
        Library(all().map(|helper| (helper.name, helper)).collect())
    }

    fn get(&self, name: &str) -> Option<&Helper> {
        self.0.get(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Fixture, validate_wgsl};

    #[test]
    fn the_files_are_wgsl_with_a_function_in_each_paragraph() {
        for file in FILES {
            let others = if file.contains("fn is_nan") { "" } else { "fn is_nan(x: f32) -> bool { return false; }" };
            validate_wgsl(&format!("{file}\n{others}"));
        }
        assert_eq!(Library::new().0.len(), FILES.concat().matches("fn ").count());
        assert!(all().all(|helper| helper.definition.ends_with("\n}")));
    }

    #[test]
    fn a_shader_gets_each_helper_that_it_needs_once_with_its_comment() {
        let source = "void main() { color = vec4(mod(uv, uv.yx), findMSB(uint(uv.x)), bitCount(uint(uv.y))); }";
        let wgsl = Fixture::glsl(source).lowered().wgsl;
        let remainder = "// The remainder with the sign of the divisor: GLSL's `mod`.
fn floored_remainder_vec2f(x: vec2f, y: vec2f) -> vec2f {
  return x - y * floor(x / y);
}
";
        assert!(wgsl.contains(remainder), "{wgsl}");
        assert_eq!(["fn count_bits(", "fn reverse_bits("].map(|head| wgsl.matches(head).count()), [1, 0]);
    }
}
