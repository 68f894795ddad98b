use serde::{Serialize, de::DeserializeOwned};
use yew::prelude::*;

/// State that the browser remembers between visits. Where storage is blocked, it lasts for the visit.
#[hook]
pub fn use_setting<T>(key: &'static str, default: T) -> UseStateHandle<T>
where
    T: Clone + PartialEq + Serialize + DeserializeOwned + 'static,
{
    let storage = || gloo::utils::window().local_storage().ok()?;
    let stored = || serde_json::from_slice(storage()?.get_item(key).ok()??.as_bytes()).ok();
    let setting = use_state(|| stored().unwrap_or(default.clone()));
    use_effect_with((*setting).clone(), move |value| {
        storage().map(|storage| match *value == default {
            true => storage.remove_item(key),
            false => storage.set_item(key, &crate::code::to_json(value)),
        });
    });
    setting
}
