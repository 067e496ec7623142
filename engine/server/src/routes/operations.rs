//! The state of the server itself.

use axum::response::Response;
use quern_config::Problem;
use quern_core::{Caller, Error, ErrorCode, Scope};
use quern_host::PluginInfo;
use quern_runtime::Health;
use schemars::JsonSchema;
use serde::Serialize;

use crate::access::auth_of;
use crate::call::Call;
use crate::reply::{self, Reply};
use crate::route::{Access, Route};

const METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const PLAIN: &str = "text/plain; version=0.0.4; charset=utf-8";

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/health", Access::Public, "Whether the server is up, and how its last reload went")
            .json(health),
        Route::get(
            "/.well-known/oauth-protected-resource",
            Access::Public,
            "Who issues this server's tokens",
        )
        .json(token_issuer),
        Route::get("/me", Access::AnyCaller, "The caller's name, scopes and datasets").json(me),
        Route::get("/status", Scope::Admin, "The version, the reload state and what was skipped")
            .json(status),
        Route::get("/plugins", Scope::Admin, "The loaded plugins and their grants").json(plugins),
        Route::get("/metrics", Scope::Admin, "Metrics for Prometheus").raw(&[PLAIN, METRICS], metrics),
    ]
}

/// Mistakes and warnings quote the project's files, which cover every dataset.
fn is_admin_of_all(caller: &Caller) -> bool {
    caller.has(Scope::Admin) && caller.datasets.is_none()
}

async fn health(call: Call) -> Reply<Health> {
    let mut health = call.app.quern.health();
    let auth = auth_of(&call.service.settings);
    if let Some(error) = &mut health.reload_error
        && !call.app.gate.identify(&call.head.headers, auth).await.as_ref().is_ok_and(is_admin_of_all)
    {
        "the last reload was rejected; an admin of every dataset can see why".clone_into(error);
    }
    Ok(health)
}

/// The document of RFC 9728, from which an MCP client learns where to sign in.
#[derive(Serialize, JsonSchema)]
struct ProtectedResource {
    resource: String,
    authorization_servers: [String; 1],
    scopes_supported: [String; 1],
}

async fn token_issuer(call: Call) -> Reply<ProtectedResource> {
    let oidc = auth_of(&call.service.settings).oidc.as_ref();
    let oidc = oidc.ok_or_else(|| Error::new(ErrorCode::NotFound, "this server has no `auth.oidc`"))?;
    let scheme = if call.header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
    Ok(ProtectedResource {
        resource: format!("{scheme}://{}", call.header("host").unwrap_or_default()),
        authorization_servers: [oidc.issuer.clone()],
        scopes_supported: [format!("{}query", oidc.scope_prefix)],
    })
}

#[derive(Serialize, JsonSchema)]
struct Identity {
    name: String,
    scopes: Vec<Scope>,
    datasets: Vec<String>,
}

async fn me(call: Call) -> Reply<Identity> {
    let caller = &call.request.caller;
    let scopes = [Scope::Query, Scope::Upload, Scope::Admin];
    Ok(Identity {
        name: caller.name.clone(),
        scopes: scopes.into_iter().filter(|scope| caller.has(*scope)).collect(),
        datasets: call.service.dataset_names(caller).into_iter().map(str::to_owned).collect(),
    })
}

#[derive(Serialize, JsonSchema)]
struct ServerStatus {
    version: &'static str,
    #[serde(flatten)]
    health: Health,
    /// Such as tools that were skipped.
    warnings: Vec<Problem>,
}

async fn status(call: Call) -> Reply<ServerStatus> {
    require_admin_of_all(&call)?;
    let warnings = call.app.quern.warnings();
    Ok(ServerStatus { version: env!("CARGO_PKG_VERSION"), health: call.app.quern.health(), warnings })
}

#[derive(Serialize, JsonSchema)]
struct LoadedPlugins {
    plugins: Vec<PluginInfo>,
}

async fn plugins(call: Call) -> Reply<LoadedPlugins> {
    require_admin_of_all(&call)?;
    Ok(LoadedPlugins { plugins: call.service.loaded_plugins(&call.request.caller)? })
}

async fn metrics(call: Call) -> Reply<Response> {
    require_admin_of_all(&call)?;
    let text = call.app.metrics.render(call.app.admission.running(), &call.app.quern.health())?;
    let takes_openmetrics = call.header("accept").is_some_and(|accept| accept.contains("openmetrics"));
    Ok(match takes_openmetrics {
        true => reply::content(METRICS, text),
        false => reply::content(PLAIN, crate::metrics::as_plain_text(&text)),
    })
}

fn require_admin_of_all(call: &Call) -> Reply<()> {
    if is_admin_of_all(&call.request.caller) {
        return Ok(());
    }
    let error = Error::new(ErrorCode::Forbidden, "this covers every dataset");
    Err(error.with_hint("use an admin token whose datasets are [\"*\"]").into())
}
