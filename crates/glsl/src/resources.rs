//! What a build says of its resources: where they are bound, what backs them, and the limits of the device.

use crate::builtins::constants::Constant;
use crate::config::Stage;

/// One more than the largest binding, unless that limit is lifted.
pub const BINDINGS: u32 = 65535;
/// One more than the largest descriptor set, unless that limit is lifted.
pub const SETS: u32 = 63;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// Of two that apply alike, the later holds.
    pub shifts: Vec<Shift>,
    /// `--resource-set-binding`: its words, for one stage or for all. One alone is the set of what names none.
    pub set_words: Vec<(Option<Stage>, String)>,
    /// `-u`: the locations of loose uniforms, by name.
    pub uniform_locations: Vec<(String, u32)>,
    /// `--uniform-base`.
    pub first_uniform_location: u32,
    /// The block that `-R` gathers loose uniforms into.
    pub default_block: Option<GatheredBlock>,
    /// The blocks that `-R` gathers atomic counters into.
    pub counter_blocks: Option<GatheredBlock>,
    /// What backs the block of each name under `-R`, whatever the source says.
    pub backings: Vec<(String, Backing)>,
    /// The limits that are not the default, by their names in a `.conf` file. Of two with one name, the later holds.
    pub limits: Vec<(String, i32)>,
}

/// The kinds of resource whose bindings can be shifted apart, in the order in which `-g` records them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ResourceKind {
    Sampler,
    Texture,
    Image,
    UniformBuffer,
    StorageBuffer,
    /// Only HLSL has these.
    UnorderedAccess,
    CombinedSampler,
    AccelerationStructure,
}

impl ResourceKind {
    /// Each kind, with its word in `--shift-WORD-binding` and the short form of that flag.
    pub const ALL: [(ResourceKind, &str, &str); 8] = [
        (ResourceKind::Sampler, "sampler", "--ssb"),
        (ResourceKind::Texture, "texture", "--stb"),
        (ResourceKind::Image, "image", "--sib"),
        (ResourceKind::UniformBuffer, "ubo", "--sub"),
        (ResourceKind::StorageBuffer, "ssbo", "--sbb"),
        (ResourceKind::UnorderedAccess, "uav", "--suavb"),
        (ResourceKind::CombinedSampler, "combined-sampler", "--scsb"),
        (ResourceKind::AccelerationStructure, "as", "--sab"),
    ];
}

/// A number that is added to the bindings of one kind of resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub kind: ResourceKind,
    /// `None` is every stage.
    pub stage: Option<Stage>,
    /// `None` is every set that has no shift of its own.
    pub set: Option<u32>,
    pub by: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GatheredBlock {
    pub name: String,
    pub set: u32,
    /// Atomic counters keep their own.
    pub binding: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backing {
    Uniform,
    Buffer,
    PushConstant,
}

impl Resources {
    /// The shift that was given for exactly this set, or for every set. A shift of zero counts as none.
    pub fn shift(&self, kind: ResourceKind, stage: Stage, set: Option<u32>) -> Option<u32> {
        let applies =
            |shift: &&Shift| shift.kind == kind && shift.set == set && shift.stage.is_none_or(|only| only == stage);
        self.shifts.iter().rfind(applies).map(|shift| shift.by).filter(|&by| by != 0)
    }

    pub fn set_words_of(&self, stage: Stage) -> Vec<&str> {
        let words = self.set_words.iter().filter(|word| word.0.is_none_or(|only| only == stage));
        words.map(|word| word.1.as_str()).collect()
    }

    pub fn backing(&self, block: &str) -> Option<Backing> {
        self.backings.iter().rfind(|backing| backing.0 == block).map(|backing| backing.1)
    }

    /// A limit by its name in a `.conf` file, if it is not the default.
    pub fn changed_limit(&self, name: &str) -> Option<i32> {
        self.limits.iter().rfind(|limit| limit.0 == name).map(|limit| limit.1)
    }

    /// One component of a built-in constant. A `.conf` file names those of a vector with X, Y and Z.
    pub fn constant(&self, constant: &Constant, component: usize) -> i32 {
        let axis = if constant.values.len() > 1 { ["X", "Y", "Z"][component] } else { "" };
        let is_it = |limit: &&(String, i32)| limit.0.strip_suffix(axis) == constant.name.strip_prefix("gl_");
        self.limits.iter().rfind(is_it).map_or(constant.values[component], |limit| limit.1)
    }

    /// The value of a limit such as `gl_MaxDrawBuffers`.
    pub fn limit(&self, name: &str) -> u32 {
        Constant::named(name).map_or(0, |constant| self.constant(constant, 0) as u32)
    }
}
