//! What is said below the listing: how large it is, and what can be done with the chosen row.

use super::guide::Rows;
use crate::code::CodeHandle;
use crate::inspector::run_buttons;
use crate::model::{Action, Focus, Workbench, use_bench, use_caret};
use crate::widgets::{Button, Icon, count, spacer};
use triptych_protocol::{Module, Position};
use yew::prelude::*;

fn totals(module: &Module) -> String {
    let functions = module.listing.sections.iter().filter(|section| section.is_function).count();
    let in_functions = module.instructions.iter().filter(|each| each.in_function).count();
    format!(
        "{} · {in_functions} in {} · {}",
        count(module.instructions.len(), "instruction"),
        count(functions, "function"),
        count(module.words.len() * 4, "byte"),
    )
}

/// The id at the caret, in either pane, if it can be drawn.
fn drawable_id(bench: &Workbench, caret: Option<Focus>) -> Option<u32> {
    let chosen = bench.mapped_module()?.instructions.get(bench.chosen_instruction(caret)? as usize)?;
    (chosen.drawable && !bench.state.lists_vertex && !bench.is_unrun()).then_some(chosen.id)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rows: Option<Rows>,
    pub view: CodeHandle,
    pub came_from: UseStateHandle<Vec<Position>>,
}

#[component]
pub fn StatusBar(Props { rows, view, came_from }: &Props) -> Html {
    let bench = &use_bench();
    let caret = use_caret();
    let text = match rows {
        Some(Rows::Invalid(module)) => totals(module),
        Some(_) if bench.build.is_broken() => "From the last source that compiled".into(),
        Some(Rows::Comparison(diff)) if diff.added + diff.removed == 0 => "The same as the pinned module".into(),
        Some(Rows::Comparison(diff)) => format!("{} added, {} removed since the pin", diff.added, diff.removed),
        Some(Rows::Optimised(optimised)) => {
            format!("{} · {} before", totals(&optimised.module), bench.module().map_or(0, |it| it.instructions.len()))
        }
        _ => bench.module().map(totals).unwrap_or_default(),
    };
    let back = came_from.split_last().filter(|_| rows.is_some()).map(|(&last, earlier)| {
        let (view, setter, earlier) = (view.clone(), came_from.setter(), earlier.to_vec());
        Button::worded(Icon::Back, "Back").hint("Back to the id that you followed").on(Callback::from(move |_| {
            view.put_caret(last);
            setter.set(earlier.clone());
        }))
    });
    let draw = drawable_id(bench, caret).map(|id| {
        let drawn = bench.scene().view.drawn_id == Some(id);
        let button = Button::worded(Icon::Picture, format!("Draw {id}")).hint("Draw this value as the picture");
        button.pressed(drawn).on(bench.on(move |_| Action::DrawId((!drawn).then_some(id))))
    });
    let runs = run_buttons(bench, caret).unwrap_or_default();
    html!(<div class="bar foot"><span class="clipped">{text}</span>{spacer()}{back.unwrap_or_default()}{runs}{draw.unwrap_or_default()}</div>)
}
