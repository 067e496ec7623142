//! Running DuckDBs, lent to one query at a time.
//!
//! Starting one takes longer than most queries. A query keeps everything in a database of its own, which
//! is detached when it ends, along with every file; the next with the same sandbox takes over the rest.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use duckdb::{Config, Connection};
use itertools::Itertools;
use parking_lot::Mutex;
use quern_core::names::{quote_identifier, quote_text};
use quern_core::{Error, Result};

use super::scalar::Registry;
use super::spill::SpillFolder;

const MOST_IDLE: usize = 4;
/// A small share of the memory gets few threads, so that many queries at once cannot have thousands.
const MEMORY_FOR_A_THREAD: u64 = 64 << 20;
const MEMORY_FOR_AN_ASYNC_THREAD: u64 = 256 << 20;
/// As DuckDB has by itself.
const ASYNC_THREADS_FOR_A_CORE: u64 = 4;

/// What a DuckDB is locked to for good.
#[derive(Clone, PartialEq)]
pub(super) struct Sandbox {
    /// Statements that attach a file. DuckDB goes on allowing the files that were attached when it was sealed.
    pub(super) attachments: Vec<String>,
    pub(super) files: Vec<PathBuf>,
    pub(super) memory: u64,
}

pub(crate) struct Instances {
    idle: Mutex<Vec<Instance>>,
    pub(crate) spill: SpillFolder,
}

struct Instance {
    root: Connection,
    depth: usize,
    /// `None` until it is sealed.
    sandbox: Option<Sandbox>,
    /// DuckDB makes this folder if it has to spill, and removes it when it closes.
    spill: PathBuf,
    registry: Arc<Registry>,
}

/// Gives the instance back when dropped, which must be after its connections.
pub(super) struct Lease {
    instance: Mutex<Option<Instance>>,
    from: Arc<Instances>,
    /// How deeply its expressions may nest.
    pub(super) depth: usize,
    pub(super) registry: Arc<Registry>,
    is_spent: AtomicBool,
}

impl Instances {
    pub(crate) fn new(spill: SpillFolder) -> Self {
        Self { idle: Mutex::default(), spill }
    }

    /// One that is sealed as `sandbox`, or not yet at all. With no sandbox, any will do.
    pub(super) fn lease(self: &Arc<Self>, depth: usize, sandbox: Option<&Sandbox>) -> Result<Lease> {
        let idle = {
            let mut idle = self.idle.lock();
            let fits = |it: &Instance| it.depth == depth && sandbox.is_none_or(|sandbox| it.fits(sandbox));
            idle.iter().rposition(fits).map(|at| idle.remove(at))
        };
        let instance = idle.map_or_else(|| Instance::start(depth, &self.spill), Ok)?;
        let registry = instance.registry.clone();
        let instance = Mutex::new(Some(instance));
        Ok(Lease { instance, from: self.clone(), depth, registry, is_spent: false.into() })
    }
}

impl Instance {
    fn start(depth: usize, spill: &SpillFolder) -> Result<Self> {
        let settings = [
            ("autoinstall_known_extensions", "false"),
            ("autoload_known_extensions", "false"),
            ("allow_community_extensions", "false"),
            ("allow_persistent_secrets", "false"),
            // It starts no threads while it only parses; sealing it, with memory granted, does.
            ("threads", "1"),
            ("async_threads", "0"),
        ];
        let config =
            settings.into_iter().try_fold(Config::default(), |config, (key, value)| config.with(key, value));
        let root = config.and_then(Connection::open_in_memory_with_flags).map_err(Error::internal)?;
        // A DuckDB built without ICU has no such setting, and knows no zone but UTC.
        let _ = root.execute_batch("SET GLOBAL TimeZone = 'UTC'");
        // `x -> x + 1` is how most people and models still write a lambda. A later DuckDB may drop the setting.
        let _ = root.execute_batch("SET GLOBAL lambda_syntax = 'ENABLE_SINGLE_ARROW'");
        root.execute_batch(&format!(include_str!("start.sql"), depth = depth)).map_err(Error::internal)?;
        let spill = spill.folder()?.path().to_owned();
        Ok(Self { root, depth, sandbox: None, spill, registry: Arc::default() })
    }

    fn fits(&self, sandbox: &Sandbox) -> bool {
        self.sandbox.as_ref().is_none_or(|own| own == sandbox)
    }

    fn detach_all(&self) -> duckdb::Result<()> {
        let sql =
            "SELECT database_name FROM duckdb_databases() WHERE NOT internal AND database_name <> 'memory'";
        let names: Vec<String> =
            self.root.prepare_cached(sql)?.query_map([], |row| row.get(0))?.try_collect()?;
        names
            .iter()
            .try_for_each(|name| self.root.execute_batch(&format!("DETACH {}", quote_identifier(name))))
    }
}

impl Lease {
    fn with<T>(&self, act: impl FnOnce(&mut Instance) -> duckdb::Result<T>) -> Result<T> {
        let mut instance = self.instance.lock();
        act(instance.as_mut().ok_or_else(|| Error::internal("a DuckDB was used after its lease"))?)
            .map_err(Error::internal)
    }

    pub(super) fn connect(&self) -> Result<Connection> {
        self.with(|instance| instance.root.try_clone())
    }

    /// A lease on a DuckDB that can be sealed as `sandbox`, unless this one can.
    pub(super) fn replacement_for(&self, sandbox: &Sandbox) -> Result<Option<Self>> {
        let fits = self.with(|instance| Ok(instance.fits(sandbox)))?;
        (!fits).then(|| self.from.lease(self.depth, Some(sandbox))).transpose()
    }

    /// Shuts out every file but the sandbox's, and locks the settings.
    pub(super) fn seal(&self, sandbox: Sandbox) -> Result<()> {
        let path = |path: &Path| quote_text(&path.to_string_lossy());
        self.with(|instance| {
            if instance.sandbox.is_none() {
                let files = sandbox.files.iter().map(|file| path(file)).join(", ");
                let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
                let seal = format!(
                    include_str!("seal.sql"),
                    threads = (sandbox.memory / MEMORY_FOR_A_THREAD).clamp(1, cores),
                    async_threads =
                        (sandbox.memory / MEMORY_FOR_AN_ASYNC_THREAD).min(cores * ASYNC_THREADS_FOR_A_CORE),
                    memory = sandbox.memory,
                    spill = path(&instance.spill),
                    files = files
                );
                instance.root.execute_batch(&seal).inspect_err(|_| self.spend())?;
                instance.sandbox = Some(sandbox);
            }
            Ok(())
        })
    }

    /// The DuckDB now holds something that cannot be taken out again, so it closes with this lease.
    pub(super) fn spend(&self) {
        self.is_spent.store(true, Ordering::Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(instance) = self.instance.get_mut().take() else { return };
        if *self.is_spent.get_mut() || instance.spill.exists() || instance.detach_all().is_err() {
            return;
        }
        let mut idle = self.from.idle.lock();
        idle.push(instance);
        let oldest = (idle.len() > MOST_IDLE).then(|| idle.remove(0));
        drop(idle);
        drop(oldest);
    }
}
