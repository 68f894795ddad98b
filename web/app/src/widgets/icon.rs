use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Back,
    Check,
    Clip,
    Close,
    Code,
    Copy,
    Download,
    Drafts,
    Edit,
    Enlarge,
    Error,
    Examples,
    First,
    Fold,
    Forward,
    Info,
    Inspect,
    Keyboard,
    Last,
    Leave,
    LineBack,
    LineForward,
    Link,
    List,
    Mute,
    Open,
    Pause,
    Picture,
    Pin,
    Play,
    Plus,
    Reset,
    Save,
    Search,
    Settings,
    Sound,
    Theme,
    Unfold,
    Warning,
}

impl Icon {
    /// Strokes on a grid of 16.
    fn path(self) -> &'static str {
        match self {
            Icon::Back => "M10 3.5 5.5 8l4.5 4.5",
            Icon::Check => "m3 8.5 3.5 3.5L13 4.5",
            Icon::Clip => "M1.5 4h9v8h-9zm9 3 4-2.5v7l-4-2.5",
            Icon::Close => "m4 4 8 8m0-8-8 8",
            Icon::Code => "M5.5 4 1.5 8l4 4m5-8 4 4-4 4",
            Icon::Copy => "M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1",
            Icon::Download => "M8 2.5v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
            Icon::Drafts => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 3v3.25L10.25 9.5",
            Icon::Edit => "m2.5 13.5.5-3 7.5-7.5L13 5.5 5.5 13zM9 4.5 11.5 7",
            Icon::Enlarge => "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
            Icon::Error => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M6 6l4 4m0-4-4 4",
            Icon::Examples => "M2.5 2.5h4v4h-4zm7 0h4v4h-4zm-7 7h4v4h-4zm7 0h4v4h-4z",
            Icon::First => "M4 3.5v9m7.5-9L7 8l4.5 4.5",
            Icon::Fold => "m4.5 2.5 3.5 3.5 3.5-3.5m-7 11L8 10l3.5 3.5",
            Icon::Forward => "M6 3.5 10.5 8 6 12.5",
            Icon::Info => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2m0 5.75V11m0-5.75v0",
            Icon::Inspect => "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m0-2v4m0 5v4M1.5 8h4m5 0h4",
            Icon::Keyboard => "M1.5 3.5h13v9h-13zM4.5 6.5v0m2.3 0v0m2.4 0v0m2.3 0v0M5 9.75h6",
            Icon::Last => "M12 3.5v9m-7.5-9L9 8l-4.5 4.5",
            Icon::Leave => "M5 11l6-6M6 5h5v5",
            Icon::LineBack => "M7.5 4 3.5 8l4 4m5-8-4 4 4 4",
            Icon::LineForward => "m8.5 4 4 4-4 4m-5-8 4 4-4 4",
            Icon::Link => "m6 10 4-4M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1",
            Icon::List => "M6 4h8M6 8h8m-8 4h8M2 4h1M2 8h1m-1 4h1",
            Icon::Mute => "M2 6h2.5L8 3v10l-3.5-3H2zm8.5.25L14 9.75m0-3.5-3.5 3.5",
            Icon::Open => "M2 13V3h4l1.5 2H14v8z",
            Icon::Pause => "M4.5 3.5h1.5v9H4.5zm5.5 0h1.5v9H10z",
            Icon::Picture => "M2 3h12v10H2zm0 8 3.5-3.5L11 13m-.5-6.75v0",
            Icon::Pin => "M5 2.5h6m-5 0V7l-2 3h8l-2-3V2.5M8 10v4",
            Icon::Play => "M4.5 3v10l8.5-5z",
            Icon::Plus => "M8 3.5v9M3.5 8h9",
            Icon::Reset => "M3 2.5v3.5h3.5M3.4 6A5 5 0 1 1 3.2 9.5",
            Icon::Save => "M2.5 2.5H11L13.5 5v8.5h-11zM5 13.5V9h6v4.5M5.5 2.5V5.5H9",
            Icon::Search => "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8 3.2 3.2",
            Icon::Settings => {
                "M2 5h6m3.5 0H14M9.75 3.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5M2 11h2.5M8 11h6M6.25 9.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5"
            }
            Icon::Sound => "M2 6h2.5L8 3v10l-3.5-3H2zm8.5 0a3 3 0 0 1 0 4m2-6a6 6 0 0 1 0 8",
            Icon::Theme => "M13.5 9.5A5.75 5.75 0 1 1 6.5 2.5a5 5 0 0 0 7 7",
            Icon::Unfold => "M4.5 6 8 2.5 11.5 6m-7 4L8 13.5 11.5 10",
            Icon::Warning => "M8 2.5 14.5 13.5h-13zm0 4.25V9m0 2.25v0",
        }
    }

    pub fn view(self) -> Html {
        html!(<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={self.path()} /></svg>)
    }
}
