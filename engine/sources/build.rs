//! Links DuckDB's prebuilt library, fetched on first use.

mod duckdb_folder;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A path that also holds for `testkit`, which shares this script.
    println!("cargo::rerun-if-changed=../sources/build.rs");
    let name = if env::var("CARGO_CFG_TARGET_OS")? == "macos" { "libduckdb.dylib" } else { "libduckdb.so" };
    let repository = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let folder = duckdb_folder::duckdb_folder()?;
    if !folder.join(name).exists() {
        let fetched = Command::new(repository.join("scripts/fetch-duckdb")).arg(&folder).status()?;
        if !fetched.success() {
            return Err(
                format!("{name} could not be fetched; set QUERN_DUCKDB_DIR to a folder that has it").into()
            );
        }
    }

    // The binary looks for the library in its own folder, and so do tests run by Cargo.
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let binaries = out_dir.ancestors().nth(3).ok_or("OUT_DIR is not inside a target folder")?;
    let staged = out_dir.join(name);
    fs::copy(folder.join(name), &staged)?;
    // A rename leaves the old file whole for any running program that has it mapped.
    fs::rename(staged, binaries.join(name))?;
    if folder.join("LICENSE").exists() {
        fs::copy(folder.join("LICENSE"), binaries.join("DUCKDB_LICENSE"))?;
    }
    println!("cargo::rustc-link-search=native={}", binaries.display());
    Ok(())
}
