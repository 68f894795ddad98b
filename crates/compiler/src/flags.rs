//! glslang's flags that change the module, which the command and the playground read alike.

use crate::{Backing, DebugInfo, GatheredBlock, Options, ResourceKind, Shift, Stage, Switches};

const SWITCHES: [(&[&str], Switches); 14] = [
    (&["--invert-y", "--iy"], Switches::INVERT_Y),
    (&["--nan-clamp"], Switches::NAN_CLAMP),
    (&["--keep-uncalled", "--ku"], Switches::KEEP_UNCALLED),
    (&["--no-link"], Switches::NO_LINK),
    (&["--discard-is-terminate"], Switches::DISCARD_IS_TERMINATE),
    (&["--relaxed-errors", "-r"], Switches::RELAXED_ERRORS),
    (&["-d"], Switches::DESKTOP_BY_DEFAULT),
    (&["--hlsl-offsets"], Switches::HLSL_OFFSETS),
    (&["--auto-sampled-textures"], Switches::AUTO_SAMPLED_TEXTURES),
    (&["--bindings-per-resource-type"], Switches::BINDINGS_PER_KIND),
    (&["--relax-set-binding-limits"], Switches::LARGE_BINDINGS),
    (&["--no-storage-format", "--nsf"], Switches::NO_STORAGE_FORMAT),
    (&["--validate-io"], Switches::VALIDATE_IO),
    (&["--lto"], Switches::DROP_UNUSED_IO),
];

/// A flag, and the arguments after it that are still unread.
struct Values<'a, 'b> {
    flag: &'a str,
    rest: &'b mut &'a [&'a str],
}

impl<'a> Values<'a, '_> {
    fn lacks(&self, what: &str) -> String {
        format!("{} must be followed by {what}", self.flag)
    }

    /// Takes the next argument if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.rest.first()?)?;
        self.rest.split_off_first();
        Some(value)
    }

    fn word(&mut self) -> Option<&'a str> {
        self.take(|word| Some(word).filter(|word| !word.starts_with('-')))
    }

    fn number(&mut self) -> Option<u32> {
        self.take(|word| word.parse().ok())
    }

    fn stage(&mut self) -> Option<Stage> {
        self.take(Stage::from_suffix)
    }

    fn block(&mut self, has_binding: bool) -> Option<GatheredBlock> {
        let (name, set) = (self.word()?.into(), self.number()?);
        Some(GatheredBlock { name, set, binding: if has_binding { Some(self.number()?) } else { None } })
    }

    fn backing(&mut self) -> Option<(String, Backing)> {
        let name = self.word()?.into();
        match self.word()? {
            "uniform" => Some((name, Backing::Uniform)),
            "buffer" => Some((name, Backing::Buffer)),
            "push_constant" => Some((name, Backing::PushConstant)),
            _ => None,
        }
    }
}

impl Options {
    /// Obeys flags such as `--invert-y --shift-ubo-binding 4`.
    ///
    /// ```
    /// let mut options = triptych_compiler::Options::default();
    /// assert!(options.read_flags("--nan-clamp -gVS").is_ok());
    /// assert!(options.read_flags("--shift-ubo-binding").is_err());
    /// ```
    pub fn read_flags(&mut self, flags: &str) -> Result<(), String> {
        let words: Vec<&str> = flags.split_ascii_whitespace().collect();
        let mut rest = &words[..];
        while let Some(flag) = rest.split_off_first() {
            if !self.read_flag(flag, &mut rest)? {
                return Err(format!("'{flag}' is not one of glslang's flags that change the module"));
            }
        }
        Ok(())
    }

    /// Obeys a flag if it is one that changes the module, and takes its values from the front of `rest`.
    pub fn read_flag<'a>(&mut self, flag: &'a str, rest: &mut &'a [&'a str]) -> Result<bool, String> {
        // glslang reads its long flags in any case.
        let name = if flag.starts_with("--") { flag.to_ascii_lowercase() } else { flag.into() };
        let (name, mut values, resources) = (name.as_str(), Values { flag, rest }, &mut self.resources);
        match name {
            "-g0" => self.debug_info = DebugInfo::Stripped,
            "-g" => self.debug_info = DebugInfo::Lines,
            "-gV" => self.debug_info = DebugInfo::Scopes,
            "-gVS" => self.debug_info = DebugInfo::ScopesAndSource,
            "--uniform-base" => {
                resources.first_uniform_location = values.number().ok_or_else(|| values.lacks("a location"))?;
            }
            "--set-default-uniform-block" | "--sdub" => {
                let block = values.block(true).ok_or_else(|| values.lacks("a name, a set and a binding"))?;
                resources.default_block = Some(block);
            }
            "--set-atomic-counter-block" | "--sacb" => {
                resources.counter_blocks = Some(values.block(false).ok_or_else(|| values.lacks("a name and a set"))?);
            }
            "--set-block-storage" | "--set-block-backing" | "--sbs" => {
                let wanted = "a block's name, and uniform, buffer or push_constant";
                resources.backings.push(values.backing().ok_or_else(|| values.lacks(wanted))?);
            }
            "--resource-set-binding" | "--resource-set-bindings" | "--rsb" => self.read_sets(values)?,
            _ if let Some(given) = name.strip_prefix("-u") => {
                let location =
                    given.split_once(':').and_then(|(name, number)| Some((name.into(), number.parse().ok()?)));
                resources.uniform_locations.push(location.ok_or("-u is written -uNAME:LOCATION")?);
            }
            _ if let Some(kind) = shifted_kind(name) => self.read_shifts(kind, values)?,
            _ if let Some(row) = SWITCHES.iter().find(|row| row.0.contains(&name)) => self.switches |= row.1,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `[STAGE] SHIFT`, or `[STAGE] SHIFT SET SHIFT SET …`.
    fn read_shifts(&mut self, kind: ResourceKind, mut values: Values<'_, '_>) -> Result<(), String> {
        let stage = values.stage();
        let by = values.number().ok_or_else(|| values.lacks("a number"))?;
        let set = values.number();
        self.resources.shifts.push(Shift { kind, stage, set, by });
        while let Some(by) = values.number() {
            let set = values.number().ok_or_else(|| values.lacks("a set after each shift"))?;
            self.resources.shifts.push(Shift { kind, stage, set: Some(set), by });
        }
        Ok(())
    }

    /// `[STAGE] SET`, or `STAGE NAME SET BINDING …`, which moves only the registers of HLSL.
    fn read_sets(&mut self, mut values: Values<'_, '_>) -> Result<(), String> {
        let stage = values.stage();
        if let Some(set) = values.number() {
            self.resources.set_words.push((stage, set.to_string()));
            return Ok(());
        }
        let earlier = self.resources.set_words.len();
        while let [name, set, binding, rest @ ..] = *values.rest
            && set.parse::<u32>().and(binding.parse::<u32>()).is_ok()
        {
            self.resources.set_words.extend([name, set, binding].map(|word| (stage, word.to_string())));
            *values.rest = rest;
        }
        if self.resources.set_words.len() == earlier { Err(values.lacks("a set")) } else { Ok(()) }
    }
}

fn shifted_kind(flag: &str) -> Option<ResourceKind> {
    let long = flag.strip_prefix("--shift-");
    let word = long.and_then(|long| long.strip_suffix("-binding").or(long.strip_suffix("-bindings")));
    if word == Some("cbuffer") || flag == "--scb" {
        return Some(ResourceKind::UniformBuffer);
    }
    ResourceKind::ALL.iter().find(|row| Some(row.1) == word || row.2 == flag).map(|row| row.0)
}
