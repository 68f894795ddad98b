//! The list of drafts.

use super::Kept;
use super::describe::{Fingerprint, title};
use super::saver::Saver;
use super::thumbnail::Thumbnail;
use crate::model::{Action, Shared, use_bench};
use crate::widgets::{Button, Dialog, Icon, count, loading, muted, set_on, view_on_first_use};
use std::cell::RefCell;
use std::rc::Rc;
use triptych_scene::{Draft, Scene};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kept: Shared<Kept>,
}

#[derive(Clone)]
struct Row {
    id: String,
    draft: Draft,
    /// Without its large images.
    scene: Result<Shared<Scene>, String>,
    /// The scene of a deleted draft, with its images. It can be brought back for as long as the page is open.
    deleted: Option<Rc<Scene>>,
}

/// The rows, and what changes them.
struct Shelf {
    saver: Rc<Saver>,
    rows: RefCell<Option<Vec<Row>>>,
    render: UseForceUpdateHandle,
}

impl Shelf {
    async fn load(&self) {
        let stored = self.saver.list().await.into_iter().map(|(id, draft)| {
            let scene = draft.open().map(Shared::new).map_err(|error| error.to_string());
            Row { id, draft, scene, deleted: None }
        });
        let mut rows: Vec<Row> = stored.collect();
        for row in self.rows.take().into_iter().flatten().filter(|row| row.deleted.is_some()) {
            // The draft that is being edited comes back by itself.
            if rows.iter().all(|other| other.id != row.id) {
                rows.insert(rows.partition_point(|other| other.draft.saved() > row.draft.saved()), row);
            }
        }
        self.rows.replace(Some(rows));
        self.render.force_update();
    }

    fn mark(&self, id: &str, deleted: Option<Rc<Scene>>) {
        if let Some(row) = self.rows.borrow_mut().iter_mut().flatten().find(|row| row.id == id) {
            row.deleted = deleted;
        }
        self.render.force_update();
    }

    async fn delete(&self, row: &Row, shown: &Scene) {
        let scene = self.saver.open(&row.id, &row.draft).await.unwrap_or_default();
        self.saver.delete(&row.id, shown).await;
        self.mark(&row.id, Some(Rc::new(scene)));
    }

    fn restore(&self, row: &Row) {
        self.saver.save(&row.id, row.draft.clone(), row.deleted.clone().unwrap_or_default());
        self.mark(&row.id, None);
    }
}

#[component]
pub fn DraftsButton(Props { kept }: &Props) -> Html {
    let bench = &use_bench();
    // Counts the openings. The list stays once it has been opened, so that a deletion can be undone later.
    let opened = use_state(|| 0);
    let (owner, latest, next) = (kept.clone(), bench.latest.clone(), set_on(&opened, *opened + 1));
    let show = Callback::from(move |_| {
        owner.save(&latest);
        next.emit(());
    });
    html! {
        <>
            {Button::worded(Icon::Drafts, "Drafts").hint("Reopen a shader that you edited").on(show)}
            if *opened > 0 { {list(kept.clone(), *opened)} }
        </>
    }
}

view_on_first_use! {
    in more;

    fn list(kept: Shared<Kept>, opened: u32) -> Html {
        html!(<List {kept} {opened} />)
    }
}

#[derive(PartialEq, Properties)]
struct ListProps {
    kept: Shared<Kept>,
    opened: u32,
}

#[component]
fn List(ListProps { kept, opened }: &ListProps) -> Html {
    let bench = &use_bench();
    let open = use_state(|| false);
    // The id of the draft whose deletion awaits a second click.
    let doomed = use_state(|| None::<String>);
    // The ids of the drafts whose earlier versions are shown.
    let unfolded = use_state(Vec::<String>::new);
    let render = use_force_update();
    let shelf =
        use_memo((), |()| Shelf { saver: kept.keeper.borrow().saver.clone(), rows: RefCell::default(), render });

    let (loader, setter, spare) = (shelf.clone(), open.setter(), doomed.setter());
    use_effect_with(*opened, move |_| {
        spare.set(None);
        spawn_local(async move {
            loader.load().await;
            setter.set(true);
        });
    });
    let pick = {
        let (saver, dispatch, setter) = (shelf.saver.clone(), bench.dispatch.clone(), open.setter());
        Callback::from(move |row: Row| {
            let (saver, dispatch, setter) = (saver.clone(), dispatch.clone(), setter.clone());
            spawn_local(async move {
                if let Ok(scene) = saver.open(&row.id, &row.draft).await {
                    dispatch.dispatch(Action::Open(Box::new(scene)));
                    setter.set(false);
                }
            });
        })
    };
    let item = |row: &Row, is_earlier: bool| {
        let button = button(row, &shelf, &doomed, &bench.state.scene);
        html!(<li key={row.id.as_str()} class={classes!("row", is_earlier.then_some("earlier"))}>{card(row, &pick)}{button}</li>)
    };
    let shader = |versions: Vec<&Row>| {
        let (latest, earlier) = (versions[0], &versions[1..]);
        let mut items = vec![item(latest, false)];
        if unfolded.contains(&latest.id) {
            items.extend(earlier.iter().map(|row| item(row, true)));
        } else if !earlier.is_empty() {
            let unfold = set_on(&unfolded, [&unfolded[..], std::slice::from_ref(&latest.id)].concat());
            let link = Button::link(count(earlier.len(), "earlier version")).on(unfold);
            items.push(html!(<li key={format!("before {}", latest.id)} class="versions">{link}</li>));
        }
        items
    };
    html! {
        if *open {
            <Dialog title="Drafts" onclose={set_on(&open, false)}>
                {match shelf.rows.borrow().as_deref() {
                    None => loading("Reading the drafts"),
                    Some([]) => muted("There are no drafts yet. A shader is saved here, in this browser, as soon as you edit it."),
                    Some(rows) => html!(<ul class="gallery single drafts">{for by_shader(rows).into_iter().flat_map(shader)}</ul>),
                }}
            </Dialog>
        }
    }
}

/// Each visit, and each loss, begins a new draft. So those of one shader go together, the latest first.
fn by_shader(rows: &[Row]) -> Vec<Vec<&Row>> {
    let mut shaders: Vec<(Option<Fingerprint<'_>>, Vec<&Row>)> = Vec::new();
    for row in rows {
        let print = row.scene.as_deref().ok().map(Fingerprint::of);
        let is_same = |last: &Option<Fingerprint<'_>>| {
            last.as_ref().zip(print.as_ref()).is_some_and(|(last, print)| print.is_version_of(last))
        };
        match shaders.iter_mut().find(|(last, _)| is_same(last)) {
            Some((last, versions)) => {
                *last = print;
                versions.push(row);
            }
            None => shaders.push((print, vec![row])),
        }
    }
    shaders.into_iter().map(|(_, versions)| versions).collect()
}

/// Each button takes the place of the one before, so none heeds the second click of a double click.
fn button(row: &Row, shelf: &Rc<Shelf>, doomed: &UseStateHandle<Option<String>>, shown: &Rc<Scene>) -> Html {
    let (row, shelf, shown, doom) = (row.clone(), shelf.clone(), shown.clone(), doomed.setter());
    let (button, act) = if row.deleted.is_some() {
        (Button::text("Undo"), Callback::from(move |()| shelf.restore(&row)))
    } else if doomed.as_ref() == Some(&row.id) {
        let delete = move |()| {
            let (row, shelf, shown, doom) = (row.clone(), shelf.clone(), shown.clone(), doom.clone());
            spawn_local(async move {
                shelf.delete(&row, &shown).await;
                doom.set(None);
            });
        };
        (Button::text("Delete"), Callback::from(delete))
    } else {
        (Button::icon(Icon::Close, "Delete this draft"), set_on(doomed, Some(row.id)))
    };
    button.on(Callback::from(move |click: MouseEvent| {
        if click.detail() < 2 {
            act.emit(());
        }
    }))
}

fn card(row: &Row, pick: &Callback<Row>) -> Html {
    let saved = js_sys::Date::new(&(row.draft.saved() as f64).into());
    let saved = String::from(saved.to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED));
    let scene = match &row.scene {
        Ok(scene) => scene,
        Err(error) => return html!(<button type="button" disabled=true>{format!("{saved}: {error}")}</button>),
    };
    let main = scene.main_file();
    let is_deleted = row.deleted.is_some();
    let facts =
        if is_deleted { "Deleted".into() } else { format!("{}, {saved}", count(main.text.lines().count(), "line")) };
    let row = row.clone();
    html! {
        <button type="button" class={is_deleted.then_some("deleted")} disabled={is_deleted} onclick={pick.reform(move |_| row.clone())}>
            <Thumbnail {scene} />
            <b class="clipped">{title(scene)}</b><span>{facts}</span><code class="muted clipped">{excerpt(&main.text)}</code>
        </button>
    }
}

/// The start of a source, without the directives that all shaders share.
fn excerpt(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.starts_with("#version") && !line.starts_with("precision "));
    let words = lines.flat_map(str::split_whitespace);
    words.flat_map(|word| word.chars().chain([' '])).take(120).collect()
}
