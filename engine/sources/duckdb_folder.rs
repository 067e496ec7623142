//! Where DuckDB's prebuilt library is kept. The build scripts of `sources` and `cli` share this.

use std::env;
use std::path::PathBuf;

/// The default lies in Cargo's home, so that an installed binary outlives the checkout.
pub(crate) fn duckdb_folder() -> Result<PathBuf, Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=QUERN_DUCKDB_DIR");
    if let Some(chosen) = env::var_os("QUERN_DUCKDB_DIR") {
        return Ok(std::path::absolute(chosen)?);
    }
    let cargo_home =
        env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    Ok(cargo_home.ok_or("there is no home folder; set QUERN_DUCKDB_DIR")?.join("quern/duckdb-2.0.0"))
}
