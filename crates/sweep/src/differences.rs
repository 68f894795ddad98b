//! What went wrong in a sweep, grouped by its kind.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::Result;
use crate::corpus::Specimen;

#[derive(clap::Args)]
pub struct Showing {
    /// How many to show of each kind of difference
    #[arg(long, global = true, default_value_t = 1)]
    pub show: usize,
    /// Also write their modules to this folder
    #[arg(long, global = true)]
    out: Option<PathBuf>,
}

pub struct Differences<'a> {
    showing: &'a Showing,
    kinds: BTreeMap<String, (usize, Vec<String>)>,
}

impl<'a> Differences<'a> {
    pub fn new(showing: &'a Showing) -> Differences<'a> {
        Differences { showing, kinds: BTreeMap::new() }
    }

    /// Two are of one kind if `what` and the first plain words of their messages are the same.
    pub fn add(&mut self, specimen: &Specimen, what: &str, message: &str) -> Result<()> {
        let words = message.split_whitespace().filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()));
        let kind = format!("{what}: {}", Vec::from_iter(words.take(7)).join(" "));
        let (count, shown) = self.kinds.entry(kind).or_default();
        *count += 1;
        if shown.len() < self.showing.show {
            shown.push(format!("{what}: {} ({}): {message}", specimen.name, specimen.environment));
            if let Some(folder) = &self.showing.out {
                let name = format!("{}.spv", specimen.name.replace([' ', '/'], "-"));
                std::fs::write(folder.join(name), triptych_spirv::bytes_from_words(&specimen.words))?;
            }
        }
        Ok(())
    }

    /// Returns how many there are.
    pub fn print(&self) -> usize {
        for (count, shown) in self.kinds.values() {
            shown.iter().for_each(|line| println!("{count:4} {line}"));
        }
        self.kinds.values().map(|kind| kind.0).sum()
    }
}
