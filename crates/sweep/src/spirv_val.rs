//! Asks `spirv-val`, about a whole folder of modules at a time.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::corpus::Specimen;

#[derive(Clone, PartialEq, Eq)]
pub enum Verdict {
    Valid,
    Invalid(String),
    Crashed,
}

const VALID: &str = "valid";
const CRASHED: &str = "crashed";

fn key(specimen: &Specimen) -> String {
    let mut hasher = DefaultHasher::new();
    (&specimen.words, &specimen.environment).hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Remembers its answers, in a file if it is given one.
pub struct SpirvVal {
    answers: HashMap<String, String>,
    cache: Option<std::fs::File>,
}

impl SpirvVal {
    pub fn new(cache: Option<&Path>) -> Result<SpirvVal> {
        let stored = cache.and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default();
        let answers =
            stored.lines().filter_map(|line| line.split_once('\t')).map(|(key, answer)| (key.into(), answer.into()));
        let cache = cache.map(|path| std::fs::File::options().create(true).append(true).open(path)).transpose()?;
        Ok(SpirvVal { answers: answers.collect(), cache })
    }

    pub fn judge(&mut self, specimens: &[Specimen]) -> Result<Vec<Verdict>> {
        let keys = Vec::from_iter(specimens.iter().map(key));
        for environment in BTreeSet::from_iter(specimens.iter().map(|specimen| &specimen.environment)) {
            let is_new = |(key, specimen): &(&String, &Specimen)| {
                specimen.environment == *environment && !self.answers.contains_key(*key)
            };
            let new = Vec::from_iter(keys.iter().zip(specimens).filter(is_new));
            self.ask(&new, environment)?;
        }
        let verdict = |key: &String| match self.answers[key].as_str() {
            VALID => Verdict::Valid,
            CRASHED => Verdict::Crashed,
            message => Verdict::Invalid(message.into()),
        };
        Ok(keys.iter().map(verdict).collect())
    }

    fn ask(&mut self, batch: &[(&String, &Specimen)], environment: &str) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        let folder = tempfile::tempdir()?;
        for (key, specimen) in batch {
            std::fs::write(
                folder.path().join(format!("{key}.spv")),
                triptych_spirv::bytes_from_words(&specimen.words),
            )?;
        }
        let output =
            Command::new("spirv-val").args(["--target-env", environment, "."]).current_dir(&folder).output()?;
        let has_ended = matches!(output.status.code(), Some(0 | 1));
        if !has_ended && batch.len() > 1 {
            return batch.chunks(batch.len().div_ceil(8)).try_for_each(|part| self.ask(part, environment));
        }
        let log = String::from_utf8_lossy(&output.stderr);
        let errors = log.split("error: ./").filter_map(|error| error.split_once(".spv:"));
        let errors: HashMap<&str, String> =
            errors.map(|(key, message)| (key, message.trim().replace('\n', " | "))).collect();
        if has_ended && errors.is_empty() != output.status.success() {
            return Err(format!("cannot read spirv-val's answer: {log}").into());
        }
        for (key, _) in batch {
            let answer = if has_ended { errors.get(key.as_str()).map_or(VALID, String::as_str) } else { CRASHED };
            if let Some(cache) = &mut self.cache {
                cache.write_all(format!("{key}\t{answer}\n").as_bytes())?;
            }
            self.answers.insert(key.to_string(), answer.into());
        }
        Ok(())
    }
}
