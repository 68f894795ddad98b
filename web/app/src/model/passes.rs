//! The actions on passes, and the rule by which the listing follows the tab.

use super::{Loss, Shared, State};
use triptych_scene::{Moment, PassKind};

pub enum PassAction {
    /// Shows a pass's shader in the editor, and so in the listing.
    Open(usize),
    /// Shows a pass in the picture.
    Show(usize),
    Add(PassKind),
    /// Gives the listed pass's text to a new pass of the kind that it was written for.
    Convert(PassKind),
    Rename(String),
    MoveTo(usize),
    Remove,
    /// Inspects a pixel of a pass, in the frame at a moment.
    Inspect {
        pass: String,
        pixel: [u32; 2],
        moment: Moment,
    },
}

/// The text of a new pass.
fn starter(kind: PassKind) -> &'static str {
    match kind {
        PassKind::Compute => include_str!("../../../examples/starters/kernel.comp"),
        PassKind::Buffer => include_str!("../../../examples/starters/buffer.frag"),
        PassKind::Cube => include_str!("../../../examples/starters/cube.frag"),
        PassKind::Sound => include_str!("../../../examples/starters/sound.frag"),
        PassKind::Image => include_str!("../../../examples/blank.frag"),
    }
}

impl State {
    pub(super) fn apply_to_passes(&mut self, action: PassAction) {
        let listed = self.pass;
        match action {
            PassAction::Open(pass) => self.open_pass(pass),
            PassAction::Show(pass) => {
                self.scene().show_pass(Some(pass));
                if self.scene.view.pixel.is_some() {
                    self.open_pass(pass);
                }
            }
            PassAction::Add(kind) => _ = self.add_pass(kind, starter(kind).into()),
            PassAction::Convert(kind) => self.convert_pass(kind),
            PassAction::Rename(name) => {
                if self.scene().rename_pass(listed, &name) {
                    self.listed = name;
                }
            }
            PassAction::MoveTo(place) => self.scene().move_pass(listed, place),
            PassAction::Remove => self.remove_pass(),
            PassAction::Inspect { pass, pixel, moment } => {
                let pass = self.scene.pass_named(&pass);
                self.scene().show_pass(pass);
                self.inspect(Some(pixel));
                self.go_to(moment);
            }
        }
    }

    pub(super) fn open_pass(&mut self, index: usize) {
        if let Some(pass) = self.scene.passes.get(index) {
            let file = pass.shader().file;
            self.listed = pass.name.clone();
            self.lists_vertex = false;
            self.show_file(file);
        }
    }

    /// Lists the pass whose shader the editor shows. Common and includes leave the listing as it was.
    pub(super) fn list_open_pass(&mut self) {
        let scene = &self.scene;
        let last = scene.pass_named(&self.listed).unwrap_or(scene.shown_pass());
        let is_open = scene.passes[last].has_file(scene.view.file);
        self.pass = scene.pass_of_file(scene.view.file).filter(|_| !is_open).unwrap_or(last);
        self.listed = scene.passes[self.pass].name.clone();
    }

    pub(super) fn list_shown_pass(&mut self) {
        if self.pass != self.scene.shown_pass() {
            self.open_pass(self.scene.shown_pass());
            self.list_open_pass();
        }
    }

    /// Values and ids are read against the listing, so while there are any, the picture shows the listed pass.
    pub(super) fn show_listed_pass(&mut self) {
        let listed = self.pass;
        if self.scene.shown_pass() == listed {
            return;
        }
        if self.scene.view.drawn_id.is_some() {
            self.scene().view.drawn_id = None;
        }
        if self.scene.view.pixel.is_some() || self.scene.view.vertex.is_some() {
            self.scene().show_pass(Some(listed));
        }
    }

    fn add_pass(&mut self, kind: PassKind, text: String) -> Option<usize> {
        let name = self.scene.next_pass_name(kind)?;
        let pass = self.edited_scene().add_pass(&name, kind, text)?;
        self.open_pass(pass);
        Some(pass)
    }

    fn convert_pass(&mut self, kind: PassKind) {
        let old = self.scene.passes[self.pass].clone();
        let file = old.shader().file as usize;
        let Some(new) = self.add_pass(kind, self.scene.files[file].text.clone()) else { return };
        let scene = self.edited_scene();
        let name = scene.passes[new].name.clone();
        scene.passes[new].options = old.options;
        let Some(image) = scene.pass_named(&old.name) else { return };
        scene.passes[new].textures = std::mem::take(&mut scene.passes[image].textures);
        scene.view.highlights.retain(|lines| lines.file as usize != file);
        scene.files[file].text = if kind == PassKind::Cube {
            scene.passes[image].bind(triptych_scene::CHANNELS[0], triptych_scene::TextureSource::Pass(name));
            include_str!("../../../examples/starters/panorama.frag").into()
        } else {
            starter(PassKind::Image).into()
        };
    }

    fn remove_pass(&mut self) {
        let mut scene = (*self.scene).clone();
        if let Some(removed) = scene.remove_pass(self.pass) {
            self.lose(Loss::Pass(Box::new(removed)));
            *self.edited_scene() = scene;
            self.placed_caret = Shared::new(None);
            self.open_pass(self.scene.shown_pass());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Action;
    use triptych_scene::{Scene, Texture, TextureSource};

    fn after(actions: impl IntoIterator<Item = Action>) -> State {
        let mut state = State::new(Scene::new("main", "text"));
        let buffer = Action::Pass(PassAction::Add(PassKind::Buffer));
        [buffer].into_iter().chain(actions).for_each(|action| state.apply(action));
        state
    }

    fn listed_and_shown(state: &State) -> [&str; 2] {
        [state.pass, state.scene.shown_pass()].map(|pass| state.scene.passes[pass].name.as_str())
    }

    #[test]
    fn the_listing_follows_the_tab_and_stays_for_common() {
        assert_eq!(listed_and_shown(&after([])), ["Buffer A", "Image"]);
        assert_eq!(listed_and_shown(&after([Action::SetCommon(String::new())])), ["Buffer A", "Image"]);
        assert_eq!(listed_and_shown(&after([Action::ShowFile(0)])), ["Image", "Image"]);
    }

    #[test]
    fn the_inspected_pass_is_both_listed_and_shown() {
        let inspect = || Action::Inspect(Some([0, 0]));
        assert_eq!(listed_and_shown(&after([inspect()])), ["Image", "Image"]);
        assert_eq!(listed_and_shown(&after([inspect(), Action::ShowFile(1)])), ["Buffer A", "Buffer A"]);
        assert_eq!(listed_and_shown(&after([inspect(), Action::Pass(PassAction::Show(0))])), ["Buffer A", "Buffer A"]);
        let drawn = after([Action::DrawId(Some(7))]);
        assert_eq!((listed_and_shown(&drawn), drawn.scene.view.drawn_id), (["Buffer A", "Buffer A"], Some(7)));
    }

    #[test]
    fn a_removed_pass_can_be_put_back() {
        let mut state = after([Action::Edit("mine".into()), Action::Pass(PassAction::Remove)]);
        assert_eq!(listed_and_shown(&state), ["Image", "Image"]);
        state.apply(Action::Undo(state.losses.last().unwrap().clone()));
        assert_eq!(state.scene.program(state.pass).main().text, "mine");
    }

    #[test]
    fn the_first_feedback_starts_from_frame_0() {
        let feedback = Texture { source: TextureSource::Pass("Buffer A".into()), ..Texture::default() };
        let state = after([Action::SetTime(5.0), Action::SetTexture("iChannel0".into(), feedback)]);
        assert_eq!(state.moment().frame, 0);
    }
}
