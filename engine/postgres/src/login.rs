//! Proves to the server who is connecting, in no way that the URL forbids.

use fallible_iterator::FallibleIterator;
use postgres_protocol::authentication::md5_hash;
use postgres_protocol::authentication::sasl::{
    ChannelBinding, SCRAM_SHA_256, SCRAM_SHA_256_PLUS, ScramSha256,
};
use postgres_protocol::message::backend::Message;
use postgres_protocol::message::frontend;
use sha2::{Digest, Sha256, Sha384, Sha512};
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::der::oid::db::rfc5912 as algorithm;

use crate::socket::Socket;
use crate::{Error, Parameters, Result};

const SCRAM: &str = "scram-sha-256";
const METHODS: [&str; 7] = ["password", "md5", "gss", "sspi", SCRAM, "oauth", "none"];

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Disable,
    Prefer,
    Require,
}

pub(crate) struct Login {
    pub(crate) user: String,
    pub(crate) database: String,
    application: String,
    routing: String,
    methods: Vec<&'static str>,
    binding: Binding,
}

/// What the server knows a connection by, in a request to cancel.
#[derive(Clone, Copy, Default)]
pub(crate) struct CancelKey {
    pub(crate) process: i32,
    pub(crate) secret: i32,
}

impl Login {
    pub(crate) fn new(parameters: &mut Parameters, routing: &[String]) -> Result<Self> {
        let user = parameters.take("user").or_else(|| whoami::username().ok());
        let user = user.ok_or_else(|| Error::invalid("it names no user", "add `user`"))?;
        let bindings =
            [("disable", Binding::Disable), ("prefer", Binding::Prefer), ("require", Binding::Require)];
        let application =
            parameters.take("application_name").or(parameters.take("fallback_application_name"));
        Ok(Self {
            database: parameters.take("dbname").unwrap_or_else(|| user.clone()),
            user,
            application: application.unwrap_or_else(|| "quern".to_owned()),
            routing: routing.join(" "),
            methods: allowed_methods(&parameters.take_list("require_auth"))?,
            binding: parameters.take_choice("channel_binding", &bindings)?.unwrap_or(Binding::Prefer),
        })
    }

    /// Sends only the startup parameters that every pooler keeps.
    pub(crate) async fn start(&self, socket: &mut Socket, password: Option<&str>) -> Result<CancelKey> {
        let startup = [
            ("user", self.user.as_str()),
            ("database", &self.database),
            ("application_name", &self.application),
            ("client_encoding", "UTF8"),
            ("options", &self.routing),
        ];
        frontend::startup_message(startup.into_iter().filter(|(_, it)| !it.is_empty()), &mut socket.unsent)?;
        self.authenticate(socket, password).await?;
        let mut key = CancelKey::default();
        loop {
            match exchange(socket).await? {
                Message::BackendKeyData(it) => {
                    key = CancelKey { process: it.process_id(), secret: it.secret_key() }
                }
                Message::ReadyForQuery(_) => return Ok(key),
                _ => {}
            }
        }
    }

    async fn authenticate(&self, socket: &mut Socket, password: Option<&str>) -> Result<()> {
        let password_for = |method| {
            self.permit(method)?;
            password
                .map(str::as_bytes)
                .ok_or_else(|| Error::unreachable("it wants a password, and none is given"))
        };
        match exchange(socket).await? {
            Message::AuthenticationOk => return self.permit("none"),
            Message::AuthenticationCleartextPassword => {
                frontend::password_message(password_for("password")?, &mut socket.unsent)?;
            }
            Message::AuthenticationMd5Password(it) => {
                let hash = md5_hash(self.user.as_bytes(), password_for("md5")?, it.salt());
                frontend::password_message(hash.as_bytes(), &mut socket.unsent)?;
            }
            Message::AuthenticationSasl(it) if it.mechanisms().any(|name| Ok(name == SCRAM_SHA_256))? => {
                let offers_binding = it.mechanisms().any(|name| Ok(name == SCRAM_SHA_256_PLUS))?;
                self.scram(socket, password_for(SCRAM)?, offers_binding).await?;
            }
            _ => {
                return Err(Error::unreachable(
                    "it wants a login by GSSAPI, SSPI or OAuth, which Quern lacks",
                ));
            }
        }
        match exchange(socket).await? {
            Message::AuthenticationOk => Ok(()),
            _ => Err(broken_off()),
        }
    }

    fn permit(&self, method: &str) -> Result<()> {
        let forbidder = if !self.methods.contains(&method) {
            "require_auth"
        } else if self.binding == Binding::Require && method != SCRAM {
            "channel_binding"
        } else {
            return Ok(());
        };
        Err(Error::unreachable(format!("its way to log in is `{method}`, which `{forbidder}` forbids")))
    }

    async fn scram(&self, socket: &mut Socket, password: &[u8], offers_binding: bool) -> Result<()> {
        let digest =
            socket.certificate.as_deref().filter(|_| self.binding != Binding::Disable).and_then(digest);
        let (mechanism, binding) = match digest {
            Some(digest) if offers_binding => {
                (SCRAM_SHA_256_PLUS, ChannelBinding::tls_server_end_point(digest))
            }
            _ if self.binding == Binding::Require => {
                return Err(Error::unreachable(
                    "`channel_binding` is required, and this connection cannot give it",
                ));
            }
            Some(_) => (SCRAM_SHA_256, ChannelBinding::unrequested()),
            None => (SCRAM_SHA_256, ChannelBinding::unsupported()),
        };
        let mut scram = ScramSha256::new(password, binding);
        frontend::sasl_initial_response(mechanism, scram.message(), &mut socket.unsent)?;
        let Message::AuthenticationSaslContinue(challenge) = exchange(socket).await? else {
            return Err(broken_off());
        };
        scram.update(challenge.data())?;
        frontend::sasl_response(scram.message(), &mut socket.unsent)?;
        let Message::AuthenticationSaslFinal(proof) = exchange(socket).await? else {
            return Err(broken_off());
        };
        Ok(scram.finish(proof.data())?)
    }
}

fn allowed_methods(listed: &[String]) -> Result<Vec<&'static str>> {
    let is_negated = listed.iter().all(|name| name.starts_with('!'));
    let names: Vec<&str> = listed.iter().map(|name| &name[usize::from(is_negated)..]).collect();
    if !names.iter().all(|name| METHODS.contains(name)) {
        let hint = format!("list some of {}, either all with a ! or none", METHODS.join(", "));
        return Err(Error::invalid("Quern cannot honour this value of `require_auth`", hint));
    }
    Ok(METHODS.into_iter().filter(|method| names.contains(method) != is_negated).collect())
}

async fn exchange(socket: &mut Socket) -> Result<Message> {
    socket.send().await?;
    loop {
        match socket.receive().await? {
            Message::ErrorResponse(body) => return Err(Error::reported(&body)),
            Message::NoticeResponse(_) => {}
            message => return Ok(message),
        }
    }
}

fn broken_off() -> Error {
    Error::unreachable("it did not finish the login")
}

/// RFC 5929's `tls-server-end-point`: the certificate under the hash that signed it, and at least SHA-256.
fn digest(certificate: &[u8]) -> Option<Vec<u8>> {
    Some(match Certificate::from_der(certificate).ok()?.signature_algorithm.oid {
        algorithm::SHA_1_WITH_RSA_ENCRYPTION
        | algorithm::SHA_256_WITH_RSA_ENCRYPTION
        | algorithm::ECDSA_WITH_SHA_256 => Sha256::digest(certificate).to_vec(),
        algorithm::SHA_384_WITH_RSA_ENCRYPTION | algorithm::ECDSA_WITH_SHA_384 => {
            Sha384::digest(certificate).to_vec()
        }
        algorithm::SHA_512_WITH_RSA_ENCRYPTION | algorithm::ECDSA_WITH_SHA_512 => {
            Sha512::digest(certificate).to_vec()
        }
        _ => return None,
    })
}
