//! One plugin with its settings and a pool of instances, and every way a call to it can fail.

use std::sync::Arc;

use parking_lot::Mutex;
use quern_core::wording::clipped;
use quern_core::{Error, ErrorCode, Result};
use serde_json::{Map, Value as Json};
use wasmtime::Trap;

use crate::batch::PackedTexts;
use crate::code::Code;
use crate::sandbox::{Breach, Policy, Sandbox};
use crate::v1::{GuestReply, Instance};
use crate::{Dialect, Failure, Kind, watchdog};

const MOST_IDLE_INSTANCES: usize = 16;
const LONGEST_QUOTED: usize = 2000;

/// Runs a tool's statement, given the granted dataset, the SQL and its parameters. It returns
/// `{columns, rows, truncated, checks}`, and runs on the thread that called the tool.
pub type SqlCallback<'a> = dyn Fn(&str, &str, &[Json]) -> Result<Json> + 'a;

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
    pub(crate) fn call<T>(&self, call: impl AsyncFnOnce(&mut Instance) -> GuestReply<T>) -> Result<T> {
        let pooled = self.idle.lock().pop();
        let mut instance = pooled.map_or_else(|| self.instantiate(), Ok)?;
        let reply = self.run(&mut instance, None, call)?;
        let mut idle = self.idle.lock();
        if idle.len() < MOST_IDLE_INSTANCES && instance.store.data().is_worth_keeping() {
            idle.push(instance);
        }
        reply.map_err(|returned| self.reported(returned))
    }

    /// Calls a fresh instance, so that nothing one caller read can reach another.
    pub(crate) fn call_once<T>(
        &self,
        sql: Option<&SqlCallback<'_>>,
        call: impl AsyncFnOnce(&mut Instance) -> GuestReply<T>,
    ) -> Result<T> {
        self.run(&mut self.instantiate()?, sql, call)?.map_err(|returned| self.reported(returned))
    }

    /// Tries the grants, and the options of every kind whose uses cannot add to them.
    pub(crate) fn check_settings(&self) -> Result<()> {
        self.call(async |_| Ok(Ok(())))?;
        let kinds = self.code.kinds().iter().copied();
        let mut complete = kinds.filter(|kind| !matches!(kind, Kind::Normalizer | Kind::Extractor));
        complete.try_for_each(|kind| self.check_options(kind, &self.own_options()))
    }

    pub(crate) fn check_options(&self, kind: Kind, options: &String) -> Result<()> {
        let try_out = async |it: &mut Instance| {
            Ok(match kind {
                Kind::Normalizer => it.normalize(PackedTexts::default(), options).await?.map(drop),
                Kind::Extractor => it.result_type(options).await?.map(drop),
                Kind::Converter => it.dimension("", options).await?.map(drop),
                Kind::Rewriter => {
                    it.rewrite("SELECT 1", Dialect::Any, Dialect::DuckDb, options).await?.map(drop)
                }
                Kind::Classifier => it.classify(Failure::default(), options).await?.map(drop),
                Kind::Tool => it.describe(options).await?.map(drop),
            })
        };
        let checked = if kind == Kind::Tool { self.call_once(None, try_out) } else { self.call(try_out) };
        checked.map_err(|error| Error { code: ErrorCode::InvalidConfig, ..error })
    }

    pub(crate) fn check_length(&self, given: usize, returned: usize) -> Result<()> {
        if given == returned {
            return Ok(());
        }
        Err(self.fault(format_args!("returned {returned} values for a batch of {given}")))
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
        call: impl AsyncFnOnce(&mut Instance) -> GuestReply<T>,
    ) -> Result<Result<T>> {
        let mailbox = Arc::clone(&instance.store.data().mailbox);
        let serve = || {
            let Some(query) = mailbox.query.lock().take() else { return };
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
        let params: Vec<Json> = serde_json::from_str(params)
            .map_err(|cause| Error::invalid(format!("`params` is not a JSON array: {cause}")))?;
        Ok(callback(dataset, sql, &params)?.to_string())
    }

    /// A breach fails the call even if the plugin carried on after being denied.
    fn judge<T>(&self, outcome: Option<wasmtime::Result<T>>, sandbox: &Sandbox) -> Result<T> {
        let breached = |breach: Breach| {
            let (what, hint) = breach.explain(&self.name, &self.policy);
            Err(self.fault(what).with_hint(hint))
        };
        if let Some(breach) = sandbox.mailbox.breach.lock().take() {
            return breached(breach);
        }
        let cause = match outcome {
            Some(Ok(value)) => return Ok(value),
            Some(Err(cause)) => cause,
            None => return breached(Breach::Time),
        };
        let root = cause.root_cause().to_string();
        // Wasmtime gives this error no public type.
        if root.contains("fuel allocated for hostcalls") {
            return breached(Breach::Output);
        }
        let cause = match cause.downcast_ref::<Trap>() {
            Some(Trap::UnreachableCodeReached) => sandbox.stderr_tail().unwrap_or("it panicked".to_owned()),
            _ => root,
        };
        Err(self.fault(format_args!("trapped: {}", self.quotable(&cause))))
    }

    fn reported(&self, returned: Error) -> Error {
        let message = format!("plugin `{}`: {}", self.name, self.quotable(&returned.message));
        Error { message, hint: returned.hint.map(|hint| self.quotable(&hint)), ..returned }
    }

    /// A plugin's own words, without the secrets that it was granted and of a readable length.
    fn quotable(&self, words: &str) -> String {
        let words =
            self.policy.grants.env.values().fold(words.to_owned(), |words, secret| secret.scrub(&words));
        clipped(&words, LONGEST_QUOTED)
    }
}
