//! The playground around the panes: its masthead, its layout, its files and its keys.

mod alerts;
mod examples;
mod files;
mod import;
mod keys;
mod layout;
mod release;
mod theme;

pub use examples::{blank_scene, first_scene};
pub use files::{is_common, opener, read as read_file};
pub use import::{channel_lines, is_media};

use crate::browser::glue::beside;
use crate::contexts::Contexts;
use crate::drafts::{DraftsButton, Kept, KeptWorkbench, use_kept_workbench};
use crate::model::{Action, Dispatch, Shared};
use crate::share::ShareButton;
use crate::widgets::view_on_first_use;
use crate::widgets::{Button, Dialog, Icon, click_on, files_input, set_on, spacer};
use triptych_scene::Scene;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Examples,
    Shortcuts,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kept: Shared<Kept>,
}

#[component]
pub fn Playground(Props { kept }: &Props) -> Html {
    let KeptWorkbench { bench, notices: draft_notices } = use_kept_workbench(kept);
    let sheet = use_state(|| None::<Sheet>);
    let complaint = use_state(|| None::<String>);
    let picker = use_node_ref();

    let setter = complaint.setter();
    let open_file = files::opener(&bench, Callback::from(move |message| setter.set(message)));
    let dropping = files::use_dropping(open_file.clone());
    import::use_pasting(open_file.clone());
    let commands = keys::Commands {
        open: click_on(&picker),
        save: files::saver(&bench),
        shortcuts: set_on(&sheet, Some(Sheet::Shortcuts)),
    };

    let (close, open) = (set_on(&sheet, None), bench.on(|scene| Action::Open(Box::new(scene))));
    let pick_example = Callback::from(move |scene| {
        open.emit(scene);
        close.emit(());
    });
    html! {
        <Contexts bench={&bench}>
            <keys::Keys ..commands.clone() />
            <div class={classes!("app", dropping.then_some("dropping"))}>
                <header class="masthead">
                    <h1><span class="logo" />{"Triptych"}</h1>
                    {Button::worded(Icon::Examples, "Examples").on(set_on(&sheet, Some(Sheet::Examples)))}
                    <DraftsButton {kept} />
                    {Button::worded(Icon::Open, "Open").hint("Open a shader or a pair of them, a mesh, a .spv file, a listing, a scene or Shadertoy's JSON").on(commands.open.reform(drop))}
                    {Button::worded(Icon::Save, "Save").hint("Save the file that the editor shows").on(commands.save.reform(drop))}
                    {files_input(&picker, None, open_file.clone())}
                    {spacer()}
                    <a class="button reading" href={beside("manual/")} target="_blank">{"Manual"}</a>
                    <a class="button reading" href={beside("guide/")} target="_blank" title="A guide to reading SPIR-V">{"Guide"}</a>
                    {Button::icon(Icon::Keyboard, "Keyboard shortcuts").on(commands.shortcuts.reform(drop))}
                    <theme::ThemeButton />
                    <ShareButton />
                </header>
                <main class="fill">
                    <div class="alerts" role="alert">
                        {complaint.as_ref().map(|message| alerts::dismissable(html!(message), set_on(&complaint, None)))}
                        <alerts::WorkerAlert />
                        {draft_notices}
                        <release::ReleaseAlert />
                    </div>
                    <layout::Workspace />
                </main>
                {match *sheet {
                    Some(Sheet::Examples) => examples_dialog(pick_example, bench.dispatch.clone(), set_on(&sheet, None)),
                    Some(Sheet::Shortcuts) => shortcuts_dialog(set_on(&sheet, None)),
                    None => html!(),
                }}
            </div>
        </Contexts>
    }
}

view_on_first_use! {
    in more;

    fn examples_dialog(pick: Callback<Scene>, dispatch: Dispatch, onclose: Callback<()>) -> Html {
        html!(<Dialog title="Examples" wide=true {onclose}>{examples::gallery(&pick, &dispatch)}</Dialog>)
    }

    fn shortcuts_dialog(onclose: Callback<()>) -> Html {
        html!(<Dialog title="Keyboard shortcuts" wide=true {onclose}>{keys::list()}</Dialog>)
    }
}
