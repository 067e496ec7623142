//! Text that must never be shown.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;

const MASK: &str = "***";

/// A password, key, token or connection URL. It has no `Display` and no `Serialize`.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// Masks this secret in text from a driver or a provider. A URL's password is masked alone too.
    pub fn scrub(&self, text: &str) -> String {
        let mut forms = vec![self.0.clone()];
        for password in self.url_passwords() {
            forms.push(password.to_owned());
            forms.push(percent_encoding::percent_decode_str(password).decode_utf8_lossy().into_owned());
        }
        forms
            .iter()
            .filter(|form| !form.is_empty())
            .fold(text.to_owned(), |text, form| text.replace(form, MASK))
    }

    /// Read by position, because the URLs that most need masking are those that do not parse.
    fn url_passwords(&self) -> Vec<&str> {
        let Some((_, rest)) = self.0.split_once("://") else { return Vec::new() };
        let before_host =
            rest.rsplit_once('@').and_then(|(user, _)| user.split_once(':')).map(|(_, word)| word);
        let in_query = rest
            .split(['?', '&'])
            .filter_map(|pair| pair.split_once('='))
            .filter(|(key, _)| key.to_lowercase().ends_with("password"))
            .map(|(_, word)| word);
        before_host.into_iter().chain(in_query).collect()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_is_masked_in_every_spelling() {
        let url = Secret::new("postgres://me:p%40ss@db/x?sslpassword=other");
        assert_eq!(url.scrub("tried p%40ss, p@ss and other"), "tried ***, *** and ***");
        assert_eq!(url.scrub(&format!("bad url {}", url.expose())), "bad url ***");
        assert_eq!(format!("{url:?}"), "***");
    }
}
