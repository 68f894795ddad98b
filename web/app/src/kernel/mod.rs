//! What the picture pane shows while a compute shader is listed. All of it loads on first use.

mod hazards;
mod inputs;
mod inspector;
mod overlay;
mod run;
mod table;

use crate::widgets::view_on_first_use;
use yew::prelude::*;

view_on_first_use! {
    in kernels;

    /// What lies over the canvas.
    pub fn overlay() -> Html {
        html!(<overlay::Overlay />)
    }

    pub fn hazards() -> Html {
        html!(<hazards::Hazards />)
    }

    pub fn inputs() -> Html {
        html!(<inputs::KernelInputs />)
    }

    pub fn inspector() -> Html {
        html!(<inspector::InvocationPanel />)
    }
}
