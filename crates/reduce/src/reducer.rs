//! The search: which change to try next.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use triptych_scene::{Pass, Scene, Shader};

use crate::rules::{FINISH, Grain, ROUND, Rule};
use crate::{Observed, glsl, module, scene};

/// Groups of this many changes or fewer are not worth halving, so their changes are then tried singly.
const SMALL_GROUP: usize = 4;

/// Offers ever smaller scenes. The fact is taken to hold for the one that it starts with.
pub struct Reducer {
    best: Scene,
    observed: Observed,
    cursor: Cursor,
    is_finishing: bool,
    has_round_gained: bool,
    /// The shader that was read last from the best scene, with its number.
    source: Option<(usize, Source)>,
    /// What the rule at the cursor offers for the best scene.
    offer: Option<Offer>,
    /// The hashes of the files that have been offered.
    tried: FxHashSet<u64>,
}

#[derive(Default)]
struct Cursor {
    rule: usize,
    shader: usize,
    /// How many changes are tried at once. `None` before the rule's first trial.
    group: Option<usize>,
    /// How many changes, from the last, have been tried in groups of that size. Going backwards removes the uses of a
    /// name before its declaration.
    tried: usize,
    /// How many of those the latest candidate has.
    pending: usize,
}

enum Source {
    Glsl(Box<glsl::Source>),
    Module(Box<module::Source>),
    Unreadable,
}

enum Offer {
    Scenes(Vec<Scene>),
    Edits(Vec<glsl::Edit>, Grain),
    Changes(Vec<module::Change>, Grain),
}

impl Offer {
    const NOTHING: Offer = Offer::Scenes(Vec::new());

    fn count_and_grain(&self) -> (usize, Grain) {
        match self {
            Offer::Scenes(scenes) => (scenes.len(), Grain::Singly),
            Offer::Edits(edits, grain) => (edits.len(), *grain),
            Offer::Changes(changes, grain) => (changes.len(), *grain),
        }
    }
}

impl Cursor {
    /// The changes to try next, out of `count`. `None` once each has been tried by itself.
    fn next_group(&mut self, count: usize, grain: Grain) -> Option<Range<usize>> {
        let group = self.group.get_or_insert(if grain == Grain::Together { count } else { 1 });
        if self.tried >= count {
            if *group <= 1 || count == 0 {
                return None;
            }
            let last = count.min(*group);
            *group = if last <= SMALL_GROUP { 1 } else { last.div_ceil(2) };
            self.tried = 0;
        }
        let end = count - self.tried;
        self.pending = end.min(*group);
        self.tried += self.pending;
        Some(end - self.pending..end)
    }
}

impl Reducer {
    pub fn new(scene: Scene, observed: Observed) -> Reducer {
        Reducer {
            tried: FxHashSet::from_iter([FxBuildHasher.hash_one(&scene.files)]),
            best: scene,
            observed,
            cursor: Cursor::default(),
            is_finishing: false,
            has_round_gained: false,
            source: None,
            offer: None,
        }
    }

    /// The smallest scene that has been kept.
    pub fn best(&self) -> &Scene {
        &self.best
    }

    /// The next scene to judge, or `None` at the end. One that is not given to [`Self::keep`] counts as refused.
    pub fn candidate(&mut self) -> Option<Scene> {
        loop {
            let offer = match self.offer.take() {
                Some(offer) => offer,
                None => self.make_offer()?,
            };
            let (count, grain) = offer.count_and_grain();
            let Some(group) = self.cursor.next_group(count, grain) else {
                self.advance();
                continue;
            };
            let candidate = self.apply(&offer, group);
            self.offer = Some(offer);
            if candidate.is_some() {
                return candidate;
            }
        }
    }

    /// Takes the latest candidate as the best scene.
    pub fn keep(&mut self, candidate: Scene, observed: Observed) {
        self.best = candidate;
        self.observed = observed;
        self.has_round_gained = true;
        // Its changes are no longer on offer, so others have come to their place.
        self.cursor.tried -= std::mem::take(&mut self.cursor.pending);
        self.source = None;
        self.offer = None;
    }

    fn rule(&self) -> Option<Rule> {
        if self.is_finishing { FINISH } else { ROUND }.get(self.cursor.rule).copied()
    }

    /// Goes to the next shader, rule or round.
    fn advance(&mut self) {
        let Cursor { rule, shader, .. } = self.cursor;
        let is_for_shaders = !matches!(self.rule(), Some(Rule::Scene(_)));
        if is_for_shaders && shader + 1 < scene::shaders(&self.best).count() {
            self.cursor = Cursor { rule, shader: shader + 1, ..Cursor::default() };
        } else if self.is_finishing || rule + 1 < ROUND.len() {
            self.cursor = Cursor { rule: rule + 1, ..Cursor::default() };
        } else {
            self.is_finishing = !std::mem::take(&mut self.has_round_gained);
            self.cursor = Cursor::default();
        }
    }

    /// `None` after the last rule.
    fn make_offer(&mut self) -> Option<Offer> {
        Some(match self.rule()? {
            Rule::Scene(rule) => Offer::Scenes(rule(&self.best)),
            Rule::Glsl(rule, grain) => match self.source() {
                Source::Glsl(source) => Offer::Edits(glsl::in_order(rule(source)), grain),
                _ => Offer::NOTHING,
            },
            Rule::Module(rule, grain) => match self.source() {
                Source::Module(source) => Offer::Changes(rule(source), grain),
                _ => Offer::NOTHING,
            },
        })
    }

    fn source(&mut self) -> &Source {
        let number = self.cursor.shader;
        self.source.take_if(|known| known.0 != number);
        let read = || match scene::shaders(&self.best).nth(number) {
            Some((pass, shader)) => Source::read(&self.best, pass, shader, &self.observed),
            None => Source::Unreadable,
        };
        &self.source.get_or_insert_with(|| (number, read())).1
    }

    /// `None` if the changes give no scene, or one that has been tried.
    fn apply(&mut self, offer: &Offer, group: Range<usize>) -> Option<Scene> {
        let (index, file) = match (offer, self.source.as_ref().map(|known| &known.1)) {
            (Offer::Scenes(scenes), _) => return scenes.get(group.start).cloned(),
            (Offer::Edits(edits, _), Some(Source::Glsl(source))) => source.edited(&edits[group])?,
            (Offer::Changes(changes, _), Some(Source::Module(source))) => source.changed(&changes[group])?,
            _ => return None,
        };
        let mut candidate = self.best.clone();
        *candidate.files.get_mut(index as usize)? = file;
        candidate.follow_sections();
        self.tried.insert(FxBuildHasher.hash_one(&candidate.files)).then_some(candidate)
    }
}

impl Source {
    fn read(scene: &Scene, pass: &Pass, shader: Shader, observed: &Observed) -> Source {
        let program = scene.program_of(pass, shader);
        let values = observed.in_file(program.shader.file);
        if scene::is_glsl(program.main()) {
            return Source::Glsl(Box::new(glsl::Source::read(
                program,
                &scene.files[shader.file as usize].text,
                values,
            )));
        }
        module::Source::read(&program, values).map_or(Source::Unreadable, |source| Source::Module(Box::new(source)))
    }
}
