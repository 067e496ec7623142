//! The items of a `FROM` clause.

use super::tree::{Tree, nodes, tree};
use super::{Direction, Enclosed, Expr, QueryNode};

nodes! {
    struct FromItem {
        alias: String,
        sample: Option<Box<Sample>>,
        #[serde(rename = "type")]
        kind: FromKind,
        /// Its place in the binder's `relations`.
        #[serde(skip)]
        relation: Option<usize>,
    }

    enum FromKind {
        Empty {},
        BaseTable(Box<BaseTable>),
        Join(Box<JoinClause>),
        Subquery { subquery: Enclosed, column_name_alias: Vec<String> },
        TableFunction { function: Box<Expr>, column_name_alias: Vec<String>, with_ordinality: Ordinality },
        ExpressionList { expected_names: Vec<String>, expected_types: Vec<()>, values: Vec<Vec<Expr>> },
        Pivot(Box<Pivot>),
        ShowRef(Box<Show>),
    }

    #[derive(Default)]
    struct BaseTable {
        schema_name: String,
        table_name: String,
        column_name_alias: Vec<String>,
        catalog_name: String,
        at_clause: Option<AtClause>,
        qualified_name: QualifiedName,
        /// Its place among the tables that the guard lists, and in the binder's `scans`. A CTE has none.
        #[serde(skip)]
        scan: Option<usize>,
    }

    /// Unless it is empty, DuckDB reads it in place of the catalog, schema and name beside it.
    #[derive(Default)]
    struct QualifiedName {
        path: Vec<String>,
    }

    struct AtClause {
        unit: String,
        expr: Expr,
    }

    enum Ordinality {
        WithoutOrdinality,
        WithOrdinality,
    }

    struct JoinClause {
        left: FromItem,
        right: FromItem,
        condition: Option<Expr>,
        join_type: JoinType,
        ref_type: Pairing,
        using_columns: Vec<String>,
        delim_flipped: bool,
        duplicate_eliminated_columns: Vec<Expr>,
        is_implicit: bool,
        ranking_expression: Option<Expr>,
        nearest_count: usize,
        nearest_order_type: Direction,
        nearest_approx: bool,
    }

    enum JoinType {
        Inner,
        Left,
        Right,
        Full,
        Semi,
        Anti,
        Mark,
        Single,
        RightSemi,
        RightAnti,
    }

    /// How a join pairs rows.
    enum Pairing {
        Regular,
        Natural,
        Cross,
        Positional,
        Asof,
        Nearest,
    }

    struct Pivot {
        source: FromItem,
        aggregates: Vec<Expr>,
        unpivot_names: Vec<String>,
        pivots: Vec<PivotColumn>,
        groups: Vec<String>,
        column_name_alias: Vec<String>,
        include_nulls: bool,
    }

    struct PivotColumn {
        pivot_expressions: Vec<Expr>,
        unpivot_names: Vec<String>,
        entries: Vec<PivotEntry>,
        pivot_enum: String,
    }

    struct PivotEntry {
        values: Vec<Scalar>,
        star_expr: Option<Expr>,
        alias: String,
    }

    struct Show {
        table_name: String,
        query: Option<QueryNode>,
        show_type: ShowType,
        catalog_name: String,
        schema_name: String,
        qualified_name: QualifiedName,
    }

    enum ShowType {
        Summary,
        Describe,
        Show,
        ShowFrom,
        ShowSpecial,
    }

    struct Sample {
        sample_size: Scalar,
        is_percentage: bool,
        method: SampleMethod,
        seed: serde_json::Number,
        repeatable: bool,
        sample_rate: serde_json::Number,
    }

    enum SampleMethod {
        #[serde(rename = "System")]
        System,
        #[serde(rename = "Bernoulli")]
        Bernoulli,
        #[serde(rename = "Reservoir")]
        Reservoir,
    }

    /// A number or a text that the parser has already worked out.
    struct Scalar {
        r#type: ScalarType,
        is_null: bool,
        value: serde_json::Value,
    }

    struct ScalarType {
        id: ScalarTypeId,
        type_info: (),
    }

    enum ScalarTypeId {
        Bigint,
        Double,
        Varchar,
    }
}

impl FromItem {
    /// For a table of the dataset, its place in the binder's `scans`.
    pub(crate) fn scan(&self) -> Option<usize> {
        if let FromKind::BaseTable(table) = &self.kind { table.scan } else { None }
    }

    pub(crate) fn join(&self) -> Option<&JoinClause> {
        if let FromKind::Join(join) = &self.kind { Some(join) } else { None }
    }

    /// The names that follow its alias.
    pub(crate) fn column_aliases(&self) -> &[String] {
        match &self.kind {
            FromKind::BaseTable(table) => &table.column_name_alias,
            FromKind::Pivot(pivot) => &pivot.column_name_alias,
            FromKind::Subquery { column_name_alias, .. }
            | FromKind::TableFunction { column_name_alias, .. } => column_name_alias,
            FromKind::Empty {}
            | FromKind::Join(_)
            | FromKind::ExpressionList { .. }
            | FromKind::ShowRef(_) => &[],
        }
    }
}

/// No table at all.
impl Default for FromItem {
    fn default() -> Self {
        Self { alias: String::new(), sample: None, kind: FromKind::Empty {}, relation: None }
    }
}
