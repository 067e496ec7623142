//! Queries, with their CTEs and modifiers.

use super::tree::{Tree, expressions_mut, nodes, tree};
use super::{Expr, FromItem, Sample};

nodes! {
    /// A query that only reads. One that writes has no form here.
    enum QueryNode {
        #[serde(rename = "SELECT_NODE")]
        Select(Box<Select>),
        #[serde(rename = "SET_OPERATION_NODE")]
        SetOperation(Box<SetOperation>),
        #[serde(rename = "RECURSIVE_CTE_NODE")]
        RecursiveCte(Box<RecursiveCte>),
    }

    #[derive(Default)]
    struct Select {
        modifiers: Modifiers,
        cte_map: Ctes,
        select_list: Vec<Expr>,
        from_table: FromItem,
        where_clause: Option<Expr>,
        group_expressions: Vec<Expr>,
        /// Places in `group_expressions`.
        group_sets: Vec<Vec<usize>>,
        aggregate_handling: Grouping,
        having: Option<Expr>,
        sample: Option<Box<Sample>>,
        qualify: Option<Expr>,
        /// Its place in the binder's `selects`.
        #[serde(skip)]
        id: Option<usize>,
    }

    #[derive(Default)]
    enum Grouping {
        #[default]
        #[serde(rename = "STANDARD_HANDLING")]
        AsListed,
        #[serde(rename = "FORCE_AGGREGATES")]
        ByAll,
    }

    struct SetOperation {
        modifiers: Modifiers,
        cte_map: Ctes,
        setop_type: SetOperator,
        left: (),
        right: (),
        setop_all: bool,
        children: Vec<QueryNode>,
    }

    enum SetOperator {
        Union,
        Except,
        Intersect,
        UnionByName,
    }

    struct RecursiveCte {
        modifiers: Modifiers,
        cte_map: Ctes,
        cte_name: String,
        union_all: bool,
        left: Box<QueryNode>,
        right: Box<QueryNode>,
        aliases: Vec<String>,
        key_targets: Vec<Expr>,
    }

    /// What DuckDB puts around a whole statement, and around a subquery.
    struct Enclosed {
        node: QueryNode,
        named_param_map: Vec<NamedParameter>,
    }

    struct NamedParameter {
        key: String,
        value: usize,
    }

    #[derive(Default)]
    struct Ctes {
        map: Vec<Cte>,
    }

    struct Cte {
        key: String,
        value: CteBody,
    }

    struct CteBody {
        aliases: Vec<String>,
        materialized: Materialized,
        key_targets: Vec<Expr>,
        payload_aggregates: Vec<Expr>,
        query_node: QueryNode,
    }

    enum Materialized {
        #[serde(rename = "CTE_MATERIALIZE_DEFAULT")]
        Default,
        #[serde(rename = "CTE_MATERIALIZE_ALWAYS")]
        Always,
        #[serde(rename = "CTE_MATERIALIZE_NEVER")]
        Never,
    }

    #[derive(Default)]
    #[serde(transparent)]
    struct Modifiers {
        list: Vec<Modifier>,
    }

    enum Modifier {
        #[serde(rename = "DISTINCT_MODIFIER")]
        Distinct { distinct_on_targets: Vec<Expr> },
        #[serde(rename = "ORDER_MODIFIER")]
        Order { orders: Vec<Order> },
        #[serde(rename = "LIMIT_MODIFIER")]
        Limit { limit: Option<Box<Expr>>, offset: Option<Box<Expr>>, limit_type: LimitUnit },
    }

    enum LimitUnit {
        RowCount,
        Percentage,
    }

    struct Order {
        #[serde(rename = "type")]
        direction: Direction,
        null_order: Nulls,
        expression: Expr,
    }

    enum Direction {
        OrderDefault,
        Ascending,
        Descending,
    }

    enum Nulls {
        OrderDefault,
        #[serde(rename = "NULLS FIRST")]
        First,
        #[serde(rename = "NULLS LAST")]
        Last,
    }
}

impl QueryNode {
    pub(crate) fn select(&self) -> Option<&Select> {
        if let Self::Select(select) = self { Some(select) } else { None }
    }

    /// The clauses that every kind of query has.
    pub(crate) fn clauses(&self) -> (&Ctes, &Modifiers) {
        match self {
            Self::Select(query) => (&query.cte_map, &query.modifiers),
            Self::SetOperation(query) => (&query.cte_map, &query.modifiers),
            Self::RecursiveCte(query) => (&query.cte_map, &query.modifiers),
        }
    }

    pub(crate) fn clauses_mut(&mut self) -> (&mut Ctes, &mut Modifiers) {
        match self {
            Self::Select(query) => (&mut query.cte_map, &mut query.modifiers),
            Self::SetOperation(query) => (&mut query.cte_map, &mut query.modifiers),
            Self::RecursiveCte(query) => (&mut query.cte_map, &mut query.modifiers),
        }
    }

    pub(crate) fn modifiers(&self) -> &Modifiers {
        self.clauses().1
    }

    /// The `SELECT` to which the binder gave this id.
    pub(crate) fn select_mut(&mut self, id: usize) -> Option<&mut Select> {
        self.find_mut(|select: &mut Select| select.id == Some(id)).next()
    }

    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, Select::default().into())
    }
}

impl From<Select> for QueryNode {
    fn from(select: Select) -> Self {
        Self::Select(Box::new(select))
    }
}

impl Select {
    /// The expressions that are evaluated after its `WHERE`.
    pub(crate) fn late_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.select_list.iter().chain(&self.having).chain(&self.qualify).chain(self.modifiers.outermost())
    }

    pub(crate) fn late_expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let clauses = self.select_list.iter_mut().chain(&mut self.having).chain(&mut self.qualify);
        clauses.chain(expressions_mut(&mut self.modifiers))
    }

    /// Whether any expression after its `WHERE` passes `test`.
    pub(crate) fn computes(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        self.late_expressions().any(|expression| expression.contains(test))
    }

    pub(crate) fn groups_by_all(&self) -> bool {
        self.aggregate_handling == Grouping::ByAll
    }
}

impl Modifiers {
    /// For a `DISTINCT`, the targets of its `ON`.
    pub(crate) fn distinct(&self) -> Option<&[Expr]> {
        self.list.iter().find_map(|modifier| match modifier {
            Modifier::Distinct { distinct_on_targets } => Some(&distinct_on_targets[..]),
            _ => None,
        })
    }

    pub(crate) fn orders(&self) -> &[Order] {
        self.list.iter().map(Modifier::orders).find(|orders| !orders.is_empty()).unwrap_or_default()
    }

    /// The keys of each `ORDER BY`.
    pub(crate) fn orders_mut(&mut self) -> impl Iterator<Item = &mut Vec<Order>> {
        self.list
            .iter_mut()
            .filter_map(|it| if let Modifier::Order { orders } = it { Some(orders) } else { None })
    }

    pub(crate) fn is_limited(&self) -> bool {
        self.list.iter().any(Modifier::is_limit)
    }
}

/// What a call has when its arguments are in no order.
impl Default for Modifier {
    fn default() -> Self {
        Self::Order { orders: Vec::new() }
    }
}

impl Modifier {
    pub(crate) fn orders(&self) -> &[Order] {
        if let Self::Order { orders } = self { orders } else { &[] }
    }

    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Self::Limit { .. })
    }
}
