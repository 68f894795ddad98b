//! The sampler type of each channel. A binding states it. For a channel without one, the unit is first checked on
//! trial, with the channel taken as whatever each call asks for, and the type is guessed from those calls.

use super::coordinate::Leanings;
use super::sampler;
use crate::builtins::image::{Access, Options};
use crate::builtins::{BuiltinId, Form};
use crate::check::{Checker, Parsed};
use crate::config::{CHANNELS, ChannelKind, Dialect};
use crate::hir::{ExprId, ExprKind, Program, VariableId};
use crate::name::Name;
use crate::report::Diagnostics;
use crate::types::{Dim, Ty};

#[derive(Default)]
pub(in crate::check) struct Channels {
    /// Those that are not known are 2D, except on trial.
    kinds: [Option<ChannelKind>; CHANNELS],
    /// On trial: each use of a channel whose kind is not known.
    uses: Option<Vec<(usize, Use)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// The call takes no other kind.
    As(ChannelKind),
    /// A lookup at three coordinates, which a cube and a volume both take.
    At(ExprId),
    /// `textureSize`, whose result has three components only for a volume.
    Measured,
}

struct Trial {
    uses: Vec<(usize, Use)>,
    error_count: usize,
    program: Program,
}

impl Channels {
    pub(super) fn ty(&self, channel: usize) -> Ty {
        sampler(self.kinds[channel].unwrap_or(ChannelKind::Flat))
    }
}

/// The number in `iChannel0` to `iChannel3`.
pub(super) fn channel_number(name: &str) -> Option<usize> {
    name.strip_prefix("iChannel")?.parse().ok().filter(|number| *number < CHANNELS)
}

fn kind_of(dim: Dim) -> Option<ChannelKind> {
    match dim {
        Dim::D2 => Some(ChannelKind::Flat),
        Dim::Cube => Some(ChannelKind::Cube),
        Dim::D3 => Some(ChannelKind::Volume),
        _ => None,
    }
}

impl Checker<'_> {
    pub(in crate::check) fn settle_channels(&mut self) {
        if self.config.dialect != Dialect::Shadertoy || self.channels.uses.is_some() {
            return;
        }
        let bound = self.config.channels;
        self.channels.kinds = bound;
        let is_named =
            |channel| ["iChannel", "iCh"].iter().any(|stem| self.names.get(&format!("{stem}{channel}")).is_some());
        if (0..CHANNELS).any(|channel| bound[channel].is_none() && is_named(channel)) {
            let trial = self.try_channels(bound);
            for channel in (0..CHANNELS).filter(|channel| bound[*channel].is_none()) {
                self.channels.kinds[channel] = self.guess_channel(channel, &trial);
            }
        }
    }

    fn try_channels(&mut self, kinds: [Option<ChannelKind>; CHANNELS]) -> Trial {
        let (mut program, mut diagnostics) = (Program::default(), Diagnostics::default());
        let entry_point = self.text(self.entry_point).to_owned();
        let Checker { unit, tokens, tree, resources, .. } = *self;
        let parsed = Parsed { unit, tokens, tree, entry_point: &entry_point, resources };
        let mut checker = Checker::new(parsed, self.config, &mut program, self.names, &mut diagnostics);
        checker.channels = Channels { kinds, uses: Some(Vec::new()) };
        checker.unit();
        let uses = checker.channels.uses.take().unwrap_or_default();
        drop(checker);
        Trial { uses, error_count: diagnostics.error_count(), program }
    }

    fn guess_channel(&mut self, channel: usize, trial: &Trial) -> Option<ChannelKind> {
        let uses: Vec<Use> = trial.uses.iter().filter(|each| each.0 == channel).map(|each| each.1).collect();
        let mut coordinates = Vec::new();
        for each in &uses {
            match *each {
                Use::As(kind) => return Some(kind),
                Use::At(coordinate) => coordinates.push(coordinate),
                Use::Measured => {}
            }
        }
        if uses.contains(&Use::Measured) {
            let mut kinds = self.config.channels;
            kinds[channel] = Some(ChannelKind::Volume);
            match self.try_channels(kinds).error_count.cmp(&trial.error_count) {
                std::cmp::Ordering::Less => return Some(ChannelKind::Volume),
                std::cmp::Ordering::Greater if !coordinates.is_empty() => return Some(ChannelKind::Cube),
                _ => {}
            }
        }
        (!coordinates.is_empty()).then(|| Leanings::new(&trial.program).kind(&coordinates))
    }

    /// On trial, makes each channel among a call's arguments what the call asks for.
    pub(in crate::check) fn note_channels(&mut self, callee: Name, arguments: &[ExprId]) {
        if self.channels.uses.is_none() {
            return;
        }
        for (index, &argument) in arguments.iter().enumerate() {
            let Some(channel) = self.unknown_channel(argument) else { continue };
            let Some(found) =
                self.parameter_use(callee, arguments, index).or_else(|| self.lookup_use(callee, arguments))
            else {
                continue;
            };
            self.program.exprs[argument].ty = sampler(match found {
                Use::As(kind) => kind,
                Use::At(_) => ChannelKind::Cube,
                Use::Measured => ChannelKind::Flat,
            });
            self.channels.uses.get_or_insert_default().push((channel, found));
        }
    }

    fn unknown_channel(&self, argument: ExprId) -> Option<usize> {
        let ExprKind::Variable(variable) = self.program.exprs[argument].kind else { return None };
        let name = self.program.variables[variable].name?;
        let is_provided = matches!(self.built_ins.get(&name), Some(super::Symbol::Variable(own)) if *own == variable);
        channel_number(self.text(name)).filter(|channel| is_provided && self.channels.kinds[*channel].is_none())
    }

    /// For a function of the source. Of its overloads that take the other arguments, one for 2D goes first.
    fn parameter_use(&self, callee: Name, arguments: &[ExprId], index: usize) -> Option<Use> {
        let program = &self.program;
        let takes = |(&parameter, &argument): (&VariableId, &ExprId)| {
            let (wanted, given) = (program.variables[parameter].ty, program.ty(argument));
            wanted == given || wanted.image().is_some() && given.image().is_some()
        };
        let overloads = self.overloads.get(&callee)?.iter().map(|&function| &program.functions[function].parameters);
        let fitting = overloads.filter(|each| each.len() == arguments.len() && each.iter().zip(arguments).all(takes));
        fitting.filter_map(|each| kind_of(program.variables[each[index]].ty.image()?.dim)).min().map(Use::As)
    }

    fn lookup_use(&self, callee: Name, arguments: &[ExprId]) -> Option<Use> {
        let Form::Image(form) = BuiltinId::named(self.text(callee)).next()?.row().form else { return None };
        if form.access == Access::Size {
            return Some(Use::Measured);
        }
        if let Some(dim) = form.dim {
            return kind_of(dim).map(Use::As);
        }
        let coordinate = *arguments.get(1)?;
        let axes = self.program.ty(coordinate).numeric()?.rows - u8::from(form.has(Options::PROJ));
        match axes {
            2 => Some(Use::As(ChannelKind::Flat)),
            // Both 2D and a volume take a projection of four components.
            3 if form.has(Options::PROJ) => None,
            3 if form.access == Access::Fetch || form.has(Options::OFFSET) => Some(Use::As(ChannelKind::Volume)),
            3 => Some(Use::At(coordinate)),
            _ => None,
        }
    }
}
