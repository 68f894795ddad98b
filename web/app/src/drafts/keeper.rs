//! Ties each scene that is opened to an entry of the tab's history and, once it is edited, to a draft.
//!
//! An entry's state is an id and a copy of the draft, so Back and a reload work even without storage. A tab writes only
//! under ids that it made itself.

use super::reading::open_link;
use super::saver::Saver;
use super::store;
use crate::browser::matches_media;
use crate::model::{Shared, State};
use js_sys::Array;
use std::cell::RefCell;
use std::rc::Rc;
use triptych_scene::{Draft, OpenError, Scene};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

#[derive(Clone)]
struct Entry {
    id: String,
    scene: Rc<Scene>,
    is_draft: bool,
    /// Whether it is shown in place of a link that did not open, and that a newer release may open after a reload.
    stands_in: bool,
    /// The drafts that it left behind, each as it was just before an action took something away.
    set_aside: Vec<(String, Rc<Scene>)>,
}

impl Entry {
    fn new(scene: Rc<Scene>) -> Entry {
        Entry { id: new_id(), scene, is_draft: false, stands_in: false, set_aside: Vec::new() }
    }

    /// The history may have been left before it learnt of a new id.
    fn is_known_as(&self, id: &str) -> bool {
        self.id == id || self.set_aside.iter().any(|(old, _)| old == id)
    }
}

fn new_id() -> String {
    ((js_sys::Math::random() * 2f64.powi(53)) as u64).to_string()
}

/// Looking at a scene in another way is not work on it.
fn is_same_work(one: &Scene, other: &Scene) -> bool {
    one.runs_like(other) && one.pinned == other.pinned
}

pub struct Keeper {
    pub saver: Rc<Saver>,
    present: Entry,
    /// The entries that this page has left, which Back and Forward may return to.
    left: Vec<Entry>,
    unsaved: bool,
    /// The state's `before_loss`, as it was last seen.
    before_loss: Option<Shared<Scene>>,
    /// Counts the browser's moves between entries, and those that the keeper has followed.
    moves: u32,
    followed: u32,
}

impl Keeper {
    /// Opens what the address and the history hold; failing that the latest draft, or else `example`.
    pub async fn start(example: fn() -> Scene) -> (Keeper, Option<OpenError>) {
        let (present, error) = arrive(was_reloaded(), None, example).await;
        let scene = present.scene.clone();
        spawn_local(async move {
            store::empty_journal().await;
            store::sweep(&scene).await;
        });
        let saver = Rc::default();
        let keeper =
            Keeper { saver, present, left: Vec::new(), unsaved: false, before_loss: None, moves: 0, followed: 0 };
        keeper.record(false);
        keeper.keep_images();
        (keeper, error)
    }

    pub fn scene(&self) -> &Scene {
        &self.present.scene
    }

    /// The page has tidied the scene that it was given, which is no edit.
    pub fn shown(&mut self, scene: Rc<Scene>) {
        self.present.scene = scene;
    }

    /// Takes note of an edit. Returns whether it should be saved without delay, as a new image should.
    pub fn changed(&mut self, state: &State) -> bool {
        let has_new_image = state.scene.images().any(|image| self.scene().images().all(|old| old != image));
        if let Some(before) = state.before_loss.as_ref().filter(|before| Some(*before) != self.before_loss.as_ref()) {
            self.set_aside(Rc::new((**before).clone()));
        }
        self.before_loss.clone_from(&state.before_loss);
        self.hold(state.scene.clone());

        // An undone loss goes on with its old draft, and the one that began with the loss is no longer wanted.
        let Entry { id, scene, set_aside, .. } = &mut self.present;
        if let Some(index) = set_aside.iter().position(|(_, old)| is_same_work(old, scene)) {
            let abandoned = std::mem::replace(id, set_aside.swap_remove(index).0);
            let (saver, shown) = (self.saver.clone(), scene.clone());
            spawn_local(async move { saver.delete(&abandoned, &shown).await });
        }
        has_new_image
    }

    fn hold(&mut self, scene: Rc<Scene>) {
        self.present.is_draft |= !is_same_work(&self.present.scene, &scene);
        self.present.scene = scene;
        self.unsaved = true;
    }

    /// Leaves the present draft as `scene`, and goes on in a new one.
    fn set_aside(&mut self, scene: Rc<Scene>) {
        self.hold(scene.clone());
        if self.present.is_draft {
            self.save_draft();
            let id = std::mem::replace(&mut self.present.id, new_id());
            self.present.set_aside.push((id, scene));
        }
    }

    /// Makes the present scene a draft, although it may not have been edited.
    pub fn keep(&mut self) {
        self.present.is_draft = true;
        self.unsaved = true;
        self.save();
    }

    pub fn save(&mut self) {
        if self.unsaved {
            self.record(false);
        }
        self.save_draft();
    }

    fn save_draft(&mut self) {
        let Entry { id, scene, is_draft, .. } = &self.present;
        if std::mem::take(&mut self.unsaved) && *is_draft {
            self.saver.save(id, store::stamp(scene), scene.clone());
        }
    }

    /// The history's copy lacks the large images, and a reload needs them even if the scene is no draft.
    fn keep_images(&self) {
        let scene = self.present.scene.clone();
        spawn_local(async move { _ = store::write_images(&scene).await });
    }

    fn go_to(&mut self, entry: Entry) {
        self.left.retain(|other| other.id != entry.id);
        let old = std::mem::replace(&mut self.present, entry);
        self.left.push(old);
    }

    /// The user has opened an example, a file or a draft. Call [`Self::save`] first.
    pub fn opened(&mut self, scene: Rc<Scene>) {
        self.go_to(Entry::new(scene));
        self.record(true);
        self.keep_images();
    }

    /// The browser has moved to another entry: by Back, Forward or a link. Gives the error of a link that did not open,
    /// or `None` if a later move has overtaken this one. `catch_up` is called just before the present entry is left.
    pub async fn follow(keeper: &RefCell<Keeper>, catch_up: impl Fn()) -> Option<Option<OpenError>> {
        let (number, known, present) = keeper.borrow_mut().begin_move();
        let (entry, error) = match known {
            Some(entry) => (entry, None),
            None => arrive(false, Some(present), Scene::default).await,
        };
        catch_up();
        let mut keeper = keeper.borrow_mut();
        (keeper.moves == number).then(|| {
            keeper.save_draft();
            keeper.go_to(entry);
            keeper.followed = number;
            // The entry's own copy misses whatever was typed just before it was left.
            keeper.record(false);
            keeper.keep_images();
            error
        })
    }

    /// The move's number, its entry if this page has shown that before, and the scene that is being left.
    fn begin_move(&mut self) -> (u32, Option<Entry>, Rc<Scene>) {
        self.moves += 1;
        let mut entries = self.left.iter().rev().chain([&self.present]);
        let known = recorded().and_then(|(id, _)| entries.find(|entry| entry.is_known_as(&id)));
        (self.moves, known.cloned(), self.present.scene.clone())
    }

    /// A link leaves the address bar once it no longer gives what the page shows.
    fn record(&self, is_new: bool) {
        let entry = &self.present;
        if self.moves != self.followed || entry.stands_in && !entry.is_draft {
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
}

/// Makes an entry of the browser's present one. Only a reload goes on with its draft: a duplicated tab has the same
/// history as another that is still open. With nothing to open, it has the `shown` scene, a draft or the example.
async fn arrive(reloaded: bool, shown: Option<Rc<Scene>>, example: fn() -> Scene) -> (Entry, Option<OpenError>) {
    let fragment = gloo::utils::window().location().hash().unwrap_or_default();
    let linked = if fragment.is_empty() { None } else { Some(open_link(&fragment).await) };
    let error = linked.as_ref().and_then(|linked| linked.as_ref().err().cloned());
    if let Some(entry) = restore(reloaded).await {
        return (entry, error);
    }
    let mut scene = match linked.and_then(Result::ok).map(Rc::new).or(shown) {
        Some(scene) => scene,
        None => Rc::new(latest_draft().await.unwrap_or_else(example)),
    };
    Rc::make_mut(&mut scene).view.paused |= matches_media("(prefers-reduced-motion: reduce)");
    (Entry { stands_in: error.is_some(), ..Entry::new(scene) }, error)
}

async fn restore(reloaded: bool) -> Option<Entry> {
    let (id, copy) = recorded()?;
    let stored = store::read(&id).await;
    let is_draft = stored.is_some();
    let scene = store::open(&store::latest([copy].into_iter().chain(stored))?).await.ok()?;
    let entry = Entry::new(Rc::new(scene));
    Some(if reloaded { Entry { id, is_draft, ..entry } } else { entry })
}

async fn latest_draft() -> Option<Scene> {
    for (_, draft) in store::list(Vec::new()).await {
        if let Ok(scene) = store::open(&draft).await {
            return Some(scene);
        }
    }
    None
}

fn was_reloaded() -> bool {
    let timing = gloo::utils::window().performance().map(|all| all.get_entries_by_type("navigation").get(0));
    timing.and_then(|timing| js_sys::Reflect::get(&timing, &"type".into()).ok()).is_some_and(|kind| kind == "reload")
}

fn recorded() -> Option<(String, Draft)> {
    let state = gloo::utils::history().state().ok().filter(JsValue::is_array).map(|state| Array::from(&state))?;
    Some((state.get(0).as_string()?, Draft(state.get(1).as_string()?)))
}
