//! Writes a scan as a `SELECT`, for every store that speaks SQL.

use quern_core::names::{quote_identifier, quote_text};
use quern_core::{ColumnSchema, DataType, TableSchema, Value};

use crate::operand::{Translation, operand};
use crate::scan::PushDown;
use crate::words::holds_text_lists;
use crate::{Aggregate, Arithmetic, Comparison, Filter, Scan, SourceKind, Support, Words};

pub(crate) const ITEM: &str = "quern_item";

/// A column, and the SQL that names it in one statement.
pub(crate) struct Term {
    pub(crate) column: ColumnSchema,
    pub(crate) sql: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Equality,
    /// Values that differ at all stay apart, as the statement may yet tell them apart.
    Grouping,
    Order,
}

/// What differs between SQL stores. Each method gives SQL that means what DuckDB would mean, or declines.
pub(crate) trait Dialect: Sync {
    const KIND: &'static SourceKind;
    /// Every column is written with its table's alias.
    const QUALIFIES_COLUMNS: bool = false;
    /// In bytes of SQL.
    const LONGEST_FILTER: usize = usize::MAX;

    fn relation(&self, table: &TableSchema) -> String {
        table.name.parts().skip(1).map(quote_identifier).collect::<Vec<_>>().join(".")
    }

    /// The column as it is sent.
    fn read(&self, term: &Term) -> String {
        term.sql.clone()
    }

    fn comparable(&self, term: &Term, purpose: Purpose) -> Translation<String>;

    /// `value` is not null and has been through [`operand`].
    fn literal(&self, column: &ColumnSchema, value: &Value) -> Translation<String>;

    fn like(&self, term: &Term, pattern: &str) -> Translation<String> {
        Ok(format!("{} LIKE {}", self.comparable(term, Purpose::Equality)?, quote_text(pattern)))
    }

    /// Whether the words make up the text that `sql` gives.
    fn is_made_of(&self, _column: &ColumnSchema, _sql: &str, _words: &Words) -> Translation<String> {
        Err(format!("{} is not asked to search for words", Self::KIND))
    }

    /// Whether `test`, which is written over [`ITEM`], holds for any item of a list.
    fn any_item(&self, _list: &str, _test: &str) -> Translation<String> {
        Err(format!("{} is not asked to search lists", Self::KIND))
    }

    fn sum(&self, term: &Term) -> Translation<String> {
        Ok(format!("sum({})", self.read(term)))
    }

    fn can_join(&self, _left: &ColumnSchema, _right: &ColumnSchema) -> bool {
        true
    }

    /// For a store that does not enforce its types: a test, cheap with an index, that passes the values
    /// which the store would compare wrongly, so that they are seen and not filtered away.
    fn strays(&self, _term: &Term) -> Option<String> {
        None
    }

    /// For such a store: a test for any value of another type. It becomes the statement's last column.
    fn misfit(&self, _term: &Term) -> Option<String> {
        None
    }

    /// What to read from for a sample of about `rows` rows, with the alias `alias`.
    fn sampled(&self, table: &TableSchema, alias: &str, _rows: u64) -> String {
        format!("{}{alias}", self.relation(table))
    }
}

pub(crate) struct Select<'a, D> {
    pub(crate) dialect: &'a D,
    pub(crate) scan: &'a Scan,
}

impl<D: Dialect> PushDown for D {
    fn filter_support(&self, scan: &Scan, filter: &Filter) -> Support {
        match (Select { dialect: self, scan }).condition(filter) {
            Ok(sql) if sql.len() > D::LONGEST_FILTER => {
                Support::Unsupported(format!("the filter is too long for one {} statement", D::KIND.title))
            }
            translation => translation.into(),
        }
    }

    fn translate(&self, scan: &Scan) -> Translation<String> {
        Select { dialect: self, scan }.statement()
    }
}

impl<D: Dialect> Select<'_, D> {
    /// Whether the statement ends with a column that is true where a value has another type.
    pub(crate) fn flags_misfits(&self) -> bool {
        self.misfits().is_some()
    }

    fn statement(&self) -> Translation<String> {
        let scan = self.scan;
        let is_plain = scan.joins.is_empty() && scan.computed.is_empty();
        if !is_plain && !D::KIND.capabilities.runs_joins {
            return Err(format!("joins and arithmetic are not sent to {}", D::KIND));
        }
        let mut outputs = Vec::new();
        for name in &scan.columns {
            let term = self.term(name)?;
            outputs.push(match scan.aggregates {
                Some(_) => self.dialect.comparable(&term, Purpose::Grouping)?,
                None => self.dialect.read(&term),
            });
        }
        for aggregate in scan.aggregates.iter().flatten() {
            outputs.push(self.aggregate(aggregate)?);
        }
        if outputs.is_empty() {
            outputs.push(if scan.aggregates.is_some() { "count(*)" } else { "1" }.to_owned());
        }
        let misfits = self.misfits();
        outputs.extend(misfits.iter().map(|test| match scan.aggregates {
            Some(_) => format!("max({test})"),
            None => test.clone(),
        }));

        let mut sql = format!("SELECT {} FROM {}", outputs.join(", "), self.tables()?);
        let conditions =
            scan.filters.iter().map(|filter| self.conjunct(filter)).collect::<Translation<_>>()?;
        clause(&mut sql, "WHERE", conditions, " AND ");
        if scan.aggregates.is_some() {
            clause(&mut sql, "GROUP BY", (1..=scan.columns.len()).map(|at| at.to_string()).collect(), ", ");
        }
        clause(&mut sql, "ORDER BY", self.order(misfits)?, ", ");
        clause(&mut sql, "LIMIT", scan.most_rows().iter().map(u64::to_string).collect(), "");
        Ok(sql)
    }

    fn uses_aliases(&self) -> bool {
        D::QUALIFIES_COLUMNS || !self.scan.joins.is_empty() || !self.scan.order.is_empty()
    }

    fn tables(&self) -> Translation<String> {
        let alias = if self.uses_aliases() { " AS t0" } else { "" };
        let mut sql = match self.scan.sample {
            Some(rows) => self.dialect.sampled(&self.scan.table, alias, rows),
            None => format!("{}{alias}", self.dialect.relation(&self.scan.table)),
        };
        for (index, join) in self.scan.joins.iter().enumerate() {
            let mut pairs = Vec::new();
            for (left, right) in &join.on {
                let (left, right) = (self.term(left)?, self.term(right)?);
                if left.column.data_type != right.column.data_type {
                    return Err(format!("`{}` and `{}` differ in type", left.column.name, right.column.name));
                }
                if !self.dialect.can_join(&left.column, &right.column) {
                    return not_comparable(&right.column);
                }
                let side = |term| self.dialect.comparable(term, Purpose::Equality);
                pairs.push(format!("{} = {}", side(&left)?, side(&right)?));
            }
            if pairs.is_empty() {
                return Err("a join without a condition stays local".to_owned());
            }
            let kind = if join.keeps_unmatched { "LEFT JOIN" } else { "JOIN" };
            let table = self.dialect.relation(&join.table);
            sql += &format!(" {kind} {table} AS t{} ON {}", index + 1, pairs.join(" AND "));
        }
        Ok(sql)
    }

    fn term(&self, name: &str) -> Translation<Term> {
        if let Some((table, column)) = self.scan.stored(name) {
            let quoted = quote_identifier(&column.name);
            let sql = if self.uses_aliases() { format!("t{table}.{quoted}") } else { quoted };
            return Ok(Term { column: column.clone(), sql });
        }
        let computed = self.scan.computed.iter().find(|computed| computed.name == name);
        match (computed, self.scan.column(name)) {
            (Some(computed), Ok(column)) => Ok(Term { column, sql: self.arithmetic(&computed.value)? }),
            (Some(_), Err(_)) => Err("the store may type this arithmetic differently".to_owned()),
            (None, _) => Err(format!("the store has no column `{name}`")),
        }
    }

    /// [`Scan::type_of`] has accepted every part by now.
    fn arithmetic(&self, value: &Arithmetic) -> Translation<String> {
        let (left, sign, right) = match value {
            Arithmetic::Column(name) => {
                let term = self.term(name)?;
                let sql = self.dialect.read(&term);
                let is_integer = term.column.data_type == DataType::Integer;
                return Ok(if is_integer { format!("CAST({sql} AS bigint)") } else { sql });
            }
            Arithmetic::Number(Value::Integer(number)) => return Ok(format!("CAST({number} AS bigint)")),
            Arithmetic::Number(number) => return Ok(format!("CAST({number} AS numeric)")),
            Arithmetic::Add(left, right) => (left, '+', right),
            Arithmetic::Subtract(left, right) => (left, '-', right),
            Arithmetic::Multiply(left, right) => (left, '*', right),
        };
        Ok(format!("({} {sign} {})", self.arithmetic(left)?, self.arithmetic(right)?))
    }

    fn aggregate(&self, aggregate: &Aggregate) -> Translation<String> {
        let extreme = |function: &str, name: &str| {
            let term = self.term(name)?;
            if matches!(term.column.data_type, DataType::Boolean | DataType::Uuid | DataType::Bytes) {
                return Err(format!("not every store has {function} for {}", term.column.data_type));
            }
            Ok(format!("{function}({})", self.dialect.comparable(&term, Purpose::Order)?))
        };
        match aggregate {
            Aggregate::CountRows => Ok("count(*)".to_owned()),
            Aggregate::Count(name) => Ok(format!("count({})", self.term(name)?.sql)),
            Aggregate::Min(name) => extreme("min", name),
            Aggregate::Max(name) => extreme("max", name),
            Aggregate::Sum(name) => match self.term(name)? {
                term if term.column.data_type.is_numeric() => self.dialect.sum(&term),
                _ => Err(format!("`{name}` is not a number")),
            },
        }
    }

    fn order(&self, misfits: Option<String>) -> Translation<Vec<String>> {
        if self.scan.order.is_empty() {
            return Ok(Vec::new());
        }
        if self.scan.aggregates.is_some() {
            return Err("groups are ordered locally".to_owned());
        }
        // A misfit comes first, so that the limit cannot hide it.
        let mut keys: Vec<String> = misfits.iter().map(|test| format!("{test} DESC")).collect();
        for sort in &self.scan.order {
            let term = self.term(&sort.column)?;
            let key = self.dialect.comparable(&term, Purpose::Order)?;
            let direction = if sort.descending { "DESC" } else { "ASC" };
            // Saying where nulls go can keep a store from using an index, so it is left out if none can occur.
            let nulls = match (term.column.nullable || !self.scan.joins.is_empty(), sort.nulls_first) {
                (false, _) => "",
                (true, true) => " NULLS FIRST",
                (true, false) => " NULLS LAST",
            };
            keys.push(format!("{key} {direction}{nulls}"));
        }
        Ok(keys)
    }

    fn misfits(&self) -> Option<String> {
        let terms = self.scan.judged_columns().into_iter().filter_map(|name| self.term(name).ok());
        let tests: Vec<String> = terms.filter_map(|term| self.dialect.misfit(&term)).collect();
        (!tests.is_empty()).then(|| format!("({})", tests.join(" OR ")))
    }

    fn conjunct(&self, filter: &Filter) -> Translation<String> {
        let mut choices = vec![self.condition(filter)?];
        for name in filter.compared_columns() {
            choices.extend(self.dialect.strays(&self.term(name)?));
        }
        Ok(joined(choices, " OR ", "FALSE"))
    }

    fn condition(&self, filter: &Filter) -> Translation<String> {
        let all =
            |parts: &[Filter]| parts.iter().map(|part| self.condition(part)).collect::<Translation<_>>();
        match filter {
            Filter::Compare { column, op, value } => {
                let term = self.term(column)?;
                let is_equality = matches!(op, Comparison::Eq | Comparison::NotEq);
                let purpose = if is_equality { Purpose::Equality } else { Purpose::Order };
                let left = self.dialect.comparable(&term, purpose)?;
                Ok(format!("{left} {} {}", op.sql(), self.literal(&term.column, value)?))
            }
            Filter::In { column, values } => {
                let term = self.term(column)?;
                self.among(&term.column, &self.dialect.comparable(&term, Purpose::Equality)?, values)
            }
            // `count` and DuckDB take a row of nulls for a value, and `IS NULL` does not.
            Filter::IsNull { column } => {
                let term = self.term(column)?;
                let is_json = term.column.data_type == DataType::Json;
                Ok(format!("{} IS NULL", if is_json { self.dialect.read(&term) } else { term.sql }))
            }
            Filter::Like { column, pattern } => match self.term(column)? {
                term if term.column.data_type == DataType::Text && !pattern.contains('\0') => {
                    self.dialect.like(&term, pattern)
                }
                _ => Err(format!("`{column}` is not plain text")),
            },
            Filter::NormalizedIn { column, expression, keys } => {
                let term = self.term(column)?;
                let is_plain =
                    self.dialect.read(&term) == term.sql && term.column.data_type == DataType::Text;
                if !is_plain || !self.scan.joins.is_empty() {
                    return Err(format!("a normaliser's SQL form needs plain text, which `{column}` is not"));
                }
                self.dialect.comparable(&term, Purpose::Equality)?;
                let guarded = D::KIND.sql_rules().and_then(|rules| rules.guard_expression(expression));
                guarded.map_err(|error| error.message)?;
                let normalized = Term { column: term.column, sql: format!("({expression})") };
                let left = self.dialect.comparable(&normalized, Purpose::Equality)?;
                let keys: Vec<Value> = keys.iter().cloned().map(Value::Text).collect();
                self.among(&normalized.column, &left, &keys)
            }
            Filter::MadeOf { column, fields, words } => self.made_of(&self.term(column)?, fields, words),
            Filter::Not(inner) => Ok(format!("NOT ({})", self.condition(inner)?)),
            Filter::And(parts) | Filter::Or(parts) if parts.len() > MOST_TERMS => {
                Err(format!("a condition of over {MOST_TERMS} terms is too deep for some stores"))
            }
            Filter::And(parts) => Ok(joined(all(parts)?, " AND ", "1 = 1")),
            Filter::Or(parts) => Ok(joined(all(parts)?, " OR ", "1 = 0")),
        }
    }

    fn made_of(&self, term: &Term, fields: &[String], words: &Words) -> Translation<String> {
        let sql = match term.column.data_type {
            DataType::Text => self.dialect.comparable(term, Purpose::Grouping)?,
            _ => self.dialect.read(term),
        };
        let sql = fields.iter().fold(sql, |outer, field| format!("({outer}).{}", quote_identifier(field)));
        if holds_text_lists(&term.column, fields)? {
            self.dialect.any_item(&sql, &self.dialect.is_made_of(&term.column, ITEM, words)?)
        } else {
            self.dialect.is_made_of(&term.column, &sql, words)
        }
    }

    fn among(&self, column: &ColumnSchema, left: &str, values: &[Value]) -> Translation<String> {
        if values.is_empty() {
            return Ok("1 = 0".to_owned());
        }
        let literals =
            values.iter().map(|value| self.literal(column, value)).collect::<Translation<Vec<_>>>()?;
        Ok(format!("{left} IN ({})", literals.join(", ")))
    }

    fn literal(&self, column: &ColumnSchema, value: &Value) -> Translation<String> {
        match operand(column, value)? {
            Value::Null => Ok("NULL".to_owned()),
            value => self.dialect.literal(column, &value),
        }
    }
}

const MOST_TERMS: usize = 200;

fn joined(mut parts: Vec<String>, separator: &str, when_empty: &str) -> String {
    match parts.len() {
        0 => when_empty.to_owned(),
        1 => parts.remove(0),
        _ => format!("({})", parts.join(separator)),
    }
}

fn clause(sql: &mut String, keyword: &str, parts: Vec<String>, separator: &str) {
    if !parts.is_empty() {
        sql.extend([" ", keyword, " ", &parts.join(separator)]);
    }
}

/// The reason for a type that no store is trusted to compare.
pub(crate) fn not_comparable<T>(column: &ColumnSchema) -> Translation<T> {
    Err(format!("the store would compare `{}` ({}) by rules of its own", column.name, column.native_type))
}
