//! `failed_casts`: values that a declared column or a lenient cast turned into null.

use itertools::Itertools;
use quern_core::{Check, CheckName, DataType, Outcome, Result};

use super::{or_unmeasured, quoted};
use crate::bind::facts::Cast;
use crate::bind::lineage::Origin;
use crate::read::views::{all_name, input_name};
use crate::statement::Statement;
use crate::syntax::{Node, Syntax, build};

const MOST_EXAMPLES: usize = 3;

struct Conversion {
    origin: Origin,
    title: String,
    input: String,
    output: String,
    hint: &'static str,
}

impl Conversion {
    fn of(cast: &Cast, statement: &Statement) -> Result<Self> {
        Ok(Self {
            origin: cast.origin.clone(),
            title: cast.text.clone(),
            input: statement.workspace.render_expression(&cast.input)?,
            output: statement.workspace.render_expression(&cast.output)?,
            hint: "those rows have null there; declare the column's `type`, which reads mixed formats, or use extract_value",
        })
    }
}

/// Whether the statement computes in decimals with a value that only a double holds.
pub(crate) fn outgrows_decimals(statement: &Statement) -> Result<bool> {
    for cast in statement.facts.casts.iter().filter(|cast| cast.is_narrowing) {
        let mut conversion = Conversion::of(cast, statement)?;
        conversion.input = format!("TRY_CAST({} AS DOUBLE)", conversion.input);
        if measure(&conversion, statement)?.outcome != Outcome::Pass {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn check(statement: &Statement) -> Result<Vec<Check>> {
    let facts = &statement.facts;
    let mut conversions = Vec::new();
    for read in statement.plan.reads.iter().filter(|read| !facts.scans[read.scan].needs_no_rows) {
        for origin in read
            .fields
            .difference(&facts.scans[read.scan].idle_fields)
            .map(|field| Origin::new(read.scan, *field))
        {
            let field = facts.field(&origin);
            let Some(derivation) = &field.column.derivation else { continue };
            let title = match derivation.from == field.column.name {
                true => format!("reading {} as {}", facts.column(&origin), field.column.data_type),
                false if facts.scans[read.scan].input.table.column(&derivation.from).is_none() => {
                    format!("extracting {}", facts.column(&origin))
                }
                false => format!("extracting {} from {}", facts.column(&origin), derivation.from),
            };
            let hint = "those rows have null there; change the column's `extract` or `type` to cover them";
            let (input, mut output) = (input_name(origin.field), field.sql());
            if let DataType::Decimal { scale, .. } = field.column.data_type {
                // A number so small that rounding takes its leading digits is lost as well.
                let given = format!("TRY_CAST({input} AS DOUBLE)");
                let error = format!("abs({given} - CAST({output} AS DOUBLE))");
                output =
                    format!("if({error} < 1e-{scale} AND {error} > 1e-6 * abs({given}), NULL, {output})");
            }
            conversions.push(Conversion { title, input, output, origin, hint });
        }
    }
    for cast in &facts.casts {
        conversions.push(Conversion::of(cast, statement)?);
    }
    let mut checks = Vec::new();
    for conversion in conversions {
        checks.extend(or_unmeasured(
            CheckName::FailedCasts,
            &conversion.title,
            measure(&conversion, statement).map(|it| vec![it]),
        )?);
    }
    Ok(checks)
}

fn measure(conversion: &Conversion, statement: &Statement) -> Result<Check> {
    let (facts, origin) = (&statement.facts, &conversion.origin);
    let input = &facts.scans[origin.scan].input;
    // A row that another filter leaves out is not lost, unless that filter may have lost it too.
    let converts = |condition: &Node| {
        let is_cast = |node: &Node| {
            let name = node.function();
            node["try_cast"] == true
                || node.kind() == "OPERATOR_TRY"
                || name.starts_with("try_")
                || name.starts_with("quern_")
        };
        condition.contains(&is_cast)
            || input
                .fields_in(condition)
                .into_iter()
                .any(|field| input.fields[field].column.derivation.is_some())
    };
    let conditions = statement.plan.read_of(origin.scan).into_iter().flat_map(|read| &read.conditions);
    let conditions = conditions.filter(|it| !converts(it)).cloned().collect();
    let row = statement.workspace.row(&format!(
        include_str!("casts.sql"),
        input = conversion.input,
        output = conversion.output,
        table = all_name(origin.scan),
        conditions = statement.workspace.render_expression(&build::and(conditions))?,
    ))?;
    let (values, lost, title) = (row.count(0), row.count(1), &conversion.title);
    if lost == 0 {
        return Ok(Check::new(
            CheckName::FailedCasts,
            Outcome::Pass,
            format!("{title} lost none of {values} values"),
        ));
    }
    let is_too_many = lost as f64 > values as f64 * statement.job.engine.thresholds.max_failed_casts;
    let may_be_shown = input.table.column(facts.field(origin).stored_name()).is_some()
        || facts.field(origin).column.derivation.is_none();
    let examples =
        row.texts(2).into_iter().dedup().take(if may_be_shown { MOST_EXAMPLES } else { 0 }).collect_vec();
    let such_as =
        if examples.is_empty() { String::new() } else { format!(", such as {}", quoted(&examples)) };
    let detail = format!("{title} lost {lost} of {values} values{such_as}");
    Ok(Check::new(CheckName::FailedCasts, if is_too_many { Outcome::Fail } else { Outcome::Warn }, detail)
        .with_hint(conversion.hint)
        .with_fact("column", facts.column(origin).to_string())
        .with_fact("lost", lost)
        .with_fact("values", values)
        .with_fact("examples", examples))
}
