//! Imports and stand-ins. The worker fetches their code when the first is asked for.

use serde::{Deserialize, Serialize};
use triptych_scene::{Bytes, Live, Stock};

/// A scene crosses as its JSON, since postcard would leave out the files of its images.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Import {
    Shadertoy {
        json: String,
    },
    /// Obeys the `#iChannel` lines of a scene of one shader, whose includes may be the shaders that those name.
    VsCode {
        scene: String,
        /// By name.
        images: Vec<(String, Bytes)>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Imported {
    pub scene: String,
    /// Sentences without their full stops.
    pub warnings: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum MakeStandIn {
    Stock(Stock),
    /// At a time in seconds.
    Live(Live, f64),
}
