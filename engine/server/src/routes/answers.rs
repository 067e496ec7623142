//! Questions, SQL, and what they leave behind: traces and results.

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header;
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Response, Sse};
use quern_ask::Question;
use quern_core::{Answer, Error, Scope, Tracer};
use quern_service::{Destination, Explanation, ExportFormat, Page, SqlRequest, TraceSummary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_util::io::ReaderStream;

use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::Route;

const EVENTS: &str = "text/event-stream";
const CSV: &str = "text/csv; charset=utf-8";
const JSON_LINES: &str = "application/x-ndjson";
const PARQUET: &str = "application/vnd.apache.parquet";
const FILE_CHUNK_BYTES: usize = 256 * 1024;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::post("/query", Scope::Query, "Answer a question, with progress if events are accepted")
            .body::<Question>()
            .reply::<Answer>()
            .raw(&[EVENTS], query),
        Route::post(
            "/sql",
            Scope::Query,
            "Run one read-only statement, with progress if events are accepted",
        )
        .body::<SqlRequest>()
        .reply::<Answer>()
        .raw(&[EVENTS], sql),
        Route::post("/sql/explain", Scope::Query, "Show how a statement would be split between the stores")
            .body::<SqlRequest>()
            .json(explain),
        Route::get("/traces", Scope::Query, "The caller's latest questions and queries")
            .query::<HistoryQuery>()
            .json(history),
        Route::get("/traces/{id}", Scope::Query, "A stored answer, with its trace").json(trace),
        Route::get("/results/{trace_id}", Scope::Query, "The whole of a result, by pages or as a file")
            .query::<ResultsQuery>()
            .reply::<Page>()
            .raw(&[CSV, JSON_LINES, PARQUET], results),
    ]
}

enum AnswerRequest {
    Question(Question),
    Sql(SqlRequest),
}

impl AnswerRequest {
    async fn answer(self, call: &Call) -> Answer {
        let answer = match self {
            Self::Question(question) => call.asker.ask(question, &call.request).await,
            Self::Sql(sql) => call.service.sql(sql, &call.request).await,
        };
        call.app.metrics.count_answer(&answer);
        answer
    }

    async fn respond(self, call: Call) -> Reply<Response> {
        if call.header(header::ACCEPT).is_some_and(|accept| accept.contains(EVENTS)) {
            Ok(self.stream(call))
        } else {
            Ok(reply::answer(&self.answer(&call).await))
        }
    }

    /// Sends `started`, a `step` as each ends, and then `answer`. Hanging up cancels the work.
    fn stream(self, mut call: Call) -> Response {
        let (sender, events) = tokio::sync::mpsc::unbounded_channel();
        let _ = sender.send(event("started", &json!({ "trace_id": call.request.id })));
        // Weak, so that a tracer kept by background work cannot hold the stream open.
        let steps = sender.downgrade();
        call.request.tracer =
            Tracer::reporting_to(move |step| drop(steps.upgrade().map(|it| it.send(event("step", step)))));
        let on_hang_up = call.request.cancel.clone().drop_guard();
        tokio::spawn(async move { drop(sender.send(event("answer", &self.answer(&call).await))) });
        let stream = futures::stream::unfold((events, on_hang_up), |(mut events, on_hang_up)| async move {
            Some((Ok::<_, Infallible>(events.recv().await?), (events, on_hang_up)))
        });
        // The header stops nginx from holding the events back.
        ([("x-accel-buffering", "no")], Sse::new(stream).keep_alive(KeepAlive::default())).into_response()
    }
}

fn event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(serde_json::to_string(data).unwrap_or_default())
}

async fn query(mut call: Call) -> Reply<Response> {
    AnswerRequest::Question(call.body().await?).respond(call).await
}

async fn sql(mut call: Call) -> Reply<Response> {
    AnswerRequest::Sql(call.body().await?).respond(call).await
}

async fn explain(mut call: Call) -> Reply<Explanation> {
    let sql = call.body().await?;
    Ok(call.service.explain(sql, &call.request).await?)
}

#[derive(Deserialize, JsonSchema)]
struct HistoryQuery {
    dataset: Option<String>,
    /// The default is 50.
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct History {
    /// Newest first.
    traces: Vec<TraceSummary>,
}

async fn history(call: Call) -> Reply<History> {
    let HistoryQuery { dataset, limit } = call.query()?;
    let limit = call.within("limit", limit.unwrap_or(50), 1..=1000)?;
    let traces = call.service.history(dataset.as_deref(), limit, &call.request.caller).await?;
    Ok(History { traces })
}

async fn trace(call: Call) -> Reply<Answer> {
    Ok(call.service.trace(call.path("id"), &call.request).await?)
}

#[derive(Deserialize, JsonSchema)]
struct ResultsQuery {
    /// The `next_cursor` of the page before, or a number of rows to skip.
    cursor: Option<String>,
    /// `json` (the default) gives a page; `csv`, `jsonl` and `parquet` give every row as a file.
    format: Option<String>,
}

async fn results(call: Call) -> Reply<Response> {
    let (ResultsQuery { cursor, format }, trace_id) = (call.query()?, call.path("trace_id"));
    let Some(extension) = format.filter(|format| !["", "json"].contains(&format.as_str())) else {
        let page = call.service.results(trace_id, cursor.as_deref(), &call.request).await?;
        return Ok(reply::json(&page));
    };
    let format: ExportFormat = extension.parse()?;
    // Through a file, so that a failure halfway is a status and not a download that looks whole.
    let folder = tempfile::tempdir_in(call.app.quern.project().state_dir()).or_else(|_| tempfile::tempdir());
    let folder = folder.map_err(Error::internal)?;
    let path = folder.path().join("result");
    call.service.export_results(trace_id, format, Destination::File(path.clone()), &call.request).await?;
    let file = tokio::fs::File::open(path).await.map_err(Error::internal)?;
    let length = file.metadata().await.map_err(Error::internal)?.len();
    let media_type = match format {
        ExportFormat::Csv => CSV,
        ExportFormat::Jsonl => JSON_LINES,
        ExportFormat::Parquet => PARQUET,
    };
    let body = Body::from_stream(ReaderStream::with_capacity(file, FILE_CHUNK_BYTES));
    let download = reply::download(&format!("{trace_id}.{extension}"), media_type, body);
    Ok(([(header::CONTENT_LENGTH, length)], download).into_response())
}
