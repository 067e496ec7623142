//! Reaches one address, and carries the protocol's messages to and from it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use bytes::BytesMut;
use postgres_protocol::message::backend::Message;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, UnixStream};

use crate::tls::{Handshake, Stream};
use crate::{Parameters, Result};

const READ_BYTES: usize = 64 << 10;

/// All that it takes to reach the same server again, as a request to cancel must.
#[derive(Clone)]
pub(crate) enum Endpoint {
    Unix(PathBuf),
    Tcp { address: SocketAddr, liveness: Liveness, tls: Option<Handshake> },
}

/// How soon TCP gives up on a peer that has gone.
#[derive(Clone)]
pub(crate) struct Liveness {
    keepalive: Option<TcpKeepalive>,
    #[cfg(target_os = "linux")]
    user_timeout: Option<Duration>,
}

impl Liveness {
    pub(crate) fn new(parameters: &mut Parameters) -> Result<Self> {
        let is_on = parameters.take_number::<u32>("keepalives")? != Some(0);
        // Zero asks for the system's default.
        let mut take = |key| parameters.take_number::<u32>(key).map(|number| number.filter(|it| *it > 0));
        let mut keepalive = TcpKeepalive::new();
        if let Some(seconds) = take("keepalives_idle")? {
            keepalive = keepalive.with_time(Duration::from_secs(seconds.into()));
        }
        if let Some(seconds) = take("keepalives_interval")? {
            keepalive = keepalive.with_interval(Duration::from_secs(seconds.into()));
        }
        if let Some(count) = take("keepalives_count")? {
            keepalive = keepalive.with_retries(count);
        }
        Ok(Self {
            keepalive: is_on.then_some(keepalive),
            #[cfg(target_os = "linux")]
            user_timeout: take("tcp_user_timeout")?.map(|millis| Duration::from_millis(millis.into())),
        })
    }

    fn apply(&self, stream: &TcpStream) -> std::io::Result<()> {
        let socket = SockRef::from(stream);
        #[cfg(target_os = "linux")]
        socket.set_tcp_user_timeout(self.user_timeout)?;
        self.keepalive.iter().try_for_each(|keepalive| socket.set_tcp_keepalive(keepalive))
    }
}

pub(crate) struct Socket {
    stream: Box<dyn Stream>,
    unread: BytesMut,
    pub(crate) unsent: BytesMut,
    /// The server's, if the connection is encrypted.
    pub(crate) certificate: Option<Vec<u8>>,
}

impl Socket {
    pub(crate) async fn open(endpoint: &Endpoint) -> Result<Self> {
        let (stream, certificate): (Box<dyn Stream>, _) = match endpoint {
            Endpoint::Unix(path) => (Box::new(UnixStream::connect(path).await?), None),
            Endpoint::Tcp { address, liveness, tls } => {
                let stream = TcpStream::connect(address).await?;
                stream.set_nodelay(true)?;
                liveness.apply(&stream)?;
                match tls {
                    Some(handshake) => handshake.secure(stream).await?,
                    None => (Box::new(stream), None),
                }
            }
        };
        Ok(Self { stream, unread: BytesMut::new(), unsent: BytesMut::new(), certificate })
    }

    /// Like [`Self::receive`], it may be dropped midway and called again.
    pub(crate) async fn send(&mut self) -> Result<()> {
        self.stream.write_all_buf(&mut self.unsent).await?;
        Ok(self.stream.flush().await?)
    }

    #[inline]
    pub(crate) async fn receive(&mut self) -> Result<Message> {
        loop {
            if let Some(message) = Message::parse(&mut self.unread)? {
                return Ok(message);
            }
            if self.unread.capacity() - self.unread.len() < READ_BYTES / 4 {
                self.unread.reserve(READ_BYTES);
            }
            if self.stream.read_buf(&mut self.unread).await? == 0 {
                return Err(std::io::Error::from(std::io::ErrorKind::UnexpectedEof).into());
            }
        }
    }
}
