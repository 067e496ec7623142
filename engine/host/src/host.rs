//! The compiler and its cache, shared by every snapshot of a process.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use quern_core::{Error, Result};
use wasmtime::{Cache, CacheConfig, Config, Engine};

use crate::watchdog;

/// Make one for each process. Nothing is started until a plugin is needed.
#[derive(Clone, Debug)]
pub struct Host(Arc<Compiler>);

#[derive(Debug)]
struct Compiler {
    cache_dir: PathBuf,
    engine: OnceLock<Result<Engine>>,
}

impl Host {
    /// Compiled code is kept in `plugins-v1` under `cache_dir`, by the hash of its component.
    pub fn new(cache_dir: impl AsRef<Path>) -> Self {
        Self(Arc::new(Compiler { cache_dir: cache_dir.as_ref().join("plugins-v1"), engine: OnceLock::new() }))
    }

    pub(crate) fn engine(&self) -> Result<&Engine> {
        self.0.engine.get_or_init(|| self.start_engine()).as_ref().map_err(Clone::clone)
    }

    fn start_engine(&self) -> Result<Engine> {
        let mut config = Config::new();
        config.epoch_interruption(true).wasm_backtrace_max_frames(None).cache(self.open_cache());
        let engine = Engine::new(&config).map_err(Error::internal)?;
        watchdog::start_ticking(&engine).map_err(Error::internal)?;
        Ok(engine)
    }

    /// A project on a read-only disk still runs, compiling at each start.
    fn open_cache(&self) -> Option<Cache> {
        let mut config = CacheConfig::new();
        config.with_directory(std::path::absolute(&self.0.cache_dir).ok()?);
        Cache::new(config).inspect_err(|cause| tracing::debug!("plugins are not cached: {cause:#}")).ok()
    }
}
