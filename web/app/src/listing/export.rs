//! The module as a file.

use crate::browser::download;
use crate::model::{Workbench, use_bench};
use crate::widgets::{Button, Dialog, Icon, set_on, view_on_first_use};
use triptych_protocol::Module;
use yew::prelude::*;

type Format = (&'static str, &'static str, fn(&Module, &str) -> Vec<u8>);

/// Each with its suffix, its description, and what writes it from the module and its name.
const FORMATS: [Format; 3] = [
    ("spv", "The binary module", |module, _| module.words.iter().flat_map(|word| word.to_le_bytes()).collect()),
    ("h", "A C array of its words", |module, name| c_array(name, &module.words).into_bytes()),
    ("txt", "The listing, as glslang -H prints it", |module, _| module.listing.text.as_bytes().to_vec()),
];

fn c_array(name: &str, words: &[u32]) -> String {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let guard = if name.starts_with(|letter: char| letter.is_ascii_digit()) { "shader_" } else { "" };
    let mut text = format!("#include <stdint.h>\n\nstatic const uint32_t {guard}{name}_spv[] = {{");
    for (at, word) in words.iter().enumerate() {
        text += &format!("{} 0x{word:08x},", if at % 8 == 0 { "\n   " } else { "" });
    }
    text + "\n};\n"
}

#[component]
pub fn Downloads() -> Html {
    let bench = &use_bench();
    let open = use_state(|| false);
    html! {
        <>
            {Button::icon(Icon::Download, "Download the module").enabled(bench.module().is_some()).on(set_on(&open, true))}
            if *open { {dialog(bench.clone(), set_on(&open, false))} }
        </>
    }
}

view_on_first_use! {
    in more;

    fn dialog(bench: Workbench, onclose: Callback<()>) -> Html {
        let offers: Html = FORMATS.into_iter().map(|format| offer(&bench, format, &onclose)).collect();
        html!(<Dialog title="Download the module" {onclose}><ul class="gallery single">{offers}</ul></Dialog>)
    }
}

fn offer(bench: &Workbench, (suffix, description, write): Format, onclose: &Callback<()>) -> Html {
    let name = format!("{}.{suffix}", bench.stem());
    let (bench, onclose, file) = (bench.clone(), onclose.clone(), name.clone());
    let onclick = move |_| {
        bench.module().inspect(|module| download(&file, &write(module, bench.stem())));
        onclose.emit(());
    };
    html!(<li><button type="button" {onclick}><b>{name}</b><span class="muted">{description}</span></button></li>)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_array_has_a_valid_name() {
        let expected =
            "#include <stdint.h>\n\nstatic const uint32_t shader_2d_fog_spv[] = {\n    0x07230203, 0x00000001,\n};\n";
        assert_eq!(super::c_array("2d-fog", &[0x0723_0203, 1]), expected);
    }
}
