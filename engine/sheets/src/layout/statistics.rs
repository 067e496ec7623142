//! The words that name a total or another statistic.

use std::sync::LazyLock;

use crate::words::words;

/// Without accents, as `words` gives them.
const TOTALS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "sub total",
    "grand total",
    "sum",
    "all",
    "gesamt",
    "summe",
    "insgesamt",
    "zusammen",
    "gesamtsumme",
    "zwischensumme",
    "gesamtergebnis",
    "totale",
    "totaal",
    "totalt",
    "totaux",
    "sous total",
    "ensemble",
    "suma",
    "razem",
    "ogolem",
    "celkem",
    "osszesen",
    "mindosszesen",
    "osszeg",
    "итого",
    "всего",
    "合计",
    "合計",
    "总计",
];
const MEANS: &[&str] = &[
    "mean",
    "means",
    "average",
    "averages",
    "avg",
    "overall",
    "mittelwert",
    "mittel",
    "durchschnitt",
    "moyenne",
    "promedio",
    "gemiddelde",
    "atlag",
    "foatlag",
    "среднее",
];
/// Rows with these names are figures about other rows wherever they stand.
const DERIVED: &[&str] = &[
    "percent change",
    "percentage change",
    "% change",
    "confidence interval",
    "standard error",
    "standard deviation",
    "std dev",
    "std error",
    "stdev",
    "rse",
    "lsd",
    "szd",
    "p value",
    "coefficient of variation",
];
/// These are also names and codes, so they count only beside a total.
const OTHERS: &[&str] = &[
    "sd", "se", "sem", "sed", "std", "cv", "min", "max", "minimum", "maximum", "median", "media", "count",
    "n", "range", "variance", "szoras",
];
const SUMMARIES: &[&str] =
    &["summary", "pivot", "row labels", "zusammenfassung", "osszesites", "osszesito", "resumen"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statistic {
    Total,
    Mean,
    Derived,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub statistic: Statistic,
    /// The label is the word alone, as opposed to `Total Energies` or `North total`.
    pub is_bare: bool,
}

const LISTS: [(&[&str], Statistic); 4] = [
    (DERIVED, Statistic::Derived),
    (TOTALS, Statistic::Total),
    (MEANS, Statistic::Mean),
    (OTHERS, Statistic::Other),
];

pub(super) fn label(text: &str) -> Option<Label> {
    if text.len() > 160 {
        return None;
    }
    let all = words(text);
    let named: Vec<&str> =
        all.iter().map(String::as_str).filter(|word| !word.starts_with(char::is_numeric)).collect();
    let bare = named.iter().copied().filter(|word| *word != "%").collect::<Vec<_>>().join(" ");
    LISTS.into_iter().find_map(|(list, statistic)| {
        let is_bare = list.contains(&bare.as_str());
        let is_within = |phrase: &&str| match statistic {
            Statistic::Derived => (0..named.len()).any(|at| {
                let mut rest = named[at..].iter();
                phrase.split(' ').all(|word| rest.next() == Some(&word))
            }),
            Statistic::Other => false,
            _ => named.first() == Some(phrase) || named.last() == Some(phrase),
        };
        (is_bare || list.iter().any(is_within)).then_some(Label { statistic, is_bare })
    })
}

/// A quick test that every label passes, save those of `Statistic::Other`, and little else does.
pub(super) fn may_be_label(text: &str) -> bool {
    const STEMS: usize = 1 << 10;
    fn stem(word: &[u8]) -> usize {
        word.iter().take(2).fold(0, |stem, letter| stem << 5 | usize::from(letter & 31))
    }
    fn last_words() -> impl Iterator<Item = &'static str> {
        TOTALS.iter().chain(MEANS).chain(DERIVED).filter_map(|phrase| phrase.rsplit(' ').next())
    }
    static BY_STEM: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
        let mut by_stem = vec![Vec::new(); STEMS];
        last_words().for_each(|word| by_stem[stem(word.as_bytes())].push(word));
        by_stem
    });
    let is_known =
        |word: &[u8]| BY_STEM[stem(word)].iter().any(|known| known.as_bytes().eq_ignore_ascii_case(word));
    match text.len() {
        161.. => false,
        _ if text.is_ascii() => text.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).any(is_known),
        _ => words(text).iter().any(|word| is_known(word.as_bytes())),
    }
}

/// Whether a header or label is nothing but the name of a statistic.
pub(crate) fn is_statistic(text: &str) -> bool {
    label(text).is_some_and(|label| label.is_bare)
}

/// Whether a title or a sheet's name says that its table sums up another.
pub(crate) fn names_a_summary(text: &str) -> bool {
    let all = words(text);
    let padded = format!(" {} ", all.join(" "));
    let is_plural = |word: &String| ["means", "averages", "totals"].contains(&word.as_str());
    all.len() <= 6
        && (SUMMARIES.iter().any(|word| padded.contains(&format!(" {word} ")))
            || all.iter().any(is_plural)
            || is_statistic(text))
}
