//! Textures that change from frame to frame. A scene names only their kind: the user's own file or device is never
//! stored, so no link can start one.

use crate::sparse::sparse;
use crate::words::words;
use crate::{ImageId, Texels};
use std::collections::BTreeSet;

words! {
    pub enum Live as "live texture" {
        Keyboard = "keyboard",
        Music = "music",
        Microphone = "microphone",
        Video = "video",
        Camera = "camera",
    }
}

impl Live {
    /// The rows of any other are data, and stay in their order wherever the shader has its origin.
    pub fn is_picture(self) -> bool {
        matches!(self, Live::Video | Live::Camera)
    }

    /// Whether a file can play in it, so that it has a time of its own.
    pub fn plays_files(self) -> bool {
        matches!(self, Live::Music | Live::Video)
    }

    /// One frame of it, from 8-bit RGBA.
    pub fn texels(self, size: [u32; 2], rgba: Vec<u8>) -> Texels {
        Texels::new(ImageId(self.word().into()), size, rgba)
    }
}

sparse! {
    /// Keys by their JavaScript `keyCode`, as one frame sees them.
    #[derive(Eq)]
    pub struct Keys {
        pub down: BTreeSet<u8>,
        /// Those that have gone down since the frame before.
        pub pressed: BTreeSet<u8>,
        /// Those that have gone down an odd number of times.
        pub toggled: BTreeSet<u8>,
    }
}

impl Keys {
    /// A key that repeats while it is held counts once.
    pub fn press(&mut self, code: u8) {
        if self.down.insert(code) {
            self.pressed.insert(code);
            if !self.toggled.remove(&code) {
                self.toggled.insert(code);
            }
        }
    }

    /// Shadertoy's texture: a column for each key, and a row for each of the three sets.
    pub fn texels(&self) -> Texels {
        let mut rgba = Vec::new();
        for row in [&self.down, &self.pressed, &self.toggled] {
            rgba.extend((0..=u8::MAX).flat_map(|code| [if row.contains(&code) { 255 } else { 0 }, 0, 0, 255]));
        }
        Live::Keyboard.texels([256, 3], rgba)
    }
}
