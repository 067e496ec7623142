//! Recognises text that is really a date, a number, a list or a dict.

use std::sync::LazyLock;

use arrow::array::StringArray;
use itertools::Itertools;
use quern_config::PluginUse;
use quern_host::Plugins;
use regex::Regex;
use serde_json::Value as Json;

use super::TextContent;

const TEXTS_TRIED: usize = 200;
const SHARE_THAT_MUST_FIT: f64 = 0.9;
/// Longer text is prose, even when a date can be found in it.
const LONGEST_DATE: usize = 48;
const MISSING: [&str; 7] = ["", "null", "none", "nan", "n/a", "na", "-"];

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^[-+]?[$€£]? ?([0-9]+|[0-9]{1,3}([,. ][0-9]{3})+)([.,][0-9]+)? ?[%$€£]?$")
        .expect("a valid pattern")
});

pub(super) fn of_text(cells: &[Json], plugins: &Plugins) -> Option<TextContent> {
    let present = cells.iter().filter_map(Json::as_str).map(str::trim);
    let distinct: Vec<&str> =
        present.filter(|text| !MISSING.iter().any(|none| text.eq_ignore_ascii_case(none))).unique().collect();
    let texts: Vec<&str> = distinct.iter().copied().step_by(distinct.len() / TEXTS_TRIED + 1).collect();
    let is_most = |count: usize| count > 0 && count as f64 >= SHARE_THAT_MUST_FIT * texts.len() as f64;
    let most = |fits: &dyn Fn(&str) -> bool| is_most(texts.iter().filter(|text| fits(text)).count());

    if most(&|text| text.starts_with('[') && text.ends_with(']')) {
        Some(TextContent::List)
    } else if most(&|text| text.starts_with('{') && text.ends_with('}')) {
        Some(TextContent::Dict)
    } else if most(&|text| NUMBER.is_match(text)) {
        (!distinct.iter().any(|text| is_padded_code(text))).then_some(TextContent::Number)
    } else if most(&|text| text.len() <= LONGEST_DATE && text.bytes().filter(u8::is_ascii_digit).count() >= 4)
    {
        let (date, texts) = (PluginUse::named("date"), StringArray::from(texts.clone()));
        let settled = plugins.settle(&date, &texts).map_or(date, |settled| settled.using);
        let (_, dates) = plugins.extract(&settled, &texts).ok()?;
        is_most(dates.len() - dates.null_count()).then_some(TextContent::Date)
    } else {
        None
    }
}

/// `007` would lose its zeros as a number.
fn is_padded_code(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}
