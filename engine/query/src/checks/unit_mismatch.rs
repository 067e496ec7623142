//! `unit_mismatch`, for an aggregate over a column whose unit is given row by row.
//!
//! Units that are declared for whole columns need no data, and the binder checks them.

use itertools::Itertools;
use quern_core::{Check, Outcome, Result};

use super::case::{Case, Cases, Checker, Needs, Subject, cases, quoted};
use super::gauge::{Excess, Gauge, aggregate};
use crate::bind::facts::UnitMix;
use crate::bind::findings::UNIT_MISMATCH;
use crate::read::views::all_name;
use crate::syntax::build;

pub(super) const CHECKER: Checker = Checker::OfData(&[UNIT_MISMATCH], find);

const SEPARATOR: &str = "\u{1f}";
const MOST_UNITS_TRIED: usize = 10;

struct Mix<'a> {
    subject: Subject<'a>,
    mix: &'a UnitMix,
}

fn find(subject: Subject<'_>) -> Cases<'_> {
    let mixes = subject.facts.unit_mixes.iter();
    let mixes = mixes.unique_by(|mix| (mix.select, &mix.measure, &mix.filter, &mix.argument));
    cases(mixes.map(|mix| Mix { subject, mix }))
}

impl Case for Mix<'_> {
    /// The units of each group that has several.
    type Measured = Vec<Vec<String>>;

    fn title(&self) -> String {
        self.subject.facts.column(&self.mix.measure).to_string()
    }

    fn needs(&self) -> Needs {
        Needs::RowsRead
    }

    fn measure(&self, gauge: &dyn Gauge) -> Result<Self::Measured> {
        let (local, mix) = (gauge.require_local()?, self.mix);
        let (unit, table) = (self.subject.facts.field(&mix.unit), all_name(mix.unit.scan));
        if local.row(&format!("SELECT count(DISTINCT {}) FROM {table}", unit.sql()))?.count(0) < 2 {
            return Ok(Vec::new());
        }
        let mut rerun = local.rerun();
        let units = rerun.carry_up(&mix.path, &unit.name)?;
        let conditions =
            mix.filter.iter().cloned().chain([build::is_not_null(mix.argument.clone())]).collect_vec();
        let measures = [
            aggregate("count", vec![units.clone()], true, &conditions),
            build::integer(1),
            aggregate("string_agg", vec![units, build::text(SEPARATOR)], true, &conditions),
        ];
        let units_of = |group: Excess| group.note.split(SEPARATOR).map(str::to_owned).sorted().collect();
        Ok(rerun.observe(mix.select, measures)?.into_iter().map(units_of).collect())
    }

    fn judge(&self, groups: Self::Measured) -> Vec<Check> {
        let (Subject { facts, functions, .. }, mix, column) = (self.subject, self.mix, self.title());
        let is_sure = facts.scans[mix.unit.scan].input.named_unit_field(mix.measure.field).is_some();
        let differ = |one: &str, other: &str| {
            !functions.is_same_unit(one, other) && (is_sure || functions.can_convert(one, other))
        };
        let is_mixed = |units: &Vec<String>| {
            let firsts = units.iter().take(if is_sure { 1 } else { MOST_UNITS_TRIED });
            firsts.cartesian_product(units).any(|(one, other)| differ(one, other))
        };
        let Some(units) = groups.into_iter().find(is_mixed) else {
            let detail = format!("{column} is combined within one unit at a time");
            return vec![Check::new(UNIT_MISMATCH, Outcome::Pass, detail)];
        };
        let (measure, unit) = (&facts.field(&mix.measure).name, &facts.field(&mix.unit).name);
        let detail = format!("values of {column} in {} are combined unconverted", quoted(&units));
        let check = Check::new(UNIT_MISMATCH, Outcome::Fail, detail).with_hint(format!(
            "group by {unit}, or aggregate convert_unit({measure}, {unit}, '{}')",
            units[0]
        ));
        vec![check.with_fact("columns", vec![column]).with_fact("units", units)]
    }
}
