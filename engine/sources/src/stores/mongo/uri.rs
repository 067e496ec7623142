//! Takes the URIs of MongoDB's other drivers, which have options that the Rust driver refuses.

use std::time::Duration;

use mongodb::options::ConnectionString;
use quern_core::{Error, ErrorCode, Result, Secret};

/// Those that the driver obeys.
const OBEYED: &str = "appname authmechanism authmechanismproperties authsource connecttimeoutms directconnection \
    enableoverloadretargeting heartbeatfrequencyms journal loadbalanced localthresholdms maxadaptiveretries \
    maxconnecting maxidletimems maxpoolsize maxstalenessseconds minpoolsize readconcernlevel readpreference \
    readpreferencetags replicaset retryreads retrywrites serverselectiontimeoutms servermonitoringmode srvmaxhosts \
    srvservicename ssl tls tlsallowinvalidcertificates tlscafile tlscertificatekeyfile tlsinsecure w wtimeoutms";
/// They ask for what Quern does anyway.
const MET: [(&str, &str); 9] = [
    ("authmechanism", "default"),
    ("connecttimeoutms", "0"),
    ("maxpoolsize", "0"),
    ("sslvalidate", "true"),
    ("tlsallowinvalidhostnames", "false"),
    ("tlsdisablecertificaterevocationcheck", "true"),
    ("tlsdisableocspendpointcheck", "true"),
    ("uuidrepresentation", "standard"),
    ("uuidrepresentation", "unspecified"),
];
/// MongoDB's specification has a driver warn of an option that it lacks. That will not do for these.
const OF_SECURITY: [&str; 4] = ["auth", "proxy", "ssl", "tls"];

pub(super) struct Uri {
    pub(super) for_driver: ConnectionString,
    /// How long the server may take over each reply.
    pub(super) reply_time: Option<Duration>,
    pub(super) warnings: Vec<String>,
}

impl Uri {
    pub(super) fn parse(source: &str, uri: &Secret) -> Result<Self> {
        let wrong = |cause: String, hint: &str| {
            Error::new(ErrorCode::InvalidConfig, format!("source `{source}`: {cause}")).with_hint(hint)
        };
        let unmet = |name: &str| {
            wrong(
                format!("Quern cannot honour `{name}` as its `uri` has it"),
                "correct the option, or remove it",
            )
        };
        // The driver's message may quote a piece of a password that it could not tell apart.
        let malformed = || {
            wrong(
                "its `uri` is not a MongoDB URI".to_owned(),
                "write mongodb://USER:PASSWORD@HOST:PORT/DATABASE, with any @ / : ? in the password percent-encoded",
            )
        };
        let (place, query) = uri.expose().split_once('?').unwrap_or((uri.expose(), ""));
        ConnectionString::parse(place).map_err(|_| malformed())?;

        let (mut kept, mut reply_time, mut warnings) = (Vec::<(&str, &str)>::new(), None, Vec::new());
        let separator = if query.contains('&') { '&' } else { ';' };
        for pair in query.split(separator).filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').ok_or_else(malformed)?;
            match name.to_lowercase().as_str() {
                key if MET.contains(&(key, &value.to_lowercase())) => {}
                "sockettimeoutms" | "timeoutms" => {
                    let limit = Duration::from_millis(value.parse().map_err(|_| unmet(name))?);
                    reply_time = reply_time.into_iter().chain((!limit.is_zero()).then_some(limit)).min();
                }
                key if OBEYED.split_whitespace().any(|obeyed| obeyed == key) => {
                    kept.retain(|(earlier, _)| {
                        key == "readpreferencetags" || !earlier.eq_ignore_ascii_case(key)
                    });
                    kept.push((name, value));
                }
                // Without this one, the connection is only the stricter.
                key if key != "tlsallowinvalidhostnames"
                    && OF_SECURITY.iter().any(|it| key.starts_with(it)) =>
                {
                    return Err(unmet(name));
                }
                _ => warnings.push(format!("the option `{name}` has no effect in Quern")),
            }
        }
        let without = |left_out: &str| {
            let pairs = kept
                .iter()
                .filter(|(name, _)| *name != left_out)
                .map(|(name, value)| format!("{name}={value}"));
            ConnectionString::parse(format!("{place}?{}", pairs.collect::<Vec<_>>().join("&")))
        };
        let for_driver = without("").map_err(|_| {
            kept.iter()
                .rfind(|(name, _)| without(name).is_ok())
                .map_or_else(malformed, |(name, _)| unmet(name))
        })?;
        Ok(Self { for_driver, reply_time, warnings })
    }
}
