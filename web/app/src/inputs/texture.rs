//! The controls of a texture, which the Inputs panel and a channel's picker share.

use super::read_image;
use crate::model::{Action, Dispatch, use_bench};
use crate::widgets::{Button, Icon, Select, click_on, file_input, input_of};
use triptych_protocol::TextureControl;
use triptych_scene::{Filter, Scene, Texture, TextureSource, Wrap};
use yew::prelude::*;

const FILTERS: [(&str, Filter); 3] =
    [("mipmap", Filter::Mipmap), ("linear", Filter::Linear), ("nearest", Filter::Nearest)];
const WRAPS: [(&str, Wrap); 3] = [("repeat", Wrap::Repeat), ("clamp", Wrap::Clamp), ("mirror", Wrap::Mirror)];

/// All that a texture of this scene can show without a new file, under headings.
pub fn offered_sources(scene: &Scene) -> Vec<(&'static str, Vec<TextureSource>)> {
    let passes = scene.passes.iter().filter(|pass| pass.kind.output().is_some());
    let mut images: Vec<TextureSource> = Vec::new();
    for image in scene.own_images().map(|image| TextureSource::Image(image.clone())) {
        if !images.contains(&image) {
            images.push(image);
        }
    }
    let (live, stock) = TextureSource::media().partition(|source| source.live().is_some());
    vec![
        ("Passes", passes.map(|pass| TextureSource::Pass(pass.name.clone())).collect()),
        ("Generated", TextureSource::GENERATED.into_iter().map(|row| row.1).collect()),
        ("Keyboard, sound and video", live),
        ("Stand-ins for Shadertoy's textures", stock),
        ("Your images", images),
    ]
}

/// A menu of named values. Options stand for their indices, since an image can have any name.
pub fn menu<T: Clone + PartialEq + 'static>(
    label: String,
    named: Vec<(String, T)>,
    chosen: &T,
    set: Callback<T>,
) -> Html {
    let value = named.iter().position(|row| row.1 == *chosen).unwrap_or(0).to_string();
    let options: Vec<_> = named.iter().enumerate().map(|(at, row)| (at.to_string(), row.0.clone())).collect();
    let onchange = move |at: String| {
        at.parse().ok().and_then(|at: usize| named.get(at)).inspect(|row| set.emit(row.1.clone()));
    };
    html!(<Select {label} {options} {value} {onchange} />)
}

/// One texture of the listed pass, and the means to change it.
#[derive(Clone, PartialEq)]
pub struct TextureChoice {
    pub path: String,
    pub texture: Texture,
    pub dispatch: Dispatch,
}

impl TextureChoice {
    fn change<T: 'static>(&self, apply: fn(&mut Texture, T)) -> Callback<T> {
        let TextureChoice { path, texture, dispatch } = self.clone();
        Callback::from(move |value| {
            let mut texture = texture.clone();
            apply(&mut texture, value);
            dispatch.dispatch(Action::SetTexture(path.clone(), texture));
        })
    }

    /// Sampling that is still at its default moves to the default of the new source.
    pub fn set_source(&self) -> Callback<TextureSource> {
        self.change(|texture, source| {
            if *texture == Texture::of(texture.source.clone()) {
                *texture = Texture::of(source);
            } else {
                texture.source = source;
            }
        })
    }

    /// The filter, the wrap and the flip.
    pub fn sampling(&self) -> Html {
        let TextureChoice { path, texture, .. } = self;
        let (filters, wraps) = (FILTERS.map(|row| (row.0.into(), row.1)), WRAPS.map(|row| (row.0.into(), row.1)));
        let flip = self.change(|texture, event: Event| texture.flipped = input_of(&event).checked());
        html! {
            <>
                {menu(format!("{path} filter"), filters.into(), &texture.filter, self.change(|texture, filter| texture.filter = filter))}
                {menu(format!("{path} wrap"), wraps.into(), &texture.wrap, self.change(|texture, wrap| texture.wrap = wrap))}
                if texture.source.pass().is_none() {
                    <label class="row" title="Turn it upside down">
                        <input type="checkbox" aria-label={format!("{path} flip")} checked={texture.flipped} onchange={flip} />
                        {"flip"}
                    </label>
                }
            </>
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct OpenerProps {
    pub path: String,
    /// Shows the label beside the icon.
    #[prop_or_default]
    pub worded: bool,
    pub onopen: Callback<TextureSource>,
}

#[component]
pub fn ImageOpener(OpenerProps { path, worded, onopen }: &OpenerProps) -> Html {
    let picker = use_node_ref();
    let unreadable = use_state(|| None::<String>);
    let (onopen, setter) = (onopen.clone(), unreadable.setter());
    let pick = Callback::from(move |file: web_sys::File| {
        let (onopen, setter) = (onopen.clone(), setter.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let image = read_image(&file).await;
            setter.set(image.map(|image| onopen.emit(TextureSource::Image(image))).err());
        });
    });
    let button = match worded {
        true => Button::worded(Icon::Open, "Open an image"),
        false => Button::icon(Icon::Open, format!("Open an image for {path}")),
    };
    html! {
        <>
            {button.on(click_on(&picker))}
            {file_input(&picker, Some("image/*,.hdr"), pick)}
            if let Some(message) = &*unreadable { <span class="alarm unreadable" role="alert">{message}</span> }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub control: TextureControl,
    pub texture: Texture,
}

#[component]
pub fn TextureInput(Props { control, texture }: &Props) -> Html {
    let bench = use_bench();
    let path = &control.path;
    let choice = TextureChoice { path: path.clone(), texture: texture.clone(), dispatch: bench.dispatch.clone() };
    let sources =
        offered_sources(bench.scene()).into_iter().flat_map(|(_, sources)| sources).map(|source| match source {
            TextureSource::Auto if bench.build.is_kernel() && control.type_name.contains("image") => {
                ("zeros if written, else a placeholder".into(), source)
            }
            TextureSource::Auto => (format!("placeholder ({})", control.placeholder), source),
            TextureSource::Image(ref image) if image.file.is_none() => (format!("{} (missing)", image.name), source),
            _ => (source.label(), source),
        });
    let controls = html! {
        <>
            {menu(format!("{path} texture"), sources.collect(), &texture.source, choice.set_source())}
            {choice.sampling()}
        </>
    };
    let open = html!(<ImageOpener path={path.clone()} onopen={choice.set_source()} />);
    super::row(path, &control.type_name, control.used, controls, Some(open))
}
