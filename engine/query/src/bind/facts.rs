//! What the binder learns of a statement, for the splitter and the checks.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use quern_core::{Check, Collation, ColumnRef, DataType, Error};

use super::input::{Field, Input};
use super::key_graph::Route;
use super::lineage::{Formula, MOST_ROW_PATHS, Origin, RowPath, field_of, type_of_field};
use crate::functions::keys::{KeyCall, KeyCalls, compared};
use crate::output::KeyOrigin;
use crate::syntax::{Expr, build};

#[derive(Default)]
pub(crate) struct Facts {
    pub(crate) scans: Vec<TableUse>,
    pub(crate) selects: Vec<SelectFacts>,
    pub(crate) relations: Vec<RelationFacts>,
    pub(crate) matches: Vec<KeyMatch>,
    pub(crate) sums: Vec<Sum>,
    pub(crate) unit_mixes: Vec<UnitMix>,
    pub(crate) value_tests: Vec<ValueTest>,
    pub(crate) casts: Vec<Cast>,
    /// For each column of the result, the column whose values it holds and how they compare. Empty when
    /// positions are unsure.
    pub(crate) outputs: Vec<(Option<KeyOrigin>, Collation)>,
    /// It takes an instant apart, or sets one against a date or a time of day.
    pub(crate) computes_with_instants: bool,
    /// The columns behind the values that it compares, or takes the least or greatest of.
    pub(crate) compared: HashSet<Origin>,
    /// Checks that need no data.
    pub(crate) findings: Vec<Check>,
    pub(crate) assumptions: Vec<String>,
    /// Names that nothing here explains. They are errors only if DuckDB agrees.
    pub(crate) unresolved: Vec<Error>,
}

impl Facts {
    pub(crate) fn field(&self, origin: &Origin) -> &Field {
        &self.scans[origin.scan].input.fields[origin.field]
    }

    /// Whether its store keeps the column unique.
    pub(crate) fn is_unique(&self, origin: &Origin) -> bool {
        self.scans[origin.scan].input.is_unique_on(&[origin.field].into())
    }

    pub(crate) fn column(&self, origin: &Origin) -> ColumnRef {
        let path = std::iter::once(&self.field(origin).column.name).chain(&origin.path);
        self.scans[origin.scan].input.table.name.column(itertools::join(path, "."))
    }

    /// The name of a relation's table, or else its alias.
    pub(crate) fn title_of(&self, relation: usize) -> String {
        let RelationFacts { alias, scan, .. } = &self.relations[relation];
        scan.map_or(alias.clone(), |scan| self.scans[scan].input.table.name.to_string())
    }

    /// The column by which links know a value: for a kept result, the one that it was taken from.
    pub(crate) fn key_origin(&self, origin: &Origin) -> KeyOrigin {
        let own =
            || KeyOrigin { table: self.scans[origin.scan].input.table.clone(), column: self.column(origin) };
        self.field(origin).kept_from.clone().filter(|_| origin.path.is_empty()).unwrap_or_else(own)
    }

    pub(crate) fn formula_of(&self, origin: &Origin) -> Formula {
        let field = self.field(origin);
        let mut value = build::column(&[&field.name]);
        let (mut held, mut is_spread) = (Some(field.column.data_type.clone()), false);
        for name in &origin.path {
            if let Some(DataType::List(item)) =
                held.take_if(|it| origin.is_item && matches!(it, DataType::List(_)))
            {
                (value, held, is_spread) = (build::call("unnest", vec![value]), Some(*item), true);
            }
            (value, held) = (field_of(value, name), type_of_field(held, name));
        }
        if origin.is_item && (!is_spread || matches!(held, Some(DataType::List(_)))) {
            value = build::call("unnest", vec![value]);
        }
        Formula::new(Some(origin.scan), value)
    }

    pub(crate) fn assume(&mut self, assumption: String) {
        if !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
    }

    pub(crate) fn find(&mut self, finding: Check) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }
}

/// One reference to a table.
pub(crate) struct TableUse {
    pub(crate) input: Arc<Input>,
    pub(crate) select: usize,
    pub(crate) alias: String,
    /// Every field that is read.
    pub(crate) fields: BTreeSet<usize>,
    /// Those that a star passes on and nothing then uses.
    pub(crate) idle_fields: BTreeSet<usize>,
    /// Those read with no noted column reference to show for it, as by `USING`.
    pub(crate) implicit_fields: BTreeSet<usize>,
    /// Leaving out the rows that fail any of these cannot change the result.
    pub(crate) conditions: Vec<Condition>,
    /// Nor can leaving out the rows whose key is not among another table's.
    pub(crate) semi_joins: Vec<SemiJoin>,
    /// Why every row must be read, if so.
    pub(crate) needs_all_rows: Option<&'static str>,
    /// Only `DESCRIBE` looks at it.
    pub(crate) needs_no_rows: bool,
    /// Its store joins it to others, and another entry stands for them all.
    pub(crate) is_joined_by_store: bool,
}

impl TableUse {
    pub(super) fn read(&mut self, field: usize) {
        self.fields.insert(field);
        self.idle_fields.remove(&field);
    }

    pub(crate) fn unread(input: Arc<Input>) -> Self {
        Self {
            input,
            select: 0,
            alias: String::new(),
            fields: BTreeSet::new(),
            idle_fields: BTreeSet::new(),
            implicit_fields: BTreeSet::new(),
            conditions: Vec::new(),
            semi_joins: Vec::new(),
            needs_all_rows: None,
            needs_no_rows: false,
            is_joined_by_store: false,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Condition {
    /// Over the table's fields, by their bare names.
    pub(crate) node: Expr,
    /// The conjunct's [`Expr::condition`], where it has nothing left to do once the rows that fail it are gone.
    pub(crate) note: Option<usize>,
    pub(crate) through_ctes: Vec<usize>,
}

/// Only the rows whose `own` key is among the values of `other` matter.
#[derive(Clone)]
pub(crate) struct SemiJoin {
    pub(crate) own: Origin,
    pub(crate) other: Origin,
    /// For the own key and the other, where a normaliser is involved.
    pub(crate) calls: Option<KeyCalls>,
    pub(crate) through_ctes: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct SelectFacts {
    /// Those whose rows multiply with each other's.
    pub(crate) relations: Vec<usize>,
    pub(crate) equalities: Vec<Equality>,
    /// It reads columns in a way that leaves no noted reference: a star, a whole row, a position.
    pub(crate) is_opaque: bool,
    /// Its relations are now one, which a store joins.
    pub(crate) is_joined_by_store: bool,
}

impl SelectFacts {
    pub(crate) fn is_joined(&self) -> bool {
        self.relations.len() > 1 || self.is_joined_by_store
    }
}

pub(crate) struct RelationFacts {
    pub(crate) alias: String,
    pub(crate) scan: Option<usize>,
    /// Sets of columns that no two rows share. An empty set means one row at most.
    pub(crate) unique_keys: Vec<Vec<usize>>,
}

/// In every joined row, a column equals a value that is fixed once the `given` relations' rows are.
pub(crate) struct Equality {
    pub(crate) relation: usize,
    pub(crate) column: usize,
    pub(crate) given: Vec<usize>,
    pub(crate) call: Option<KeyCall>,
}

impl Equality {
    /// The column as it is compared, where the relation is this table.
    pub(crate) fn value_in(&self, table: &Input) -> Expr {
        compared(self.call.as_ref(), build::column(&[&table.fields[self.column].name]))
    }
}

#[derive(Clone)]
pub(crate) struct KeySide {
    pub(crate) formula: Formula,
    /// The column that the key is, or is computed from.
    pub(crate) origin: Origin,
    /// The route's normaliser, if it was applied.
    pub(crate) call: Option<KeyCall>,
    /// It is text, and is read as an integer to meet the other side.
    pub(crate) is_read_as_integer: bool,
}

/// Two tables' values that the statement tests for equality.
pub(crate) struct KeyMatch {
    pub(crate) sides: [KeySide; 2],
    pub(crate) route: Option<Route>,
    /// A join, as opposed to a test of membership, for which no match at all is a fair answer.
    pub(crate) joins: bool,
}

/// A sum, an average, or a plan's count.
pub(crate) struct Sum {
    pub(crate) select: usize,
    pub(crate) text: String,
    pub(crate) rows: Vec<RowPath>,
}

impl Sum {
    /// Whether every row that it depends on is known.
    pub(crate) fn is_followed(&self) -> bool {
        self.rows.iter().counts_by(|path| path[0]).values().all(|paths| *paths <= MOST_ROW_PATHS)
    }
}

/// An aggregate over a column whose unit is given row by row.
pub(crate) struct UnitMix {
    pub(crate) select: usize,
    pub(crate) measure: Origin,
    pub(crate) unit: Origin,
    /// The aggregate's own `FILTER`.
    pub(crate) filter: Option<Expr>,
    pub(crate) argument: Expr,
    pub(crate) path: RowPath,
}

/// A text column that is compared with constants.
pub(crate) struct ValueTest {
    pub(crate) formula: Formula,
    pub(crate) origin: Origin,
    pub(crate) values: Vec<String>,
    /// Rows are selected by it. Elsewhere an absent value is a fault only when it looks like a slip.
    pub(crate) selects_rows: bool,
}

/// A conversion that gives null where it fails.
pub(crate) struct Cast {
    pub(crate) origin: Origin,
    pub(crate) input: Expr,
    pub(crate) output: Expr,
    pub(crate) text: String,
    /// It reads long numbers as decimals, which have no NaN and no infinity.
    pub(crate) is_narrowing: bool,
}
