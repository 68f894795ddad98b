//! Renaming and removing the file that the editor shows.

use super::naming::{DialogProps, NameForm};
use crate::model::{Action, use_bench};
use crate::widgets::{Button, Dialog};
use yew::prelude::*;

pub const ADVICE: &str = "A file named Common is read before the shader, as on Shadertoy. Any other can be #included.";

#[component]
pub fn FileDialog(props: &DialogProps) -> Html {
    let bench = &use_bench();
    let finish = props.finish(bench);
    let (index, initial) = (bench.scene().view.file, bench.file().name.clone());
    let taken: Vec<_> =
        bench.scene().files.iter().map(|file| file.name.clone()).filter(|name| *name != initial).collect();
    html! {
        <Dialog title="File" onclose={&props.onclose}>
            <NameForm {initial} {taken} advice={ADVICE} verb="Rename" onsubmit={finish.reform(move |name| Action::RenameFile(index, name))}>
                {Button::text("Remove the file and its text").on(finish.reform(move |_| Action::RemoveFile(index)))}
            </NameForm>
        </Dialog>
    }
}
