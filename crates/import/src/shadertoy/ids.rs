//! Shadertoy's names for its textures and its buffers.

use triptych_scene::Stock;

/// Each texture's id in the API, and the start of its file's name.
const STOCK: [(Stock, &str, &str); 30] = [
    (Stock::Abstract1, "8", "52d2a8f5"),
    (Stock::Abstract2, "9", "bd646477"),
    (Stock::Abstract3, "48", "8979352a"),
    (Stock::Bayer, "28", "85a6d686"),
    (Stock::BlueNoise, "14854", "cb49c003"),
    (Stock::Font, "49", "08b42b43"),
    (Stock::GrayNoiseMedium, "17", "0c7bf5fe"),
    (Stock::GrayNoiseSmall, "15", "0a405623"),
    (Stock::Lichen, "7", "fb918796"),
    (Stock::London, "5", "8de3a392"),
    (Stock::Nyancat, "14", "cbcbb5a6"),
    (Stock::Organic1, "2", "cd4c518b"),
    (Stock::Organic2, "10", "92d7758c"),
    (Stock::Organic3, "46", "79520a3d"),
    (Stock::Organic4, "45", "3871e838"),
    (Stock::Pebbles, "47", "ad56fba9"),
    (Stock::RgbaNoiseMedium, "30", "f735bee5"),
    (Stock::RgbaNoiseSmall, "16", "3083c722"),
    (Stock::RockTiles, "1", "10eb4fe0"),
    (Stock::RustyMetal, "3", "95b90082"),
    (Stock::Stars, "4", "e6e5631c"),
    (Stock::Wood, "6", "1f7dca9c"),
    (Stock::Basilica, "24", "488bd403"),
    (Stock::BasilicaBlurred, "25", "550a8cce"),
    (Stock::Forest, "26", "94284d43"),
    (Stock::ForestBlurred, "27", "0681c014"),
    (Stock::Gallery, "22", "585f9546"),
    (Stock::GalleryBlurred, "23", "793a1056"),
    (Stock::GrayNoise3d, "39", "27012b4e"),
    (Stock::RgbaNoise3d, "40", "aea6b99d"),
];

/// Each buffer's name, its id in the API, and its id on the site.
pub const BUFFERS: [(&str, &str, &str); 4] = [
    ("Buffer A", "257", "4dXGR8"),
    ("Buffer B", "258", "XsXGR8"),
    ("Buffer C", "259", "4sXGR8"),
    ("Buffer D", "260", "XdfGR8"),
];

pub const CUBE: &str = "Cube A";

/// The files had other names at first, under `/presets/`, and then only the id tells.
pub fn stock(id: &str, path: &str) -> Option<Stock> {
    let file = path.rsplit('/').next().unwrap_or_default();
    let is_preset = path.is_empty() || path.contains("/presets/");
    STOCK.iter().find(|row| if is_preset { row.1 == id } else { file.starts_with(row.2) }).map(|row| row.0)
}

pub fn buffer(id: &str) -> Option<&'static str> {
    BUFFERS.iter().find(|row| row.1 == id || row.2 == id).map(|row| row.0)
}

pub fn is_cube_pass(id: &str, path: &str) -> bool {
    id == "41" || id == "4dX3Rr" || path.contains("/previz/cubemap")
}
