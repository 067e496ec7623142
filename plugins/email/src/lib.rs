//! Finds the one e-mail address in a text and lowers its case: `Ann <Ann@Example.org>` is `ann@example.org`.

use std::borrow::Cow;

use quern_plugin::Normalizer;
use serde::Deserialize;

/// Both are off unless asked for, since at most hosts they would merge different mailboxes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Email {
    /// `ann+shop@…` is `ann@…`.
    drop_tag: bool,
    /// Dots and tags are dropped at gmail.com, and googlemail.com is gmail.com.
    gmail_rules: bool,
}

impl Email {
    fn address(&self, word: &str) -> Option<String> {
        let word = word.trim_matches(['.', '\'']).to_lowercase();
        let (mut mailbox, domain) = word.split_once('@')?;
        let domain = domain.split('?').next()?;
        let is_label =
            |label: &str| !label.is_empty() && label.chars().all(|it| it.is_alphanumeric() || it == '-');
        let is_gmail = self.gmail_rules && matches!(domain, "gmail.com" | "googlemail.com");
        if self.drop_tag || is_gmail {
            mailbox = mailbox.split('+').next()?;
        }
        if mailbox.is_empty() || !domain.split('.').all(is_label) {
            return None;
        }
        Some(if is_gmail {
            format!("{}@gmail.com", mailbox.replace('.', ""))
        } else {
            format!("{mailbox}@{domain}")
        })
    }
}

impl Normalizer for Email {
    fn normalize<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let is_boundary = |it: char| it.is_whitespace() || "<>()[],;:\"\u{200B}\u{FEFF}".contains(it);
        let mut addresses = text.split(is_boundary).filter_map(|word| self.address(word));
        addresses.next().filter(|first| addresses.all(|other| other == *first)).map(Cow::from)
    }
}

quern_plugin::export_normalizer!(Email);
