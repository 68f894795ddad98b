//! A kernel's buffers as typed tables, a page at a time.

use super::run::{is_playing, use_search};
use crate::browser::download;
use crate::browser::worker::{ask, use_answer};
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{Button, Icon, NumberField, Select, empty, loading, set_on, spacer};
use triptych_protocol::{BufferCell, BufferTable, MemberBytes, MemberOutline, SaveMember, Sought, Tabulate};
use triptych_scene::Storage;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub members: Vec<MemberOutline>,
    /// Goes back to the picture, if there is one.
    pub close: Option<Callback<MouseEvent>>,
}

fn bytes_of(bench: &Workbench, member: &MemberOutline) -> Option<MemberBytes> {
    let own = |all: &Vec<Storage>| Some(all.iter().find(|storage| storage.name == member.storage)?.bytes.clone());
    let [before, after] = bench.reading.as_ref()?.storage.as_ref()?.each_ref().map(own);
    let module = bench.module()?;
    let mut specialisation = bench.scene().values.clone();
    specialisation.retain(|name, _| module.spec_constants.contains(name));
    Some(MemberBytes {
        words: module.words.clone(),
        specialisation,
        path: member.path.clone(),
        before: before?,
        after: after?,
    })
}

fn save_button(bytes: Option<&MemberBytes>, label: &'static str, suffix: &'static str) -> Html {
    let member = bytes.cloned();
    let save = Callback::from(move |_| {
        let Some(member) = member.clone() else { return };
        wasm_bindgen_futures::spawn_local(async move {
            let file_name = format!("{}.{suffix}", member.path);
            if let Ok(Some(file)) = ask(SaveMember { member, file_name: file_name.clone() }).await {
                download(&file_name, &file);
            }
        });
    });
    Button::worded(Icon::Download, suffix.to_uppercase()).hint(label).enabled(bytes.is_some()).on(save)
}

#[component]
pub fn Tables(Props { members, close }: &Props) -> Html {
    let bench = &use_bench();
    let chosen = use_state(|| (String::new(), 0_u32));
    let named = members.iter().find(|member| member.path == chosen.0);
    let written = || members.iter().find(|member| member.is_written && !member.is_image);
    let member = named.or_else(written).or(members.first());
    let first = if named.is_some() { chosen.1 } else { 0 };
    let is_playing = is_playing(bench);
    let bytes = member.filter(|_| !is_playing).and_then(|member| bytes_of(bench, member));

    // The table stays while an edit runs, so that it does not flicker.
    let question = use_mut_ref(|| None);
    if bytes.is_some() || is_playing {
        question.replace(bytes.clone().map(|member| Tabulate { member, first }));
    }
    let table = use_answer(question.borrow().clone());
    let (search, remark) = use_search(bench);

    let close = close.clone().map(|close| Button::icon(Icon::Close, "Show the picture").on(close)).unwrap_or_default();
    let Some(member) = member else {
        return html!(<div class="buffers"><div class="bar">{spacer()}{close}</div>{empty(Icon::List, html!("This kernel has no buffers or images."))}</div>);
    };
    let options = Vec::from_iter(members.iter().map(|it| (it.path.clone(), format!("{}: {}", it.path, it.type_name))));
    let setter = chosen.setter();
    let choose = Callback::from(move |path| setter.set((path, 0)));
    let storage = member.storage.clone();
    let is_busy = !is_playing && (bytes.is_none() || !table.fresh);
    html! {
        <div class="buffers" role="group" aria-label="Buffers" aria-busy={is_busy.to_string()}>
            <div class="bar">
                <Select label="Buffer" {options} value={member.path.clone()} onchange={choose} />
                {spacer()}
                {save_button(bytes.as_ref(), "Save the numbers as text", "csv")}
                {save_button(bytes.as_ref(), "Save the bytes", "bin")}
                {close}
            </div>
            if is_playing {
                {empty(Icon::Pause, html!(Button::link("Pause to see the buffers").on(bench.on(|_| Action::SetPaused(true)))))}
            } else if let Some(table) = table.get() {
                {cells(table, &search.reform(move |offset| Sought::Writer(storage.clone(), offset)))}
                {pages(table, &chosen, &member.path, remark)}
            } else {
                {loading("Running the kernel")}
            }
        </div>
    }
}

fn cells(table: &BufferTable, search: &Callback<u64>) -> Html {
    let cell = |&BufferCell { ref text, ref before, offset }: &BufferCell| {
        let was = before.as_ref().map(|before| format!("It was {before}. ")).unwrap_or_default();
        let title = format!("{was}Go to the invocation that last wrote it");
        html! {
            <td class={before.is_some().then_some("changed")}>
                <button type="button" {title} onclick={search.reform(move |_| offset)}>{text}</button>
            </td>
        }
    };
    html! {
        <div class="fill scroll">
            <table class="cells">
                <thead><tr><td />for heading in &table.headings { <th scope="col">{heading}</th> }</tr></thead>
                <tbody>
                    for (index, row) in &table.rows { <tr><th scope="row">{index}</th>{for row.iter().map(cell)}</tr> }
                </tbody>
            </table>
        </div>
    }
}

fn pages(table: &BufferTable, chosen: &UseStateHandle<(String, u32)>, path: &str, remark: Option<&str>) -> Html {
    let first = table.rows.first().map_or(0, |(index, _)| *index);
    let next = first + table.elements_in_page;
    let (setter, own) = (chosen.setter(), path.to_owned());
    let go = Callback::from(move |first: f64| setter.set((own.clone(), first as u32)));
    let typed = if chosen.0 == path { chosen.1 } else { 0 };
    let changes = format!("{} of {} changed", table.changed, table.count);
    html! {
        <div class="bar pages">
            <span class="muted clipped grow" role="status">{remark.unwrap_or(&changes)}</span>
            if table.elements > table.elements_in_page {
                {Button::icon(Icon::Back, "Earlier elements").enabled(first > 0).on(set_on(chosen, (path.into(), first.saturating_sub(table.elements_in_page))))}
                <NumberField label="First element" value={f64::from(typed)} onchange={go} />
                {Button::icon(Icon::Forward, "Later elements").enabled(next < table.elements).on(set_on(chosen, (path.into(), next)))}
            }
        </div>
    }
}
