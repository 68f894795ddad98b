//! The texels of a scene's images and stock textures. The worker fetches the code for each when the first is asked for.

use super::Shared;
use crate::browser::Task;
use crate::browser::worker::ask;
use gloo::timers::callback::Timeout;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use triptych_protocol::{DecodeImage, MakeStandIn, Undecoded};
use triptych_scene::{Image, ImageId, Scene, Stock, Texels, TextureSource};
use yew::prelude::*;

/// How long texels are kept for a scene that is about to take their image.
const GRACE_MS: u32 = 5000;

thread_local! {
    /// The texels that anything on the page still holds, so that a pin or another embed shares them.
    static KNOWN: RefCell<Vec<Weak<Texels>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub struct Decoded {
    ids: Vec<ImageId>,
    texels: Vec<Rc<Texels>>,
    /// A sentence for each image that could not be decoded.
    pub failures: Vec<String>,
}

impl Decoded {
    pub fn texels(&self) -> Vec<Texels> {
        self.texels.iter().map(|texels| (**texels).clone()).collect()
    }
}

fn known(id: &ImageId) -> Option<Rc<Texels>> {
    KNOWN.with_borrow(|known| known.iter().filter_map(Weak::upgrade).find(|texels| texels.id == *id))
}

fn remember(texels: Texels) -> Rc<Texels> {
    let texels = Rc::new(texels);
    KNOWN.with_borrow_mut(|known| {
        known.retain(|each| each.strong_count() > 0);
        known.push(Rc::downgrade(&texels));
    });
    let kept = texels.clone();
    Timeout::new(GRACE_MS, move || drop(kept)).forget();
    texels
}

/// Refuses an image of more than `room` texels.
pub async fn decode(image: &Image, room: u64) -> Result<Rc<Texels>, Undecoded> {
    if let Some(texels) = known(&image.id).filter(|texels| texels.count() <= room) {
        return Ok(texels);
    }
    let answer = ask(DecodeImage { file: image.file.clone().unwrap_or_default(), room }).await;
    let failed = |reason| Undecoded { why: format!("could not be decoded: {reason}"), is_unknown_format: false };
    Ok(remember(answer.map_err(failed)??))
}

async fn stand_in(stock: Stock) -> Result<Rc<Texels>, String> {
    match TextureSource::Stock(stock).texels_id().as_ref().and_then(known) {
        Some(texels) => Ok(texels),
        None => ask(MakeStandIn::Stock(stock)).await.map(remember),
    }
}

async fn decode_all(sources: Vec<TextureSource>) -> Decoded {
    let mut decoded = Decoded { ids: ids_of(&sources), ..Decoded::default() };
    let mut room = Texels::MAX_COUNT;
    for source in &sources {
        let texels = match source {
            TextureSource::Image(image) => {
                let texels = decode(image, room).await.map_err(|undecoded| undecoded.why);
                texels.inspect(|texels| room -= texels.count())
            }
            TextureSource::Stock(stock) => stand_in(*stock).await.map_err(|why| format!("could not be made: {why}")),
            _ => continue,
        };
        match texels {
            Ok(texels) => decoded.texels.push(texels),
            Err(why) => decoded.failures.push(format!("{} {why}.", source.label())),
        }
    }
    decoded
}

fn ids_of(sources: &[TextureSource]) -> Vec<ImageId> {
    sources.iter().filter_map(TextureSource::texels_id).collect()
}

/// `None` until every one has been made or has failed.
#[hook]
pub fn use_texels(scene: Option<&Scene>) -> Option<Shared<Decoded>> {
    let mut sources: Vec<TextureSource> = Vec::new();
    for source in scene.into_iter().flat_map(Scene::sources) {
        let is_at_hand = matches!(source, TextureSource::Stock(_) | TextureSource::Image(Image { file: Some(_), .. }));
        if is_at_hand && sources.iter().all(|other| other.texels_id() != source.texels_id()) {
            sources.push(source.clone());
        }
    }
    let ids = ids_of(&sources);
    let latest = use_state(Shared::<Decoded>::default);
    let is_ready = latest.ids == ids;
    let setter = latest.setter();
    use_effect_with(ids, move |_| {
        let task = (!is_ready).then(|| Task::spawn(async move { setter.set(Shared::new(decode_all(sources).await)) }));
        move || drop(task)
    });
    is_ready.then(|| (*latest).clone())
}
