//! What to ask of a dataset, and what to declare for it, out of its own names.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Answer, Request, Result, ResultColumn, Status, TableRef, blocking};
use quern_planner::{Ground, Proposed, proposals, suggestions};

use super::Planner;
use super::view::Focus;

const MOST_SUGGESTED: usize = 12;
/// As many as a view is sure to hold.
const TABLES_AT_ONCE: usize = 40;

impl Planner<'_> {
    pub(crate) async fn suggest(&self, most: usize, request: &Request) -> Result<Vec<String>> {
        let schema = Arc::unwrap_or_clone(self.view(Focus::Question("", None), request).await?.schema);
        let (languages, weights, least) = (self.languages.clone(), self.weights.clone(), self.answer_from);
        let today = self.dataset.todays().await[0];
        blocking(move || {
            let ground =
                Ground { schema: &schema.with_roles(), languages: &languages, weights: &weights, today };
            Ok(suggestions(ground, least, most))
        })
        .await
    }

    /// The reply to "What can I ask?".
    pub(crate) async fn help(&self, request: &Request) -> Result<Answer> {
        let questions = self.suggest(MOST_SUGGESTED, request).await?;
        let (dataset, tables) = (self.dataset, self.dataset.tables().await.tables);
        let listed = |title: &str, names: Vec<&String>| {
            let more = if names.len() > MOST_SUGGESTED {
                format!(" and {} more", names.len() - MOST_SUGGESTED)
            } else {
                String::new()
            };
            (!names.is_empty())
                .then(|| format!("{title}: {}{more}.", names.iter().take(MOST_SUGGESTED).join(", ")))
        };
        let parts = [
            dataset.settings().description.clone(),
            listed("Tables", tables.iter().map(|name| &name.table).collect()),
            listed("Metrics", dataset.metrics().keys().collect()),
            listed("Terms", dataset.terms().keys().collect()),
            questions.first().map(|first| format!("Ask in those words, as in \"{first}\".")),
        ];
        Ok(Answer {
            columns: vec![ResultColumn { name: "question".to_owned(), type_name: "VARCHAR".to_owned() }],
            rows: questions.into_iter().map(|question| vec![question.into()]).collect(),
            confidence: 1.0,
            ..Answer::new(Status::Answered, parts.into_iter().flatten().join(" "))
        })
    }

    /// Labels, dates and metrics for these tables, each with its evidence.
    pub async fn propose(
        &self,
        tables: &[TableRef],
        request: &Request,
    ) -> Result<Vec<(TableRef, Proposed, String)>> {
        let mut all = Vec::new();
        for some in tables.chunks(TABLES_AT_ONCE) {
            let view = self.view(Focus::Question(&some.iter().join(" "), None), request).await?;
            let found = proposals(&view.schema, self.languages).into_iter();
            let named = found.map(|it| (view.schema.tables[it.table].name.clone(), it.proposed, it.evidence));
            all.extend(named.filter(|(table, ..)| some.contains(table)));
        }
        Ok(all)
    }
}
