//! Decides whether a fact holds for a scene, and whether it holds for the same reason as before.
//!
//! A candidate may have no error, and its pixel no undefined behaviour, that the best scene lacks. Otherwise a
//! reduction would soon trade the fault that it was given for a simpler one of its own making.

mod build;
mod pixel;

use triptych_frame::Pass;
use triptych_interp::{Finding, Spirv};
use triptych_pipeline::{Built, Form, Severity};
use triptych_scene::{Dialect, Scene, Stage};
use triptych_spirv::listing;

use crate::Observed;
use build::Build;
use pixel::{Watched, Watcher};

pub use build::Decoded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// An error or a warning has this text in it.
    Message(String),
    /// The listing has this text in it, in either of its two syntaxes.
    Lists(String),
    /// The inspector has a finding with this text in it at the pixel.
    Finding(String),
    /// The GPU and the CPU differ at the pixel. The caller has the GPU.
    Differs,
    /// The caller's own test passes.
    Tested,
}

/// A scene that has passed every check but the caller's.
pub struct Trial {
    pub scene: Scene,
    /// Those that the pixel needs. Empty if it cannot be run.
    pub passes: Vec<Pass<Spirv>>,
    /// The shown output at the pixel, as the CPU has it. Empty if the pixel is discarded.
    pub on_cpu: Vec<f64>,
}

/// What is known of a scene that has passed.
#[derive(Default)]
pub struct Evidence {
    errors: Vec<String>,
    /// What each shader of each pass was compiled as, which is inferred from text that may go.
    settings: Vec<(String, Stage, Dialect)>,
    /// The kinds of fault that the pixel meets.
    pub faults: Vec<String>,
    /// The most steps that one of its pixels took. `None` if none was run.
    steps: Option<u64>,
    pub observed: Observed,
    pub trial: Option<Box<Trial>>,
}

pub struct Judge {
    fact: Fact,
    watcher: Watcher,
}

/// Whether the text has `wanted` in it, however the two are spaced, and with or without the marks around code.
fn mentions(text: &str, wanted: &str) -> bool {
    let plain = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").replace('`', "");
    plain(text).contains(&plain(wanted))
}

fn is_wanted(finding: &Finding, wanted: &str) -> bool {
    mentions(&format!("{}: {}", finding.kind.name(), finding.message), wanted)
}

/// Whether `whole` has each item at least as often as `part` has it.
fn is_within<T: PartialEq>(part: &[T], whole: &[T]) -> bool {
    let count = |list: &[T], item: &T| list.iter().filter(|other| *other == item).count();
    part.iter().all(|item| count(part, item) <= count(whole, item))
}

impl Judge {
    pub fn new(fact: Fact, decoded: Decoded) -> Judge {
        Judge { fact, watcher: Watcher::new(decoded) }
    }

    /// Why the fact does not hold.
    pub fn denial(&self, scene: &Scene) -> String {
        let place = scene.view.pixel.map_or("any pixel that was tried".into(), |[x, y]| format!("pixel {x},{y}"));
        match &self.fact {
            Fact::Message(text) => format!("no error or warning contains \"{text}\""),
            Fact::Lists(text) => format!("the listing does not contain \"{text}\""),
            Fact::Finding(text) => format!("no finding at {place} contains \"{text}\""),
            Fact::Differs => format!("the GPU and the CPU agree at {place}"),
            Fact::Tested => "the test does not pass".into(),
        }
    }

    /// A scene that names no pixel comes back with one that has the finding.
    pub fn examine_original(&mut self, mut scene: Scene) -> Result<(Scene, Evidence), String> {
        if let (Fact::Finding(text), None) = (&self.fact, scene.view.pixel) {
            scene.view.pixel = self.watcher.search(&scene, &Build::all(&scene), &|finding| is_wanted(finding, text))?;
            scene.view.pixel.ok_or_else(|| self.denial(&scene))?;
        }
        let evidence = self.examine(&scene, None)?;
        Ok((scene, evidence))
    }

    /// Fails with the reason for which the scene is not to be kept.
    pub fn examine(&mut self, scene: &Scene, best: Option<&Evidence>) -> Result<Evidence, String> {
        let builds = Build::all(scene);
        let mut evidence = Evidence::of_builds(scene, &builds);
        if best.is_some_and(|best| evidence.errors.iter().any(|error| !best.errors.contains(error))) {
            return Err("there is a new error".into());
        }
        if best.is_some_and(|best| !is_within(&evidence.settings, &best.settings)) {
            return Err("the stage or the dialect has changed".into());
        }
        let holds = match self.fact.clone() {
            Fact::Message(text) => {
                builds.iter().flat_map(Build::shaders).flat_map(messages).any(|message| mentions(&message, &text))
            }
            Fact::Lists(text) => lists(&builds, &text)?,
            Fact::Finding(text) => {
                let watched = self.watch(scene, &builds, best, &mut evidence)?;
                let step = watched.trace.findings.iter().find(|finding| is_wanted(finding, &text)).map(|it| it.step);
                evidence.observed = step.map(|step| watched.observed(Some(step))).unwrap_or_default();
                step.is_some()
            }
            fact @ (Fact::Differs | Fact::Tested) => {
                // A test may be about a picture, so it is guarded too, unless the original has no pixel to run.
                let is_guarded = best.map_or(fact == Fact::Differs, |best| best.steps.is_some());
                let watched = (is_guarded || best.is_none()).then(|| self.watch(scene, &builds, best, &mut evidence));
                let watched = if is_guarded { watched.transpose()? } else { watched.and_then(Result::ok) };
                evidence.observed = watched.as_ref().map(|watched| watched.observed(None)).unwrap_or_default();
                let (on_cpu, passes) = watched.map(|it| (it.output(&scene.view), it.passes)).unwrap_or_default();
                evidence.trial = Some(Box::new(Trial { scene: scene.clone(), passes, on_cpu }));
                true
            }
        };
        if holds { Ok(evidence) } else { Err(self.denial(scene)) }
    }

    fn watch<'a>(
        &mut self,
        scene: &Scene,
        builds: &'a [Build],
        best: Option<&Evidence>,
        evidence: &mut Evidence,
    ) -> Result<Watched<'a>, String> {
        let watched = self.watcher.watch(scene, builds, best.and_then(|best| best.steps))?;
        if best.is_some_and(|best| !is_within(&watched.faults, &best.faults)) {
            return Err("there is new undefined behaviour".into());
        }
        evidence.faults.clone_from(&watched.faults);
        evidence.steps = Some(watched.steps);
        Ok(watched)
    }
}

fn messages(built: &Built) -> impl Iterator<Item = String> {
    built.problems.iter().flat_map(|problem| {
        let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
        let notes = problem.notes.iter().map(|(note, _)| format!("note: {note}"));
        notes.chain([format!("{severity}: {}", problem.message)])
    })
}

/// A fault of a binary stays the same one when its instruction moves.
fn without_offset(message: &str) -> String {
    let Some((before, after)) = message.split_once(" at word ") else { return message.into() };
    before.to_owned() + after.trim_start_matches(|letter: char| letter.is_ascii_digit())
}

fn lists(builds: &[Build], text: &str) -> Result<bool, String> {
    let modules = Vec::from_iter(builds.iter().flat_map(Build::shaders).filter_map(|built| built.words.as_deref()));
    if modules.is_empty() {
        return Err("the source has errors, so there is no listing".into());
    }
    let is_in = |words| {
        [listing::text, listing::assembly_text].iter().any(|list| list(words).is_ok_and(|it| mentions(&it, text)))
    };
    Ok(modules.into_iter().any(is_in))
}

impl Evidence {
    fn of_builds(scene: &Scene, builds: &[Build]) -> Evidence {
        let mut evidence = Evidence::default();
        let passes = scene.passes.iter().zip(builds);
        for (pass, built) in passes.flat_map(|(pass, build)| build.shaders().map(move |built| (pass, built))) {
            // A module's warnings are the validator's faults, which only some devices allow.
            let errors = built.problems.iter().filter(|it| it.severity == Severity::Error || built.form != Form::Glsl);
            evidence.errors.extend(errors.map(|error| without_offset(&error.message)));
            evidence.settings.extend(built.resolved.map(|it| (pass.name.clone(), it.stage, it.dialect)));
        }
        evidence
    }
}
