//! How a kernel is dispatched, and what its buffers and images start from.

use super::run::use_outline;
use crate::browser::parse_number;
use crate::inputs::row;
use crate::model::{Action, Workbench, use_bench};
use crate::widgets::{Button, Icon, NumberField, Select, TextField, checkbox, click_on, file_input, section};
use triptych_protocol::{KernelOutline, MAX_KERNEL_BYTES, MemberOutline, SUBGROUP_SIZES};
use triptych_scene::{Data, Fill, Image, Kernel, Number};
use yew::prelude::*;

const NUMBERS: &str = "numbers";
const FILE: &str = "file";

/// State that has built up was made from the old settings, so it starts again.
fn change(edit: impl FnOnce(&mut Kernel) + 'static) -> Action {
    Action::Change(Box::new(|state| {
        let pass = state.pass;
        edit(&mut state.scene().passes[pass].kernel);
        state.restart();
    }))
}

/// Gives a member its data, in place of whatever it had. A file or numbers that this takes away stay in a draft.
fn give(member: &MemberOutline, data: Data, numbers: Option<Vec<Number>>) -> Action {
    let (path, own_names) = (member.path.clone(), member.names[..member.names.len().min(2)].to_vec());
    Action::Change(Box::new(move |state| {
        let pass = state.pass;
        let had_file = state.scene.passes[pass].kernel.data.get(&path).is_some_and(|old| old.file.is_some());
        let had_numbers = own_names.iter().any(|name| state.scene.values.contains_key(name));
        if had_file || had_numbers && numbers.is_none() {
            state.keep_scene();
        }
        let scene = state.scene();
        scene.values.retain(|name, _| !own_names.contains(name));
        scene.values.extend(numbers.map(|numbers| (path.clone(), numbers)));
        scene.passes[pass].kernel.data.insert(path, data);
        state.restart();
    }))
}

#[component]
pub fn KernelInputs() -> Html {
    let bench = &use_bench();
    let answer = use_outline(bench);
    let Some(Ok(outline)) = answer.get() else { return Html::default() };
    let members = outline.members.iter().map(|member| {
        let key = format!("{} {}", bench.state.opened, member.path);
        html!(<MemberInput {key} member={member.clone()} />)
    });
    html! {
        <>
            {section("Dispatch", dispatch(bench, outline))}
            if !outline.members.is_empty() { {section("Starting data", members.collect())} }
        </>
    }
}

fn dispatch(bench: &Workbench, outline: &KernelOutline) -> Html {
    let kernel = &bench.pass().kernel;
    let groups = kernel.groups.or(outline.groups).unwrap_or([1; 3]);
    let side = |(axis, label): (usize, &'static str)| {
        let onchange = bench.on(move |value: f64| {
            change(move |kernel| kernel.groups.get_or_insert(groups)[axis] = (value as u32).max(1))
        });
        html!(<NumberField {label} value={f64::from(groups[axis])} {onchange} />)
    };
    let sides = html!(<div class="components triple">{for ["Groups x", "Groups y", "Groups z"].into_iter().enumerate().map(side)}</div>);
    let usual = if outline.has_picture { "Cover the image" } else { "Run one group" };
    let reset =
        kernel.groups.map(|_| Button::icon(Icon::Reset, usual).on(bench.on(|_| change(|kernel| kernel.groups = None))));
    let [x, y, z] = outline.group_size;

    let sizes = SUBGROUP_SIZES.iter().map(|size| (size.to_string(), size.to_string()));
    let options = Vec::from_iter([(String::new(), "auto".into())].into_iter().chain(sizes));
    let value = kernel.subgroup_size.map(|size| size.to_string()).unwrap_or_default();
    let onchange = bench.on(|size: String| change(move |kernel| kernel.subgroup_size = size.parse().ok()));
    let keep = bench.on(|keeps| change(move |kernel| kernel.keeps_state = keeps));
    html! {
        <>
            {row("Groups", &format!("of {x}×{y}×{z}"), true, sides, reset)}
            {row("Subgroups", "", true, html!(<Select label="Subgroup size" {options} {value} {onchange} />), None)}
            {checkbox("Start each frame from what the last one left", kernel.keeps_state, keep)}
        </>
    }
}

fn read_numbers(text: &str) -> Result<Vec<Number>, String> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;[]".contains(letter));
    words.filter(|word| !word.is_empty()).map(|word| Number::parse(word, parse_number)).collect()
}

async fn read_file(file: web_sys::File) -> Result<Image, String> {
    if file.size() > MAX_KERNEL_BYTES as f64 {
        return Err(format!("{} is larger than {} MiB", file.name(), MAX_KERNEL_BYTES >> 20));
    }
    let bytes = gloo::file::futures::read_as_bytes(&file.clone().into()).await;
    Ok(Image::new(file.name(), bytes.map_err(|error| format!("{} could not be read: {error}", file.name()))?))
}

#[derive(PartialEq, Properties)]
struct MemberProps {
    member: MemberOutline,
}

#[component]
fn MemberInput(MemberProps { member }: &MemberProps) -> Html {
    let bench = &use_bench();
    let picker = use_node_ref();
    let complaint = use_state(|| None::<String>);
    let numbers = member.names.iter().take(2).find_map(|name| bench.scene().values.get(name));
    let data = member.names.iter().find_map(|name| bench.pass().kernel.data.get(name)).cloned().unwrap_or_default();
    let value = match (numbers, &data.file) {
        (Some(_), _) => NUMBERS,
        (_, Some(_)) => FILE,
        _ => data.fill.word(),
    };
    let usual = match member.is_image {
        true if member.is_written => "auto: zeros, or its texture",
        true => "auto: its texture",
        false if member.is_written => "auto: zeros",
        false => "auto: a ramp",
    };
    let mut options =
        vec![("auto", usual), ("zeros", "zeros"), ("ramp", "a ramp"), ("noise", "noise"), (NUMBERS, "typed numbers")];
    options.extend(data.file.as_ref().map(|file| (FILE, file.name.as_str())));
    let options = Vec::from_iter(options.into_iter().map(|(value, text)| (value.to_owned(), text.to_owned())));

    let (own, filled) = (member.clone(), Data { file: None, ..data.clone() });
    let kept = data.clone();
    let choose = bench.on(move |word: String| match word.as_str() {
        NUMBERS => give(&own, Data::default(), Some(vec![0.0.into()])),
        FILE => give(&own, kept.clone(), None),
        _ => give(&own, Data { fill: word.parse().unwrap_or_default(), ..filled.clone() }, None),
    });
    let field = |word: &'static str, value: u32, set: fn(&mut Data, u32)| {
        let (own, data) = (member.clone(), data.clone());
        let onchange = bench.on(move |number: f64| {
            let mut data = data.clone();
            set(&mut data, number as u32);
            give(&own, data, None)
        });
        let label = format!("{word} of {}", member.path);
        html!(<label class="row count"><span class="muted">{word}</span><NumberField {label} value={f64::from(value)} {onchange} /></label>)
    };
    let (own, owner, setter) = (member.clone(), bench.clone(), complaint.setter());
    let typed = Callback::from(move |text: String| {
        let numbers = read_numbers(&text);
        setter.set(numbers.as_ref().err().cloned());
        numbers.into_iter().for_each(|numbers| owner.send(give(&own, Data::default(), Some(numbers))));
    });
    let (own, owner, setter) = (member.clone(), bench.clone(), complaint.setter());
    let pick = Callback::from(move |file| {
        let (own, owner, setter) = (own.clone(), owner.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let file = read_file(file).await;
            setter.set(file.as_ref().err().cloned());
            file.into_iter()
                .for_each(|file| owner.send(give(&own, Data { file: Some(file), ..Data::default() }, None)));
        });
    });

    let is_filled = numbers.is_none() && data.file.is_none();
    let controls = html! {
        <>
            <Select label={format!("Data of {}", member.path)} {options} value={value.to_owned()} onchange={choose} />
            if let Some(length) = member.length.filter(|_| is_filled) {
                {field("length", data.length.unwrap_or(length), |data, length| data.length = Some(length))}
            }
            if is_filled && data.fill == Fill::Noise { {field("seed", data.seed, |data, seed| data.seed = seed)} }
            if let Some(numbers) = numbers {
                <TextField label="Numbers" multiline=true initial={Vec::from_iter(numbers.iter().map(Number::to_string)).join(", ")} oninput={typed} />
            }
            if let Some(complaint) = &*complaint { <span class="alarm" role="alert">{complaint}</span> }
            {file_input(&picker, None, pick)}
        </>
    };
    let open = Button::icon(Icon::Open, format!("Open a file for {}", member.path)).on(click_on(&picker));
    row(&member.path, &member.type_name, true, controls, Some(open))
}
