//! What an action has taken away, and putting it back. Undoing a loss leaves all later edits as they are.

use super::{Shared, State};
use triptych_scene::{File, Image, Mesh, RemovedFile, RemovedPass, Scene, TextureSource};

/// Replacing fewer bytes than this is ordinary editing, however short the file is.
const LEAST_LOST_TEXT: usize = 16;

#[derive(Clone)]
pub enum Loss {
    File(RemovedFile),
    Pass(Box<RemovedPass>),
    /// A file as it was before most of its text was replaced.
    Text(File),
    Image {
        pass: String,
        path: String,
        source: TextureSource,
    },
    /// The file of a pass's mesh.
    Mesh {
        pass: String,
        file: Image,
    },
    Pin(Box<Scene>),
}

impl Loss {
    pub fn describe(&self) -> String {
        match self {
            Loss::File(removed) => format!("{} was removed.", removed.file.name),
            Loss::Pass(removed) => format!("{} was removed.", removed.pass.name),
            Loss::Text(file) => format!("The text of {} was replaced.", file.name),
            Loss::Image { path, source, .. } => format!("{path} no longer shows {}.", source.name()),
            Loss::Mesh { file, .. } => format!("{} is no longer the mesh.", file.name),
            Loss::Pin(_) => "The pinned shader was dropped.".into(),
        }
    }

    pub fn is_of_source(&self) -> bool {
        matches!(self, Loss::File(_) | Loss::Pass(_) | Loss::Text(_))
    }
}

/// Whether an edit takes away at least half of a text, as pasting another shader over it does.
pub fn replaces_most(old: &str, new: &str) -> bool {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (rest, new) = (&old[head..], &new[head..]);
    let tail = rest.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    rest.len() - tail >= LEAST_LOST_TEXT.max(old.len() / 2)
}

impl State {
    /// Call this before the scene is changed.
    pub fn keep_scene(&mut self) {
        self.before_loss = Some(Shared::from(self.scene.clone()));
    }

    /// Call this before the scene is changed.
    pub(super) fn lose(&mut self, loss: Loss) {
        self.keep_scene();
        self.losses.push(Shared::new(loss));
    }

    pub(super) fn undo(&mut self, loss: &Shared<Loss>) {
        if !self.losses.contains(loss) {
            return;
        }
        self.losses.retain(|other| other != loss);
        match (**loss).clone() {
            Loss::File(removed) => {
                let index = self.edited_scene().restore_file(removed);
                self.show_file(index);
            }
            Loss::Pass(removed) => match self.edited_scene().restore_pass(*removed) {
                Some(pass) => self.open_pass(pass),
                // The offer stands until there is room.
                None => self.losses.push(loss.clone()),
            },
            Loss::Text(old) => {
                self.keep_scene();
                if let Some(file) = self.edited_scene().files.iter_mut().find(|file| file.name == old.name) {
                    file.text = old.text;
                }
            }
            Loss::Image { pass, path, source } => {
                self.keep_scene();
                if let Some(pass) = self.scene.pass_named(&pass) {
                    self.scene().passes[pass].bind(path, source);
                }
            }
            Loss::Mesh { pass, file } => {
                self.keep_scene();
                if let Some(pass) = self.scene.pass_named(&pass) {
                    self.scene().passes[pass].draw.mesh = Some(Mesh::File(file));
                }
            }
            Loss::Pin(pinned) => {
                self.keep_scene();
                self.scene().pinned = Some(pinned);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_edit_that_takes_most_of_a_text_is_a_loss() {
        let own = "#version 450\nvoid main() { paint(myOwnLongAndCarefulWork()); }";
        assert!(replaces_most(own, "#version 450\nvoid main() { other(); }"));
        assert!(replaces_most(own, ""));
        assert!(!replaces_most(own, &own.replace("Careful", "π")));
        assert!(!replaces_most(own, &own.repeat(2)));
        assert!(!replaces_most("// short", ""));
    }
}
