//! What a line of `.env` means.

use quern_config::Problems;

use crate::load;

/// The value of `QUERN_WORD` under this `.env`.
pub(crate) fn value_in(dotenv: &str) -> Result<String, Problems> {
    let settings = load(&[("config/tools.yaml", b"sources: {}"), (".env", dotenv.as_bytes())])?;
    Ok(settings.environment.get("QUERN_WORD").unwrap_or_default())
}

#[test]
fn a_value_loses_no_character() {
    let cases = [
        ("pa$sw0rd", "pa$sw0rd"),
        ("\"pa$sw0rd\"", "pa$sw0rd"),
        ("$2b$10$Nine$", "$2b$10$Nine$"),
        ("it's a \"word\"", "it's a \"word\""),
        (r"C:\new\\data\", r"C:\new\\data\"),
        (r"'C:\data\'", r"C:\data\"),
        ("#1#2", "#1#2"),
        (" word  # a comment", "word"),
        (" # a comment", ""),
        ("'a # b' # it's a comment", "a # b"),
        (r"'it'\''s $HOME'", "it's $HOME"),
        (r#""a\n\"b\" \$C \d""#, "a\n\"b\" $C \\d"),
        ("'two\r\n# lines'", "two\n# lines"),
        (r"pa\$SW0RD", "pa$SW0RD"),
        ("${QUERN_A_B}/$QUERN_A_B/$lower", "x/x/y"),
    ];
    for (written, value) in cases {
        let dotenv = format!("# it's first\nexport QUERN_A_B = x\nlower=y\r\nQUERN_WORD={written}\nLAST='z'");
        assert_eq!(value_in(&dotenv).unwrap(), value, "{written}");
    }
}

#[test]
fn lines_may_end_in_a_carriage_return() {
    assert_eq!(value_in("# first\rQUERN_WORD=a\rLAST=b\r").unwrap(), "a");
}

#[test]
fn a_doubtful_value_is_refused_by_its_line_and_not_shown() {
    for line in ["A=pa$HUNTER2", "A=${hunter2}", "A='hunter2", "A=\"a\"hunter2", "A=“hunter2”", "A: hunter2"]
    {
        let report = value_in(&format!("B='one\ntwo'\n\n{line}\n")).unwrap_err().to_string();
        assert!(report.starts_with(".env:4") && !report.to_lowercase().contains("hunter2"), "{report}");
    }
}
