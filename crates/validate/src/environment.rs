//! Whose rules apply beside those of SPIR-V.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use triptych_spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, Instruction, Module, Op, StorageClass};

/// Each number is a minor version, and `spirv` is the newest that a module may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Environment {
    Spirv { spirv: u8 },
    Vulkan { vulkan: u8, spirv: u8 },
    OpenGl,
}

/// The newest SPIR-V that each version of Vulkan takes.
const SPIRV_OF_VULKAN: [u8; 5] = [0, 3, 5, 6, 6];

/// The generator words of the releases of glslang that could leave locations and bindings to the driver.
const EARLY_GLSLANG: RangeInclusive<u32> = 0x0008_0001..=0x0008_0007;

impl Environment {
    /// The newest Vulkan, unless the module uses something that only OpenGL has, or is from an early glslang.
    pub fn infer(words: &[u32]) -> Environment {
        match Module::split(words) {
            Ok(module) if module.instructions().any(|each| is_only_opengls(&module, each)) => match module.version() {
                0x0001_0000 => Environment::OpenGl,
                _ => Environment::Spirv { spirv: 6 },
            },
            Ok(module) if EARLY_GLSLANG.contains(&module.generator()) => Environment::Spirv { spirv: 6 },
            _ => Environment::Vulkan { vulkan: 4, spirv: 6 },
        }
    }

    pub(crate) fn newest_spirv(self) -> u8 {
        match self {
            Environment::Spirv { spirv } | Environment::Vulkan { spirv, .. } => spirv,
            Environment::OpenGl => 0,
        }
    }

    pub(crate) fn vulkan(self) -> Option<u8> {
        match self {
            Environment::Vulkan { vulkan, .. } => Some(vulkan),
            _ => None,
        }
    }
}

fn is_only_opengls(module: &Module<'_>, instruction: Instruction<'_>) -> bool {
    let [first, second, third] = [0, 1, 2].map(|index| instruction.argument(index));
    match instruction.op() {
        Some(Op::Capability) => first == Capability::AtomicStorage as u32,
        Some(Op::TypeImage) => second == Dim::DimRect as u32,
        Some(Op::ExecutionMode) => {
            second == ExecutionMode::OriginLowerLeft as u32 || second == ExecutionMode::PixelCenterInteger as u32
        }
        Some(Op::Decorate) if second == Decoration::BuiltIn as u32 => third == BuiltIn::VertexId as u32,
        // A uniform outside any block.
        Some(Op::Decorate) if second == Decoration::Location as u32 => module.definition(first).is_some_and(|target| {
            target.is(Op::Variable) && target.argument(0) == StorageClass::UniformConstant as u32
        }),
        _ => false,
    }
}

/// Takes the names that `spirv-val` takes, and glslang's `opengl` and `spirv1.N`.
impl FromStr for Environment {
    type Err = String;

    fn from_str(name: &str) -> Result<Environment, String> {
        let minor = |prefix: &str| name.strip_prefix(prefix)?.parse::<u8>().ok();
        let vulkan =
            |vulkan: u8| Some(Environment::Vulkan { vulkan, spirv: *SPIRV_OF_VULKAN.get(usize::from(vulkan))? });
        let spirv = |spirv: u8| (spirv <= 6).then_some(Environment::Spirv { spirv });
        let found = match name {
            "vulkan1.1spv1.4" => Some(Environment::Vulkan { vulkan: 1, spirv: 4 }),
            "opengl" | "opengl4.0" | "opengl4.1" | "opengl4.2" | "opengl4.3" | "opengl4.5" => Some(Environment::OpenGl),
            _ => minor("vulkan1.").and_then(vulkan).or_else(|| minor("spv1.").or(minor("spirv1.")).and_then(spirv)),
        };
        found.ok_or_else(|| {
            format!("`{name}` is not one of vulkan1.0 to vulkan1.4, vulkan1.1spv1.4, spv1.0 to spv1.6, and opengl")
        })
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Environment::Spirv { spirv } => write!(f, "SPIR-V 1.{spirv}"),
            Environment::Vulkan { vulkan, .. } => write!(f, "Vulkan 1.{vulkan}"),
            Environment::OpenGl => f.write_str("OpenGL"),
        }
    }
}
