//! Builds the next snapshot from the files, and swaps it in only when all of it is valid.

use std::sync::Arc;

use quern_config::{Problems, Settings};
use quern_core::Error;
use quern_sources::source_formats;
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::watch;

use crate::inputs::{Inputs, Named};
use crate::quern::{LastRead, Quern};
use crate::snapshot::Snapshot;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Health {
    /// `ok`, also while a rejected reload leaves the last good snapshot serving.
    pub status: &'static str,
    /// Rises with each applied reload.
    pub generation: u64,
    /// Why the last reload was rejected, with file and line.
    pub reload_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reload {
    Applied {
        generation: u64,
    },
    Rejected(Error),
    /// The files changed while they were read, so they will be read again.
    Overtaken,
}

impl Quern {
    pub fn health(&self) -> Health {
        let error = self.0.reloads.error.lock();
        Health { status: "ok", generation: self.snapshot().generation, reload_error: error.clone() }
    }

    /// Gives the new generation after each applied reload.
    pub fn changes(&self) -> watch::Receiver<u64> {
        self.0.reloads.applied.subscribe()
    }

    /// Reads the files now, whether or not they seem to have changed.
    pub async fn reload(&self) -> Reload {
        let quern = self.clone();
        let reloaded = tokio::task::spawn_blocking(move || quern.reload_now()).await;
        reloaded.unwrap_or_else(|panic| Reload::Rejected(Error::internal(panic)))
    }

    /// The files as they are now, and whether they differ from those last read.
    pub(crate) fn scan_inputs(&self) -> (Inputs, bool) {
        let last_read = self.0.reloads.last_read.lock();
        let inputs = self.scan_with(&last_read.rejected);
        let changed = !inputs.same_files(&last_read.inputs);
        (inputs, changed)
    }

    fn scan_with(&self, more: &Named) -> Inputs {
        Inputs::scan(self.project(), &Named::by(&self.service().settings)).with_named(self.project(), more)
    }

    fn reload_now(&self) -> Reload {
        let mut last_read = self.0.reloads.last_read.lock();
        let before = self.scan_with(&last_read.rejected);
        let (settings, mistakes) = Settings::load_leniently(self.project(), &source_formats());
        let named = settings.as_ref().map(Named::by).unwrap_or_default();
        let read = Inputs::scan(self.project(), &named);
        let built = match settings {
            Some(settings) if mistakes.is_empty() => self.build_next(settings),
            _ => Err(mistakes.into()),
        };
        if !before.same_files(&self.scan_with(&last_read.rejected)) {
            return Reload::Overtaken;
        }

        let mut error = self.0.reloads.error.lock();
        match built {
            Ok(snapshot) => {
                let generation = snapshot.generation;
                snapshot.warnings().for_each(|warning| tracing::warn!("{warning}"));
                self.0.snapshot.store(Arc::new(snapshot));
                *last_read = LastRead { inputs: read, rejected: Named::default() };
                *error = None;
                self.0.reloads.applied.send_replace(generation);
                tracing::info!(generation, "reloaded");
                Reload::Applied { generation }
            }
            Err(problems) => {
                let inputs = before.with_named(self.project(), &named);
                *last_read = LastRead { inputs, rejected: named };
                *error = Some(problems.to_string());
                tracing::warn!(
                    "the reload was rejected, and the last good settings keep serving\n{problems}"
                );
                Reload::Rejected(problems.into())
            }
        }
    }

    fn build_next(&self, settings: Settings) -> Result<Snapshot, Problems> {
        let running = self.snapshot();
        let next = Snapshot::build(settings, &self.0.host, &running.asker.service.engine, Some(&running))?;
        let problems = next.try_plugin_options();
        if problems.is_empty() { Ok(next) } else { Err(problems.into()) }
    }
}
