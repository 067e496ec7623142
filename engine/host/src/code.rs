//! A component's bytes, compiled once and linked against what the host offers.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};
use wasmtime::component::{Component, InstancePre, Linker};

use crate::builtin::Builtin;
use crate::sandbox::Sandbox;
use crate::{Host, Kind, v1 as latest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Builtin,
    /// A file in the project's `plugins` folder.
    Project,
}

/// A component's code, which outlives changes to its settings.
pub(crate) struct Code {
    host: Host,
    embedded: Option<&'static Builtin>,
    hash: OnceLock<String>,
    compiled: OnceLock<Result<LinkedComponent, String>>,
}

pub(crate) struct LinkedComponent {
    pub linked: InstancePre<Sandbox>,
    pub exports: latest::Exports,
    kinds: Vec<Kind>,
    pub uses_wasi: bool,
}

impl Code {
    pub(crate) fn embedded(host: &Host, builtin: &'static Builtin) -> Self {
        Self { host: host.clone(), embedded: Some(builtin), hash: OnceLock::new(), compiled: OnceLock::new() }
    }

    pub(crate) fn compile_now(host: &Host, component: &[u8], hash: String) -> Result<Self, String> {
        let compiled = Ok(compile(host, component)?);
        Ok(Self { host: host.clone(), embedded: None, hash: hash.into(), compiled: compiled.into() })
    }

    pub(crate) fn hash(&self) -> &str {
        self.hash.get_or_init(|| hash_of(self.embedded_bytes()))
    }

    pub(crate) fn origin(&self) -> Origin {
        if self.embedded.is_some() { Origin::Builtin } else { Origin::Project }
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        match self.embedded {
            Some(builtin) => std::slice::from_ref(&builtin.kind),
            None => self.compiled().map_or(&[], |compiled| &compiled.kinds),
        }
    }

    fn embedded_bytes(&self) -> &'static [u8] {
        self.embedded.map_or(&[], |builtin| builtin.component)
    }

    pub(crate) fn compiled(&self) -> Result<&LinkedComponent, &String> {
        self.compiled.get_or_init(|| compile(&self.host, self.embedded_bytes())).as_ref()
    }
}

pub(crate) fn hash_of(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn compile(host: &Host, bytes: &[u8]) -> Result<LinkedComponent, String> {
    match bytes {
        [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => return Err("is a core module, not a component".to_owned()),
        [0, b'a', b's', b'm', ..] => {}
        _ => return Err("is not WebAssembly".to_owned()),
    }
    let engine = host.engine().map_err(|error| error.message)?;
    let component = Component::from_binary(engine, bytes)
        .map_err(|cause| format!("is damaged or incomplete: {}", cause.root_cause()))?;
    let shape = component.component_type();
    let exported: Vec<&str> = shape.exports(engine).map(|(name, _)| name).collect();
    let kinds: Vec<Kind> = Kind::ALL
        .into_iter()
        .filter(|kind| exported.iter().any(|name| latest::kind_of(name) == Some(*kind)))
        .collect();
    if kinds.is_empty() {
        let found = if exported.is_empty() { "nothing".to_owned() } else { exported.join(", ") };
        return Err(format!("exports no interface of {}; it exports {found}", latest::PACKAGE));
    }
    let uses_wasi = shape.imports(engine).any(|(name, _)| name.starts_with("wasi:"));
    let link = || {
        let mut linker = Linker::new(engine);
        latest::add_imports(&mut linker)?;
        if uses_wasi {
            wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
        }
        linker.instantiate_pre(&component)
    };
    let linked = link().map_err(|cause| format!("imports what Quern does not offer: {cause}"))?;
    let exports = latest::Exports::find(&linked, &kinds)
        .map_err(|cause| format!("does not match {}: {cause:#}", latest::PACKAGE))?;
    Ok(LinkedComponent { linked, exports, kinds, uses_wasi })
}
