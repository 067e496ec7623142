//! Holds a dataset's declarations against the live stores, for `quern check`.

use quern_config::datasets::{ColumnSettings, LinkSettings};
use quern_config::{Problem, Settings};
use quern_core::{ColumnRef, Error, ErrorCode, Request, Result};
use quern_host::Kind;

use crate::dataset::blocking;
use crate::linking::{key_column, one_table};
use crate::path::{join_name, split_name};
use crate::{Dataset, definitions};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Validation {
    pub errors: Vec<Problem>,
    /// Declarations that are well formed, but that the data does not bear out.
    pub warnings: Vec<Problem>,
}

struct Validator<'a> {
    settings: &'a Settings,
    dataset: &'a str,
    request: &'a Request,
    found: Validation,
}

impl Validator<'_> {
    fn problem(&self, at: &[&str], error: Error) -> Problem {
        Problem::from_error(self.settings.position(&[&["datasets", self.dataset], at].concat()), error)
    }

    /// A store that is down is reported once, with its source, and not again for each declaration.
    fn keep<T>(&mut self, at: &[&str], outcome: Result<T>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(error) if error.code == ErrorCode::SourceUnavailable => {}
            Err(error) => self.found.errors.push(self.problem(at, error)),
        }
        None
    }

    fn warn(&mut self, at: &[&str], message: String, hint: String) {
        let warning = Error::new(ErrorCode::InvalidConfig, message).with_hint(hint);
        self.found.warnings.push(self.problem(at, warning));
    }
}

impl Dataset {
    /// Every mistake at once, each at its place in `settings`. Only the tables that are named are read.
    pub async fn validate(&self, settings: &Settings, request: &Request) -> Validation {
        let mut validator =
            Validator { settings, dataset: self.name(), request, found: Validation::default() };
        let mut stored = self.settings().clone();
        stored.hide.clear();
        stored.columns.clear();
        let stored = self.amended(stored);
        let unreachable = stored.unreachable_sources().await;
        let is_reachable = |name: &str| !unreachable.contains(&split_name(name)[0].to_lowercase());

        // Each mistaken column is left out below, so that it is not reported again by every link to its table.
        let mut sound = self.settings().clone();
        sound.columns.clear();
        for (name, declared) in self.settings().columns.iter().filter(|(name, _)| is_reachable(name)) {
            if stored.validate_column(name, declared, &mut validator).await.is_some() {
                sound.columns.insert(name.clone(), declared.clone());
            }
        }
        // So is each mistaken entry of `hide`, which would close the dataset.
        sound.hide.clear();
        for (index, name) in self.settings().hide.iter().enumerate().filter(|(_, name)| is_reachable(name)) {
            let verdict =
                self.hiding.mistake_in_entry(index).await.and_then(|mistake| mistake.map_or(Ok(()), Err));
            sound.hide.extend(validator.keep(&["hide", &index.to_string()], verdict).map(|()| name.clone()));
        }
        let shown = self.amended(sound.clone());
        sound.hide.clear();
        let unhidden = self.amended(sound);

        for (name, table) in self.settings().tables.iter().filter(|(name, _)| is_reachable(name)) {
            validator.keep(&["tables", name], unhidden.validate_table_name(name).await);
            if let (Some(measures), Ok(table)) = (&table.measures, shown.resolve(&split_name(name)).await) {
                validator.keep(&["tables", name, "measures", "name"], table.require_column(&measures.name));
                validator.keep(&["tables", name, "measures", "value"], table.require_column(&measures.value));
            }
            if let Some(sql) = &table.exclude_from_averages {
                shown.validate_sql(sql, &["tables", name, "exclude_from_averages"], &mut validator).await;
            }
        }
        for (name, declared) in &shown.settings().columns {
            unhidden.validate_against_rows(name, declared, &mut validator).await;
        }
        for (index, link) in self.written_settings().links.iter().enumerate() {
            let reachable = link.from.iter().chain(link.to.iter()).all(|name| is_reachable(name));
            shown.validate_link(link, reachable, &index.to_string(), &mut validator).await;
        }
        let written = self.written_settings();
        for (section, definitions) in [("metrics", &written.metrics), ("terms", &written.terms)] {
            for (name, definition) in definitions {
                shown.validate_sql(&definition.sql, &[section, name, "sql"], &mut validator).await;
            }
        }
        validator.found
    }

    async fn unreachable_sources(&self) -> Vec<String> {
        self.tables().await;
        let mut unreachable = Vec::new();
        for (name, source) in &self.sources {
            if source.tables_unless_down().await.is_err() {
                unreachable.push(name.to_lowercase());
            }
        }
        unreachable
    }

    async fn validate_column(
        &self,
        name: &str,
        declared: &ColumnSettings,
        validator: &mut Validator<'_>,
    ) -> Option<()> {
        let at = ["columns", name];
        let (table, _) = validator.keep(&at, self.table_in(name).await)?;
        let mut alone = self.settings().clone();
        alone.columns.insert(name.to_owned(), declared.clone());
        let applied = validator.keep(&at, self.amended(alone).declared(&table.name).await)?;
        validator.keep(&at, applied.mistakes.first().map_or(Ok(()), |(_, error)| Err(error.clone())))
    }

    async fn validate_against_rows(
        &self,
        name: &str,
        declared: &ColumnSettings,
        validator: &mut Validator<'_>,
    ) -> Option<()> {
        let at = ["columns", name];
        let (table, path) = self.table_in(name).await.ok()?;
        if let Some(unit_column) = &declared.unit_column {
            validator.keep(&["columns", name, "unit_column"], table.require_column(unit_column));
        }
        if let Some(unit) = declared.unit.clone() {
            let (plugins, asked) = (self.plugins().clone(), unit.clone());
            if let Ok(Ok(None)) = blocking(move || plugins.dimension(&asked)).await {
                let hint = "values in it are labelled, but never converted; define it under `plugins.units`";
                let message = format!("no converter knows the unit `{unit}`");
                validator.warn(&["columns", name, "unit"], message, hint.into());
            }
        }
        let column = table.column(&path.join(".")).filter(|column| column.derivation.is_some())?;
        let profile = validator.keep(&at, self.profile(&table, validator.request).await)?;
        if profile.sampled_rows > 0 && profile.column(&column.name)?.nulls == profile.sampled_rows {
            let message = format!("`{name}` has no value in any of {} sampled rows", profile.sampled_rows);
            validator.warn(&at, message, "compare its `extract` or `type` with the stored text".to_owned());
        }
        Some(())
    }

    /// Unlike SQL, a declaration names its source.
    async fn validate_table_name(&self, name: &str) -> Result<()> {
        let parts = split_name(name);
        let table = self.resolve(&parts).await?;
        if parts.len() == 1 || self.introspection(&parts[0]).is_err() {
            return Err(Error::new(ErrorCode::InvalidConfig, format!("`{name}` is not a table's full name"))
                .with_hint(format!("write `{}`", table.name)));
        }
        Ok(())
    }

    async fn validate_link(
        &self,
        link: &LinkSettings,
        reachable: bool,
        index: &str,
        validator: &mut Validator<'_>,
    ) -> Option<()> {
        let (plugins, chain) = (self.plugins().clone(), link.normalize.0.clone());
        let checked =
            blocking(move || chain.iter().try_for_each(|using| plugins.validate(using, Kind::Normalizer)));
        let normalizers =
            validator.keep(&["links", index, "normalize"], checked.await.and_then(|outcome| outcome));
        reachable.then_some(())?;
        let from = validator.keep(&["links", index, "from"], self.link_end(&link.from).await);
        let to = validator.keep(&["links", index, "to"], self.link_end(&link.to).await);
        let ((), from, to) = (normalizers?, from?, to?);
        let ([from], [to]) = (from.as_slice(), to.as_slice()) else { return None };

        let at = ["links", index];
        let declared = self.measure_declared(from, to, &link.normalize, validator.request).await;
        let declared = validator.keep(&at, declared)?;
        if declared.collisions > 0 {
            let message =
                format!("normalising merges {} distinct keys of {to} with others", declared.collisions);
            validator.warn(&at, message, "use a normaliser that keeps them apart".to_owned());
        }
        if declared.keys > 0 && declared.share() < validator.settings.checks.min_join_match {
            let best = self.measure_join(from, to, validator.request).await.ok()?.best;
            let message =
                format!("only {} of {} keys of {from} are in {to}", declared.matched, declared.keys);
            let hint = if best.matched > declared.matched {
                format!("with `normalize: [{}]`, {} are", best.normalizer_names().join(", "), best.matched)
            } else {
                "`quern profile` proposes links from the data".to_owned()
            };
            validator.warn(&at, message, hint);
        }
        Some(())
    }

    async fn link_end(&self, names: &[String]) -> Result<Vec<ColumnRef>> {
        let mut columns = Vec::new();
        for name in names {
            let (mut table, path) = self.table_in(name).await?;
            if key_column(&table, &path).is_err() {
                table = self.refresh(&table.name).await?;
            }
            columns.push(table.name.column(key_column(&table, &path)?));
        }
        one_table(columns.iter().map(|column| &column.table))?;
        Ok(columns)
    }

    async fn validate_sql(&self, sql: &str, at: &[&str], validator: &mut Validator<'_>) {
        for parts in validator.keep(at, definitions::column_names(sql)).unwrap_or_default() {
            let name = join_name(parts.iter().map(String::as_str));
            let Some((table, path)) = validator.keep(at, self.table_in(&name).await) else { continue };
            let outcome = self.resolve_column(&name).await;
            // What lies inside JSON is not known until it is read.
            if table.column(&path[0]).is_none_or(|it| it.data_type != quern_core::DataType::Json) {
                validator.keep(at, outcome);
            }
        }
    }
}
