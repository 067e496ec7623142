//! What every request passes through: Host and Origin, token, scope, limits, then its handler.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use quern_core::{Caller, Error, ErrorCode, Request};

use crate::access::{auth_of, origin};
use crate::app::App;
use crate::call::Call;
use crate::reply::{Failure, Reply};
use crate::route::{Access, Route};
use crate::{mcp, routes};

const CORRELATION_ID: HeaderName = HeaderName::from_static("x-correlation-id");
const LONGEST_CORRELATION_ID: usize = 128;
/// For replies that set no policy of their own.
const CONTENT_POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// Serves one path.
struct Dispatcher {
    app: Arc<App>,
    /// One for each method.
    routes: Vec<Route>,
}

/// What is learnt about a request on its way in and is needed again on its way out.
#[derive(Default)]
struct RequestNotes {
    caller: Option<String>,
    correlation_id: Option<String>,
    foreign_origin: Option<HeaderValue>,
}

pub(crate) fn router(app: &Arc<App>) -> Router {
    let mut by_path: BTreeMap<&str, Vec<Route>> = BTreeMap::new();
    for route in routes::all().into_iter().chain(mcp::routes(app)) {
        // The router cannot match `{name}:verb`, so the handler of `{name}` tells the two apart.
        if !route.operation.path.contains("}:") {
            by_path.entry(route.operation.path).or_default().push(route);
        }
    }
    let handler = |routes| {
        let dispatcher = Arc::new(Dispatcher { app: app.clone(), routes });
        axum::routing::any(move |request: axum::extract::Request| dispatcher.clone().respond(request))
    };
    let router = Router::new().fallback_service(handler(Vec::new()));
    by_path.into_iter().fold(router, |router, (path, routes)| router.route(path, handler(routes)))
}

impl Dispatcher {
    async fn respond(self: Arc<Self>, request: axum::extract::Request) -> Response {
        let started = Instant::now();
        let (head, body) = request.into_parts();
        let method = if head.method == Method::HEAD { Method::GET } else { head.method.clone() };
        let route = self.routes.iter().find(|route| route.operation.method == method);
        let mut notes = RequestNotes::default();
        let reply = match route {
            Some(route) => self.admit_and_run(route, head, body, &mut notes).await,
            None => self.without_route(&head, &mut notes),
        };
        let mut response = reply.unwrap_or_else(IntoResponse::into_response);
        let (method, path) =
            route.map_or(("other", "other"), |it| (it.operation.method.as_str(), it.operation.path));
        let (status, took) = (response.status().as_u16(), started.elapsed());
        self.app.metrics.count_request(method, path, status, took);
        log(method, path, status, took, &notes);
        add_headers(response.headers_mut(), notes);
        response
    }

    async fn admit_and_run(
        &self,
        route: &Route,
        mut head: Parts,
        body: Body,
        notes: &mut RequestNotes,
    ) -> Reply<Response> {
        let access = route.operation.access;
        let service = self.app.quern.service();
        let (auth, limits) = (auth_of(&service.settings), &service.settings.limits);
        notes.foreign_origin = origin::check(&head, auth, access == Access::Public)?;
        let caller = match access {
            Access::Public => Caller { name: String::new(), scopes: Vec::new(), datasets: Some(Vec::new()) },
            Access::AnyCaller | Access::Needs(_) => self.app.gate.identify(&head.headers, auth).await?,
        };
        let mut request = Request { cancel: self.app.stopped.child_token(), ..Request::new(caller) };
        if let Some(id) = correlation_id(&head.headers)? {
            request.correlation_id = id.to_owned();
        }
        notes.correlation_id = Some(request.correlation_id.clone());
        notes.caller = Some(request.caller.name.clone());
        let mut slot = None;
        if let Access::Needs(scope) = access {
            request.caller.require(scope)?;
        }
        // Public routes and `/metrics` must answer when the server is at its busiest.
        if access != Access::Public && route.operation.path != "/metrics" {
            if let Some(per_minute) = limits.requests_per_minute {
                self.app.admission.spend(&request.caller.name, per_minute, Instant::now())?;
            }
            slot = Some(self.app.admission.take_slot(limits.concurrent_requests)?);
        }
        drop(service);
        let path_values = path_values(&mut head).await?;
        let on_hang_up = request.cancel.clone().drop_guard();
        let memory = request.memory.clone();
        let snapshot = self.app.quern.snapshot();
        let call = Call {
            service: snapshot.asker.service.clone(),
            asker: snapshot.asker.clone(),
            tools: snapshot.tools.clone(),
            harmonizer: snapshot.harmonizer.clone(),
            request,
            head,
            app: self.app.clone(),
            slot,
            path_values,
            unread_body: body.into(),
        };
        // On a task of its own, a handler whose client has gone still cancels its work and records it.
        let reply = tokio::spawn((route.handler)(call)).await;
        on_hang_up.disarm();
        let response = reply.map_err(|_| Error::internal("the request's handler panicked"))??;
        Ok(crate::reply::holding(response, memory))
    }

    fn without_route(&self, head: &Parts, notes: &mut RequestNotes) -> Reply<Response> {
        let service = self.app.quern.service();
        notes.foreign_origin = origin::check(head, auth_of(&service.settings), true)?;
        if self.routes.is_empty() {
            let error = Error::new(ErrorCode::NotFound, "there is no such route");
            return Err(error.with_hint("/docs lists them").into());
        }
        let methods: Vec<_> = self.routes.iter().map(|route| route.operation.method.as_str()).collect();
        let methods = methods.join(", ");
        let mut response = if head.method == Method::OPTIONS && notes.foreign_origin.is_some() {
            StatusCode::NO_CONTENT.into_response()
        } else {
            let error = Error::invalid(format!("this route does not take {}", head.method));
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, error.with_hint(format!("use {methods}")))
                .into_response()
        };
        let methods = HeaderValue::from_str(&methods).map_err(Error::internal)?;
        let headers = response.headers_mut();
        let asked = head.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS);
        if let Some(asked) = asked.filter(|_| notes.foreign_origin.is_some()) {
            headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, asked.clone());
        }
        headers.insert(header::ACCESS_CONTROL_ALLOW_METHODS, methods.clone());
        headers.insert(header::ALLOW, methods);
        Ok(response)
    }
}

async fn path_values(head: &mut Parts) -> Reply<Vec<(String, String)>> {
    let not_text = || Error::invalid("the path is not UTF-8 text").with_hint("check its encoding");
    let values = RawPathParams::from_request_parts(head, &()).await.map_err(|_| not_text())?;
    if values.iter().any(|(_, value)| value.contains('\0')) {
        return Err(not_text().into());
    }
    Ok(values.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
}

fn correlation_id(headers: &HeaderMap) -> Reply<Option<&str>> {
    match headers.get(CORRELATION_ID).filter(|id| !id.is_empty()).map(HeaderValue::to_str) {
        None => Ok(None),
        Some(Ok(id)) if id.len() <= LONGEST_CORRELATION_ID => Ok(Some(id)),
        Some(_) => Err(Error::invalid("X-Correlation-Id cannot be used")
            .with_hint(format!("send at most {LONGEST_CORRELATION_ID} ASCII characters"))
            .into()),
    }
}

/// The route's pattern is logged and not its address, which may hold a user's text.
fn log(method: &str, route: &str, status: u16, took: Duration, notes: &RequestNotes) {
    let (caller, correlation_id) = (notes.caller.as_deref(), notes.correlation_id.as_deref());
    let ms = took.as_micros() as f64 / 1000.0;
    match status {
        500.. => tracing::warn!(method, route, status, ms, caller, correlation_id, "request"),
        400.. => tracing::info!(method, route, status, ms, caller, correlation_id, "request"),
        _ => tracing::debug!(method, route, status, ms, caller, correlation_id, "request"),
    }
}

fn add_headers(headers: &mut HeaderMap, notes: RequestNotes) {
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(CONTENT_POLICY));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    if let Some(id) = notes.correlation_id.and_then(|id| HeaderValue::try_from(id).ok()) {
        headers.insert(CORRELATION_ID, id);
    }
    if let Some(origin) = notes.foreign_origin {
        let exposed = "mcp-session-id, x-correlation-id, retry-after, content-disposition";
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(exposed));
        headers.insert(header::VARY, HeaderValue::from_static("origin"));
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use futures::StreamExt;
    use quern_config::Project;
    use quern_runtime::Quern;
    use quern_testkit::ScratchProject;
    use tower::ServiceExt;

    use super::*;

    const FORM: &[u8] =
        b"--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"yields.csv\"\r\n\r\n\
        plot,yield\n1,2.5\n\r\n--b--\r\n";

    #[tokio::test(flavor = "multi_thread")]
    async fn an_upload_is_taken_wherever_its_body_pauses() {
        let project = ScratchProject::with_config("version: 1\ninclude: [trials.yaml]\n");
        project.write("trials.yaml", include_str!("../../../config/catalogs/field_trials.yaml"));
        let app = App::new(Quern::open(Project::new(project.root())).await.unwrap(), true);
        for pause in 0..FORM.len() {
            let (first, rest) = FORM.split_at(pause);
            let late = async move {
                tokio::task::yield_now().await;
                Ok::<_, Infallible>(rest)
            };
            let pieces = futures::stream::iter([Ok(first)]).chain(futures::stream::once(late));
            let request = axum::extract::Request::post("/uploads")
                .header(header::HOST, "localhost")
                .header(header::CONTENT_TYPE, "multipart/form-data; boundary=b");
            let request = request.body(Body::from_stream(pieces)).unwrap();
            let (head, body) = router(&app).oneshot(request).await.unwrap().into_parts();
            let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
            assert!(head.status.is_success(), "with a pause after {pause} bytes: {body:?}");
        }
    }
}
