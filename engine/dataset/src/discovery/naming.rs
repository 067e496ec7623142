//! What the names of two columns and their tables say about a link between them.

use quern_core::words::{split_identifier, stem};

/// Words that mark a column as a key without saying of what.
const KEY_WORDS: [&str; 14] =
    ["id", "ref", "key", "code", "no", "nr", "num", "number", "fk", "pk", "sk", "sku", "uuid", "guid"];
/// Key words that are also glued to a stem, as in `shopid`.
const GLUED_KEY_WORDS: [&str; 4] = ["id", "ref", "key", "code"];
/// Ordinary words that end as those do.
const NOT_GLUED: [&str; 16] = [
    "paid", "unpaid", "prepaid", "valid", "invalid", "grid", "void", "acid", "fluid", "liquid", "solid",
    "hybrid", "rapid", "humid", "hockey", "turkey",
];
/// Last words that point at another row, as in `approved_by`.
const POINTING_WORDS: [&str; 2] = ["by", "to"];
/// First words of a measure, as in `num_rooms`. Only a trailing `number` identifies something.
const MEASURING_WORDS: [&str; 9] = ["no", "num", "number", "n", "count", "total", "min", "max", "avg"];
/// Words for the row above, in a table that refers to itself.
const HIERARCHY_WORDS: [&str; 5] = ["parent", "manager", "supervisor", "previous", "predecessor"];
const LABEL_WORDS: [&str; 8] = ["zip", "postal", "phone", "fax", "mobile", "isbn", "account", "version"];
/// Words that say what sort of table it is, and not what is in it.
const TABLE_WORDS: [&str; 9] = ["tbl", "dim", "fact", "ref", "list", "info", "data", "table", "master"];

/// Words for a layer of a warehouse, which unrelated tables share.
const LAYER_WORDS: [&str; 5] = ["raw", "src", "seed", "stg", "staging"];
/// Last words of a column that holds what a thing is called.
const NAMING_WORDS: [&str; 3] = ["name", "title", "label"];
/// What a table holds, and other words that a key to it goes by.
const OTHER_WORDS: [(&[&str], &[&str]); 5] = [
    (
        &["customer", "client", "user", "member"],
        &["customer", "client", "user", "member", "buyer", "shopper"],
    ),
    (&["employee", "staff"], &["employee", "staff", "worker", "rep", "salesperson", "user"]),
    (&["product"], &["item", "article"]),
    (&["supplier", "vendor"], &["supplier", "vendor"]),
    (&["shop", "store"], &["shop", "store", "outlet", "branch"]),
];

/// A name as lower-case singular words, without those that carry no subject.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NameWords {
    pub(crate) subject: Vec<String>,
    /// Whether the name calls its column a key.
    pub(crate) is_key: bool,
    pub(crate) is_measure: bool,
    /// Whether it names a row's superior or predecessor, which may lie in the same table.
    pub(crate) points_upward: bool,
}

impl NameWords {
    pub(crate) fn of_column(name: &str) -> Self {
        let mut subject = words(name);
        let before = subject.len();
        let is_measure = before > 1 && MEASURING_WORDS.contains(&subject[0].as_str());
        let mut points_upward = false;
        if !is_measure {
            subject.retain(|word| !KEY_WORDS.contains(&word.as_str()));
        }
        let mut is_key = subject.len() < before;
        if !is_key && let Some(last) = subject.last_mut() {
            let rest = GLUED_KEY_WORDS.iter().find_map(|word| last.strip_suffix(word));
            if let Some(rest) = rest.filter(|_| !NOT_GLUED.contains(&last.as_str())) {
                *last = stem(rest);
                is_key = true;
            } else if before > 1 && POINTING_WORDS.contains(&last.as_str()) {
                subject.pop();
                (is_key, points_upward) = (true, true);
            }
        }
        subject.retain(|word| !word.is_empty());
        points_upward |= subject.iter().any(|word| HIERARCHY_WORDS.contains(&word.as_str()));
        Self { subject, is_key, is_measure, points_upward }
    }

    pub(crate) fn of_table(name: &str) -> Self {
        let all = words(name);
        let subject: Vec<_> =
            all.iter().filter(|word| !TABLE_WORDS.contains(&word.as_str())).cloned().collect();
        Self { subject: if subject.is_empty() { all } else { subject }, ..Self::default() }
    }

    /// A bare `id` or `code`.
    pub(crate) fn is_generic(&self) -> bool {
        self.subject.is_empty()
    }

    pub(crate) fn shares_a_word_with(&self, other: &Self) -> bool {
        self.subject.iter().any(|word| other.subject.contains(word) && !LAYER_WORDS.contains(&word.as_str()))
    }

    /// What it holds the names of: `shop` for `shop_name`.
    pub(crate) fn labelled(&self) -> Option<Self> {
        let (last, subject) = self.subject.split_last()?;
        NAMING_WORDS.contains(&last.as_str()).then(|| Self { subject: subject.to_vec(), ..Self::default() })
    }

    /// `user_id` for `customers`.
    pub(crate) fn is_another_word_for(&self, table: &Self) -> bool {
        let ([mine], Some(theirs)) = (self.subject.as_slice(), table.subject.last()) else { return false };
        OTHER_WORDS
            .iter()
            .any(|(held, keys)| held.contains(&theirs.as_str()) && keys.contains(&mine.as_str()))
    }

    /// Whether both end alike, in letters that `table` has too: `txcustid` and `appcustid` in `appcustomer`.
    pub(crate) fn ends_like(&self, key: &Self, table: &Self) -> bool {
        let (mine, theirs, table) = (self.subject.concat(), key.subject.concat(), table.subject.concat());
        let mut endings =
            theirs.char_indices().map(|(at, _)| &theirs[at..]).filter(|ending| ending.len() >= 4);
        self.is_key && endings.any(|ending| mine.ends_with(ending) && table.contains(ending))
    }

    /// From 0 to 1: how surely this name speaks of the thing that `other` names.
    pub(crate) fn mentions(&self, other: &Self) -> f64 {
        let (mine, theirs) = (&self.subject, &other.subject);
        let (Some(my_head), Some(their_head)) = (mine.last(), theirs.last()) else { return 0.0 };
        if mine.iter().flat_map(|word| word.bytes()).eq(theirs.iter().flat_map(|word| word.bytes())) {
            1.0
        } else if mine.ends_with(theirs) {
            // `source_airport` for `airports`
            0.85
        } else if theirs.ends_with(mine) {
            // `maker` for `car_makers`
            0.8
        } else if my_head == their_head && self.is_key {
            // `tx_ticker_id` for `app_tickers`
            0.7
        } else if mine.starts_with(theirs) && self.is_key {
            // `airport_id_2`, but also `order_line_id` for `orders`
            0.55
        } else if abbreviates(my_head, their_head) || abbreviates(their_head, my_head) {
            if self.is_key { 0.7 } else { 0.5 }
        } else if self.is_key && mine.len() == 1 && initials(theirs) == *my_head {
            0.5
        } else {
            0.0
        }
    }
}

/// Whether a column's digits label something, so that no one would add them up.
pub(crate) fn is_named_as_code(column: &str) -> bool {
    let name = NameWords::of_column(column);
    name.is_key || name.subject.iter().any(|word| LABEL_WORDS.contains(&word.as_str()))
}

/// `cust` and `dept` shorten `customer` and `department`.
fn abbreviates(short: &str, long: &str) -> bool {
    let mut letters = long.chars();
    let starts_alike = short.chars().take(3).eq(long.chars().take(3));
    short.chars().count() >= 3
        && short.len() < long.len()
        && starts_alike
        && short.chars().all(|letter| letters.any(|other| other == letter))
}

fn initials(words: &[String]) -> String {
    words.iter().filter_map(|word| word.chars().next()).collect()
}

/// The stems of a name's words, without its numbers.
fn words(name: &str) -> Vec<String> {
    let words = split_identifier(name);
    words.iter().filter(|word| !word.starts_with(char::is_numeric)).map(|word| stem(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mention(column: &str, table: &str) -> f64 {
        NameWords::of_column(column).mentions(&NameWords::of_table(table))
    }

    #[test]
    fn a_column_names_its_table_in_any_convention() {
        for (column, table) in [
            ("shop_id", "shops"),
            ("ShopID", "tbl_shop"),
            ("shopref", "Shops"),
            ("category_code", "categories"),
            ("movie_id", "movies"),
            ("warehouse_no", "warehouses"),
            ("status_id", "statuses"),
            ("ordertype", "order_types"),
        ] {
            assert_eq!(mention(column, table), 1.0, "{column} and {table}");
        }
    }

    #[test]
    fn roles_and_abbreviations_count_for_less_and_strangers_for_nothing() {
        assert_eq!(mention("home_team_id", "teams"), 0.85);
        assert_eq!(mention("dept_id", "departments"), 0.7);
        assert_eq!(mention("id", "teams"), 0.0);
        assert_eq!(mention("number_of_goals", "teams"), 0.0);
    }

    #[test]
    fn a_count_is_not_called_a_key() {
        assert!(!NameWords::of_column("num_rooms").is_key);
        assert!(NameWords::of_column("room_num").is_key);
        assert!(NameWords::of_column("approved_by").is_key);
    }
}
