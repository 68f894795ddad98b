//! Never losing work: drafts, the tab's history, and opening links. docs/links.md says how they behave.

mod database;
mod describe;
mod journal;
mod keeper;
mod list;
mod reading;
mod saver;
mod store;
mod thumbnail;

pub use list::DraftsButton;

use crate::model::{Action, Shared, State, Workbench, use_workbench};
use crate::widgets::{Button, Icon, notice, set_on};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use keeper::Keeper;
use std::cell::{Cell, RefCell};
use store::Trouble;
use triptych_scene::{OpenError, Scene};
use yew::prelude::*;

/// The longest that an edit waits to be saved. Safari allows a hundred changes of history in thirty seconds.
const SAVE_MS: u32 = 350;

/// The scenes of this tab.
pub struct Kept {
    keeper: RefCell<Keeper>,
    first_error: Option<OpenError>,
    /// The `opened` of the state that the keeper holds, or `None` while a scene from the keeper is on its way there.
    opened: Cell<Option<u32>>,
    timer: RefCell<Option<Timeout>>,
}

impl Kept {
    pub async fn start(example: fn() -> Scene) -> Shared<Kept> {
        let (keeper, first_error) = Keeper::start(example).await;
        Shared::new(Kept { keeper: keeper.into(), first_error, opened: Cell::new(None), timer: RefCell::default() })
    }

    /// On a busy machine Yew renders in a later task, and the page may be left before that.
    fn catch_up(&self, latest: UseReducerHandle<State>) {
        let mut keeper = self.keeper.borrow_mut();
        if self.opened.get() == Some(latest.opened) && !std::ptr::eq(keeper.scene(), &*latest.scene) {
            keeper.changed(&latest);
        }
    }

    /// Saves at once an edit that is still waiting.
    fn save(&self, latest: &UseReducerHandle<State>) {
        self.catch_up(latest.clone());
        self.keeper.borrow_mut().save();
        self.timer.take();
    }
}

/// A workbench whose scenes come from links and drafts and are kept.
pub struct KeptWorkbench {
    pub bench: Workbench,
    /// What went wrong in opening or keeping a scene.
    pub notices: Html,
}

#[hook]
pub fn use_kept_workbench(kept: &Shared<Kept>) -> KeptWorkbench {
    let bench = use_workbench(|| kept.keeper.borrow().scene().clone());
    let bad_link = use_state_eq(|| kept.first_error.clone());
    let trouble = use_state_eq(|| None::<Trouble>);
    let dismissed = use_state_eq(|| None::<Trouble>);

    use_saving(kept, &bench, bad_link.setter());
    let (kept, owner, set_bad_link, set_trouble) = (kept.clone(), bench.clone(), bad_link.setter(), trouble.setter());
    let set_dismissed = dismissed.setter();
    use_effect_with((), move |()| {
        kept.keeper.borrow().saver.report.replace(Callback::from(move |trouble: Option<Trouble>| {
            set_trouble.set(trouble);
            if trouble.is_none() {
                set_dismissed.set(None);
            }
        }));
        let listeners = (on_navigation(&kept, &owner, set_bad_link), on_leaving(&kept, &owner));
        move || drop(listeners)
    });

    let dismiss = |onclick| Some(Button::icon(Icon::Close, "Dismiss").on(onclick));
    let notices = html! {
        <>
            if let Some(error) = &*bad_link {
                {notice(Icon::Error, html!(format!("{error} The shader below is not the link's.")), dismiss(set_on(&bad_link, None)))}
            }
            if let Some(trouble) = trouble.filter(|_| *trouble != *dismissed) {
                {notice(Icon::Warning, html!(trouble.message()), dismiss(set_on(&dismissed, Some(trouble))))}
            }
        </>
    };
    KeptWorkbench { bench, notices }
}

/// Tells the keeper of each scene that the page shows.
#[hook]
fn use_saving(kept: &Shared<Kept>, bench: &Workbench, set_bad_link: UseStateSetter<Option<OpenError>>) {
    let (kept, bench) = (kept.clone(), bench.clone());
    use_effect_with(Shared::from(bench.state.scene.clone()), move |_| {
        let (state, latest) = (&bench.state, bench.latest.clone());
        match kept.opened.get() {
            None => kept.keeper.borrow_mut().shown(state.scene.clone()),
            Some(last) if last != state.opened => {
                kept.save(&latest);
                let keep = || state.is_result.then(|| kept.keeper.borrow_mut().keep());
                keep();
                kept.keeper.borrow_mut().opened(state.scene.clone());
                keep();
                set_bad_link.set(None);
            }
            Some(_) if kept.keeper.borrow_mut().changed(state) => kept.save(&latest),
            Some(_) => {
                let owner = kept.clone();
                kept.timer.borrow_mut().get_or_insert_with(|| Timeout::new(SAVE_MS, move || owner.save(&latest)));
            }
        }
        kept.opened.set(Some(state.opened));
    });
}

fn on_navigation(
    kept: &Shared<Kept>,
    bench: &Workbench,
    set_bad_link: UseStateSetter<Option<OpenError>>,
) -> EventListener {
    let (kept, latest) = (kept.clone(), bench.latest.clone());
    EventListener::new(&gloo::utils::window(), "popstate", move |_| {
        let (kept, latest, set_bad_link) = (kept.clone(), latest.clone(), set_bad_link.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let Some(error) = Keeper::follow(&kept.keeper, || kept.catch_up(latest.clone())).await else { return };
            let scene = kept.keeper.borrow().scene().clone();
            kept.opened.set(None);
            latest.dispatch(Action::Open(Box::new(scene)));
            set_bad_link.set(error);
        });
    })
}

/// Saves whenever the tab may be about to close. If that cannot be done at once, the browser asks the user first.
fn on_leaving(kept: &Shared<Kept>, bench: &Workbench) -> [EventListener; 4] {
    ["beforeunload", "pagehide", "visibilitychange", "blur"].map(|name| {
        let (kept, latest) = (kept.clone(), bench.latest.clone());
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&gloo::utils::window(), name, options, move |event| {
            kept.save(&latest);
            if name == "beforeunload" && !kept.keeper.borrow().saver.is_safe() {
                event.prevent_default();
            }
        })
    })
}
