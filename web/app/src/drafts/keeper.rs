//! Ties each scene that is opened to an entry of the tab's history and, once it is edited, to a draft.
//!
//! An entry's state is an id and a copy of the scene, so Back and a reload work even without storage. A tab writes only
//! under ids that it made itself.

use super::store::{self, Trouble};
use crate::browser::matches_media;
use js_sys::Array;
use std::rc::Rc;
use triptych_scene::{Draft, OpenError, Scene, link};
use wasm_bindgen::JsValue;

#[derive(Clone)]
struct Entry {
    id: String,
    scene: Rc<Scene>,
    is_draft: bool,
    /// Whether it is shown in place of a link that did not open, and that a newer release may open after a reload.
    stands_in: bool,
}

impl Entry {
    fn new(scene: Rc<Scene>) -> Entry {
        let id = ((js_sys::Math::random() * 2f64.powi(53)) as u64).to_string();
        Entry { id, scene, is_draft: false, stands_in: false }
    }
}

pub struct Keeper {
    present: Entry,
    /// The entries that this page has left, which Back and Forward may return to.
    left: Vec<Entry>,
    unsaved: bool,
}

impl Keeper {
    /// Opens what the address and the history hold; failing that the latest draft, or else `example`.
    pub fn start(example: fn() -> Scene) -> (Keeper, Option<OpenError>) {
        let (entry, error) = arrive(was_reloaded(), || {
            Rc::new(store::list().iter().find_map(|(_, draft)| draft.open().ok()).unwrap_or_else(example))
        });
        (Keeper { present: entry, left: Vec::new(), unsaved: false }, error)
    }

    pub fn scene(&self) -> &Scene {
        &self.present.scene
    }

    /// The page has tidied the scene that it was given, which is no edit.
    pub fn shown(&mut self, scene: Rc<Scene>) {
        self.present.scene = scene;
    }

    pub fn changed(&mut self, scene: Rc<Scene>) {
        let old = std::mem::replace(&mut self.present.scene, scene);
        let new = &self.present.scene;
        self.present.is_draft |= old.program != new.program || old.inputs != new.inputs || old.pinned != new.pinned;
        self.unsaved = true;
    }

    /// `None` if there was no draft to write.
    pub fn save(&mut self) -> Option<Result<(), Trouble>> {
        if self.unsaved {
            record(&self.present, false);
        }
        self.save_draft()
    }

    fn save_draft(&mut self) -> Option<Result<(), Trouble>> {
        let Entry { id, scene, is_draft, .. } = &self.present;
        (std::mem::take(&mut self.unsaved) && *is_draft).then(|| store::write(id, &store::stamp(scene), scene))
    }

    fn go_to(&mut self, entry: Entry) {
        self.left.retain(|other| other.id != entry.id);
        self.left.push(std::mem::replace(&mut self.present, entry));
    }

    /// The user has opened an example, a file or a draft. Call [`Self::save`] first.
    pub fn opened(&mut self, scene: Rc<Scene>) {
        self.go_to(Entry::new(scene));
        record(&self.present, true);
    }

    /// The browser has moved to another entry: by Back, Forward or a link.
    pub fn navigated(&mut self) -> (Option<Result<(), Trouble>>, Option<OpenError>) {
        let saved = self.save_draft();
        self.left.push(self.present.clone());
        let known = recorded().and_then(|(id, _)| self.left.iter().position(|entry| entry.id == id));
        let (entry, error) = match known {
            Some(index) => (self.left.swap_remove(index), None),
            None => arrive(false, || self.present.scene.clone()),
        };
        self.present = entry;
        // The entry's own copy misses whatever was typed just before it was left.
        record(&self.present, false);
        (saved, error)
    }
}

/// Makes the browser's present entry this page's own. Only a reload goes on with its draft: a duplicated tab has the
/// same history as another that is still open.
fn arrive(reloaded: bool, otherwise: impl FnOnce() -> Rc<Scene>) -> (Entry, Option<OpenError>) {
    let fragment = gloo::utils::window().location().hash().unwrap_or_default();
    let linked = (!fragment.is_empty()).then(|| link::open(&fragment));
    let error = linked.as_ref().and_then(|linked| linked.as_ref().err().cloned());

    let restored = recorded().and_then(|(id, copy)| {
        let stored = store::read(&id);
        let is_draft = stored.is_some();
        let scene = Rc::new(stored.filter(|stored| stored.saved() >= copy.saved()).unwrap_or(copy).open().ok()?);
        Some(if reloaded { Entry { id, scene, is_draft, stands_in: false } } else { Entry::new(scene) })
    });
    let entry = restored.unwrap_or_else(|| {
        let mut scene = linked.and_then(Result::ok).map_or_else(otherwise, Rc::new);
        Rc::make_mut(&mut scene).view.paused |= matches_media("(prefers-reduced-motion: reduce)");
        Entry { stands_in: error.is_some(), ..Entry::new(scene) }
    });
    record(&entry, false);
    (entry, error)
}

fn was_reloaded() -> bool {
    let timing = gloo::utils::window().performance().map(|all| all.get_entries_by_type("navigation").get(0));
    timing.and_then(|timing| js_sys::Reflect::get(&timing, &"type".into()).ok()).is_some_and(|kind| kind == "reload")
}

fn recorded() -> Option<(String, Draft)> {
    let state = gloo::utils::history().state().ok().filter(JsValue::is_array).map(|state| Array::from(&state))?;
    Some((state.get(0).as_string()?, Draft(state.get(1).as_string()?)))
}

/// A link leaves the address bar once it no longer gives what the page shows.
fn record(entry: &Entry, is_new: bool) {
    if entry.stands_in && !entry.is_draft {
        return;
    }
    let state = Array::of2(&entry.id.as_str().into(), &store::stamp(&entry.scene).0.into());
    let address = gloo::utils::window().location().href().unwrap_or_default();
    let address = address.split('#').next().filter(|_| is_new || entry.is_draft);
    let history = gloo::utils::history();
    // A browser may refuse a very large state. The draft is still written.
    let _ = match is_new {
        true => history.push_state_with_url(&state, "", address),
        false => history.replace_state_with_url(&state, "", address),
    };
}
