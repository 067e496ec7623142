//! Reads `tools.yaml` and its includes into one validated [`Settings`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::sources::DeclaredSources;
use crate::yaml::{self, Content, Entry, Node};
use crate::{Environment, Findings, Position, Problem, Problems, Project, Settings, SourceFormat};

/// Sections whose entries may come from several files.
const NAMED_SECTIONS: &[&str] = &["sources", "datasets", "tools", "toolsets", "plugins", "catalogs"];

impl Settings {
    pub fn load(project: &Project, formats: &[SourceFormat]) -> Result<Self, Problems> {
        strictly(Self::load_leniently(project, formats))
    }

    /// Reads `text` as if it were the project's main file.
    pub fn from_text(project: &Project, text: &str, formats: &[SourceFormat]) -> Result<Self, Problems> {
        strictly(Self::read_leniently(project, text, formats))
    }

    /// Every mistake, beside the settings that were right, so that those can still be tried.
    pub fn load_leniently(project: &Project, formats: &[SourceFormat]) -> (Option<Self>, Vec<Problem>) {
        let file = project.config_file();
        if !file.exists() {
            let problem =
                Problem::new(Position::of_file(file.display().to_string()), "this file does not exist");
            let hint = "name the project with --project, or make one with `quern init DIR`";
            return (None, vec![problem.with_hint(hint)]);
        }
        match yaml::read_text(file, &project.display(file)) {
            Ok(text) => Self::read_leniently(project, &text, formats),
            Err(problem) => (None, vec![problem]),
        }
    }

    fn read_leniently(
        project: &Project,
        text: &str,
        formats: &[SourceFormat],
    ) -> (Option<Self>, Vec<Problem>) {
        let mut reader = Reader::new(project);
        reader.read(project.config_file(), text);
        let Reader { mut root, mut findings, environment, files, includes, .. } = reader;
        crate::tools::adapt_merged(&mut root, formats, &mut findings);
        let root = Arc::new(root);
        findings.written = Some(Arc::clone(&root));

        let schema = Self::json_schema(formats);
        let Some(mut settings) = yaml::decode_leniently::<Self>(&root, &schema, &mut findings.errors) else {
            return (None, findings.errors);
        };
        settings.project = project.clone();
        settings.environment = environment;
        settings.files = files;
        settings.include.0 = includes;
        settings.written = Some(root);
        settings.validate(formats, &mut findings);
        crate::implied::add(&mut settings, &mut findings);
        settings.warnings = findings.warnings;
        (Some(settings), findings.errors)
    }

    fn validate(&self, formats: &[SourceFormat], findings: &mut Findings) {
        let written = |section| self.written.as_ref().and_then(|root| root.get(section));
        let names = written("sources").into_iter().flat_map(Node::entries).map(|entry| entry.key.as_str());
        let names = names.chain(self.observation_sources()).collect();
        let sources = DeclaredSources { formats, entries: &self.sources, names };
        sources.validate(findings);
        for (name, dataset) in &self.datasets {
            dataset.validate(name, &sources, findings);
        }
        for (name, tool) in &self.tools {
            tool.validate(name, written("tools").and_then(|tools| tools.get(name)), &sources, findings);
        }
        let datasets: Vec<&str> = self.datasets.keys().map(String::as_str).collect();
        for (name, plugin) in &self.plugins {
            plugin.grants.validate(name, &self.project, &datasets, findings);
        }
        for (name, catalog) in &self.catalogs {
            catalog.validate(name, findings);
        }
        if let Some(auth) = &self.auth {
            auth.validate(&datasets, &Vec::from_iter(self.catalogs.keys().map(String::as_str)), findings);
        }
        self.store.validate(findings);
    }
}

fn strictly(read: (Option<Settings>, Vec<Problem>)) -> Result<Settings, Problems> {
    match read {
        (Some(settings), errors) if errors.is_empty() => Ok(settings),
        (_, errors) => Err(errors.into()),
    }
}

struct Reader<'a> {
    project: &'a Project,
    environment: Environment,
    root: Node,
    files: Vec<PathBuf>,
    includes: Vec<String>,
    findings: Findings,
}

impl<'a> Reader<'a> {
    fn new(project: &'a Project) -> Self {
        let mut findings = Findings::default();
        let environment = Environment::load(project).unwrap_or_else(|problem| {
            findings.errors.push(problem);
            Environment::default()
        });
        let root = Node::map(Position::of_file(project.display(project.config_file())));
        Self { project, environment, root, files: Vec::new(), includes: Vec::new(), findings }
    }

    fn read(&mut self, file: &Path, text: &str) {
        self.files.push(file.to_owned());
        let name = self.project.display(file);
        let environment = |name: &str| self.environment.get(name);
        let documents = match yaml::parse_with(text, &name, &environment, &mut self.findings.errors) {
            Ok(documents) => documents,
            Err(problem) => return self.findings.errors.push(problem),
        };
        // An editor that truncates before it writes must not be able to unload every source.
        if documents.is_empty() && (self.files.len() == 1 || text.trim().is_empty()) {
            let problem = Problem::new(Position::at_line(name, 1), "this file holds no settings");
            self.findings
                .errors
                .push(problem.with_hint("write its settings, or `sources: {}` to declare nothing"));
        }
        for mut document in documents {
            if !matches!(document.content, Content::Map(_)) {
                let problem =
                    Problem::new(document.position, "expected keys such as `sources` and `datasets`");
                self.findings.errors.push(problem.with_hint("start the file with `sources:`"));
                continue;
            }
            crate::tools::adapt_document(&mut document, &mut self.findings);
            let include = document.remove("include");
            if let Content::Map(sections) = document.content {
                sections.into_iter().for_each(|section| self.merge(section));
            }
            if let Some(include) = include {
                self.include_all(&include);
            }
        }
    }

    fn include_all(&mut self, include: &Node) {
        let patterns = match &include.content {
            Content::List(items) => items.as_slice(),
            _ => std::slice::from_ref(include),
        };
        for pattern in patterns.iter().filter(|pattern| !pattern.is_null()) {
            if let Err(problem) = self.include(pattern) {
                self.findings.errors.push(problem);
            }
        }
    }

    fn include(&mut self, node: &Node) -> Result<(), Problem> {
        let here = |message: String| Problem::new(node.position.clone(), message);
        let pattern = node.text().ok_or_else(|| here("`include` takes file names or globs".to_owned()))?;
        self.includes.push(pattern.to_owned());
        // Editors leave hidden lock and swap files beside the ones that they have open.
        let options = glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
        let found = glob::glob_with(&self.project.resolve_glob(pattern), options)
            .map_err(|error| here(format!("`{pattern}` is not a glob: {}", error.msg)))?
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| here(format!("`{pattern}` cannot be listed: {error}")))?;
        if found.is_empty() && !pattern.contains(['*', '?', '[']) {
            let problem = here(format!("the included file `{pattern}` does not exist"));
            return Err(problem.with_hint("paths start at the project folder"));
        }
        for file in found {
            if file.is_dir() || self.has_read(&file) {
                continue;
            }
            match yaml::read_text(&file, &self.project.display(&file)) {
                Ok(text) => self.read(&file, &text),
                Err(problem) => self.findings.errors.push(problem),
            }
        }
        Ok(())
    }

    fn has_read(&self, file: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.files.iter().any(|read| real(read) == real(file))
    }

    fn merge(&mut self, section: Entry) {
        if section.value.is_null() {
            return;
        }
        let errors = &mut self.findings.errors;
        let Some(earlier) = self.root.entries_mut().iter_mut().find(|entry| entry.key == section.key) else {
            return self.root.push(section);
        };
        let both_maps =
            matches!((&earlier.value.content, &section.value.content), (Content::Map(_), Content::Map(_)));
        if !(both_maps && NAMED_SECTIONS.contains(&section.key.as_str())) {
            if !earlier.value.same_content(&section.value) {
                errors.push(defined_twice(earlier, &section));
            }
            return;
        }
        for entry in section.value.entries() {
            match earlier.value.entries().iter().find(|first| first.key == entry.key) {
                None => earlier.value.push(entry.clone()),
                Some(first) if section.key == "sources" && first.value.same_content(&entry.value) => {}
                Some(first) => errors.push(defined_twice(first, entry)),
            }
        }
    }
}

fn defined_twice(first: &Entry, second: &Entry) -> Problem {
    let message = format!("`{}` is already defined at {}", second.key, first.position);
    Problem::new(second.position.clone(), message).with_hint("rename or remove one of the two")
}
