//! Lengths of time that are written like a clock, but may pass 24 hours or be negative.

use chrono::TimeDelta;
use quern_config::files::Clock;

/// `255:00:30`, `-0:45` or `1:23.45`. `clock` names the parts of one that has two, unless it has a fraction.
pub(crate) fn duration(text: &str, clock: Clock) -> Option<TimeDelta> {
    let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, "0"));
    let (first, rest) = whole.split_once(':')?;
    let sixtieths = |part: &str| digits(part, 2).filter(|value| part.len() == 2 && *value < 60);
    let first = digits(first, 6)?;
    let seconds = match rest.split_once(':') {
        Some((minutes, seconds)) => first * 3600 + sixtieths(minutes)? * 60 + sixtieths(seconds)?,
        None if clock == Clock::HoursMinutes && whole == unsigned => first * 3600 + sixtieths(rest)? * 60,
        None => first * 60 + sixtieths(rest)?,
    };
    let nanos = digits(fraction, 9)? * 10_i64.pow(9 - fraction.len() as u32);
    let length = TimeDelta::seconds(seconds) + TimeDelta::nanoseconds(nanos);
    Some(if unsigned == text { length } else { -length })
}

/// Hours, minutes and seconds, as `duration` reads them.
pub(crate) fn duration_text(length: TimeDelta) -> String {
    let (sign, seconds) = (if length < TimeDelta::zero() { "-" } else { "" }, length.abs().num_seconds());
    let fraction = format!(".{:09}", length.abs().subsec_nanos());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn digits(text: &str, most: usize) -> Option<i64> {
    text.parse().ok().filter(|_| text.len() <= most && text.bytes().all(|byte| byte.is_ascii_digit()))
}
