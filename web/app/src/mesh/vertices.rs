//! From a pixel to its vertices, the table of vertices, and why none of them lands in the picture.

use super::change;
use crate::browser::worker::use_answer;
use crate::draw::{sentence, use_drawing};
use crate::inspector::details;
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{Button, Icon, NumberField, empty, muted, notice, section, spacer};
use triptych_protocol::{Covering, ListVertices, VertexPage, VertexRow, WhyNothingLands};
use triptych_scene::View;
use yew::prelude::*;

fn go_to<E>(bench: &Workbench, vertex: [u32; 2]) -> Callback<E> {
    bench.on(move |_| change(move |state| state.inspect_vertex(vertex)))
}

#[component]
pub fn Primitive() -> Html {
    let bench = &use_bench();
    let all = Button::link("See all vertices").on(go_to(bench, [0, 0]));
    let Some(trace) = bench.trace() else { return Html::default() };
    let Some(Covering { noun, primitive, instance, vertices, is_front, depth }) = &trace.covering else {
        return html!(<div class="section"><p>{all}</p></div>);
    };
    let vertex = |&(vertex, share): &(u32, f32)| {
        let hint = format!("It gives {:.0}% of this fragment's inputs", share * 100.0);
        Button::text(format!("Vertex {vertex}")).hint(hint).on(go_to(bench, [vertex, *instance]))
    };
    let of_instance = bench.pass().draw.instances.map(|_| format!(" of instance {instance}")).unwrap_or_default();
    let side = if *is_front { "front" } else { "back" };
    let content = html! {
        <>
            {muted(format!("Its {side}, at a depth of {depth:.5}. Step through one of its vertices:"))}
            <div class="row wrapping">{for vertices.iter().map(vertex)}</div>
        </>
    };
    section(format!("{noun} {primitive}{of_instance}"), content)
}

#[component]
pub fn Panel() -> Html {
    let bench = &use_bench();
    let drawing = &use_drawing();
    let page = use_answer(bench.inspected.clone().map(ListVertices));
    let Some([vertex, instance]) = bench.scene().view.vertex else {
        let start = Button::text("See the vertices").on(go_to(bench, [0, 0]));
        let message =
            "See each vertex's inputs and outputs, and step through its run. A click on the picture leads to three.";
        return empty(Icon::Inspect, html!(<>{message}<span class="action">{start}</span></>));
    };
    let known = page.get().and_then(|page| page.as_ref().ok());
    let last =
        known.map_or([u32::MAX; 2], |page| [page.vertex_count, page.instances].map(|count| count.saturating_sub(1)));
    let number = |label: &'static str, at: usize| {
        let onchange = bench.on(move |value: f64| {
            let mut chosen = [vertex, instance];
            chosen[at] = (value as u32).min(last[at]);
            change(move |state| state.inspect_vertex(chosen))
        });
        html!(<><span class="muted">{label}</span><NumberField {label} value={f64::from([vertex, instance][at])} {onchange} /></>)
    };
    let back = bench
        .pixel()
        .map(|pixel| Button::link("Back to the pixel").on(bench.on(move |_| Action::Inspect(Some(pixel)))));
    let failure = page.get().and_then(|page| page.as_ref().err()).or(page.failure.as_ref());
    let remark = failure.or(bench.trace().and_then(|trace| trace.cut_short.as_ref()));
    html! {
        <>
            <div class="section" aria-busy={(!(page.fresh && bench.trace.fresh && bench.snapshot.fresh)).to_string()}>
                <div class="row wrapping vertex">
                    {number("Vertex", 0)}
                    if known.is_some_and(|page| page.instances > 1) { {number("Instance", 1)} }
                    {spacer()}
                    {back.unwrap_or_default()}
                </div>
                if let Some(why) = remark { <p class="remark">{sentence(why)}</p> }
                if let Some(page) = known { {table(bench, page, [vertex, instance])} }
            </div>
            {details(bench, drawing)}
        </>
    }
}

fn table(bench: &Workbench, VertexPage { table, vertex_count, .. }: &VertexPage, [chosen, instance]: [u32; 2]) -> Html {
    let row = |VertexRow { vertex, cells, place }: &VertexRow| {
        let place = match place {
            Ok([x, y]) => html!(<td>{format!("{x}, {y}")}</td>),
            Err(fate) => html!(<td class="remark">{fate}</td>),
        };
        let choose = Button::link(vertex.to_string()).hint(format!("Step through vertex {vertex}"));
        html! {
            <tr aria-current={(*vertex == chosen).then_some("true")}>
                <th scope="row">{choose.on(go_to(bench, [*vertex, instance]))}</th>
                {place}
                for cell in cells { <td>{cell}</td> }
            </tr>
        }
    };
    let first = table.rows.first().map_or(0, |row| row.vertex);
    let end = first + table.rows.len() as u32;
    let turn = |icon, label: &'static str, to: Option<u32>| {
        Button::icon(icon, label).enabled(to.is_some()).on(go_to(bench, [to.unwrap_or(0), instance]))
    };
    html! {
        <>
            <div class="vertices" tabindex="0" role="group" aria-label="Vertices">
                <table class="table">
                    <thead><tr>
                        <th>{"Vertex"}</th><th>{"Pixel"}</th>
                        for name in &table.inputs { <th>{"in "}<code>{name}</code></th> }
                        for name in &table.outputs { <th>{"out "}<code>{name}</code></th> }
                    </tr></thead>
                    <tbody>{for table.rows.iter().map(row)}</tbody>
                </table>
            </div>
            if *vertex_count > VertexPage::ROWS {
                <div class="row">
                    {turn(Icon::Back, "Earlier vertices", first.checked_sub(VertexPage::ROWS))}
                    <span class="muted">{format!("{first} to {} of {vertex_count}", end.saturating_sub(1))}</span>
                    {turn(Icon::Forward, "Later vertices", Some(end).filter(|end| end < vertex_count))}
                </div>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct EmptinessProps {
    /// Leaves out the way to the table.
    pub bare: bool,
}

#[component]
pub fn Emptiness(&EmptinessProps { bare }: &EmptinessProps) -> Html {
    let bench = &use_bench();
    let (scene, shown) = (bench.scene(), bench.scene().shown_pass());
    let view = View { moment: scene.view.moment, ..View::default() };
    // What other passes give is not at hand, and the reason could be wrong without it.
    let run = bench.shown().run(&scene.inputs(shown), view, bench.size()).filter(|_| scene.passes.len() == 1);
    let is_asked = run.is_some();
    let answer = use_answer(run.map(WhyNothingLands));
    let message = match answer.get() {
        Some(Some(why)) => why,
        Some(None) => "The mesh lands in the picture, but every fragment is black or discarded.",
        None if is_asked && answer.failure.is_none() => return Html::default(),
        None => "The picture is empty.",
    };
    let table = Button::link("See the vertices").on(go_to(bench, [0, 0]));
    notice(Icon::Info, html!(<>{message}{" "}if !bare { {table} }</>), None)
}
