//! How a shader is compiled. The page links no compiler, so these types mirror the compiler's, and `pipeline` converts.

use crate::PassKind;
use crate::sparse::sparse;
use crate::words::{UnknownWord, words};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::str::FromStr;

sparse! {
    /// What all the shaders of a pass are compiled with. `None` is `auto`.
    #[derive(Eq, Hash)]
    pub struct Options {
        pub dialect: Option<Dialect>,
        pub target: Option<Target>,
        /// `-R`.
        pub relaxed: bool,
        /// `-e`.
        pub entry_point: Option<String>,
        /// `-D`: each is `NAME` or `NAME=VALUE`.
        pub defines: Vec<String>,
        /// `None` keeps only the names.
        pub debug_info: Option<DebugInfo>,
        /// Those of glslang's flags that change the module, such as `--invert-y --shift-ubo-binding 4`.
        pub flags: String,
    }
}

words! {
    /// Its word is glslang's flag.
    pub enum DebugInfo as "kind of debug information" {
        Stripped = "-g0",
        Lines = "-g",
        Scopes = "-gV",
        ScopesAndSource = "-gVS",
    }
}

/// What each `auto` of a GLSL shader came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resolved {
    pub stage: Stage,
    pub dialect: Dialect,
    pub target: Target,
    /// The kind of pass that it is written for. Pasted text can be a cube's or a sound's, though it is in an image pass.
    pub kind: PassKind,
}

words! {
    /// Its word is its file suffix, which is also the argument of `-S`.
    pub enum Stage as "stage" {
        Vertex = "vert",
        TessControl = "tesc",
        TessEvaluation = "tese",
        Geometry = "geom",
        Fragment = "frag",
        Compute = "comp",
        RayGen = "rgen",
        Intersection = "rint",
        AnyHit = "rahit",
        ClosestHit = "rchit",
        Miss = "rmiss",
        Callable = "rcall",
        Task = "task",
        Mesh = "mesh",
    }
}

impl Stage {
    /// The name in prose.
    pub fn name(self) -> &'static str {
        match self {
            Stage::Vertex => "vertex",
            Stage::TessControl => "tessellation control",
            Stage::TessEvaluation => "tessellation evaluation",
            Stage::Geometry => "geometry",
            Stage::Fragment => "fragment",
            Stage::Compute => "compute",
            Stage::RayGen => "ray generation",
            Stage::Intersection => "intersection",
            Stage::AnyHit => "any-hit",
            Stage::ClosestHit => "closest-hit",
            Stage::Miss => "miss",
            Stage::Callable => "callable",
            Stage::Task => "task",
            Stage::Mesh => "mesh",
        }
    }

    /// The stage that a name such as `sky.vert` or `sky.vert.glsl` states.
    pub fn of_file_name(name: &str) -> Option<Stage> {
        // What follows the stage can only be one more suffix, such as `glsl` or `txt`.
        let suffixes = name.split_once('.')?.1;
        suffixes.rsplit('.').take(2).find_map(|suffix| suffix.parse().ok())
    }
}

words! {
    pub enum Dialect as "dialect" {
        Vulkan = "vulkan",
        OpenGl = "opengl",
        WebGl = "webgl",
        Shadertoy = "shadertoy",
        Driver = "driver",
    }
}

impl Dialect {
    /// Whether it promises that globals and outputs start at zero, as WebGL does.
    pub fn zeroes_globals(self) -> bool {
        matches!(self, Dialect::WebGl | Dialect::Shadertoy)
    }
}

/// Vulkan 1.`vulkan` with SPIR-V 1.`spirv`. It is spelt as the arguments of `--target-env`: `vulkan1.1 spirv1.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub vulkan: u8,
    pub spirv: u8,
}

impl Target {
    /// The usual ones, for a menu.
    pub const USUAL: &[Target] = &[
        Target::vulkan(0),
        Target::vulkan(1),
        Target { vulkan: 1, spirv: 4 },
        Target::vulkan(2),
        Target::vulkan(3),
        Target::vulkan(4),
    ];

    /// Vulkan 1.`minor`, with the newest SPIR-V that it guarantees.
    pub const fn vulkan(minor: u8) -> Target {
        let spirv = match minor {
            0 => 0,
            1 => 3,
            2 => 5,
            _ => 6,
        };
        Target { vulkan: minor, spirv }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "vulkan1.{}", self.vulkan)?;
        if *self != Target::vulkan(self.vulkan) {
            write!(f, " spirv1.{}", self.spirv)?;
        }
        Ok(())
    }
}

impl FromStr for Target {
    type Err = UnknownWord;

    fn from_str(words: &str) -> Result<Target, UnknownWord> {
        let mut vulkan = 0;
        let mut spirv = None;
        for word in words.split_whitespace() {
            match word.split_once("1.").map(|(api, minor)| (api, minor.parse())) {
                Some(("vulkan", Ok(minor @ 0..=4))) => vulkan = minor,
                Some(("spirv", Ok(minor @ 0..=6))) => spirv = Some(minor),
                _ => {
                    let choices = &["vulkan1.0 to vulkan1.4", "spirv1.0 to spirv1.6"];
                    return Err(UnknownWord { word: words.into(), what: "target", choices });
                }
            }
        }
        Ok(Target { vulkan, spirv: spirv.unwrap_or(Target::vulkan(vulkan).spirv) })
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Target, D::Error> {
        let words = String::deserialize(deserializer)?;
        words.parse().map_err(|_| de::Error::custom(format!("`{words}` is not a target")))
    }
}
