//! Fitting names and values into a sentence.

/// At most `most` characters, followed by an ellipsis when some were left out.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The regular English plural of a noun in the singular.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// The regular English singular of a noun that may be in the plural.
pub fn singular(noun: &str) -> String {
    const ENDINGS: [(&str, &str); 7] = [
        ("ovies", "ovie"),
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("s", ""),
    ];
    if ["ss", "us", "is", "series", "species", "news"].iter().any(|ending| noun.ends_with(ending)) {
        return noun.to_owned();
    }
    let regular =
        ENDINGS.iter().find_map(|(ending, base)| Some(format!("{}{base}", noun.strip_suffix(ending)?)));
    regular.unwrap_or_else(|| noun.to_owned())
}

/// "1 row", "2 rows".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.to_owned() } else { plural(noun) })
}

/// A string without its quotes, and any other value as its JSON.
pub fn as_text(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_clipped_by_characters() {
        assert_eq!([clipped("Győr", 3), clipped("Győr", 4)], ["Győ…", "Győr"]);
    }

    #[test]
    fn a_plural_follows_the_ending() {
        assert_eq!(["city", "day", "batch", "shop"].map(plural), ["cities", "days", "batches", "shops"]);
    }
}
