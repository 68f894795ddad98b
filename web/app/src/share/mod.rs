//! Share: the scene as a link, a file, a bug report and an embed.

mod crash;
mod markup;

use crate::browser::glue::{beside, recorded_panics};
use crate::browser::worker::use_answer;
use crate::browser::{Task, copy, download};
use crate::draw::{Drawing, use_drawing};
use crate::model::{Shared, Workbench, use_bench};
use crate::project::unused_files;
use crate::widgets::{Button, CopyButton, Dialog, Icon, input_of, muted, notice, set_on};
use markup::Circumstances;
use std::rc::Rc;
use triptych_protocol::{CheckInputs, Misfit};
use triptych_scene::{Scene, link};
use yew::prelude::*;

/// Chat programs cut or refuse messages from about this length.
const LONGEST_CHAT_LINK: usize = 2000;

/// The scene at the moment that Share was pressed, in each form.
struct Forms {
    scene: Scene,
    file_name: String,
    /// The images that only the file holds.
    left_out: String,
    /// The sources that nothing includes, which only the file holds.
    unused: Vec<String>,
    /// Whether its buffers hold what a replay from frame 0 does not give.
    has_strayed: bool,
    /// `None` if no browser would open the link.
    linked: Option<Linked>,
}

struct Linked {
    url: Rc<String>,
    markdown: Rc<String>,
    report: Rc<String>,
    embedded: Scene,
    /// The question of which of its values the shader still has.
    check: Option<CheckInputs>,
    iframe: Rc<String>,
}

impl Forms {
    /// `unused` are the indices of the files that no shader reads, in order.
    fn new(bench: &Workbench, drawing: &Drawing, unused: Vec<u32>) -> Forms {
        let (scene, site) = (bench.scene_to_share(), beside("./"));
        let mut light = scene.without_large_images();
        let is_looked_at =
            |file: &u32| *file == scene.view.file || scene.view.highlights.iter().any(|it| it.file == *file);
        let unused = unused.into_iter().rev().filter(|file| !is_looked_at(file));
        let unused = unused.filter_map(|file| Some(light.remove_file(file)?.file.name)).collect();
        let left_out = light.left_out().join(", ");
        let linked = link::url(&site, &light).ok().filter(|url| url.len() <= link::LONGEST_URL).map(|url| {
            let fragment = url.split_once('#').unwrap_or_default().1;
            // The element has no attribute for the target, and infers it as the page did.
            let mut embedded = light.clone();
            embedded.passes[bench.state.pass].options.target = bench.pass().options.target;
            Linked {
                markdown: markup::markdown_link(&light, &url).into(),
                report: markup::bug_report(&light, Some(&url), &circumstances(bench, drawing)).into(),
                // Among passes, an input that one lacks may be another's.
                check: bench.module().filter(|_| light.passes.len() == 1 && !bench.pass().is_on_mesh()).map(|module| {
                    CheckInputs { words: module.words.clone(), inputs: light.inputs(light.shown_pass()) }
                }),
                embedded,
                iframe: markup::iframe(&site, fragment).into(),
                url: url.into(),
            }
        });
        Forms {
            scene,
            file_name: format!("{}.triptych.json", bench.stem()),
            left_out,
            unused,
            has_strayed: !drawing.is_replayable(),
            linked,
        }
    }
}

impl Linked {
    /// Without the choices for inputs that edits have removed, of which the element would complain.
    fn element(&self, misfits: &[Misfit]) -> String {
        let mut scene = self.embedded.clone();
        let pass = scene.shown_pass();
        for Misfit { name, is_texture, .. } in misfits.iter().filter(|misfit| misfit.is_unknown) {
            if *is_texture {
                scene.passes[pass].textures.remove(name);
            } else {
                scene.values.remove(name);
            }
        }
        let (site, fragment) = self.url.split_once('#').unwrap_or_default();
        markup::element(site, &scene, fragment)
    }
}

fn circumstances(bench: &Workbench, drawing: &Drawing) -> Circumstances {
    let compiled = bench.build.compiled.get();
    let problems = compiled.into_iter().flat_map(|compiled| &compiled.problems).map(|problem| {
        let place = problem.places.first().map(|place| bench.name_place(*place) + ": ").unwrap_or_default();
        format!("{place}{}: {}", if problem.is_error { "error" } else { "warning" }, problem.message)
    });
    let adapter = drawing.drawn().map(|drawn| format!("{} {}", drawn.backend, drawn.adapter));
    Circumstances {
        command: compiled.and_then(|compiled| compiled.command.clone()),
        problems: problems.collect(),
        panics: recorded_panics(),
        browser: gloo::utils::window().navigator().user_agent().unwrap_or_default(),
        adapter: adapter.unwrap_or_else(|| "none in use".into()),
    }
}

#[component]
pub fn ShareButton() -> Html {
    let bench = &use_bench();
    let drawing = use_drawing();
    crash::remember(bench, &drawing);
    let forms = use_state(|| None::<Shared<Forms>>);
    let (setter, owner) = (forms.setter(), bench.clone());
    let onclick = move |_| {
        let (setter, bench, drawing) = (setter.clone(), owner.clone(), drawing.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let unused = unused_files(bench.scene()).await;
            setter.set(Some(Shared::new(Forms::new(&bench, &drawing, unused))));
        });
    };
    html! {
        <>
            <button type="button" class="button primary" title="Copy a link to all that you see" {onclick}>
                {Icon::Link.view()}{"Share"}
            </button>
            if let Some(shown) = &*forms {
                <Dialog title="Share" onclose={set_on(&forms, None)}><Sheet forms={shown} /></Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SheetProps {
    forms: Shared<Forms>,
}

#[component]
fn Sheet(SheetProps { forms }: &SheetProps) -> Html {
    let copied = use_state(|| false);
    let (setter, url) = (copied.setter(), forms.linked.as_ref().map(|linked| linked.url.clone()));
    use_effect_with((), move |()| {
        let task = url.map(|url| Task::spawn(async move { setter.set(copy(&url).await) }));
        move || drop(task)
    });

    let misfits = use_answer(forms.linked.as_ref().and_then(|linked| linked.check.clone()));

    let owner = forms.clone();
    let save = Callback::from(move |_| download(&owner.file_name, owner.scene.to_json().as_bytes()));
    let save = Button::worded(Icon::Download, "Save scene file").hint("Everything, for Open to read").on(save);
    let Some(linked @ Linked { url, markdown, report, iframe, .. }) = &forms.linked else {
        let message = html!("This scene is too large for a link that browsers open. Send it as a file.");
        return html!(<div class="share">{notice(Icon::Warning, message, None)}<div class="row">{save}</div></div>);
    };
    let element = &Rc::new(linked.element(misfits.get().map_or(&[], Vec::as_slice)));
    let is_long = url.len() > LONGEST_CHAT_LINK;
    let status =
        format!("{}{} characters.", if *copied { "Copied to the clipboard. " } else { "" }, thousands(url.len()));
    html! {
        <div class="share">
            {copyable("Link", url, 1, html!(<p class="muted" role="status">{status}</p>))}
            if !forms.left_out.is_empty() {
                {notice(Icon::Warning, html!(format!(
                    "Too large for a link, and left out of it: {}. Send the scene file instead.",
                    forms.left_out)), None)}
            }
            if !forms.unused.is_empty() {
                {notice(Icon::Info, html!(format!(
                    "Left out of the link, because nothing includes them: {}. The scene file has them.",
                    forms.unused.join(", "))), None)}
            }
            if forms.has_strayed {
                {notice(Icon::Warning, html!(
                    "The link replays from frame 0, so it will not show what you see: the shaders, their inputs, the \
                     size or the pointer have changed since then. Rewind to see what it will show."), None)}
            }
            if is_long {
                {copyable("Markdown link", markdown, 1,
                    muted("Some chat programs cut a link as long as this. There, send the Markdown link or the scene file."))}
            }
            <div class="row"><CopyButton label="Copy as bug report" worded=true text={report} />{save}</div>
            <h3>{"Embed"}</h3>
            {copyable("HTML element", element, 4, muted("For a page in HTML or Markdown."))}
            {copyable("Iframe", iframe, 1, muted("For sites that do not allow scripts."))}
        </div>
    }
}

fn copyable(label: &'static str, text: &Rc<String>, rows: u8, remark: Html) -> Html {
    let onfocus = |event: FocusEvent| input_of(&event).select();
    html! {
        <div class="field">
            <span>{label}</span>
            <div class="row">
                <@{if rows > 1 { "textarea" } else { "input" }} type="text" class="grow" readonly=true wrap="off"
                    rows={rows.to_string()} aria-label={label} value={text.to_string()} {onfocus} />
                <CopyButton label={format!("Copy: {label}")} {text} />
            </div>
            {remark}
        </div>
    }
}

fn thousands(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", thousands(number / 1000), number % 1000) }
}
