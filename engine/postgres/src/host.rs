//! The hosts that `host`, `hostaddr` and `port` list.

use std::path::{Path, PathBuf};

use crate::{Error, Parameters, Result};

const DEFAULT_PORT: u16 = 5432;
pub(crate) const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];

#[derive(Clone)]
pub(crate) struct Host {
    /// Or the folder of a Unix socket.
    pub(crate) name: String,
    /// Dialled in place of the name.
    pub(crate) address: Option<String>,
    pub(crate) port: u16,
}

pub(crate) fn take_hosts(parameters: &mut Parameters) -> Result<Vec<Host>> {
    let [names, addresses, mut ports] = ["host", "hostaddr", "port"].map(|key| parameters.take_list(key));
    let count = names.len().max(addresses.len()).max(1);
    if let [port] = &ports[..] {
        ports = vec![port.clone(); count];
    }
    if [&names, &addresses, &ports].iter().any(|list| ![0, count].contains(&list.len())) {
        return Err(Error::invalid(
            "`host`, `hostaddr` and `port` differ in length",
            "give one for each host",
        ));
    }
    let host = |at: usize| {
        let of = |list: &[String]| list.get(at).filter(|item| !item.is_empty()).cloned();
        let port = of(&ports).map_or(Ok(DEFAULT_PORT), |port| port.parse()).map_err(|_| {
            Error::invalid("a `port` is not a number", "percent-encode any @ / ? % in the password")
        })?;
        let local = || {
            let folder = SOCKET_FOLDERS.into_iter().find(|folder| socket_file(folder, port).exists());
            folder.unwrap_or("localhost").to_owned()
        };
        Ok(Host { name: of(&names).or(of(&addresses)).unwrap_or_else(local), address: of(&addresses), port })
    };
    (0..count).map(host).collect()
}

pub(crate) fn socket_file(folder: &str, port: u16) -> PathBuf {
    Path::new(folder).join(format!(".s.PGSQL.{port}"))
}
