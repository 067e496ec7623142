//! Binds each form of comparison, and puts a link's normaliser into it.

use itertools::Itertools;
use quern_core::{DataType, Result};

use super::Binder;
use super::collation::Meeting;
use super::facts::ValueTest;
use super::lineage::{Formula, Lineage};
use super::links::Purpose;
use super::scope::Columns;
use crate::functions::keys::KeyCalls;
use crate::syntax::{Node, Syntax, build, literal};

impl Binder<'_> {
    /// `filtered` is given when the comparison is a conjunct of a condition.
    pub(super) fn comparison(
        &mut self,
        comparison: &mut Node,
        filtered: Option<&[usize]>,
    ) -> Result<Lineage> {
        let is_equal = comparison.kind() == "COMPARE_EQUAL";
        let purpose = match comparison.kind() {
            _ if is_equal && filtered.is_some() => Purpose::Join,
            "COMPARE_EQUAL" | "COMPARE_NOTEQUAL" | "COMPARE_DISTINCT_FROM" | "COMPARE_NOT_DISTINCT_FROM" => {
                Purpose::Test
            }
            _ => Purpose::Order,
        };
        let width =
            row_width(&comparison["left"]).filter(|width| row_width(&comparison["right"]) == Some(*width));
        let mut operands = Vec::new();
        for at in positions(width) {
            let mut left = self.expression(part(&mut comparison["left"], at))?;
            let mut right = self.expression(part(&mut comparison["right"], at))?;
            if purpose != Purpose::Order {
                self.test_values(&left, [(part(&mut comparison["right"], at), &mut right)], is_equal);
                self.test_values(&right, [(part(&mut comparison["left"], at), &mut left)], is_equal);
            }
            if left.is_collated() || right.is_collated() {
                let nodes = comparison.operands_mut().into_iter().map(|side| part(side, at));
                self.align(nodes.zip([&mut left, &mut right]).collect(), purpose.into())?;
            }
            let calls = self.relate([&left, &right], purpose)?;
            for (side, key) in ["left", "right"].into_iter().enumerate() {
                calls
                    .iter()
                    .for_each(|calls| part(&mut comparison[key], at).wrap(|value| calls.around(side, value)));
            }
            let text_side = self.read_as_integer([&left, &right], calls.as_ref(), purpose)?;
            if let Some(side) = text_side {
                part(&mut comparison[["left", "right"][side]], at).wrap(build::lenient_integer);
            }
            if let Some(filtered) = filtered.filter(|_| is_equal) {
                self.note_equality([&left, &right], calls.as_ref(), filtered);
            }
            if calls.is_some() || text_side.is_some() || width.is_some() {
                left.formula = None;
            }
            operands.extend([left, right]);
        }
        self.operation(comparison, &operands)
    }

    /// Completes an equality whose sides are bound. Says whether it had to be rewritten.
    pub(super) fn join_on(
        &mut self,
        equality: &mut Node,
        mut sides: [Lineage; 2],
        filtered: &[usize],
    ) -> Result<bool> {
        let is_aligned =
            self.align(equality.operands_mut().into_iter().zip(&mut sides).collect(), Meeting::Equality)?;
        let sides = sides.each_ref();
        let calls = self.relate(sides, Purpose::Join)?;
        for (side, key) in ["left", "right"].into_iter().enumerate() {
            calls.iter().for_each(|calls| equality[key].wrap(|value| calls.around(side, value)));
        }
        let text_side = self.read_as_integer(sides, calls.as_ref(), Purpose::Join)?;
        text_side.into_iter().for_each(|side| equality[["left", "right"][side]].wrap(build::lenient_integer));
        self.note_equality(sides, calls.as_ref(), filtered);
        Ok(is_aligned || calls.is_some() || text_side.is_some())
    }

    pub(super) fn in_list(&mut self, list: &mut Node) -> Result<Lineage> {
        let items = list.items("children");
        let is_constant =
            |item: &Node| !item.contains(&|node| matches!(node.class(), "COLUMN_REF" | "SUBQUERY"));
        if !items[1..].iter().all(is_constant) && items[0].function() == "row" {
            let equal = |item: &Node| build::compare(items[0].clone(), "COMPARE_EQUAL", item.clone());
            if !items[0].contains(&|node| node.class() == "SUBQUERY") {
                list.replace_with(build::conjunction(
                    "CONJUNCTION_OR",
                    items[1..].iter().map(equal).collect(),
                ));
                return self.expression(list);
            }
        }
        let mut operands = self.operands(list)?;
        let (value, candidates) = operands.split_at_mut(1);
        self.test_values(
            &value[0],
            list.items_mut("children")[1..].iter_mut().zip(candidates.iter_mut()),
            true,
        );
        self.align(list.operands_mut().into_iter().zip(&mut operands).collect(), Meeting::Equality)?;
        let mut calls = Vec::new();
        for candidate in &operands[1..] {
            calls.push(self.relate([&operands[0], candidate], Purpose::Test)?);
        }
        if calls.iter().all(Option::is_none) {
            return self.operation(list, &operands);
        }
        let items = list.items("children");
        let equal = |(item, calls): (&Node, Option<KeyCalls>)| {
            let side = |at, value: &Node| {
                calls.as_ref().map_or(value.clone(), |calls| calls.around(at, value.clone()))
            };
            build::compare(side(0, &items[0]), "COMPARE_EQUAL", side(1, item))
        };
        list.replace_with(build::conjunction(
            "CONJUNCTION_OR",
            items[1..].iter().zip(calls).map(equal).collect(),
        ));
        Ok(Lineage::default())
    }

    pub(super) fn in_subquery(
        &mut self,
        test: &mut Node,
        result: &Columns,
        filtered: Option<&[usize]>,
    ) -> Result<Lineage> {
        let is_equal = test.text("comparison_type") == "COMPARE_EQUAL";
        let width = row_width(&test["child"]).filter(|width| *width == result.columns.len());
        let names = build::numbered_columns(result.columns.len());
        let mut selected: Vec<Node> = names.iter().map(|name| build::column(&["members", name])).collect();
        let mut is_rewritten = false;
        for (column, at) in positions(width).into_iter().enumerate() {
            let mut value = self.expression(part(&mut test["child"], at))?;
            let Some(mut member) = result.columns.get(column).map(|it| it.lineage.clone()) else { continue };
            let purpose = match test.text("comparison_type") {
                "COMPARE_EQUAL" => Purpose::Membership,
                "COMPARE_NOTEQUAL" => Purpose::Test,
                _ => Purpose::Order,
            };
            let sides =
                vec![(part(&mut test["child"], at), &mut value), (&mut selected[column], &mut member)];
            is_rewritten |= self.align(sides, purpose.into())?;
            let member = &member;
            let calls = self.relate([&value, member], purpose)?;
            if let Some(side) = self.read_as_integer([&value, member], calls.as_ref(), purpose)? {
                [part(&mut test["child"], at), &mut selected[column]][side].wrap(build::lenient_integer);
                is_rewritten = true;
            }
            if let Some(calls) = &calls {
                part(&mut test["child"], at).wrap(|value| calls.around(0, value));
                selected[column].wrap(|member| calls.around(1, member));
                is_rewritten = true;
            }
            if let Some(filtered) = filtered.filter(|_| is_equal && !result.is_open) {
                self.note_membership([&value, member], calls.as_ref(), filtered);
            }
        }
        if is_rewritten {
            let query = &mut test["subquery"]["node"];
            *query = build::select(selected, build::subquery(query.take(), "members", &names));
        }
        Ok(Lineage::default())
    }

    pub(super) fn list_contains(&mut self, call: &mut Node, list: &Lineage, item: &Lineage) -> Result<()> {
        if let Some(calls) = self.relate([&list.items(), item], Purpose::Membership)? {
            let each = build::lambda("quern_item", calls.around(0, build::column(&["quern_item"])));
            call["arguments"][0]["expression"].wrap(|list| build::call("list_transform", vec![list, each]));
            call["arguments"][1]["expression"].wrap(|item| calls.around(1, item));
        }
        Ok(())
    }

    /// Reads another name for a declared value as that value, and has `unknown_value` look for each.
    fn test_values<'n>(
        &mut self,
        column: &Lineage,
        constants: impl IntoIterator<Item = (&'n mut Node, &'n mut Lineage)>,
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
            && matches!(formula.node.arguments()[..], [argument] if argument.class() == "COLUMN_REF");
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
            self.facts.value_tests.push(ValueTest {
                formula: formula.clone(),
                origin: origin.clone(),
                values,
                selects_rows,
            });
        }
    }
}

fn row_width(value: &Node) -> Option<usize> {
    (value.function() == "row").then(|| value.arguments().len())
}

/// The parts of a row, or the value as a whole.
fn positions(width: Option<usize>) -> Vec<Option<usize>> {
    width.map_or(vec![None], |width| (0..width).map(Some).collect())
}

fn part(value: &mut Node, at: Option<usize>) -> &mut Node {
    match at {
        Some(at) => &mut value["arguments"][at]["expression"],
        None => value,
    }
}
