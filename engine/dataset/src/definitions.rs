//! Holds the names in metrics, terms and tables' declarations against the tables, for `quern check`.

use quern_core::{DataType, Error, ErrorCode, Request, Result};

use crate::path::{join_name, split_name};
use crate::{Dataset, Table};

const YEARS: std::ops::RangeInclusive<f64> = 1000.0..=9999.0;

impl Dataset {
    /// Fails unless a name in an expression means a column. A bare one is looked for in `home`, if there is one.
    pub(crate) async fn require_named(&self, parts: &[String], home: Option<&Table>) -> Result<()> {
        match (parts, home) {
            (_, Some(home)) if home.field(parts).is_ok() => Ok(()),
            ([bare], Some(home)) => self.refresh(&home.name).await?.require_column(bare).map(drop),
            ([bare], None) => self.require_anywhere(bare).await,
            _ => {
                let name = join_name(parts.iter().map(String::as_str));
                let (table, path) = self.table_in(&name).await?;
                // What lies inside JSON is not known until it is read.
                if table.column(&path[0]).is_some_and(|it| it.data_type == DataType::Json) {
                    return Ok(());
                }
                self.resolve_column(&name).await.map(drop)
            }
        }
    }

    async fn require_anywhere(&self, name: &str) -> Result<()> {
        let listing = self.all_tables().await;
        let is_down = |error: &Error| error.code == ErrorCode::SourceUnavailable;
        if listing.tables.iter().any(|it| it.column(name).is_some())
            || listing.unavailable.iter().any(is_down)
        {
            return Ok(());
        }
        let error = Error::new(ErrorCode::UnknownColumn, format!("no table has a column `{name}`"));
        if self.metrics().keys().any(|metric| metric.eq_ignore_ascii_case(name)) {
            return Err(error.with_hint("only a metric can name a metric, and only outside its aggregates"));
        }
        let known = listing.tables.iter().flat_map(|table| &table.columns).map(|column| &column.name);
        Err(error.with_hint("write source.table.column").suggesting(name, known))
    }

    /// Fails unless the column that dates a metric holds dates or years.
    pub(crate) async fn require_dating(
        &self,
        name: &str,
        home: Option<&Table>,
        request: &Request,
    ) -> Result<()> {
        if let Some(home) = home.filter(|_| split_name(name).len() == 1) {
            return self.require_dates(home, name, request).await;
        }
        let (table, path) = self.table_in(name).await?;
        self.require_dates(&table, &path.join("."), request).await
    }

    /// Fails unless a column, or a dotted field, holds dates or years.
    pub(crate) async fn require_dates(&self, table: &Table, name: &str, request: &Request) -> Result<()> {
        let (name, stored) = table.field(&split_name(name))?;
        let held = table.column(&name).and_then(|it| it.collation.value_type()).unwrap_or(&stored);
        if held.is_date_like() {
            return Ok(());
        }
        let mut found = format!("is {held}");
        if held.is_numeric() {
            let profile = self.profile(table, request).await?;
            let ends = profile.column(&name).into_iter().flat_map(|it| it.min.iter().chain(&it.max));
            let mut numbers = ends.filter_map(|end| end.as_f64().or_else(|| end.as_str()?.parse().ok()));
            let Some(stray) = numbers.find(|it| !YEARS.contains(it) || it.fract() != 0.0) else {
                return Ok(());
            };
            found = format!("holds {stray}");
        }
        let column = table.name.column(name);
        Err(Error::new(
            ErrorCode::InvalidConfig,
            format!("a `date` must hold dates or years, and {column} {found}"),
        )
        .with_hint("name another column, or give this one `type: date` or `type: integer` under `columns`"))
    }
}
