//! Writes a settled draft as a plan.

use itertools::Itertools;
use quern_plan::{
    Aggregate, CompareTerms, Expr, Filter, Op, Order, OverTime, OwnDate, Pick, Plan, Versus, Whether,
};

use super::{Assembled, Draft, assemble, joins};
use crate::language::Cue;
use crate::outline::Outline;
use crate::phrase::{Base, Clause, Condition, Noun, Operand, Term};
use crate::ranker::{Feature, Features};

struct Writer<'a> {
    outline: &'a Outline<'a>,
    /// Of the queries inside it.
    features: Features,
    /// The groups and the rows of the plan so far, which "above average" is among.
    outer: Plan,
}

pub(super) fn filters(outline: &Outline, conditions: &[Condition]) -> Option<Vec<Filter>> {
    Writer { outline, features: Vec::new(), outer: Plan::default() }.filters(conditions)
}

/// An aggregate with conditions of its own.
pub(crate) fn own_figure(outline: &Outline, term: &Term, conditions: &[Condition]) -> Option<Expr> {
    let mut writer = Writer { outline, features: Vec::new(), outer: Plan::default() };
    let (expr, own) = (writer.expr(term)?, writer.filters(conditions)?);
    let filters = [expr.filters(), &own].concat();
    Some(expr.with_filters(filters))
}

pub(super) fn write(outline: &Outline, draft: &Draft) -> Option<Assembled> {
    let (noun, clause, anchor) = (&draft.noun, &draft.noun.clause, joins::anchor(draft));
    let mut writer = Writer { outline, features: draft.features.clone(), outer: Plan::default() };
    let (having, filters): (Vec<_>, Vec<_>) =
        clause.conditions.iter().cloned().partition(Condition::is_on_groups);
    let is_whole_row = noun.head() == Some(&Term::new(anchor, Base::Everything)) && !draft.is_aggregated();
    let ranked = clause.rank.iter().map(|rank| (&rank.term, rank.is_highest()));
    // Rows are picked by one order, and cannot also be given in another.
    let ordered = clause.order.iter().map(|by| (&by.term, by.is_descending == Some(true)));
    let order = ranked.chain(ordered).unique_by(|(term, _)| *term).collect_vec();
    if clause.rank.is_some() && order.len() > 1 {
        return None;
    }
    let order = order
        .into_iter()
        .map(|(term, descending)| Some(Order { term: writer.expr(term.as_ref()?)?, descending }));
    let mut plan = Plan {
        from: outline.schema.table_name(anchor),
        order_by: order.collect::<Option<_>>()?,
        select: if is_whole_row { Vec::new() } else { writer.exprs(&noun.heads)? },
        filters: writer.filters(&filters)?,
        at_place: clause.marks.has(&[Cue::RunnerUp]),
        explained_by: draft.explained_by.iter().map(|it| writer.shown(it)).collect::<Option<_>>()?,
        group_by: writer.exprs(&draft.keys)?,
        limit: clause.limit.or(clause.rank.as_ref().map(|_| 1)),
        limit_per: if draft.is_per_group { writer.exprs(&clause.groups)? } else { Vec::new() },
        keep_empty: draft.keeps_empty,
        overall: noun
            .heads
            .iter()
            .filter(|head| head.is_measure())
            .map(|head| head.overall)
            .dedup()
            .at_most_one()
            .ok()?
            .flatten(),
        ..Plan::default()
    };
    let keys = plan
        .group_by
        .iter()
        .chain(&plan.select)
        .filter(|term| !term.is_measure())
        .unique()
        .cloned()
        .collect();
    writer.outer =
        Plan { from: plan.from.clone(), filters: plan.filters.clone(), group_by: keys, ..Plan::default() };
    plan.having = writer.filters(&having)?;
    if let Some((op, operand)) = &draft.verdict {
        let test = writer.filter(&Condition::Compare(noun.head()?.clone(), *op, operand.clone()))?;
        plan.select = vec![Whether(Box::new(test)).into()];
    }
    if plan.overall.is_some() && plan.group_by.is_empty() {
        return None;
    }
    plan.group_by.retain(|key| !plan.select.contains(key) || draft.keys.iter().any(Term::is_rows));
    let is_one_value = plan.at_place && !draft.is_aggregated() && noun.head() == draft.ranked();
    plan.distinct =
        noun.is_distinct && !draft.has_measure() || is_list_of_values(outline, draft) || is_one_value;
    hoist_measure(&mut plan);
    Some(Assembled { plan, features: writer.features, shape: shape(draft) })
}

/// "Which countries do they come from?" asks for each country once.
fn is_list_of_values(outline: &Outline, draft: &Draft) -> bool {
    let is_value =
        |head: &Term| head.plain().is_some_and(|id| !outline.identifies(id) && !outline.is_ordered(id));
    let noun = &draft.noun;
    noun.owner.is_none()
        && noun.head().is_some_and(is_value)
        && noun.clause.order.is_empty()
        && !draft.is_aggregated()
        && noun.clause.limit.is_none()
        && noun.clause.rank.is_none()
}

fn shape(draft: &Draft) -> &'static str {
    match (draft.noun.heads.iter().all(Term::is_measure), draft.has_measure()) {
        _ if draft.verdict.is_some() => "a yes or no gives",
        _ if !draft.explained_by.is_empty() => "groups give",
        _ if draft.noun.clause.marks.has(&[Cue::RunnerUp]) && !draft.is_per_group => "a top one gives",
        _ if draft.ranked().is_some() && !draft.is_per_group => {
            if draft.noun.clause.limit.is_some() {
                "a top few gives"
            } else {
                "a top one gives"
            }
        }
        (true, _) if draft.noun.heads[0].is_count() => "a count gives",
        (true, _) => "a figure gives",
        (_, true) => "groups give",
        _ if draft.noun.is_plural || !draft.noun.clause.order.is_empty() => "a plural gives",
        _ => "a singular gives",
    }
}

/// Where all of a plan is about one measure of a long table, that is a condition of the plan.
fn hoist_measure(plan: &mut Plan) {
    let own = plan
        .terms()
        .chain(plan.tested())
        .filter(|term| !term.is_quotient() && (term.is_measure() || !term.filters().is_empty()));
    let Some(filters) =
        own.map(|term| term.filters().to_vec()).all_equal_value().ok().filter(|_| plan.having.is_empty())
    else {
        return;
    };
    for term in plan.select.iter_mut().chain(plan.order_by.iter_mut().map(|order| &mut order.term)) {
        if !term.is_quotient() && !filters.is_empty() {
            *term = term.clone().with_filters(Vec::new());
        }
    }
    plan.filters = crate::phrase::united(&filters, &plan.filters);
}

impl Writer<'_> {
    fn expr(&self, term: &Term) -> Option<Expr> {
        let (schema, plain) = (self.outline.schema, term.column().map(|id| self.outline.expr(id)));
        let leaf = match &term.base {
            Base::Rows if term.is_measure() => return Some(Expr::count(schema.table_name(term.table))),
            Base::Computed(expr) => {
                return Some(term.aggregate.into_iter().fold((**expr).clone(), Expr::aggregated));
            }
            Base::Measured(_, is_named) => plain?.with_filters(vec![(**is_named).clone()]),
            Base::OwnDate(_, all) => OwnDate(all.iter().map(|id| schema.column_name(*id)).collect()).into(),
            _ => plain?,
        };
        let added = term.column().filter(|_| term.aggregate == Some(Aggregate::Sum));
        let snapshots = added.and_then(|id| self.outline.snapshot_date(id));
        let unit = term.unit.as_deref().map(str::to_owned);
        let expr = leaf.with_unit(unit).with_period(term.period).with_aggregate(term.aggregate);
        Some(match snapshots {
            Some(date) => {
                OverTime { of: Box::new(expr), date: schema.column_name(date), pick: Pick::Last }.into()
            }
            None => expr,
        })
    }

    /// The columns that show a value of a dimension.
    fn shown(&self, term: &Term) -> Option<Vec<Expr>> {
        let is_named = term.is_rows() && !self.outline.label(term.table).is_empty();
        self.exprs(&[if is_named { Term::new(term.table, Base::FullName) } else { term.clone() }])
    }

    /// The groups of the figure that a term is compared with are the term's own.
    fn versus(&mut self, term: Expr, op: Op, figure: &Noun) -> Option<Filter> {
        let (within, head) = (self.exprs(&figure.clause.groups)?, &figure.heads[0]);
        let plan = match head.overall {
            Some(_) if figure.clause.conditions.is_empty() && !self.outer.group_by.is_empty() => {
                Plan { select: vec![self.expr(head)?], overall: head.overall, ..self.outer.clone() }
            }
            _ => self.query(&figure.with(Clause { groups: Vec::new(), ..figure.clause.clone() }))?,
        };
        Some(Versus { term, op, plan: Box::new(plan), within }.into())
    }

    /// Rows are their key, and everything is each column.
    fn exprs(&self, terms: &[Term]) -> Option<Vec<Expr>> {
        let (outline, mut exprs) = (self.outline, Vec::new());
        for term in terms {
            let columns = match term.base {
                Base::Everything => outline
                    .schema
                    .columns_of(term.table)
                    .filter(|id| outline.schema.column(*id).path.len() == 1)
                    .collect(),
                Base::FullName => outline.label(term.table).to_vec(),
                Base::Rows if term.is_rows() => {
                    Some(outline.identity(term.table)).filter(|key| !key.is_empty())?
                }
                _ => {
                    exprs.push(self.expr(term)?);
                    continue;
                }
            };
            exprs.extend(columns.into_iter().map(|id| outline.expr(id)));
        }
        Some(exprs.into_iter().unique().collect())
    }

    fn filters(&mut self, conditions: &[Condition]) -> Option<Vec<Filter>> {
        conditions.iter().map(|condition| self.filter(condition)).collect()
    }

    fn filter(&mut self, condition: &Condition) -> Option<Filter> {
        Some(match condition {
            Condition::Compare(term, op, operand) => {
                let expr = self.expr(term)?;
                // A measure's name and its number are tested on one row.
                let own = if term.is_measure() { Vec::new() } else { expr.filters().to_vec() };
                let left = if own.is_empty() { expr } else { expr.with_filters(Vec::new()) };
                let test = match operand {
                    Operand::Values(values) => Filter::compare(left, *op, values.to_vec()),
                    Operand::Term(other) => CompareTerms { left, op: *op, right: self.expr(other)? }.into(),
                    Operand::Query(noun) => self.versus(left, *op, noun)?,
                };
                Filter::all([own, vec![test]].concat())
            }
            Condition::Given(filter, _) => (**filter).clone(),
            Condition::Linked(table, inside) => {
                Filter::has(self.outline.schema.table_name(*table), self.filters(inside)?)
            }
            Condition::Among(noun) => {
                let subject = noun.subject();
                let key = match subject.is_rows() {
                    true => {
                        let key = self.outline.identity(subject.table).into_iter().exactly_one().ok()?;
                        let may_repeat = self.outline.is_label(key) && !self.outline.is_never_repeated(key);
                        (!may_repeat).then(|| Term::of(key))?
                    }
                    false => subject.clone(),
                };
                let picked = Noun {
                    owner: Some(subject.clone()),
                    is_distinct: false,
                    ..noun.headed(vec![key.clone()])
                };
                Filter::versus(self.expr(&key)?, Op::Eq, self.query(&picked)?)
            }
            Condition::Not(inner) => self.filter(inner)?.negated(),
            Condition::Any(parts) => Filter::any(self.filters(parts)?),
            Condition::All(parts) => Filter::all(self.filters(parts)?),
        })
    }

    fn query(&mut self, noun: &Noun) -> Option<Plan> {
        let best = assemble(self.outline, noun).into_iter().next()?;
        self.features.extend(best.features.into_iter().filter(|feature| feature.is_cost()));
        self.features.push(Feature::distance("a query inside"));
        Some(best.plan)
    }
}
