//! What `/metrics` reports. Labels hold declared names only, so that callers cannot multiply series.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};
use quern_core::wording::as_text;
use quern_core::{Answer, Error, Result, StepKind};
use quern_runtime::Health;
use quern_tools::ToolReply;

type Labels = Vec<(&'static str, String)>;
type Histograms = Family<Labels, Histogram, fn() -> Histogram>;

const SECONDS: [f64; 12] = [0.001, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 60.0, 600.0];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    request_seconds: Histograms,
    answers: Family<Labels, Counter>,
    checks: Family<Labels, Counter>,
    model_tokens: Family<Labels, Counter>,
    tool_calls: Family<Labels, Counter>,
    running: Gauge,
    generation: Gauge,
    reload_rejected: Gauge,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut registry = Registry::with_prefix("quern");
        let requests = registered(&mut registry, "http_requests", "Requests by route and status");
        let request_seconds = Histograms::new_with_constructor(|| Histogram::new(SECONDS));
        registry.register("http_request_seconds", "Time to the reply's headers", request_seconds.clone());
        Self {
            requests,
            request_seconds,
            answers: registered(&mut registry, "answers", "Answers of /query and /sql by status"),
            checks: registered(&mut registry, "checks", "Checks on those answers by outcome"),
            model_tokens: registered(&mut registry, "model_tokens", "Tokens that those answers used"),
            tool_calls: registered(&mut registry, "tool_calls", "Tool calls by outcome"),
            running: registered(&mut registry, "running_requests", "Requests that count against the limit"),
            generation: registered(&mut registry, "generation", "Rises with each applied reload"),
            reload_rejected: registered(
                &mut registry,
                "reload_rejected",
                "1 while the last reload stands rejected",
            ),
            registry,
        }
    }

    pub(crate) fn count_request(&self, method: &str, route: &str, status: u16, took: Duration) {
        let mut labels = vec![("method", method.to_owned()), ("route", route.to_owned())];
        self.request_seconds.get_or_create(&labels).observe(took.as_secs_f64());
        labels.push(("status", status.to_string()));
        self.requests.get_or_create(&labels).inc();
    }

    pub(crate) fn count_answer(&self, answer: &Answer) {
        let status = as_text(&serde_json::json!(answer.status));
        self.answers.get_or_create(&vec![("status", status)]).inc();
        for check in &answer.checks {
            let labels = vec![("name", check.name.to_string()), ("outcome", check.outcome.to_string())];
            self.checks.get_or_create(&labels).inc();
        }
        for step in answer.trace.steps.iter().filter(|step| step.kind == StepKind::Model) {
            for (direction, field) in [("input", "input_tokens"), ("output", "output_tokens")] {
                let tokens = step.detail.get(field).and_then(serde_json::Value::as_u64).unwrap_or(0);
                self.model_tokens.get_or_create(&vec![("direction", direction.to_owned())]).inc_by(tokens);
            }
        }
    }

    pub(crate) fn count_tool_call(&self, reply: &ToolReply) {
        let tool = reply.tool.as_ref().map_or("unknown", |tool| &tool.name);
        let outcome = if reply.error().is_none() { "success" } else { "failure" };
        let labels = vec![("tool", tool.to_owned()), ("outcome", outcome.to_owned())];
        self.tool_calls.get_or_create(&labels).inc();
    }

    pub(crate) fn render(&self, running: usize, health: &Health) -> Result<String> {
        self.running.set(running as i64);
        self.generation.set(health.generation as i64);
        self.reload_rejected.set(health.reload_error.is_some().into());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map_err(Error::internal)?;
        Ok(text)
    }
}

fn registered<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

/// The older text format names a counter by its samples, which end in `_total`.
pub(crate) fn as_plain_text(open_metrics: &str) -> String {
    let counters =
        open_metrics.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"));
    counters.fold(open_metrics.replace("# EOF\n", ""), |text, name| {
        text.replace(&format!(" {name} "), &format!(" {name}_total "))
    })
}
