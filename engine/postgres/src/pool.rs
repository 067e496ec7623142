//! Connections that are reused with no round trip on the way in or out.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Connection, ErrorKind, Result, Server, Settings};

const IDLE_LIFETIME: Duration = Duration::from_secs(120);
const TIDYING_TIME: Duration = Duration::from_secs(5);

pub struct Pool {
    pub server: Server,
    idle: Mutex<Vec<(Connection, Instant)>>,
    permits: Arc<Semaphore>,
    reaper: Once,
}

/// Dropping it cancels a running statement, and rolls back an open transaction.
pub struct Lease {
    pool: Arc<Pool>,
    held: Option<(Connection, OwnedSemaphorePermit)>,
}

impl Pool {
    pub fn new(server: Server, most_connections: usize) -> Arc<Self> {
        let permits = Semaphore::new(most_connections).into();
        Arc::new(Self { server, idle: Mutex::default(), permits, reaper: Once::new() })
    }

    /// Runs `work` and keeps the connection, whose transactions have the URL's settings and then `settings`.
    ///
    /// If the server has closed an idle connection, `work` is run again on a new one. The `&()` lets it
    /// borrow from its surroundings.
    pub async fn lease<'a, T>(
        self: &Arc<Self>,
        settings: &Settings,
        work: impl for<'s> Fn(&'s mut Connection, &'s &'a ()) -> BoxFuture<'s, Result<T>>,
    ) -> Result<(Lease, T)> {
        loop {
            let permit = self.permits.clone().acquire_owned().await.expect("the semaphore is never closed");
            let reused = self.idle.lock().pop();
            let is_reused = reused.is_some();
            let mut connection = match reused {
                Some((connection, _)) => connection,
                None => self.open().await?,
            };
            connection.settings = self.server.settings.iter().chain(settings).cloned().collect();
            let mut lease = Lease { pool: self.clone(), held: Some((connection, permit)) };
            match work(&mut lease, &&()).await {
                Err(error) if error.kind == ErrorKind::Lost => {
                    lease.held = None;
                    self.idle.lock().clear();
                    if !is_reused {
                        return Err(error);
                    }
                }
                outcome => return outcome.map(|value| (lease, value)),
            }
        }
    }

    async fn open(self: &Arc<Self>) -> Result<Connection> {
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
        // Connecting takes much room, which every caller's future would otherwise carry.
        Box::pin(self.server.connect()).await
    }

    pub async fn close_idle(&self, for_at_least: Duration) {
        let old: Vec<_> =
            self.idle.lock().extract_if(.., |(_, since)| since.elapsed() >= for_at_least).collect();
        for (connection, _) in old {
            let _ = tokio::time::timeout(TIDYING_TIME, connection.close()).await;
        }
    }

    fn keep(&self, connection: Connection) {
        self.idle.lock().push((connection, Instant::now()));
    }
}

impl Lease {
    /// For work with no time limit of its own: waits for a busy server, and fails on a stalled one.
    pub async fn unless_stalled<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T>,
    ) -> Result<T> {
        let (pool, host, endpoint) = (self.pool.clone(), self.host.clone(), self.endpoint.clone());
        tokio::select! {
            outcome = work(self) => outcome,
            error = pool.server.wait_for_stall(&host, &endpoint) => Err(error),
        }
    }
}

impl Deref for Lease {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.held.as_ref().expect("a lease holds its connection until it is dropped").0
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.held.as_mut().expect("a lease holds its connection until it is dropped").0
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some((mut connection, permit)) = self.held.take() else { return };
        if connection.is_ready() && !connection.is_in_transaction {
            return self.pool.keep(connection);
        }
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        let pool = self.pool.clone();
        let tidy = async move {
            let _permit = permit;
            if connection.is_busy() {
                let _ = connection.cancel().await;
            } else if connection.roll_back().await.is_ok() {
                pool.keep(connection);
            }
        };
        runtime.spawn(async move { tokio::time::timeout(TIDYING_TIME, tidy).await });
    }
}
