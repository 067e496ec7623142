//! The names that an expression can see, and what a column reference means.

use itertools::Itertools;
use quern_core::{DataType, Error, ErrorCode, TableRef};

use super::Binder;
use super::facts::Facts;
use super::lineage::{Formula, Lineage, RowPath, field_of, type_of_field};
use crate::syntax::{ColumnName, Expr, ExprKind, StoredField, Target, build, same_name};

/// Parsed as columns, and bound as functions when no column has the name.
const VALUE_KEYWORDS: [&str; 5] =
    ["current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"];

#[derive(Clone, Default)]
pub(super) struct BoundColumn {
    pub(super) name: String,
    /// Its own name, where that differs from another only in case and `name` had to be made distinct.
    pub(super) spelling: Option<String>,
    pub(super) lineage: Lineage,
    /// The field that must be read if this column is. A star passes it on unread.
    pub(super) field: Option<StoredField>,
    /// Left out of a star.
    pub(super) is_hidden: bool,
    /// The dataset computes it, so it stands in for the field whose dotted name it has.
    pub(super) is_declared: bool,
}

/// What a query or a table offers.
#[derive(Clone, Default)]
pub(super) struct BoundColumns {
    pub(super) columns: Vec<BoundColumn>,
    /// There may be others, so positions mean nothing.
    pub(super) is_open: bool,
    pub(super) unique_keys: Vec<Vec<usize>>,
}

impl BoundColumns {
    /// These, and perhaps others.
    pub(super) fn open(columns: Vec<BoundColumn>) -> Self {
        Self { columns, is_open: true, unique_keys: Vec::new() }
    }

    /// Whether each item of a select list is the column in its place.
    pub(super) fn matches(&self, items: &[Expr]) -> bool {
        !self.is_open && self.columns.len() == items.len() && items.iter().all(|item| !item.is_star())
    }
}

#[derive(Default)]
pub(super) struct Relation {
    pub(super) id: usize,
    pub(super) alias: String,
    /// For a table with no alias of the author's, whose full name may then qualify its columns.
    pub(super) table: Option<TableRef>,
    pub(super) scan: Option<usize>,
    pub(super) offers: BoundColumns,
    pub(super) is_optional: bool,
    /// For the items of a list, the rows that hold the list.
    pub(super) holders: Vec<RowPath>,
}

/// The one column that `USING` makes of several.
#[derive(Clone)]
pub(super) struct Merged {
    pub(super) name: String,
    pub(super) value: Expr,
    pub(super) lineage: Lineage,
    /// Relations and columns; a star shows the merged column in the place of the first.
    pub(super) members: Vec<(usize, usize)>,
    /// `USING` became `ON`, so DuckDB no longer knows of it.
    pub(super) is_rewritten: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    pub(super) select: usize,
    pub(super) relations: Vec<Relation>,
    pub(super) merged: Vec<Merged>,
    pub(super) aliases: Vec<(String, Lineage)>,
}

impl Relation {
    /// The columns that a star stands for.
    pub(super) fn shown(&self) -> impl Iterator<Item = &BoundColumn> {
        self.offers.columns.iter().filter(|column| !column.is_hidden)
    }

    /// The exact spelling wins, for a table with columns that differ only in case.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        let columns = || self.offers.columns.iter();
        let exact =
            columns().position(|column| column.name == name || column.spelling.as_deref() == Some(name));
        exact.or_else(|| columns().position(|column| same_name(&column.name, name)))
    }

    /// The column that a name begins with, and how many parts name it: its own name may hold dots.
    fn leading_column(&self, parts: &[String]) -> Option<(usize, usize)> {
        let lengths = (1..=parts.len()).rev();
        let named = lengths.filter_map(|length| Some((self.position(&parts[..length].join("."))?, length)));
        let named = named.collect_vec();
        let declared = named.iter().find(|(at, _)| self.offers.columns[*at].is_declared);
        let has_field = |(at, length): &&(usize, usize)| {
            let document = self.offers.columns[*at].lineage.data_type.clone();
            parts[*length..].iter().fold(document, |held, name| type_of_field(held, name)).is_some()
        };
        declared.or_else(|| named.iter().rfind(has_field)).or(named.first()).copied()
    }

    /// How many parts at the start of a name may stand for this relation, the most first.
    fn qualifier_lengths(&self, parts: &[String]) -> Vec<usize> {
        let mut forms = vec![vec![self.alias.as_str()]];
        if let Some(table) = &self.table {
            let schemas = table.schema.as_deref().map_or(vec!["public", "main"], |schema| vec![schema]);
            forms.push(vec![&table.source, &table.table]);
            for schema in schemas {
                forms.extend([vec![schema, &table.table], vec![&table.source, schema, &table.table]]);
            }
        }
        let leads = |form: &&Vec<&str>| {
            form.len() < parts.len() && form.iter().zip(parts).all(|(a, b)| same_name(a, b))
        };
        forms.iter().filter(leads).map(Vec::len).sorted().rev().collect()
    }

    pub(super) fn reference(&self, column: usize) -> Expr {
        let column_names = vec![self.alias.clone(), self.offers.columns[column].name.clone()];
        let reference = ColumnName { column_names, target: Some(self.target(column, &[])), stored: None };
        ExprKind::ColumnRef(Box::new(reference)).into()
    }

    fn target(&self, column: usize, path: &[String]) -> Target {
        Target { relation: self.id, column, path: path.join(".").to_lowercase() }
    }

    /// A column's lineage as the `SELECT` that reads this relation sees it.
    pub(super) fn lineage(&self, select: usize, column: usize) -> Lineage {
        let mut lineage = self.offers.columns[column].lineage.clone();
        if lineage.rows.is_empty() {
            lineage.rows.push(Vec::new());
        }
        lineage.rows.iter_mut().for_each(|path| path.insert(0, (select, self.id)));
        lineage.rows.extend(self.holders.iter().cloned());
        // An outer join may have put a null in the place of a constant.
        let formula = lineage.formula.take().filter(|formula| formula.scan.is_some());
        Lineage { column: Some((self.id, column)), formula, ..lineage }
    }
}

/// A column that a reference may mean, and how many parts of the name lead to it.
struct Candidate {
    relation: usize,
    column: usize,
    qualifiers: usize,
    length: usize,
}

impl Scope {
    fn candidates(&self, parts: &[String], qualified: bool) -> Vec<Candidate> {
        let candidate = |(at, relation): (usize, &Relation)| {
            let lengths = if qualified { relation.qualifier_lengths(parts) } else { vec![0] };
            lengths.into_iter().find_map(|qualifiers| {
                let (column, length) = relation.leading_column(&parts[qualifiers..])?;
                Some(Candidate { relation: at, column, qualifiers, length })
            })
        };
        self.relations.iter().enumerate().filter_map(candidate).max_set_by_key(|it| it.qualifiers)
    }

    pub(super) fn alias(&self, name: &str) -> Option<&Lineage> {
        self.aliases.iter().rev().find(|(alias, _)| same_name(alias, name)).map(|(_, lineage)| lineage)
    }
}

impl Facts {
    /// Has the fields behind these columns read.
    pub(super) fn read<'a>(&mut self, columns: impl IntoIterator<Item = &'a BoundColumn>) {
        for StoredField { scan, field } in columns.into_iter().filter_map(|column| column.field) {
            self.scans[scan].read(field);
        }
    }
}

impl Binder<'_> {
    pub(super) fn column_reference(&mut self, reference: &mut Expr) -> Lineage {
        let parts = reference.column_names().to_vec();
        let Some(first) = parts.first() else { return Lineage::default() };
        if self.lambda_parameters.iter().any(|parameter| same_name(parameter, first)) {
            return Lineage::default();
        }
        for depth in (0..self.scopes.len()).rev() {
            if let Some(lineage) = self.resolve_in(depth, &parts, reference) {
                return lineage;
            }
        }
        if VALUE_KEYWORDS.iter().any(|keyword| same_name(keyword, first)) {
            return Lineage {
                formula: Some(Formula::new(None, build::column(&parts))),
                data_type: same_name(first, "current_timestamp").then_some(DataType::TimestampTz),
                ..Lineage::default()
            };
        }
        self.note_unresolved(&parts);
        Lineage::default()
    }

    fn resolve_in(&mut self, depth: usize, parts: &[String], reference: &mut Expr) -> Option<Lineage> {
        let scope = &self.scopes[depth];
        let inside = |lineage: &Lineage| parts[1..].iter().fold(lineage.clone(), |it, name| it.within(name));
        let mut candidates = scope.candidates(parts, true);
        if candidates.is_empty() {
            if let Some(merged) = scope.merged.iter().rev().find(|merged| same_name(&merged.name, &parts[0]))
            {
                if merged.is_rewritten {
                    reference.replace_with(
                        parts[1..].iter().fold(merged.value.clone(), |it, name| field_of(it, name)),
                    );
                } else if let (ExprKind::ColumnRef(reference), [_]) = (&mut reference.kind, parts) {
                    reference.target = merged.value.column().and_then(|column| column.target.clone());
                }
                return Some(inside(&merged.lineage));
            }
            candidates = scope.candidates(parts, false);
        }
        if !candidates.is_empty() {
            return Some(self.refer(depth, &candidates, parts, reference));
        }
        if let Some(lineage) = scope.alias(&parts[0]) {
            return Some(inside(lineage));
        }
        let whole_row = scope.relations.iter().any(|it| parts.len() == 1 && same_name(&it.alias, &parts[0]));
        whole_row.then(|| self.read_everything(depth))
    }

    fn refer(
        &mut self,
        depth: usize,
        candidates: &[Candidate],
        parts: &[String],
        reference: &mut Expr,
    ) -> Lineage {
        let scope = &self.scopes[depth];
        let column_of = |it: &Candidate| &scope.relations[it.relation].offers.columns[it.column];
        self.facts.read(candidates.iter().map(column_of));
        let [found] = candidates else {
            // DuckDB will call it ambiguous, unless an alias settles it.
            self.facts.selects[scope.select].is_opaque = true;
            return scope.alias(&parts[0]).cloned().unwrap_or_default();
        };
        let (relation, column) = (&scope.relations[found.relation], column_of(found));
        let path = &parts[found.qualifiers + found.length..];
        let qualifier = Some(&relation.alias).filter(|_| found.qualifiers > 0);
        reference.kind = ExprKind::ColumnRef(Box::new(ColumnName {
            column_names: qualifier.into_iter().chain([&column.name]).chain(path).cloned().collect(),
            target: Some(relation.target(found.column, path)),
            stored: column.field.filter(|_| relation.scan.is_some()),
        }));
        path.iter().fold(relation.lineage(scope.select, found.column), |lineage, name| lineage.within(name))
    }

    /// For an expression that may read any column in a scope.
    pub(super) fn read_everything(&mut self, depth: usize) -> Lineage {
        let Some(scope) = self.scopes.get(depth) else { return Lineage::default() };
        self.facts.selects[scope.select].is_opaque = true;
        self.facts.read(scope.relations.iter().flat_map(Relation::shown));
        Lineage::default()
    }

    fn note_unresolved(&mut self, parts: &[String]) {
        let relations: Vec<&Relation> = self.scopes.iter().flat_map(|scope| &scope.relations).collect();
        let named = relations.iter().rev().find_map(|it| Some((*it, *it.qualifier_lengths(parts).first()?)));
        let (searched, name) = match named {
            Some((relation, qualifiers)) => (vec![relation], &parts[qualifiers]),
            None => (relations, &parts[parts.len() - 1]),
        };
        if searched.iter().any(|relation| relation.offers.is_open) {
            return;
        }
        let mut titles = searched.iter().map(|relation| self.facts.title_of(relation.id)).unique();
        let place = if searched.is_empty() { "this query".to_owned() } else { titles.join(" or ") };
        let error = Error::new(
            ErrorCode::UnknownColumn,
            format!("there is no column `{}` in {place}", parts.join(".")),
        );
        let qualify = named.is_none() && parts.len() > 1;
        let known = searched.iter().flat_map(|relation| {
            relation.shown().map(move |it| {
                if qualify { format!("{}.{}", relation.alias, it.name) } else { it.name.clone() }
            })
        });
        self.facts.unresolved.push(error.suggesting(name, known));
    }
}
