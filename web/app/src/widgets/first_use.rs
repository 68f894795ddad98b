//! Views whose code is downloaded when they are first shown.

use super::{Button, Icon, notice};
use crate::browser::Task;
use crate::model::Shared;
use futures::future::LocalBoxFuture;
use std::any::Any;
use std::rc::Rc;
use std::sync::OnceLock;
use triptych_parts::NotLoaded;
use yew::prelude::*;

/// Puts functions that give `Html` in a part. Their arguments must be `Clone` and `'static`, and they may use no hooks
/// themselves. Each shows nothing until the part has loaded.
macro_rules! view_on_first_use {
    (
        in $part:ident;
        $($(#[$attribute:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> Html $body:block)*
    ) => {$(
        $(#[$attribute])*
        $visibility fn $name($($argument: $type),*) -> yew::Html {
            use $crate::widgets::first_use::{Render, View};
            triptych_parts::on_first_use! {
                in $part;
                async fn $name() -> Render {
                    let render: Render = |arguments| match arguments.downcast_ref::<($($type,)*)>().cloned() {
                        Some(($($argument,)*)) => $body,
                        None => yew::Html::default(),
                    };
                    render
                }
            }
            static VIEW: View = View::new(|| Box::pin($name()));
            VIEW.show(std::rc::Rc::new(($($argument,)*)))
        }
    )*};
}
pub(crate) use view_on_first_use;

pub type Render = fn(&dyn Any) -> Html;
type Load = fn() -> LocalBoxFuture<'static, Result<Render, NotLoaded>>;

pub struct View {
    load: Load,
    render: OnceLock<Render>,
}

impl View {
    pub const fn new(load: Load) -> View {
        View { load, render: OnceLock::new() }
    }

    pub fn show(&'static self, arguments: Rc<dyn Any>) -> Html {
        // A component that shows nothing finds its place by the next node, so that node must be one that stays.
        html!(<><FirstUse view={self} arguments={Shared::from(arguments)} />{""}</>)
    }
}

impl PartialEq for View {
    fn eq(&self, other: &View) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    view: &'static View,
    arguments: Shared<dyn Any>,
}

#[component]
fn FirstUse(&Props { view, ref arguments }: &Props) -> Html {
    let failure = use_state(|| None::<NotLoaded>);
    let setter = failure.setter();
    let is_wanted = view.render.get().is_none() && failure.is_none();
    use_effect_with((view, is_wanted), move |_| {
        let load = async move {
            let loaded = (view.load)().await.map(|render| view.render.get_or_init(|| render));
            setter.set(loaded.err());
        };
        let task = is_wanted.then(|| Task::spawn(load));
        move || drop(task)
    });
    match (view.render.get(), *failure) {
        (Some(render), _) => render(&**arguments),
        (None, None) => Html::default(),
        (None, Some(why)) => {
            let retry = Button::link("Try again").on(super::set_on(&failure, None));
            html!(<div role="alert">{notice(Icon::Error, html!(format!("This cannot be shown, because {why}.")), Some(retry))}</div>)
        }
    }
}
