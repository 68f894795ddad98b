//! Reading stored scenes. A first visit has none, so the readers of their formats load on first use.

use triptych_parts::{NotLoaded, on_first_use};
use triptych_scene::{Draft, OpenError, Scene, link};

on_first_use! {
    in stored;

    async fn read_link<'a>(text: &'a str) -> Result<Scene, OpenError> {
        link::open(text)
    }

    async fn read_draft<'a>(draft: &'a Draft) -> Result<Scene, OpenError> {
        draft.open()
    }
}

fn unread(why: NotLoaded) -> OpenError {
    OpenError::Unread(why.to_string())
}

pub async fn open_link(text: &str) -> Result<Scene, OpenError> {
    read_link(text).await.map_err(unread)?
}

pub async fn open_draft(draft: &Draft) -> Result<Scene, OpenError> {
    read_draft(draft).await.map_err(unread)?
}
