//! Renaming or removing the file that the editor shows, or making it the shader.

use super::naming::{DialogProps, NameForm};
use crate::model::{Action, use_bench};
use crate::widgets::{Button, Dialog};
use triptych_scene::Role;
use yew::prelude::*;

pub const ADVICE: &str = "A file named Common is read before the shader, as on Shadertoy. Any other can be #included.";

#[component]
pub fn FileDialog(props: &DialogProps) -> Html {
    let bench = &use_bench();
    let finish = props.finish(bench);
    let (index, initial) = (bench.scene().view.file, bench.file().name.clone());
    let taken: Vec<_> =
        bench.scene().files.iter().map(|file| file.name.clone()).filter(|name| *name != initial).collect();
    let make_main = move |_| {
        Action::Change(Box::new(move |state| {
            let pass = state.pass;
            state.edited_scene().make_shader(pass, index);
        }))
    };
    let is_shader = bench.file().role == Role::Shader;
    let advice = if is_shader { "Its includes are looked for beside this path." } else { ADVICE };
    html! {
        <Dialog title="File" onclose={&props.onclose}>
            <NameForm {initial} {taken} {advice} verb="Rename" onsubmit={finish.reform(move |name| Action::RenameFile(index, name))}>
                if !is_shader {
                    {Button::text("Remove the file and its text").on(finish.reform(move |_| Action::RemoveFile(index)))}
                    {Button::text("Make it the main shader").on(finish.reform(make_main))}
                }
            </NameForm>
        </Dialog>
    }
}
