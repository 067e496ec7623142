//! Each dialect's own functions for dates and times.

use sqlparser::ast::Expr;

use crate::template::{fill, text, text_of};
use crate::{Source, formats};

const WHOLE_SECONDS: &str = "CAST(floor(epoch(a)) AS BIGINT)";

pub(crate) fn from_sqlite(name: &str, arguments: &[&Expr], source: Source) -> Option<Expr> {
    let result = match (name, arguments) {
        ("strftime", [format, time @ ..]) => {
            let format = text_of(format).filter(|format| format.contains('%'))?;
            let time = sqlite_time(time)?;
            // As a number, since it is there to be subtracted.
            let seconds = (format == "%s").then(|| fill(WHOLE_SECONDS, &[&time]));
            return seconds.or_else(|| formats::write(&formats::SQLITE, format, &time));
        }
        ("date", [only]) if source == Source::Any && !is_now(only) => return None,
        ("date", _) => "CAST(a AS DATE)",
        ("datetime", _) => "date_trunc('second', a)",
        ("time", _) => "CAST(date_trunc('second', a) AS TIME)",
        ("julianday", _) => "epoch(a) / 86400 + 2440587.5",
        ("unixepoch", _) => WHOLE_SECONDS,
        _ => return None,
    };
    Some(fill(result, &[&sqlite_time(arguments)?]))
}

fn is_now(time: &Expr) -> bool {
    text_of(time).is_some_and(|text| text.eq_ignore_ascii_case("now"))
}

/// A time and its modifiers, as a timestamp in UTC.
fn sqlite_time(arguments: &[&Expr]) -> Option<Expr> {
    let modifiers = arguments.iter().skip(1).map(|modifier| Some(text_of(modifier)?.trim().to_lowercase()));
    let mut modifiers = modifiers.collect::<Option<Vec<_>>>()?.into_iter().peekable();
    let start = match arguments.first().filter(|time| !is_now(time)) {
        None => fill("timezone('UTC', now())", &[]),
        Some(time) if modifiers.next_if(|modifier| modifier == "unixepoch").is_some() => {
            fill("make_timestamp(CAST(CAST(a AS DOUBLE) * 1000000 AS BIGINT))", &[time])
        }
        Some(time) => fill("timezone('UTC', TRY_CAST(a AS TIMESTAMPTZ))", &[time]),
    };
    modifiers.try_fold(start, |time, modifier| Some(fill(&modified(&modifier)?, &[&time])))
}

fn modified(modifier: &str) -> Option<String> {
    if let Some(unit @ ("day" | "month" | "year")) = modifier.strip_prefix("start of ") {
        return Some(format!("date_trunc('{unit}', a)"));
    }
    let (first, second) = modifier.split_once(' ')?;
    if first == "weekday" {
        let day = second.parse::<u8>().ok().filter(|day| *day < 7)?;
        return Some(format!("a + to_days(CAST(({day} + 7 - dayofweek(a)) % 7 AS INTEGER))"));
    }
    let count = first.parse::<i32>().ok()?;
    match second.trim().trim_end_matches('s') {
        unit @ ("second" | "minute" | "hour" | "day") => Some(format!("a + to_{unit}s({count})")),
        // SQLite lets 31 January run over into March, where DuckDB stops at February's end.
        unit @ ("month" | "year") => {
            Some(format!("date_trunc('month', a) + to_{unit}s({count}) + (a - date_trunc('month', a))"))
        }
        _ => None,
    }
}

pub(crate) fn from_postgres(name: &str, arguments: &[&Expr]) -> Option<Expr> {
    let [value, format] = arguments else { return None };
    let parsed = |template| {
        Some(fill(template, &[value, &text(&formats::read(&formats::POSTGRES, text_of(format)?)?)]))
    };
    match name {
        "to_char" => {
            formats::write(&formats::POSTGRES, text_of(format)?, &fill("CAST(a AS TIMESTAMP)", &[value]))
        }
        "to_date" => parsed("CAST(strptime(a, b) AS DATE)"),
        "to_timestamp" => parsed("strptime(a, b)"),
        _ => None,
    }
}

pub(crate) fn from_mysql(name: &str, arguments: &[&Expr]) -> Option<Expr> {
    match (name, arguments) {
        ("date_format", [time, format]) => {
            formats::write(&formats::MYSQL, text_of(format)?, &fill("TRY_CAST(a AS TIMESTAMP)", &[time]))
        }
        ("str_to_date", [written, format]) => {
            let format = formats::read(&formats::MYSQL, text_of(format)?)?;
            let has_time = ["%H", "%-H", "%I", "%-I", "%M"].iter().any(|code| format.contains(code));
            let parsed = if has_time { "try_strptime(a, b)" } else { "CAST(try_strptime(a, b) AS DATE)" };
            Some(fill(parsed, &[written, &text(&format)]))
        }
        ("timestampdiff", [Expr::Identifier(unit), start, end]) => {
            let (start, end) =
                (fill("TRY_CAST(a AS TIMESTAMP)", &[start]), fill("TRY_CAST(a AS TIMESTAMP)", &[end]));
            Some(fill(&whole_units_between(&unit.value.to_lowercase())?, &[&start, &end]))
        }
        _ => None,
    }
}

/// DuckDB's `date_sub` takes 31 January to 29 February for a whole month, and MySQL does not.
fn whole_units_between(unit: &str) -> Option<String> {
    let months = match unit {
        "second" | "minute" | "hour" | "day" | "week" => return Some(format!("date_sub('{unit}', a, b)")),
        "month" => 1,
        "quarter" => 3,
        "year" => 12,
        _ => return None,
    };
    let into_month = |time: &str| format!("{time} - date_trunc('month', {time})");
    let (start, end) = (into_month("a"), into_month("b"));
    let unfinished = format!(
        "CASE WHEN b > a AND {end} < {start} THEN 1 WHEN b < a AND {end} > {start} THEN -1 ELSE 0 END"
    );
    Some(format!("(date_diff('month', a, b) - {unfinished}) // {months}"))
}
