use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn knowledge() -> Knowledge {
    let documents = [
        (
            "kb/domain/money.md",
            "# Money\n## Revenue\nRevenue leaves out refunds.\n## Refunds\nA refund is a credit note.",
        ),
        ("kb/domain/time.md", "---\ndatasets: [farm]\n---\n# Seasons\nThe harvest starts in August."),
        ("kb/corrections/new.md", "---\ndraft: true\n---\n# Revenue\nRevenue is anything."),
    ];
    Knowledge::of(documents.iter().map(|(path, text)| Document::parse(path, text).unwrap()).collect())
}

fn found(query: &str, synonyms: &[Vec<String>], dataset: &str) -> Vec<(String, u8)> {
    let hits = knowledge().search(query, synonyms, 5, &[], |document| document.is_about(dataset));
    hits.into_iter().map(|hit| (hit.title, hit.pass)).collect()
}

#[test]
fn later_passes_find_synonyms_slips_and_related_sections() {
    let related = ("Money: Refunds".to_owned(), 3);
    assert_eq!(
        found("what were revenues?", &[], "shop"),
        [("Money: Revenue".to_owned(), 1), related.clone()]
    );
    let synonyms = [vec!["revenue".to_owned(), "takings".to_owned()]];
    assert_eq!(found("our takings", &synonyms, "shop"), [("Money: Revenue".to_owned(), 2), related]);
    assert_eq!(found("the harvset", &[], "farm"), [("Seasons".to_owned(), 2)]);
}

#[test]
fn another_datasets_document_is_never_found() {
    assert_eq!(found("harvest", &[], "shop"), []);
}

#[test]
fn a_mistake_in_front_matter_has_the_files_own_line() {
    let problems =
        Document::parse("kb/domain/a.md", "---\r\npinned: true\r\ndataset: [x]\r\n---\r\ntext").unwrap_err();
    assert_eq!(problems.0[0].position.line, 3);
    assert_eq!(problems.0[0].hint.as_deref(), Some("did you mean `datasets`?"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn splitting_into_sections_loses_no_word(body in "x(\n# h\n|\n\n|\n```\n|é| x){0,900}") {
        let document = Document::parse("kb/a.md", &body).unwrap();
        let kept: usize = document.sections.iter().map(|section| section.text.matches('x').count()).sum();
        prop_assert_eq!(kept, body.matches('x').count());
    }
}
