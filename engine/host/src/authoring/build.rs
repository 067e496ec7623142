//! Makes a component from its source, with Cargo or componentize-py.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use quern_core::{Error, ErrorCode, Result};
use serde_json::Value as Json;

use super::{Language, PluginSource, sdk, unwritable};
use crate::code::{Code, hash_of};
use crate::{Host, Kind};

/// With the first, Rust's standard library reaches what a plugin is granted.
const RUST_TARGETS: [&str; 2] = ["wasm32-wasip2", "wasm32-unknown-unknown"];
const GET_RUST: &str = "install Rust and run `rustup target add wasm32-unknown-unknown`; without rustup, put the \
    bin folder of conda-forge's `rust` and `rust-std-wasm32-unknown-unknown` first on PATH";
const GET_PYTHON: &str = "run `pip install componentize-py==0.25.1`, and have it on PATH";

impl PluginSource {
    /// Replaces the component in one step, once it is known to load. The compiler's messages go to stderr.
    pub fn build(&self) -> Result<Vec<Kind>> {
        let started = SystemTime::now();
        let sdk = sdk::install(&self.project)?;
        let work = self.project.cache_dir().join("plugin-builds");
        fs::create_dir_all(&work).map_err(|cause| unwritable(&work, &cause))?;
        let component = match self.language {
            Language::Rust => self.build_rust(&work)?,
            Language::Python => self.build_python(&sdk, &work)?,
        };
        // This also fills the cache from which a running server will load it.
        let code = Code::compile_now(&Host::new(self.project.cache_dir()), &component, hash_of(&component));
        let code = code.map_err(|cause| {
            self.failed(format_args!("what it builds to {cause}"))
                .with_hint("export the plugin, as `quern plugin new` shows")
        })?;
        let staged = self.project.plugins_dir().join(format!(".{}.{}", self.name, std::process::id()));
        let replace = || {
            fs::write(&staged, &component)?;
            // A save during the build must leave the component stale.
            fs::File::options().write(true).open(&staged)?.set_modified(started)?;
            fs::rename(&staged, self.component())
        };
        replace().map_err(|cause| {
            // It may never have been made.
            let _ = fs::remove_file(&staged);
            unwritable(&self.component(), &cause)
        })?;
        Ok(code.kinds().to_vec())
    }

    fn build_rust(&self, work: &Path) -> Result<Vec<u8>> {
        let target = RUST_TARGETS.into_iter().find(|target| self.rust_has(target));
        let target = target
            .ok_or_else(|| self.failed("no Rust on PATH compiles to WebAssembly").with_hint(GET_RUST))?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics", "--target", target]);
        let messages = self.run(cargo.arg("--target-dir").arg(work), GET_RUST)?;
        let made = (messages.lines().filter_map(|line| serde_json::from_str::<Json>(line).ok()))
            .filter_map(|message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].clone()).ok())
            .flatten()
            .rfind(|file| file.extension().is_some_and(|extension| extension == "wasm"));
        let made = self.read(&made.ok_or_else(|| self.failed("Cargo made no .wasm file"))?)?;
        if made.starts_with(b"\0asm\x01\0\0\0") { componentize(&made) } else { Ok(made) }
    }

    /// Asked in the plugin's folder, where a toolchain file may choose the compiler.
    fn rust_has(&self, target: &str) -> bool {
        let mut rustc = Command::new("rustc");
        let answer =
            rustc.args(["--print", "target-libdir", "--target", target]).current_dir(self.folder()).output();
        answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
    }

    fn build_python(&self, sdk: &Path, work: &Path) -> Result<Vec<u8>> {
        let kinds = python_kinds(&String::from_utf8_lossy(&self.read(&self.folder().join("plugin.py"))?));
        if kinds.is_empty() {
            return Err(self.failed("plugin.py has no class `Plugin` that derives from a kind").with_hint(
                "write `class Plugin(Normalizer):`, or Extractor, Converter, Rewriter, Classifier or Tool",
            ));
        }
        let made = work.join(format!("{}.wasm", self.name));
        let world = made.with_extension("wit");
        sdk::write(&world, world_of(&kinds).as_bytes())?;
        let mut command = Command::new("componentize-py");
        command.arg("--quiet").arg("--wit-path").arg(sdk.join(sdk::WIT));
        command.arg("--wit-path").arg(&world).arg("--world=quern:project/plugin");
        command.args(["componentize", "quern_exports", "--python-path", ".", "--python-path"]);
        let ran = self.run(command.arg(sdk.join(sdk::PYTHON)).arg("--output").arg(&made), GET_PYTHON);
        // Left there, it would have to be ignored in every project.
        let _ = fs::remove_dir_all(self.folder().join("__pycache__"));
        ran.and_then(|_| self.read(&made))
    }

    /// Returns what the program wrote to its stdout.
    fn run(&self, command: &mut Command, how_to_get_it: &str) -> Result<String> {
        let program = command.get_program().to_string_lossy().into_owned();
        match command.current_dir(self.folder()).stdin(Stdio::null()).stderr(io::stderr()).output() {
            Ok(ran) if ran.status.success() => Ok(String::from_utf8_lossy(&ran.stdout).into_owned()),
            Ok(_) => Err(self.failed(format_args!("{program} failed")).with_hint("its messages are above")),
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                Err(self.failed(format_args!("{program} is not on PATH")).with_hint(how_to_get_it))
            }
            Err(cause) => Err(self.failed(format_args!("{program} cannot be started: {cause}"))),
        }
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>> {
        fs::read(file)
            .map_err(|cause| self.failed(format_args!("{} cannot be read: {cause}", file.display())))
    }

    fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(ErrorCode::PluginFailed, format!("plugins/{} was not built: {cause}", self.name))
    }
}

/// The component's world is needed before its code can run, so the bases are read from the text.
fn python_kinds(source: &str) -> Vec<Kind> {
    let after_name = source.split("\nclass Plugin(").nth(1).unwrap_or_default();
    let bases = after_name.split_once(')').map_or("", |(bases, _)| bases);
    let kind = |base: &str| base.trim().rsplit('.').next()?.to_lowercase().parse().ok();
    bases.split(',').filter_map(kind).collect()
}

/// One world that includes each kind's, since componentize-py panics when it is given several to merge.
fn world_of(kinds: &[Kind]) -> String {
    let include = |kind: &Kind| format!("    include quern:plugin/{kind}-plugin@{};\n", sdk::WIT_VERSION);
    let includes: String = kinds.iter().map(include).collect();
    format!("package quern:project;\n\nworld plugin {{\n{includes}}}\n")
}

/// Wraps a core module that was built with the SDK as a component.
pub fn componentize(module: &[u8]) -> Result<Vec<u8>> {
    let encoder = wit_component::ComponentEncoder::default().validate(true).module(module);
    encoder
        .and_then(|mut encoder| encoder.encode())
        .map_err(|cause| Error::new(ErrorCode::PluginFailed, format!("cannot make a component: {cause:#}")))
}
