//! `fan_out`: a sum or an average that counts a row more than once through a join.
//!
//! Most sums are cleared by keys: the rows that they add up fix every other row of the join. For the
//! rest, the rows are numbered and each group's are counted.

use itertools::Itertools;
use quern_core::wording::counted;
use quern_core::{Check, Outcome, Result};

use super::case::{Case, Cases, Checker, Needs, Subject, cases};
use super::gauge::{Excess, Gauge, aggregate, unfollowable};
use crate::bind::facts::Sum;
use crate::bind::grain::keeps_grain;
use crate::split::Read;
use crate::syntax::build;

const FAN_OUT: &str = "fan_out";
pub(super) const CHECKER: Checker = Checker::OfData(&[FAN_OUT], find);

struct JoinedSum<'a> {
    subject: Subject<'a>,
    at: usize,
    sum: &'a Sum,
}

enum Counts {
    EachRowOnce,
    /// A join key repeats, and the rows are not here to be counted.
    PerhapsMore,
    /// In the worst group.
    More(Excess),
}

fn find(subject: Subject<'_>) -> Cases<'_> {
    let facts = subject.facts;
    let is_joined =
        |sum: &Sum| sum.rows.iter().flatten().any(|(select, _)| facts.selects[*select].is_joined());
    let sums = facts.sums.iter().enumerate().filter(|(_, sum)| is_joined(sum));
    cases(sums.unique_by(|(_, sum)| (sum.select, &sum.text)).map(|(at, sum)| JoinedSum { subject, at, sum }))
}

impl Case for JoinedSum<'_> {
    type Measured = Counts;

    fn title(&self) -> String {
        self.subject.functions.as_written(&self.sum.text).replace("count_star()", "count(*)")
    }

    fn needs(&self) -> Needs {
        Needs::RowsRead
    }

    fn measure(&self, gauge: &dyn Gauge) -> Result<Counts> {
        if keeps_grain(self.sum, self.subject.facts, &mut |scan, keys| gauge.is_unique(scan, keys))? {
            return Ok(Counts::EachRowOnce);
        }
        let Some(local) = gauge.local() else { return Ok(Counts::PerhapsMore) };
        if !self.sum.is_followed() {
            return Err(unfollowable());
        }
        let mut rerun = local.rerun();
        let numbers = self.sum.rows.iter().enumerate().map(|(at, path)| rerun.number_rows(path, at));
        let numbers: Vec<_> = numbers.try_collect()?;
        let mut conditions = rerun.conditions_of_sum(self.at)?;
        conditions.push(build::or(numbers.iter().cloned().map(build::is_not_null).collect()));
        let rows = aggregate("count", vec![build::call("row", numbers)], true, &conditions);
        let measures = [aggregate("count_star", Vec::new(), false, &conditions), rows, build::text("")];
        let worst =
            rerun.observe(self.sum.select, measures)?.into_iter().max_by_key(|it| it.found - it.allowed);
        Ok(worst.map_or(Counts::EachRowOnce, Counts::More))
    }

    fn judge(&self, counts: Counts) -> Vec<Check> {
        let text = self.title();
        vec![match counts {
            Counts::EachRowOnce => Check::new(FAN_OUT, Outcome::Pass, format!("{text} counts each row once")),
            Counts::PerhapsMore => {
                let detail = format!("{text} may count a row more than once, because a join key repeats");
                Check::new(FAN_OUT, Outcome::Warn, detail).with_hint("aggregate before the join")
            }
            Counts::More(worst) => self.failure(text, &worst),
        }]
    }
}

impl JoinedSum<'_> {
    fn failure(&self, text: String, worst: &Excess) -> Check {
        let Subject { query, facts, split, .. } = self.subject;
        let relations = self.sum.rows.iter().filter_map(|path| path.last());
        let tables = relations.map(|(_, relation)| facts.title_of(*relation)).unique().collect_vec();
        let mut detail =
            format!("{text} counts rows of {} more than once through a join", tables.join(" and "));
        // Where a store has grouped the rows, what was counted here is groups.
        let is_grouped = |read: &Read| read.is_grouped() && facts.scans[read.scan].select == self.sum.select;
        if !split.reads.iter().any(is_grouped) {
            detail +=
                &format!(": {} values from {}", worst.found, counted(worst.allowed.unsigned_abs(), "row"));
        }
        let hint = if query.expected.counts_first_table {
            "a key repeats in a table that a link refers to: remove the repeats, or turn the link round"
        } else {
            "aggregate each table before the join, or test the other table with EXISTS instead of joining it"
        };
        Check::new(FAN_OUT, Outcome::Fail, detail)
            .with_hint(hint)
            .with_fact("aggregate", text)
            .with_fact("tables", tables)
    }
}
