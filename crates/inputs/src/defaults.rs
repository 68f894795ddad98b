//! What a name suggests.

use crate::feed::Feed;
use std::ops::RangeInclusive;

/// A name's lower-case words, without its digits: `u_lightDir0` is `u light dir`.
pub struct Words(Vec<String>);

impl Words {
    pub fn new(name: &str) -> Words {
        let letters: Vec<char> = name.chars().collect();
        let mut spaced = String::new();
        for (at, letter) in letters.iter().enumerate() {
            let is_lower = |at: usize| letters.get(at).is_some_and(char::is_ascii_lowercase);
            if letter.is_ascii_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1)) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        }
        Words(spaced.split_whitespace().map(String::from).collect())
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// Whether the last words, run together, make one of the `endings`, which are separated by spaces.
    pub fn end_in(&self, endings: &str) -> bool {
        endings.split(' ').any(|ending| {
            let mut rest = ending;
            self.0.iter().rev().map_while(|word| rest.strip_suffix(word).inspect(|less| rest = less)).any(str::is_empty)
        })
    }

    /// Whether any word is one of the `choices`, which are separated by spaces.
    pub fn include(&self, choices: &str) -> bool {
        choices.split(' ').any(|choice| self.0.iter().any(|word| word == choice))
    }

    pub fn name_a_colour(&self) -> bool {
        self.include("color colour colors colours col tint albedo diffuse specular ambient emissive emission rgb rgba")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Suggestion {
    Fed(Feed),
    Fixed([f64; 4]),
}

/// The uniforms of Shadertoy, the Book of Shaders and GLSL Sandbox that their endings alone would get wrong.
const HOSTS: &[(&str, Suggestion)] = &[
    ("iMouse", Suggestion::Fed(Feed::Drag)),
    ("iSampleRate", Suggestion::Fixed([44100.0; 4])),
    ("mouse", Suggestion::Fed(Feed::UnitPointer)),
    ("surfaceSize", Suggestion::Fixed([1.0; 4])),
];

/// The endings of a uniform's name, the numbers of components that they go with, and its value. The first match wins.
const UNIFORMS: &[(&str, RangeInclusive<usize>, Suggestion)] = {
    use Suggestion::{Fed, Fixed};
    &[
        ("delta deltatime dt frametime", 1..=1, Fed(Feed::Delta)),
        ("time seconds elapsed timer", 1..=4, Fed(Feed::Time)),
        ("framerate fps", 1..=1, Fed(Feed::FrameRate)),
        ("frame framecount framecounter frameindex framenumber", 1..=1, Fed(Feed::FrameCount)),
        ("date", 4..=4, Fed(Feed::Date)),
        ("texelsize pixelsize invsize invresolution inverseresolution rcpframe", 2..=4, Fed(Feed::PixelSize)),
        ("size", 4..=4, Fed(Feed::Size)),
        ("viewport", 4..=4, Fed(Feed::Viewport)),
        ("resolution res", 2..=4, Fed(Feed::Resolution)),
        ("size viewport screen dimensions dims extent", 2..=2, Fed(Feed::Size)),
        ("aspect aspectratio", 1..=1, Fed(Feed::Aspect)),
        ("mouse mousepos mouseposition pointer cursor", 2..=4, Fed(Feed::Pointer)),
        ("offset bias alpharef fogdensity metallic metalness", 1..=4, Fixed([0.0; 4])),
        ("progress threshold cutoff roughness mix", 1..=1, Fixed([0.5; 4])),
        ("center centre", 2..=2, Fixed([0.5; 4])),
        ("gamma", 1..=1, Fixed([2.2; 4])),
        ("shininess specularpower", 1..=1, Fixed([32.0; 4])),
        ("near znear nearplane", 1..=1, Fixed([0.1; 4])),
        ("far zfar farplane fogend", 1..=1, Fixed([100.0; 4])),
        ("ambient ambientcolor", 3..=4, Fixed([0.2, 0.2, 0.2, 1.0])),
        ("emissive emission emissivecolor emissivefactor", 3..=4, Fixed([0.0, 0.0, 0.0, 1.0])),
        ("dir direction", 3..=4, Fixed([0.48, 0.6, 0.64, 0.0])),
        ("eye eyepos campos camerapos cameraposition viewpos viewposition", 3..=4, Fixed([0.0, 0.0, 3.0, 1.0])),
    ]
};

pub(crate) fn uniform(name: &str, words: &Words, components: usize) -> Option<Suggestion> {
    let by_ending = || UNIFORMS.iter().find(|row| row.1.contains(&components) && words.end_in(row.0)).map(|row| row.2);
    HOSTS.iter().find(|row| row.0 == name).map(|row| row.1).or_else(by_ending)
}

/// For each component, its value at `gl_FragCoord` 0, and how it grows across the picture in x and in y.
pub(crate) type Gradient = [[f32; 3]; 4];

const U: [f32; 3] = [0.0, 1.0, 0.0];
const V: [f32; 3] = [0.0, 0.0, 1.0];
const X: [f32; 3] = [-1.0, 2.0, 0.0];
const Y: [f32; 3] = [-1.0, 0.0, 2.0];
const ZERO: [f32; 3] = [0.0; 3];
const ONE: [f32; 3] = [1.0, 0.0, 0.0];

/// The words in a stage input's name, the numbers of components that they go with, and its value.
const VARYINGS: &[(&str, RangeInclusive<usize>, Gradient)] = &[
    ("alpha opacity", 1..=1, [ONE; 4]),
    ("fog", 1..=1, [ZERO; 4]),
    ("bitangent binormal", 3..=4, [ZERO, ONE, ZERO, ONE]),
    ("tangent", 3..=4, [ONE, ZERO, ZERO, ONE]),
    ("normal norm nrm", 3..=4, [X, Y, ONE, ZERO]),
    // Bright everywhere, because it usually multiplies something else.
    ("color colour col tint", 3..=4, [[0.5, 0.5, 0.0], [0.5, 0.0, 0.5], [1.0, -0.5, 0.0], ONE]),
    ("light view eye ray dir direction", 3..=4, [X, Y, ONE, ONE]),
    ("position pos", 3..=4, [X, Y, ZERO, ONE]),
    ("surface", 2..=2, [[-0.5, 1.0, 0.0], [-0.5, 0.0, 1.0], ZERO, ONE]),
];

pub(crate) fn varying(words: &Words, components: usize) -> Gradient {
    let row = VARYINGS.iter().find(|row| row.1.contains(&components) && words.include(row.0));
    row.map_or([U, V, [0.5, 0.0, 0.0], ONE], |row| row.2)
}
