use super::lookups::{lookups, nan_hunt};
use super::scopes::visible_variables;
use crate::draw::{Drawing, sentence, use_drawing};
use crate::model::{Action, Workbench, use_bench};
use crate::picture::Magnifier;
use crate::widgets::{Button, Icon, NumberField, empty, muted, prose, section, swatch};
use triptych_backend::agree;
use triptych_protocol::{Finding, FindingKind, Scope, Trace};
use triptych_scene::{Dialect, PassKind};
use yew::prelude::*;

const MOST_FINDINGS: usize = 50;

#[component]
pub fn InspectorPanel() -> Html {
    let bench = &use_bench();
    let drawing = &use_drawing();
    if bench.state.lists_vertex {
        return crate::mesh::vertex_panel();
    }
    let Some(pixel) = bench.pixel() else {
        let middle = bench.sheet().map(|side| side / 2);
        let start = Button::text("Inspect the middle pixel").on(bench.on(move |_| Action::Inspect(Some(middle))));
        let message = "Choose a pixel to see the value of every instruction there, and to step through its run.";
        let invitation = empty(Icon::Inspect, html!(<>{message}<span class="action">{start}</span></>));
        return html!(<>{invitation}{nan_hunt(bench).unwrap_or_default()}</>);
    };
    let coordinate = |label: &'static str, at: usize| {
        let onchange = bench.on(move |value: f64| {
            Action::Inspect(Some(if at == 0 { [value as u32, pixel[1]] } else { [pixel[0], value as u32] }))
        });
        html!(<NumberField {label} value={f64::from(pixel[at])} {onchange} />)
    };
    let result = match (bench.trace.get(), &bench.trace.failure) {
        (Some(Ok(trace)), _) => colours(bench, drawing, trace),
        (Some(Err(reason)), _) | (_, Some(reason)) => muted(sentence(reason)),
        _ => muted("Running…"),
    };
    let busy = !(bench.trace.fresh && bench.snapshot.fresh && drawing.settled);
    html! {
        <>
            <div class="section" aria-busy={busy.to_string()}>
                <div class="pixel">
                    <Magnifier {pixel} />
                    <div class="grow">
                        <div class="row"><span class="muted">{"Pixel"}</span>{coordinate("Pixel x", 0)}{coordinate("Pixel y", 1)}</div>
                        {own_coordinates(bench, pixel)}
                        {result}
                    </div>
                </div>
            </div>
            if bench.pass().is_on_mesh() { {crate::mesh::covering()} }
            {details(bench, drawing)}
            {nan_hunt(bench).unwrap_or_default()}
        </>
    }
}

/// What is shown of any run.
pub fn details(bench: &Workbench, drawing: &Drawing) -> Html {
    html! {
        <>
            {bench.trace().and_then(|trace| findings(bench, trace)).unwrap_or_default()}
            {bench.trace().and_then(|trace| lookups(bench, drawing, trace)).unwrap_or_default()}
            for scope in bench.values().into_iter().flat_map(|values| &values.scopes) { {variables(bench, scope)} }
        </>
    }
}

/// Pixels are counted from the top, and these dialects count from the bottom.
fn own_coordinates(bench: &Workbench, [x, y]: [u32; 2]) -> Option<Html> {
    let name = match bench.build.compiled.get()?.resolved?.dialect {
        Dialect::Shadertoy => "fragCoord",
        Dialect::WebGl => "gl_FragCoord",
        _ => return None,
    };
    let is_flat = matches!(bench.pass().kind, PassKind::Image | PassKind::Buffer);
    is_flat.then(|| muted(format!("`{name}` is {x}.5, {}.5", bench.sheet()[1] - 1 - y)))
}

pub fn numbers(values: &[f64]) -> String {
    let number = |value: &f64| match value.abs() {
        0.0 | 0.01..1e4 => ((value * 1e3).round() / 1e3).to_string(),
        ..0.01 => format!("{value:.2e}"),
        _ => value.to_string(),
    };
    values.iter().map(number).collect::<Vec<_>>().join(", ")
}

fn fact(name: &str, values: &[f64]) -> Html {
    html!(<><dt>{name}</dt><dd>if values.is_empty() { {"discarded"} } else { {swatch(values)}{numbers(values)} }</dd></>)
}

/// The shown output at the pixel, as the GPU has it and as the CPU has it.
fn outputs<'a>(bench: &Workbench, drawing: &'a Drawing, trace: &'a Trace) -> [Option<&'a [f64]>; 2] {
    let shown = bench.output().map(|output| &output.name);
    let output = trace.outputs.iter().find(|output| Some(&output.name) == shown).or(trace.outputs.first());
    let cpu = output.map(|output| &output.numbers[..]).or(trace.discarded.then_some(&[][..]));
    let probed = drawing.drawn().and_then(|drawn| drawn.probed.as_deref());
    let gpu = probed.filter(|_| bench.scene().view.drawn_id.is_none() && bench.output().is_some());
    // What the GPU holds is then a blend, and not this fragment's own value.
    let gpu = gpu.filter(|_| !bench.pass().is_on_mesh() || bench.pass().draw.blend == triptych_scene::Blend::Off);
    [gpu.map(|gpu| &gpu[..gpu.len().min(output.map_or(4, |output| output.numbers.len()))]), cpu]
}

/// Whether the GPU and the CPU are known to differ at the inspected pixel.
pub fn gpu_differs(bench: &Workbench, drawing: &Drawing) -> bool {
    let trace = bench.trace().filter(|trace| !trace.is_uncovered && bench.trace.fresh && drawing.settled);
    matches!(trace.map(|trace| outputs(bench, drawing, trace)), Some([Some(gpu), Some(cpu)]) if !agree(gpu, cpu))
}

fn colours(bench: &Workbench, drawing: &Drawing, trace: &Trace) -> Html {
    if trace.is_uncovered {
        return muted("The mesh has no fragment at this pixel.");
    }
    let [gpu, cpu] = outputs(bench, drawing, trace);
    let differ = gpu_differs(bench, drawing);
    let cause = if trace.findings.iter().any(|finding| finding.kind != FindingKind::Printed) {
        "This pixel meets an undefined or non-finite value, and a GPU may then give anything."
    } else {
        "A GPU rounds and filters in its own way, and a shader can magnify that."
    };
    html! {
        <>
            <dl class="facts">{gpu.map(|gpu| fact("GPU", gpu))}{cpu.map(|cpu| fact("CPU", cpu))}</dl>
            if differ { <p class="remark">{"The GPU and the interpreter differ. "}{cause}</p> }
            if let Some(reason) = &trace.cut_short { <p class="remark">{sentence(reason)}</p> }
        </>
    }
}

fn findings(bench: &Workbench, trace: &Trace) -> Option<Html> {
    let item = |finding: &Finding| {
        let (icon, class) =
            if finding.kind == FindingKind::Printed { (Icon::Info, "") } else { (Icon::Warning, "alarm") };
        let (step, place) = (finding.step, bench.origin(finding.instruction));
        html! {
            <li>
                <button type="button" {class} onclick={bench.on(move |_| Action::Step(Some(step)))}>
                    {icon.view()}
                    <span class="grow">{prose(&finding.message)}</span>
                    <span>{place.map(|place| bench.name_place(place))}</span>
                </button>
            </li>
        }
    };
    let more = trace.findings.len().checked_sub(MOST_FINDINGS).filter(|&more| more > 0);
    let list = html! {
        <>
            <ul class="findings">{for trace.findings.iter().take(MOST_FINDINGS).map(item)}</ul>
            {more.map(|more| muted(format!("and {more} more")))}
        </>
    };
    (!trace.findings.is_empty()).then(|| section("Findings", list))
}

fn variables(bench: &Workbench, scope: &Scope) -> Html {
    let list = html! {
        <dl class="facts variables">
            for (name, value) in visible_variables(bench, scope) {
                <dt>{name}</dt>
                <dd class={(!value.is_finite).then_some("alarm")} title={value.exact.clone()}>{&value.brief}</dd>
            }
        </dl>
    };
    html!(<div class="section scope"><h3>{&scope.name}</h3>{list}</div>)
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn small_numbers_keep_their_digits() {
        assert_eq!(numbers(&[0.0, 0.000_123_45, -2e-9, 0.21875]), "0, 1.23e-4, -2.00e-9, 0.219");
    }
}
