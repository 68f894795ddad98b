//! A reducer with the judge of a fact.

use triptych_scene::Scene;

use crate::judge::{Evidence, Judge};
use crate::{Decoded, Fact, Observed, Reducer, Trial};

pub struct Reduction {
    reducer: Reducer,
    judge: Judge,
    /// That of the best scene. `None` until the fact is known to hold at the start.
    evidence: Option<Evidence>,
    /// What the caller has been asked about.
    asked: Option<(Scene, Evidence)>,
    trials: u32,
}

pub enum Step {
    /// A candidate was refused.
    Refused,
    /// There is a new best scene.
    Kept,
    /// Only the caller can tell whether the fact holds. It says so with [`Reduction::answer`].
    Ask(Box<Trial>),
    Done,
}

impl Reduction {
    /// The scene's view has the size, the moment and the pixel.
    pub fn new(mut scene: Scene, fact: Fact, decoded: Decoded) -> Reduction {
        // These refer to the code that is about to go.
        scene.pinned = None;
        scene.view.highlights.clear();
        scene.view.drawn_id = None;
        scene.view.step = None;
        let reducer = Reducer::new(scene, Observed::default());
        Reduction { reducer, judge: Judge::new(fact, decoded), evidence: None, asked: None, trials: 0 }
    }

    /// The smallest scene for which the fact has held, or else the original.
    pub fn best(&self) -> &Scene {
        self.reducer.best()
    }

    /// How many scenes have been judged.
    pub fn trials(&self) -> u32 {
        self.trials
    }

    /// The kinds of undefined behaviour, NaN and infinity that the pixel of the best scene meets. The original has them
    /// all, because no other is let in.
    pub fn faults(&self) -> &[String] {
        self.evidence.as_ref().map_or(&[], |evidence| &evidence.faults)
    }

    /// Judges one scene, of which the first is the original. Fails, with the reason, if the fact does not hold for that.
    pub fn step(&mut self) -> Result<Step, String> {
        let examined = match &self.evidence {
            None => Some(self.judge.examine_original(self.best().clone())?),
            Some(best) => {
                let Some(candidate) = self.reducer.candidate() else { return Ok(Step::Done) };
                self.judge.examine(&candidate, Some(best)).ok().map(|evidence| (candidate, evidence))
            }
        };
        self.trials += 1;
        let Some((scene, mut evidence)) = examined else { return Ok(Step::Refused) };
        let trial = evidence.trial.take();
        self.asked = Some((scene, evidence));
        trial.map_or_else(|| self.answer(true), |trial| Ok(Step::Ask(trial)))
    }

    /// Follows [`Step::Ask`]. Fails as [`Self::step`] does.
    pub fn answer(&mut self, holds: bool) -> Result<Step, String> {
        let Some((scene, mut evidence)) = self.asked.take().filter(|_| holds) else {
            return if self.evidence.is_some() { Ok(Step::Refused) } else { Err(self.judge.denial(self.best())) };
        };
        let observed = std::mem::take(&mut evidence.observed);
        match self.evidence.replace(evidence) {
            Some(_) => self.reducer.keep(scene, observed),
            None => self.reducer = Reducer::new(scene, observed),
        }
        Ok(Step::Kept)
    }
}
