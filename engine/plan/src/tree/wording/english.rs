//! Number, articles and lists, for names that may be in either number or be no noun at all.

use itertools::Itertools;
use quern_core::wording;

/// Those that the regular rules get wrong in one direction or the other.
const IRREGULAR: [(&str, &str); 40] = [
    ("alias", "aliases"),
    ("alumnus", "alumni"),
    ("analysis", "analyses"),
    ("bonus", "bonuses"),
    ("bus", "buses"),
    ("cache", "caches"),
    ("calorie", "calories"),
    ("campus", "campuses"),
    ("census", "censuses"),
    ("child", "children"),
    ("cookie", "cookies"),
    ("crisis", "crises"),
    ("criterion", "criteria"),
    ("diagnosis", "diagnoses"),
    ("epoch", "epochs"),
    ("foot", "feet"),
    ("gas", "gases"),
    ("goalie", "goalies"),
    ("half", "halves"),
    ("hero", "heroes"),
    ("index", "indices"),
    ("knife", "knives"),
    ("leaf", "leaves"),
    ("lens", "lenses"),
    ("life", "lives"),
    ("matrix", "matrices"),
    ("menu", "menus"),
    ("mouse", "mice"),
    ("person", "people"),
    ("potato", "potatoes"),
    ("quiz", "quizzes"),
    ("shelf", "shelves"),
    ("sku", "skus"),
    ("status", "statuses"),
    ("thesis", "theses"),
    ("tomato", "tomatoes"),
    ("tooth", "teeth"),
    ("virus", "viruses"),
    ("volcano", "volcanoes"),
    ("wife", "wives"),
];
const UNCHANGING: [&str; 7] = ["aircraft", "deer", "fish", "series", "sheep", "spacecraft", "species"];
const UNCOUNTABLE: [&str; 20] = [
    "advice",
    "baggage",
    "data",
    "equipment",
    "evidence",
    "feedback",
    "furniture",
    "hardware",
    "info",
    "information",
    "luggage",
    "media",
    "metadata",
    "music",
    "news",
    "personnel",
    "research",
    "software",
    "traffic",
    "weather",
];
/// They end in "man" and are no kind of man.
const NO_MEN: [&str; 4] = ["german", "human", "roman", "talisman"];
/// They end in "men" and are singular.
const NO_PLURALS: [&str; 4] = ["abdomen", "omen", "regimen", "specimen"];
const PREPOSITIONS: [&str; 9] = ["at", "by", "for", "from", "in", "of", "on", "to", "with"];
const VERBS: [&str; 5] = ["can", "has", "have", "is", "was"];
const PARTICIPLES: [&str; 12] =
    ["born", "built", "given", "held", "lost", "made", "paid", "sent", "sold", "taken", "won", "written"];

/// Whether a name would be read as part of the sentence around it: "is active", "created at".
pub(super) fn is_fragment(name: &str) -> bool {
    let (first, last) = (name.split(' ').next(), name.rsplit(' ').next());
    first.is_some_and(|word| VERBS.contains(&word)) || last.is_some_and(|word| PREPOSITIONS.contains(&word))
}

pub(super) fn is_countable(name: &str) -> bool {
    let (_, head, _) = at_head(name);
    let is_participle =
        PARTICIPLES.contains(&head) || (head.len() > 4 && head.ends_with("ed") && !head.ends_with("eed"));
    let is_word = head.len() > 1 && head.ends_with(|last: char| last.is_ascii_lowercase());
    is_word && !is_participle && !is_fragment(name) && !UNCOUNTABLE.contains(&head) && !name.ends_with(')')
}

pub(super) fn singular(name: &str) -> String {
    let (before, head, after) = at_head(name);
    let head = match IRREGULAR.iter().find(|(one, many)| [*one, *many].contains(&head)) {
        Some((one, _)) => (*one).to_owned(),
        None if head.len() < 3 => head.to_owned(),
        None => match (head.strip_suffix("men"), head.strip_suffix("people")) {
            (Some(kind), _) if !NO_PLURALS.contains(&head) => format!("{kind}man"),
            (_, Some(kind)) => format!("{kind}person"),
            _ => wording::singular(head),
        },
    };
    format!("{before}{head}{after}")
}

pub(super) fn plural(name: &str) -> String {
    let name = singular(name);
    let (before, head, after) = at_head(&name);
    let head = match IRREGULAR.iter().find(|(one, _)| *one == head) {
        Some((_, many)) => (*many).to_owned(),
        None if UNCHANGING.contains(&head) => head.to_owned(),
        None => match (head.strip_suffix("man"), head.strip_suffix("person")) {
            (Some(kind), _) if !NO_MEN.contains(&head) => format!("{kind}men"),
            (_, Some(kind)) => format!("{kind}people"),
            _ => wording::plural(head),
        },
    };
    format!("{before}{head}{after}")
}

/// Several of what a column holds: "cities", but "values of paid".
pub(crate) fn values_of(name: &str) -> String {
    if is_countable(name) { plural(name) } else { format!("values of {name}") }
}

/// Parts a name around the word that takes its number: "bill" in "late bill of lading".
fn at_head(name: &str) -> (&str, &str, &str) {
    let end = PREPOSITIONS.iter().filter_map(|word| name.find(&format!(" {word} "))).min();
    let (phrase, after) = name.split_at(end.unwrap_or(name.len()));
    let (before, head) = phrase.split_at(phrase.rfind(' ').map_or(0, |space| space + 1));
    (before, head, after)
}

pub(super) fn with_article(noun: &str) -> String {
    let starts_with =
        |starts: &[&str]| starts.iter().any(|start| noun.trim_start_matches('"').starts_with(start));
    let is_vowel = starts_with(&["a", "e", "i", "o", "u", "hon", "hour"])
        && !starts_with(&["eu", "one", "uni", "url", "usa", "use", "uti"]);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

pub(crate) fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match items.into_iter().collect_vec().split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// Nothing, where there is no text to open.
pub(crate) fn opened(opening: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{opening}{text}") }
}

/// "2nd", "90th"
pub(crate) fn ordinal(place: u64) -> String {
    let ending = match (place % 100 / 10, place % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{place}{ending}")
}
