//! What one instance of a plugin may reach, and how much it may use.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use quern_config::plugins::Grants;
use quern_config::{ByteSize, TimeSpan};
use quern_core::{Error, ErrorCode, Result};
use tokio::sync::oneshot;
use wasmtime::component::ResourceTable;
use wasmtime::{Engine, ResourceLimiter, Store};
use wasmtime_wasi::p2::pipe::MemoryOutputPipe;
use wasmtime_wasi::sockets::SocketAddrUse;
use wasmtime_wasi::{FsPerms, WasiCtx, WasiCtxView, WasiView};

const MOST_QUERIES_IN_A_CALL: usize = 1000;
const MOST_TABLE_ELEMENTS: usize = 1 << 20;
const MOST_HANDLES: usize = 256;
const STDERR_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Policy {
    pub time: TimeSpan,
    pub memory: ByteSize,
    pub output: ByteSize,
    pub grants: Grants,
    /// Where the relative paths of `grants` start.
    pub project_dir: PathBuf,
}

/// Why the sandbox ended a call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Breach {
    Time,
    Memory,
    Output,
    Sql,
    TooManyQueries,
    Network(SocketAddr),
}

pub(crate) struct PendingQuery {
    pub sql: String,
    pub params: String,
    pub reply: oneshot::Sender<Result<String>>,
}

/// Written from inside a call and read from outside, while the call holds the store.
#[derive(Default)]
pub(crate) struct Mailbox {
    pub breach: Mutex<Option<Breach>>,
    pub query: Mutex<Option<PendingQuery>>,
}

pub(crate) struct Sandbox {
    wasi: WasiCtx,
    handles: ResourceTable,
    stderr: MemoryOutputPipe,
    pub mailbox: Arc<Mailbox>,
    memory_used: usize,
    memory_limit: usize,
    may_query: bool,
    queries_made: usize,
}

impl Sandbox {
    pub(crate) fn open(engine: &Engine, policy: &Policy) -> Result<Store<Self>> {
        let mailbox = Arc::<Mailbox>::default();
        let stderr = MemoryOutputPipe::new(STDERR_BYTES);
        let mut handles = ResourceTable::new();
        handles.set_max_capacity(MOST_HANDLES);
        let sandbox = Self {
            wasi: granted_wasi(policy, &stderr, &mailbox)?,
            handles,
            stderr,
            mailbox,
            memory_used: 0,
            memory_limit: policy.memory.bytes(),
            may_query: policy.grants.sql.is_some(),
            queries_made: 0,
        };
        let mut store = Store::new(engine, sandbox);
        store.limiter(|sandbox| sandbox);
        store.set_hostcall_fuel(policy.output.bytes());
        store.epoch_deadline_async_yield_and_update(1);
        Ok(store)
    }

    /// Memory never shrinks, so a swollen instance is dropped and not kept for the next call.
    pub(crate) fn is_worth_keeping(&self) -> bool {
        self.memory_used <= self.memory_limit / 2 && self.stderr.contents().len() <= STDERR_BYTES / 2
    }

    /// The end of what the plugin wrote to its standard error: a panic's message, say.
    pub(crate) fn stderr_tail(&self) -> Option<String> {
        let written = self.stderr.contents();
        let written = String::from_utf8_lossy(&written);
        let lines: Vec<&str> = written.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(3)..].join(" "))
    }

    /// Leaves a query for the thread that drives the call, so that it runs on a full-sized stack.
    pub(crate) async fn query(&mut self, sql: String, params: String) -> wasmtime::Result<Result<String>> {
        self.queries_made += 1;
        if !self.may_query {
            return Err(self.breach(Breach::Sql));
        }
        if self.queries_made > MOST_QUERIES_IN_A_CALL {
            return Err(self.breach(Breach::TooManyQueries));
        }
        let (reply, answer) = oneshot::channel();
        *self.mailbox.query.lock() = Some(PendingQuery { sql, params, reply });
        Ok(answer.await?)
    }

    fn breach(&self, breach: Breach) -> wasmtime::Error {
        *self.mailbox.breach.lock() = Some(breach);
        wasmtime::Error::msg("stopped by the sandbox")
    }
}

impl Breach {
    pub(crate) fn explain(&self, plugin: &str, policy: &Policy) -> (String, String) {
        let raise = |limit: &str| format!("fix the plugin, or raise `plugins.{plugin}.limits.{limit}`");
        match self {
            Self::Time => (format!("ran past its time limit of {}", policy.time), raise("time")),
            Self::Memory => (format!("asked for more than its {} of memory", policy.memory), raise("memory")),
            Self::Output => (format!("returned more than its {} of output", policy.output), raise("output")),
            Self::Sql => (
                "ran SQL, which it was not granted".to_owned(),
                format!("name the dataset that it may read in `plugins.{plugin}.grants.sql`"),
            ),
            Self::TooManyQueries => (
                format!("ran more than {MOST_QUERIES_IN_A_CALL} queries in one call"),
                "have it fetch more with each query".to_owned(),
            ),
            Self::Network(address) => (
                format!("reached for the network address {address}, which it was not granted"),
                format!("`plugins.{plugin}.grants.network` lists where it may connect by TCP"),
            ),
        }
    }
}

fn granted_wasi(policy: &Policy, stderr: &MemoryOutputPipe, mailbox: &Arc<Mailbox>) -> Result<WasiCtx> {
    let grants = &policy.grants;
    let unusable = |grant: &str, cause: &dyn std::fmt::Display| {
        Error::new(ErrorCode::InvalidConfig, format!("its grant of `{grant}` cannot be used: {cause}"))
    };
    let mut wasi = WasiCtx::builder();
    wasi.stderr(stderr.clone());
    for (name, value) in &grants.env {
        wasi.env(name, value.expose());
    }
    for folder in grants.read.iter() {
        wasi.preopened_dir(policy.project_dir.join(folder), folder, FsPerms::ReadOnly)
            .map_err(|cause| unusable(folder, &cause).with_hint("`grants.read` takes folders that exist"))?;
    }
    let mut allowed = Vec::new();
    for address in grants.network.iter() {
        let found = address.to_socket_addrs();
        allowed.extend(found.map_err(|cause| unusable(address, &cause).with_hint("write it as HOST:PORT"))?);
    }
    let has_names = grants.network.iter().any(|address| address.parse::<SocketAddr>().is_err());
    let mailbox = Arc::clone(mailbox);
    wasi.allow_tcp(true).allow_udp(false).allow_ip_name_lookup(has_names);
    wasi.socket_addr_check(move |address, purpose| {
        let is_allowed = match purpose {
            SocketAddrUse::TcpConnect => allowed.contains(&address),
            // Connecting binds to a port of the system's choosing first.
            SocketAddrUse::TcpBind => address.ip().is_unspecified() && address.port() == 0,
            _ => false,
        };
        if !is_allowed {
            *mailbox.breach.lock() = Some(Breach::Network(address));
        }
        Box::pin(std::future::ready(is_allowed))
    });
    Ok(wasi.build())
}

impl WasiView for Sandbox {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.wasi, table: &mut self.handles }
    }
}

/// The limit is on the sum of an instance's memories and tables, of which it may have several.
impl ResourceLimiter for Sandbox {
    fn memory_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        self.memory_used = self.memory_used.saturating_add(desired.saturating_sub(current));
        if self.memory_used > self.memory_limit { Err(self.breach(Breach::Memory)) } else { Ok(true) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, _: Option<usize>) -> wasmtime::Result<bool> {
        if desired > MOST_TABLE_ELEMENTS {
            return Err(self.breach(Breach::Memory));
        }
        self.memory_growing(current * size_of::<usize>(), desired * size_of::<usize>(), None)
    }
}
