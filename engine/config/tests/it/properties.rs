//! What must hold for any text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use quern_config::{Project, Settings};
use quern_sources::source_formats;

use crate::dotenv::value_in;
use crate::load;
use crate::reading::postgres;

const DEMO: &str = include_str!("../../../../config/tools.yaml");

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_variable_arrives_whole_and_changes_no_structure(value in "[ -~é\n]{0,24}") {
        let text = b"sources:\n  pg: { kind: postgres, host: h, database: d, password: ${QUERN_WORD} }\n";
        let env = format!("QUERN_WORD='{}'\n", value.replace('\'', r"'\''"));
        let settings = load(&[("config/tools.yaml", text), (".env", env.as_bytes())]).unwrap();
        prop_assert_eq!(postgres(&settings).password.unwrap(), value);
        prop_assert_eq!(settings.sources.len(), 1);
    }

    #[test]
    fn a_bare_value_arrives_whole(value in r"[!#%&(-\[\]-z][!-@\[\]-z]{0,16}") {
        prop_assert_eq!(value_in(&format!("QUERN_WORD={value}\n")).unwrap(), value);
    }

    #[test]
    fn any_dotenv_loads_or_names_a_line_of_it(text in r#"(A=|[ \n\r'"\\$#{}=Aaé]){0,16}"#) {
        if let Err(problems) = value_in(&text) {
            let lines = text.split(['\n', '\r']).count();
            prop_assert!((1..=lines).contains(&problems.0[0].position.line), "{problems}");
        }
    }

    #[test]
    fn a_damaged_file_loads_or_names_a_line_of_it(
        at in 0..DEMO.len(),
        cut in 0..40_usize,
        inserted in r##"[\[\]{}:,&*!|>'"#$\t\n a-c-]{0,6}"##,
    ) {
        let damaged = format!("{}{inserted}{}", &DEMO[..at], &DEMO[(at + cut).min(DEMO.len())..]);
        if let Err(problems) = Settings::from_text(&Project::new("no-such-folder"), &damaged, &source_formats()) {
            prop_assert!(!problems.0.is_empty());
            for problem in problems.0 {
                prop_assert!((1..=damaged.lines().count() + 1).contains(&problem.position.line), "{problem}");
            }
        }
    }
}
