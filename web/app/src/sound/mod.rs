//! A Sound pass, through the speaker. Nothing is heard until the user clicks for it.

mod follow;
mod speaker;

use crate::browser::Task;
use crate::draw::Offscreen;
use crate::model::{Action, Frame, Ready, Shared, sound_pass, use_bench};
use crate::widgets::{Button, Icon};
use speaker::Speaker;
use triptych_frame::Pass;
use triptych_frame::sound::{Block, audible};
use yew::prelude::*;

/// Left and right.
pub async fn samples(offscreen: &Offscreen, sound: &Pass<Ready>, block: Block) -> Result<Vec<[f32; 2]>, String> {
    let buffer = offscreen.output(Frame::of_sound(sound, block)).await?;
    Ok(block.samples(&buffer).into_iter().map(|sides| sides.map(audible)).collect())
}

#[derive(Clone, PartialEq)]
enum Switch {
    Off,
    Opening,
    On(Shared<Speaker>),
    Failed(String),
}

/// Each scene that is opened has a new one, and so starts silent.
#[component]
pub fn SoundBar() -> Html {
    let opened = use_bench().state.opened;
    html!(<><Controls key={opened} /></>)
}

#[component]
fn Controls() -> Html {
    let bench = &use_bench();
    let switch = use_state(|| Switch::Off);
    let offscreen = use_memo((), |()| Offscreen::new(bench.dispatch.clone()));

    let setter = switch.setter();
    let sound = sound_pass(bench.scene(), &bench.builds);
    use_effect_with(((*switch).clone(), sound, bench.state.clock.clone()), move |(switch, sound, clock)| {
        let (switch, sound, clock) = (switch.clone(), sound.clone(), clock.clone());
        let task = Task::spawn(async move {
            let next = match (switch, sound, &*offscreen) {
                (Switch::On(_), _, Err(why)) => Switch::Failed(why.clone()),
                (Switch::On(speaker), Some(sound), Ok(offscreen)) => {
                    Switch::Failed(follow::follow(&speaker, &clock, &sound, offscreen).await)
                }
                _ => return,
            };
            setter.set(next);
        });
        move || drop(task)
    });

    let is_on = matches!(*switch, Switch::Opening | Switch::On(_));
    let (setter, dispatch) = (switch.setter(), bench.dispatch.clone());
    let is_opening = *switch == Switch::Opening;
    let toggle = Callback::from(move |_| {
        if is_opening {
            return;
        }
        if is_on {
            return setter.set(Switch::Off);
        }
        setter.set(Switch::Opening);
        dispatch.dispatch(Action::SetPaused(false));
        let setter = setter.clone();
        wasm_bindgen_futures::spawn_local(async move {
            setter.set(Speaker::open().await.map_or_else(Switch::Failed, |speaker| Switch::On(Shared::new(speaker))));
        });
    });
    let (icon, label) = if is_on { (Icon::Mute, "Mute") } else { (Icon::Sound, "Play the sound") };
    html! {
        <div class="bar sound">
            {Button::worded(icon, label).on(toggle)}
            if let Switch::Failed(why) = &*switch {
                <span role="alert">{"The sound cannot be played: "}{why}</span>
            }
        </div>
    }
}
