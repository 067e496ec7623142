//! Binds each form of comparison, and puts a link's normaliser into it.

use itertools::Itertools;
use quern_core::{DataType, Result};

use super::Binder;
use super::collation::Meeting;
use super::facts::ValueTest;
use super::lineage::{Formula, Lineage, Sides};
use super::links::Purpose;
use super::scope::BoundColumns;
use crate::functions::keys::{KeyCalls, compared};
use crate::syntax::{Comparator, Expr, QueryNode, build, literal};

impl Binder<'_> {
    /// Gives the lineage of each operand. `filtered` is given when the comparison is a conjunct of a condition.
    pub(super) fn comparison(
        &mut self,
        comparator: Comparator,
        [left, right]: [&mut Expr; 2],
        filtered: Option<&[usize]>,
    ) -> Result<Vec<Lineage>> {
        use Comparator::{DistinctFrom, Equal, NotDistinctFrom, NotEqual};
        let is_equal = comparator == Equal;
        let purpose = match comparator {
            Equal if filtered.is_some() => Purpose::Join,
            Equal | NotEqual | DistinctFrom | NotDistinctFrom => Purpose::Test,
            _ => Purpose::Order,
        };
        let are_rows = row_width(left).is_some() && row_width(left) == row_width(right);
        let mut operands = Vec::new();
        for (first, second) in parts(left, are_rows).into_iter().zip(parts(right, are_rows)) {
            let (mut left, mut right) = (self.expression(first)?, self.expression(second)?);
            if purpose != Purpose::Order {
                self.test_values(&left, [(&mut *second, &mut right)], is_equal);
                self.test_values(&right, [(&mut *first, &mut left)], is_equal);
            }
            self.align(vec![(first, &mut left), (second, &mut right)], purpose.into())?;
            let (calls, is_rewritten) = self.apply_link([first, second], [&left, &right], purpose)?;
            if let Some(filtered) = filtered.filter(|_| is_equal) {
                self.note_equality([&left, &right], calls.as_ref(), filtered);
            }
            if is_rewritten || are_rows {
                left.formula = None;
            }
            operands.extend([left, right]);
        }
        Ok(operands)
    }

    /// Completes an equality whose sides are bound. Says whether it had to be rewritten.
    pub(super) fn join_on(
        &mut self,
        [first, second]: [&mut Expr; 2],
        [mut left, mut right]: [Lineage; 2],
        filtered: &[usize],
    ) -> Result<bool> {
        let is_aligned = self.align(vec![(first, &mut left), (second, &mut right)], Meeting::Equality)?;
        let (calls, is_rewritten) = self.apply_link([first, second], [&left, &right], Purpose::Join)?;
        self.note_equality([&left, &right], calls.as_ref(), filtered);
        Ok(is_aligned || is_rewritten)
    }

    /// Puts their link's normaliser around two values, or reads text as the integer that it meets. Says whether
    /// it did either.
    fn apply_link(
        &mut self,
        values: [&mut Expr; 2],
        sides: Sides,
        purpose: Purpose,
    ) -> Result<(Option<KeyCalls>, bool)> {
        let calls = self.relate(sides, purpose)?;
        let text_side = if calls.is_none() { self.read_as_integer(sides, purpose)? } else { None };
        for (side, value) in values.into_iter().enumerate() {
            if let Some(calls) = &calls {
                value.wrap(|value| calls[side].around(value));
            } else if text_side == Some(side) {
                value.wrap(build::lenient_integer);
            }
        }
        let is_rewritten = calls.is_some() || text_side.is_some();
        Ok((calls, is_rewritten))
    }

    pub(super) fn in_list(&mut self, list: &mut Expr) -> Result<Lineage> {
        let items = list.operands();
        let varies = |item: &&Expr| item.contains(&|node| node.column().is_some() || node.is_subquery());
        if items[0].function() == "row"
            && items[1..].iter().any(varies)
            && !items[0].contains(&Expr::is_subquery)
        {
            let equal = |item: &&Expr| build::equal(items[0].clone(), (*item).clone());
            list.replace_with(build::or(items[1..].iter().map(equal).collect()));
            return self.expression(list);
        }
        let mut operands = self.operands(list)?;
        let (value, candidates) = operands.split_at_mut(1);
        self.test_values(&value[0], list.operands_mut().into_iter().skip(1).zip(candidates), true);
        self.align(list.operands_mut().into_iter().zip(&mut operands).collect(), Meeting::Equality)?;
        let mut calls = Vec::new();
        for candidate in &operands[1..] {
            calls.push(self.relate([&operands[0], candidate], Purpose::Test)?);
        }
        if calls.iter().all(Option::is_none) {
            return self.operation(list, &operands);
        }
        let items = list.operands();
        let equal = |(item, calls): (&&Expr, Option<KeyCalls>)| {
            let side = |at, value: &Expr| compared(calls.as_ref().map(|calls| &calls[at]), value.clone());
            build::equal(side(0, items[0]), side(1, item))
        };
        list.replace_with(build::or(items[1..].iter().zip(calls).map(equal).collect()));
        Ok(Lineage::default())
    }

    /// For `tested` against any row of `query`, which is bound and gives `result`.
    pub(super) fn in_subquery(
        &mut self,
        tested: &mut Expr,
        comparator: Comparator,
        query: &mut QueryNode,
        result: &BoundColumns,
        filtered: Option<&[usize]>,
    ) -> Result<()> {
        let purpose = match comparator {
            Comparator::Equal => Purpose::Membership,
            Comparator::NotEqual => Purpose::Test,
            _ => Purpose::Order,
        };
        let names = build::numbered_columns(result.columns.len());
        let mut selected: Vec<Expr> = names.iter().map(|name| build::column(&["members", name])).collect();
        let (is_row, mut is_rewritten) = (row_width(tested) == Some(names.len()), false);
        for (at, part) in parts(tested, is_row).into_iter().enumerate() {
            let mut value = self.expression(part)?;
            let Some(mut member) = result.columns.get(at).map(|it| it.lineage.clone()) else { continue };
            is_rewritten |=
                self.align(vec![(part, &mut value), (&mut selected[at], &mut member)], purpose.into())?;
            let (calls, is_linked) =
                self.apply_link([part, &mut selected[at]], [&value, &member], purpose)?;
            is_rewritten |= is_linked;
            if let Some(filtered) = filtered.filter(|_| comparator == Comparator::Equal && !result.is_open) {
                self.note_membership([&value, &member], calls.as_ref(), filtered);
            }
        }
        if is_rewritten {
            *query = build::select(selected, build::subquery(query.take(), "members", &names)).into();
        }
        Ok(())
    }

    pub(super) fn list_contains(&mut self, call: &mut Expr, list: &Lineage, item: &Lineage) -> Result<()> {
        let sides = [&list.items(), item];
        let calls = self.relate(sides, Purpose::Membership)?;
        let mut arguments = call.arguments_mut();
        if let Some(calls) = calls {
            arguments[0].wrap(|list| build::list_transform(list, |each| calls[0].around(each)));
            arguments[1].wrap(|item| calls[1].around(item));
            return Ok(());
        }
        // One store may keep as text the keys that another keeps typed, which DuckDB would not compare.
        match sides.map(|side| side.data_type.as_ref().filter(|_| side.sources().next().is_some())) {
            [Some(DataType::Integer | DataType::Uuid), Some(DataType::Text)] => {
                arguments[0].wrap(|list| build::list_transform(list, |each| build::cast(each, "VARCHAR")))
            }
            [Some(DataType::Text), Some(DataType::Integer | DataType::Uuid)] => {
                arguments[1].wrap(|item| build::cast(item, "VARCHAR"))
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads another name for a declared value as that value, and has `unknown_value` look for each.
    fn test_values<'n>(
        &mut self,
        column: &Lineage,
        constants: impl IntoIterator<Item = (&'n mut Expr, &'n mut Lineage)>,
        is_equal: bool,
    ) {
        let (Some(formula), Ok(origin)) = (&column.formula, column.sources().exactly_one()) else { return };
        if column.is_respelt {
            return;
        }
        let input = self.facts.scans[origin.scan].input.clone();
        let declared = &input.fields[origin.field].column;
        let is_itself = column.stored().is_some() && column.data_type == Some(DataType::Text);
        let is_tidied = declared.data_type == DataType::Text
            && ["lower", "upper", "trim"].contains(&formula.node.function().as_str())
            && matches!(formula.node.arguments()[..], [argument] if argument.column().is_some());
        let mut values = Vec::new();
        for (constant, lineage) in constants.into_iter().filter(|_| is_itself || is_tidied) {
            let Some(mut value) = literal::text(constant).map(str::to_owned) else { continue };
            let known_as = declared.values.iter().find(|(_, names)| is_itself && names.contains(&value));
            if let Some((known, _)) = known_as.filter(|_| !declared.values.contains_key(&value)) {
                self.facts
                    .assume(format!("'{value}' was read as '{known}' in {}", self.facts.column(origin)));
                value.clone_from(known);
                constant.replace_with(build::text(known));
                lineage.formula = Some(Formula::new(None, build::text(known)));
            }
            values.push(value);
        }
        if !values.is_empty() {
            let selects_rows = is_equal && self.place.in_filter && !self.place.is_negated;
            let (formula, origin) = (formula.clone(), origin.clone());
            self.facts.value_tests.push(ValueTest { formula, origin, values, selects_rows });
        }
    }
}

fn row_width(value: &Expr) -> Option<usize> {
    (value.function() == "row").then(|| value.arguments().len())
}

/// The parts of a row, or the value as a whole.
fn parts(value: &mut Expr, is_row: bool) -> Vec<&mut Expr> {
    if is_row { value.arguments_mut() } else { vec![value] }
}
