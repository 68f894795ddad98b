//! `triptych validate`.

use super::input::{SceneArgs, Wanted, describe_problem};
use std::io::Write;
use std::process::ExitCode;
use triptych_pipeline::{Built, Severity, build_unchecked};
use triptych_scene::Program;
use triptych_validate::{Environment, Feature, Report};

const INVALID: u8 = 2;

/// Check a module against the rules of SPIR-V and Vulkan. The exit status is 2 if it is not valid
#[derive(clap::Args)]
#[command(mut_arg("target_env", |flag| flag.help("vulkan1.0 to vulkan1.4, vulkan1.1spv1.4, opengl, or spv1.0 to spv1.6 for SPIR-V's rules alone")))]
pub struct Validate {
    /// Take the device to have an optional feature, such as scalarBlockLayout
    #[arg(long = "feature", value_name = "NAME")]
    features: Vec<Feature>,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Validate {
    pub fn run(mut self) -> Result<ExitCode, String> {
        let environment = self.take_environment()?;
        let (scene, _) = self.scene.assemble(Wanted::Picture)?;
        let mut are_all_valid = true;
        let programs = (0..scene.passes.len()).map(|pass| scene.program(pass));
        for program in programs.flat_map(|program| program.vertex.as_deref().cloned().into_iter().chain([program])) {
            let mut built = build_unchecked(&program);
            let known = built.problems.len();
            let report = built.validate(environment.or_else(|| compiled_for(&built)));
            let faults = report.iter().flat_map(|report| &report.faults);
            // Here the lack of a feature is an error, unless the feature was given.
            let is_allowed =
                faults.map(|fault| fault.allowed_by.is_some_and(|feature| self.features.contains(&feature)));
            let faults =
                built.problems.split_off(known).into_iter().zip(is_allowed).filter(|(_, is_allowed)| !is_allowed);
            built
                .problems
                .extend(faults.map(|(problem, _)| triptych_pipeline::Problem { severity: Severity::Error, ..problem }));

            for problem in &built.problems {
                eprintln!("{}", describe_problem(&scene, &program, problem));
            }
            let is_valid = built.problems.iter().all(|problem| problem.severity != Severity::Error);
            are_all_valid &= is_valid;
            if let Some(report) = report {
                print_verdict(&program, &report, is_valid).map_err(|error| error.to_string())?;
            }
        }
        Ok(if are_all_valid { ExitCode::SUCCESS } else { ExitCode::from(INVALID) })
    }

    /// Reads `--target-env` by `spirv-val`'s names, and leaves glslang's names for the same in its place.
    fn take_environment(&mut self) -> Result<Option<Environment>, String> {
        let named = self.scene.target_env.iter().map(|name| name.parse()).collect::<Result<Vec<Environment>, _>>()?;
        let environment = named.into_iter().reduce(|one, other| match (one, other) {
            (Environment::Vulkan { vulkan, .. }, Environment::Spirv { spirv })
            | (Environment::Spirv { spirv }, Environment::Vulkan { vulkan, .. }) => {
                Environment::Vulkan { vulkan, spirv }
            }
            _ => other,
        });
        self.scene.target_env = match environment {
            Some(Environment::Vulkan { vulkan, spirv }) => vec![format!("vulkan1.{vulkan}"), format!("spirv1.{spirv}")],
            Some(Environment::OpenGl) => vec!["opengl".into()],
            _ => Vec::new(),
        };
        Ok(environment)
    }
}

/// What GLSL was compiled for. Any other dialect's environment is inferred from its module.
fn compiled_for(built: &Built) -> Option<Environment> {
    let target = built.resolved.filter(|resolved| resolved.dialect == triptych_scene::Dialect::Vulkan)?.target;
    Some(Environment::Vulkan { vulkan: target.vulkan, spirv: target.spirv })
}

fn print_verdict(program: &Program, report: &Report, is_valid: bool) -> std::io::Result<()> {
    let mut out = std::io::stdout();
    let verdict = if is_valid { "valid" } else { "not valid" };
    writeln!(out, "{} is {verdict} for {}", program.main().name, report.environment)?;
    report.unchecked.iter().try_for_each(|unchecked| writeln!(out, "not checked: {unchecked}"))
}
