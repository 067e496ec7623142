//! A project folder that lasts as long as one test.

use std::fs;
use std::path::{Path, PathBuf};

pub struct ScratchProject {
    folder: tempfile::TempDir,
}

impl ScratchProject {
    pub fn empty() -> Self {
        Self { folder: tempfile::tempdir().expect("a scratch folder") }
    }

    pub fn with_config(tools_yaml: &str) -> Self {
        let project = Self::empty();
        project.write("config/tools.yaml", tools_yaml);
        project
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    /// The full path of a file, whose folder then exists.
    pub fn path(&self, file: &str) -> PathBuf {
        let path = self.root().join(file);
        fs::create_dir_all(path.parent().expect("a parent folder")).expect("the folder is made");
        path
    }

    /// Saves a file as a careful editor does, by renaming it into place.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let staged = self.path(&format!(".{}", crate::scratch_name()));
        fs::write(&staged, content).expect("the file is written");
        fs::rename(staged, self.path(file)).expect("the file is renamed");
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root().join(file)).expect("the file is read")
    }

    /// Runs a script in a SQLite file, making the file if need be.
    pub fn sqlite(&self, file: &str, script: &str) {
        let connection = rusqlite::Connection::open(self.path(file)).expect("the SQLite file opens");
        connection.execute_batch(script).expect("the script runs");
    }

    /// Runs a script in a DuckDB file, making the file if need be.
    pub fn duckdb(&self, file: &str, script: &str) {
        let connection = duckdb::Connection::open(self.path(file)).expect("the DuckDB file opens");
        connection.execute_batch(script).expect("the script runs");
    }
}
