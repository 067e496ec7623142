//! Listens, serves, and stops without cutting off the requests that are under way.

use std::net::SocketAddr;
use std::time::Duration;

use axum::serve::ListenerExt;
use quern_core::{Error, ErrorCode, Result};
use quern_runtime::Quern;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::access::auth_of;
use crate::app::App;
use crate::dispatch::router;

/// Inside the 30 seconds that most supervisors wait before they kill.
const GRACE: Duration = Duration::from_secs(25);
/// For cancelled requests to stop their work in the stores and send their replies.
const WIND_DOWN: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(20);

pub struct Server {
    quern: Quern,
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Refuses an address beyond loopback unless the project has `auth`.
    pub async fn bind(quern: Quern, address: &str) -> Result<Self> {
        let cannot =
            |code, cause: std::io::Error| Error::new(code, format!("cannot listen on {address}: {cause}"));
        let found = tokio::net::lookup_host(address).await.map_err(|cause| {
            cannot(ErrorCode::InvalidConfig, cause).with_hint("write HOST:PORT, such as 127.0.0.1:8080")
        });
        let wanted: Vec<SocketAddr> = found?.collect();
        let needs_token = auth_of(&quern.service().settings).needs_token();
        refuse_unguarded(&wanted, needs_token)?;
        let listener = TcpListener::bind(wanted.as_slice()).await.map_err(|cause| {
            cannot(ErrorCode::Conflict, cause).with_hint("choose another address with --listen")
        })?;
        let address = listener.local_addr().map_err(Error::internal)?;
        Ok(Self { quern, listener, address })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` is cancelled, then takes no new request and lets the running ones finish.
    pub async fn run(self, stop: CancellationToken) -> Result<()> {
        let app = App::new(self.quern, self.address.ip().is_loopback());
        // Without this, the second write of a streamed reply waits for the client's delayed acknowledgement.
        let listener = self.listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let serving = axum::serve(listener, router(&app).into_make_service());
        let serving = serving.with_graceful_shutdown(stop.clone().cancelled_owned()).into_future();
        let idle = || async {
            while app.admission.running() > 0 {
                sleep(POLL).await;
            }
        };
        let overdue = async {
            stop.cancelled().await;
            let _ = timeout(GRACE, idle()).await;
            sleep(POLL).await;
            app.stopped.cancel();
            sleep(WIND_DOWN).await;
        };
        tokio::select! {
            served = serving => served.map_err(Error::internal)?,
            () = overdue => {}
        }
        app.stopped.cancel();
        let _ = timeout(WIND_DOWN, idle()).await;
        Ok(())
    }
}

fn refuse_unguarded(addresses: &[SocketAddr], needs_token: bool) -> Result<()> {
    let Some(open) = addresses.iter().find(|address| !needs_token && !address.ip().is_loopback()) else {
        return Ok(());
    };
    Err(Error::new(
        ErrorCode::InvalidConfig,
        format!("{open} is open to other machines, and the project has no `auth`"),
    )
    .with_hint("add `auth.tokens` or `auth.oidc` to tools.yaml, or listen on 127.0.0.1"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_goes_without_auth() {
        for (address, is_loopback) in
            [("127.0.0.1:1", true), ("[::1]:1", true), ("0.0.0.0:1", false), ("[::]:1", false)]
        {
            let addresses = [address.parse().unwrap()];
            assert_eq!(refuse_unguarded(&addresses, false).is_ok(), is_loopback, "{address}");
            assert!(refuse_unguarded(&addresses, true).is_ok());
        }
    }
}
