//! Computes each aggregate at the grain of its own table, and only then sets them side by side.

use itertools::Itertools;

use super::Compiler;
use super::groups::{Grain, Groups, Held};
use super::rows::{Aliases, Wanted};
use super::timing::Timing;
use crate::error::{PlanError, Result, invalid};
use crate::fragment::Fragment;
use crate::routes::Leaning;
use crate::tree::extent::Series;
use crate::tree::lookup::Fact;
use crate::tree::operator::{Call, CallPart, Writer};
use crate::tree::operators::{Expr, Filter};

/// Where some groups come from, and the SQL of their keys and calls there.
pub(super) struct Source {
    pub sql: String,
    pub keys: Vec<String>,
    pub calls: Vec<String>,
    pub lag: Option<String>,
}

impl Compiler<'_> {
    /// The `FROM` and `GROUP BY` of a plan's groups. It fills in their keys and calls.
    pub(super) fn source(&mut self, groups: &mut Groups, anchor: usize) -> Result<String> {
        let keys = groups.keys.iter().map(|(key, _)| key.clone()).collect_vec();
        let grains = groups.calls.iter().map(|(grain, ..)| grain.clone()).unique().collect_vec();
        for grain in &grains {
            let table = &self.schema.tables[grain.table].name;
            let told = |sql| format!("averages leave out the rows of {table} where {sql}");
            self.assumptions.extend(grain.excluded.as_ref().map(told));
        }
        let is_whole = |grain: &Grain| grain.extent.all_groups && !keys.is_empty();
        let is_timed = |grain: &Grain| grain.extent.series.is_some() || grain.extent.standing.is_some();
        let has_lags = |grain: &Grain| matches!(grain.extent.series, Some((_, Series::Lags(..))));
        let needs_spine = (groups.plan.keep_empty && !keys.is_empty()) || grains.iter().all(is_whole);
        if let ([grain], false) = (&grains[..], needs_spine || grains.iter().any(is_timed)) {
            let (source, _) = self.of_one_grain(groups, &keys, grain, anchor, "\n")?;
            groups.keys.iter_mut().zip(source.keys).for_each(|((_, sql), written)| *sql = written);
            for ((.., held), sql) in groups.calls.iter_mut().zip(source.calls) {
                *held = Held { sql, is_direct: true, ..Held::default() };
            }
            return Ok(source.sql);
        }
        let lag = grains.iter().any(has_lags).then_some("0");
        let (mut stacked, mut wholes, alias) = (Vec::new(), String::new(), self.alias("groups"));
        if needs_spine {
            stacked.push(self.spine(groups, &keys, anchor)?.select(lag));
        }
        for grain in &grains {
            let own_keys = if is_whole(grain) { &[] } else { &keys[..] };
            let (source, has_zeros) = self.of_one_grain(groups, own_keys, grain, anchor, " ")?;
            let holder = if is_whole(grain) { self.alias("whole") } else { alias.clone() };
            for (place, (.., held)) in
                groups.calls.iter_mut().enumerate().filter(|(_, call)| call.0 == *grain)
            {
                let (sql, lag) = (format!("max({holder}.value{place})"), format!("{holder}.lag"));
                *held = Held { sql, lag: has_lags(grain).then_some(lag), has_zeros, is_direct: false };
            }
            if is_whole(grain) {
                wholes.push_str(&format!("\nCROSS JOIN ({}) AS {holder}", source.select(lag)));
            } else {
                stacked.push(source.select(lag));
            }
        }
        let keys = (0..keys.len()).map(|place| format!("{alias}.key{place}")).collect_vec();
        groups.keys.iter_mut().zip(&keys).for_each(|((_, sql), written)| sql.clone_from(written));
        Ok(format!("FROM ({}) AS {alias}{wholes}{}", stacked.join("\n  UNION ALL "), group_by(&keys, "\n")))
    }

    /// The calls of other grains come out as `NULL`. It also says whether empty periods were filled in.
    fn of_one_grain(
        &mut self,
        groups: &Groups,
        keys: &[Expr],
        grain: &Grain,
        anchor: usize,
        separator: &str,
    ) -> Result<(Source, bool)> {
        self.fact = Some(Fact { table: grain.table, date: grain.extent.date });
        let own = groups.calls.iter().filter(|call| call.0 == *grain).flat_map(|(_, call, _)| &call.parts);
        let also = own.map(|part| match part {
            CallPart::Sql(_) => Ok(Vec::new()),
            CallPart::Stored(term) | CallPart::Value(term) => self.lookup(anchor).tables(term),
            CallPart::Defined(fragment) => Ok(fragment.tables()),
        });
        let also = also.flatten_ok().try_collect()?;
        let filters = groups.plan.filters.iter().chain(&grain.extent.filters).collect();
        let mut wanted = Wanted { also, ..Wanted::new(anchor, grain.table, keys, filters) };
        let timing = Timing::of(self, grain, &mut wanted)?;
        let leaning = self.leaning.clone();
        self.root_at_fact(groups, &mut wanted)?;
        let mut rows = self.rows(&wanted)?;
        if let Some(sql) = &grain.excluded {
            let excluded = Fragment::parse(sql, self.schema, Some(grain.table))?;
            let excluded = self.on_row(&rows.aliases, anchor).fragment(&excluded)?;
            rows.conditions.push(format!("NOT coalesce({excluded}, FALSE)"));
        }
        let calls = groups.calls.iter().map(|(own, call, _)| {
            if own == grain { self.call(call, &rows.aliases, anchor) } else { Ok("NULL".to_owned()) }
        });
        let (calls, keys) = ({ calls }.try_collect()?, rows.values(keys.len())?);
        let written = match timing {
            Some(timing) => {
                let source = timing.grouped(self, rows, keys, calls)?;
                timing.filled(self, source, groups, grain, &wanted)?
            }
            None => {
                let sql = format!("{}{}", rows.sql(separator), group_by(&keys, separator));
                (Source { sql, keys, calls, lag: None }, false)
            }
        };
        (self.leaning, self.fact, self.moved) = (leaning, None, None);
        Ok(written)
    }

    /// Of several fact tables, each finds its own way to the keys and the filters, and none may borrow another's.
    fn root_at_fact(&mut self, groups: &Groups, wanted: &mut Wanted) -> Result<()> {
        let (schema, lookup, plain) = (self.schema, self.lookup(wanted.anchor), Leaning::default());
        let others =
            groups.calls.iter().map(|(grain, ..)| grain.table).filter(|table| *table != wanted.grain);
        let others = others.unique().collect_vec();
        if others.is_empty() {
            return Ok(());
        }
        let filtered = groups.plan.filters.iter().map(|filter| filter.operator().tables(lookup));
        let tables = wanted.terms.iter().map(|key| lookup.tables(key)).chain(filtered);
        let tables: Vec<usize> = tables.flatten_ok().try_collect()?;
        let is_borrowed = |table: &&usize| {
            schema.are_sideways(wanted.grain, **table)
                && others.iter().any(|other| schema.fixes(*other, &[**table], &plain))
        };
        if let Some(table) = tables.iter().find(is_borrowed) {
            let [own, theirs] = [wanted.grain, *table].map(|table| schema.table_name(table));
            let problem = format!(
                "the rows of {own} cannot be filtered or grouped by {theirs}, as the other figure is"
            );
            return Err(invalid(
                problem,
                "use only what both tables are linked to, or ask for each figure apart",
            ));
        }
        if schema.giver(wanted.anchor).is_none() && schema.fixes(wanted.grain, &tables, &plain) {
            (wanted.root, self.leaning) = (wanted.grain, plain);
        }
        Ok(())
    }

    fn call(&mut self, call: &Call, aliases: &Aliases, anchor: usize) -> Result<String> {
        let mut writer = self.on_row(aliases, anchor);
        let parts = call.parts.iter().map(|part| match part {
            CallPart::Sql(sql) => Ok(sql.to_string()),
            CallPart::Stored(term) => writer.stored(term),
            CallPart::Value(term) => writer.value(term),
            CallPart::Defined(fragment) => writer.fragment(fragment),
        });
        parts.collect()
    }

    /// Every group, whether or not it has rows to aggregate. Filters on those rows do not apply to it.
    fn spine(&mut self, groups: &Groups, keys: &[Expr], anchor: usize) -> Result<Source> {
        let measured = groups.calls.iter().map(|(grain, ..)| grain.table).collect_vec();
        let grain =
            if groups.plan.keep_empty { self.table_of_groups(keys, &measured, anchor)? } else { anchor };
        let first_many = |to| {
            let route = self.schema.route(grain, to, &self.leaning)?;
            Ok::<_, PlanError>(route.into_iter().find(|hop| !hop.is_to_one(self.schema)))
        };
        let mut filters = Vec::new();
        for filter in groups.plan.filters.iter().flat_map(Filter::conjuncts) {
            let mut is_on_measured = false;
            for table in filter.operator().tables(self.lookup(anchor))? {
                let branch = first_many(table)?;
                for table in &measured {
                    is_on_measured |= branch.is_some() && branch == first_many(*table)?;
                }
            }
            filters.extend((!is_on_measured).then_some(filter));
        }
        let rows = self.rows(&Wanted::new(anchor, grain, keys, filters))?;
        let calls = vec!["NULL".to_owned(); measured.len()];
        Ok(Source { sql: rows.sql(" "), keys: rows.values(keys.len())?, calls, lag: None })
    }

    /// The rows that are measured cannot show the groups that have none of them.
    fn table_of_groups(&self, keys: &[Expr], measured: &[usize], anchor: usize) -> Result<usize> {
        let tables: Vec<_> = keys.iter().map(|key| self.lookup(anchor).home(key)).try_collect()?;
        if tables.contains(&anchor) || !measured.contains(&anchor) {
            return Ok(anchor);
        }
        tables.iter().copied().find(|from| self.schema.fixes(*from, &tables, &self.leaning)).ok_or_else(
            || {
                invalid(
                    "no one table lists the groups that have no rows",
                    "group by one table, or drop `keep_empty`",
                )
            },
        )
    }
}

impl Source {
    /// `lag` is for a source that has none of its own, where another has.
    pub(super) fn select(&self, lag: Option<&str>) -> String {
        let keys = self.keys.iter().enumerate().map(|(place, key)| format!("{key} AS key{place}"));
        let calls = self.calls.iter().enumerate().map(|(place, call)| format!("{call} AS value{place}"));
        let lag = self.lag.as_deref().or(lag).map(|lag| format!("{lag} AS lag"));
        format!("SELECT {} {}", keys.chain(calls).chain(lag).join(", "), self.sql)
    }

    /// Groups some rows with this one's columns again. `value` is given each call's place and column.
    pub(super) fn regrouped(&self, rows: &str, alias: &str, value: impl Fn(usize, String) -> String) -> Self {
        let keys = (0..self.keys.len()).map(|place| format!("{alias}.key{place}")).collect_vec();
        let calls = self.calls.iter().enumerate().map(|(place, call)| match call.as_str() {
            "NULL" => call.clone(),
            _ => value(place, format!("{alias}.value{place}")),
        });
        let lag = self.lag.as_ref().map(|_| format!("{alias}.lag"));
        let all = keys.iter().chain(&lag).cloned().collect_vec();
        Self {
            sql: format!("FROM ({rows}) AS {alias}{}", group_by(&all, " ")),
            keys,
            calls: calls.collect(),
            lag,
        }
    }
}

pub(super) fn group_by(keys: &[String], separator: &str) -> String {
    if keys.is_empty() { String::new() } else { format!("{separator}GROUP BY {}", keys.join(", ")) }
}

/// The start of a window's definition.
pub(super) fn partition_by<'k>(keys: impl IntoIterator<Item = &'k String>) -> String {
    let keys = keys.into_iter().join(", ");
    if keys.is_empty() { keys } else { format!("PARTITION BY {keys} ") }
}
