//! Saving a span of the scene's time as a video, or its sound as WAV.

mod record;
mod recorder;

use crate::browser::{Task, glue};
use crate::model::{Action, Frame, Shared, Workbench, sound_pass, use_bench};
use crate::widgets::{Button, Dialog, Icon, NumberField, Select, field, muted, notice, set_on, spacer};
use record::Clip;
use triptych_frame::clip::Span;
use triptych_frame::has_state;
use triptych_scene::{Live, Pointer};
use yew::prelude::*;

/// Each suffix, with its label.
const FORMATS: [(&str, &str); 3] = [("mp4", "MP4"), ("webm", "WebM"), (SOUND_ALONE, "WAV, the sound alone")];
const SOUND_ALONE: &str = "wav";
const SIZES: [[u32; 2]; 4] = [[640, 360], [1280, 720], [1920, 1080], [1080, 1080]];
/// The file is made in memory.
const LONGEST_SECONDS: f64 = 600.0;
const LATEST_START: f64 = 3600.0;

#[derive(Clone, Copy, PartialEq)]
struct Choices {
    format: &'static str,
    span: Span,
    size: [u32; 2],
}

impl Choices {
    fn fault(&self) -> Option<String> {
        let Span { start, seconds, .. } = self.span;
        if !(0.0..=LATEST_START).contains(&start) {
            return Some(format!("A clip starts between 0 and {LATEST_START} seconds."));
        }
        (seconds <= 0.0 || seconds > LONGEST_SECONDS)
            .then(|| format!("A clip lasts more than 0 and at most {LONGEST_SECONDS} seconds."))
    }

    /// `None` until all that it needs has been compiled.
    fn clip(&self, bench: &Workbench) -> Option<Clip> {
        let sound = sound_pass(bench.scene(), &bench.builds);
        if bench.has_sound() && sound.is_none() {
            return None;
        }
        let frame = match self.format {
            SOUND_ALONE => None,
            _ => Some(resized(bench.frame.clone()?, self.size)),
        };
        Some(Clip { format: self.format, span: self.span, frame, sound, channels: bench.state.channels.clone() })
    }
}

/// The picture's own size comes first. Encoders take only even sides.
fn sizes(bench: &Workbench) -> Vec<[u32; 2]> {
    let own = bench.size().map(|side| side.next_multiple_of(2));
    [own].into_iter().chain(SIZES.into_iter().filter(|size| *size != own)).collect()
}

/// The pointer stays at the same part of the picture. A video has no alpha.
fn resized(mut frame: Frame, size: [u32; 2]) -> Frame {
    let scaled = |place: [f64; 2]| [0, 1].map(|axis| place[axis] * f64::from(size[axis]) / f64::from(frame.size[axis]));
    let pointer = frame.view.moment.pointer;
    let [hover, drag, click] = [pointer.hover, pointer.drag, pointer.click].map(|place| place.map(scaled));
    frame.view.moment.pointer = Pointer { hover, drag, click, ..pointer };
    frame.view.alpha = false;
    frame.size = size;
    frame
}

#[derive(Clone, PartialEq)]
enum Stage {
    Choosing,
    Recording(Shared<Clip>),
    Failed(String),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub onclose: Callback<()>,
}

#[component]
pub fn ClipDialog(Props { onclose }: &Props) -> Html {
    let bench = &use_bench();
    let span = Span { start: 0.0, seconds: 5.0, fps: 30 };
    let choices = use_state(|| Choices { format: FORMATS[0].0, span, size: sizes(bench)[0] });
    let stage = use_state(|| Stage::Choosing);
    let progress = use_state_eq(|| 0_u32);

    // The clip gets the whole GPU, and the user's video file is free to follow it.
    let dispatch = bench.dispatch.clone();
    use_effect_with((), move |()| dispatch.dispatch(Action::SetPaused(true)));

    let (dispatch, stem, onsaved) = (bench.dispatch.clone(), bench.stem().to_owned(), onclose.clone());
    let (set_stage, set_progress) = (stage.setter(), progress.setter());
    use_effect_with((*stage).clone(), move |stage| {
        let stage = stage.clone();
        let task = Task::spawn(async move {
            let Stage::Recording(clip) = stage else { return set_progress.set(0) };
            match clip.record(dispatch, |share| set_progress.set((share * 100.0) as u32)).await {
                Ok(file) => {
                    glue::download(&format!("{stem}.{}", clip.format), &file);
                    onsaved.emit(());
                }
                Err(why) => set_stage.set(Stage::Failed(why)),
            }
        });
        move || drop(task)
    });

    let is_recording = matches!(*stage, Stage::Recording(_));
    let has_errors = bench.builds.iter().any(|build| build.is_broken());
    let fault = choices.fault().or(has_errors.then(|| "The source has errors.".into())).or(match &*stage {
        Stage::Failed(why) => Some(format!("The clip was not saved: {why}")),
        _ => None,
    });
    let clip = choices.clip(bench).filter(|_| !has_errors && choices.fault().is_none());
    let action = match clip {
        _ if is_recording => Button::text("Cancel").on(set_on(&stage, Stage::Choosing)),
        Some(clip) => Button::text("Save").on(set_on(&stage, Stage::Recording(Shared::new(clip)))),
        None => Button::text("Save").enabled(false).on(Callback::noop()),
    };
    html! {
        <Dialog title="Clip" {onclose}>
            <fieldset class="clip-choices" disabled={is_recording}>{fields(bench, &choices)}</fieldset>
            if let Some(fault) = fault {
                <div role="alert">{notice(Icon::Error, html!(fault), None)}</div>
            }
            <div class="row">
                if is_recording {
                    <progress class="grow" aria-label="Progress" max="100" value={progress.to_string()} />
                } else {
                    {spacer()}
                }
                {action}
            </div>
        </Dialog>
    }
}

/// A menu of `options`, each with its label.
fn menu<T: Copy + PartialEq + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    chosen: T,
    choose: Callback<T>,
) -> Html {
    let value = options.iter().find(|(option, _)| *option == chosen).map(|(_, text)| text.clone()).unwrap_or_default();
    let labels = Vec::from_iter(options.iter().map(|(_, text)| (text.clone(), text.clone())));
    let onchange = move |picked: String| {
        options.iter().filter(|(_, text)| *text == picked).for_each(|(option, _)| choose.emit(*option));
    };
    field(label, html!(<Select {label} options={labels} {value} {onchange} />))
}

fn fields(bench: &Workbench, choices: &UseStateHandle<Choices>) -> Html {
    let now = **choices;
    let setter = choices.setter();
    let set = Callback::from(move |choices| setter.set(choices));
    let set_span = set.reform(move |span| Choices { span, ..now });
    let Choices { format, span, size } = now;

    let has_state = has_state(bench.scene());
    let formats = FORMATS.into_iter().filter(|(suffix, _)| *suffix != SOUND_ALONE || bench.has_sound());
    let formats = formats.map(|(suffix, label)| (suffix, label.to_owned())).collect();
    let sizes = sizes(bench).into_iter().map(|size| (size, format!("{}×{}", size[0], size[1]))).collect();
    let rates = Span::rates(has_state).iter().map(|fps| (*fps, fps.to_string())).collect();
    let times = html! {
        <div class="row pair">
            <span class="muted">{"from"}</span>
            <NumberField label="Start in seconds" value={span.start} onchange={set_span.reform(move |start| Span { start, ..span })} />
            <span class="muted">{"s, for"}</span>
            <NumberField label="Length in seconds" value={span.seconds} onchange={set_span.reform(move |seconds| Span { seconds, ..span })} />
            <span class="muted">{"s"}</span>
        </div>
    };
    let uses_device = bench
        .scene()
        .live_sources()
        .into_iter()
        .any(|live| live != Live::Video && bench.state.channels.device(live).is_some());
    html! {
        <>
            {menu("Format", formats, format, set.reform(move |format| Choices { format, ..now }))}
            {field("Time", times)}
            if format != SOUND_ALONE {
                {menu("Size", sizes, size, set.reform(move |size| Choices { size, ..now }))}
                {menu("Frames a second", rates, span.fps, set_span.reform(move |fps| Span { fps, ..span }))}
                if has_state { {muted("The buffers are replayed from frame 0, with the pointer and the keys as they are now.")} }
                if uses_device { {muted("Stand-ins take the place of your music, microphone and camera.")} }
            }
        </>
    }
}
