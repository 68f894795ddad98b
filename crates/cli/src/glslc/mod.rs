//! `triptych glslc`, which stands in for shaderc's command.

mod flags;
mod messages;
mod output;
mod source;

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use triptych_compiler::{DebugInfo, Severity, Source, Stage};
use triptych_spirv::listing;

use crate::{spirv_tools, text};
use flags::{Flags, Input, Product};
use messages::{Messages, say};
use source::Includes;

/// The release whose flags and words these are.
const SHADERC: &str = "v2026.3";

/// What glslc lets pass when it optimises, since it cannot know what the device allows.
const LENIENCE: [&str; 3] = ["--skip-block-layout", "--relax-logical-pointer", "--before-hlsl-legalization"];

/// The arguments for glslc, if the command is named so or its first argument is.
pub fn arguments() -> Option<Vec<OsString>> {
    let mut arguments = std::env::args_os();
    let is_named = Path::new(&arguments.next()?).file_stem().is_some_and(|name| name == "glslc");
    (is_named || arguments.next()? == "glslc").then(|| arguments.collect())
}

/// Build scripts read the version from the start of the first line.
fn version() -> String {
    format!("shaderc {SHADERC} (Triptych {})\n\nTarget: SPIR-V 1.0\n", env!("CARGO_PKG_VERSION"))
}

pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let mut has_failed = false;
    let mut complain = |message: String| {
        say(&format!("glslc: error: {message}"));
        has_failed = true;
    };
    let mut messages = Messages::default();
    match flags::parse(arguments) {
        Err(message) => complain(message),
        Ok(Flags { answer: Some(answer), .. }) => {
            output::write(Path::new("-"), answer.as_bytes()).unwrap_or_else(complain)
        }
        Ok(flags) => {
            for input in &flags.inputs {
                build(input, &flags, &mut messages).unwrap_or_else(&mut complain);
            }
        }
    }
    messages.print_count();
    if has_failed || messages.errors > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn read(path: &Path) -> Result<(String, String), String> {
    let mut bytes = Vec::new();
    let (name, result) = match path.to_str() {
        Some("-") => ("<stdin>".into(), std::io::stdin().read_to_end(&mut bytes)),
        _ => (path.display().to_string(), std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))),
    };
    result.map_err(|error| format!("cannot open input file: '{name}': {error}"))?;
    Ok((name, text::decode(&bytes)))
}

/// One input, from its text to its output. A fault of the source is a message, and not an `Err`.
fn build(input: &Input, flags: &Flags, messages: &mut Messages) -> Result<(), String> {
    let (name, text) = read(&input.path)?;
    let errors = messages.errors;
    let mut job =
        Job { input, name: &name, text: &text, flags, messages, includes: Includes::new(&flags.include_directories) };
    let product = job.product()?;
    if flags.writes_rule {
        let rule = output::rule(&input.path, &job.includes.found, flags);
        output::write(&output::rule_file(&input.path, flags), rule.as_bytes())?;
    }
    match product.filter(|_| messages.errors == errors) {
        Some(bytes) => output::write(&output::destination(&input.path, flags), &bytes),
        None => Ok(()),
    }
}

struct Job<'a> {
    input: &'a Input,
    name: &'a str,
    text: &'a str,
    flags: &'a Flags,
    messages: &'a mut Messages,
    includes: Includes<'a>,
}

impl Job<'_> {
    fn product(&mut self) -> Result<Option<Vec<u8>>, String> {
        let words = match self.flags.product {
            Product::Source => return Ok(self.preprocessed().map(String::into_bytes)),
            Product::Rule => {
                let rule =
                    self.preprocessed().map(|_| output::rule(&self.input.path, &self.includes.found, self.flags));
                return Ok(rule.map(String::into_bytes));
            }
            _ if self.name.ends_with(".spvasm") => self.assembled(),
            _ if self.name.ends_with(".hlsl") => {
                return Err(format!("'{}': Triptych does not compile HLSL", self.name));
            }
            _ => self.compiled()?,
        };
        let Some(words) = words else { return Ok(None) };
        Ok(Some(match self.flags.product {
            Product::Assembly => listing::assembly_text(&words).map_err(|error| error.to_string())?.into(),
            _ => output::formatted(&words, self.flags.format),
        }))
    }

    fn error(&mut self, place: &str, message: &str) {
        self.messages.add(Severity::Error, place, message, self.flags);
    }

    fn assembled(&mut self) -> Option<Vec<u32>> {
        let reading = listing::read(self.text);
        reading
            .map(|reading| reading.words)
            .map_err(|fault| self.error(&format!("{}:{}", self.name, fault.line), &fault.message))
            .ok()
    }

    /// Like glslc, it prints no warnings unless it fails.
    fn preprocessed(&mut self) -> Option<String> {
        let mut source = Source::new(self.name, self.text);
        source.stage = self.input.stage.or(output::stage_of_suffix(&self.input.path));
        let result =
            triptych_compiler::preprocess(&source, &self.flags.options, &mut |include| self.includes.resolve(include));
        if result.text.is_none() {
            self.messages.report(self.name, &result.diagnostics, &result.files, self.flags);
        }
        Some(source::laid_out(&result.text?, self.name, !self.includes.found.is_empty()))
    }

    /// `Ok(None)` follows an error in the source.
    fn stage(&mut self) -> Result<Option<Stage>, String> {
        let of_suffix = output::stage_of_suffix(&self.input.path);
        if self.input.stage.is_some() || of_suffix.is_some() && !self.text.contains("shader_stage") {
            return Ok(self.input.stage.or(of_suffix));
        }
        let Some(text) = self.preprocessed() else { return Ok(None) };
        match source::stage_of_pragmas(&text, self.name) {
            Ok(stage) => stage.or(of_suffix).map(Some).ok_or_else(|| {
                format!(
                    "'{}': the name gives no stage: use -fshader-stage before it, or #pragma shader_stage",
                    self.name
                )
            }),
            Err((place, message)) => {
                self.error(&place, &message);
                Ok(None)
            }
        }
    }

    fn compiled(&mut self) -> Result<Option<Vec<u32>>, String> {
        let Some(stage) = self.stage()? else { return Ok(None) };
        let (flags, units) = (self.flags, [Source::new(self.name, self.text).with_stage(stage)]);
        self.warn_of_forced_version();
        let result = triptych_compiler::compile(&units, &flags.options, &mut |include| self.includes.resolve(include));
        self.messages.report(self.name, &result.diagnostics, &result.files, flags);
        let Some(module) = result.modules.into_iter().flatten().next() else { return Ok(None) };
        let Some(level) = flags.optimisation else { return Ok(Some(module.words)) };

        let mut steps = LENIENCE.to_vec();
        steps.extend(flags.preserves_bindings.then_some("--preserve-bindings"));
        steps.extend((flags.options.debug_info != DebugInfo::Lines).then_some("--strip-debug"));
        steps.push(level);
        let optimised = spirv_tools::optimise(&module.words, &flags.options, &steps)?;
        Ok(optimised.map_err(|complaint| self.error(self.name, &format!("spirv-opt failed: {complaint}"))).ok())
    }

    fn warn_of_forced_version(&mut self) {
        let stated =
            self.text.lines().find_map(|line| line.trim_start().strip_prefix("#version")?.split_whitespace().next());
        if let (Some(forced), Some(stated)) = (self.flags.options.version, stated)
            && stated.parse() != Ok(forced)
        {
            let message = format!("-std makes this version {forced}, though its #version line says {stated}");
            self.messages.add(Severity::Warning, self.name, &message, self.flags);
        }
    }
}
