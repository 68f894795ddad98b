use crate::model::Shared;
use std::cell::RefCell;
use triptych_scene::Keys;
use web_sys::KeyboardEvent;

/// The keys that the picture is given. Like the clock, they are kept out of the scene until a pause.
#[derive(Clone, Default, PartialEq)]
pub struct Keyboard(Shared<RefCell<Frames>>);

#[derive(Default)]
struct Frames {
    last: Keys,
    next: Keys,
}

impl Keyboard {
    /// Nobody is holding the keys that were down in a stored scene, so only its toggles go on.
    pub fn new(last: Keys) -> Keyboard {
        let next = Keys { toggled: last.toggled.clone(), ..Keys::default() };
        Keyboard(Shared::new(RefCell::new(Frames { last, next })))
    }

    /// What the last frame saw.
    pub fn keys(&self) -> Keys {
        self.0.borrow().last.clone()
    }

    /// Moves on to the next frame. A key that went down and up again since the last is down for this one.
    pub fn advance(&self) -> Keys {
        let Frames { last, next } = &mut *self.0.borrow_mut();
        *last = next.clone();
        last.down.extend(std::mem::take(&mut next.pressed));
        last.clone()
    }

    /// Tab, the function keys and shortcuts keep their usual effect too, so that the picture is no trap.
    pub fn press(&self, event: &KeyboardEvent) {
        let Ok(code) = u8::try_from(event.key_code()) else { return };
        self.0.borrow_mut().next.press(code);
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        if !is_shortcut && !matches!(code, TAB | F1..=F12) {
            event.prevent_default();
        }
    }

    pub fn release(&self, event: &KeyboardEvent) {
        // macOS reports no release of another key while ⌘ is down.
        if event.key() == "Meta" {
            self.release_all();
        } else if let Ok(code) = u8::try_from(event.key_code()) {
            self.0.borrow_mut().next.down.remove(&code);
        }
    }

    pub fn release_all(&self) {
        self.0.borrow_mut().next.down.clear();
    }
}

const TAB: u8 = 9;
const F1: u8 = 112;
const F12: u8 = 123;
