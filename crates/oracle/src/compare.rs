//! Compares the two compilers' answers, and shrinks a shader on which they differ.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Stdio};

use similar::TextDiff;
use triptych_reduce::{Observed, Reducer};
use triptych_spirv::listing;

use crate::case::{Answer, Case};
use crate::glslang::Glslang;

pub enum Outcome {
    SameModule,
    SameRefusal,
    /// glslang crashed, or the shader asks for an extension that we do not support yet.
    Unjudged,
    /// `spirv-val` refuses glslang's module, and we give a valid one or an error.
    TheirsInvalid,
    Differs(Difference),
}

#[derive(PartialEq, Eq)]
pub struct Difference {
    what: &'static str,
    message: String,
}

impl Difference {
    /// Words that are the same for all shaders with this fault: the message loses its names, types and numbers.
    pub fn kind(&self) -> String {
        let unquoted: String = self.message.split('\'').step_by(2).collect();
        let words = unquoted.split_whitespace().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
        format!("{}: {}", self.what, words.take(7).collect::<Vec<_>>().join(" "))
    }
}

/// If `strict`, it is a difference too when glslang's module is not valid.
pub fn compare(case: &Case, strict: bool, glslang: &mut Glslang) -> Outcome {
    use Answer::*;
    let (what, message) = match (case.our_answer(), glslang.answer(case)) {
        (Crashed(message), _) => ("we crash", message),
        (_, Crashed(_)) => return Outcome::Unjudged,
        // The third word names the generator.
        (Module(ours), Module(theirs)) if ours[..2] == theirs[..2] && ours[3..] == theirs[3..] => {
            return Outcome::SameModule;
        }
        (Module(ours), Module(theirs)) if !is_valid(&theirs) => match is_valid(&ours) {
            true if !strict => return Outcome::TheirsInvalid,
            true => ("only our module is valid", String::new()),
            false => ("neither module is valid, and they differ", String::new()),
        },
        (Module(_), Module(_)) => ("the modules differ", String::new()),
        (Module(_), Refused { message, .. }) => ("only glslang refuses", message),
        (Refused { .. }, Module(theirs)) if !strict && !is_valid(&theirs) => return Outcome::TheirsInvalid,
        (Refused { message, .. }, Module(_)) => ("only we refuse", message),
        (Refused { failure, line, message }, Refused { failure: their_failure, line: their_line, message: theirs }) => {
            if failure == their_failure && (line == their_line || their_line.is_none()) {
                return Outcome::SameRefusal;
            } else if line.unwrap_or(u32::MAX) < their_line.unwrap_or(u32::MAX) {
                ("we refuse sooner", message)
            } else {
                ("glslang refuses sooner", theirs)
            }
        }
    };
    Outcome::Differs(Difference { what, message })
}

/// By the rules of SPIR-V alone, since a shader need not suit any client's limits.
fn is_valid(words: &[u32]) -> bool {
    let mut validator = Command::new("spirv-val");
    validator.arg("-").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut validator = validator.spawn().expect("spirv-val is on the PATH; scripts/test installs it");
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    validator.stdin.take().expect("it is piped").write_all(&bytes).expect("spirv-val reads all of its input");
    validator.wait().expect("spirv-val was started").success()
}

/// Both answers, or the difference between their listings.
pub fn explain(case: &Case, glslang: &mut Glslang) -> String {
    match (case.our_answer(), glslang.answer(case)) {
        (Answer::Module(ours), Answer::Module(theirs)) => {
            let [ours, theirs] = [ours, theirs].map(|mut words| {
                words[2] = 0;
                listing::text(&words).unwrap_or_else(|error| error.to_string())
            });
            TextDiff::from_lines(&theirs, &ours).unified_diff().context_radius(2).header("glslang", "ours").to_string()
        }
        answers => {
            let [ours, theirs] = <[Answer; 2]>::from(answers).map(|answer| match answer {
                Answer::Module(_) => "accepted".into(),
                Answer::Refused { line: Some(line), message, .. } => format!("{line}: {message}"),
                Answer::Refused { message, .. } | Answer::Crashed(message) => message,
            });
            format!("glslang: {theirs}\nours:    {ours}\n")
        }
    }
}

/// Reduces a shader for as long as the same difference stays.
pub fn shrink(case: &Case, difference: &Difference, glslang: &mut Glslang) -> Case {
    let mut reducer = Reducer::new(case.scene(), Observed::default());
    // The reducer reads the shader with our front end, and the difference may be that this panics.
    while let Ok(Some(candidate)) = catch_unwind(AssertUnwindSafe(|| reducer.candidate())) {
        let smaller = case.with_text(candidate.main_file().text.clone());
        if matches!(compare(&smaller, true, glslang), Outcome::Differs(found) if found == *difference) {
            reducer.keep(candidate, Observed::default());
        }
    }
    case.with_text(reducer.best().main_file().text.clone())
}
