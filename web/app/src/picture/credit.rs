use triptych_scene::Credit;
use yew::prelude::*;

/// Whose work the scene is, if it says. The address can be a stranger's, so only one on the web becomes a link.
pub fn credit(Credit { title, author, address }: &Credit) -> Html {
    let place = address.strip_prefix("https://");
    html! {
        if [title, author, address].iter().any(|part| !part.is_empty()) {
            <div class="bar credit" role="note" aria-label="Credit">
                <span class="clipped" title={format!("{title} {author}")}>
                    <cite>{title}</cite>
                    if !author.is_empty() { {" by "}{author} }
                </span>
                if let Some(place) = place {
                    <a class="clipped" href={address.clone()} target="_blank" rel="noopener noreferrer">
                        {place.trim_start_matches("www.")}
                    </a>
                } else {
                    <span class="clipped muted">{address}</span>
                }
            </div>
        }
    }
}
