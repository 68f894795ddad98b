use serde::Serialize;
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// State that the browser remembers between visits. Where storage is blocked, it lasts for the visit.
/// `read` takes what the browser makes of its JSON, which keeps a parser out of the first download.
#[hook]
pub fn use_setting<T>(key: &'static str, default: T, read: fn(JsValue) -> Option<T>) -> UseStateHandle<T>
where
    T: Clone + PartialEq + Serialize + 'static,
{
    let storage = || gloo::utils::window().local_storage().ok()?;
    let stored = || read(js_sys::JSON::parse(&storage()?.get_item(key).ok()??).ok()?);
    let setting = use_state(|| stored().unwrap_or(default.clone()));
    use_effect_with((*setting).clone(), move |value| {
        storage().map(|storage| match *value == default {
            true => storage.remove_item(key),
            false => storage.set_item(key, &crate::code::to_json(value)),
        });
    });
    setting
}
