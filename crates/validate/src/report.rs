//! The verdict on a module.

use std::str::FromStr;

use crate::Environment;
use crate::want::alternatives;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub environment: Environment,
    /// In the module's order, with at most one for each instruction.
    pub faults: Vec<Fault>,
    /// What the module holds that was not checked, each as a phrase.
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the instruction at fault. `None` blames the header, or something that is missing.
    pub instruction: Option<u32>,
    pub message: String,
    /// On a device with this feature, it is no fault.
    pub allowed_by: Option<Feature>,
}

/// An optional feature of a Vulkan device, for which a module declares no capability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    ScalarBlockLayout,
    Maintenance4,
    Maintenance8,
    Maintenance9,
}

impl Feature {
    /// As the Vulkan specification spells it.
    pub fn name(self) -> &'static str {
        match self {
            Feature::ScalarBlockLayout => "scalarBlockLayout",
            Feature::Maintenance4 => "maintenance4",
            Feature::Maintenance8 => "maintenance8",
            Feature::Maintenance9 => "maintenance9",
        }
    }
}

impl FromStr for Feature {
    type Err = String;

    fn from_str(name: &str) -> Result<Feature, String> {
        let all = [Feature::ScalarBlockLayout, Feature::Maintenance4, Feature::Maintenance8, Feature::Maintenance9];
        let found = all.into_iter().find(|feature| feature.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("expected {}", alternatives(all.map(Feature::name))))
    }
}

impl Report {
    /// Whether every device of the environment must take the module, given its capabilities.
    pub fn is_valid(&self) -> bool {
        self.faults.is_empty()
    }

    /// Whether a device with the right optional features takes the module.
    pub fn can_run(&self) -> bool {
        self.faults.iter().all(|fault| fault.allowed_by.is_some())
    }

    pub(crate) fn new(environment: Environment) -> Report {
        Report { environment, faults: Vec::new(), unchecked: Vec::new() }
    }

    pub(crate) fn add(&mut self, instruction: Option<u32>, message: impl Into<String>) {
        self.faults.push(Fault { instruction, message: message.into(), allowed_by: None });
    }

    pub(crate) fn note(&mut self, outcome: triptych_ir::Result<()>) {
        if let Err(error) = outcome {
            self.add(error.origin, error.message);
        }
    }

    pub(crate) fn needs(&mut self, feature: Feature, error: triptych_ir::Error) {
        let message = format!("{}, unless the device has the feature {}", error.message, feature.name());
        self.faults.push(Fault { instruction: error.origin, message, allowed_by: Some(feature) });
    }

    pub(crate) fn skip(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.unchecked.contains(&what) {
            self.unchecked.push(what);
        }
    }

    /// Keeps the first fault of each instruction, since the others mostly follow from it.
    pub(crate) fn finish(mut self) -> Report {
        self.faults.sort_by_key(|fault| (fault.instruction, fault.allowed_by));
        self.faults.dedup_by(|later, first| {
            later.instruction == first.instruction && (first.instruction.is_some() || later.message == first.message)
        });
        self
    }
}
