//! Tries a URL's hosts in turn until one is of the kind that it asks for.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rand::seq::SliceRandom;
use strum::{AsRefStr, VariantArray};

use crate::connection::Backend;
use crate::host::{Host, SOCKET_FOLDERS, socket_file, take_hosts};
use crate::login::Login;
use crate::parameters::in_home;
use crate::socket::{Endpoint, Liveness, Socket};
use crate::tls::Tls;
use crate::{Connection, Error, ErrorKind, Parameters, Result, Settings, password_file};

const DEFAULT_CONNECT_SECONDS: u64 = 10;
/// `pg_hba.conf` has no line for a connection with TLS, or for one without.
const TURNED_AWAY: &str = "28000";

/// Parameters that tune another client's workings, and bear on neither safety nor results.
const WITHOUT_EFFECT: [&str; 17] = [
    "client_encoding",
    "gsslib",
    "krbsrvname",
    "max_protocol_version",
    "sslcompression",
    "connection_limit",
    "default_query_exec_mode",
    "pgbouncer",
    "pool_max_conn_idle_time",
    "pool_max_conn_lifetime",
    "pool_max_conns",
    "pool_min_conns",
    "pool_timeout",
    "prepareThreshold",
    "statement-cache-capacity",
    "statement_cache_size",
    "supa",
];
/// With these values, a parameter asks for nothing that Quern lacks.
const ALWAYS_MET: [(&str, &[&str]); 4] = [
    ("gssencmode", &["disable", "prefer"]),
    ("gssdelegation", &["0"]),
    ("min_protocol_version", &["3.0"]),
    ("replication", &["false", "off", "no", "0"]),
];

#[derive(Clone, Copy, PartialEq, AsRefStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum TargetSession {
    Any,
    ReadWrite,
    ReadOnly,
    Primary,
    Standby,
    PreferStandby,
}

impl TargetSession {
    fn is_met_by(self, backend: &Backend) -> bool {
        match self {
            Self::Any => true,
            Self::ReadWrite => !backend.is_read_only,
            Self::ReadOnly => backend.is_read_only,
            Self::Primary => !backend.is_standby,
            Self::Standby | Self::PreferStandby => backend.is_standby,
        }
    }
}

pub struct Server {
    hosts: Vec<Host>,
    is_shuffled: bool,
    target: TargetSession,
    liveness: Liveness,
    tls: Tls,
    login: Login,
    password: Option<String>,
    password_file: Option<PathBuf>,
    is_in_statement_mode: AtomicBool,
    /// For each address.
    pub connect_time: Duration,
    /// What the URL asks of every transaction.
    pub settings: Settings,
    /// One for each parameter that has no effect.
    pub warnings: Vec<String>,
}

impl Server {
    /// Refuses any parameter that it cannot honour. Relative paths start at `root`.
    pub fn new(mut parameters: Parameters, root: &Path) -> Result<Self> {
        let parameters = &mut parameters;
        parameters.add_defaults()?;
        for (key, values) in ALWAYS_MET {
            parameters.take_choice(key, &values.iter().map(|value| (*value, ())).collect::<Vec<_>>())?;
        }
        let unused = WITHOUT_EFFECT.into_iter().filter(|key| parameters.take(key).is_some());
        let warnings = unused.map(|key| format!("the parameter `{key}` has no effect in Quern")).collect();
        let (settings, routing) = parameters.take_options()?;
        let orders = [("disable", false), ("random", true)];
        let server = Self {
            hosts: take_hosts(parameters)?,
            is_shuffled: parameters.take_choice("load_balance_hosts", &orders)?.unwrap_or(false),
            target: parameters.take_variant("target_session_attrs")?.unwrap_or(TargetSession::Any),
            liveness: Liveness::new(parameters)?,
            tls: Tls::new(parameters, root)?,
            login: Login::new(parameters, &routing)?,
            password: parameters.take("password"),
            password_file: parameters
                .take("passfile")
                .map(|file| root.join(file))
                .or_else(|| in_home(".pgpass")),
            is_in_statement_mode: AtomicBool::new(false),
            connect_time: match parameters.take_number("connect_timeout")? {
                Some(0) => Duration::MAX,
                seconds => Duration::from_secs(seconds.unwrap_or(DEFAULT_CONNECT_SECONDS)),
            },
            settings,
            warnings,
        };
        parameters.refuse_the_rest()?;
        Ok(server)
    }

    pub(crate) async fn connect(&self) -> Result<Connection> {
        let mut hosts: Vec<&Host> = self.hosts.iter().collect();
        if self.is_shuffled {
            hosts.shuffle(&mut rand::rng());
        }
        let (mut second_best, mut causes, mut state) = (None, Vec::new(), None);
        for host in hosts {
            let cause = match self.connect_to(host).await {
                Ok(connection) if self.target.is_met_by(&connection.backend) => return Ok(connection),
                Ok(connection) if self.target == TargetSession::PreferStandby => {
                    second_best.get_or_insert(connection);
                    continue;
                }
                Ok(connection) => {
                    connection.close().await;
                    "it is not what `target_session_attrs` asks for".to_owned()
                }
                Err(error) if error.kind == ErrorKind::Invalid => return Err(error),
                Err(error) => {
                    state = error.state.or(state);
                    error.message
                }
            };
            causes.push(format!("{}:{}: {cause}", host.name, host.port));
        }
        second_best.ok_or_else(|| Error { state, ..Error::unreachable(causes.join("; ")) })
    }

    async fn connect_to(&self, host: &Host) -> Result<Connection> {
        let name = host.address.as_ref().unwrap_or(&host.name);
        if name.starts_with('/') {
            return self.in_time(self.open(host, Endpoint::Unix(socket_file(name, host.port)))).await;
        }
        let look_up = async { Ok(tokio::net::lookup_host((name.as_str(), host.port)).await?) };
        let mut addresses: Vec<SocketAddr> = self.in_time(look_up).await?.collect();
        if self.is_shuffled {
            addresses.shuffle(&mut rand::rng());
        }
        let mut failure = Error::unreachable("the name has no address");
        for address in addresses {
            match self.in_time(self.open_tcp(host, address)).await {
                Err(error) if error.state.is_none() => failure = error,
                answered => return answered,
            }
        }
        Err(failure)
    }

    /// Ends once `endpoint` answers no new connection. A refusal is an answer.
    pub(crate) async fn wait_for_stall(&self, host: &Host, endpoint: &Endpoint) -> Error {
        loop {
            tokio::time::sleep(self.connect_time).await;
            match Box::pin(self.in_time(self.log_in(host, endpoint.clone()))).await {
                Ok(connection) => connection.close().await,
                Err(error) if error.state.is_none() => return error,
                Err(_) => {}
            }
        }
    }

    async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let late = |_| Error::unreachable(format!("no answer in {:?}", self.connect_time));
        tokio::time::timeout(self.connect_time, work).await.map_err(late)?
    }

    async fn open_tcp(&self, host: &Host, address: SocketAddr) -> Result<Connection> {
        let mut refusal = None;
        for with_tls in self.tls.tries() {
            let tls = with_tls.then(|| self.tls.handshake(&host.name)).transpose()?;
            match self.open(host, Endpoint::Tcp { address, liveness: self.liveness.clone(), tls }).await {
                Err(error) if error.has_state(TURNED_AWAY) => refusal = refusal.or(Some(error)),
                outcome => return outcome,
            }
        }
        Err(refusal.expect("every mode has a try"))
    }

    /// A pooler in statement mode shows itself only by hanging up on a transaction that pauses.
    async fn open(&self, host: &Host, endpoint: Endpoint) -> Result<Connection> {
        if !self.is_in_statement_mode.load(Ordering::Relaxed) {
            let mut connection = self.log_in(host, endpoint.clone()).await?;
            match connection.try_pausing().await {
                Err(error) if error.kind == ErrorKind::Lost => {
                    self.is_in_statement_mode.store(true, Ordering::Relaxed)
                }
                tried => return tried.map(|()| connection),
            }
        }
        Ok(self.log_in(host, endpoint).await?.in_statement_mode())
    }

    async fn log_in(&self, host: &Host, endpoint: Endpoint) -> Result<Connection> {
        let password = self.password.clone().or_else(|| {
            let name = if SOCKET_FOLDERS.contains(&host.name.as_str()) { "localhost" } else { &host.name };
            let wanted = [name, &host.port.to_string(), &self.login.database, &self.login.user];
            password_file::password(self.password_file.as_ref()?, wanted)
        });
        let mut socket = Socket::open(&endpoint).await?;
        let key = self.login.start(&mut socket, password.as_deref()).await?;
        Connection::new(socket, host.clone(), endpoint, key, self.settings.clone()).await
    }
}
