//! One conversation with Quern, held as a user would hold it.

use quern_ask::Question;
use quern_core::{Answer, Mode, Request, Status};
use quern_runtime::Quern;
use tokio_util::sync::CancellationToken;

use crate::suite::Case;

#[derive(Clone, Copy)]
pub(crate) struct Manner<'a> {
    pub(crate) quern: &'a Quern,
    pub(crate) mode: Mode,
    pub(crate) learn: bool,
    pub(crate) cancel: &'a CancellationToken,
}

pub(crate) struct Session<'a> {
    manner: Manner<'a>,
    dataset: Option<String>,
    id: Option<String>,
}

impl<'a> Session<'a> {
    /// Asks a case's earlier turns and then its question, in a new session.
    pub(crate) async fn asking(case: &Case, manner: Manner<'a>) -> (Self, Answer) {
        let dataset = case.dataset.clone().filter(|_| !case.expected.is_routed);
        let mut session = Self { manner, dataset, id: None };
        for earlier in &case.after {
            session.say(earlier).await;
        }
        let answer = session.say(&case.question).await;
        (session, answer)
    }

    pub(crate) async fn say(&mut self, text: &str) -> Answer {
        let Manner { quern, mode, learn, cancel } = self.manner;
        let (dataset, session_id) = (self.dataset.clone(), self.id.clone());
        let question = Question { dataset, session_id, mode, ..Question::new(text) };
        let request = Request { cancel: cancel.child_token(), ..Request::local() };
        let answer = match learn {
            true => quern.asker().ask(question, &request).await,
            false => quern.asker().ask_without_learning(question, &request).await,
        };
        // Any later turn may be a pick, which would be remembered and answer other cases.
        self.manner.learn &= answer.status != Status::NeedsClarification;
        self.id.clone_from(&answer.session_id);
        answer
    }
}
