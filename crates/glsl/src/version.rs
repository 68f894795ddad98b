//! Language versions, and the `#version` line.

use std::fmt;

use crate::config::{Config, Dialect, Stage, Switches};
use crate::rules::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    /// Desktop GLSL before 150.
    None,
    Core,
    Compatibility,
    Es,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    pub number: u16,
    pub profile: Profile,
}

/// A version number that no source reaches, for what one family of versions lacks.
pub const NEVER: u16 = u16::MAX;

const ES: [u16; 4] = [100, 300, 310, 320];
const DESKTOP: [u16; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];

impl Version {
    /// The version `number`, with the profile that it has when none is named.
    pub fn new(number: u16) -> Version {
        let profile = match number {
            _ if ES.contains(&number) => Profile::Es,
            150.. => Profile::Core,
            _ => Profile::None,
        };
        Version { number, profile }
    }

    /// The version of a source that has no `#version` line.
    pub fn implicit(config: &Config) -> Version {
        Version::new(match config.dialect {
            Dialect::Shadertoy => 300,
            _ if config.has(Switches::DESKTOP_BY_DEFAULT) => 110,
            _ => 100,
        })
    }

    pub fn is_es(self) -> bool {
        self.profile == Profile::Es
    }

    /// Whether this is at least `desktop` or, for ESSL, at least `es`.
    pub fn at_least(self, desktop: u16, es: u16) -> bool {
        self.number >= if self.is_es() { es } else { desktop }
    }

    /// Why this version cannot be compiled as `config` asks.
    pub(crate) fn refusal(self, config: &Config) -> Option<String> {
        if !ES.contains(&self.number) && !DESKTOP.contains(&self.number) {
            return Some(format!("there is no GLSL version {}", self.number));
        }
        let lowest = |what: &str, desktop: u16, es: u16| {
            let es_text = if es == NEVER { String::new() } else { format!(" or {es} es") };
            (!self.at_least(desktop, es))
                .then(|| format!("{what} needs at least #version {desktop}{es_text}, and this is {self}"))
        };
        let dialect = match config.dialect {
            dialect if dialect.follows(Rule::LegacyOpenGl) => None,
            _ if self.profile == Profile::Compatibility => Some("SPIR-V has no compatibility profile".into()),
            Dialect::Vulkan => lowest("Vulkan", 140, 310),
            _ => lowest("SPIR-V for OpenGL", 330, 310),
        };
        let (desktop, es) = match config.stage {
            Stage::Vertex | Stage::Fragment => return dialect,
            Stage::Geometry | Stage::TessControl | Stage::TessEvaluation => (150, 310),
            Stage::Compute => (420, 310),
            Stage::Task | Stage::Mesh => (450, 320),
            _ => (460, NEVER),
        };
        dialect.or_else(|| lowest(&format!("the {} stage", config.stage.name()), desktop, es))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.is_es() && self.number > 100 { " es" } else { "" })
    }
}

/// A `#version` line, read without the preprocessor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VersionLine {
    pub version: Version,
    /// Where its `#` is.
    pub offset: usize,
    /// What is wrong with its profile.
    pub fault: Option<&'static str>,
}

/// Finds the first `#version` line outside comments.
pub fn scan(text: &str) -> Option<VersionLine> {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_whitespace() || c == '\u{feff}');
        if let Some(line) = parse_line(rest, text.len() - rest.len()) {
            return Some(line);
        }
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r' | b'/'))?;
        rest = match &rest.as_bytes()[end..] {
            [b'/', b'*', ..] => rest[end + 2..].split_once("*/")?.1,
            [b'/', b'/', ..] => rest[end..].split_once(['\n', '\r'])?.1,
            _ => &rest[end + 1..],
        };
    }
}

fn parse_line(text: &str, offset: usize) -> Option<VersionLine> {
    fn word(text: &str, belongs: fn(&u8) -> bool) -> (&str, &str) {
        let text = text.trim_start_matches([' ', '\t']);
        text.split_at(text.bytes().take_while(belongs).count())
    }
    let ("version", rest) = word(text.strip_prefix('#')?, u8::is_ascii_alphabetic) else { return None };
    let (digits, rest) = word(rest, u8::is_ascii_digit);
    let mut version = Version::new(digits.parse().ok()?);
    let fault = match (word(rest, u8::is_ascii_alphanumeric).0, version.profile) {
        ("", Profile::Es) if version.number > 100 => Some("versions 300, 310 and 320 must be followed by 'es'"),
        ("", _) => None,
        ("es" | "core" | "compatibility", _) if version.number < 150 => Some("versions before 150 take no profile"),
        ("es", Profile::Es) | ("core", Profile::Core) => None,
        ("compatibility", Profile::Core) => {
            version.profile = Profile::Compatibility;
            None
        }
        ("es", _) => Some("only versions 300, 310 and 320 have the 'es' profile"),
        (_, Profile::Es) => Some("versions 300, 310 and 320 have only the 'es' profile"),
        _ => Some("the profile must be 'core', 'compatibility' or 'es'"),
    };
    Some(VersionLine { version, offset, fault })
}
