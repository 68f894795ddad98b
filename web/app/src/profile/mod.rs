//! The Profile panel: the time of each pass on the GPU, and where the shown pass's instructions run on the CPU.

mod counts;
mod tables;
mod times;

use yew::prelude::*;

#[component]
pub fn ProfilePanel() -> Html {
    html!(<><times::Times /><counts::Counts /></>)
}
