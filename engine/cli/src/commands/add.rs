//! `quern add`.

use quern_core::{Result, Secret};
use quern_onboarding::{AddSource, AddedSource};

use crate::invocation::{Exit, Invocation};
use crate::terminal::printable;

const MOST_TABLES_NAMED: usize = 12;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A postgres://, mongodb:// or trino:// URL; a file, folder or glob; or '${NAME}' for a variable that holds a URL
    #[arg(value_name = "URL_OR_FILE")]
    location: String,
    /// The source's name in SQL [default: that of the database or file]
    #[arg(long)]
    name: Option<String>,
    /// Add the source without trying it
    #[arg(long)]
    offline: bool,
}

pub(crate) async fn run(args: Args, invocation: &Invocation) -> Result<Exit> {
    let asked = AddSource {
        location: Secret::new(args.location),
        name: args.name,
        dataset: invocation.dataset.clone(),
        offline: args.offline,
    };
    let added = quern_onboarding::add_source(&invocation.project, &asked).await?;
    added.warnings.iter().for_each(|warning| eprintln!("warning: {}", printable(warning)));
    invocation.print(&added, || summary(&added, invocation));
    Ok(Exit::Done)
}

fn summary(added: &AddedSource, invocation: &Invocation) -> String {
    let mut lines =
        vec![format!("Added the {} source `{}` to the dataset `{}`.", added.kind, added.name, added.dataset)];
    lines.extend(added.tables.iter().map(|tables| match tables.len() {
        0 => "It has no tables.".to_owned(),
        1..=MOST_TABLES_NAMED => format!("Tables: {}", tables.join(", ")),
        count => {
            let named = tables[..MOST_TABLES_NAMED].join(", ");
            format!("Tables: {named} and {} more", count - MOST_TABLES_NAMED)
        }
    }));
    lines.extend(added.variable.iter().map(|variable| format!("The password is in .env, in {variable}.")));
    lines.push(format!("Changed: {}", added.files_changed.join(", ")));
    let dataset = invocation.dataset.as_ref().map(|name| format!(" --dataset {name}")).unwrap_or_default();
    lines.push(format!("Next, `quern profile{dataset}` describes the data and proposes links."));
    lines.join("\n")
}
