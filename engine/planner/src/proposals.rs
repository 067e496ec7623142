//! What a dataset might declare, by the names and values of its columns.

use itertools::Itertools;
use quern_core::names::quote_identifier;
use quern_plan::{ColumnId, Expr, Literal, Schema, Sign};

use crate::language::Part;
use crate::outline::Outline;
use crate::{Languages, Weights};

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// Its place in the schema.
    pub table: usize,
    pub proposed: Proposed,
    pub evidence: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Proposed {
    Label(Vec<String>),
    Date(String),
    /// It is named for what it computes, since only its owner knows whether that is revenue.
    Metric {
        name: String,
        sql: String,
    },
}

/// A price times a quantity, on each row of the quantity's table.
pub(crate) struct Product {
    pub price: ColumnId,
    pub quantity: ColumnId,
    /// A fraction that is taken off.
    discount: Option<ColumnId>,
}

/// Leaves out what is declared, and what only one column could be.
pub fn proposals(schema: &Schema, languages: &Languages) -> Vec<Proposal> {
    let weights = Weights::unfitted();
    let outline = Outline::new(schema, languages, &weights);
    let tables = outline.all_tables().filter(|table| !outline.is_role(*table));
    let declarations = tables.flat_map(|table| [label(&outline, table), date(&outline, table)]).flatten();
    let is_new = |product: &&Product| {
        let reads_all =
            |columns: Vec<ColumnId>| columns.into_iter().sorted().dedup().eq(product.columns().sorted());
        !schema.metrics.iter().filter_map(|metric| metric.columns(schema)).any(reads_all)
    };
    let products = products(&outline);
    declarations
        .chain(products.iter().filter(is_new).map(|product| product.proposal(&outline, &products)))
        .collect()
}

fn label(outline: &Outline, table: usize) -> Option<Proposal> {
    let (known, label) = (&outline.schema.tables[table], outline.label(table));
    let distinct = label.iter().map(|id| outline.schema.column(*id).distinct_count()).max()?;
    let evidence = format!("{distinct} distinct values in {} sampled rows", known.rows);
    let proposed = Proposed::Label(label.iter().map(|id| outline.schema.column(*id).name()).collect());
    (known.label.is_empty() && !label.iter().all(|id| outline.is_key(*id))).then_some(Proposal {
        table,
        proposed,
        evidence,
    })
}

/// Of several dates, none is proposed for its place alone.
fn date(outline: &Outline, table: usize) -> Option<Proposal> {
    let date = outline.own_date(table).filter(|_| outline.schema.tables[table].date.is_none())?;
    let evidence = match outline.dates(table).len() {
        1 => "the only date that is not of birth or of bookkeeping".to_owned(),
        count if outline.is_named_after_its_table(date) => {
            format!("of {count} dates, the one that is named for the table")
        }
        _ => return None,
    };
    Some(Proposal { table, proposed: Proposed::Date(outline.schema.column(date).name()), evidence })
}

/// The price is the row's own, or else that of a row that it refers to.
pub(crate) fn products(outline: &Outline) -> Vec<Product> {
    let called = |table, part| {
        let is_called = move |id: &ColumnId| outline.is_quantity(*id) && outline.has_part(*id, part);
        outline.schema.columns_of(table).filter(is_called)
    };
    let mut products = Vec::new();
    for table in outline.all_tables().filter(|table| !outline.is_role(*table)) {
        let Some(quantity) = outline.units_column(table) else { continue };
        let is_each = |id: &ColumnId| !outline.has_part(*id, Part::Count);
        let mut prices = called(table, Part::Price).filter(is_each).collect_vec();
        if prices.is_empty() {
            let parents =
                outline.all_tables().filter(|it| outline.refers(table, *it) && !outline.is_role(*it));
            prices.extend(parents.flat_map(|parent| called(parent, Part::Price)).filter(is_each));
        }
        let is_fraction = |id: &ColumnId| {
            outline
                .schema
                .column(*id)
                .range
                .is_some_and(|(least, most)| least >= 0.0 && 0.0 < most && most < 1.0)
        };
        let discounts =
            called(table, Part::Discount).filter(is_fraction).map(Some).chain([None]).collect_vec();
        let each = prices.into_iter().cartesian_product(discounts);
        products.extend(each.map(|(price, discount)| Product { price, quantity, discount }));
    }
    products
}

impl Product {
    fn columns(&self) -> impl Iterator<Item = ColumnId> {
        [self.price, self.quantity].into_iter().chain(self.discount)
    }

    pub(crate) fn expr(&self, outline: &Outline) -> Expr {
        let gross = outline.expr(self.price).combined(Sign::Times, outline.expr(self.quantity));
        let kept = |discount| Expr::from(Literal(1.into())).combined(Sign::Minus, outline.expr(discount));
        self.discount.map(kept).into_iter().fold(gross, |gross, kept| gross.combined(Sign::Times, kept))
    }

    fn proposal(&self, outline: &Outline, all: &[Self]) -> Proposal {
        let (schema, table) = (outline.schema, self.quantity.table);
        let words = |id: ColumnId| outline.words(id).join(" ");
        let sql = |id: ColumnId| {
            let is_plain = |part: &str| {
                !part.starts_with(char::is_numeric)
                    && part.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            };
            let parts =
                schema.tables[id.table].name.parts().chain(schema.column(id).path.iter().map(String::as_str));
            parts.map(|part| if is_plain(part) { part.to_owned() } else { quote_identifier(part) }).join(".")
        };
        let is_shared = all.iter().any(|other| other.quantity.table != table);
        let owner = if is_shared { outline.table_words(table).join(" ") + " " } else { String::new() };
        let less = self.discount.map(|id| format!(" less {}", words(id))).unwrap_or_default();
        let kept = self.discount.map(|id| format!(" * (1 - {})", sql(id))).unwrap_or_default();
        let ranges = self.columns().filter_map(|id| {
            let (least, most) = schema.column(id).range?;
            Some(format!("{} runs from {} to {}", schema.column(id).name(), least as f32, most as f32))
        });
        Proposal {
            table,
            proposed: Proposed::Metric {
                name: format!("{owner}{} times {}{less}", words(self.price), words(self.quantity)),
                sql: format!("sum({} * {}{kept})", sql(self.price), sql(self.quantity)),
            },
            evidence: { ranges }.join(", "),
        }
    }
}
