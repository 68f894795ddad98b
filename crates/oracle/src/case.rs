//! A shader with the flags to compile it under, and a compiler's answer.

use std::fmt;
use std::path::Path;

use triptych_compiler::{DebugInfo, Dialect, Failure, Options, Severity, Source, Stage, Target};
use triptych_scene::Scene;

#[derive(Clone, Debug)]
pub struct Case {
    pub text: String,
    pub stage: Stage,
    pub dialect: Dialect,
    pub target: Target,
    pub relaxed: bool,
    /// `--aml` and `--amb`.
    pub mapped: bool,
    /// `-g`.
    pub lines: bool,
    /// Further flags that change the module, such as `-gVS --invert-y`.
    pub more: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Module(Vec<u32>),
    /// The first error. A link error has no line.
    Refused {
        failure: Failure,
        line: Option<u32>,
        message: String,
    },
    Crashed(String),
}

impl Case {
    pub fn new(text: String, stage: Stage) -> Case {
        Case {
            text,
            stage,
            dialect: Dialect::Vulkan,
            target: Target::default(),
            relaxed: false,
            mapped: true,
            lines: false,
            more: String::new(),
        }
    }

    /// Reads `NAME.STAGE`, under the flags that its last line gives in a comment, or else under `flags`.
    pub fn read(path: &Path, flags: &str) -> Result<Case, String> {
        let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let stage = path.extension().and_then(|suffix| Stage::from_suffix(suffix.to_str()?));
        let stage = stage.ok_or_else(|| format!("{}: the name gives no stage", path.display()))?;
        let text = String::from_utf8_lossy(&bytes);
        let (text, flags) = text.rsplit_once(FLAGS_COMMENT).unwrap_or((&text, flags));
        let mut case = Case::new(text.into(), stage);
        case.mapped = flags.is_empty() || flags.contains("--aml");
        for flag in flags.split_whitespace() {
            match flag.as_bytes() {
                b"-G" => case.dialect = Dialect::OpenGl,
                b"-g" => case.lines = true,
                b"-R" => case.relaxed = true,
                [name @ .., minor] if name == b"vulkan1." => case.target = Target::vulkan(minor - b'0'),
                [name @ .., minor] if name == b"spirv1." => case.target.spirv = minor - b'0',
                _ => {}
            }
        }
        Ok(case)
    }

    pub fn flags(&self) -> String {
        let switches = [(self.mapped, "--aml --amb "), (self.relaxed, "-R "), (self.lines, "-g ")];
        let switches: String = switches.into_iter().filter(|switch| switch.0).map(|switch| switch.1).collect();
        let Target { vulkan, spirv } = self.target;
        match self.dialect {
            Dialect::Vulkan => format!("{switches}--target-env vulkan1.{vulkan} --target-env spirv1.{spirv}"),
            _ => format!("{switches}-G"),
        }
    }

    /// The arguments with which the `glslang` command reads the text from a pipe, and writes its words to one.
    pub fn command_line(&self) -> String {
        format!("{} {} --quiet --stdin -S {} -o /dev/stdout", self.flags(), self.more, self.stage.suffix())
    }

    pub fn with_text(&self, text: String) -> Case {
        Case { text, more: self.more.clone(), ..*self }
    }

    /// The shader as the reducer takes it.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new("0", &self.text);
        let pass = &mut scene.passes[0];
        pass.set_stage(self.stage.suffix().parse().ok());
        pass.options.dialect = self.dialect.name().parse().ok();
        pass.options.target = Some(triptych_scene::Target { vulkan: self.target.vulkan, spirv: self.target.spirv });
        pass.options.relaxed = self.relaxed;
        scene
    }

    pub fn our_answer(&self) -> Answer {
        let mut options = Options::default();
        (options.dialect, options.target, options.relaxed) = (Some(self.dialect), Some(self.target), self.relaxed);
        (options.auto_map_locations, options.auto_map_bindings) = (self.mapped, self.mapped);
        options.debug_info = if self.lines { DebugInfo::Lines } else { DebugInfo::Names };
        if let Err(message) = options.read_flags(&self.more) {
            return Answer::Crashed(message);
        }
        options.command_line = self.command_line();
        options.working_directory = crate::command::FOLDER.into();
        let units = [Source::new(if self.more.is_empty() { "0" } else { "stdin" }, &self.text).with_stage(self.stage)];
        let output = match std::panic::catch_unwind(|| triptych_compiler::compile(&units, &options, &mut |_| None)) {
            Ok(output) => output,
            Err(panic) => {
                let message =
                    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
                return Answer::Crashed(message.unwrap_or_default().into());
            }
        };
        let error = output.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error);
        match (output.modules, error) {
            (Ok(mut modules), None) => Answer::Module(modules.swap_remove(0).words),
            (Err(failure), Some(error)) => {
                let line = error.reported_at.filter(|_| failure == Failure::Compile).map(|place| place.1);
                Answer::Refused { failure, line, message: error.message }
            }
            _ => Answer::Crashed("the verdict and the diagnostics disagree".into()),
        }
    }
}

const FLAGS_COMMENT: &str = "// flags: ";

/// The form that [`Case::read`] takes.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{FLAGS_COMMENT}{}", self.text.trim_end(), self.flags())
    }
}
