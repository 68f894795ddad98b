//! glslang's command line. Its glued values and single-dash long flags fit no argument parsing library.

use std::ffi::OsString;
use std::path::PathBuf;

use triptych_compiler::reflection::Choices;
use triptych_compiler::{Dialect, Options, Stage, Target};

use crate::diagnostics::Places;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    /// Report errors, and write nothing.
    #[default]
    Check,
    Generate,
    Preprocess,
    Help,
    Version,
    BareVersion,
    /// Print the default resource limits.
    Limits,
}

#[derive(Debug, Default)]
pub struct Flags {
    pub action: Action,
    pub options: Options,
    pub files: Vec<PathBuf>,
    pub stdin: bool,
    /// A file to read before each of the others.
    pub common: Option<PathBuf>,
    pub stage: Option<Stage>,
    /// Whether a file whose name gives no stage may have it inferred.
    pub infer_stage: bool,
    pub include_directories: Vec<PathBuf>,
    pub output: Option<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub hexadecimal: bool,
    pub variable_name: Option<String>,
    pub listing: bool,
    pub assembly: bool,
    pub link: bool,
    pub quiet: bool,
    pub silent: bool,
    pub places: Places,
    /// The `.conf` files of resource limits.
    pub limit_files: Vec<PathBuf>,
    /// `-O` or `-Os`, which `spirv-opt` takes as they are.
    pub optimisation: Option<&'static str>,
    pub validates: bool,
    pub reflects: bool,
    pub reflection: Choices,
}

/// Starts of glslang's flags that we refuse, and what they are for.
const REFUSED: &[(&str, &[&str])] = &[
    ("HLSL", &["--hlsl-", "-fhlsl", "--flatten-uniform-array", "--fua"]),
    ("its own tree and tables", &["-i", "-m", "--dump-builtin-symbols"]),
];

#[derive(Default)]
struct Reader {
    flags: Flags,
    arguments: std::vec::IntoIter<OsString>,
    /// From `-V`, `-G` and their kin.
    client: Option<Dialect>,
    /// From `--dialect`, where `auto` is `Some(None)`.
    dialect: Option<Option<Dialect>>,
    vulkan: Option<u8>,
    spirv: Option<u8>,
    map_locations: bool,
    map_bindings: bool,
    is_optimiser_off: bool,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Flags, String> {
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let mut reader = Reader { arguments: arguments.into_iter(), ..Reader::default() };
    reader.flags.options.command_line = texts.join(" ");
    reader.flags.options.working_directory = std::env::current_dir().unwrap_or_default().display().to_string();
    while let Some(argument) = reader.arguments.next() {
        let (flag, mut rest) =
            (texts[texts.len() - reader.arguments.len() - 1], &texts[texts.len() - reader.arguments.len()..]);
        if reader.flags.options.read_flag(flag, &mut rest)? {
            while reader.arguments.len() > rest.len() {
                reader.arguments.next();
            }
        } else if flag.starts_with('-') {
            reader.flag(&text(argument)?)?;
        } else if flag.ends_with(".conf") {
            reader.flags.limit_files.push(argument.into());
        } else {
            reader.flags.files.push(argument.into());
        }
        if matches!(reader.flags.action, Action::Help | Action::Version | Action::BareVersion | Action::Limits) {
            return Ok(reader.flags);
        }
    }
    reader.finish()
}

fn text(argument: OsString) -> Result<String, String> {
    argument.into_string().map_err(|argument| format!("'{}' is not UTF-8", argument.display()))
}

impl Reader {
    fn path(&mut self, flag: &str) -> Result<PathBuf, String> {
        self.arguments.next().map(PathBuf::from).ok_or_else(|| format!("{flag} must be followed by a value"))
    }

    fn value(&mut self, flag: &str) -> Result<String, String> {
        text(self.path(flag)?.into())
    }

    fn flag(&mut self, flag: &str) -> Result<(), String> {
        // glslang reads its long flags in any case.
        let lowered = if flag.starts_with("--") { flag.to_ascii_lowercase() } else { flag.into() };
        match lowered.as_str() {
            "-h" | "--help" => self.flags.action = Action::Help,
            "-v" | "--version" => self.flags.action = Action::Version,
            "-dumpversion" | "-dumpfullversion" => self.flags.action = Action::BareVersion,
            "-E" => self.flags.action = Action::Preprocess,
            "-V" | "-V100" => self.client = Some(Dialect::Vulkan),
            "-G" | "-G100" => self.client = Some(Dialect::OpenGl),
            "--client" => {
                self.client = Some(match self.value(flag)?.as_str() {
                    "vulkan100" => Dialect::Vulkan,
                    "opengl100" => Dialect::OpenGl,
                    other => return Err(format!("--client takes vulkan100 or opengl100, not '{other}'")),
                });
            }
            "--dialect" => {
                let name = self.value(flag)?;
                self.dialect = Some(Dialect::from_name(&name));
                if self.dialect == Some(None) && name != "auto" {
                    return Err(format!(
                        "--dialect takes auto, vulkan, opengl, webgl, shadertoy or driver, not '{name}'"
                    ));
                }
            }
            "--target-env" => self.value(flag).and_then(|name| self.target(&name))?,
            "-R" => self.flags.options.relaxed = true,
            "--aml" | "--auto-map-locations" => self.map_locations = true,
            "--amb" | "--auto-map-binding" | "--auto-map-bindings" => self.map_bindings = true,
            "-S" => {
                let name = self.value(flag)?;
                self.flags.stage = Some(Stage::from_suffix(&name).ok_or(format!("there is no stage '{name}'"))?);
            }
            "--stdin" => self.flags.stdin = true,
            "--common" => self.flags.common = Some(self.path(flag)?),
            "--d" | "--define-macro" => self.value(flag).map(|value| self.define(&value))?,
            "--u" | "--undef-macro" => self.value(flag).map(|name| self.undefine(&name))?,
            "--p" | "--preamble-text" => self.value(flag).map(|text| self.preamble(&text))?,
            "--glsl-version" => self.flags.options.version = Some(glsl_version(&self.value(flag)?)?),
            "-e" | "--entry-point" => self.flags.options.entry_point = Some(self.value(flag)?),
            "--sep" | "--source-entrypoint" => self.flags.options.source_entry_point = Some(self.value(flag)?),
            "-o" => self.flags.output = Some(self.path(flag)?),
            "--depfile" => self.flags.depfile = Some(self.path(flag)?),
            "-x" => self.flags.hexadecimal = true,
            "--vn" | "--variable-name" => self.flags.variable_name = Some(self.value(flag)?),
            "-H" => self.flags.listing = true,
            "--spirv-dis" => self.flags.assembly = true,
            "-c" => self.flags.action = Action::Limits,
            "-O" => self.flags.optimisation = Some("-O"),
            "-Os" => self.flags.optimisation = Some("-Os"),
            "-Od" => self.is_optimiser_off = true,
            "--spirv-val" => self.flags.validates = true,
            "-q" => self.flags.reflects = true,
            "--reflect-all-block-variables" => self.flags.reflection.all_block_variables = true,
            "--reflect-all-io-variables" => self.flags.reflection.all_io_variables = true,
            "--reflect-basic-array-suffix" => self.flags.reflection.basic_array_suffix = true,
            "--reflect-intermediate-io" => self.flags.reflection.intermediate_io = true,
            "--reflect-separate-buffers" => self.flags.reflection.separate_buffers = true,
            "--reflect-shared-std140-ssbo" => self.flags.reflection.shared_std140_buffers = true,
            "--reflect-shared-std140-ubo" => self.flags.reflection.shared_std140_uniforms = true,
            "--reflect-strict-array-suffix" => self.flags.reflection.strict_array_suffix = true,
            "--reflect-unwrap-io-blocks" => self.flags.reflection.unwrap_io_blocks = true,
            "--error-column" => self.flags.places.has_column = true,
            "--absolute-path" => self.flags.places.is_absolute = true,
            "-w" | "--suppress-warnings" => self.flags.options.suppress_warnings = true,
            "-s" => self.flags.silent = true,
            "--quiet" => self.flags.quiet = true,
            "-l" => self.flags.link = true,
            // These ask for what always holds: every error, readable messages, and output that threads do not change.
            "-C" | "--enhanced-msgs" | "-t" => {}
            "-D" => return Err("-D alone selects HLSL, which Triptych lacks; to define a macro, write -DNAME".into()),
            "-I" | "-U" | "-P" => return Err(format!("the value of {flag} must follow it with no space")),
            _ => return self.glued(flag, &lowered),
        }
        Ok(())
    }

    fn glued(&mut self, flag: &str, lowered: &str) -> Result<(), String> {
        match flag.split_at_checked(2) {
            Some(("-I", directory)) => self.flags.include_directories.push(directory.into()),
            Some(("-D", definition)) => self.define(definition),
            Some(("-U", name)) => self.undefine(name),
            Some(("-P", text)) => self.preamble(text),
            Some((client @ ("-V" | "-G"), _)) => return Err(format!("{flag}: the only version of {client} is 100")),
            _ => {
                let refused = REFUSED.iter().find(|row| row.1.iter().any(|start| lowered.starts_with(start)));
                return Err(match refused {
                    Some((purpose, _)) => format!("{flag} is a glslang flag for {purpose}, which Triptych lacks"),
                    None => format!("there is no flag {flag}"),
                });
            }
        }
        Ok(())
    }

    fn target(&mut self, name: &str) -> Result<(), String> {
        match name.as_bytes() {
            [family @ .., minor @ b'0'..=b'4'] if family == b"vulkan1." => {
                self.client = Some(Dialect::Vulkan);
                self.vulkan = Some(minor - b'0');
            }
            [family @ .., minor @ b'0'..=b'6'] if family == b"spirv1." => self.spirv = Some(minor - b'0'),
            b"opengl" => self.client = Some(Dialect::OpenGl),
            _ => return Err(format!("--target-env takes vulkan1.0 to 1.4, spirv1.0 to 1.6 or opengl, not '{name}'")),
        }
        Ok(())
    }

    fn define(&mut self, definition: &str) {
        let definition = first_line(definition);
        self.flags.options.preamble += &format!("#define {}\n", definition.replacen('=', " ", 1));
        self.flags.options.processes.push(format!("define-macro {definition}"));
    }

    fn undefine(&mut self, name: &str) {
        self.flags.options.preamble += &format!("#undef {}\n", first_line(name));
        self.flags.options.processes.push(format!("undef-macro {}", first_line(name)));
    }

    fn preamble(&mut self, text: &str) {
        self.flags.options.preamble += &format!("{}\n", first_line(text));
        self.flags.options.processes.push(format!("preamble-text{}", first_line(text)));
    }

    fn finish(self) -> Result<Flags, String> {
        let Reader { mut flags, client, dialect, vulkan, spirv, .. } = self;
        let client = client.or((flags.listing && dialect.is_none()).then_some(Dialect::Vulkan));
        let strict = client.is_some() && dialect.is_none();
        if flags.action == Action::Check && (client.is_some() || dialect.is_some()) {
            flags.action = Action::Generate;
        }
        let wants_module = flags.output.is_some() || flags.depfile.is_some() || flags.assembly || spirv.is_some();
        if flags.action == Action::Check && wants_module {
            return Err("say what to compile for, with -V, -G or --dialect".into());
        }
        if flags.action == Action::Preprocess && (flags.output.is_some() || flags.depfile.is_some()) {
            return Err("-E prints to standard output, and writes no file".into());
        }
        if flags.reflects && flags.action != Action::Generate && !flags.link {
            return Err("-q reflects a linked program: add -l, -V or -G".into());
        }
        if flags.options.entry_point.is_some() && dialect.is_some() {
            flags.options.source_entry_point.get_or_insert_with(|| "main".into());
        }
        if flags.files.is_empty() != flags.stdin {
            return Err(if flags.stdin { "--stdin takes no file" } else { "no file was given" }.into());
        }
        let target = Target::vulkan(vulkan.unwrap_or(0));
        let target = Target { spirv: spirv.unwrap_or(target.spirv), ..target };
        flags.optimisation.take_if(|_| self.is_optimiser_off);
        flags.infer_stage = dialect.is_some();
        flags.options.dialect = dialect.unwrap_or(client.or(Some(Dialect::Driver)));
        flags.options.target = (strict || vulkan.is_some() || spirv.is_some()).then_some(target);
        // A mere check allows what has no binding, and reflects it as having none.
        flags.reflection.assigns_bindings = self.map_bindings;
        flags.options.auto_map_locations = self.map_locations || !strict;
        flags.options.auto_map_bindings = self.map_bindings || !strict;
        flags.options.source_map = false;
        Ok(flags)
    }
}

/// glslang reads a value only up to its first line break.
fn first_line(value: &str) -> &str {
    value.lines().next().unwrap_or("")
}

fn glsl_version(name: &str) -> Result<u16, String> {
    let (number, es) = name.strip_suffix("es").map_or((name, false), |number| (number, true));
    match (number.parse(), es) {
        (Ok(number @ (300 | 310 | 320)), true)
        | (Ok(number @ (100 | 110 | 120 | 130 | 140 | 150 | 330 | 400 | 410 | 420 | 430 | 440 | 450 | 460)), false) => {
            Ok(number)
        }
        _ => Err(format!("--glsl-version takes a version such as 450 or 310es, not '{name}'")),
    }
}
