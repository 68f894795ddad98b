//! Answers to a list of questions whose length changes, such as one for each pass.

use super::{Answer, ask};
use crate::browser::Task;
use crate::model::Shared;
use gloo::timers::future::TimeoutFuture;
use std::cell::RefCell;
use std::rc::Rc;
use triptych_protocol::Question;
use yew::prelude::*;

pub struct Keyed<Q> {
    /// A new question with the same key replaces the old one, and keeps its answer until its own arrives.
    pub key: String,
    pub question: Option<Q>,
    /// It is asked only once it has stayed the same for this long.
    pub delay_ms: u32,
}

struct Asked<Q: Question> {
    key: String,
    question: Option<Q>,
    answer: Rc<RefCell<Answer<Q::Answer>>>,
    _task: Option<Task>,
}

impl<Q: Question> Asked<Q> {
    fn new(wanted: Keyed<Q>, last: Option<Shared<Q::Answer>>, refresh: UseForceUpdateHandle) -> Asked<Q> {
        let Keyed { key, question, delay_ms } = wanted;
        let value = last.filter(|_| question.is_some());
        let answer = Rc::new(RefCell::new(Answer { value, fresh: false, failure: None }));
        let task = question.clone().map(|question| {
            let answer = answer.clone();
            Task::spawn(async move {
                if delay_ms > 0 {
                    TimeoutFuture::new(delay_ms).await;
                }
                let result = ask(question).await.map(Shared::new);
                answer.replace(Answer { value: result.clone().ok(), fresh: true, failure: result.err() });
                refresh.force_update();
            })
        });
        Asked { key, question, answer, _task: task }
    }
}

/// As [`super::use_answer`], for each in turn.
#[hook]
pub fn use_answers<Q>(questions: Vec<Keyed<Q>>) -> Vec<Answer<Q::Answer>>
where
    Q: Question,
{
    let refresh = use_force_update();
    let asked = use_mut_ref(Vec::<Asked<Q>>::new);
    let mut before = asked.take();
    let mut answers = Vec::new();
    for wanted in questions {
        let old = before.iter().position(|old| old.key == wanted.key).map(|at| before.swap_remove(at));
        let present = match old {
            Some(old) if old.question == wanted.question => old,
            old => Asked::new(wanted, old.and_then(|old| old.answer.borrow().value.clone()), refresh.clone()),
        };
        answers.push(present.answer.borrow().clone());
        asked.borrow_mut().push(present);
    }
    answers
}
