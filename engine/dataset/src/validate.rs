//! Holds a dataset's declarations against the live stores, for `quern check`.

use quern_config::datasets::{ColumnSettings, Definition, LinkSettings, TableSettings};
use quern_config::dbt::{Note, TableNotes};
use quern_config::references::Names;
use quern_config::views::VIEWS;
use quern_config::{Problem, Settings};
use quern_core::{ColumnRef, Error, ErrorCode, Request, Result, TableRef};
use quern_host::Kind;

use crate::dataset::blocking;
use crate::linking::{key_column, one_table};
use crate::path::split_name;
use crate::{Dataset, Table};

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
            Err(error) => match self.link_from_dbt(at).filter(|_| error.code == ErrorCode::UnknownTable) {
                Some(link) => self.not_carried_over(&link, self.problem(at, error)),
                None => self.found.errors.push(self.problem(at, error)),
            },
        }
        None
    }

    /// A dbt project may test models that are not built, and sources in other databases.
    fn link_from_dbt(&self, at: &[&str]) -> Option<String> {
        let ["links", index, ..] = at else { return None };
        self.settings.imported_from(&["datasets", self.dataset, "links", index])?;
        let link = self.settings.datasets.get(self.dataset)?.links.get(index.parse::<usize>().ok()?)?;
        Some(format!("the link from `{}` to `{}`", link.from.join(", "), link.to.join(", ")))
    }

    fn not_carried_over(&mut self, what: &str, cause: Problem) {
        let message = format!("{what} is not carried over from dbt: {}", cause.message);
        self.found.warnings.push(Problem { message, ..cause });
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
        let columns = self.settings().columns.iter().filter(|(name, _)| is_reachable(name));
        let (of_views, of_stores): (Vec<_>, Vec<_>) =
            columns.partition(|(name, _)| self.settings().is_views(&split_name(name)[0]));
        for (name, declared) in of_stores {
            if stored.validate_column(name, declared, &mut validator).await.is_some() {
                sound.columns.insert(name.clone(), declared.clone());
            }
        }
        sound.hide.clear();
        for (name, declared) in of_views.iter().copied() {
            // A view may read the declared columns of any table but itself.
            let view_of = |name: &str| split_name(name).get(1).map(|view| view.to_lowercase());
            let others = of_views.iter().filter(|(other, _)| view_of(other) != view_of(name));
            let mut beneath = sound.clone();
            beneath.columns.extend(others.map(|(other, declared)| ((*other).clone(), (*declared).clone())));
            if self.amended(beneath).validate_column(name, declared, &mut validator).await.is_some() {
                sound.columns.insert(name.clone(), declared.clone());
            }
        }
        // So is each mistaken entry of `hide`, which would close the dataset.
        for (index, name) in self.settings().hide.iter().enumerate().filter(|(_, name)| is_reachable(name)) {
            // Loading has refused it.
            if self.settings().is_views(&split_name(name)[0]) {
                continue;
            }
            let verdict =
                self.hiding.mistake_in_entry(index).await.and_then(|mistake| mistake.map_or(Ok(()), Err));
            sound.hide.extend(validator.keep(&["hide", &index.to_string()], verdict).map(|()| name.clone()));
        }
        let shown = self.amended(sound.clone());
        sound.hide.clear();
        let unhidden = self.amended(sound);

        for name in
            self.settings().views.keys().filter(|name| self.settings().mistake_in_view(name).is_none())
        {
            validator.keep(&["views", name, "sql"], shown.validate_view(name).await);
        }
        for (name, table) in self.settings().tables.iter().filter(|(name, _)| is_reachable(name)) {
            validator.keep(&["tables", name], unhidden.validate_table_name(name).await);
            if let (Some(measures), Ok(table)) = (&table.measures, shown.resolve(&split_name(name)).await) {
                validator.keep(&["tables", name, "measures", "name"], table.require_column(&measures.name));
                validator.keep(&["tables", name, "measures", "value"], table.require_column(&measures.value));
            }
            unhidden.validate_label_and_date(name, table, &mut validator).await;
            if let Some(sql) = &table.exclude_from_averages {
                let (at, home) =
                    (["tables", name, "exclude_from_averages"], shown.resolve(&split_name(name)).await);
                let names = Names::of(sql).map(Names::all_columns);
                shown.validate_names(names, home.as_deref().ok(), &at, &mut validator).await;
            }
        }
        for (name, notes) in self.settings().notes.iter().filter(|(name, _)| is_reachable(name)) {
            unhidden.validate_notes(name, notes, &mut validator).await;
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
                shown.validate_definition(section, name, definition, &mut validator).await;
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

    async fn validate_notes(&self, name: &str, notes: &TableNotes, validator: &mut Validator<'_>) {
        let mut leave_out = |name: &str, note: &Note, error| {
            let cause = Problem::from_error(note.position.clone(), error);
            validator.not_carried_over(&format!("what is said of `{name}`"), cause);
        };
        let table = match self.resolve(&split_name(name)).await {
            Ok(table) => table,
            Err(error) => return leave_out(name, &notes.about, error),
        };
        let date = notes.date.iter().map(|date| (date, &notes.about));
        for (column, note) in notes.columns.iter().chain(date) {
            if let Err(error) = table.require_column(column) {
                leave_out(&format!("{name}.{column}"), note, error);
            }
        }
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

    /// Whoever runs the check may be told of what is hidden.
    async fn validate_view(&self, name: &str) -> Result<()> {
        let Some(view) = self.view(&TableRef::new(VIEWS, name)) else { return Ok(()) };
        self.view_runner()?.describe(&view).await.map(drop).map_err(|error| {
            let is_unknown = [ErrorCode::UnknownTable, ErrorCode::UnknownColumn].contains(&error.code);
            match self.hidden().iter().find(|part| is_unknown && part.is_named_in(&view.sql)) {
                Some(part) => {
                    error.with_hint(format!("a view cannot read `{}`, which is under `hide`", part.entry))
                }
                None => error,
            }
        })
    }

    async fn validate_label_and_date(
        &self,
        name: &str,
        declared: &TableSettings,
        validator: &mut Validator<'_>,
    ) {
        let Ok(table) = self.resolve(&split_name(name)).await else { return };
        for column in declared.label.iter() {
            validator.keep(&["tables", name, "label"], table.field(&split_name(column)));
        }
        if let Some(date) = &declared.date {
            validator
                .keep(&["tables", name, "date"], self.require_dates(&table, date, validator.request).await);
        }
    }

    /// The metrics that a metric names were judged as the settings were loaded.
    async fn validate_definition(
        &self,
        section: &str,
        name: &str,
        definition: &Definition,
        validator: &mut Validator<'_>,
    ) -> Option<()> {
        let mut home = None;
        if let Some(table) = &definition.table {
            validator.keep(&[section, name, "table"], self.validate_table_name(table).await)?;
            home = self.resolve(&split_name(table)).await.ok();
        }
        if let Some(date) = &definition.date {
            validator.keep(
                &[section, name, "date"],
                self.require_dating(date, home.as_deref(), validator.request).await,
            );
        }
        let names = Names::of(&definition.sql)
            .map(|it| if section == "terms" { it.all_columns() } else { it.columns });
        self.validate_names(names, home.as_deref(), &[section, name, "sql"], validator).await;
        Some(())
    }

    async fn validate_names(
        &self,
        names: Result<Vec<Vec<String>>>,
        home: Option<&Table>,
        at: &[&str],
        validator: &mut Validator<'_>,
    ) {
        for parts in validator.keep(at, names).unwrap_or_default() {
            validator.keep(at, self.require_named(&parts, home).await);
        }
    }
}
