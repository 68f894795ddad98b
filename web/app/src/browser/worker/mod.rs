//! Questions to the worker.

mod keyed;
mod lane;
pub mod later;
mod schedule;

pub use keyed::{Keyed, use_answers};
pub use lane::{MOST_PAINTERS, on_death};

use super::Task;
use crate::model::Shared;
use futures::future::LocalBoxFuture;
use triptych_protocol::{Question, decode, encode};
use yew::prelude::*;

/// Fails if the question kills the worker twice. Dropping the future withdraws the question.
pub async fn ask<Q: Question>(question: Q) -> Result<Q::Answer, String> {
    ask_share(question, 0).await
}

/// As [`ask`], for one of up to [`MOST_PAINTERS`] questions that are to be answered at the same time.
pub async fn ask_share<Q: Question>(question: Q, share: usize) -> Result<Q::Answer, String> {
    let request = question.to_request().and_then(|request| encode(&request)).map_err(|error| error.to_string())?;
    decode(&lane::exchange(request, Q::RANK, share).await?).map_err(|error| error.to_string())
}

pub type Asking<Q> = LocalBoxFuture<'static, Result<<Q as Question>::Answer, String>>;

/// The latest answer, which stays until the next arrives so that nothing flickers.
pub struct Answer<T> {
    pub value: Option<Shared<T>>,
    /// Whether it answers the present question.
    pub fresh: bool,
    /// Why the present question has no answer.
    pub failure: Option<String>,
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Answer<T> {
    fn clone(&self) -> Self {
        Answer { value: self.value.clone(), fresh: self.fresh, failure: self.failure.clone() }
    }
}

impl<T> Default for Answer<T> {
    fn default() -> Self {
        Answer { value: None, fresh: false, failure: None }
    }
}

impl<T> PartialEq for Answer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.fresh == other.fresh && self.failure == other.failure
    }
}

impl<T> Answer<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.as_deref()
    }
}

#[hook]
pub fn use_answer<Q>(question: Option<Q>) -> Answer<Q::Answer>
where
    Q: Question,
{
    use_answer_by(|question| Box::pin(ask(question)), question)
}

/// As [`use_answer`], with one of the functions of [`later`].
#[hook]
pub fn use_answer_by<Q>(ask: fn(Q) -> Asking<Q>, question: Option<Q>) -> Answer<Q::Answer>
where
    Q: Question,
{
    let question = Shared::from(use_memo(question, Clone::clone));
    let latest = use_state(|| None::<(Shared<Option<Q>>, Result<Shared<Q::Answer>, String>)>);
    let setter = latest.setter();
    use_effect_with(question.clone(), move |asked| {
        let asked = asked.clone();
        let task = Task::spawn(async move {
            let answer = match (*asked).clone() {
                Some(question) => Some(ask(question).await.map(Shared::new)),
                None => None,
            };
            setter.set(answer.map(|answer| (asked, answer)));
        });
        move || drop(task)
    });
    let latest = latest.as_ref().filter(|_| question.is_some());
    let fresh = latest.is_some_and(|(asked, _)| *asked == question);
    Answer {
        value: latest.and_then(|(_, answer)| answer.as_ref().ok().cloned()),
        failure: latest.filter(|_| fresh).and_then(|(_, answer)| answer.as_ref().err().cloned()),
        fresh,
    }
}
