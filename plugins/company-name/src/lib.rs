//! One form for a company's name: `The Mill & Stone Co., Ltd.` is `mill and stone`.
//!
//! Only legal forms are dropped. Words such as `Group` and `Holdings` tell companies apart, and stay.

use std::borrow::Cow;

use name_words::words;
use quern_plugin::Normalizer;
use serde::Deserialize;

const LEGAL_FORMS: &str = "ab ag aps as asa bhd bv co company corp corporation gmbh inc incorporated kft kg kk \
    limited llc llp lp ltd ltda nv nyrt oy oyj plc pte pty pvt sa sarl sas sdn se spa srl sro zrt";
/// These are words too (`Lotus Spa`), and count as legal forms only with their dots.
const DOTTED_ONLY: &[&str] = &["spa"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompanyName {
    /// Further words to drop from the end, in lower case.
    suffixes: Vec<String>,
}

impl CompanyName {
    fn is_legal_form(&self, word: &str) -> bool {
        let plain = word.replace('.', "");
        let is_a_word = DOTTED_ONLY.contains(&word);
        self.suffixes.contains(&plain)
            || !is_a_word && LEGAL_FORMS.split_whitespace().any(|form| form == plain)
    }
}

/// `i.b.m.` is one word, and `co.ltd` two.
fn split_at_dots(word: String) -> Vec<String> {
    let pieces: Vec<&str> = word.split('.').filter(|piece| !piece.is_empty()).collect();
    if pieces.len() > 1
        && pieces.iter().all(|piece| piece.chars().count() == 1 && piece.parse::<u8>().is_err())
    {
        return vec![word];
    }
    pieces.into_iter().map(str::to_owned).collect()
}

impl Normalizer for CompanyName {
    fn normalize<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let spelt_out = text.replace('&', " and ").replace(" + ", " and ").replace(" A/S", " AS");
        let mut name: Vec<String> =
            words(&spelt_out, &['.', '+']).into_iter().flat_map(split_at_dots).collect();
        if name.len() > 1 && name[0] == "the" {
            name.remove(0);
        }
        while name.len() > 1
            && name.pop_if(|last| self.is_legal_form(last) || last == "and" || last == "the").is_some()
        {
        }
        (!name.is_empty()).then(|| name.join(" ").replace('.', "").into())
    }
}

quern_plugin::export_normalizer!(CompanyName);
