//! Random queries whose results are fully determined. A table is written `@store.name`, and `«column»` is
//! one whose texts are meant as numbers, which only the plain DuckDB has to be told.

use itertools::Itertools;
use rand::prelude::*;

use super::tables::{Kind, STORES, TABLES, World, literal, value};

const JOINS: [&str; 7] = ["JOIN", "JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"];

type Column = (String, Kind);

/// What follows `FROM`, and the columns that it offers.
struct From {
    sql: String,
    columns: Vec<Column>,
}

pub(super) struct Generator<'a> {
    random: &'a mut StdRng,
    world: &'a World,
    stores: &'static [&'static str],
    ctes: Vec<String>,
    aliases: usize,
}

impl<'a> Generator<'a> {
    /// The query, and whether the order of its rows is fixed.
    pub(super) fn query(random: &'a mut StdRng, world: &'a World) -> (String, bool) {
        // Now and then all tables are in PostgreSQL, which can run the joins itself.
        let stores = if random.random_bool(0.15) { &STORES[..1] } else { &STORES[..] };
        let mut this = Self { random, world, stores, ctes: Vec::new(), aliases: 0 };
        let (body, is_ordered) =
            if this.chance(0.07) { (this.set_operation(), false) } else { this.select() };
        let ctes =
            if this.ctes.is_empty() { String::new() } else { format!("WITH {} ", this.ctes.join(", ")) };
        (ctes + &body, is_ordered)
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(self.random).unwrap().clone()
    }

    /// Whether its text differs from the plain DuckDB's in more than a fixed prefix, and so in its order.
    fn is_respelt(&self, kind: Kind) -> bool {
        kind == Kind::ShopReference && self.world.has_spellings
    }

    /// A column, or a part of one. Only where order is not asked for may it be a key with several spellings.
    fn value(&mut self, from: &From, may_be_respelt: bool) -> Column {
        let columns = from.columns.iter().filter(|(_, kind)| may_be_respelt || !self.is_respelt(*kind));
        match self.pick(&columns.cloned().collect_vec()) {
            (column, Kind::Mixed) => (format!("(«{column}» + 0)"), Kind::Integer),
            (column, Kind::Instant) if self.chance(0.5) => {
                (format!("{}({column})", self.pick(&["month", "hour", "isodow"])), Kind::Integer)
            }
            (column, Kind::Instant) if self.chance(0.5) => (format!("CAST({column} AS DATE)"), Kind::Instant),
            plain => plain,
        }
    }

    /// As [`Self::value`], but a mixed column is left for the comparison or aggregate around it to convert.
    fn operand(&mut self, from: &From) -> Column {
        let (value, kind) = self.value(from, false);
        let mixed = value.strip_prefix('(').and_then(|it| it.strip_suffix(" + 0)"));
        mixed.map_or((value.clone(), kind), |column| (column.to_owned(), Kind::Mixed))
    }

    fn select(&mut self) -> (String, bool) {
        let from = self.from();
        let filter = self.filter(&from, true);
        let is_ordered = self.chance(0.35);
        let mut items = (0..self.random.random_range(0..3))
            .map(|_| self.value(&from, !is_ordered).0)
            .unique()
            .collect_vec();
        let (mut distinct, mut tail) = ("", String::new());
        if self.chance(0.6) {
            if !items.is_empty() {
                tail = match self.random.random_range(0..8) {
                    0 => " GROUP BY ALL".to_owned(),
                    1 => format!(" GROUP BY ROLLUP ({})", items.join(", ")),
                    _ => format!(" GROUP BY {}", items.join(", ")),
                };
            }
            if self.chance(0.2) {
                tail += &format!(
                    " HAVING {} IS NOT NULL AND count(*) > {}",
                    self.aggregate(&from),
                    self.pick(&[0, 1, 3])
                );
            }
            items.extend((0..self.random.random_range(1..4)).map(|_| self.aggregate(&from)).collect_vec());
        } else {
            items.push(self.value(&from, !is_ordered).0);
            if self.chance(0.1) {
                items.push(format!("count(*) OVER (PARTITION BY {})", self.value(&from, true).0));
            }
            distinct = self.pick(&["", "", "DISTINCT "]);
        }
        if is_ordered {
            tail += &self.total_order(items.len());
        }
        (format!("SELECT {distinct}{} FROM {}{filter}{tail}", items.join(", "), from.sql), is_ordered)
    }

    fn total_order(&mut self, columns: usize) -> String {
        let mut positions = (1..=columns).collect_vec();
        positions.shuffle(self.random);
        let keys = positions
            .iter()
            .map(|at| format!("{at}{}", self.pick(&["", " DESC", " NULLS FIRST", " DESC NULLS FIRST"])))
            .join(", ");
        format!(" ORDER BY {keys} LIMIT {}{}", self.pick(&[0, 1, 2, 5, 9]), self.pick(&["", "", " OFFSET 2"]))
    }

    /// Which spelling of a key a `UNION` keeps is arbitrary, and the comparison ignores it.
    fn set_operation(&mut self) -> String {
        let mut tables = ["shop", "sale"];
        tables.shuffle(self.random);
        let [first, second] = tables.map(|name| {
            let table = self.relation(name);
            format!("SELECT {} FROM {}{}", key(&table, "shop"), table.sql, self.filter(&table, false))
        });
        format!(
            "{first} {} {second}",
            self.pick(&["UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"])
        )
    }

    fn from(&mut self) -> From {
        let shapes: [&[&str]; 9] = [
            &["sale"],
            &["shop"],
            &["sale", "shop"],
            &["sale", "shop"],
            &["shop", "sale"],
            &["sale", "item"],
            &["item", "sale"],
            &["sale", "shop", "item"],
            &["shop", "sale", "item"],
        ];
        let names = self.pick(&shapes);
        let mut from = self.relation(names[0]);
        for name in &names[1..] {
            let (next, join) = (self.relation(name), self.pick(&JOINS));
            let shared = if *name == "item" || names[0] == "item" { "item" } else { "shop" };
            let (left, right) = (key(&from, shared), key(&next, shared));
            let is_named_alike = [&left, &right].iter().all(|key| key.ends_with(&format!(".{shared}")));
            from.columns.extend(next.columns);
            let condition = match self.random.random_range(0..6) {
                0 if is_named_alike => format!("USING ({shared})"),
                1 => format!("ON {left} = {right} AND {}", self.predicate(&from, 1)),
                2 => format!("ON {right} = {left}"),
                _ => format!("ON {left} = {right}"),
            };
            from.sql = format!("{} {join} {} {condition}", from.sql, next.sql);
        }
        from
    }

    fn table(&mut self, name: &str) -> From {
        self.aliases += 1;
        let alias = format!("t{}", self.aliases);
        let columns = TABLES.iter().find(|(table, _)| *table == name).unwrap().1;
        let is_empty = self.world.empty_tables.contains(&name);
        let store =
            self.stores.iter().filter(|store| !is_empty || **store != "mongo").choose(self.random).unwrap();
        let columns = columns.iter().filter(|(_, kind)| self.world.offers(store, *kind));
        From {
            sql: format!("@{store}.{name} {alias}"),
            columns: columns.map(|(column, kind)| (format!("{alias}.{column}"), *kind)).collect(),
        }
    }

    /// A table, or a subquery or CTE over it that renames its columns and may filter, group or limit it.
    fn relation(&mut self, name: &str) -> From {
        let table = self.table(name);
        if self.chance(0.7) {
            return table;
        }
        let alias = format!("q{}", self.aliases);
        let filter = self.filter(&table, false);
        let (mut values, mut tail) = (table.columns.clone(), String::new());
        match self.random.random_range(0..4) {
            0 if !values.iter().any(|(_, kind)| self.is_respelt(*kind)) => {
                values.retain(|(_, kind)| *kind != Kind::Mixed);
                tail = self.total_order(values.len());
            }
            1 => {
                let keys = [key(&table, "shop"), key(&table, "item")];
                values.retain(|(column, _)| keys.contains(column));
                tail = format!(" GROUP BY {}", values.iter().map(|(column, _)| column).join(", "));
                values.push(("count(*)".to_owned(), Kind::Integer));
            }
            _ => {}
        }
        let renamed =
            |column: &str| format!("my_{}", column.split_once('.').map_or("count", |(_, name)| name));
        let items = values.iter().map(|(column, _)| format!("{column} AS {}", renamed(column))).join(", ");
        let query = format!("(SELECT {items} FROM {}{filter}{tail})", table.sql);
        let columns =
            values.iter().map(|(column, kind)| (format!("{alias}.{}", renamed(column)), *kind)).collect();
        if self.chance(0.5) {
            return From { sql: format!("{query} {alias}"), columns };
        }
        self.ctes.push(format!("{alias} AS {query}"));
        From { sql: alias, columns }
    }

    fn filter(&mut self, from: &From, may_nest: bool) -> String {
        let mut conjuncts =
            (0..self.pick(&[0, 0, 1, 1, 1, 2])).map(|_| self.predicate(from, 2)).collect_vec();
        if may_nest && self.chance(0.25) {
            conjuncts.extend(self.subquery_test(from));
        }
        if conjuncts.is_empty() { String::new() } else { format!(" WHERE {}", conjuncts.join(" AND ")) }
    }

    fn subquery_test(&mut self, from: &From) -> Option<String> {
        let (outer, kind) =
            from.columns.iter().find(|(_, kind)| matches!(kind, Kind::ShopKey | Kind::ShopReference))?;
        // A CTE that the outer query reads too must keep the rows that either of them needs.
        let reread = self
            .ctes
            .iter()
            .find(|cte| cte.contains("AS my_shop"))
            .map(|cte| cte.split(' ').next().unwrap().to_owned());
        let inner = match reread.filter(|cte| !outer.starts_with(cte.as_str()) || self.random.random()) {
            Some(cte) => {
                From { sql: format!("{cte} again"), columns: vec![("again.my_shop".to_owned(), Kind::Text)] }
            }
            None => self.relation(if *kind == Kind::ShopKey { "sale" } else { "shop" }),
        };
        let (key, not) = (key(&inner, "shop"), self.pick(&["", "", "NOT "]));
        let filter = if inner.columns.len() > 1 { self.predicate(&inner, 1) } else { "true".to_owned() };
        let table = inner.sql;
        Some(match self.random.random_range(0..4) {
            0 => format!("{not}EXISTS (SELECT 1 FROM {table} WHERE {key} = {outer} AND {filter})"),
            1 => format!("(SELECT count(*) FROM {table} WHERE {outer} = {key} AND {filter}) < 3"),
            _ => format!("{outer} {not}IN (SELECT {key} FROM {table} WHERE {filter})"),
        })
    }

    fn predicate(&mut self, from: &From, depth: usize) -> String {
        if depth > 0 && self.chance(0.25) {
            let (a, b) = (self.predicate(from, depth - 1), self.predicate(from, depth - 1));
            return format!("{}({a} {} {b})", self.pick(&["", "NOT "]), self.pick(&["OR", "OR", "AND"]));
        }
        let (column, kind) = self.operand(from);
        let [a, b] = [(); 2].map(|()| literal(kind, &value(kind, self.random)));
        let (not, operator) =
            (self.pick(&["", "", "NOT "]), self.pick(&["=", "=", "<>", "<", "<=", ">", ">="]));
        match (self.random.random_range(0..12), kind) {
            (0, Kind::Mixed) => format!("{column} * 2 IS {not}NULL"),
            (0, _) => format!("{column} IS {not}NULL"),
            (1, _) => format!("{column} {not}IN ({a}, {b}{})", self.pick(&["", "", "", ", NULL"])),
            (2, _) => format!("{column} {not}BETWEEN {a} AND {b}"),
            (3, _) => format!("{a} {operator} {column}"),
            (4, _) => format!("coalesce({column}, {b}) {operator} {a}"),
            (5, _) => format!("{column} IS {not}DISTINCT FROM {a}"),
            (6 | 7, Kind::Text) => {
                let pattern = self.pick(&["a%", "%e", "_pple", "%É%", "%", "", "a_b", "__", "$%", "%.%"]);
                format!("{column} {not}{} '{pattern}'", self.pick(&["LIKE", "LIKE", "ILIKE"]))
            }
            (6, Kind::Integer) => format!("{column} {} {operator} 2.5", self.pick(&["", "/ 2", "+ 1"])),
            (6, Kind::Double | Kind::Decimal) => {
                format!("{column} {operator} {}", self.pick(&["1", "0", "1.125"]))
            }
            (6, Kind::Time) => format!("{column} {operator} DATE '2024-02-10'"),
            (6 | 7, Kind::Instant) => {
                format!("{column} {operator} {}'2024-04-01'", self.pick(&["", "DATE "]))
            }
            _ => format!("{column} {operator} {a}"),
        }
    }

    fn aggregate(&mut self, from: &From) -> String {
        let (column, kind) = self.operand(from);
        let is_number = |kind: Kind| {
            matches!(kind, Kind::Serial | Kind::Integer | Kind::Double | Kind::Decimal | Kind::Mixed)
        };
        let (other, other_kind) = self.operand(from);
        let call = match self.random.random_range(0..12) {
            0 | 1 => "count(*)".to_owned(),
            2 => format!("count({})", self.value(from, true).0),
            3 => format!("count(DISTINCT {})", self.value(from, true).0),
            4 if is_number(kind) && is_number(other_kind) => {
                format!("sum({column} {} {other})", self.pick(&["*", "-"]))
            }
            5..=9 if is_number(kind) => format!("{}({column})", self.pick(&["sum", "sum", "avg"])),
            _ => format!("{}({column})", self.pick(&["min", "max"])),
        };
        let call =
            if self.chance(0.1) { format!("{call} FILTER ({})", self.predicate(from, 0)) } else { call };
        // Two ways to the same mean may differ in the last digit, which could change an order.
        if call.starts_with("avg") { format!("round({call}, 9)") } else { call }
    }
}

/// The first column that holds a table's key or a reference to it, or nothing.
fn key(from: &From, table: &str) -> String {
    let is_it = |column: &&String| {
        column.ends_with(&format!(".{table}")) || column.ends_with(&format!(".my_{table}"))
    };
    from.columns.iter().map(|(column, _)| column).find(is_it).cloned().unwrap_or_default()
}
