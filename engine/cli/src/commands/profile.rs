//! `quern profile`.

use std::time::Duration;

use itertools::Itertools;
use quern_core::Result;
use quern_core::wording::{clipped, counted};
use quern_onboarding::{
    ColumnProfile, DatasetProfile, LinkReport, MeasuredLink, ProfileRequest, TableProfile,
};
use serde::Serialize;
use serde_json::Value as Json;

use crate::invocation::{Exit, Invocation};
use crate::terminal::{self, Progress};

/// Past this many, tables get a line each unless they are named.
const MOST_TABLES_IN_FULL: usize = 30;
const VALUES_SHOWN: usize = 3;
const LONGEST_VALUE: usize = 22;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Tables or sources to read [default: all]
    tables: Vec<String>,
    /// Add the proposed links, labels, dates and metrics to the YAML
    #[arg(long)]
    write: bool,
    /// Add the proposed column types to the YAML
    #[arg(long)]
    write_types: bool,
    /// Read the stores again, whatever is cached
    #[arg(long)]
    refresh: bool,
    /// Report what was found after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
}

#[derive(Serialize)]
struct ProfileOutput {
    #[serde(flatten)]
    profile: DatasetProfile,
    files_changed: Vec<String>,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let (quern, request) = (invocation.open().await?, invocation.request());
    let asked = ProfileRequest {
        dataset: invocation.dataset.clone(),
        tables: args.tables.clone(),
        time: Duration::from_secs(args.time.into()),
        refresh: args.refresh,
    };
    let progress = Progress::start();
    let profile = quern_onboarding::profile(&quern.asker(), &asked, &request).await?;
    drop(progress);
    let files_changed = quern_onboarding::declare(quern.project(), &profile, args.write, args.write_types)?;
    profile.links.skipped.iter().for_each(|why| eprintln!("warning: {}", terminal::printable(why)));
    let output = ProfileOutput { profile, files_changed };
    invocation.print(&output, || text(&output, &args));
    Ok(Exit::Done)
}

fn text(ProfileOutput { profile, files_changed }: &ProfileOutput, args: &Args) -> String {
    let mut parts: Vec<String> = match profile.tables.len() > MOST_TABLES_IN_FULL.max(args.tables.len()) {
        true => vec![overview(&profile.tables)],
        false => profile.tables.iter().map(table).collect(),
    };
    parts.extend(links(&profile.links));
    let types = profile.proposed_types.iter().map(|proposed| {
        format!("{}: {{ type: {} }}", proposed.column, shown(&serde_json::json!(proposed.declared_type)))
    });
    parts.extend(section("Proposed types, for text that holds dates or numbers", types));
    let declarations = profile.proposed_declarations.iter();
    let declarations =
        declarations.map(|it| format!("{}: {{ {}: {} }}\n    {}", it.name, it.key, it.value, it.evidence));
    parts.extend(section("Proposed labels, dates and metrics", declarations));
    let unwritten = [
        (!args.write && profile.links.proposals.len() + profile.proposed_declarations.len() > 0)
            .then_some("--write adds the proposed links, labels, dates and metrics to the YAML."),
        (!args.write_types && !profile.proposed_types.is_empty())
            .then_some("--write-types adds the proposed types to the YAML."),
        (profile.links.proposals.is_empty() && profile.tables.len() > 1)
            .then_some("No further link was found."),
    ];
    let changed = files_changed.iter().map(|file| format!("Wrote the proposals to {file}."));
    parts.push(changed.chain(unwritten.into_iter().flatten().map(str::to_owned)).join("\n"));
    parts.join("\n\n").trim_end().to_owned()
}

fn overview(tables: &[TableProfile]) -> String {
    let row = |table: &TableProfile| {
        let rows = table.rows.map(|rows| rows.to_string()).unwrap_or_default();
        vec![table.table.to_string(), rows, table.columns.len().to_string()]
    };
    terminal::table(&["table", "rows", "columns"], tables.iter().map(row))
        + "\nName tables to see their columns."
}

fn table(profile: &TableProfile) -> String {
    let size = match (profile.complete, profile.rows) {
        (true, _) => counted(profile.sampled_rows, "row"),
        (false, Some(rows)) => format!("about {rows} rows, {} sampled", profile.sampled_rows),
        (false, None) => format!("{} rows sampled", profile.sampled_rows),
    };
    let row = |column: &ColumnProfile| {
        let content = column.looks_like.map(|content| format!("{content} as text"));
        let note = content.or(column.likely_key.then(|| "unique".to_owned())).unwrap_or_default();
        let (nulls, distinct) = (column.nulls.to_string(), column.distinct.to_string());
        vec![column.name.clone(), cut(&column.type_name), nulls, distinct, values(column), note]
    };
    let headers = ["column", "type", "nulls", "distinct", "values", "note"];
    format!("{} ({size})\n{}", profile.table, terminal::table(&headers, profile.columns.iter().map(row)))
}

/// The commonest values where they repeat, and otherwise the range.
fn values(column: &ColumnProfile) -> String {
    let is_category = column.frequent.first().is_some_and(|first| first.count > 1)
        && (column.histogram.is_empty() || column.distinct <= VALUES_SHOWN as u64);
    let commonest = column.frequent.iter().take(VALUES_SHOWN);
    match (&column.min, &column.max) {
        (Some(min), Some(max)) if !is_category && min != max => format!("{} to {}", shown(min), shown(max)),
        _ => commonest.map(|often| format!("{} ({})", shown(&often.value), often.count)).join(", "),
    }
}

fn shown(value: &Json) -> String {
    cut(&value.as_str().map_or_else(|| value.to_string(), |text| text.replace(['\n', '\t'], " ")))
}

fn cut(text: &str) -> String {
    clipped(text, LONGEST_VALUE)
}

fn links(report: &LinkReport) -> impl Iterator<Item = String> {
    let proposals = report.proposals.iter().map(|proposed| {
        let rival = |rival: &MeasuredLink| {
            format!("\n    less likely: {} ({})", rival.to.join(", "), evidence(rival))
        };
        link(&proposed.best) + &proposed.rivals.iter().map(rival).join("")
    });
    let undecided = report.undecided.iter().flatten();
    let sections = [
        section("Links", report.links.iter().map(link)),
        section("Proposed links", proposals),
        section(
            "Possible links, which the data does not settle; declare those that are right",
            undecided.map(|candidate| format!("{}\n    {}", candidate.yaml, evidence(candidate))),
        ),
    ];
    sections.into_iter().flatten()
}

fn link(link: &MeasuredLink) -> String {
    let through = match link.normalize.as_slice() {
        [] => String::new(),
        steps => format!(" with {}", steps.join(", then ")),
    };
    format!("{} -> {}{through}\n    {}", link.from.join(", "), link.to.join(", "), evidence(link))
}

fn evidence(link: &MeasuredLink) -> String {
    let mut facts =
        vec![link.reason.clone().unwrap_or_else(|| shown(&serde_json::json!(link.origin)).replace('_', " "))];
    if let Some(overlap) = &link.overlap {
        facts.push(format!("{} of {} keys match", overlap.matched, overlap.keys));
        if overlap.referred_share_read < 1.0 {
            let (read, share) = (overlap.referred_keys, overlap.share() * 100.0);
            facts.push(format!("only {read} referred keys were read, so about {share:.0}% would"));
        } else if !overlap.unmatched.is_empty() {
            let unmatched = overlap.unmatched.iter().map(|key| format!("{:?}", cut(key))).join(", ");
            facts.push(format!("no partner for {unmatched}"));
        }
    }
    facts.extend(link.score.map(|score| format!("score {score:.2}")));
    facts.join("; ")
}

fn section(title: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let body: String = items.flat_map(|item| ["\n  ".to_owned(), item]).collect();
    (!body.is_empty()).then(|| format!("{title}:{body}"))
}
