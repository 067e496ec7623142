//! libpq's TLS parameters, and the handshake that they ask for.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::BytesMut;
use postgres_protocol::message::frontend;
use strum::{AsRefStr, VariantArray};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{PrivateKeyDer, ServerName};
use tokio_rustls::rustls::{ClientConfig, SupportedProtocolVersion, version};

use crate::parameters::in_home;
use crate::verifier::{Trust, Verifier};
use crate::{Error, Parameters, Result};

#[derive(Clone, Copy, PartialEq, PartialOrd, AsRefStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum SslMode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const SWITCH: [(&str, bool); 4] = [("true", true), ("1", true), ("false", false), ("0", false)];
const VERSIONS: [(&str, u8); 4] = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];

enum Roots {
    System,
    File(PathBuf),
}

pub(crate) struct Tls {
    mode: SslMode,
    /// With none, any certificate is accepted.
    roots: Option<Roots>,
    revocation_file: Option<PathBuf>,
    revocation_folder: Option<PathBuf>,
    /// The client's certificate and its key.
    identity: Option<(PathBuf, PathBuf)>,
    versions: Vec<&'static SupportedProtocolVersion>,
    sends_name: bool,
    is_direct: bool,
}

impl Tls {
    /// Relative paths start at `root`.
    pub(crate) fn new(parameters: &mut Parameters, root: &Path) -> Result<Self> {
        let written_roots = parameters.take("sslrootcert");
        let is_system = written_roots.as_deref() == Some("system");
        let is_direct = parameters.take_choice("sslnegotiation", &[("postgres", false), ("direct", true)])?;
        let mode = take_mode(parameters, is_system, is_direct == Some(true))?;
        let roots = match written_roots {
            _ if is_system => Some(Roots::System),
            Some(file) => Some(Roots::File(root.join(file))),
            None if mode < SslMode::Require => None,
            None => in_home(".postgresql/root.crt")
                .map(Roots::File)
                .or((mode > SslMode::Require).then_some(Roots::System)),
        };
        let sends_certificate =
            parameters.take_choice("sslcertmode", &[("allow", true), ("disable", false)])?;
        let mut file = |key| parameters.take(key).map(|file| root.join(file));
        let (revocation_file, revocation_folder) = (file("sslcrl"), file("sslcrldir"));
        if roots.is_none() && (revocation_file.is_some() || revocation_folder.is_some()) {
            let message = "`sslcrl` and `sslcrldir` need an authority to check against";
            return Err(Error::invalid(message, "add `sslrootcert`"));
        }
        let identity = match (
            file("sslcert").or_else(|| in_home(".postgresql/postgresql.crt")),
            file("sslkey").or_else(|| in_home(".postgresql/postgresql.key")),
        ) {
            _ if sends_certificate == Some(false) => None,
            (Some(certificate), Some(key)) => Some((certificate, key)),
            (None, None) => None,
            _ => return Err(Error::invalid("`sslcert` and `sslkey` go together", "give both, or neither")),
        };
        Ok(Self {
            mode,
            roots,
            revocation_file: revocation_file.or_else(|| in_home(".postgresql/root.crl")),
            revocation_folder,
            identity,
            versions: take_versions(parameters)?,
            sends_name: parameters.take_choice("sslsni", &SWITCH)?.unwrap_or(true),
            is_direct: is_direct == Some(true),
        })
    }

    /// Whether to ask for TLS, for each try that the server may turn away.
    pub(crate) fn tries(&self) -> &'static [bool] {
        match self.mode {
            SslMode::Disable => &[false],
            SslMode::Allow => &[false, true],
            SslMode::Prefer if self.roots.is_none() => &[true, false],
            _ => &[true],
        }
    }

    /// Reads the files afresh, so that a renewed certificate needs no restart.
    pub(crate) fn handshake(&self, host: &str) -> Result<Handshake> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        let verifier = Verifier { trust: self.trust()?, provider: provider.clone() };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&self.versions)
            .map_err(Error::unreachable)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match &self.identity {
            None => builder.with_no_client_auth(),
            Some((certificate, key_file)) => {
                let wrong = |cause: &dyn Display| unreadable("sslkey", key_file, cause);
                let key = PrivateKeyDer::from_pem_file(key_file)
                    .map_err(|cause| wrong(&without_contents(cause)))?;
                let chain = read_pem("sslcert", certificate)?;
                builder.with_client_auth_cert(chain, key).map_err(|cause| wrong(&cause))?
            }
        };
        config.enable_sni = self.sends_name;
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(Handshake {
            connector: Arc::new(config).into(),
            name: ServerName::try_from(host.to_owned()).map_err(Error::unreachable)?,
            is_required: self.mode >= SslMode::Require,
            is_direct: self.is_direct,
        })
    }

    fn trust(&self) -> Result<Option<Trust>> {
        let (roots, checks_name) = match &self.roots {
            None => return Ok(None),
            // Anyone can get a certificate from a public authority, so only its name proves anything.
            Some(Roots::System) => (rustls_native_certs::load_native_certs().certs, true),
            Some(Roots::File(file)) => (read_pem("sslrootcert", file)?, self.mode == SslMode::VerifyFull),
        };
        let mut revoked = Vec::new();
        if let Some(file) = &self.revocation_file {
            revoked.extend(read_pem("sslcrl", file)?);
        }
        if let Some(folder) = &self.revocation_folder {
            let files = folder.read_dir().map_err(|cause| unreadable("sslcrldir", folder, &cause))?;
            let lists = files.flatten().filter_map(|file| read_pem("sslcrldir", &file.path()).ok());
            revoked.extend(lists.flatten());
            if revoked.is_empty() {
                return Err(unreadable("sslcrldir", folder, &"it holds no revocation list"));
            }
        }
        Ok(Some(Trust { roots, revoked, checks_name }))
    }
}

/// Whatever else demands TLS raises `sslmode`, and cannot stand beside `disable`.
fn take_mode(parameters: &mut Parameters, is_system: bool, is_direct: bool) -> Result<SslMode> {
    let ssl = parameters.take_choice("ssl", &SWITCH)?;
    let unwritten = if ssl == Some(false) { SslMode::Disable } else { SslMode::Prefer };
    let mut mode = parameters.take_variant("sslmode")?.unwrap_or(unwritten);
    for (is_asked, demand, least) in [
        (ssl == Some(true), "ssl=true", SslMode::Require),
        (parameters.take_choice("requiressl", &SWITCH)? == Some(true), "requiressl=1", SslMode::Require),
        (is_direct, "sslnegotiation=direct", SslMode::Require),
        (is_system, "sslrootcert=system", SslMode::VerifyFull),
    ] {
        if is_asked && mode == SslMode::Disable {
            return Err(Error::invalid(
                format!("`{demand}` contradicts `sslmode=disable`"),
                "keep one of them",
            ));
        } else if is_asked && mode < least {
            mode = least;
        }
    }
    Ok(mode)
}

fn take_versions(parameters: &mut Parameters) -> Result<Vec<&'static SupportedProtocolVersion>> {
    let least = parameters.take_choice("ssl_min_protocol_version", &VERSIONS)?.unwrap_or(2);
    let most = parameters.take_choice("ssl_max_protocol_version", &VERSIONS[2..])?.unwrap_or(3);
    if least > most {
        let message = "`ssl_min_protocol_version` is above `ssl_max_protocol_version`";
        return Err(Error::invalid(message, "keep one of them"));
    }
    let spoken = [(3, &version::TLS13), (2, &version::TLS12)].into_iter();
    Ok(spoken.filter(|(minor, _)| (least..=most).contains(minor)).map(|(_, version)| version).collect())
}

fn read_pem<T: PemObject>(key: &str, file: &Path) -> Result<Vec<T>> {
    match T::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<T>, _>>) {
        Ok(items) if items.is_empty() => Err(unreadable(key, file, &"it holds nothing of that kind")),
        read => read.map_err(|cause| unreadable(key, file, &without_contents(cause))),
    }
}

/// The parser quotes the line that it stumbles on, which may be a whole key.
fn without_contents(cause: pem::Error) -> String {
    match cause {
        pem::Error::Io(cause) => cause.to_string(),
        _ => "it is not PEM of that kind".to_owned(),
    }
}

fn unreadable(key: &str, file: &Path, cause: &dyn Display) -> Error {
    Error::invalid(
        format!("`{key}` names {}, which cannot be used: {cause}", file.display()),
        "give a PEM file without a passphrase; a relative path starts at the project folder",
    )
}

/// Encrypted or not.
pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Sync + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Sync + Unpin> Stream for T {}

#[derive(Clone)]
pub(crate) struct Handshake {
    connector: TlsConnector,
    name: ServerName<'static>,
    is_required: bool,
    is_direct: bool,
}

impl Handshake {
    /// Also gives the server's certificate, unless it has no TLS and need not have.
    pub(crate) async fn secure(&self, mut stream: TcpStream) -> Result<(Box<dyn Stream>, Option<Vec<u8>>)> {
        if !self.is_direct {
            let mut request = BytesMut::new();
            frontend::ssl_request(&mut request);
            stream.write_all(&request).await?;
            match stream.read_u8().await? {
                b'S' => {}
                b'N' if !self.is_required => return Ok((Box::new(stream), None)),
                b'N' => return Err(Error::unreachable("TLS is required, and the server does not offer it")),
                _ => return Err(Error::unreachable("it does not answer as PostgreSQL does")),
            }
        }
        let stream = self.connector.connect(self.name.clone(), stream).await?;
        let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first).map(|it| it.to_vec());
        Ok((Box::new(stream), certificate))
    }
}
