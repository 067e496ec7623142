//! Why a connection or a statement failed.

use std::{fmt, io};

use fallible_iterator::FallibleIterator;
use postgres_protocol::message::backend::ErrorResponseBody;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The URL is wrong, or asks for what cannot be done.
    Invalid,
    /// No connection was made.
    Unreachable,
    /// The connection broke.
    Lost,
    /// The statement failed.
    Failed,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
    /// The SQLSTATE, where the server reported the error.
    pub state: Option<String>,
    pub hint: Option<String>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), state: None, hint: None }
    }

    pub(crate) fn invalid(message: impl fmt::Display, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..Self::new(ErrorKind::Invalid, message) }
    }

    pub(crate) fn unreachable(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unreachable, message)
    }

    pub(crate) fn reported(body: &ErrorResponseBody) -> Self {
        let field = |tag: u8| {
            let field = body.fields().find(|field| Ok(field.type_() == tag)).ok()??;
            Some(String::from_utf8_lossy(field.value_bytes()).into_owned())
        };
        let state = field(b'C');
        let is_lost = state.as_ref().is_some_and(|state| state.starts_with("57P") || state.starts_with("08"));
        Self {
            kind: if is_lost { ErrorKind::Lost } else { ErrorKind::Failed },
            message: field(b'M').unwrap_or_default(),
            state,
            hint: field(b'H'),
        }
    }

    pub fn has_state(&self, state: &str) -> bool {
        self.state.as_deref() == Some(state)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::UnexpectedEof => Self::new(ErrorKind::Lost, "the server closed it"),
            _ => Self::new(ErrorKind::Lost, cause),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
