//! Breaks a change down by each of some dimensions.
//!
//! Of each, the values that moved furthest in the change's direction are named until they hold most of it, and one row
//! has the rest, so its rows add up to the change. A dimension is the more telling, the further its named values
//! outrun their share of the earlier figure.

use itertools::Itertools;
use quern_core::Value;

use super::{ColumnRole, Compiler, OutputColumn};
use crate::error::{Result, invalid};
use crate::routes::Leaning;
use crate::tree::Plan;
use crate::tree::operator::{Lookup, Writer};
use crate::tree::operators::{Expr, Shown};
use crate::tree::wording::Wording;

const MOST_NAMED: usize = 3;
const MOST_DIMENSIONS: usize = 3;
/// Of all that moved in the change's direction, the share after which no further value is named.
const ENOUGH: f64 = 0.8;

/// The value of the row that holds what is not named.
pub const ALL_OTHERS: &str = "(all others)";

pub(super) fn columns(plan: &Plan, lookup: Lookup) -> Vec<OutputColumn> {
    let column = |(place, name): (usize, &str)| OutputColumn {
        name: name.to_owned(),
        wording: name.to_owned(),
        counted: None,
        unit: plan.select.first().and_then(|change| lookup.unit(change)).filter(|_| place > 1),
        is_measure: place > 1,
        role: ColumnRole::Selected,
    };
    ["dimension", "value", "before", "after", "change"].into_iter().enumerate().map(column).collect()
}

impl Compiler<'_> {
    pub(super) fn breakdown(&mut self, plan: &Plan, anchor: usize) -> Result<String> {
        let (lookup, leaning) = (self.lookup(anchor), Leaning::default());
        let ([Expr::Change(change)], [], false) = (&plan.select[..], &plan.group_by[..], plan.is_ranked())
        else {
            return Err(invalid("`explained_by` needs one change of a total", "select it alone"));
        };
        if !plan.select[0].operands().iter().all(|side| side.operator().is_additive(lookup)) {
            let hint = "ask about a sum or a count, such as the two that a ratio is made of";
            return Err(invalid("that figure is not the sum of its parts, so neither is its change", hint));
        }
        let facts = lookup.facts(&plan.select[0]);
        let mut parts = Vec::new();
        for (place, shown) in plan.explained_by.iter().enumerate() {
            let tables: Vec<_> = shown.iter().map(|term| lookup.home(term)).try_collect()?;
            if shown.is_empty() || !facts.iter().all(|fact| self.schema.fixes(fact.table, &tables, &leaning))
            {
                return Err(invalid("a dimension's groups overlap", "use what each row has one value of"));
            }
            let sides = [Shown::Before, Shown::After].map(|side| change.showing(side));
            let by_value =
                Plan { select: [&sides[..], shown].concat(), explained_by: Vec::new(), ..plan.clone() };
            let rows = self.nested(&by_value)?;
            let name = Value::Text(Wording::new(lookup, plan, &leaning).dimension(shown));
            let name = self.on_row(&Default::default(), anchor).bind(name);
            let value = (2..2 + shown.len()).map(|at| format!("CAST(part{at} AS VARCHAR)")).join(", ");
            parts.push(format!(
                "SELECT {place} AS listed, CAST({name} AS VARCHAR) AS dimension, \
                 coalesce(nullif(concat_ws(' ', {value}), ''), '(none)') AS value, part0 AS earlier, part1 AS later FROM ({rows})"
            ));
        }
        Ok(format!(
            "WITH parts AS ({}),
pushes AS (SELECT *, greatest((later - earlier) * CASE WHEN sum(later - earlier) OVER whole < 0 THEN -1 ELSE 1 END, 0) \
AS push, abs(earlier) / nullif(sum(abs(earlier)) OVER whole, 0) AS weight FROM parts WINDOW whole AS (PARTITION BY listed)),
shares AS (SELECT *, round(push / nullif(sum(push) OVER (PARTITION BY listed), 0), 9) AS share FROM pushes),
ranked AS (SELECT *, CASE WHEN share > 0 AND row_number() OVER ahead <= {MOST_NAMED} \
AND sum(share) OVER ahead - share < {ENOUGH} THEN row_number() OVER ahead END AS place \
FROM shares WINDOW ahead AS (PARTITION BY listed ORDER BY share DESC, value ROWS UNBOUNDED PRECEDING)),
named AS (SELECT listed, dimension, place, CASE WHEN place IS NULL THEN '{ALL_OTHERS}' ELSE min(value) END AS value, \
sum(earlier) AS earlier, sum(later) AS later, round(sum(CASE WHEN place IS NULL THEN 0 \
ELSE sum(share) - coalesce(sum(weight), 0) END) OVER (PARTITION BY listed), 6) AS excess \
FROM ranked GROUP BY listed, dimension, place)
SELECT dimension, value, earlier AS \"before\", later AS \"after\", later - earlier AS change
FROM named
QUALIFY dense_rank() OVER (ORDER BY excess DESC, listed) <= {MOST_DIMENSIONS}
ORDER BY excess DESC, listed, place NULLS LAST",
            parts.join("\n  UNION ALL ")
        ))
    }
}
