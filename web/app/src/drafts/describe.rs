//! What the list calls a draft, and which drafts it takes for versions of one shader.

use std::collections::BTreeSet;
use triptych_scene::Scene;

const LONGEST_TITLE: usize = 80;

/// Its credit's title, or else the comment that its shader starts with, or else that file's name.
pub fn title(scene: &Scene) -> String {
    let main = scene.main_file();
    let mut lines = main.text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().unwrap_or_default();
    let comment: Vec<&str> = match first.get(..2) {
        Some("//") => [first].into_iter().chain(lines.take_while(|line| line.starts_with("//"))).collect(),
        Some("/*") => main
            .text
            .split_once("/*")
            .and_then(|(_, rest)| rest.split("*/").next())
            .unwrap_or_default()
            .lines()
            .collect(),
        _ => Vec::new(),
    };
    let mut words = comment.into_iter().map(|line| line.trim_matches(['/', '*', '-', '=', ' ', '\t']));
    let heading = words.find(|line| line.contains(|letter: char| letter.is_ascii_alphabetic() || !letter.is_ascii()));
    let title = Some(scene.credit.title.as_str()).filter(|title| !title.is_empty()).or(heading).unwrap_or(&main.name);
    title.chars().take(LONGEST_TITLE).collect()
}

/// The lines that tell one shader from another.
pub struct Fingerprint<'a> {
    scene: &'a Scene,
    lines: BTreeSet<&'a str>,
}

impl<'a> Fingerprint<'a> {
    pub fn of(scene: &'a Scene) -> Fingerprint<'a> {
        // All shaders have these, and braces.
        const USUAL: [&str; 5] = ["#version", "precision ", "layout", "uniform ", "void main"];
        let main = scene.main_file();
        let is_telling = |line: &&str| line.len() > 2 && !USUAL.iter().any(|start| line.starts_with(start));
        Fingerprint { scene, lines: main.text.lines().map(str::trim).filter(is_telling).collect() }
    }

    /// Whether their files are the same, or two thirds of the shorter one's lines are in the other, and make up a third of that.
    pub fn is_version_of(&self, other: &Fingerprint<'_>) -> bool {
        let shared = self.lines.iter().filter(|line| other.lines.contains(*line)).count();
        let (fewer, more) = (self.lines.len().min(other.lines.len()), self.lines.len().max(other.lines.len()));
        let is_namesake = self.scene.main_file().name == other.scene.main_file().name;
        self.scene.files == other.scene.files
            || is_namesake && shared > 0 && 3 * shared >= 2 * fewer && 3 * shared >= more
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_comment_is_the_title() {
        let title = |text: &str| title(&Scene::new("a.frag", text));
        assert_eq!(title("#version 450\n\n// ----\n// Clouds\n// by me"), "Clouds");
        assert_eq!(title("/*\n * Sea\n */"), "Sea");
        assert_eq!(title("/***/ float x; // Not this"), "a.frag");
        assert_eq!(title("é"), "a.frag");
    }

    #[test]
    fn versions_share_most_of_their_lines() {
        let are_versions = |one: &str, other: &str| {
            let [one, other] =
                [one, other].map(|text| Scene::new("a", format!("#version 450\nvoid main() {{\n{text}\n}}")));
            Fingerprint::of(&one).is_version_of(&Fingerprint::of(&other))
        };
        assert!(are_versions("one;\ntwo;\nthree;", "one;\ntwo;\nfour;\nfive;"));
        assert!(!are_versions("one;\ntwo;\nthree;", "one;\nfour;\nfive;"));
        assert!(!are_versions("", "}"));
    }
}
