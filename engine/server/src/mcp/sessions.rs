//! Binds each MCP session to the caller that opened it, and keeps their number bounded.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use lru::LruCache;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

pub(super) const SESSION_HEADER: &str = "mcp-session-id";
/// Sessions never expire with time, since clients idle for hours. The least recently used gives way.
const MOST_SESSIONS: NonZeroUsize = NonZeroUsize::new(2048).unwrap();

pub(super) struct Sessions(Mutex<LruCache<String, McpSession>>);

struct McpSession {
    owner: String,
    /// The calls that the SDK does not know of, by request id.
    direct_calls: HashMap<String, CancellationToken>,
}

/// Keeps a call cancellable for as long as it lives.
pub(super) struct Tracked<'a> {
    sessions: &'a Sessions,
    session: &'a str,
    call: &'a str,
}

impl Sessions {
    pub(super) fn new() -> Self {
        Self(Mutex::new(LruCache::new(MOST_SESSIONS)))
    }

    /// Returns the session that had to give way.
    pub(super) fn open(&self, id: &str, owner: &str) -> Option<String> {
        let session = McpSession { owner: owner.to_owned(), direct_calls: HashMap::new() };
        self.0.lock().push(id.to_owned(), session).map(|(id, _)| id)
    }

    pub(super) fn close(&self, id: &str) {
        let session = self.0.lock().pop(id);
        session.iter().flat_map(|session| session.direct_calls.values()).for_each(CancellationToken::cancel);
    }

    pub(super) fn belongs_to(&self, id: &str, caller: &str) -> bool {
        self.0.lock().get(id).is_some_and(|session| session.owner == caller)
    }

    pub(super) fn track<'a>(
        &'a self,
        session: &'a str,
        call: &'a str,
        cancel: CancellationToken,
    ) -> Tracked<'a> {
        if let Some(session) = self.0.lock().peek_mut(session) {
            session.direct_calls.insert(call.to_owned(), cancel);
        }
        Tracked { sessions: self, session, call }
    }

    pub(super) fn cancel(&self, session: &str, call: &str) {
        if let Some(cancel) = self.0.lock().peek(session).and_then(|session| session.direct_calls.get(call)) {
            cancel.cancel();
        }
    }
}

impl Drop for Tracked<'_> {
    fn drop(&mut self) {
        if let Some(session) = self.sessions.0.lock().peek_mut(self.session) {
            session.direct_calls.remove(self.call);
        }
    }
}
