//! One connection, on which no statement runs without its transaction's settings.

use std::collections::HashSet;

use bytes::Bytes;
use fallible_iterator::FallibleIterator;
use postgres_protocol::message::backend::Message;
use postgres_protocol::message::frontend;
use sha2::{Digest, Sha256};

use crate::host::Host;
use crate::login::CancelKey;
use crate::socket::{Endpoint, Socket};
use crate::statement::Preparation;
use crate::{Error, Reply, Result, Settings, Statement, Type};

const MOST_PREPARED: usize = 100;
/// Among other things, a prepared statement's columns have changed.
const NOT_SUPPORTED: &str = "0A000";
const ABOUT_BACKEND: &str = "SELECT pg_backend_pid(), pg_is_in_recovery(), \
    current_setting('transaction_read_only') = 'on', current_setting('TimeZone')";

#[derive(Default)]
pub(crate) struct Backend {
    /// The backend is this connection's own, with no pooler between.
    is_direct: bool,
    pub(crate) is_standby: bool,
    pub(crate) is_read_only: bool,
    time_zone: String,
}

pub struct Connection {
    socket: Socket,
    pub(crate) host: Host,
    pub(crate) endpoint: Endpoint,
    key: CancelKey,
    pub(crate) backend: Backend,
    pub(crate) settings: Settings,
    /// Such a pooler ends a transaction at any `Sync`, so replies inside one are asked for by `Flush`.
    is_in_statement_mode: bool,
    prepared: HashSet<String>,
    pub(crate) is_in_transaction: bool,
    /// Statements that were sent and have not ended.
    running: usize,
    awaits_ready: bool,
    is_broken: bool,
}

impl Connection {
    /// Fails if the server refuses one of `settings`.
    pub(crate) async fn new(
        socket: Socket,
        host: Host,
        endpoint: Endpoint,
        key: CancelKey,
        settings: Settings,
    ) -> Result<Self> {
        let mut connection = Self {
            socket,
            host,
            endpoint,
            key,
            backend: Backend::default(),
            settings,
            is_in_statement_mode: false,
            prepared: HashSet::new(),
            is_in_transaction: false,
            running: 0,
            awaits_ready: false,
            is_broken: false,
        };
        let reply = connection.query(Statement::once(ABOUT_BACKEND)).await?;
        let row = reply.row()?;
        connection.backend = Backend {
            // A pooler makes up a key of its own.
            is_direct: row.get::<i32>(0)? == key.process,
            is_standby: row.get(1)?,
            is_read_only: row.get(2)?,
            time_zone: row.get(3)?,
        };
        if connection.backend.is_direct {
            // Lets the server stop a statement if this process is killed. Not every platform has it.
            let watch = "SELECT set_config(name, '500', false) FROM pg_settings \
                WHERE name = 'client_connection_check_interval'";
            let _ = connection.query(Statement::once(watch)).await;
        }
        Ok(connection)
    }

    pub(crate) async fn try_pausing(&mut self) -> Result<()> {
        if self.backend.is_direct {
            return Ok(());
        }
        self.begin("", &[]).await?;
        self.roll_back().await
    }

    pub(crate) fn in_statement_mode(self) -> Self {
        Self { is_in_statement_mode: true, ..self }
    }

    /// The zone that `psql` would have with this URL: its own, or else the role's, database's or server's.
    pub fn default_time_zone(&self) -> &str {
        &self.backend.time_zone
    }

    /// Outside a transaction, the statement is one by itself.
    pub async fn query(&mut self, statement: Statement) -> Result<Reply> {
        Ok(self.batch(&[statement]).await?.pop().unwrap_or_default())
    }

    /// For a statement whose functions may change the session, which the connection's next user would inherit.
    pub async fn query_and_undo(&mut self, statement: Statement) -> Result<Reply> {
        // `BEGIN` adopts the transaction that the statement ran in. Should that fail, the server skips both.
        let statements = [statement, Statement::new("BEGIN"), Statement::new("ROLLBACK")];
        Ok(self.batch(&statements).await?.swap_remove(0))
    }

    /// Runs them in one round trip, and outside a transaction as one.
    pub async fn batch(&mut self, statements: &[Statement]) -> Result<Vec<Reply>> {
        let prelude = if self.is_in_transaction { None } else { self.prelude() };
        let all: Vec<&Statement> = prelude.iter().chain(statements).collect();
        let may_be_stale = !self.is_in_transaction && !self.prepared.is_empty();
        let mut replies = match self.exchange(&all).await {
            Err(error) if may_be_stale && error.has_state(NOT_SUPPORTED) => self.exchange(&all).await?,
            replies => replies?,
        };
        Ok(replies.split_off(all.len() - statements.len()))
    }

    /// `modes` follows `BEGIN`, and `first` is run in the same round trip.
    pub async fn begin(&mut self, modes: &str, first: &[Statement]) -> Result<()> {
        let (begin, prelude) = (Statement::new(format!("BEGIN {modes}")), self.prelude());
        self.is_in_transaction = true;
        self.exchange(&[&begin].into_iter().chain(&prelude).chain(first).collect::<Vec<_>>()).await.map(drop)
    }

    pub async fn commit(&mut self) -> Result<()> {
        self.end("COMMIT").await
    }

    pub async fn roll_back(&mut self) -> Result<()> {
        self.end("ROLLBACK").await
    }

    async fn end(&mut self, command: &str) -> Result<()> {
        self.is_in_transaction = false;
        self.exchange(&[&Statement::once(command)]).await.map(drop)
    }

    /// Starts a `COPY … TO STDOUT`, whose rows [`Self::copied`] then gives.
    pub async fn copy(&mut self, sql: String) -> Result<()> {
        let prelude = if self.is_in_transaction { None } else { self.prelude() };
        self.send(&prelude.iter().chain([&Statement::once(sql)]).collect::<Vec<_>>()).await
    }

    #[inline]
    pub async fn copied(&mut self) -> Result<Option<Bytes>> {
        while self.is_busy() {
            if let Message::CopyData(row) = self.receive().await? {
                return Ok(Some(row.into_bytes()));
            }
        }
        Ok(None)
    }

    /// Cancels whatever still runs, and waits for its end.
    pub async fn interrupt(&mut self) {
        if self.is_busy() && self.socket.send().await.is_ok() && self.cancel().await.is_ok() {
            while let Ok(Some(_)) = self.copied().await {}
        }
    }

    /// The server hangs up once it has passed the request on, so that it cannot hit a later statement.
    pub(crate) async fn cancel(&self) -> Result<()> {
        let mut socket = Socket::open(&self.endpoint).await?;
        frontend::cancel_request(self.key.process, self.key.secret, &mut socket.unsent);
        socket.send().await?;
        while socket.receive().await.is_ok() {}
        Ok(())
    }

    pub(crate) async fn close(mut self) {
        frontend::terminate(&mut self.socket.unsent);
        let _ = self.socket.send().await;
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.is_broken && (self.running > 0 || self.awaits_ready)
    }

    /// Whether it can take a statement.
    pub fn is_ready(&self) -> bool {
        !self.is_broken && !self.is_busy()
    }

    fn prelude(&self) -> Option<Statement> {
        let call = |at: usize| format!("pg_catalog.set_config(${}, ${}, true)", 2 * at + 1, 2 * at + 2);
        let calls: Vec<String> = (0..self.settings.len()).map(call).collect();
        let select = (!calls.is_empty()).then(|| Statement::new(format!("SELECT {}", calls.join(", "))))?;
        let texts = self.settings.iter().flat_map(|(name, value)| [name, value]);
        Some(texts.fold(select, |select, text| select.bind(Type::TEXT, text)))
    }

    async fn exchange(&mut self, statements: &[&Statement]) -> Result<Vec<Reply>> {
        self.send(statements).await?;
        let (mut replies, mut reply) = (Vec::new(), Reply::default());
        while self.is_busy() {
            match self.receive().await? {
                Message::ParameterDescription(body) => reply.parameters = body.parameters().collect()?,
                Message::RowDescription(body) => reply.set_columns(&body)?,
                Message::DataRow(body) => reply.add_row(body)?,
                Message::CommandComplete(body) => {
                    reply.count = body.tag()?.rsplit(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0);
                    replies.push(std::mem::take(&mut reply));
                }
                Message::EmptyQueryResponse => replies.push(std::mem::take(&mut reply)),
                _ => {}
            }
        }
        if replies.len() != statements.len() {
            self.is_broken = true;
            return Err(std::io::Error::other("the server's replies do not fit the statements").into());
        }
        Ok(replies)
    }

    async fn send(&mut self, statements: &[&Statement]) -> Result<()> {
        if !self.is_ready() {
            return Err(std::io::Error::other("an earlier statement on it broke off").into());
        }
        statements.iter().try_for_each(|it| self.write(it)).inspect_err(|_| self.is_broken = true)?;
        self.running = statements.len();
        self.awaits_ready = !(self.is_in_transaction && self.is_in_statement_mode);
        if self.awaits_ready {
            frontend::sync(&mut self.socket.unsent);
        } else {
            frontend::flush(&mut self.socket.unsent);
        }
        self.socket.send().await.inspect_err(|_| self.is_broken = true)
    }

    /// Behind a pooler every statement is unnamed, since the next may meet another backend.
    fn write(&mut self, statement: &Statement) -> Result<()> {
        let is_kept = self.backend.is_direct && statement.preparation == Preparation::Named;
        let name = if is_kept { self.name(statement) } else { String::new() };
        if !self.prepared.contains(&name) {
            if is_kept {
                if self.prepared.len() >= MOST_PREPARED {
                    self.forget_prepared()?;
                }
                self.prepared.insert(name.clone());
                // The server may have skipped the message that closed it.
                frontend::close(b'S', &name, &mut self.socket.unsent)?;
            }
            statement.write_parse(&name, &mut self.socket.unsent)?;
        }
        statement.write_execute(&name, &mut self.socket.unsent)
    }

    /// The settings are part of it because literals, such as times, are read when it is prepared.
    fn name(&self, statement: &Statement) -> String {
        let mut hash = Sha256::new();
        let texts = self.settings.iter().flat_map(|(name, value)| [name, value]).chain([&statement.sql]);
        for text in texts {
            hash.update(text);
            hash.update([0]);
        }
        statement.parameter_types().for_each(|oid| hash.update(oid.to_be_bytes()));
        hex::encode(&hash.finalize()[..16])
    }

    fn forget_prepared(&mut self) -> Result<()> {
        let close = |name: String| frontend::close(b'S', &name, &mut self.socket.unsent);
        Ok(self.prepared.drain().try_for_each(close)?)
    }

    #[inline]
    async fn receive(&mut self) -> Result<Message> {
        let message = self.socket.receive().await.inspect_err(|_| self.is_broken = true)?;
        match &message {
            Message::CommandComplete(_) | Message::EmptyQueryResponse => {
                self.running = self.running.saturating_sub(1);
            }
            Message::ReadyForQuery(_) => (self.running, self.awaits_ready) = (0, false),
            Message::ErrorResponse(body) => return Err(self.recover(Error::reported(body)).await),
            _ => {}
        }
        Ok(message)
    }

    /// After an error the server skips all up to a `Sync`, which in statement mode would end the connection.
    async fn recover(&mut self, error: Error) -> Error {
        self.is_broken = self.forget_prepared().is_err() || !self.awaits_ready;
        while self.is_busy() {
            match self.socket.receive().await {
                Ok(Message::ReadyForQuery(_)) => (self.running, self.awaits_ready) = (0, false),
                Ok(_) => {}
                Err(_) => self.is_broken = true,
            }
        }
        error
    }
}
