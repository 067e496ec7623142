//! Where the value of an expression comes from.

use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Collation, DataType};

use crate::syntax::{Comparator, Connective, Expr, ExprKind, Operator, build, literal};

/// Formulas are copied at each step, and a chain of CTEs could double one at each.
const LARGEST_FORMULA: usize = 2_000;
const DEEPEST_FORMULA: usize = 24;

/// A column of one table reference, or something inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin {
    pub(crate) scan: usize,
    pub(crate) field: usize,
    /// Fields within a document.
    pub(crate) path: Vec<String>,
    /// The items of a list, one by one.
    pub(crate) is_item: bool,
}

impl Origin {
    pub(crate) fn new(scan: usize, field: usize) -> Self {
        Self { scan, field, path: Vec::new(), is_item: false }
    }

    pub(crate) fn is_whole_column(&self) -> bool {
        self.path.is_empty() && !self.is_item
    }
}

/// An expression that can be evaluated over one table alone, with its fields under their bare names.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// `None` for a constant.
    pub(crate) scan: Option<usize>,
    pub(crate) node: Arc<Expr>,
    size: usize,
    depth: usize,
}

impl Formula {
    pub(crate) fn new(scan: Option<usize>, node: Expr) -> Self {
        Self { scan, node: Arc::new(node), size: 1, depth: 1 }
    }

    /// `expression` with each operand's formula in that operand's place.
    pub(crate) fn over(expression: &Expr, operands: &[Lineage]) -> Option<Self> {
        let formulas: Vec<&Self> =
            operands.iter().map(|operand| operand.formula.as_ref()).collect::<Option<_>>()?;
        let scan = formulas.iter().filter_map(|formula| formula.scan).dedup().at_most_one().ok()?;
        let size = 1 + formulas.iter().map(|formula| formula.size).sum::<usize>();
        let depth = 1 + formulas.iter().map(|formula| formula.depth).max().unwrap_or(0);
        // A long list of constants is no risk: it grows only with the text.
        if depth > DEEPEST_FORMULA || (size > LARGEST_FORMULA && expression.operator() != Some(Operator::In))
        {
            return None;
        }
        let node = expression.over(formulas.iter().map(|formula| (*formula.node).clone()));
        Some(Self { scan, node: Arc::new(node), size, depth })
    }
}

/// The way from a `SELECT` down to the relation whose row holds a value: a select and one of its
/// relations at each step.
pub(crate) type RowPath = Vec<(usize, usize)>;
/// A chain of CTEs can double the paths at each step. One more than this is kept, to show that some are missing.
pub(crate) const MOST_ROW_PATHS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Lineage {
    /// The value is one that these hold, unchanged.
    pub(crate) origins: Vec<Origin>,
    /// Or it is computed from these.
    pub(crate) roots: Vec<Origin>,
    /// Besides its origins' values it may be another, or be of another type.
    pub(crate) is_mixed: bool,
    /// It was wrapped in `raw()`.
    pub(crate) is_raw: bool,
    /// It depends on which spelling of a key stands for a group, so a filter on it must see whole groups.
    pub(crate) is_respelt: bool,
    pub(crate) formula: Option<Formula>,
    /// Between the formula's table and here lies something that a filter must not move past.
    pub(crate) blocks_filters: bool,
    pub(crate) through_ctes: Vec<usize>,
    pub(crate) data_type: Option<DataType>,
    pub(crate) collation: Collation,
    pub(crate) unit: Option<String>,
    /// The rows that the value depends on.
    pub(crate) rows: Vec<RowPath>,
    /// A column gives it its size, as opposed to choosing between constants.
    pub(crate) is_measure: bool,
    /// For a bare column reference, the relation and the column's place in it.
    pub(crate) column: Option<(usize, usize)>,
}

/// The two values of a comparison.
pub(crate) type Sides<'a> = [&'a Lineage; 2];

impl Lineage {
    /// A value computed from `operands` in a way that is not understood further.
    pub(crate) fn computed(operands: &[Self]) -> Self {
        Self {
            roots: operands.iter().flat_map(Self::sources).unique().cloned().collect(),
            is_raw: operands.iter().any(|operand| operand.is_raw),
            is_respelt: operands.iter().any(|operand| operand.is_respelt),
            blocks_filters: operands.iter().any(|operand| operand.blocks_filters),
            through_ctes: operands.iter().flat_map(|it| &it.through_ctes).unique().copied().collect(),
            rows: operands.iter().flat_map(|operand| &operand.rows).unique().cloned().collect(),
            is_measure: operands.iter().any(|operand| operand.is_measure),
            ..Self::default()
        }
    }

    /// The same, but for the value being that of one of `branches`.
    pub(crate) fn choosing(self, branches: &[&Self]) -> Self {
        let types = branches.iter().filter_map(|branch| branch.data_type.as_ref());
        Self {
            origins: branches.iter().flat_map(|branch| &branch.origins).unique().cloned().collect(),
            roots: branches.iter().flat_map(|branch| &branch.roots).unique().cloned().collect(),
            is_mixed: branches.len() > 1 || branches.iter().any(|branch| branch.is_mixed),
            data_type: types.dedup().exactly_one().ok().cloned(),
            is_respelt: self.is_respelt || branches.iter().any(|branch| branch.is_respelt),
            collation: shared_collation(branches),
            unit: branches.iter().find_map(|branch| branch.unit.clone()),
            is_measure: branches.iter().any(|branch| branch.is_measure),
            ..self
        }
    }

    /// The value alone, away from the rows that it came from.
    pub(crate) fn detached(&self) -> Self {
        Self { blocks_filters: true, ..Self::default() }.choosing(&[self])
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Origin> {
        self.origins.iter().chain(&self.roots)
    }

    /// The one column whose value this is, if it is not null.
    pub(crate) fn stored(&self) -> Option<&Origin> {
        self.origins.iter().exactly_one().ok().filter(|_| !self.is_mixed && self.roots.is_empty())
    }

    /// The relations in scope that the value depends on.
    pub(crate) fn relations(&self) -> Vec<usize> {
        self.rows.iter().filter_map(|path| Some(path.first()?.1)).unique().collect()
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.formula.as_ref().is_some_and(|formula| formula.scan.is_none())
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.data_type, Some(DataType::List(_)))
    }

    /// Whether it is text that does not compare byte by byte, or a list of such.
    pub(crate) fn is_collated(&self) -> bool {
        !matches!(self.collation, Collation::Bytes | Collation::Fields(_) | Collation::Parsed(DataType::Text))
    }

    /// Whether DuckDB, left alone, would order it wrongly.
    pub(crate) fn needs_order_key(&self) -> bool {
        self.is_collated() && self.collation != Collation::Caseless
    }

    /// The field `name` of this document.
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.origins.iter_mut().for_each(|origin| origin.path.push(name.to_owned()));
        self.data_type = type_of_field(self.data_type, name);
        self.collation = self.collation.of_field(name).clone();
        let inner = |formula: &Formula| Formula::new(formula.scan, field_of((*formula.node).clone(), name));
        Self { formula: self.formula.as_ref().map(inner), column: None, ..self }
    }

    /// The items of this list, each in a row of its own.
    pub(crate) fn items(&self) -> Self {
        let mut items = self.detached();
        items.origins.iter_mut().for_each(|origin| origin.is_item = true);
        items.data_type = if let Some(DataType::List(item)) = items.data_type { Some(*item) } else { None };
        Self { is_raw: self.is_raw, ..items }
    }
}

/// How a value compares that may come from any of `branches`.
fn shared_collation(branches: &[&Lineage]) -> Collation {
    let is_null = |it: &Lineage| it.formula.as_ref().is_some_and(|formula| literal::is_null(&formula.node));
    let branches = branches.iter().filter(|branch| !is_null(branch)).collect_vec();
    if let Ok(only) = branches.iter().map(|branch| &branch.collation).all_equal_value() {
        return only.clone();
    }
    let (collated, plain): (Vec<&Lineage>, Vec<_>) =
        branches.into_iter().copied().partition(|it| it.is_collated());
    let is_among = |it: &Lineage, labels: &[String]| {
        let text = it.formula.as_ref().and_then(|formula| literal::text(&formula.node));
        labels.iter().any(|label| Some(label.as_str()) == text)
    };
    let holds_numbers = |it: &&Lineage| it.collation.value_type().is_some_and(DataType::is_numeric);
    match collated.iter().map(|branch| &branch.collation).all_equal_value() {
        _ if collated.is_empty() || plain.iter().any(|it| it.data_type == Some(DataType::Text)) => {
            Collation::Bytes
        }
        _ if collated.iter().all(holds_numbers) => Collation::Digits(DataType::Double),
        Ok(Collation::Declared(labels)) if !plain.iter().all(|it| is_among(it, labels)) => Collation::Bytes,
        only => only.cloned().unwrap_or_default(),
    }
}

pub(crate) fn type_of_field(document: Option<DataType>, name: &str) -> Option<DataType> {
    let DataType::Struct(fields) = document? else { return None };
    fields.into_iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
}

pub(crate) fn field_of(document: Expr, name: &str) -> Expr {
    build::operator(Operator::StructExtract, vec![document, build::text(name)])
}

/// Whether a condition fails when every column is null, as an outer join's padding is.
pub(crate) fn rejects_nulls(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Conjunction { connective: Connective::And, children } => children.iter().any(rejects_nulls),
        ExprKind::Conjunction { connective: Connective::Or, children } => children.iter().all(rejects_nulls),
        ExprKind::Operator { operator: Operator::IsNotNull, children } => children.iter().all(stays_null),
        _ => stays_null(condition),
    }
}

fn stays_null(expression: &Expr) -> bool {
    const STRICT: [&str; 7] = ["~~", "!~~", "~~*", "lower", "upper", "trim", "starts_with"];
    match &expression.kind {
        ExprKind::ColumnRef(_) => true,
        ExprKind::Comparison {
            comparator: Comparator::DistinctFrom | Comparator::NotDistinctFrom, ..
        } => false,
        ExprKind::Comparison { left, right, .. } => stays_null(left) || stays_null(right),
        ExprKind::Cast { child: value, .. } | ExprKind::Between { input: value, .. } => stays_null(value),
        ExprKind::Operator { operator: Operator::Not | Operator::In | Operator::StructExtract, children } => {
            stays_null(&children[0])
        }
        _ => {
            STRICT.contains(&expression.function().as_str())
                && expression.operands().into_iter().any(stays_null)
        }
    }
}
