//! Reads the plan of the question before as a noun again, so that a follow-up can change it.

use std::rc::Rc;

use itertools::Itertools;
use quern_plan::{Aggregate, Baseline, Compare, Expr, Filter, Not, Plan};

use crate::language::Cue;
use crate::outline::Outline;
use crate::phrase::{Base, Clause, Condition, Noun, Sorting, Term};

/// None, where the plan names what the dataset no longer has, or does what no noun can say.
pub(crate) fn recall(outline: &Outline, plan: &Plan) -> Option<Noun> {
    // Their dates and tests lie inside the figure, where a follow-up would not reach them.
    let is_closed = |term: &Expr| match term {
        Expr::Change(change) => matches!(change.against, Baseline::Figure(_)),
        other => matches!(other, Expr::Whether(_)),
    };
    let is_open = plan.page.is_none()
        && plan.explained_by.is_empty()
        && !plan.at_place
        && !plan.terms().chain(plan.tested()).any(is_closed);
    let from = outline.schema.find_table(&plan.from).ok().filter(|_| is_open)?;
    let terms =
        |exprs: &[Expr]| exprs.iter().map(|expr| term(outline, expr, from)).collect::<Option<Vec<_>>>();
    let mut heads = as_rows(outline, terms(&plan.select)?, |table| outline.label(table).to_vec());
    heads.iter_mut().for_each(|head| head.overall = plan.overall);
    if heads.is_empty() {
        heads.push(Term::new(from, Base::Everything));
    }
    let keys = as_rows(outline, terms(&plan.group_by)?, |table| outline.identity(table));
    let conditions = plan.filters.iter().chain(&plan.having).map(|filter| condition(outline, filter, from));
    let order = plan.order_by.iter().map(|by| {
        Some(Sorting { term: Some(term(outline, &by.term, from)?), is_descending: Some(by.descending) })
    });
    let mut clause = Clause {
        conditions: conditions.collect::<Option<_>>()?,
        order: order.collect::<Option<_>>()?,
        groups: as_rows(outline, terms(&plan.limit_per)?, |table| outline.identity(table)),
        limit: plan.limit.filter(|limit| *limit > 1),
        keeps_empty: (plan.keep_empty || plan.overall.is_some()).then_some(plan.keep_empty),
        ..Clause::default()
    };
    if plan.limit.is_some() && !clause.order.is_empty() {
        let by = clause.order.remove(0);
        clause.rank =
            Clause::ranking(if by.is_descending == Some(true) { Cue::Highest } else { Cue::Lowest }, by.term)
                .rank;
    }
    let is_of_rows = |head: &Term| {
        head.table == from && head.column().is_none_or(|id| outline.identifies(id) || outline.is_ordered(id))
    };
    let has_rows = heads.iter().any(is_of_rows) || !plan.is_aggregated() && !plan.distinct;
    let mut owner = keys
        .iter()
        .find(|key| key.is_rows() && clause.selects())
        .cloned()
        .or_else(|| has_rows.then(|| Term::rows(from)));
    if heads.iter().any(Term::is_measure) && clause.rank.is_none() {
        clause.groups = keys
            .into_iter()
            .chain(heads.iter().filter(|head| !head.is_measure()).cloned())
            .unique()
            .collect();
        heads.retain(Term::is_measure);
        owner = owner.filter(|owner| !clause.groups.contains(owner));
    }
    Some(Noun {
        heads,
        owner,
        clause,
        share: None,
        is_distinct: plan.distinct,
        is_plural: plan.limit != Some(1),
        is_inverted: false,
    })
}

/// Puts a table's rows in the place of the columns that stand for them.
fn as_rows(
    outline: &Outline,
    terms: Vec<Term>,
    columns_of: impl Fn(usize) -> Vec<quern_plan::ColumnId>,
) -> Vec<Term> {
    let stand_for_rows = |term: &Term| {
        let columns = columns_of(term.table);
        let is_one = term.plain().is_some_and(|id| columns.contains(&id)) && term.period.is_none();
        is_one
            && columns.iter().all(|id| terms.contains(&Term::of(*id)))
            && !outline.identity(term.table).is_empty()
    };
    terms
        .iter()
        .map(|term| if stand_for_rows(term) { Term::rows(term.table) } else { term.clone() })
        .unique()
        .collect()
}

fn term(outline: &Outline, expr: &Expr, from: usize) -> Option<Term> {
    let is_simple = expr.filters().is_empty() && !expr.is_quotient();
    let table = expr.table().map_or(Ok(from), |name| outline.schema.find_table(name)).ok()?;
    Some(match (expr.column(), expr.aggregate()) {
        (Some(name), aggregate) if is_simple => Term {
            aggregate,
            period: expr.period(),
            unit: expr.unit().map(Rc::from),
            ..Term::of(outline.schema.find_column(name, Some(table)).ok()?)
        },
        (None, Some(Aggregate::Count)) if is_simple => Term::count(table),
        _ if let Expr::OwnDate(dates) = expr.leaf() => Term {
            period: expr.period(),
            ..Term::of(outline.schema.find_column(dates.0.first()?, None).ok()?)
        },
        _ => {
            let facts = outline.schema.facts(expr, table);
            Term::computed(
                facts.first().filter(|_| !expr.is_quotient()).map_or(table, |fact| fact.table),
                expr.clone(),
            )
        }
    })
}

fn condition(outline: &Outline, filter: &Filter, from: usize) -> Option<Condition> {
    Some(match filter {
        Filter::Compare(Compare { term: tested, op, values }) => {
            Condition::compare(term(outline, tested, from)?, *op, values.clone())
        }
        Filter::Not(Not(inner)) => condition(outline, inner, from)?.negated(),
        Filter::Has(has) => {
            let table = outline.schema.find_table(&has.table).ok()?;
            Condition::Linked(
                table,
                has.filters.iter().map(|it| condition(outline, it, table)).collect::<Option<_>>()?,
            )
        }
        Filter::Defined(defined) => {
            let known = outline.schema.terms.iter().find(|known| known.name == defined.0)?;
            Condition::Given(Rc::new(filter.clone()), outline.home_of(known)?)
        }
        other => {
            let tested =
                other.terms().first().map_or(Some(Term::rows(from)), |it| term(outline, it, from))?;
            Condition::Given(Rc::new(other.clone()), tested)
        }
    })
}
