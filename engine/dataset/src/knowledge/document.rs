//! One Markdown document: its front matter and its sections.

use quern_config::{Position, Problem, Problems, yaml};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Hidden;

/// A longer section is split between paragraphs, so that one hit cannot fill a prompt.
const LONGEST_SECTION: usize = 2_000;

/// What a document is for, which its place under `kb/` decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// `kb/AGENT.md`.
    Agent,
    Architecture,
    /// `kb/domain`, and any place that is not one of the others.
    Domain,
    Evaluation,
    Corrections,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub path: String,
    pub layer: Layer,
    pub title: String,
    /// Without the front matter.
    pub text: String,
    pub sections: Vec<Section>,
    /// Empty means every dataset.
    pub datasets: Vec<String>,
    pub pinned: bool,
    pub draft: bool,
    pub tests: Vec<DocumentTest>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    /// The document's title, then the section's own heading.
    pub title: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DocumentTest {
    /// A question for which the document must be retrieved.
    pub question: String,
    /// Words that an answer drawn from the document must hold.
    #[serde(default)]
    pub expect: Vec<String>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct FrontMatter {
    title: Option<String>,
    datasets: Vec<String>,
    pinned: bool,
    draft: bool,
    tests: Vec<DocumentTest>,
}

impl Document {
    /// `path` starts at the project folder.
    pub fn parse(path: &str, text: &str) -> Result<Self, Problems> {
        let text = text.replace("\r\n", "\n");
        let (front, body) = split_front_matter(path, &text)?;
        let parts = split_at_headings(body);
        let file_name = path.rsplit('/').next().unwrap_or(path);
        let first_heading = parts.iter().find_map(|(heading, _)| *heading);
        let title = front
            .title
            .unwrap_or_else(|| first_heading.unwrap_or(file_name.trim_end_matches(".md")).to_owned());
        let mut sections = Vec::new();
        for (heading, text) in parts {
            let title = heading
                .filter(|heading| *heading != title)
                .map_or(title.clone(), |heading| format!("{title}: {heading}"));
            sections.extend(pieces(&text).into_iter().map(|text| Section { title: title.clone(), text }));
        }
        Ok(Self {
            path: path.to_owned(),
            layer: layer_of(path),
            title,
            text: body.trim().to_owned(),
            sections,
            datasets: front.datasets,
            pinned: front.pinned,
            draft: front.draft,
            tests: front.tests,
        })
    }

    /// The document without the sections that name what is hidden; nothing if they all do.
    pub fn without(&self, hidden: &[Hidden]) -> Option<Self> {
        let mut shown = self.clone();
        shown.sections.retain(|section| !self.names_any(section, hidden));
        if shown.sections.len() == self.sections.len() {
            return Some(shown);
        }
        let headed = shown.sections.iter().map(|section| format!("## {}\n{}", section.title, section.text));
        shown.text = headed.collect::<Vec<_>>().join("\n\n");
        (!shown.sections.is_empty()).then_some(shown)
    }

    pub(super) fn names_any(&self, section: &Section, hidden: &[Hidden]) -> bool {
        hidden.iter().any(|part| part.is_named_in(&[&*self.path, &section.title, &section.text].join("\n")))
    }

    pub fn is_about(&self, dataset: &str) -> bool {
        self.datasets.is_empty() || self.datasets.iter().any(|name| name == dataset)
    }
}

fn layer_of(path: &str) -> Layer {
    match path.split('/').nth(1).unwrap_or_default().to_lowercase().as_str() {
        "agent.md" => Layer::Agent,
        "architecture" => Layer::Architecture,
        "evaluation" => Layer::Evaluation,
        "corrections" => Layer::Corrections,
        _ => Layer::Domain,
    }
}

fn split_front_matter<'a>(path: &str, text: &'a str) -> Result<(FrontMatter, &'a str), Problems> {
    let mut lines = text.split_inclusive('\n');
    let Some(opening) = lines.next().filter(|line| line.trim_end() == "---") else {
        return Ok((FrontMatter::default(), text));
    };
    let mut end = opening.len();
    for line in lines {
        if line.trim_end() == "---" {
            // With the opening line kept, YAML's line numbers are the file's.
            let is_blank = text[opening.len()..end].trim().is_empty();
            let front = if is_blank { FrontMatter::default() } else { yaml::from_text(&text[..end], path)? };
            return Ok((front, &text[end + line.len()..]));
        }
        end += line.len();
    }
    let problem = Problem::new(Position::at_line(path, 1), "the front matter that starts here never ends");
    Err(problem.with_hint("end it with a line that holds only `---`").into())
}

fn split_at_headings(body: &str) -> Vec<(Option<&str>, String)> {
    let mut parts = vec![(None, String::new())];
    let mut in_code = false;
    for line in body.lines() {
        in_code ^= line.trim_start().starts_with("```");
        let heading = line.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
        match (heading, parts.last_mut()) {
            (Some(heading), _) if !in_code => parts.push((Some(heading.trim()), String::new())),
            (_, Some((_, text))) => text.extend([line, "\n"]),
            (_, None) => {}
        }
    }
    parts
}

fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let paragraphs = text.split_inclusive("\n\n").flat_map(|paragraph| match paragraph.len() {
        ..=LONGEST_SECTION => vec![paragraph],
        _ => paragraph.split_inclusive('\n').collect(),
    });
    for paragraph in paragraphs {
        match pieces.last_mut() {
            Some(piece) if piece.len() + paragraph.len() <= LONGEST_SECTION => piece.push_str(paragraph),
            _ => pieces.push(paragraph.to_owned()),
        }
    }
    pieces.iter().map(|piece| piece.trim().to_owned()).filter(|piece| !piece.is_empty()).collect()
}
