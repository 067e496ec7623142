//! Gives a series its empty periods: all those between the table's first and last date that the plan's dates allow.

use itertools::Itertools;

use super::Compiler;
use super::groups::{Grain, Groups};
use super::rows::{Aliases, Wanted};
use super::stacking::{Source, partition_by};
use super::timing::{Moved, Timing};
use crate::error::{Result, invalid};
use crate::tree::extent::Series;
use crate::tree::operator::Writer;

impl Timing {
    /// It also says whether it had periods to fill.
    pub(super) fn filled(
        &self,
        compiler: &mut Compiler,
        own: Source,
        groups: &Groups,
        grain: &Grain,
        wanted: &Wanted,
    ) -> Result<(Source, bool)> {
        let is_running = matches!(self.series, Some(Series::Running(_)));
        let is_standing = grain.extent.standing.is_some();
        let mut calls = groups.calls.iter().filter(|call| call.0 == *grain);
        if is_running && (self.periods.is_empty() || is_standing || calls.any(|call| !call.1.is_additive)) {
            let hint = "take it of a sum or a count, and group by a period";
            return Err(invalid("a running total needs periods whose figures add up", hint));
        }
        if self.series.is_none() || self.periods.is_empty() {
            return Ok((own, false));
        }
        let (rows, alias) = (own.select(None), compiler.alias("series"));
        let rows = format!("{rows} UNION ALL {}", self.periods_of(compiler, &own, wanted)?.select(None));
        let window = if is_running { self.window(compiler, &alias, wanted)? } else { String::new() };
        let mut filled = own.regrouped(&rows, &alias, |place, value| match &groups.calls[place].1 {
            _ if is_running => format!("sum(coalesce(max({value}), 0)) OVER ({window})"),
            // A period with no snapshot has an unknown balance, and not none.
            call if (call.is_additive || call.is_count) && !is_standing => {
                format!("coalesce(max({value}), 0)")
            }
            _ => format!("max({value})"),
        });
        if let Some(lag) = &filled.lag {
            // Rows that were moved past the last date make no period of their own.
            filled.sql += &format!(" QUALIFY min({lag}) OVER ({}) = 0", partition_by(&filled.keys));
        }
        Ok((filled, true))
    }

    /// Each day stands in for a row, and so is moved, filtered and grouped as one.
    fn periods_of(&self, compiler: &mut Compiler, own: &Source, wanted: &Wanted) -> Result<Source> {
        let (days, others) = (compiler.alias("days"), compiler.alias("others"));
        let mut sql = format!("FROM {}", self.all_days(compiler, &days)?);
        sql.extend(self.lags.iter().map(|(join, _)| join.as_str()));
        let other_keys = (0..own.keys.len()).filter(|place| !self.periods.contains(place));
        let other_keys = other_keys.map(|place| format!("key{place}")).join(", ");
        if !other_keys.is_empty() {
            sql += &format!(
                " CROSS JOIN (SELECT DISTINCT {other_keys} FROM ({})) AS {others}",
                own.select(None)
            );
        }
        compiler.moved = Some(Moved { day: Some(format!("{days}.day")), ..self.moved.clone() });
        let (filters, row) =
            (self.date_filters(compiler, wanted), Aliases::of_one(self.moved.column.table, &days));
        let mut writer = compiler.on_row(&row, wanted.anchor);
        let tests: Vec<_> = filters.into_iter().map(|filter| writer.condition(filter)).try_collect()?;
        if !tests.is_empty() {
            sql += &format!(" WHERE {}", tests.join(" AND "));
        }
        let keys = wanted.terms.iter().enumerate().map(|(place, key)| match self.periods.contains(&place) {
            true => writer.stored(key),
            false => Ok(format!("{others}.key{place}")),
        });
        let keys: Vec<_> = { keys }.try_collect()?;
        sql += &format!(" GROUP BY {}", keys.iter().chain(&own.lag).join(", "));
        Ok(Source { sql, keys, calls: vec!["NULL".to_owned(); own.calls.len()], lag: own.lag.clone() })
    }

    fn window(&self, compiler: &Compiler, alias: &str, wanted: &Wanted) -> Result<String> {
        let key = |place: &usize| format!("{alias}.key{place}");
        let mut shared =
            (0..wanted.terms.len()).filter(|it| !self.periods.contains(it)).map(|it| key(&it)).collect_vec();
        let lengths =
            self.periods.iter().filter_map(|place| Some((wanted.terms[*place].period()?.days()?, place)));
        let finest = lengths.min().map(|(_, place)| place);
        let finest =
            key(finest.ok_or_else(|| invalid("a running total has no order in time", "group by a period"))?);
        if let Some(Series::Running(Some(within))) = self.series {
            shared.push(within.of_date(&finest, compiler.schema.calendar)?);
        }
        Ok(format!("{}ORDER BY {finest}", partition_by(&shared)))
    }
}
