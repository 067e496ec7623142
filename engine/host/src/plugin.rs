//! One component: compiled once, with a pool of instances, and every way a call to it can fail.

use std::sync::{Arc, OnceLock};

use futures::future::BoxFuture;
use parking_lot::Mutex;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Result};
use serde_json::{Map, Value as Json};
use sha2::{Digest, Sha256};
use wasmtime::component::{Component, InstancePre, Linker};
use wasmtime::{Store, Trap};

use crate::builtin::Builtin;
use crate::sandbox::{Policy, Sandbox};
use crate::{Host, Kind, Origin, SqlCallback, v1 as latest, watchdog};

const MOST_IDLE_INSTANCES: usize = 16;
const LONGEST_QUOTED: usize = 2000;

/// A component's code, which outlives changes to its settings.
pub(crate) struct Code {
    host: Host,
    embedded: Option<&'static Builtin>,
    hash: OnceLock<String>,
    compiled: OnceLock<Result<Compiled, String>>,
}

struct Compiled {
    linked: InstancePre<Sandbox>,
    exports: latest::Exports,
    kinds: Vec<Kind>,
    uses_wasi: bool,
}

impl Code {
    pub(crate) fn embedded(host: &Host, builtin: &'static Builtin) -> Self {
        Self { host: host.clone(), embedded: Some(builtin), hash: OnceLock::new(), compiled: OnceLock::new() }
    }

    pub(crate) fn compile_now(host: &Host, component: &[u8], hash: String) -> Result<Self, String> {
        let compiled = Ok(compile(host, component)?);
        Ok(Self { host: host.clone(), embedded: None, hash: hash.into(), compiled: compiled.into() })
    }

    pub(crate) fn hash(&self) -> &str {
        self.hash.get_or_init(|| hash_of(self.embedded_bytes()))
    }

    pub(crate) fn origin(&self) -> Origin {
        if self.embedded.is_some() { Origin::Builtin } else { Origin::Project }
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        match self.embedded {
            Some(builtin) => std::slice::from_ref(&builtin.kind),
            None => self.compiled().map_or(&[], |compiled| &compiled.kinds),
        }
    }

    fn embedded_bytes(&self) -> &'static [u8] {
        self.embedded.map_or(&[], |builtin| builtin.component)
    }

    fn compiled(&self) -> Result<&Compiled, &String> {
        self.compiled.get_or_init(|| compile(&self.host, self.embedded_bytes())).as_ref()
    }
}

pub(crate) fn hash_of(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn compile(host: &Host, bytes: &[u8]) -> Result<Compiled, String> {
    match bytes {
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => return Err("is a core module, not a component".to_owned()),
        [0, b'a', b's', b'm', ..] => {}
        _ => return Err("is not WebAssembly".to_owned()),
    }
    let engine = host.engine().map_err(|error| error.message)?;
    let component = Component::from_binary(engine, bytes)
        .map_err(|cause| format!("is damaged or incomplete: {}", cause.root_cause()))?;
    let shape = component.component_type();
    let exported: Vec<&str> = shape.exports(engine).map(|(name, _)| name).collect();
    let kinds: Vec<Kind> = Kind::ALL
        .into_iter()
        .filter(|kind| exported.iter().any(|name| latest::kind_of(name) == Some(*kind)))
        .collect();
    if kinds.is_empty() {
        let found = if exported.is_empty() { "nothing".to_owned() } else { exported.join(", ") };
        return Err(format!("exports no interface of {}; it exports {found}", latest::PACKAGE));
    }
    let uses_wasi = shape.imports(engine).any(|(name, _)| name.starts_with("wasi:"));
    let link = || {
        let mut linker = Linker::new(engine);
        latest::add_imports(&mut linker)?;
        if uses_wasi {
            wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
        }
        linker.instantiate_pre(&component)
    };
    let linked = link().map_err(|cause| format!("imports what Quern does not offer: {cause}"))?;
    let exports = latest::Exports::find(&linked, &kinds)
        .map_err(|cause| format!("does not match {}: {cause:#}", latest::PACKAGE))?;
    Ok(Compiled { linked, exports, kinds, uses_wasi })
}

pub(crate) struct Instance {
    pub store: Store<Sandbox>,
    pub guests: latest::Guests,
}

/// An error that the plugin returned, as opposed to a fault that ended it.
pub(crate) struct Refusal {
    pub message: String,
    pub hint: Option<String>,
}

pub(crate) type Reply<'a, T> = BoxFuture<'a, wasmtime::Result<Result<T, Refusal>>>;

pub(crate) struct Plugin {
    pub name: String,
    pub code: Arc<Code>,
    pub policy: Policy,
    pub options: Map<String, Json>,
    idle: Mutex<Vec<Instance>>,
}

impl Plugin {
    pub(crate) fn new(name: &str, code: Arc<Code>, policy: Policy, options: Map<String, Json>) -> Self {
        Self { name: name.to_owned(), code, policy, options, idle: Mutex::default() }
    }

    pub(crate) fn with_options(&self, overrides: &Map<String, Json>) -> Self {
        let options = self.options.clone().into_iter().chain(overrides.clone()).collect();
        Self::new(&self.name, Arc::clone(&self.code), self.policy.clone(), options)
    }

    /// The plugin's own options under those of one use, as JSON text.
    pub(crate) fn options_with(&self, overrides: &Map<String, Json>) -> String {
        let mut options = self.options.clone();
        options.extend(overrides.clone());
        Json::Object(options).to_string()
    }

    pub(crate) fn own_options(&self) -> String {
        self.options_with(&Map::new())
    }

    /// Calls an instance from the pool. One that was stopped part-way is never used again.
    pub(crate) fn call<T>(&self, call: impl FnOnce(&mut Instance) -> Reply<'_, T>) -> Result<T> {
        let pooled = self.idle.lock().pop();
        let mut instance = pooled.map_or_else(|| self.instantiate(), Ok)?;
        let reply = self.run(&mut instance, None, call)?;
        let mut idle = self.idle.lock();
        if idle.len() < MOST_IDLE_INSTANCES && instance.store.data().is_worth_keeping() {
            idle.push(instance);
        }
        reply.map_err(|refusal| self.refused(refusal))
    }

    /// Calls a fresh instance, so that nothing one caller read can reach another.
    pub(crate) fn call_once<T>(
        &self,
        sql: Option<&SqlCallback<'_>>,
        call: impl FnOnce(&mut Instance) -> Reply<'_, T>,
    ) -> Result<T> {
        self.run(&mut self.instantiate()?, sql, call)?.map_err(|refusal| self.refused(refusal))
    }

    pub(crate) fn fault(&self, what: impl std::fmt::Display) -> Error {
        Error::new(ErrorCode::PluginFailed, format!("plugin `{}` {what}", self.name))
            .with_hint(format!("fix the plugin; `quern plugin test {}` runs it alone", self.name))
    }

    fn instantiate(&self) -> Result<Instance> {
        let compiled = self.code.compiled().map_err(|cause| self.fault(cause))?;
        let mut store = Sandbox::open(compiled.linked.engine(), &self.policy)
            .map_err(|error| error.within(format!("plugin `{}`", self.name)))?;
        store.set_epoch_deadline(1);
        let start = async {
            let instance = compiled.linked.instantiate_async(&mut store).await?;
            compiled.exports.load(&mut store, &instance)
        };
        let outcome = self.drive(start, || ());
        let guests = self.judge(outcome, store.data())?;
        Ok(Instance { store, guests })
    }

    fn run<T>(
        &self,
        instance: &mut Instance,
        sql: Option<&SqlCallback<'_>>,
        call: impl FnOnce(&mut Instance) -> Reply<'_, T>,
    ) -> Result<Result<T, Refusal>> {
        let signals = Arc::clone(&instance.store.data().signals);
        let serve = || {
            let Some(query) = signals.query.lock().take() else { return };
            // The receiver is gone only if the call has already been abandoned.
            let _ = query.reply.send(self.answer(sql, &query.sql, &query.params));
        };
        instance.store.set_epoch_deadline(1);
        let outcome = self.drive(call(instance), serve);
        self.judge(outcome, instance.store.data())
    }

    fn drive<T>(&self, call: impl Future<Output = T>, serve: impl FnMut()) -> Option<T> {
        let run = || watchdog::run(call, self.policy.time.0, serve);
        if self.code.compiled().is_ok_and(|compiled| compiled.uses_wasi) {
            wasmtime_wasi::runtime::with_ambient_tokio_runtime(run)
        } else {
            run()
        }
    }

    fn answer(&self, callback: Option<&SqlCallback<'_>>, sql: &str, params: &str) -> Result<String> {
        let (Some(callback), Some(dataset)) = (callback, &self.policy.grants.sql) else {
            return Err(Error::new(ErrorCode::Forbidden, "SQL can be run only while a tool is being called"));
        };
        let params: Vec<Json> = serde_json::from_str(params).map_err(|cause| {
            Error::new(ErrorCode::InvalidRequest, format!("`params` is not a JSON array: {cause}"))
        })?;
        Ok(callback(dataset, sql, &params)?.to_string())
    }

    /// A breach fails the call even if the plugin carried on after being denied.
    fn judge<T>(&self, outcome: Option<wasmtime::Result<T>>, sandbox: &Sandbox) -> Result<T> {
        let name = &self.name;
        if let Some(breach) = sandbox.signals.breach.lock().take() {
            let (what, hint) = breach.explain(name, &self.policy);
            return Err(self.fault(what).with_hint(hint));
        }
        let cause = match outcome {
            Some(Ok(value)) => return Ok(value),
            Some(Err(cause)) => cause,
            None => {
                return Err(self
                    .fault(format_args!("ran past its time limit of {}", self.policy.time))
                    .with_hint(format!("fix the plugin, or raise `plugins.{name}.limits.time`")));
            }
        };
        let root = cause.root_cause().to_string();
        // Wasmtime gives this error no public type.
        if root.contains("fuel allocated for hostcalls") {
            return Err(self
                .fault(format_args!("returned more than its {} of output", self.policy.output))
                .with_hint(format!("fix the plugin, or raise `plugins.{name}.limits.output`")));
        }
        let cause = match cause.downcast_ref::<Trap>() {
            Some(Trap::UnreachableCodeReached) => sandbox.last_words().unwrap_or("it panicked".to_owned()),
            _ => root,
        };
        Err(self.fault(format_args!("trapped: {}", self.quotable(&cause))))
    }

    fn refused(&self, refusal: Refusal) -> Error {
        let message = format!("plugin `{}`: {}", self.name, self.quotable(&refusal.message));
        Error { code: ErrorCode::PluginFailed, message, hint: refusal.hint.map(|hint| self.quotable(&hint)) }
    }

    /// A plugin's own words, without the secrets that it was granted and of a readable length.
    fn quotable(&self, words: &str) -> String {
        let words =
            self.policy.grants.env.values().fold(words.to_owned(), |words, secret| secret.scrub(&words));
        clipped(&words, LONGEST_QUOTED)
    }
}
