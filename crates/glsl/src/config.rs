//! What a source unit is compiled as.

/// A pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    RayGen,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Task,
    Mesh,
}

impl Stage {
    /// Every stage, in the order that glslang links and lists them.
    pub const ALL: [Stage; 14] = {
        use Stage::*;
        [
            Vertex,
            TessControl,
            TessEvaluation,
            Geometry,
            Fragment,
            Compute,
            RayGen,
            Intersection,
            AnyHit,
            ClosestHit,
            Miss,
            Callable,
            Task,
            Mesh,
        ]
    };

    const NAMES: [(&str, &str); 14] = [
        ("vert", "vertex"),
        ("tesc", "tessellation control"),
        ("tese", "tessellation evaluation"),
        ("geom", "geometry"),
        ("frag", "fragment"),
        ("comp", "compute"),
        ("rgen", "ray generation"),
        ("rint", "intersection"),
        ("rahit", "any-hit"),
        ("rchit", "closest-hit"),
        ("rmiss", "miss"),
        ("rcall", "callable"),
        ("task", "task"),
        ("mesh", "mesh"),
    ];

    /// The file suffix, which is also the argument of `-S`: `frag`.
    pub fn suffix(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The name in prose: `fragment`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn from_suffix(suffix: &str) -> Option<Stage> {
        Self::ALL.into_iter().find(|stage| stage.suffix() == suffix)
    }
}

/// Whose rules the source follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// `glslang -V`.
    Vulkan,
    /// `glslang -G`.
    OpenGl,
    /// As `OpenGl`, and also the old versions that it refuses. The browser is the authority, and variables start at zero.
    WebGl,
    /// `WebGl` at ESSL 300, with Shadertoy's uniforms and a `main` that calls the function of a [`ShadertoyPass`].
    Shadertoy,
    /// OpenGL as its drivers take it, which is what `glslang` accepts with neither `-V` nor `-G`.
    Driver,
}

impl Dialect {
    pub const ALL: [Dialect; 5] =
        [Dialect::Vulkan, Dialect::OpenGl, Dialect::WebGl, Dialect::Shadertoy, Dialect::Driver];

    pub fn name(self) -> &'static str {
        ["vulkan", "opengl", "webgl", "shadertoy", "driver"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Dialect> {
        Self::ALL.into_iter().find(|dialect| dialect.name() == name)
    }

    pub fn is_vulkan(self) -> bool {
        self == Dialect::Vulkan
    }

    /// Whether the source may use what GLSL has only when it is compiled to SPIR-V, such as `constant_id`.
    pub fn is_for_spirv(self) -> bool {
        self != Dialect::Driver
    }

    /// Whether the browser's rules hold in place of glslang's.
    pub fn is_web(self) -> bool {
        matches!(self, Dialect::WebGl | Dialect::Shadertoy)
    }
}

/// The versions of Vulkan (1.`vulkan`) and SPIR-V (1.`spirv`) to compile for. OpenGL dialects ignore the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    pub vulkan: u8,
    pub spirv: u8,
}

impl Target {
    /// Vulkan 1.`minor`, with the newest SPIR-V that it guarantees.
    pub fn vulkan(minor: u8) -> Target {
        let spirv = match minor {
            0 => 0,
            1 => 3,
            2 => 5,
            _ => 6,
        };
        Target { vulkan: minor, spirv }
    }
}

/// Which of Shadertoy's tabs a source is, which decides the `main` that it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShadertoyPass {
    /// `mainImage`, whose alpha becomes 1.
    #[default]
    Image,
    /// `mainImage`, whose alpha is kept.
    Buffer,
    Cube,
    Sound,
}

impl ShadertoyPass {
    /// The function that the source defines.
    pub fn function(self) -> &'static str {
        match self {
            ShadertoyPass::Image | ShadertoyPass::Buffer => "mainImage",
            ShadertoyPass::Cube => "mainCubemap",
            ShadertoyPass::Sound => "mainSound",
        }
    }
}

/// How many channels Shadertoy has.
pub const CHANNELS: usize = 4;

/// Whether one of Shadertoy's channels is a `sampler2D`, a `samplerCube` or a `sampler3D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChannelKind {
    Flat,
    Cube,
    Volume,
}

bitflags::bitflags! {
    /// glslang's flags that take no value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Switches: u32 {
        /// `--invert-y`: a statement that assigns all of `gl_Position` negates its y.
        const INVERT_Y = 1 << 0;
        /// `--nan-clamp`: `min`, `max` and `clamp` prefer the operand that is a number.
        const NAN_CLAMP = 1 << 1;
        /// `--keep-uncalled`.
        const KEEP_UNCALLED = 1 << 2;
        /// `--no-link`: a library, which exports every function and has no entry point.
        const NO_LINK = 1 << 3;
        /// `--discard-is-terminate`: from SPIR-V 1.6, `discard` ends the invocation and does not demote it.
        const DISCARD_IS_TERMINATE = 1 << 4;
        /// `-r`: a missing extension or precision is only a warning.
        const RELAXED_ERRORS = 1 << 5;
        /// `-d`: a source without a `#version` line is GLSL 110.
        const DESKTOP_BY_DEFAULT = 1 << 6;
        /// `--hlsl-offsets`: the members of blocks are packed as in HLSL.
        const HLSL_OFFSETS = 1 << 7;
        /// `--auto-sampled-textures`: each texture has a sampler of its own, and separate samplers go.
        const AUTO_SAMPLED_TEXTURES = 1 << 8;
        /// `--bindings-per-resource-type`: each kind of resource is numbered apart from the others.
        const BINDINGS_PER_KIND = 1 << 9;
        /// `--relax-set-binding-limits`.
        const LARGE_BINDINGS = 1 << 10;
        /// `--no-storage-format`, which changes only HLSL, and which `-g` records.
        const NO_STORAGE_FORMAT = 1 << 11;
        /// `--validate-io`: an input that is used must be an output of the stage before.
        const VALIDATE_IO = 1 << 12;
        /// `--lto`: an output that the next stage does not use becomes a private variable.
        const DROP_UNUSED_IO = 1 << 13;
    }
}

/// Everything about a unit that its text does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    pub stage: Stage,
    pub dialect: Dialect,
    pub target: Target,
    /// `-R`: Vulkan takes loose uniforms and atomic counters, and gathers them into blocks.
    pub relaxed: bool,
    /// `--aml`: locations may be left out.
    pub auto_map_locations: bool,
    /// `--amb`: bindings may be left out.
    pub auto_map_bindings: bool,
    pub shadertoy_pass: ShadertoyPass,
    /// `None` is guessed from how the channel is used.
    pub channels: [Option<ChannelKind>; CHANNELS],
    pub switches: Switches,
    /// Whether the typed tree keeps scopes and declarations, which only a debugger needs.
    pub keeps_scopes: bool,
}

impl Config {
    pub fn has(&self, switch: Switches) -> bool {
        self.switches.contains(switch)
    }
}
