//! Never losing work: drafts, the tab's history, and opening links. docs/links.md says how they behave.

mod keeper;
mod list;
mod store;

pub use list::DraftsButton;

use crate::model::{Action, State, Workbench, use_workbench};
use crate::widgets::{Button, Icon, notice, set_on};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use keeper::Keeper;
use std::cell::{Cell, RefCell};
use store::Trouble;
use triptych_scene::{OpenError, Scene};
use yew::prelude::*;

/// The longest that an edit waits to be saved. Safari allows a hundred changes of history in thirty seconds.
const SAVE_MS: u32 = 350;

struct Kept {
    keeper: RefCell<Keeper>,
    first_error: Option<OpenError>,
    /// The `opened` of the state that the keeper holds, or `None` while a scene from the keeper is on its way there.
    opened: Cell<Option<u32>>,
    timer: RefCell<Option<Timeout>>,
}

impl Kept {
    /// On a busy machine Yew renders in a later task, and the page may be left before that.
    fn catch_up(&self, latest: UseReducerHandle<State>) {
        let mut keeper = self.keeper.borrow_mut();
        if self.opened.get() == Some(latest.opened) && !std::ptr::eq(keeper.scene(), &*latest.scene) {
            keeper.changed(latest.scene.clone());
        }
    }
}

/// A workbench whose scenes come from links and drafts and are kept.
pub struct KeptWorkbench {
    pub bench: Workbench,
    /// Saves at once an edit that is still waiting.
    pub save_draft: Callback<()>,
    /// What went wrong in opening or keeping a scene.
    pub notices: Html,
}

#[hook]
pub fn use_kept_workbench(example: fn() -> Scene) -> KeptWorkbench {
    let kept = use_memo((), |()| {
        let (keeper, first_error) = Keeper::start(example);
        Kept { keeper: keeper.into(), first_error, opened: Cell::new(None), timer: RefCell::default() }
    });
    let bench = use_workbench(|| kept.keeper.borrow().scene().clone());
    let bad_link = use_state_eq(|| kept.first_error.clone());
    let trouble = use_state_eq(|| None::<Trouble>);
    let dismissed = use_state_eq(|| None::<Trouble>);

    let setter = trouble.setter();
    let report = move |saved: Option<Result<(), Trouble>>| {
        saved.inspect(|saved| setter.set(saved.err()));
    };
    let (owner, tell, latest) = (kept.clone(), report.clone(), bench.latest.clone());
    let save = Callback::from(move |()| {
        owner.catch_up(latest.clone());
        let saved = owner.keeper.borrow_mut().save();
        tell(saved);
        owner.timer.take();
    });

    let (owner, flush, set_bad_link) = (kept.clone(), save.clone(), bad_link.setter());
    let (scene, opened) = (bench.state.scene.clone(), bench.state.opened);
    use_effect_with(crate::model::Shared::from(scene.clone()), move |_| {
        match owner.opened.get() {
            None => owner.keeper.borrow_mut().shown(scene),
            Some(last) if last != opened => {
                flush.emit(());
                owner.keeper.borrow_mut().opened(scene);
                set_bad_link.set(None);
            }
            Some(_) => {
                owner.keeper.borrow_mut().changed(scene);
                owner.timer.borrow_mut().get_or_insert_with(|| Timeout::new(SAVE_MS, move || flush.emit(())));
            }
        }
        owner.opened.set(Some(opened));
    });

    let (dispatch, set_bad_link, save_draft) = (bench.dispatch.clone(), bad_link.setter(), save.clone());
    let latest = bench.latest.clone();
    use_effect_with((), move |()| {
        let on_navigation = move |_: &Event| {
            kept.catch_up(latest.clone());
            let (saved, error) = kept.keeper.borrow_mut().navigated();
            let scene = kept.keeper.borrow().scene().clone();
            kept.opened.set(None);
            dispatch.dispatch(Action::Open(Box::new(scene)));
            report(saved);
            set_bad_link.set(error);
        };
        let window = gloo::utils::window();
        let navigation = EventListener::new(&window, "popstate", on_navigation);
        let leaving = ["beforeunload", "pagehide", "visibilitychange", "blur"].map(|name| {
            let save = save.clone();
            EventListener::new(&window, name, move |_| save.emit(()))
        });
        move || drop((navigation, leaving))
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
    KeptWorkbench { bench, save_draft, notices }
}
