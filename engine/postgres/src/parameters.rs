//! libpq's connection parameters: from a URL, then a service file, then the environment.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use strum::VariantArray;

use crate::{Error, Result};

const URL_FORM: &str =
    "write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ / ? % in the password percent-encoded";

/// Each is read from `PG` and its name in capitals, without underscores.
const IN_ENVIRONMENT: [&str; 25] = [
    "host",
    "hostaddr",
    "port",
    "user",
    "password",
    "passfile",
    "options",
    "require_auth",
    "channel_binding",
    "gssencmode",
    "sslmode",
    "requiressl",
    "sslnegotiation",
    "sslcert",
    "sslkey",
    "sslcertmode",
    "sslrootcert",
    "sslcrl",
    "sslcrldir",
    "sslsni",
    "requirepeer",
    "ssl_min_protocol_version",
    "ssl_max_protocol_version",
    "target_session_attrs",
    "load_balance_hosts",
];
const ODDLY_NAMED: [(&str, &str); 2] = [("dbname", "PGDATABASE"), ("connect_timeout", "PGCONNECT_TIMEOUT")];

/// Names and values, as for `SET LOCAL`. Of two with one name, the later holds.
pub type Settings = Vec<(String, String)>;

/// Each is taken out by the code that obeys it, so any that is left over can be refused.
#[derive(Clone, Default)]
pub struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// No error quotes the URL, since any part of a wrong one may be its password.
    pub fn of_url(url: &str) -> Result<Self> {
        let wrong = |cause: &str| Error::invalid(format!("its `url` {cause}"), URL_FORM);
        let decoded = |text: &str| {
            let decoded = percent_encoding::percent_decode_str(text).decode_utf8();
            decoded.map(String::from).map_err(|_| wrong("is not UTF-8 once decoded"))
        };
        let rest = url.trim().split_once("://").and_then(|(scheme, rest)| {
            ["postgres", "postgresql"].contains(&scheme.to_lowercase().as_str()).then_some(rest)
        });
        let (credentials, rest) =
            split_credentials(rest.ok_or_else(|| wrong("does not start with postgres://"))?);
        let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
        let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (hosts, database) = place.split_once('/').unwrap_or((place, ""));
        if database.contains('@') {
            return Err(wrong("has an @ after its host"));
        }
        let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(split_port).unzip();

        let mut parameters = Self::default();
        let (hosts, ports) = (hosts.join(","), ports.join(","));
        for (key, value) in
            [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", database)]
        {
            parameters.set(key, decoded(value)?);
        }
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(|| wrong("has a parameter without `=`"))?;
            // Form encoding writes a space as a plus, which beside a switch can mean nothing else.
            let spaced = value.replace("-c+", "-c ").replace("+-", " -");
            parameters.set(&decoded(key)?, decoded(if key == "options" { &spaced } else { value })?);
        }
        Ok(parameters)
    }

    /// An empty value counts as none.
    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        match value.into() {
            value if value.is_empty() => self.0.remove(key),
            value => self.0.insert(key.to_owned(), value),
        };
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    pub(crate) fn take_list(&mut self, key: &str) -> Vec<String> {
        self.take(key).map_or(Vec::new(), |list| list.split(',').map(str::to_owned).collect())
    }

    pub(crate) fn take_number<T: FromStr>(&mut self, key: &str) -> Result<Option<T>> {
        let wrong = |_| Error::invalid(format!("`{key}` is not a whole number"), "write only digits");
        self.take(key).map(|text| text.trim().parse().map_err(wrong)).transpose()
    }

    pub(crate) fn take_choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(written) = self.take(key) else { return Ok(None) };
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&written));
        chosen.map(|(_, choice)| Some(*choice)).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            Error::invalid(
                format!("Quern cannot honour this value of `{key}`"),
                format!("leave it out, or write {}", names.join(" or ")),
            )
        })
    }

    pub(crate) fn take_variant<T: VariantArray + AsRef<str> + Copy>(
        &mut self,
        key: &str,
    ) -> Result<Option<T>> {
        self.take_choice(key, &T::VARIANTS.iter().map(|it| (it.as_ref(), *it)).collect::<Vec<_>>())
    }

    /// The settings in `options`, and the words there that a proxy routes by, such as `endpoint=NAME`.
    pub(crate) fn take_options(&mut self) -> Result<(Settings, Vec<String>)> {
        let (mut settings, mut routing) = (Settings::new(), Vec::new());
        let words = split_unescaped(&self.take("options").unwrap_or_default(), char::is_whitespace);
        let mut words = words.into_iter().filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            let setting = match word.strip_prefix("-c").or_else(|| word.strip_prefix("--")) {
                Some("") => words.next(),
                Some(setting) => Some(setting.to_owned()),
                None if word.starts_with('-') => None,
                None => {
                    routing.push(word);
                    continue;
                }
            };
            let (name, value) = setting.as_deref().and_then(|it| it.split_once('=')).ok_or_else(|| {
                Error::invalid("`options` holds a switch that is no setting", "write each as -c NAME=VALUE")
            })?;
            settings.push((name.replace('-', "_"), value.to_owned()));
        }
        Ok((settings, routing))
    }

    pub(crate) fn refuse_the_rest(&self) -> Result<()> {
        let Some(key) = self.0.keys().next() else { return Ok(()) };
        Err(Error::invalid(
            format!("Quern cannot honour the parameter `{key}`"),
            "remove it; a setting of the server goes in `options`, as -c NAME=VALUE",
        ))
    }

    pub(crate) fn add_defaults(&mut self) -> Result<()> {
        let service = self.take("service").or_else(|| variable("PGSERVICE"));
        let of_service = service.as_deref().map(service_parameters).transpose()?.unwrap_or_default();
        let names = IN_ENVIRONMENT.map(|key| (key, format!("PG{}", key.replace('_', "").to_uppercase())));
        let names = names.into_iter().chain(ODDLY_NAMED.map(|(key, name)| (key, name.to_owned())));
        let of_environment = names.filter_map(|(key, name)| Some((key.to_owned(), variable(&name)?)));
        for (key, value) in of_service.into_iter().chain(of_environment) {
            self.0.entry(key).or_insert(value);
        }
        Ok(())
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) fn in_home(file: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(file)).filter(|path| path.exists())
}

/// A password may hold a bare `@` or `?`, and a parameter a bare `@`.
fn split_credentials(url: &str) -> (&str, &str) {
    let head = url.split('/').next().unwrap_or(url);
    let is_in_query = |at: &usize| head[..*at].split_once('?').is_some_and(|(_, query)| query.contains('='));
    let Some(first) = head.find('@').filter(|at| !is_in_query(at)) else { return ("", url) };
    let hosts_end = head[first..].find('?').map_or(head.len(), |at| first + at);
    let last = head[..hosts_end].rfind('@').unwrap_or(first);
    (&url[..last], &url[last + 1..])
}

fn split_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, rest)) => (ipv6, rest.strip_prefix(':').unwrap_or(rest)),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

/// A backslash makes the next letter an ordinary one.
pub(crate) fn split_unescaped(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<String> {
    let (mut pieces, mut piece, mut letters) = (Vec::new(), String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => piece.extend(letters.next()),
            _ if is_separator(letter) => pieces.push(std::mem::take(&mut piece)),
            _ => piece.push(letter),
        }
    }
    pieces.push(piece);
    pieces
}

fn service_parameters(service: &str) -> Result<Vec<(String, String)>> {
    let own = variable("PGSERVICEFILE").map(PathBuf::from).or_else(|| in_home(".pg_service.conf"));
    let shared = variable("PGSYSCONFDIR").map(|folder| PathBuf::from(folder).join("pg_service.conf"));
    let mut texts = own.into_iter().chain(shared).filter_map(|file| std::fs::read_to_string(file).ok());
    texts.find_map(|text| section(&text, service)).ok_or_else(|| {
        Error::invalid(
            format!("the `service` {service} is not defined"),
            "define it in ~/.pg_service.conf, or in the file that PGSERVICEFILE names",
        )
    })
}

fn section(text: &str, name: &str) -> Option<Vec<(String, String)>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    lines.find(|line| *line == format!("[{name}]"))?;
    let pairs = lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    Some(pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect())
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn read(url: &str) -> String {
        let pairs = Parameters::of_url(url).unwrap().0.into_iter();
        pairs.map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn urls_are_read_as_libpq_reads_them() {
        for (url, parameters) in [
            ("postgresql://", ""),
            ("postgres://me@a:1,[::1]:2,c/d", "dbname=d host=a,::1,c port=1,2, user=me"),
            ("postgres://me:p#?w@s@a/d", "dbname=d host=a password=p#?w@s user=me"),
            ("postgres://%2Frun%2Fpg/d?port=7", "dbname=d host=/run/pg port=7"),
            ("postgres://a?user=me@b&password=1+1", "host=a password=1+1 user=me@b"),
            ("postgres://me@/d?host=a,b", "dbname=d host=a,b user=me"),
        ] {
            assert_eq!(read(url), parameters, "{url}");
        }
    }

    #[test]
    fn the_rest_of_a_password_is_not_taken_for_a_database() {
        assert!(Parameters::of_url("postgres://me:p@ss/word@host/d").is_err());
    }

    #[test]
    fn options_become_settings() {
        let url = "postgres://?options=-c+role%3Dr+--lock-timeout=5 endpoint=e -csearch_path=a,\\ b";
        let (settings, routing) = Parameters::of_url(url).unwrap().take_options().unwrap();
        let expected = [("role", "r"), ("lock_timeout", "5"), ("search_path", "a, b")];
        assert_eq!(settings, expected.map(|(name, value)| (name.to_owned(), value.to_owned())));
        assert_eq!(routing, ["endpoint=e"]);
        assert!(Parameters::of_url("postgres://?options=-e").unwrap().take_options().is_err());
    }

    #[test]
    fn a_service_ends_at_the_next() {
        let text = "[a]\nhost=x\n\n[b]\n# port=1\nhost=y\n[c]\nport=2";
        assert_eq!(section(text, "b"), Some(vec![("host".to_owned(), "y".to_owned())]));
        assert_eq!(section(text, "d"), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn encoded_parts_come_back_whole(parts in proptest::array::uniform4("[ -~é]{1,12}")) {
            let [user, password, database, name] =
                parts.each_ref().map(|part| utf8_percent_encode(part, NON_ALPHANUMERIC));
            let url = format!("postgres://{user}:{password}@a:1,b/{database}?application_name={name}");
            let mut read = Parameters::of_url(&url).unwrap();
            let keys = ["user", "password", "dbname", "application_name"];
            prop_assert_eq!(keys.map(|key| read.take(key).unwrap()), parts);
        }

        #[test]
        fn no_error_quotes_the_url(rest in "[@:/?&=,%\\[\\]éQ-]{0,20}") {
            let read = Parameters::of_url(&format!("postgres://{rest}"));
            prop_assert!(read.err().is_none_or(|error| !error.message.contains(['Q', 'é'])));
        }
    }
}
