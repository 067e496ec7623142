//! Fetches the workbench's chart and editor libraries, which the binary then carries.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `include_dir!` does not tell Cargo which files it read.
    for embedded in ["libraries.txt", "app", "style"] {
        println!("cargo::rerun-if-changed=workbench/{embedded}");
    }
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let cache = env::var_os("QUERN_CACHE").map_or_else(|| repository.join(".cache"), PathBuf::from);
    let folder = cache.join("browser-libraries");
    let fetch = Command::new(repository.join("scripts/fetch-browser-libraries")).arg(&folder).status();
    if fetch.is_ok_and(|status| status.success()) {
        println!("cargo::rustc-env=QUERN_BROWSER_LIBRARIES={}", folder.display());
        return Ok(());
    }
    let empty = Path::new(&env::var("OUT_DIR")?).join("no-libraries");
    fs::create_dir_all(&empty)?;
    println!(
        "cargo::warning=the browser libraries could not be fetched: the workbench will have no charts or completion"
    );
    println!("cargo::rustc-env=QUERN_BROWSER_LIBRARIES={}", empty.display());
    // A path that does not exist makes the next build try again.
    println!("cargo::rerun-if-changed={}", empty.join("missing").display());
    Ok(())
}
