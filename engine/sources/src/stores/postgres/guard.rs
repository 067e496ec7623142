//! What a native query may say to PostgreSQL.

use quern_core::Result;
use sqlparser::dialect::PostgreSqlDialect;
use sqlparser::tokenizer::Token;

use crate::native::sql::{keyword, name, refusal, syntax_error};
use crate::{Author, SqlRules};

pub(super) const RULES: SqlRules = SqlRules {
    syntax: &PostgreSqlDialect {},
    lowers_names: true,
    functions: include_str!("functions.txt"),
    function_schema: Some("pg_catalog"),
    check_tokens,
    ..SqlRules::STANDARD
};

/// These change the session or the server even inside a read-only transaction.
const NEVER_CALLED: [&str; 6] =
    ["set_config", "pg_terminate_backend", "pg_cancel_backend", "pg_reload_conf", "lo_export", "dblink_exec"];
/// The catalogs that hold passwords, or other sessions' queries.
const SECRET_CATALOGS: [&str; 13] = [
    "pg_authid",
    "pg_shadow",
    "pg_user_mapping",
    "pg_user_mappings",
    "user_mapping_options",
    "_pg_user_mappings",
    "pg_subscription",
    "pg_settings",
    "pg_file_settings",
    "pg_hba_file_rules",
    "pg_stat_activity",
    "pg_stat_statements",
    "pg_stat_wal_receiver",
];

fn check_tokens(code: &[&Token], author: Author) -> Result<()> {
    // PostgreSQL reads these in ways that the tokeniser does not follow.
    for run in code.windows(2) {
        if let [Token::EscapedStringLiteral(_), Token::SingleQuotedString(_)] = run {
            return Err(syntax_error("write an escaped string in one piece"));
        }
    }
    for run in code.windows(3) {
        if let [prefix, Token::Ampersand, Token::Word(word)] = run
            && word.quote_style.is_some()
            && keyword(prefix).is_some_and(|prefix| prefix == "u")
        {
            return Err(syntax_error("write a name without Unicode escapes"));
        }
    }
    for word in code.iter().filter_map(|token| name(token)) {
        if NEVER_CALLED.contains(&word.as_str()) {
            return Err(refusal(format!("`{word}` changes the session or the server")));
        }
        if author == Author::Caller && SECRET_CATALOGS.contains(&word.as_str()) {
            return Err(refusal(format!("`{word}` can hold secrets, so a native query may not read it")));
        }
    }
    Ok(())
}
