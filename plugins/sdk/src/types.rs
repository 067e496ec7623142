//! What every kind shares: errors and batches of text.

pub use self::bindings::quern::plugin::types::{Error, Texts};

pub(crate) mod bindings {
    wit_bindgen::generate!({
        path: "../../wit/1.0.0",
        inline: "package quern:sdk; world shared { import quern:plugin/types@1.0.0; }",
        world: "quern:sdk/shared",
        generate_all,
        generate_unused_types: true,
    });
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

impl Texts {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let all = std::str::from_utf8(&self.bytes).expect("Quern passes UTF-8");
        let mut start = 0;
        self.ends.iter().map(move |end| &all[std::mem::replace(&mut start, *end as usize)..*end as usize])
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.ends.push(self.bytes.len() as u32);
    }

    /// As `push`, and faster for a short part of `source`. A copy of a fixed size is a few
    /// instructions, where one of any size is a call out of the sandbox.
    #[inline]
    pub(crate) fn push_from(&mut self, source: &Self, text: &str) {
        let start = text.as_ptr().addr().wrapping_sub(source.bytes.as_ptr().addr());
        match source.bytes.get(start..).and_then(<[u8]>::first_chunk::<16>) {
            Some(chunk) if text.len() <= chunk.len() => {
                let end = self.bytes.len() + text.len();
                self.bytes.extend_from_slice(chunk);
                self.bytes.truncate(end);
                self.ends.push(end as u32);
            }
            _ => self.push(text),
        }
    }
}
