//! All of a scene's files, as a list.

use super::{FromComputer, archive};
use crate::model::{Action, use_bench};
use crate::widgets::{Button, Dialog, Icon, TextField, count};
use triptych_scene::{File, Role};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub unused: Vec<u32>,
    pub onclose: Callback<()>,
}

#[component]
pub fn FileList(Props { unused, onclose }: &Props) -> Html {
    let bench = &use_bench();
    let filter = use_state(String::new);
    let failure = use_state(|| None::<String>);

    let mut files: Vec<(u32, &File)> = (0..).zip(&bench.scene().files).collect();
    files.retain(|(_, file)| file.name.to_ascii_lowercase().contains(&filter.trim().to_ascii_lowercase()));
    files.sort_by_key(|(_, file)| (file.role == Role::Include, &file.name));
    let show = |index: u32| {
        let (dispatch, close) = (bench.dispatch.clone(), onclose.clone());
        Callback::from(move |()| {
            dispatch.dispatch(Action::ShowFile(index));
            close.emit(());
        })
    };
    let show_first = files.first().map(|(index, _)| show(*index)).unwrap_or_default();
    let onsubmit = show_first.reform(|event: SubmitEvent| event.prevent_default());
    let row = |&(index, file): &(u32, &File)| {
        let has_errors = bench.builds.iter().any(|build| build.has_errors_in(index, false));
        let remark = match file.role {
            _ if has_errors => "has errors, ",
            Role::Shader => "shader, ",
            _ if unused.contains(&index) => "unused, ",
            _ => "",
        };
        html! {
            <li>
                <button type="button" aria-current={(index == bench.scene().view.file).then_some("true")} onclick={show(index).reform(drop)}>
                    <code class="grow">{&file.name}</code>
                    <span class="muted">{remark}{count(file.text.lines().count(), "line")}</span>
                </button>
            </li>
        }
    };

    let (owner, setter) = (bench.clone(), failure.setter());
    let save = Callback::from(move |_| {
        let (bench, setter) = (owner.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(archive::save(bench.scene(), bench.stem()).await.err());
        });
    });
    let set_filter = filter.setter();
    html! {
        <Dialog title="Files" {onclose}>
            <form class="field" {onsubmit}>
                <TextField label="Find a file" placeholder="Find a file" autofocus=true initial="" oninput={move |text| set_filter.set(text)} />
            </form>
            <ul class="file-list">{for files.iter().map(row)}</ul>
            <FromComputer />
            <div class="row">{Button::worded(Icon::Download, "Save all as a zip file").hint("Open reads it, or the folder that it unpacks to").on(save)}</div>
            if let Some(why) = &*failure { <p role="alert" class="remark">{format!("Nothing was saved: {why}.")}</p> }
        </Dialog>
    }
}
