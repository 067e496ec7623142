//! `failed_casts`: values that a declared column or a lenient cast turned into null.

use itertools::Itertools;
use quern_core::{Check, DataType, Outcome, Result};

use super::case::{Case, Cases, Checker, Needs, Subject, cases, quoted};
use super::gauge::Gauge;
use crate::bind::facts::Cast;
use crate::bind::findings::FAILED_CASTS;
use crate::bind::lineage::Origin;
use crate::read::views::{all_name, input_name};
use crate::syntax::{Expr, build};

pub(super) const CHECKER: Checker = Checker::OfData(&[FAILED_CASTS], find);

const MOST_EXAMPLES: usize = 3;

struct Conversion<'a> {
    subject: Subject<'a>,
    origin: Origin,
    /// With none, the column is declared.
    cast: Option<&'a Cast>,
}

struct Losses {
    values: u64,
    lost: u64,
    examples: Vec<String>,
}

fn find(subject: Subject<'_>) -> Cases<'_> {
    let facts = subject.facts;
    let reads = subject.split.reads.iter().filter(|read| !facts.scans[read.scan].needs_no_rows);
    let used = reads.flat_map(|read| {
        let fields = read.fields.difference(&facts.scans[read.scan].idle_fields);
        fields.map(|field| Origin::new(read.scan, *field))
    });
    let declared = used.filter(|origin| facts.field(origin).column.derivation.is_some());
    let declared = declared.map(|origin| Conversion { subject, origin, cast: None });
    cases(declared.chain(facts.casts.iter().map(|cast| Conversion::by(cast, subject))))
}

/// Whether the statement computes in decimals with a value that only a double holds.
pub(crate) fn outgrows_decimals(subject: Subject, gauge: &dyn Gauge) -> Result<bool> {
    for cast in subject.facts.casts.iter().filter(|cast| cast.is_narrowing) {
        let conversion = Conversion::by(cast, subject);
        let [input, output] = conversion.sql(gauge)?;
        if conversion.losses([format!("TRY_CAST({input} AS DOUBLE)"), output], gauge)?.lost > 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Case for Conversion<'_> {
    type Measured = Losses;

    fn title(&self) -> String {
        let facts = self.subject.facts;
        let (field, column) = (facts.field(&self.origin), facts.column(&self.origin));
        match self.cast {
            Some(cast) => cast.text.clone(),
            None if field.stored_name() == field.column.name => {
                format!("reading {column} as {}", field.column.data_type)
            }
            None if self.is_of_hidden_column() => format!("extracting {column}"),
            None => format!("extracting {column} from {}", field.stored_name()),
        }
    }

    fn needs(&self) -> Needs {
        Needs::RowsRead
    }

    fn measure(&self, gauge: &dyn Gauge) -> Result<Losses> {
        let local = gauge.require_local()?;
        self.losses(self.sql(local)?, local)
    }

    fn judge(&self, Losses { values, lost, examples }: Losses) -> Vec<Check> {
        let title = self.title();
        if lost == 0 {
            let detail = format!("{title} lost none of {values} values");
            return vec![Check::new(FAILED_CASTS, Outcome::Pass, detail)];
        }
        let is_too_many = lost as f64 > values as f64 * self.subject.thresholds.max_failed_casts;
        let most_shown = if self.is_of_hidden_column() { 0 } else { MOST_EXAMPLES };
        let examples = examples.into_iter().dedup().take(most_shown).collect_vec();
        let such_as =
            if examples.is_empty() { String::new() } else { format!(", such as {}", quoted(&examples)) };
        let detail = format!("{title} lost {lost} of {values} values{such_as}");
        let remedy = match self.cast {
            Some(_) => "declare the column's `type`, which reads mixed formats, or use extract_value",
            None => "change the column's `extract` or `type` to cover them",
        };
        let check = Check::new(FAILED_CASTS, if is_too_many { Outcome::Fail } else { Outcome::Warn }, detail)
            .with_hint(format!("those rows have null there; {remedy}"))
            .with_fact("column", self.subject.facts.column(&self.origin).to_string())
            .with_fact("lost", lost)
            .with_fact("values", values)
            .with_fact("examples", examples);
        vec![check]
    }
}

impl<'a> Conversion<'a> {
    fn by(cast: &'a Cast, subject: Subject<'a>) -> Self {
        Self { subject, origin: cast.origin.clone(), cast: Some(cast) }
    }

    fn is_of_hidden_column(&self) -> bool {
        let (facts, origin) = (self.subject.facts, &self.origin);
        let derivation = facts.field(origin).column.derivation.as_ref();
        derivation.is_some_and(|it| facts.scans[origin.scan].input.table.column(&it.from).is_none())
    }

    /// For the value before it and after.
    fn sql(&self, gauge: &dyn Gauge) -> Result<[String; 2]> {
        if let Some(cast) = self.cast {
            let scan = Some(self.origin.scan);
            return Ok([gauge.sql(scan, &cast.input)?, gauge.sql(scan, &cast.output)?]);
        }
        let field = self.subject.facts.field(&self.origin);
        let (input, mut output) = (input_name(self.origin.field), field.sql());
        if let DataType::Decimal { scale, .. } = field.column.data_type {
            // A number so small that rounding takes its leading digits is lost as well.
            let given = format!("TRY_CAST({input} AS DOUBLE)");
            let error = format!("abs({given} - CAST({output} AS DOUBLE))");
            output = format!("if({error} < 1e-{scale} AND {error} > 1e-6 * abs({given}), NULL, {output})");
        }
        Ok([input, output])
    }

    fn losses(&self, [input, output]: [String; 2], gauge: &dyn Gauge) -> Result<Losses> {
        let scan = self.origin.scan;
        let table = &self.subject.facts.scans[scan].input;
        // A row that another filter leaves out is not lost, unless that filter may have lost it too.
        let converts = |condition: &Expr| {
            let is_declared = |field: usize| table.fields[field].column.derivation.is_some();
            condition.contains(&may_give_null) || table.fields_in(condition).into_iter().any(is_declared)
        };
        let conditions = self.subject.split.read_of(scan).into_iter().flat_map(|read| &read.conditions);
        let conditions = conditions.filter(|it| !converts(it)).cloned().collect();
        let row = gauge.row(&format!(
            include_str!("failed_casts.sql"),
            input = input,
            output = output,
            table = all_name(scan),
            conditions = gauge.sql(Some(scan), &build::and(conditions))?,
        ))?;
        Ok(Losses { values: row.count(0), lost: row.count(1), examples: row.texts(2) })
    }
}

/// Where it cannot convert a value.
fn may_give_null(node: &Expr) -> bool {
    let name = node.function();
    node.is_lenient() || name.starts_with("try_") || name.starts_with("quern_")
}
