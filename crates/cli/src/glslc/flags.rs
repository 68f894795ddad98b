//! glslc's command line.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::iter::Peekable;
use std::path::PathBuf;

use triptych_compiler::{DebugInfo, Dialect, Options, ResourceKind, Shift, Stage, Switches, Target};

use crate::{limits, text};

/// Where glslc's default limits are not glslang's.
const OWN_LIMITS: &str = "MaxLights 8  MaxTextureUnits 2  MaxTextureCoords 8  MaxVertexAttribs 16  MaxVaryingFloats 60
    MaxVertexTextureImageUnits 16  MaxTextureImageUnits 16  MaxFragmentUniformComponents 1024  MaxDrawBuffers 8
    MaxVertexUniformVectors 256  MaxVaryingVectors 15  MaxFragmentUniformVectors 256  MaxComputeUniformComponents 512
    MaxGeometryUniformComponents 512  MaxGeometryVaryingComponents 60  MaxFragmentAtomicCounterBuffers 0
    MaxAtomicCounterBufferSize 32";

const SWITCHES: [(&str, Switches); 4] = [
    ("-fauto-combined-image-sampler", Switches::AUTO_SAMPLED_TEXTURES),
    ("-fhlsl-offsets", Switches::HLSL_OFFSETS),
    ("-finvert-y", Switches::INVERT_Y),
    ("-fnan-clamp", Switches::NAN_CLAMP),
];

/// Flags that builds give for every file, and that change only HLSL.
const FOR_HLSL: [&str; 5] =
    ["-fentry-point=", "-fhlsl-16bit-types", "-fhlsl_functionality1", "-fhlsl-functionality1", "-fhlsl-iomap"];

/// The earlier in this order that compiling stops, the more that flag counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// `-M`.
    Rule,
    /// `-E`.
    Source,
    /// `-S`.
    Assembly,
    /// `-c`.
    Modules,
    #[default]
    OneModule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Binary,
    C,
    Numbers,
}

pub struct Input {
    pub path: PathBuf,
    /// From the last `-fshader-stage` before it.
    pub stage: Option<Stage>,
}

#[derive(Default)]
pub struct Flags {
    /// What to print, in place of compiling.
    pub answer: Option<String>,
    pub inputs: Vec<Input>,
    pub options: Options,
    pub product: Product,
    pub output: Option<PathBuf>,
    pub format: Option<Format>,
    pub include_directories: Vec<String>,
    /// `-MD`.
    pub writes_rule: bool,
    pub rule_file: Option<PathBuf>,
    pub rule_target: Option<String>,
    /// `-O` or `-Os`, which `spirv-opt` takes as they are.
    pub optimisation: Option<&'static str>,
    pub preserves_bindings: bool,
    pub hides_warnings: bool,
    pub warnings_are_errors: bool,
}

struct Reader {
    flags: Flags,
    arguments: Peekable<std::vec::IntoIter<OsString>>,
    stage: Option<Stage>,
    macros: BTreeMap<String, String>,
    vulkan: u8,
    spirv: Option<u8>,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Flags, String> {
    let (mut flags, arguments) = (Flags::default(), arguments.into_iter().peekable());
    flags.options.dialect = Some(Dialect::Vulkan);
    flags.options.auto_map_bindings = false;
    flags.options.auto_map_locations = false;
    flags.options.source_map = false;
    flags.options.switches = Switches::DESKTOP_BY_DEFAULT;
    flags.options.resources.limits = limits::parse(OWN_LIMITS)?;
    let mut reader = Reader { flags, arguments, stage: None, macros: BTreeMap::new(), vulkan: 0, spirv: None };
    while let Some(argument) = reader.arguments.next() {
        if argument == "-" || !argument.as_encoded_bytes().starts_with(b"-") {
            reader.flags.inputs.push(Input { path: argument.into(), stage: reader.stage });
        } else {
            reader.flag(&text_of(argument)?)?;
        }
        if reader.flags.answer.is_some() {
            return Ok(reader.flags);
        }
    }
    reader.finish()
}

fn text_of(argument: OsString) -> Result<String, String> {
    argument.into_string().map_err(|argument| format!("'{}' is not UTF-8", argument.display()))
}

/// By its suffix, or by the longer name that glslc has for it.
pub fn stage_named(name: &str) -> Option<Stage> {
    Stage::from_suffix(match name {
        "vertex" => "vert",
        "tesscontrol" => "tesc",
        "tesseval" => "tese",
        "geometry" => "geom",
        "fragment" => "frag",
        "compute" => "comp",
        "raygen" => "rgen",
        "intersect" => "rint",
        "anyhit" => "rahit",
        "closest" => "rchit",
        "miss" => "rmiss",
        "callable" => "rcall",
        suffix => suffix,
    })
}

impl Reader {
    /// The value of a flag, which is the rest of its argument or else the next one.
    fn value(&mut self, flag: &str, joined: &str) -> Result<OsString, String> {
        if !joined.is_empty() {
            return Ok(joined.into());
        }
        self.arguments.next().ok_or_else(|| format!("argument to '{flag}' is missing"))
    }

    fn stop_at(&mut self, product: Product) {
        self.flags.product = self.flags.product.min(product);
    }

    fn flag(&mut self, flag: &str) -> Result<(), String> {
        match flag {
            "-h" | "--help" => self.flags.answer = Some(include_str!("usage.txt").into()),
            "--version" => self.flags.answer = Some(super::version()),
            "--show-limits" => self.flags.answer = Some(default_limits()?),
            "-c" => self.stop_at(Product::Modules),
            "-S" => self.stop_at(Product::Assembly),
            "-E" => self.stop_at(Product::Source),
            "-M" | "-MM" => self.stop_at(Product::Rule),
            "-MD" => self.flags.writes_rule = true,
            "-O" => self.flags.optimisation = Some("-O"),
            "-Os" => self.flags.optimisation = Some("-Os"),
            "-O0" => self.flags.optimisation = None,
            "-g" => self.flags.options.debug_info = DebugInfo::Lines,
            "-w" => self.flags.hides_warnings = true,
            "-Werror" => self.flags.warnings_are_errors = true,
            "-fauto-bind-uniforms" => self.flags.options.auto_map_bindings = true,
            "-fauto-map-locations" => self.flags.options.auto_map_locations = true,
            "-fpreserve-bindings" => self.flags.preserves_bindings = true,
            "-flimit-file" => {
                let path = PathBuf::from(self.value(flag, "")?);
                let bytes =
                    std::fs::read(&path).map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
                self.limits(&text::decode(&bytes))?;
            }
            "-fresource-set-binding" => self.skip_registers()?,
            _ if FOR_HLSL.iter().any(|start| flag.starts_with(start)) => {}
            _ if let Some(row) = SWITCHES.iter().find(|row| row.0 == flag) => self.flags.options.switches |= row.1,
            _ if let Some(kind) = based_kind(flag) => self.binding_base(flag, kind)?,
            _ if let Some(file) = flag.strip_prefix("-MF") => {
                self.flags.rule_file = Some(self.value("-MF", file)?.into())
            }
            _ if let Some(target) = flag.strip_prefix("-MT") => {
                self.flags.rule_target = Some(text_of(self.value("-MT", target)?)?);
            }
            _ if let Some(file) = flag.strip_prefix("-o") => self.flags.output = Some(self.value("-o", file)?.into()),
            _ if let Some(folder) = flag.strip_prefix("-I") => {
                let folder = text_of(self.value("-I", folder)?)?;
                self.flags.include_directories.push(folder);
            }
            _ if let Some(definition) = flag.strip_prefix("-D") => self.define(definition)?,
            _ if let Some(language) = flag.strip_prefix("-x") => match text_of(self.value("-x", language)?)?.as_str() {
                "glsl" => {}
                "hlsl" => return Err("Triptych does not compile HLSL".into()),
                other => return Err(format!("language not recognized: '{other}'")),
            },
            _ => return self.setting(flag),
        }
        Ok(())
    }

    /// A flag of the form `NAME=VALUE`.
    fn setting(&mut self, flag: &str) -> Result<(), String> {
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let invalid = || format!("invalid value '{value}' in '{flag}'");
        let minor = |family: &str, last: u8| {
            value
                .strip_prefix(family)
                .and_then(|minor| minor.parse().ok())
                .filter(|&minor| minor <= last)
                .ok_or_else(invalid)
        };
        match (name, value) {
            ("-fshader-stage", _) => {
                self.stage = Some(stage_named(value).ok_or_else(|| format!("stage not recognized: '{value}'"))?);
            }
            ("-flimit", _) => self.limits(value)?,
            ("-mfmt", "bin") => self.flags.format = Some(Format::Binary),
            ("-mfmt", "c") => self.flags.format = Some(Format::C),
            ("-mfmt", "num") => self.flags.format = Some(Format::Numbers),
            ("-mfmt", _) => return Err(invalid()),
            ("-std", _) => self.flags.options.version = Some(version_number(value).ok_or_else(invalid)?),
            ("--target-env", "opengl" | "opengl4.5") => {
                self.flags.options.dialect = Some(Dialect::OpenGl);
                self.vulkan = 0;
            }
            ("--target-env", _) => {
                self.flags.options.dialect = Some(Dialect::Vulkan);
                self.vulkan = if value == "vulkan" { 0 } else { minor("vulkan1.", 4)? };
            }
            ("--target-spv", _) => self.spirv = Some(minor("spv1.", 6)?),
            _ => return Err(format!("unknown argument: '{flag}'")),
        }
        Ok(())
    }

    fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
        if name.is_empty() {
            return Err("argument to '-D' is missing".into());
        }
        if name.starts_with("GL_") {
            return Err(format!("names beginning with 'GL_' cannot be defined: -D{definition}"));
        }
        self.macros.insert(name.into(), value.into());
        Ok(())
    }

    fn limits(&mut self, text: &str) -> Result<(), String> {
        let given = limits::parse(text)?;
        if let Some((name, _)) = given.iter().find(|limit| !limits::exists(&limit.0)) {
            return Err(format!("there is no limit {name}"));
        }
        self.flags.options.resources.limits.extend(given);
        Ok(())
    }

    fn optional_stage(&mut self) -> Option<Stage> {
        let stage = stage_named(self.arguments.peek()?.to_str()?)?;
        self.arguments.next();
        Some(stage)
    }

    fn binding_base(&mut self, flag: &str, kind: ResourceKind) -> Result<(), String> {
        let stage = self.optional_stage();
        let by = text_of(self.value(flag, "")?)?;
        let by = by.parse().map_err(|_| format!("invalid value '{by}' for '{flag}'"))?;
        self.flags.options.resources.shifts.push(Shift { kind, stage, set: None, by });
        Ok(())
    }

    /// `[STAGE] REGISTER SET BINDING …`, which moves only the registers of HLSL.
    fn skip_registers(&mut self) -> Result<(), String> {
        self.optional_stage();
        let is_number = |word: &OsString| word.to_str().is_some_and(|word| word.parse::<u32>().is_ok());
        let mut count = 0;
        while self.arguments.clone().skip(1).take(2).filter(is_number).count() == 2 {
            self.arguments.nth(2);
            count += 1;
        }
        if count == 0 { Err("-fresource-set-binding takes a register, a set and a binding".into()) } else { Ok(()) }
    }

    fn finish(self) -> Result<Flags, String> {
        let Reader { mut flags, macros, vulkan, spirv, .. } = self;
        let (has_several, names_rule) =
            (flags.inputs.len() > 1, flags.rule_file.is_some() || flags.rule_target.is_some());
        let makes_files = matches!(flags.product, Product::Assembly | Product::Modules);
        let faults = [
            (flags.inputs.is_empty(), "no input files"),
            (
                has_several && flags.product == Product::OneModule,
                "several files cannot be linked: use -c to compile each on its own",
            ),
            (
                has_several && makes_files && flags.output.is_some(),
                "cannot specify -o when generating multiple output files",
            ),
            (names_rule && !flags.writes_rule && flags.product != Product::Rule, "-MF and -MT need -M or -MD"),
            (names_rule && has_several, "-MF and -MT take only one input file"),
            (flags.writes_rule && flags.product == Product::Rule, "-M and -MD cannot be given together"),
            (flags.format.is_some() && flags.product < Product::Modules, "-mfmt is only for the words of a module"),
        ];
        if let Some((_, message)) = faults.into_iter().find(|fault| fault.0) {
            return Err(message.into());
        }
        flags.hides_warnings |= flags.product == Product::Rule;

        let options = &mut flags.options;
        options.target = Some(Target { vulkan, spirv: spirv.unwrap_or(Target::vulkan(vulkan).spirv) });
        options.preamble = macros.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        options.preamble += super::source::INCLUDE_EXTENSION;
        // Under `-g`, glslc records these first.
        options.entry_point = Some("main".into());
        options.processes.extend(options.auto_map_bindings.then(|| "auto-map-bindings".into()));
        options.processes.extend(options.auto_map_locations.then(|| "auto-map-locations".into()));
        Ok(flags)
    }
}

fn based_kind(flag: &str) -> Option<ResourceKind> {
    let word = flag.strip_prefix("-f")?.strip_suffix("-binding-base")?;
    let word = if word == "cbuffer" { "ubo" } else { word };
    ResourceKind::ALL.iter().find(|row| row.1 == word).map(|row| row.0)
}

/// SPIR-V has no compatibility profile, so only the number of a version that it can be compiled from counts.
fn version_number(name: &str) -> Option<u16> {
    let (number, profile) = name.split_at_checked(3)?;
    match (number.parse().ok()?, profile) {
        (number @ (100 | 300 | 310 | 320), "es" | "") => Some(number),
        (number @ (110 | 120 | 130 | 140 | 150 | 330 | 400 | 410 | 420 | 430 | 440 | 450 | 460), "core" | "") => {
            Some(number)
        }
        _ => None,
    }
}

fn default_limits() -> Result<String, String> {
    let own = limits::parse(OWN_LIMITS)?;
    let line = |(name, value): &(String, i32)| {
        format!("{name} {}\n", own.iter().find(|own| own.0 == *name).map_or(*value, |own| own.1))
    };
    // The names in lower case are about loops and indices, which glslc does not list.
    Ok(limits::parse(limits::DEFAULTS)?.iter().filter(|limit| limit.0.starts_with('M')).map(line).collect())
}
