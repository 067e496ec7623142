//! Reads numbers, dates and quoted text.

use quern_plan::{Period, calendar};
use serde_json::Value as Json;

use super::{Lattice, Sense, Source};
use crate::language::{Cue, Entry};
use crate::phrase::{Literal, Phrase};
use crate::ranker::Feature;
use crate::text::TokenKind;

struct NamedDate {
    /// The token after it.
    end: usize,
    year: Option<u32>,
    month: u32,
    day: Option<u32>,
}

impl Lattice<'_> {
    pub(super) fn add_literals(&mut self) {
        for at in 0..self.tokens.len() {
            let relative = self
                .relative_date(at)
                .filter(|_| self.step_back(at).is_none() && self.quarter(at).is_none())
                .or_else(|| self.fiscal_date(at));
            let dates = [self.written_date(at), self.named_date(at), self.quarter(at), self.half(at)];
            let is_date = dates.iter().any(Option::is_some);
            let sense = |end, literal, feature: Option<Feature>| {
                Sense::new(at..end, Phrase::Literal(literal), Source::Literal, feature)
            };
            let mut senses = Vec::new();
            for (end, literal) in dates.into_iter().flatten() {
                let feature =
                    matches!(literal, Literal::Month(_)).then_some(Feature::distance("a month of any year"));
                senses.push(sense(end, literal, feature));
            }
            if let Some((end, Literal::Dates(first, last))) = relative {
                let days = self.outline.schema.calendar.bounds(&first).filter(|_| first.starts_with("FY"));
                let meaning = Some(match days.and_then(|(first, after)| Some((first, after.pred_opt()?))) {
                    Some((first, last)) => format!("{first} to {last}"),
                    None if first == last => first.clone(),
                    None => format!("{first} to {last}"),
                });
                senses.push(Sense { meaning, ..sense(end, Literal::Dates(first, last), None) });
            }
            senses
                .extend(self.place(at).filter(|_| !is_date).map(|(end, literal)| sense(end, literal, None)));
            senses.extend(self.factor(at).map(|(end, factor)| sense(end, Literal::Factor(factor), None)));
            if let Some((end, number)) = self.number(at) {
                let is_in_date = is_date || self.senses_at(at).any(|it| it.source == Source::Literal);
                senses.push(sense(
                    end,
                    Literal::Number(number, None),
                    is_in_date
                        .then_some(Feature::unlikely("part of a date as a number"))
                        .or(self.inside_longer_cue(&(at..end))),
                ));
            } else if let Some((length, place)) =
                self.find(at, held_by!(Ordinal)).filter(|it| it.1 > 1 && !is_date)
            {
                senses.push(sense(
                    at + length,
                    Literal::Number(place.into(), None),
                    Some(Feature::guessed("an ordinal as a number")),
                ));
            } else if let Some((end, feature)) = self.loose_text(at).filter(|_| !is_date) {
                senses.push(Sense {
                    source: Source::Guess,
                    ..sense(end, Literal::Text(self.text(at..end)), Some(feature))
                });
            }
            self.senses.extend(senses);
        }
    }

    /// Text to search for is quoted or capitalised, or stands by a word that announces it.
    fn loose_text(&self, at: usize) -> Option<(usize, Feature)> {
        let token = &self.tokens[at];
        let is_announced = self.follows(at, &[Cue::Word, Cue::StartsWith, Cue::EndsWith, Cue::Contains]);
        let end = (at + 1..self.tokens.len()).find(|next| {
            !self.is_proper(*next) && !self.tokens[*next].glued || self.tokens[*next].kind == TokenKind::Mark
        });
        match token.kind {
            TokenKind::Quoted if !token.raw.is_empty() => Some((at + 1, Feature("text", "is quoted"))),
            TokenKind::Word if is_announced && (self.is_content(at) || token.raw.len() == 1) => {
                Some((at + 1, Feature("text", "is announced")))
            }
            TokenKind::Word if self.is_proper(at) && self.is_content(at) && !self.is_proper(at - 1) => {
                Some((end.unwrap_or(self.tokens.len()), Feature::distance("a capitalised word as a text")))
            }
            _ => None,
        }
    }

    pub(super) fn number(&self, at: usize) -> Option<(usize, Json)> {
        let token = self.tokens.get(at)?;
        let scale_at = |at| self.find(at, held_by!(Scale));
        let (mut end, digits) = match token.kind {
            TokenKind::Digits | TokenKind::Quoted => {
                (at + 1, plain_digits(&token.raw, &self.language.file.decimal_mark)?)
            }
            _ if scale_at(at).is_some() && token.raw.len() > 1 => (at, "1".to_owned()),
            _ => {
                let (length, number) = self.find(at, held_by!(Number))?;
                (at + length, number.to_string())
            }
        };
        let mut number: Json = digits.parse::<serde_json::Number>().ok()?.into();
        while let Some((length, scale)) = scale_at(end) {
            let scaled = (number.as_f64()? * f64::from(scale) * 1e6).round() / 1e6;
            let is_whole = scaled.fract() == 0.0 && scaled.abs() < 1e15;
            number = if is_whole { (scaled as i64).into() } else { scaled.into() };
            end += length;
        }
        number.is_number().then_some((end, number))
    }

    /// `2024-03-31`, `2024.03.31`, `2024-03` or `1980s`. Day and month are never guessed from `03/04/2024`.
    fn written_date(&self, at: usize) -> Option<(usize, Literal)> {
        let token = self
            .tokens
            .get(at)
            .filter(|token| matches!(token.kind, TokenKind::Digits | TokenKind::Quoted))?;
        if let Some(year) = self.year(at).filter(|year| year % 10 == 0) {
            let is_plural = self.has_ending(at, &self.language.file.plurals);
            return is_plural.then(|| (at + 2, Literal::Dates(year.to_string(), (year + 9).to_string())));
        }
        if token.raw.replace(' ', "T").parse::<chrono::NaiveDateTime>().is_ok() {
            return Some((at + 1, Literal::Dates(token.raw.clone(), token.raw.clone())));
        }
        let parts: Vec<u32> =
            token.raw.split(['-', '/', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let period = match parts[..] {
            [year, month] if token.raw.contains('-') => format!("{year}-{month:02}"),
            [day, month, year] if (13..=31).contains(&day) => format!("{year}-{month:02}-{day:02}"),
            [month, day, year] if month <= 12 && day > 12 => format!("{year}-{month:02}-{day:02}"),
            [year, month, day] => format!("{year}-{month:02}-{day:02}"),
            _ => return None,
        };
        whole(at + 1, period)
    }

    /// A month's name, with any day and year before or after it.
    fn named_date(&self, start: usize) -> Option<(usize, Literal)> {
        let NamedDate { end, year, month, day } = self.parts_of_date(start).or_else(|| {
            // In "between 1 and 15 May", the month is said once.
            let (end, day) = self.ordinal_digits(start)?;
            let last = self.parts_of_date(end + self.cue_at(end, &[Cue::And, Cue::To, Cue::Until])?)?;
            (Some(day) < last.day).then_some(NamedDate { end, day: Some(day), ..last })
        })?;
        // In "from June to August 2024", the year is said once.
        let year = year.or_else(|| {
            let last =
                self.parts_of_date(end + self.cue_at(end, &[Cue::And, Cue::Or, Cue::To, Cue::Until])?)?;
            last.year.filter(|_| (month, day) <= (last.month, last.day))
        });
        match (year, day) {
            (Some(year), Some(day)) => whole(end, format!("{year}-{month:02}-{day:02}")),
            (Some(year), None) => whole(end, format!("{year}-{month:02}")),
            (None, None) => Some((end, Literal::Month(month))),
            (None, Some(_)) => None,
        }
    }

    fn parts_of_date(&self, start: usize) -> Option<NamedDate> {
        let (mut year, mut month, mut day) = (None, None, None);
        let (mut at, mut end) = (start, start);
        while at < self.tokens.len() {
            if let (None, Some((length, found))) = (month, self.find(at, held_by!(Month))) {
                (month, at) = (Some(found), at + length);
            } else if let (None, Some(found)) = (year, self.year(at)) {
                (year, at) = (Some(found), at + 1);
            } else if let (None, Some((after, found))) =
                (day, self.ordinal_digits(at).filter(|(_, day)| *day <= 31))
            {
                (day, at) = (Some(found), after);
            } else if at == end
                && at > start
                && (self.cue_at(at, &[Cue::Of, Cue::Comma]).is_some() || self.tokens[at].raw == ".")
            {
                at += 1;
                continue;
            } else {
                break;
            }
            end = at;
        }
        Some(NamedDate { end, year, month: month?, day })
    }

    /// "First half of 2024".
    fn half(&self, at: usize) -> Option<(usize, Literal)> {
        let half =
            |entry: &Entry| if let Entry::Ordinal(place @ (1 | 2)) = entry { Some(*place) } else { None };
        let coded = ["h1", "h2"].iter().zip(1..).find(|(code, _)| **code == self.tokens[at].folded);
        let (end, place) = coded.map(|(_, place)| (at + 1, place)).or_else(|| {
            let (length, place) = self.find(at, half)?;
            Some((at + length + self.cue_at(at + length, &[Cue::Half])?, place))
        })?;
        let end = end + self.cue_at(end, &[Cue::Of]).unwrap_or(0);
        let year = self.year(end)?;
        whole(end + 1, format!("{year}-H{place}"))
    }

    fn factor(&self, at: usize) -> Option<(usize, Json)> {
        let worded = self.find(at, held_by!(Factor)).map(|(length, factor)| (at + length, factor.into()));
        let half = self.cue_at(at, &[Cue::Half]).map(|length| (at + length, 0.5.into()));
        worded.or(half).or_else(|| {
            self.number(at).and_then(|(end, it)| Some((end + self.cue_at(end, &[Cue::Times])?, it)))
        })
    }

    /// "Second" or "2nd" before a superlative, "90th percentile" or `p90`.
    fn place(&self, at: usize) -> Option<(usize, Literal)> {
        let percentile = |end, percent: u32| {
            Some((end, Literal::Percentile(percent.try_into().ok().filter(|it| *it <= 100)?)))
        };
        let coded = self.tokens[at].folded.strip_prefix('p').filter(|digits| digits.len() == 2);
        if let Some((length, percent)) =
            self.find(at, held_by!(Percentile)).or(coded.and_then(|it| Some((1, it.parse().ok()?))))
        {
            return percentile(at + length, percent);
        }
        let worded = self.find(at, held_by!(Ordinal)).map(|(length, place)| (at + length, place));
        let (end, place) = worded.or_else(|| self.ordinal_digits(at).filter(|(end, _)| *end > at + 1))?;
        match self.cue_at(end, &[Cue::Percentile]) {
            Some(length) => percentile(end + length, place),
            None => (place > 1).then_some((end, Literal::Place(place))),
        }
    }

    /// `FY24`, "fiscal 2024" or "Q1 of financial year 2024".
    fn fiscal_date(&self, start: usize) -> Option<(usize, Literal)> {
        let quarter = self.quarter_number(start);
        let at = quarter.map_or(start, |(end, _)| end);
        let word = &self.tokens.get(at)?.folded;
        let (letters, digits) =
            word.split_at(word.find(|it: char| it.is_ascii_digit()).unwrap_or(word.len()));
        let (end, digits) = match self.period(at).filter(|(_, period)| *period == Period::FiscalYear) {
            _ if !digits.is_empty() => self
                .language
                .file
                .cues
                .get(&Cue::Fiscal)?
                .iter()
                .any(|it| it == letters)
                .then_some((at + 1, digits))?,
            period => {
                let end =
                    period.map(|(end, _)| end).or_else(|| Some(at + self.cue_at(at, &[Cue::Fiscal])?))?;
                (end + 1, self.tokens.get(end)?.raw.as_str())
            }
        };
        let year = digits.parse::<u32>().ok()? + if digits.len() == 2 { 2000 } else { 0 };
        let period =
            format!("FY{year}{}", quarter.map(|(_, number)| format!("-Q{number}")).unwrap_or_default());
        self.outline.schema.calendar.bounds(&period).map(|_| (end, Literal::Dates(period.clone(), period)))
    }

    /// `Q1 2024`, or "first quarter of 2024".
    fn quarter(&self, at: usize) -> Option<(usize, Literal)> {
        let (end, quarter) = self.quarter_number(at)?;
        whole(end + 1, format!("{}-Q{quarter}", self.year(end)?))
    }

    /// With any word that leads on to its year.
    fn quarter_number(&self, at: usize) -> Option<(usize, u32)> {
        let coded = self.tokens[at].folded.strip_prefix('q').and_then(|digit| digit.parse::<u32>().ok());
        let (end, quarter) = coded.map(|quarter| (at + 1, quarter)).or_else(|| {
            let worded = self.find(at, held_by!(Ordinal)).map(|(length, place)| (at + length, place));
            let last = self.cue_at(at, &[Cue::Past]).map(|length| (at + length, 4));
            let (end, quarter) = worded.or(last).or_else(|| self.ordinal_digits(at))?;
            Some((self.period(end).filter(|(_, period)| *period == Period::Quarter)?.0, quarter))
        })?;
        Some((end + self.cue_at(end, &[Cue::Of, Cue::In]).unwrap_or(0), quarter))
    }

    /// "Last month" is the calendar's; "the last 30 days" end with today.
    fn relative_date(&self, at: usize) -> Option<(usize, Literal)> {
        let today = self.outline.today;
        let around = |end, day, period| {
            self.outline
                .schema
                .calendar
                .around(day, period)
                .map(|(first, last)| (end, Literal::Dates(first, last)))
        };
        if let Some(length) = self.cue_at(at, &[Cue::Today]) {
            return around(at + length, today, Period::Day);
        }
        if let Some(length) = self.cue_at(at, &[Cue::Yesterday]) {
            return around(at + length, today.pred_opt()?, Period::Day);
        }
        if let Some(length) = self.cue_at(at, &[Cue::This]) {
            let (end, period) = self.period(at + length)?;
            return around(end, today, period);
        }
        let next = at + self.cue_at(at, &[Cue::Past])?;
        if let Some((end, period)) = self.period(next) {
            return around(end, calendar::step_back(today, period, 1)?, period);
        }
        let (next, times) = self.number(next)?;
        let (end, period) = self.period(next)?;
        let first = calendar::step_back(today, period, times.as_u64()?.try_into().ok()?)?.succ_opt()?;
        Some((end, Literal::Dates(first.to_string(), today.to_string())))
    }

    pub(super) fn period(&self, at: usize) -> Option<(usize, Period)> {
        self.find(at, held_by!(Period)).map(|(length, period)| (at + length, period))
    }

    fn year(&self, at: usize) -> Option<u32> {
        let token = self.tokens.get(at).filter(|token| token.raw.len() == 4)?;
        token.raw.parse().ok().filter(|year| *year >= 1000)
    }

    /// `5` or `5th`.
    fn ordinal_digits(&self, at: usize) -> Option<(usize, u32)> {
        let number = self.tokens.get(at)?.raw.parse().ok()?;
        Some((at + 1 + usize::from(self.has_ending(at, &self.language.file.ordinal_endings)), number))
    }

    /// Whether one of these endings is glued to a number.
    fn has_ending(&self, number: usize, endings: &[String]) -> bool {
        self.tokens.get(number + 1).is_some_and(|next| next.glued && endings.contains(&next.folded))
    }
}

fn whole(end: usize, period: String) -> Option<(usize, Literal)> {
    calendar::bounds(&period).map(|_| (end, Literal::Dates(period.clone(), period)))
}

/// A number as JSON writes it. The other mark parts thousands, or else is taken for the decimal one.
fn plain_digits(typed: &str, decimal_mark: &str) -> Option<String> {
    let (decimal, grouping) = if decimal_mark == "," { (',', '.') } else { ('.', ',') };
    let typed = typed.replace('−', "-");
    let (integer, fraction) =
        typed.split_once(decimal).map_or((typed.as_str(), None), |(whole, rest)| (whole, Some(rest)));
    let groups: Vec<&str> = integer.split(grouping).collect();
    let (integer, fraction) = match (&groups[..], fraction) {
        ([_, rest @ ..], _) if rest.iter().all(|group| group.len() == 3) => (groups.concat(), fraction),
        ([integer, fraction], None) if grouping == '.' => ((*integer).to_owned(), Some(*fraction)),
        _ => return None,
    };
    let integer = if integer.is_empty() && fraction.is_some() { "0".to_owned() } else { integer };
    Some(fraction.map_or_else(|| integer.clone(), |fraction| format!("{integer}.{fraction}")))
}
