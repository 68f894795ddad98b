use super::loss::{Loss, replaces_most};
use super::marks::follow_edit;
use super::{Clock, Focus, PassAction, Shared};
use crate::channels::{Channels, Device};
use std::rc::Rc;
use triptych_frame::{has_state, next_moment, replayed_moment};
use triptych_protocol::Place;
use triptych_scene::{
    COMMON, File, Lines, Live, Moment, Number, Options, Pass, Pointer, Role, Scene, Stage, Texture, View,
};
use yew::{Reducible, UseReducerDispatcher};

pub type Dispatch = UseReducerDispatcher<State>;

/// The middle pane's tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Listing,
    Optimised,
    Assembly,
    Wgsl,
    Reflection,
    Diff,
}

impl Tab {
    /// Each with the name that scenes store.
    pub const STORED: [(Tab, &str); 5] = [
        (Tab::Optimised, "optimised"),
        (Tab::Assembly, "spirv-dis"),
        (Tab::Wgsl, "wgsl"),
        (Tab::Reflection, "reflection"),
        (Tab::Diff, "diff"),
    ];

    pub fn of(scene: &Scene) -> Tab {
        let stored = Tab::STORED.into_iter().find(|row| Some(row.1) == scene.view.tab.as_deref());
        stored.map(|row| row.0).filter(|&tab| tab != Tab::Diff || scene.pinned.is_some()).unwrap_or(Tab::Listing)
    }

    fn stored(self) -> Option<String> {
        Tab::STORED.into_iter().find(|row| row.0 == self).map(|row| row.1.into())
    }
}

/// What is below the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Panel {
    #[default]
    Inputs,
    Inspector,
    Compare,
    Profile,
}

/// What the gutter says of a source line while a profile is shown.
#[derive(Clone)]
pub struct LineShare {
    pub file: u32,
    pub line: u32,
    pub class: &'static str,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct State {
    pub scene: Rc<Scene>,
    /// The index of the pass that is listed.
    pub pass: usize,
    /// Its name, by which it is found again when passes move.
    pub(super) listed: String,
    /// Whether it is the vertex shader of that pass that is listed.
    pub lists_vertex: bool,
    /// Whether frames are running until a buffer has a NaN.
    pub hunts_nan: bool,
    /// Counts the scenes that have been opened, which tells an edit from a replacement.
    pub opened: u32,
    /// Counts the changes to this scene's files and options.
    pub edits: u32,
    /// Counts all actions, so that two states need not be compared.
    pub actions: u64,
    pub clock: Clock,
    pub channels: Channels,
    /// The pixels that fill the picture's pane.
    pub fitted: Option<[u32; 2]>,
    /// Whether that pane is on screen.
    pub visible: bool,
    /// Where an action last put the caret. The user's own moves do not pass through the state.
    pub placed_caret: Shared<Option<Focus>>,
    /// Where the editor was last sent.
    pub jump: Option<Shared<Place>>,
    /// Counts the times that the panes were sent to the marked lines.
    pub highlights_shown: u32,
    pub panel: Panel,
    /// Whether the listed kernel's buffers are to be read back.
    pub wants_storage: bool,
    pub shares: Rc<Vec<LineShare>>,
    /// Whether this scene was made of the one before, so that both are kept as drafts.
    pub is_result: bool,
    /// What can be undone, the latest last.
    pub losses: Vec<Shared<Loss>>,
    /// The scene as it was just before an action last took something from it. That is kept as a draft of its own.
    pub before_loss: Option<Shared<Scene>>,
}

pub enum Action {
    Open(Box<Scene>),
    /// Opens a scene that was made of the present one.
    OpenResult(Box<Scene>),

    Edit(String),
    ShowFile(u32),
    AddFile(String),
    /// Those whose names are free. The editor stays where it is.
    AddFiles(Vec<File>),
    RenameFile(u32, String),
    RemoveFile(u32),
    SetCommon(String),
    Undo(Shared<Loss>),
    /// Declines to undo it.
    Accept(Shared<Loss>),
    SetOptions(Options),
    SetStage(Option<Stage>),
    /// Leaves the dialect, the stage and the target to the compiler again.
    InferOptions,
    /// Marks or unmarks a line, counted from 1; with `extend`, marks up to it.
    Highlight {
        line: u32,
        extend: bool,
    },
    /// Replaces the marks, and scrolls to them.
    ShowHighlights(Vec<Lines>),

    Pass(PassAction),

    Jump(Place),
    ShowTab(Tab),
    ShowPanel(Panel),
    ShowShares(Vec<LineShare>),

    SetValue(String, Option<Vec<Number>>),
    SetTexture(String, Texture),
    /// It is only for the scene that was open when the user asked for it.
    AddDevice {
        device: Device,
        opened: u32,
    },
    CloseDevice(Live),

    /// The size of the picture's pane, or `None` while it is out of sight.
    Fit(Option<[u32; 2]>),
    SetSize(Option<[u32; 2]>),
    SetOutput(String),
    SetRange(Option<[f64; 2]>),
    SetAlpha(bool),
    DrawId(Option<u32>),
    SetPointer(Pointer),
    /// A frame has been drawn since the pointer went down.
    PressSeen,
    SetPaused(bool),
    SetTime(f64),
    SetFrame(u32),
    NextFrame,
    HuntNan,

    Inspect(Option<[u32; 2]>),
    Step(Option<u32>),
    /// From the present step, so that no key is lost when keys come faster than the page is rendered.
    StepFrom(Box<dyn Fn(Option<u32>) -> Option<u32>>),
    /// The present scene, or else this other one.
    Pin(Option<Box<Scene>>),
    Unpin,
    /// For what loads on first use, and so has no place in the reducer.
    Change(Box<dyn FnOnce(&mut State)>),
}

impl State {
    pub fn new(mut scene: Scene) -> State {
        scene.follow_sections();
        let is_inspecting = scene.view.is_inspecting();
        scene.view.paused |= is_inspecting;
        let panel = match (is_inspecting, &scene.pinned) {
            (true, _) => Panel::Inspector,
            (_, Some(_)) => Panel::Compare,
            _ => Panel::Inputs,
        };
        let clock = Clock::default();
        clock.set(scene.view.moment);
        let channels = Channels::new(scene.view.keys.clone());
        let mut state = State { scene: Rc::new(scene), panel, clock, channels, ..State::default() };
        state.list_open_pass();
        let View { pixel, drawn_id, .. } = state.scene.view;
        if pixel.is_some() || drawn_id.is_some() {
            state.list_shown_pass();
        }
        state.list_inspected_stage();
        state
    }

    /// The scene's moment, brought up to the running time.
    pub fn moment(&self) -> Moment {
        Moment { pointer: self.scene.view.moment.pointer, ..self.clock.moment() }
    }

    pub fn scene(&mut self) -> &mut Scene {
        Rc::make_mut(&mut self.scene)
    }

    fn view(&mut self) -> &mut View {
        &mut self.scene().view
    }

    /// Ids and steps belong to one module, so they do not outlive a change to the program.
    fn forget_module(&mut self) {
        self.edits = self.edits.wrapping_add(1);
        self.view().drawn_id = None;
        self.view().step = None;
    }

    /// For a change to what is compiled.
    pub fn edited_scene(&mut self) -> &mut Scene {
        self.forget_module();
        self.scene()
    }

    fn edited_pass(&mut self) -> &mut Pass {
        let pass = self.pass;
        &mut self.edited_scene().passes[pass]
    }

    pub(super) fn go_to(&mut self, moment: Moment) {
        self.clock.set(moment);
        self.view().moment = moment;
    }

    pub fn pause(&mut self) {
        self.go_to(self.moment());
        self.view().keys = self.channels.keyboard.keys();
        self.view().paused = true;
        self.hunts_nan = false;
    }

    pub(super) fn show_file(&mut self, file: u32) {
        if file != self.scene.view.file && (file as usize) < self.scene.files.len() {
            self.view().file = file;
        }
    }

    fn edit(&mut self, text: String) {
        self.losses.retain(|loss| !matches!(**loss, Loss::Text(_)));
        let shown = self.scene.files.get(self.scene.view.file as usize);
        match shown.filter(|file| replaces_most(&file.text, &text)) {
            // Pasting over an example is how most visits begin, and is not worth a notice.
            Some(_) if self.edits == 0 => self.keep_scene(),
            Some(file) => self.lose(Loss::Text(file.clone())),
            None => {}
        }
        let Scene { files, view, .. } = self.edited_scene();
        if let Some(file) = files.get_mut(view.file as usize) {
            view.highlights.retain_mut(|lines| lines.file != view.file || follow_edit(lines, &file.text, &text));
            file.text = text;
        }
    }

    /// Naming a file Common is how the user gives it that role.
    fn rename_file(&mut self, index: u32, name: &str) {
        let scene = self.edited_scene();
        if scene.rename_file(index, name) && scene.pass_of_file(index).is_none() {
            let is_common = name == COMMON && scene.common().is_none_or(|common| common == index);
            scene.files[index as usize].role = if is_common { Role::Common } else { Role::Include };
        }
    }

    fn remove_file(&mut self, file: u32) {
        let mut scene = (*self.scene).clone();
        if let Some(removed) = scene.remove_file(file) {
            self.lose(Loss::File(removed));
            *self.edited_scene() = scene;
            self.placed_caret = Shared::new(None);
        }
    }

    fn set_common(&mut self, text: String) {
        let old = self.scene.common().map(|common| &self.scene.files[common as usize]);
        if let Some(old) = old.filter(|old| !old.text.is_empty() && old.text != text) {
            self.lose(Loss::Text(old.clone()));
        }
        let index = self.edited_scene().set_common(text);
        self.show_file(index);
    }

    fn set_texture(&mut self, path: String, texture: Texture) {
        let pass = self.pass;
        let old = self.scene.passes[pass].textures.get(&path).map(|old| old.source.clone()).unwrap_or_default();
        if old != texture.source && old.image().is_some_and(|image| image.file.is_some()) {
            self.lose(Loss::Image {
                pass: self.scene.passes[pass].name.clone(),
                path: path.clone(),
                source: old.clone(),
            });
        }
        if self.scene.shape_of(&old) != self.scene.shape_of(&texture.source) {
            self.forget_module();
        }
        let textures = &mut self.scene().passes[pass].textures;
        if texture == Texture::default() {
            textures.remove(&path);
        } else {
            textures.insert(path, texture);
        }
    }

    /// The pin may be all that is left of an earlier version.
    fn unpin(&mut self) {
        if let Some(pinned) = self.scene.pinned.clone().filter(|pinned| !pinned.runs_like(&self.scene)) {
            self.lose(Loss::Pin(pinned));
        }
        self.scene().pinned = None;
    }

    fn highlight(&mut self, line: u32, extend: bool) {
        let View { file, highlights, .. } = self.view();
        let marks_line = |lines: &Lines| lines.file == *file && (lines.first..=lines.last).contains(&line);
        let marked = highlights.iter().any(marks_line);
        match highlights.last_mut().filter(|last| extend && last.file == *file) {
            Some(last) => (last.first, last.last) = (last.first.min(line), last.last.max(line)),
            None if marked => highlights.retain(|lines| !marks_line(lines)),
            None => highlights.push(Lines { file: *file, first: line, last: line }),
        }
    }

    pub(super) fn inspect(&mut self, pixel: Option<[u32; 2]>) {
        if pixel.is_some() {
            self.pause();
            self.list_shown_pass();
            self.open_fragment_shader();
            self.panel = Panel::Inspector;
            self.show_values();
        }
        self.view().pixel = pixel;
        self.view().invocation = None;
        self.view().vertex = None;
        self.view().step = None;
    }

    /// Turns the middle pane to a tab that has values beside its rows.
    pub fn show_values(&mut self) {
        if !matches!(Tab::of(&self.scene), Tab::Listing | Tab::Assembly) {
            self.view().tab = None;
        }
    }

    /// For a change to what frame 0 starts from.
    pub fn restart(&mut self) {
        self.view().step = None;
        if has_state(&self.scene) {
            self.set_frame(0);
        }
    }

    /// With state, the time moves in whole frames.
    fn set_time(&mut self, time: f64) {
        let at = Moment { pointer: self.scene.view.moment.pointer, ..Moment::at(time) };
        if has_state(&self.scene) {
            return self.set_frame(at.frame);
        }
        self.go_to(at);
        self.view().step = None;
    }

    /// Frame 0 begins afresh, so that it takes the date of that instant.
    fn set_frame(&mut self, frame: u32) {
        let now = self.moment();
        self.go_to(if frame == 0 {
            Moment { pointer: now.pointer, ..Moment::at(0.0) }
        } else {
            replayed_moment(frame, &now)
        });
        self.view().step = None;
    }

    /// Takes an action, and then keeps the rules that tie the parts of the state together.
    pub(super) fn apply(&mut self, action: Action) {
        let (opened, listed, had_state) = (self.opened, self.listed.clone(), has_state(&self.scene));
        let listed_vertex = self.lists_vertex;
        self.perform(action);
        if !self.scene.follows_sections() {
            self.scene().follow_sections();
        }
        self.list_open_pass();
        self.list_open_stage();
        self.show_listed_pass();
        if self.opened != opened {
            return;
        }
        if self.lists_vertex != listed_vertex {
            self.view().step = None;
        }
        if self.listed != listed || self.lists_vertex != listed_vertex {
            if self.scene.view.invocation.is_some() {
                self.view().invocation = None;
            }
            self.edits = self.edits.wrapping_add(1);
            if !matches!(*self.placed_caret, Some(Focus::Source { file, .. }) if file == self.scene.view.file) {
                self.placed_caret = Shared::new(None);
            }
        }
        // Programs set their state up in frame 0.
        if has_state(&self.scene) && !had_state {
            self.set_frame(0);
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Open(scene) => {
                self.channels.close_devices(|_| true);
                *self =
                    State { opened: self.opened + 1, fitted: self.fitted, visible: self.visible, ..State::new(*scene) };
            }
            Action::OpenResult(scene) => {
                self.perform(Action::Open(scene));
                self.is_result = true;
            }
            Action::Edit(text) => self.edit(text),
            Action::ShowFile(file) => self.show_file(file),
            Action::AddFile(name) => {
                let index = self.edited_scene().add_file(File::new(Role::Include, "", ""));
                self.rename_file(index, &name);
                self.show_file(index);
            }
            Action::AddFiles(mut files) => {
                files.retain(|file| self.scene.file_named(&file.name).is_none());
                self.edited_scene().files.extend(files);
            }
            Action::RenameFile(file, name) => self.rename_file(file, &name),
            Action::RemoveFile(file) => self.remove_file(file),
            Action::SetCommon(text) => self.set_common(text),
            Action::Undo(loss) => self.undo(&loss),
            Action::Accept(loss) => self.losses.retain(|other| *other != loss),
            Action::SetOptions(options) => self.edited_pass().options = options,
            Action::SetStage(stage) => self.edited_pass().set_stage(stage),
            Action::InferOptions => {
                let pass = self.edited_pass();
                pass.options.dialect = None;
                pass.options.target = None;
                if !pass.is_on_mesh() {
                    pass.set_stage(None);
                }
            }
            Action::Highlight { line, extend } => self.highlight(line, extend),
            Action::ShowHighlights(highlights) => {
                self.view().highlights = highlights;
                self.highlights_shown = self.highlights_shown.wrapping_add(1);
            }

            Action::Pass(action) => self.apply_to_passes(action),

            Action::Jump(place) => {
                self.show_file(place.file);
                self.placed_caret = Shared::new(Some(Focus::Source { file: place.file, position: place.range.start }));
                self.jump = Some(Shared::new(place));
            }
            Action::ShowTab(tab) => self.view().tab = tab.stored(),
            Action::ShowPanel(panel) => self.panel = panel,
            Action::ShowShares(shares) => self.shares = Rc::new(shares),

            Action::SetValue(path, Some(value)) => drop(self.scene().values.insert(path, value)),
            Action::SetValue(path, None) => drop(self.scene().values.remove(&path)),
            Action::SetTexture(path, texture) => self.set_texture(path, texture),
            Action::AddDevice { device, opened } if opened == self.opened => self.channels.add_device(device),
            Action::AddDevice { device, .. } => device.close(),
            Action::CloseDevice(closed) => self.channels.close_devices(|live| live == closed),

            Action::Fit(size) => {
                self.visible = size.is_some();
                self.fitted = size.or(self.fitted);
            }
            Action::SetSize(size) => self.view().size = size,
            Action::SetOutput(name) => self.view().output = Some(name),
            Action::SetRange(range) => self.view().range = range,
            Action::SetAlpha(alpha) => self.view().alpha = alpha,
            Action::DrawId(id) => {
                let listed = self.pass;
                self.scene().show_pass(Some(listed));
                self.view().drawn_id = id;
            }
            Action::SetPointer(pointer) => {
                let orbit = self.scene.view.moment.pointer.orbit;
                self.view().moment.pointer = Pointer { orbit, ..pointer };
            }
            Action::PressSeen => self.view().moment.pointer.pressed = false,
            Action::SetPaused(true) => self.pause(),
            Action::SetPaused(false) => {
                self.inspect(None);
                self.view().paused = false;
            }
            Action::SetTime(time) => self.set_time(time),
            Action::SetFrame(frame) => {
                self.pause();
                self.set_frame(frame);
            }
            Action::NextFrame => {
                self.pause();
                self.go_to(next_moment(&self.moment()));
                self.view().step = None;
            }
            Action::HuntNan => {
                self.perform(Action::SetPaused(false));
                self.hunts_nan = true;
            }

            Action::Inspect(pixel) => self.inspect(pixel),
            Action::Step(step) => {
                self.placed_caret = Shared::new(None);
                self.view().step = step;
            }
            Action::StepFrom(target) => {
                if let Some(step) = target(self.scene.view.step) {
                    self.perform(Action::Step(Some(step)));
                }
            }
            Action::Change(change) => change(self),
            Action::Pin(other) => {
                self.pause();
                self.unpin();
                match other {
                    Some(other) => self.scene().pinned = Some(Box::new(Scene { pinned: None, ..*other })),
                    None => self.scene().pin(),
                }
                self.view().tab = Tab::Diff.stored();
                self.panel = Panel::Compare;
            }
            Action::Unpin => {
                self.unpin();
                self.panel = Panel::Inputs;
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        let actions = self.actions + 1;
        let state = Rc::make_mut(&mut self);
        state.apply(action);
        state.channels.close_devices(|live| !state.scene.live_sources().contains(&live));
        state.actions = actions;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(actions: impl IntoIterator<Item = Action>) -> State {
        let mut state = State::new(Scene::new("main", "text"));
        actions.into_iter().for_each(|action| state.apply(action));
        state
    }

    #[test]
    fn an_edit_keeps_values_and_the_pixel_but_not_ids_or_steps() {
        let state = after([
            Action::SetValue("u".into(), Some(vec![2.0.into()])),
            Action::Inspect(Some([1, 2])),
            Action::Step(Some(3)),
            Action::DrawId(Some(9)),
            Action::Edit("other".into()),
        ]);
        let view = &state.scene.view;
        assert_eq!((view.pixel, view.step, view.drawn_id), (Some([1, 2]), None, None));
        assert_eq!(state.scene.values["u"], [2.0]);
    }

    #[test]
    fn removing_a_file_keeps_the_others_highlights() {
        let state = after([
            Action::AddFile("a".into()),
            Action::Highlight { line: 1, extend: false },
            Action::AddFile("b".into()),
            Action::Highlight { line: 4, extend: false },
            Action::Highlight { line: 2, extend: true },
            Action::RemoveFile(1),
            Action::RemoveFile(0),
        ]);
        assert_eq!(state.scene.view.highlights, [Lines { file: 1, first: 2, last: 4 }]);
        assert_eq!((state.scene.view.file, state.scene.files.len()), (1, 2));
    }

    #[test]
    fn undoing_a_removal_keeps_what_was_done_since() {
        let mut state = after([
            Action::AddFile("a".into()),
            Action::Edit("first".into()),
            Action::Highlight { line: 1, extend: false },
            Action::RemoveFile(1),
            Action::AddFile("a".into()),
            Action::Edit("second".into()),
            Action::Highlight { line: 2, extend: false },
        ]);
        state.apply(Action::Undo(state.losses[0].clone()));
        let files: Vec<_> = state.scene.files.iter().map(|file| (&*file.name, &*file.text)).collect();
        assert_eq!(files, [("main", "text"), ("old-a", "first"), ("a", "second")]);
        assert_eq!(state.scene.view.highlights, [2, 1].map(|n| Lines { file: n, first: n, last: n }));
        assert!(state.losses.is_empty());
    }

    #[test]
    fn a_pin_that_was_replaced_can_be_put_back() {
        let mut state = after([Action::Pin(None), Action::Pin(None), Action::Edit("later".into()), Action::Pin(None)]);
        assert_eq!(state.losses.len(), 1);
        state.apply(Action::Undo(state.losses[0].clone()));
        assert_eq!(state.scene.pinned.as_ref().unwrap().main_file().text, "text");
    }

    #[test]
    fn inspecting_stops_the_clock_in_the_scene() {
        let mut state = after([]);
        state.clock.tick(10.0, [0.0; 4]);
        state.clock.tick(10.5, [0.0; 4]);
        state.apply(Action::Inspect(Some([0, 0])));
        assert!(state.scene.view.paused);
        assert_eq!((state.scene.view.moment.time, state.scene.view.moment.frame), (0.5, 1));
    }

    #[test]
    fn the_diff_tab_needs_a_pin() {
        let mut scene = Scene::new("", "");
        scene.view.tab = Some("diff".into());
        assert_eq!(Tab::of(&scene), Tab::Listing);
    }
}
