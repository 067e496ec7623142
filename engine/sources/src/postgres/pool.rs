//! Read-only connections, reused with no round trip on the way in or out.
//!
//! sqlx's own pool pings every connection that is handed back, and cannot cancel a running statement.

use std::path::Path;
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use parking_lot::Mutex;
use quern_config::sources::PostgresSettings;
use quern_core::{Error, Result};
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::server::{Server, is_disconnection};

const DEFAULT_CONNECTIONS: u32 = 32;
const IDLE_LIFETIME: Duration = Duration::from_secs(120);
const TIDYING_TIME: Duration = Duration::from_secs(5);

pub(super) struct Pool {
    pub(super) server: Server,
    idle: Mutex<Vec<(Session, Instant)>>,
    permits: Arc<Semaphore>,
    reaper: Once,
}

pub(super) struct Session {
    pub(super) connection: PgConnection,
    pub(super) backend: i32,
    /// False behind a pooler that drops startup options, where each transaction must say so itself.
    pub(super) is_read_only: bool,
}

/// What a connection needs when its lease ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Idle,
    InTransaction,
    /// A statement may be running, and is cancelled.
    Busy,
    Broken,
}

pub(super) struct Lease {
    pub(super) pool: Arc<Pool>,
    pub(super) state: State,
    held: Option<(Session, OwnedSemaphorePermit)>,
}

impl Pool {
    pub(super) fn new(name: &str, settings: &PostgresSettings, root: &Path) -> Arc<Self> {
        let permits = Semaphore::new(settings.max_connections.unwrap_or(DEFAULT_CONNECTIONS) as usize);
        Arc::new(Self {
            server: Server::new(name, settings, root),
            idle: Mutex::default(),
            permits: permits.into(),
            reaper: Once::new(),
        })
    }

    /// Runs `work`, on a new connection if the server has closed the idle one. It must leave no transaction open.
    pub(super) async fn run<'a, T>(
        self: &Arc<Self>,
        work: impl for<'s> Fn(&'s mut Session, &'s &'a ()) -> BoxFuture<'s, sqlx::Result<T>>,
    ) -> Result<T> {
        Ok(self.lease(work).await?.1)
    }

    /// As [`Self::run`], and keeps the connection. The `&()` lets `work` borrow from its surroundings.
    pub(super) async fn lease<'a, T>(
        self: &Arc<Self>,
        work: impl for<'s> Fn(&'s mut Session, &'s &'a ()) -> BoxFuture<'s, sqlx::Result<T>>,
    ) -> Result<(Lease, T)> {
        loop {
            let permit = self.permits.clone().acquire_owned().await.map_err(Error::internal)?;
            let reused = self.idle.lock().pop();
            let is_reused = reused.is_some();
            let session = match reused {
                Some((session, _)) => session,
                None => self.open().await?,
            };
            let mut lease = Lease { pool: self.clone(), state: State::Busy, held: Some((session, permit)) };
            match work(lease.session(), &&()).await {
                Ok(value) => {
                    lease.state = State::Idle;
                    return Ok((lease, value));
                }
                Err(error) if is_disconnection(&error) => {
                    lease.state = State::Broken;
                    self.idle.lock().clear();
                    if !is_reused {
                        return Err(self.server.error(&error));
                    }
                }
                Err(error) => {
                    lease.state = State::InTransaction;
                    return Err(self.server.error(&error));
                }
            }
        }
    }

    async fn open(self: &Arc<Self>) -> Result<Session> {
        self.reaper.call_once(|| {
            let pool = Arc::downgrade(self);
            tokio::spawn(async move {
                loop {
                    tokio::time::sleep(IDLE_LIFETIME / 4).await;
                    let Some(pool) = pool.upgrade() else { return };
                    pool.close_idle(IDLE_LIFETIME).await;
                }
            });
        });
        let mut connection = self.server.connect().await?;
        let facts = "SELECT pg_backend_pid(), current_setting('default_transaction_read_only') = 'on'";
        let row = sqlx::raw_sql(facts).fetch_one(&mut connection).await;
        let facts = row.and_then(|row| Ok((row.try_get(0)?, row.try_get(1)?)));
        let (backend, is_read_only) = facts.map_err(|error| self.server.error(&error))?;
        if is_read_only && connection.server_version_num() >= Some(140_000) {
            // Lets the server stop a statement if this process is killed. Not every platform has it.
            let _ =
                sqlx::raw_sql("SET client_connection_check_interval = 500").execute(&mut connection).await;
        }
        Ok(Session { connection, backend, is_read_only })
    }

    pub(super) async fn close_idle(&self, for_at_least: Duration) {
        let old: Vec<_> =
            self.idle.lock().extract_if(.., |(_, since)| since.elapsed() >= for_at_least).collect();
        for (session, _) in old {
            let _ = tokio::time::timeout(TIDYING_TIME, session.connection.close()).await;
        }
    }

    /// The caller keeps that backend's connection open meanwhile, so that the id cannot be another's.
    pub(super) async fn cancel(&self, backend: i32) -> Option<()> {
        let mut connection = self.server.connect().await.ok()?;
        let cancel = AssertSqlSafe(format!("SELECT pg_cancel_backend({backend})"));
        sqlx::raw_sql(cancel).execute(&mut connection).await.ok()?;
        connection.close().await.ok()
    }

    fn keep(&self, session: Session) {
        self.idle.lock().push((session, Instant::now()));
    }
}

impl Lease {
    pub(super) fn session(&mut self) -> &mut Session {
        &mut self.held.as_mut().expect("a lease holds its session until it is dropped").0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some((mut session, permit)) = self.held.take() else { return };
        let (pool, state) = (self.pool.clone(), self.state);
        match (state, tokio::runtime::Handle::try_current()) {
            (State::Idle, _) => pool.keep(session),
            (State::Broken, _) | (_, Err(_)) => {}
            (_, Ok(runtime)) => {
                runtime.spawn(async move {
                    let _permit = permit;
                    let tidy = async {
                        if state == State::Busy {
                            pool.cancel(session.backend).await;
                        } else if sqlx::raw_sql("ROLLBACK").execute(&mut session.connection).await.is_ok() {
                            pool.keep(session);
                        }
                    };
                    let _ = tokio::time::timeout(TIDYING_TIME, tidy).await;
                });
            }
        }
    }
}

impl Session {
    /// Opens a read-only transaction and takes its snapshot.
    pub(super) async fn begin(&mut self) -> sqlx::Result<()> {
        let begin =
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SELECT pg_backend_pid(); SAVEPOINT start";
        let rows = sqlx::raw_sql(begin).fetch_all(&mut self.connection).await?;
        // A pooler may give each transaction another backend.
        self.backend = rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)?;
        Ok(())
    }

    pub(super) async fn execute(&mut self, sql: &'static str) -> sqlx::Result<()> {
        sqlx::raw_sql(sql).execute(&mut self.connection).await.map(drop)
    }
}
