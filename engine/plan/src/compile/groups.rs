//! The groups of a plan, and the aggregates that are computed for them.

use itertools::Itertools;

use super::{ColumnRole, Compiler, Statement};
use crate::error::Result;
use crate::fragment::Fragment;
use crate::schema::{ColumnId, Schema};
use crate::tree::Plan;
use crate::tree::operator::{Call, Extent, Lookup, Writer};
use crate::tree::operators::{Aggregate, Expr, Filter};

/// The rows that a call reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Grain {
    pub table: usize,
    pub extent: Extent,
    /// For an average, the dataset's condition for the rows to leave out.
    pub excluded: Option<String>,
}

/// The keys and calls of a plan's groups, each with its SQL once their source is written.
#[derive(Clone)]
pub(super) struct Groups {
    pub plan: Plan,
    pub keys: Vec<(Expr, String)>,
    pub calls: Vec<(Grain, Call, Held)>,
}

/// Where the value of a call is found for a group.
#[derive(Clone, Default)]
pub(super) struct Held {
    pub sql: String,
    /// The column that tells its lags apart.
    pub lag: Option<String>,
    /// A group with no rows has a 0 for it wherever that is due.
    pub has_zeros: bool,
    /// As `has_zeros`, for a count alone.
    pub is_direct: bool,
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
            let mut named = named.flat_map(|term| Lookup::new(schema, table).columns(term));
            excluded.take_if(|_| named.any(|column| tested.contains(&column)));
        }
        Ok(Self { table, extent: Extent { lag: 0, is_zero_for_none: false, ..extent.clone() }, excluded })
    }
}

impl Groups {
    pub(super) fn value_of(&mut self, grain: Grain, call: Call, extent: &Extent) -> String {
        let Some((.., held)) = self.calls.iter().find(|known| known.0 == grain && known.1 == call) else {
            self.calls.push((grain, call, Held::default()));
            return String::new();
        };
        let lag = held.lag.iter().map(|column| format!(" FILTER (WHERE {column} = {})", extent.lag)).join("");
        let needs_zero = call.is_count && !held.is_direct || call.is_additive && extent.is_zero_for_none;
        if needs_zero && !held.has_zeros {
            format!("coalesce({}{lag}, 0)", held.sql)
        } else {
            held.sql.clone() + &lag
        }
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
                    groups.calls.push((grain.clone(), call.clone(), Held::default()));
                }
            }
        }
        let source = self.source(&mut groups, anchor)?;
        let support = support.into_iter().map(|(place, term, role)| {
            let (grain, call, _) = groups.calls[place].clone();
            (groups.value_of(grain, call, &Extent::default()), term, role)
        });
        let mut support = support.collect_vec();

        let mut writer = self.on_group(&mut groups, anchor);
        let values = plan.terms().chain(&plan.limit_per).map(|term| writer.stored(term)).try_collect()?;
        for (place, term) in plan.select.iter().enumerate().filter(|_| supported) {
            for part in term.operator().support().into_iter().filter(|part| !plan.select.contains(part)) {
                support.push((writer.stored(&part)?, part, ColumnRole::PartOf(place)));
            }
        }
        let mut statement = Statement::new(plan, values, support, supported, &mut writer);
        let tests: Vec<_> = plan.having.iter().map(|filter| writer.condition(filter)).try_collect()?;
        let known = self.is_known(&groups, anchor)?;
        let tests = tests.into_iter().chain(statement.is_ranked(plan)).chain(known).join(" AND ");
        statement.source = if tests.is_empty() { source } else { format!("{source}\nHAVING {tests}") };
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
}
