//! `quern init`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use quern_core::{Error, Result};

use crate::invocation::{Exit, Invocation};

/// The repository's own project is the demo.
static DEMO: [(&str, Dir); 4] = [
    ("config", include_dir!("$CARGO_MANIFEST_DIR/../../config")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/../../data")),
    ("kb", include_dir!("$CARGO_MANIFEST_DIR/../../kb")),
    ("eval", include_dir!("$CARGO_MANIFEST_DIR/../../eval")),
];
/// A copy of these would keep later releases' own from taking effect.
const LEFT_BUILT_IN: [&str; 2] = ["kb/languages", "kb/weights.yaml"];
const IGNORE_FILE: &str = ".gitignore";
const IGNORED: &[u8] = b".quern/\n.env\n";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to write the project [default: the project folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, invocation: &Invocation) -> Result<Exit> {
    let folder = args.folder.as_deref().unwrap_or(invocation.project.root());
    let mut files = Vec::new();
    DEMO.iter().for_each(|(name, embedded)| collect(Path::new(name), embedded, &mut files));
    files.retain(|(name, _)| !LEFT_BUILT_IN.iter().any(|built_in| name.starts_with(built_in)));
    if let Some((taken, _)) = files.iter().find(|(name, _)| folder.join(name).exists()) {
        let message = format!("{} exists already, so nothing was written", folder.join(taken).display());
        return Err(Error::invalid(message).with_hint("choose a new or empty folder"));
    }
    if !folder.join(IGNORE_FILE).exists() {
        files.push((IGNORE_FILE.into(), IGNORED));
    }
    write_all(folder, &files)?;

    let names: Vec<&PathBuf> = files.iter().map(|(name, _)| name).collect();
    invocation.print(&serde_json::json!({ "project": folder, "files": names }), || {
        let (folder, next_steps) = (folder.display(), include_str!("init_next_steps.txt").trim_end());
        format!("Wrote a demo project to {folder}. Try:\n\n  cd {folder}\n{next_steps}")
    });
    Ok(Exit::Done)
}

fn collect(under: &Path, embedded: &'static Dir, files: &mut Vec<(PathBuf, &'static [u8])>) {
    files.extend(embedded.files().map(|file| (under.join(file.path()), file.contents())));
    embedded.dirs().for_each(|inner| collect(under, inner, files));
}

/// Writes every file, or leaves none.
fn write_all(folder: &Path, files: &[(PathBuf, &[u8])]) -> Result<()> {
    for (index, (name, content)) in files.iter().enumerate() {
        let path = folder.join(name);
        // Another command may have made the file since it was looked for.
        let made =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::File::create_new(&path));
        let own = index + usize::from(made.is_ok());
        if let Err(cause) = made.and_then(|mut file| file.write_all(content)) {
            files[..own].iter().for_each(|(written, _)| drop(fs::remove_file(folder.join(written))));
            return Err(Error::invalid(format!("{} cannot be written: {cause}", path.display()))
                .with_hint("choose a folder that can be written"));
        }
    }
    Ok(())
}
