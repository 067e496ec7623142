//! Computes each aggregate at the grain of its own table, and only then sets them side by side.

use itertools::Itertools;

use super::rows::{Aliases, Wanted};
use super::{ColumnRole, Compiler, Statement};
use crate::error::{PlanError, Result, invalid};
use crate::fragment::Fragment;
use crate::schema::{ColumnId, Schema};
use crate::tree::Plan;
use crate::tree::operator::{Call, CallPart, Extent, Lookup, Writer};
use crate::tree::operators::{Aggregate, Expr, Filter};

/// The rows that a call reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grain {
    table: usize,
    extent: Extent,
    /// For an average, the dataset's condition for the rows to leave out.
    excluded: Option<String>,
}

/// The keys and calls of a plan's groups, each with its SQL once their source is written.
#[derive(Clone)]
pub(super) struct Groups {
    pub plan: Plan,
    pub keys: Vec<(Expr, String)>,
    calls: Vec<(Grain, Call, String)>,
}

/// Where some groups come from, and the SQL of their keys and calls there.
struct Source {
    sql: String,
    keys: Vec<String>,
    calls: Vec<String>,
}

impl Grain {
    /// A question that filters or groups by what the exclusion tests has asked for those rows.
    pub(super) fn of(call: &Call, extent: &Extent, plan: &Plan, schema: &Schema) -> Result<Self> {
        let (table, is_sifted) = (call.table, call.is_average && !plan.average_all);
        let mut excluded = schema.tables[table].exclude_from_averages.clone().filter(|_| is_sifted);
        if let Some(sql) = &excluded {
            let tested = Fragment::parse(sql, schema, Some(table))?.columns();
            let filtered = plan.filters.iter().chain(&extent.filters).flat_map(Filter::terms);
            let named =
                filtered.chain(&plan.group_by).chain(plan.select.iter().filter(|term| !term.is_measure()));
            let mut named = named.flat_map(|term| Lookup { schema, anchor: table }.columns(term));
            excluded.take_if(|_| named.any(|column| tested.contains(&column)));
        }
        Ok(Self { table, extent: extent.clone(), excluded })
    }
}

impl Groups {
    pub(super) fn value_of(&mut self, grain: Grain, call: Call) -> String {
        let known = self.calls.iter().find(|known| known.0 == grain && known.1 == call);
        known.map(|(.., sql)| sql.clone()).unwrap_or_else(|| {
            self.calls.push((grain, call, String::new()));
            String::new()
        })
    }
}

impl Compiler<'_> {
    pub(super) fn grouped(&mut self, plan: &Plan, anchor: usize, supported: bool) -> Result<Statement> {
        let tested = plan.tested().filter(|term| term.is_measure() || !term.operator().names().is_empty());
        let (measures, plain): (Vec<_>, Vec<_>) =
            plan.terms().chain(&plan.limit_per).chain(tested).partition(|term| term.is_measure());
        let keys = plan.group_by.iter().chain(plain).unique().map(|key| (key.clone(), String::new()));
        let empty = Groups { plan: plan.clone(), keys: keys.collect(), calls: Vec::new() };
        // The measures are written twice: on a copy, to learn their calls, and when those have their SQL.
        let mut groups = empty.clone();
        for measure in measures {
            self.clone().on_group(&mut groups, anchor).stored(measure)?;
        }
        let mut support = Vec::new();
        for (place, term) in plan.select.iter().enumerate().filter(|_| supported) {
            for (beside, role) in self.support(place, term, anchor) {
                let mut both = empty.clone();
                self.clone().on_group(&mut both, anchor).stored(term)?;
                self.clone().on_group(&mut both, anchor).stored(&beside)?;
                if let [(grain, ..), (_, call, _)] = &both.calls[..] {
                    support.push((groups.calls.len(), beside, role));
                    groups.calls.push((grain.clone(), call.clone(), String::new()));
                }
            }
        }
        let source = self.source(&groups, anchor)?;
        groups.keys.iter_mut().zip(source.keys).for_each(|((_, sql), written)| *sql = written);
        groups.calls.iter_mut().zip(&source.calls).for_each(|((.., sql), written)| sql.clone_from(written));

        let mut writer = self.on_group(&mut groups, anchor);
        let values = plan.terms().chain(&plan.limit_per).map(|term| writer.stored(term)).try_collect()?;
        let support = support.into_iter().map(|(call, term, role)| (source.calls[call].clone(), term, role));
        let mut statement = Statement::new(plan, values, support, supported, &mut writer);
        let tests: Vec<_> = plan.having.iter().map(|filter| writer.condition(filter)).try_collect()?;
        let known = self.is_known(&groups, anchor)?;
        let tests = tests.into_iter().chain(statement.is_ranked(plan)).chain(known).join(" AND ");
        statement.source =
            if tests.is_empty() { source.sql } else { format!("{}\nHAVING {tests}", source.sql) };
        Ok(statement)
    }

    /// The conditions that leave out the group with no value, where groups are ranked, tested or averaged.
    /// One key of a table is enough to name a group, as a person needs no middle name.
    fn is_known(&self, Groups { plan, keys, .. }: &Groups, anchor: usize) -> Result<Vec<String>> {
        let is_summarised = plan.overall.is_some_and(|overall| overall != Aggregate::Sum);
        if !plan.is_ranked() && plan.having.is_empty() && !is_summarised {
            return Ok(Vec::new());
        }
        let (schema, lookup) = (self.schema, self.lookup(anchor));
        let keys = keys.iter().filter(|(key, _)| !plan.limit_per.contains(key)).collect_vec();
        let homes: Vec<_> = keys.iter().map(|(key, _)| lookup.home(key)).try_collect()?;
        let entities = lookup.entities(keys.iter().map(|(key, _)| key));
        // A shop that has no region is still a shop.
        let is_detail = |table: usize| {
            entities.iter().any(|&entity| schema.grain(&[table, entity]).is_some_and(|finer| finer != table))
        };
        let tests = homes.iter().unique().filter(|table| !is_detail(**table)).map(|table| {
            let own = keys.iter().zip(&homes).filter(|(_, home)| *home == table);
            match &own.map(|((_, sql), _)| format!("{sql} IS NOT NULL")).collect_vec()[..] {
                [only] => only.clone(),
                several => format!("({})", several.join(" OR ")),
            }
        });
        Ok(tests.collect())
    }

    /// The count behind an aggregate of one column, and its unit where each row has its own.
    fn support(&self, place: usize, term: &Expr, anchor: usize) -> Vec<(Expr, ColumnRole)> {
        let Expr::AggregateCall(call) = term.bare() else { return Vec::new() };
        let is_told = !call.function.counts() && !call.of.is_quotient() && call.of.filters().is_empty();
        let Some(id) = self.lookup(anchor).column(term).filter(|_| is_told) else { return Vec::new() };
        let of = |column| Expr::of_column(self.schema.column_name(ColumnId { column, ..id }));
        let count = (of(id.column).aggregated(Aggregate::Count), ColumnRole::CountOf(place));
        let unit = self.schema.column(id).unit_column;
        let unit = unit.map(|unit| (of(unit).aggregated(Aggregate::Max), ColumnRole::UnitOf(place)));
        [count].into_iter().chain(unit).collect()
    }

    fn source(&mut self, groups: &Groups, anchor: usize) -> Result<Source> {
        let keys = groups.keys.iter().map(|(key, _)| key.clone()).collect_vec();
        let grains = groups.calls.iter().map(|(grain, ..)| grain).unique().collect_vec();
        for grain in &grains {
            let table = &self.schema.tables[grain.table].name;
            let told = |sql| format!("averages leave out the rows of {table} where {sql}");
            self.assumptions.extend(grain.excluded.as_ref().map(told));
        }
        let is_whole = |grain: &&Grain| grain.extent.all_groups && !keys.is_empty();
        let needs_spine = (groups.plan.keep_empty && !keys.is_empty()) || grains.iter().all(is_whole);
        if let ([grain], false) = (&grains[..], needs_spine) {
            return self.of_one_grain(groups, &keys, grain, anchor, "\n");
        }
        let (mut stacked, mut wholes) = (Vec::new(), String::new());
        let mut calls = vec![String::new(); groups.calls.len()];
        let alias = self.alias("groups");
        if needs_spine {
            stacked.push(self.spine(groups, &keys, anchor)?.select());
        }
        for grain in &grains {
            let own_keys = if is_whole(grain) { &[] } else { &keys[..] };
            let select = self.of_one_grain(groups, own_keys, grain, anchor, " ")?.select();
            let holder = if is_whole(grain) { self.alias("whole") } else { alias.clone() };
            for (place, (_, call, _)) in groups.calls.iter().enumerate().filter(|(_, call)| call.0 == **grain)
            {
                let value = format!("max({holder}.value{place})");
                calls[place] = if call.is_count { format!("coalesce({value}, 0)") } else { value };
            }
            if is_whole(grain) {
                wholes.push_str(&format!("\nCROSS JOIN ({select}) AS {holder}"));
            } else {
                stacked.push(select);
            }
        }
        let keys: Vec<String> = (0..keys.len()).map(|place| format!("{alias}.key{place}")).collect();
        let sql =
            format!("FROM ({}) AS {alias}{wholes}{}", stacked.join("\n  UNION ALL "), group_by(&keys, "\n"));
        Ok(Source { sql, keys, calls })
    }

    /// The calls of other grains come out as `NULL`.
    fn of_one_grain(
        &mut self,
        groups: &Groups,
        keys: &[Expr],
        grain: &Grain,
        anchor: usize,
        separator: &str,
    ) -> Result<Source> {
        let own = groups.calls.iter().filter(|call| call.0 == *grain).flat_map(|(_, call, _)| &call.parts);
        let also = own.map(|part| match part {
            CallPart::Sql(_) => Ok(Vec::new()),
            CallPart::Stored(term) | CallPart::Value(term) => self.lookup(anchor).tables(term),
            CallPart::Defined(fragment) => Ok(fragment.tables()),
        });
        let also = also.flatten_ok().try_collect()?;
        let filters = groups.plan.filters.iter().chain(&grain.extent.filters).collect();
        let mut rows =
            self.rows(&Wanted { anchor, grain: grain.table, terms: keys, filters, also, is_list: false })?;
        if let Some(sql) = &grain.excluded {
            let excluded = Fragment::parse(sql, self.schema, Some(grain.table))?;
            let excluded = self.on_row(&rows.aliases, anchor).fragment(&excluded)?;
            rows.conditions.push(format!("NOT coalesce({excluded}, FALSE)"));
        }
        let calls = groups.calls.iter().map(|(own, call, _)| {
            if own == grain { self.call(call, &rows.aliases, anchor) } else { Ok("NULL".to_owned()) }
        });
        let (calls, keys) = ({ calls }.try_collect()?, rows.values(keys.len())?);
        Ok(Source { sql: format!("{}{}", rows.sql(separator), group_by(&keys, separator)), keys, calls })
    }

    fn call(&mut self, call: &Call, aliases: &Aliases, anchor: usize) -> Result<String> {
        let mut writer = self.on_row(aliases, anchor);
        let parts = call.parts.iter().map(|part| match part {
            CallPart::Sql(sql) => Ok((*sql).to_owned()),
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
        let rows =
            self.rows(&Wanted { anchor, grain, terms: keys, filters, also: Vec::new(), is_list: false })?;
        let calls = vec!["NULL".to_owned(); measured.len()];
        Ok(Source { sql: rows.sql(" "), keys: rows.values(keys.len())?, calls })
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
    fn select(&self) -> String {
        let keys = self.keys.iter().enumerate().map(|(place, key)| format!("{key} AS key{place}"));
        let calls = self.calls.iter().enumerate().map(|(place, call)| format!("{call} AS value{place}"));
        format!("SELECT {} {}", keys.chain(calls).join(", "), self.sql)
    }
}

fn group_by(keys: &[String], separator: &str) -> String {
    if keys.is_empty() { String::new() } else { format!("{separator}GROUP BY {}", keys.join(", ")) }
}
