//! A running embed as scripts see it. It keeps the scene that the page asks for apart from what the reader has made of it.

use super::{attributes, check, events};
use crate::browser::Task;
use crate::model::{Action, Shared, Workbench, follow_edit};
use gloo::timers::future::TimeoutFuture;
use std::cell::RefCell;
use std::rc::Rc;
use triptych_scene::Scene;
use yew::functional::UseForceUpdateHandle;

/// A script may set values in every frame. They are held against the shader once it has stopped for this long.
const CHECK_DELAY_MS: u32 = 50;

pub struct Session {
    /// The scene before any attribute was applied.
    base: Scene,
    /// The scene as the page has written it, which Reset returns to.
    written: RefCell<Scene>,
    /// What was wrong with the attributes, short of keeping the shader from being shown.
    pub complaints: RefCell<Vec<String>>,
    /// The latest render's workbench, and what asks for another render.
    view: RefCell<Option<(Workbench, UseForceUpdateHandle)>>,
    checking: RefCell<Option<Task>>,
}

impl Session {
    pub fn new(base: Scene, written: Scene, complaints: Vec<String>) -> Session {
        let (written, complaints) = (written.into(), complaints.into());
        Session { base, written, complaints, view: RefCell::default(), checking: RefCell::default() }
    }

    pub fn written(&self) -> Scene {
        self.written.borrow().clone()
    }

    pub fn attach(&self, bench: Workbench, refresh: UseForceUpdateHandle) {
        self.view.replace(Some((bench, refresh)));
    }

    pub fn detach(&self) {
        self.view.take();
        self.checking.take();
    }

    fn bench(&self) -> Option<Workbench> {
        self.view.borrow().as_ref().map(|(bench, _)| bench.clone())
    }

    /// What the reader sees. Before the first render, that is what is written.
    fn present(&self) -> Rc<Scene> {
        self.bench().map_or_else(|| self.written().into(), |bench| bench.latest.scene.clone())
    }

    fn send(&self, action: Action) {
        if let Some(bench) = self.bench() {
            bench.send(action);
        }
    }

    fn complain(&self, name: &str, complaints: Vec<String>) {
        self.complaints.borrow_mut().retain(|old| !attributes::is_complaint_of(name, old));
        self.complaints.borrow_mut().extend(complaints);
        let view = self.view.borrow().clone();
        if let Some((_, refresh)) = view {
            refresh.force_update();
        }
    }

    pub fn is_edited(&self, present: &Scene) -> bool {
        let written = self.written.borrow();
        written.values != present.values || written.files.iter().zip(&present.files).any(|(old, new)| old != new)
    }

    /// The present state, in the words of the attribute that has this name.
    pub fn get(&self, name: &str) -> Option<String> {
        let present = self.present();
        match name {
            "source" => Some(attributes::source(&present).into()),
            "edited" => Some(self.is_edited(&present).to_string()),
            "problems" => Some(events::problems_as_json(&self.bench()?)),
            "time" => Some(self.bench()?.latest.moment().time.to_string()),
            _ => Some(attributes::value(&present, name)),
        }
    }

    /// Follows a change of one attribute, or of the source, and leaves all else as the reader has it.
    pub fn set(this: &Shared<Session>, name: &str, value: Option<&str>) {
        let (old, present) = (this.written(), this.present());
        let mut new = old.clone();
        if let Err(why) = attributes::replace(&mut new, &this.base, name, value) {
            return this.complain(name, vec![attributes::complaint(name, &why)]);
        }
        this.written.replace(new.clone());
        this.complain(name, Vec::new());
        match name {
            "source" => {
                this.restore_text(attributes::source_file(&new));
                this.restore_highlights();
            }
            "highlight" => this.restore_highlights(),
            "pixel" => this.send(Action::Inspect(new.view.pixel)),
            "time" => this.send(Action::SetTime(new.view.moment.time)),
            "autoplay" => this.send(Action::SetPaused(new.view.paused)),
            _ => {
                // A value that is no longer named stays if the reader has chosen it.
                let untouched = old.values.keys().filter(|path| old.values.get(*path) == present.values.get(*path));
                this.restore_values(untouched.map(String::as_str).chain(attributes::named(value.unwrap_or_default())));
                this.checking.replace(Some(Task::spawn(Session::take_back_misfits(this.clone()))));
            }
        }
    }

    async fn take_back_misfits(this: Shared<Session>) {
        TimeoutFuture::new(CHECK_DELAY_MS).await;
        let mut checked = this.written();
        let complaints = check::refuse_misfits(&mut checked, &this.base.inputs(this.base.shown_pass())).await;
        let given = std::mem::replace(&mut this.written.borrow_mut().values, checked.values.clone());
        let refused = given.keys().filter(|path| given.get(*path) != checked.values.get(*path));
        this.restore_values(refused.map(String::as_str));
        this.complain("uniforms", complaints);
    }

    /// Takes the reader's changes back. That is an edit like any other, so the editor can undo it.
    pub fn reset(&self) {
        let (written, present) = (self.written(), self.present());
        (0..written.files.len() as u32).for_each(|file| self.restore_text(file));
        self.restore_values(written.values.keys().chain(present.values.keys()).map(String::as_str));
        self.restore_highlights();
    }

    fn restore_text(&self, file: u32) {
        let (text, present) = (self.written.borrow().files[file as usize].text.clone(), self.present());
        if present.files[file as usize].text != text {
            self.send(Action::ShowFile(file));
            self.send(Action::Edit(text));
        }
    }

    fn restore_values<'a>(&self, paths: impl Iterator<Item = &'a str>) {
        let (values, present) = (self.written.borrow().values.clone(), self.present());
        for path in paths.filter(|path| values.get(*path) != present.values.get(*path)) {
            self.send(Action::SetValue(path.into(), values.get(path).cloned()));
        }
    }

    /// The page counts the lines of its own text, which the reader's edits may have moved.
    fn restore_highlights(&self) {
        let (written, present) = (self.written(), self.present());
        let mut highlights = written.view.highlights.clone();
        highlights.retain_mut(|lines| {
            let texts = written.files.get(lines.file as usize).zip(present.files.get(lines.file as usize));
            texts.is_some_and(|(old, new)| follow_edit(lines, &old.text, &new.text))
        });
        self.send(Action::ShowHighlights(highlights));
    }
}
