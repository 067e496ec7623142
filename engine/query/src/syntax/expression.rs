//! Expressions.

use super::tree::{Tree, expressions_mut, nodes, tree};
use super::{Enclosed, Modifier, Order, QualifiedName};

nodes! {
    struct Expr {
        alias: String,
        #[serde(rename = "class")]
        kind: ExprKind,
        /// On a conjunct that a store may apply in full, the binder's number for it.
        #[serde(skip)]
        condition: Option<usize>,
    }

    enum ExprKind {
        Between {
            input: Box<Expr>,
            lower: Box<Expr>,
            upper: Box<Expr>,
        },
        Case {
            case_checks: Vec<CaseCheck>,
            else_expr: Box<Expr>,
        },
        Cast {
            child: Box<Expr>,
            try_cast: bool,
            type_expr: Box<Expr>,
        },
        Collate {
            child: Box<Expr>,
            collation: String,
        },
        ColumnRef(Box<ColumnName>),
        Comparison {
            #[serde(rename = "type")]
            comparator: Comparator,
            left: Box<Expr>,
            right: Box<Expr>,
        },
        Conjunction {
            #[serde(rename = "type")]
            connective: Connective,
            children: Vec<Expr>,
        },
        Constant {
            literal: Literal,
        },
        Default {},
        Function(Box<Call>),
        Lambda {
            lhs: Box<Expr>,
            expr: Box<Expr>,
            syntax_type: LambdaSyntax,
        },
        Operator {
            #[serde(rename = "type")]
            operator: Operator,
            children: Vec<Expr>,
        },
        Parameter {
            identifier: String,
        },
        PositionalReference {
            index: usize,
        },
        Star(Box<Star>),
        Subquery(Box<Subquery>),
        Type(Box<TypeName>),
        Window(Box<Window>),
    }

    struct CaseCheck {
        when_expr: Expr,
        then_expr: Expr,
    }

    #[derive(Default)]
    struct ColumnName {
        column_names: Vec<String>,
        /// What the binder took it for, which is the same however it is written.
        #[serde(skip)]
        target: Option<Target>,
        /// Set where it names a table's own column.
        #[serde(skip)]
        stored: Option<StoredField>,
    }

    /// A column of one of the binder's `relations`, and the lower-case path to a field inside it.
    struct Target {
        relation: usize,
        column: usize,
        path: String,
    }

    /// One of the binder's `scans`, and a field of it.
    #[derive(Copy)]
    struct StoredField {
        scan: usize,
        field: usize,
    }

    enum Comparator {
        #[serde(rename = "COMPARE_EQUAL")]
        Equal,
        #[serde(rename = "COMPARE_NOTEQUAL")]
        NotEqual,
        #[serde(rename = "COMPARE_LESSTHAN")]
        Less,
        #[serde(rename = "COMPARE_LESSTHANOREQUALTO")]
        LessOrEqual,
        #[serde(rename = "COMPARE_GREATERTHAN")]
        Greater,
        #[serde(rename = "COMPARE_GREATERTHANOREQUALTO")]
        GreaterOrEqual,
        #[serde(rename = "COMPARE_DISTINCT_FROM")]
        DistinctFrom,
        #[serde(rename = "COMPARE_NOT_DISTINCT_FROM")]
        NotDistinctFrom,
        /// Of a subquery that is compared with nothing.
        Invalid,
    }

    enum Connective {
        #[serde(rename = "CONJUNCTION_AND")]
        And,
        #[serde(rename = "CONJUNCTION_OR")]
        Or,
    }

    struct Literal {
        kind: LiteralKind,
        text: String,
    }

    enum LiteralKind {
        NullLiteral,
        Boolean,
        Integer,
        Numeric,
        String,
        Hex,
        Bit,
    }

    /// Here and in a [`Window`], the arguments are the last of the operands.
    #[derive(Default)]
    struct Call {
        function_name: String,
        schema: String,
        catalog: String,
        qualified_name: QualifiedName,
        filter: Option<Expr>,
        order_bys: Modifier,
        distinct: bool,
        is_operator: bool,
        export_state: bool,
        arguments: Vec<Argument>,
        /// On a sum or an average, its place in the binder's `sums`.
        #[serde(skip)]
        sum: Option<usize>,
    }

    struct Argument {
        name: String,
        expression: Expr,
    }

    enum LambdaSyntax {
        SingleArrow,
        LambdaKeyword,
    }

    enum Operator {
        #[serde(rename = "OPERATOR_NOT")]
        Not,
        #[serde(rename = "OPERATOR_IS_NULL")]
        IsNull,
        #[serde(rename = "OPERATOR_IS_NOT_NULL")]
        IsNotNull,
        #[serde(rename = "OPERATOR_COALESCE")]
        Coalesce,
        #[serde(rename = "OPERATOR_TRY")]
        Try,
        #[serde(rename = "OPERATOR_UNPACK")]
        Unpack,
        #[serde(rename = "COMPARE_IN")]
        In,
        #[serde(rename = "COMPARE_NOT_IN")]
        NotIn,
        GroupingFunction,
        ArrayConstructor,
        ArrayExtract,
        ArraySlice,
        StructExtract,
    }

    #[derive(Default)]
    struct Star {
        relation_name: String,
        exclude_list: Vec<String>,
        replace_list: Vec<Replacement>,
        /// It is written `COLUMNS(…)`.
        columns: bool,
        /// What picks its columns.
        expr: Option<Expr>,
        qualified_exclude_list: Vec<QualifiedColumn>,
        rename_list: Vec<Renaming>,
    }

    struct Replacement {
        key: String,
        value: Expr,
    }

    struct Renaming {
        key: QualifiedColumn,
        value: String,
    }

    struct QualifiedColumn {
        catalog: String,
        schema: String,
        table: String,
        column: String,
    }

    struct Subquery {
        subquery_type: SubqueryType,
        subquery: Enclosed,
        /// For `ANY`, the value that is compared with its rows.
        child: Option<Expr>,
        comparison_type: Comparator,
    }

    enum SubqueryType {
        Scalar,
        Exists,
        NotExists,
        Any,
    }

    #[derive(Default)]
    struct TypeName {
        type_name: String,
        schema: String,
        catalog: String,
        qualified_name: QualifiedName,
        children: Vec<Expr>,
    }

    struct Window {
        r#type: WindowType,
        function_name: String,
        schema: String,
        catalog: String,
        qualified_name: QualifiedName,
        partitions: Vec<Expr>,
        orders: Vec<Order>,
        start: Boundary,
        end: Boundary,
        start_expr: Option<Expr>,
        end_expr: Option<Expr>,
        offset_expr: (),
        default_expr: (),
        ignore_nulls: bool,
        has_ignore_nulls: bool,
        filter_expr: Option<Expr>,
        exclude_clause: Exclusion,
        distinct: bool,
        arg_orders: Vec<Order>,
        arguments: Vec<Argument>,
        /// It only picks one spelling of a key, which repeated rows do not change.
        #[serde(skip)]
        picks_spelling: bool,
    }

    #[allow(clippy::enum_variant_names)]
    enum WindowType {
        WindowAggregate,
        WindowRank,
        WindowRankDense,
        WindowNtile,
        WindowPercentRank,
        WindowCumeDist,
        WindowRowNumber,
        WindowFirstValue,
        WindowLastValue,
        WindowNthValue,
        WindowLead,
        WindowLag,
        WindowFill,
    }

    enum Boundary {
        UnboundedPreceding,
        UnboundedFollowing,
        CurrentRowRows,
        ExprPrecedingRows,
        ExprFollowingRows,
        CurrentRowRange,
        ExprPrecedingRange,
        ExprFollowingRange,
        CurrentRowGroups,
        ExprPrecedingGroups,
        ExprFollowingGroups,
    }

    enum Exclusion {
        NoOther,
        CurrentRow,
        Group,
        Ties,
    }
}

/// What an operand is to its expression.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Argument,
    Partition,
    Order,
    /// A `WHEN` or its `THEN`, by turns.
    Branch,
    Other,
}

impl From<ExprKind> for Expr {
    fn from(kind: ExprKind) -> Self {
        Self { alias: String::new(), kind, condition: None }
    }
}

impl Expr {
    pub(crate) fn column(&self) -> Option<&ColumnName> {
        if let ExprKind::ColumnRef(column) = &self.kind { Some(column) } else { None }
    }

    /// The parts of a column reference. Any other expression has none.
    pub(crate) fn column_names(&self) -> &[String] {
        self.column().map_or(&[], |column| &column.column_names)
    }

    pub(crate) fn stored(&self) -> Option<StoredField> {
        self.column()?.stored
    }

    pub(crate) fn literal(&self) -> Option<&Literal> {
        if let ExprKind::Constant { literal } = &self.kind { Some(literal) } else { None }
    }

    pub(crate) fn star(&self) -> Option<&Star> {
        if let ExprKind::Star(star) = &self.kind { Some(star) } else { None }
    }

    pub(crate) fn operator(&self) -> Option<Operator> {
        if let ExprKind::Operator { operator, .. } = self.kind { Some(operator) } else { None }
    }

    pub(crate) fn cast_type(&self) -> Option<&TypeName> {
        if let ExprKind::Cast { type_expr, .. } = &self.kind { type_expr.outermost().next() } else { None }
    }

    /// A call that has no window.
    pub(crate) fn call(&self) -> Option<&Call> {
        if let ExprKind::Function(call) = &self.kind { Some(call) } else { None }
    }

    pub(crate) fn is_star(&self) -> bool {
        self.star().is_some()
    }

    pub(crate) fn is_subquery(&self) -> bool {
        matches!(self.kind, ExprKind::Subquery(_))
    }

    pub(crate) fn is_window(&self) -> bool {
        matches!(self.kind, ExprKind::Window(_))
    }

    /// Whether it is a `TRY` or a `TRY_CAST`.
    pub(crate) fn is_lenient(&self) -> bool {
        matches!(
            self.kind,
            ExprKind::Cast { try_cast: true, .. } | ExprKind::Operator { operator: Operator::Try, .. }
        )
    }

    /// The name, arguments and `DISTINCT` of a call, with a window or without.
    pub(crate) fn signature(&self) -> Option<(&str, &[Argument], bool)> {
        match &self.kind {
            ExprKind::Function(call) => Some((&call.function_name, &call.arguments, call.distinct)),
            ExprKind::Window(call) => Some((&call.function_name, &call.arguments, call.distinct)),
            _ => None,
        }
    }

    /// The lower-case name of the function that it calls. Any other expression has the empty name.
    pub(crate) fn function(&self) -> String {
        self.signature().map_or_else(String::new, |(name, ..)| name.to_lowercase())
    }

    pub(crate) fn arguments(&self) -> Vec<&Self> {
        let arguments = self.signature().map_or(&[][..], |(_, arguments, _)| arguments);
        arguments.iter().map(|argument| &argument.expression).collect()
    }

    pub(crate) fn arguments_mut(&mut self) -> Vec<&mut Self> {
        let operands = self.operands_by_role().into_iter();
        operands.filter_map(|(role, operand)| (role == Role::Argument).then_some(operand)).collect()
    }

    pub(crate) fn is_distinct(&self) -> bool {
        self.signature().is_some_and(|(.., is_distinct)| is_distinct)
    }

    /// Makes a call one of another function, with its arguments changed by `change`.
    pub(crate) fn redirect(&mut self, function: &str, change: impl FnOnce(&mut Vec<Argument>)) {
        let (name, arguments) = match &mut self.kind {
            ExprKind::Function(call) => {
                call.is_operator = false;
                (&mut call.function_name, &mut call.arguments)
            }
            ExprKind::Window(call) => (&mut call.function_name, &mut call.arguments),
            _ => return,
        };
        function.clone_into(name);
        change(arguments);
    }

    /// The nearest expressions below it. A subquery has its own scope and a type is no value, so they hold none.
    pub(crate) fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Cast { child, .. } => vec![child],
            ExprKind::Subquery(subquery) => subquery.child.iter().collect(),
            other => other.outermost().collect(),
        }
    }

    pub(crate) fn operands_mut(&mut self) -> Vec<&mut Self> {
        self.operands_by_role().into_iter().map(|(_, operand)| operand).collect()
    }

    pub(crate) fn operands_by_role(&mut self) -> Vec<(Role, &mut Self)> {
        use Role::{Argument, Branch, Order, Other, Partition};
        let parts: Vec<(Role, &mut dyn Tree)> = match &mut self.kind {
            ExprKind::Cast { child, .. } => vec![(Other, child)],
            ExprKind::Subquery(subquery) => vec![(Other, &mut subquery.child)],
            ExprKind::Case { case_checks, else_expr } => vec![(Branch, case_checks), (Other, else_expr)],
            ExprKind::Function(call) => {
                vec![(Other, &mut call.filter), (Order, &mut call.order_bys), (Argument, &mut call.arguments)]
            }
            ExprKind::Window(window) => vec![
                (Partition, &mut window.partitions),
                (Order, &mut window.orders),
                (Other, &mut window.start_expr),
                (Other, &mut window.end_expr),
                (Other, &mut window.filter_expr),
                (Order, &mut window.arg_orders),
                (Argument, &mut window.arguments),
            ],
            other => vec![(Other, other)],
        };
        parts.into_iter().flat_map(|(role, part)| expressions_mut(part).map(move |it| (role, it))).collect()
    }

    /// A copy with no alias, and with these in its operands' places.
    pub(crate) fn over(&self, operands: impl IntoIterator<Item = Self>) -> Self {
        let mut copy = Self { alias: String::new(), ..self.clone() };
        copy.operands_mut().into_iter().zip(operands).for_each(|(old, new)| old.replace_with(new));
        copy
    }

    /// Whether it, or an expression in it outside any subquery, passes `test`.
    pub(crate) fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().into_iter().any(|operand| operand.contains(test))
    }

    /// The parts of a condition that must all hold.
    pub(crate) fn conjuncts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Conjunction { connective: Connective::And, children } => {
                children.iter().flat_map(Self::conjuncts).collect()
            }
            _ => vec![self],
        }
    }

    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, ExprKind::Default {}.into())
    }

    /// Puts another expression in its place, under the same alias.
    pub(crate) fn replace_with(&mut self, other: Self) {
        self.wrap(|_| other);
    }

    /// Replaces it with an expression built around it.
    pub(crate) fn wrap(&mut self, around: impl FnOnce(Self) -> Self) {
        let alias = std::mem::take(&mut self.alias);
        *self = Self { alias, ..around(self.take()) };
    }

    /// A bare column gives its name to the result, which it no longer can once it is rewritten.
    pub(crate) fn keep_name(&mut self) {
        if let Some(name) = self.column_names().last().filter(|_| self.alias.is_empty()) {
            self.alias = name.clone();
        }
    }
}

impl Star {
    /// `COLUMNS(…)`, or a star with `LIKE`.
    pub(crate) fn is_pattern(&self) -> bool {
        self.columns || self.expr.is_some()
    }

    /// Whether it has `REPLACE` or `RENAME`.
    pub(crate) fn changes_columns(&self) -> bool {
        !self.replace_list.is_empty() || !self.rename_list.is_empty()
    }

    /// Whether it stands for each column of its tables, as that is.
    pub(crate) fn is_bare(&self) -> bool {
        let excludes = !self.exclude_list.is_empty() || !self.qualified_exclude_list.is_empty();
        !(self.is_pattern() || self.changes_columns() || excludes)
    }
}
