//! Files that hold both shaders of a pair, each after a `#pragma stage` line. What comes before the first is shared.

use crate::{Scene, Shader, Stage};

fn stage_of(line: &str) -> Option<Stage> {
    let mut words = line.trim_start().strip_prefix('#')?.split_whitespace();
    match [words.next()?, words.next()?, words.next()?.split('/').next()?] {
        ["pragma", "stage", "vertex"] => Some(Stage::Vertex),
        ["pragma", "stage", "fragment"] => Some(Stage::Fragment),
        _ => None,
    }
}

fn has_sections(text: &str) -> bool {
    [Stage::Vertex, Stage::Fragment].into_iter().all(|stage| text.lines().any(|line| stage_of(line) == Some(stage)))
}

/// The text with spaces in place of the other stage's sections, so that every byte keeps its place.
pub(crate) fn section(text: &str, stage: Stage) -> String {
    let mut kept = String::new();
    let mut is_kept = true;
    for line in text.split_inclusive('\n') {
        is_kept = stage_of(line).map_or(is_kept, |begun| begun == stage);
        if is_kept {
            kept += line;
        } else {
            kept.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
    }
    kept
}

impl Scene {
    /// The shaders that a pass of one file should have for that file's text, if they are not those that it has.
    fn shaders_by_sections(&self, pass: usize) -> Option<Vec<Shader>> {
        let (file, shaders) = (self.passes[pass].shader().file, &self.passes[pass].shaders);
        let shader = |stage| Shader { file, stage };
        let is_one_file = shaders.iter().all(|shader| shader.file == file);
        match (shaders.len(), is_one_file && has_sections(&self.files.get(file as usize)?.text)) {
            (1, true) => Some(vec![shader(Some(Stage::Vertex)), shader(Some(Stage::Fragment))]),
            (2, false) if is_one_file => Some(vec![shader(None)]),
            _ => None,
        }
    }

    pub fn follows_sections(&self) -> bool {
        (0..self.passes.len()).all(|pass| self.shaders_by_sections(pass).is_none())
    }

    /// Makes a pair of each shader that has sections, and one shader of each such pair that has lost them.
    pub fn follow_sections(&mut self) {
        for pass in 0..self.passes.len() {
            if let Some(shaders) = self.shaders_by_sections(pass) {
                self.passes[pass].shaders = shaders;
            }
        }
    }
}
