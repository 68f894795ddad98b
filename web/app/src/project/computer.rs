//! The buttons that take files and folders from the user's computer.

use super::opening::add;
use crate::model::use_bench;
use crate::shell::opener;
use crate::widgets::{Button, click_on, files_input};
use web_sys::{Element, File};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Whether it also offers to open a folder in place of the present scene.
    #[prop_or_default]
    pub may_open: bool,
    /// Hears that files were taken, and that there is nothing to say of them.
    #[prop_or_default]
    pub ondone: Callback<()>,
}

fn picker(label: &'static str, node: &NodeRef, take: Callback<Vec<File>>) -> Html {
    html!(<>{Button::text(label).on(click_on(node))}{files_input(node, None, take)}</>)
}

#[component]
pub fn FromComputer(Props { may_open, ondone }: &Props) -> Html {
    let bench = use_bench();
    let nodes = use_memo((), |()| [(); 3].map(|()| NodeRef::default()));
    use_effect_with(nodes.clone(), |nodes| {
        for input in nodes[1..].iter().filter_map(NodeRef::cast::<Element>) {
            input.set_attribute("webkitdirectory", "").ok();
        }
    });
    let complaint = use_state(|| None::<String>);
    let (setter, ondone) = (complaint.setter(), ondone.clone());
    let report = Callback::from(move |message: Option<String>| {
        if message.is_none() {
            ondone.emit(());
        }
        setter.set(message);
    });
    let open = opener(&bench, report.clone());
    let take = Callback::from(move |files| {
        let (bench, report) = (bench.clone(), report.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let mut warnings = Vec::new();
            let failure = add(files, bench.scene(), &mut warnings).await.map(|action| bench.send(action)).err();
            report.emit(failure.or((!warnings.is_empty()).then(|| warnings.join(". "))).map(|message| message + "."));
        });
    });
    html! {
        <>
            <div class="row wrapping">
                {picker("Add files…", &nodes[0], take.clone())}
                {picker("Add a folder…", &nodes[1], take)}
                if *may_open { {picker("Open a folder…", &nodes[2], open)} }
            </div>
            if let Some(complaint) = &*complaint { <p role="alert" class="remark">{complaint}</p> }
        </>
    }
}
