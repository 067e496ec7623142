//! Lets the binary find DuckDB's library in its own folder, or else where the build found it.

#[path = "../sources/duckdb_folder.rs"]
mod duckdb_folder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // `quern init` carries these, and `include_dir!` does not tell Cargo of a new file in them.
    for demo in ["config", "data", "kb", "eval"] {
        println!("cargo::rerun-if-changed=../../{demo}");
    }
    let own_folder = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos") => "@loader_path",
        Ok("windows") => return Ok(()),
        _ => "$ORIGIN",
    };
    println!("cargo::rustc-link-arg-bins=-Wl,-rpath,{own_folder}");
    // An archive for other machines must not look for code at a path of this one.
    println!("cargo::rerun-if-env-changed=QUERN_PORTABLE");
    if std::env::var_os("QUERN_PORTABLE").is_none() {
        println!("cargo::rustc-link-arg-bins=-Wl,-rpath,{}", duckdb_folder::duckdb_folder()?.display());
    }
    Ok(())
}
