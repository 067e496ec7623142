//! A real PgBouncer that lasts as long as one test.

use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, Command};
use std::time::Duration;

use url::Url;

use crate::ScratchProject;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoolMode {
    Session,
    Transaction,
    Statement,
}

impl PoolMode {
    pub const ALL: [Self; 3] = [Self::Session, Self::Transaction, Self::Statement];
}

pub struct PgBouncer {
    /// The URL that it was given, at its own port.
    pub url: String,
    process: Child,
    _folder: ScratchProject,
}

impl PgBouncer {
    pub fn before(server: &str, mode: PoolMode) -> Self {
        // Few backends, taken in turn, so that each client meets what the others left.
        let backends = if mode == PoolMode::Session { 40 } else { 3 };
        let mode = format!("{mode:?}").to_lowercase();
        Self::with(
            server,
            &format!("pool_mode = {mode}\ndefault_pool_size = {backends}\nserver_round_robin = 1"),
        )
    }

    /// Requires TLS, and shows the named one of [`certificates`](crate::certificates).
    pub fn with_tls(server: &str, certificates: &ScratchProject, name: &str, settings: &str) -> Self {
        let at = certificates.root().display();
        let tls = format!(
            "client_tls_sslmode = require\nclient_tls_ca_file = {at}/ca.crt\n\
             client_tls_cert_file = {at}/{name}.crt\nclient_tls_key_file = {at}/{name}.key"
        );
        Self::with(server, &format!("{tls}\n{settings}"))
    }

    /// `settings` are further lines of its `[pgbouncer]` section.
    pub fn with(server: &str, settings: &str) -> Self {
        let mut url = Url::parse(server).expect("a PostgreSQL URL");
        let port =
            TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr()).expect("a free port").port();
        let folder = ScratchProject::empty();
        folder.write("users", format!("\"{}\" \"{}\"\n", url.username(), url.password().unwrap_or_default()));
        folder.write(
            "pgbouncer.ini",
            format!(
                "[databases]\n* = host={} port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
                 unix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users\n{settings}\n",
                url.host_str().expect("a host"),
                url.port().unwrap_or(5432),
            ),
        );
        // It refuses to run as root.
        let is_root = folder.root().metadata().expect("the folder exists").uid() == 0;
        let start = |program| {
            let user = if is_root { &["-u", "nobody"][..] } else { &[] };
            Command::new(program).args(user).args(["-q", "pgbouncer.ini"]).current_dir(folder.root()).spawn()
        };
        let mut process = start("pgbouncer").or_else(|_| start("/usr/sbin/pgbouncer")).unwrap_or_else(|_| {
            panic!("PgBouncer is not installed; run `apt-get install pgbouncer` or `brew install pgbouncer`")
        });
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(matches!(process.try_wait(), Ok(None)), "PgBouncer did not start with: {settings}");
            std::thread::sleep(Duration::from_millis(10));
        }
        url.set_host(Some("127.0.0.1")).expect("a host");
        url.set_port(Some(port)).expect("a port");
        Self { url: url.into(), process, _folder: folder }
    }

    /// Its connections stay open, and nothing answers on them.
    pub fn stall(&self) {
        let stop = Command::new("kill").args(["-STOP", &self.process.id().to_string()]).status();
        assert!(stop.expect("`kill` runs").success());
    }
}

impl Drop for PgBouncer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
