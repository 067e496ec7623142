//! Fetches the browser libraries of the workbench and `/docs`, which the binary then carries.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `include_dir!` does not tell Cargo which files it read.
    for embedded in ["libraries.txt", "app", "style"] {
        println!("cargo::rerun-if-changed=workbench/{embedded}");
    }
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let cache = env::var_os("QUERN_CACHE").map_or_else(|| repository.join(".cache"), PathBuf::from);
    let folder = cache.join("browser-libraries");
    if !Command::new(repository.join("scripts/fetch-browser-libraries")).arg(&folder).status()?.success() {
        return Err(
            "the browser libraries could not be fetched, for the reason above; let npm or curl reach them, \
                    or set QUERN_CACHE to a folder whose browser-libraries/ has them"
                .into(),
        );
    }
    println!("cargo::rustc-env=QUERN_BROWSER_LIBRARIES={}", folder.display());
    Ok(())
}
