//! A dataset's views, and which of them read which.

use quern_core::{Error, ErrorCode};
use sqlparser::dialect::DuckDbDialect;
use sqlparser::keywords::Keyword;
use sqlparser::tokenizer::{Token, Tokenizer};

use crate::datasets::ViewSettings;
use crate::references::{circle, declared_as, ways_from};
use crate::{DatasetSettings, Findings};

/// The source whose tables are a dataset's views.
pub const VIEWS: &str = "views";

impl ViewSettings {
    /// Each name that follows `views.`, and whether it surely stands for a table. Tokens serve, since no
    /// parser but DuckDB's knows all of its SQL.
    fn mentions(&self) -> Vec<(String, bool)> {
        let mut tokens = Tokenizer::new(&DuckDbDialect, &self.sql).tokenize().unwrap_or_default();
        tokens.retain(|token| !matches!(token, Token::Whitespace(_)));
        let mention = |four: &[Token]| match four {
            [before, Token::Word(source), Token::Period, Token::Word(name)]
                if source.value.eq_ignore_ascii_case(VIEWS) && *before != Token::Period =>
            {
                let leads_table = matches!(before, Token::Word(word) if [Keyword::FROM, Keyword::JOIN].contains(&word.keyword));
                Some((name.value.clone(), leads_table))
            }
            _ => None,
        };
        tokens.windows(4).filter_map(mention).collect()
    }
}

impl DatasetSettings {
    /// Whether `source` stands for this dataset's views.
    pub fn is_views(&self, source: &str) -> bool {
        !self.views.is_empty() && source.eq_ignore_ascii_case(VIEWS)
    }

    /// The other views that one reads, directly or not.
    pub fn views_beneath<'a>(&'a self, view: &'a str) -> Vec<&'a str> {
        self.ways_from_view(view)
            .into_iter()
            .filter_map(|mut way| way.pop())
            .filter(|it| *it != view)
            .collect()
    }

    /// Why a view cannot stand, whatever the stores hold.
    pub fn mistake_in_view(&self, view: &str) -> Option<Error> {
        let mentions = self.views.get(view)?.mentions().into_iter();
        let mut tables = mentions.filter_map(|(name, is_table)| is_table.then_some(name));
        let unknown = tables.find(|name| declared_as(name, self.views.keys()).is_none()).map(|name| {
            Error::new(ErrorCode::InvalidConfig, format!("`{name}` is not a view of this dataset"))
                .with_hint("declare it under `views`")
                .suggesting(&name, self.views.keys())
        });
        unknown.or_else(|| circle("view", view, &self.ways_from_view(view)))
    }

    fn ways_from_view<'a>(&'a self, view: &'a str) -> Vec<Vec<&'a str>> {
        ways_from(view, |name| {
            let mentions = self.views.get(name).into_iter().flat_map(ViewSettings::mentions);
            mentions.filter_map(|(name, _)| declared_as(&name, self.views.keys())).collect()
        })
    }

    pub(crate) fn validate_views(&self, dataset: &str, findings: &mut Findings) {
        if let Some(source) = self.sources.iter().find(|source| self.is_views(source)) {
            let message = format!("this dataset has a source `{source}`, and its views need that name");
            findings.error(&["datasets", dataset, "views"], message, "rename the source");
        }
        for name in self.views.keys() {
            findings.mistake(&["datasets", dataset, "views", name, "sql"], self.mistake_in_view(name));
        }
        for (index, entry) in self.hide.iter().enumerate() {
            if entry.split('.').next().is_some_and(|source| self.is_views(source.trim_matches('"'))) {
                findings.error(
                    &["datasets", dataset, "hide", &index.to_string()],
                    format!("hiding `{entry}` would leave what the view reads in sight"),
                    "hide the table or column that it comes from, or leave it out of the view",
                );
            }
        }
    }
}
