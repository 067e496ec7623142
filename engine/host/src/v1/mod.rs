//! Version 1 of the `quern:plugin` package. No other module sees its generated types.
//!
//! A later version gets a module beside this one, and `Plugin` calls whichever a component exports.

mod calls;
mod values;

use wasmtime::Store;
use wasmtime::component::{self, HasSelf, InstancePre, Linker};

use self::bindings::exports::quern::plugin::{
    dialect_rewriter, failure_classifier, key_normalizer, text_extractor, tool, unit_converter,
};
use self::bindings::quern::plugin::{host_sql, types};
pub(crate) use self::calls::{GuestReply, Instance};
use crate::Kind;
use crate::sandbox::Sandbox;

#[allow(unreachable_pub)]
mod bindings {
    wasmtime::component::bindgen!({
        path: "../../wit/1.0.0",
        world: "every-kind",
        imports: { default: async | trappable },
        exports: { default: async },
    });
}

pub(crate) const PACKAGE: &str = "quern:plugin@1.0.0";

pub(crate) fn kind_of(export: &str) -> Option<Kind> {
    match export.strip_prefix("quern:plugin/")?.strip_suffix("@1.0.0")? {
        "key-normalizer" => Some(Kind::Normalizer),
        "text-extractor" => Some(Kind::Extractor),
        "unit-converter" => Some(Kind::Converter),
        "dialect-rewriter" => Some(Kind::Rewriter),
        "failure-classifier" => Some(Kind::Classifier),
        "tool" => Some(Kind::Tool),
        _ => None,
    }
}

pub(crate) fn add_imports(linker: &mut Linker<Sandbox>) -> wasmtime::Result<()> {
    bindings::EveryKind::add_to_linker::<_, HasSelf<_>>(linker, |sandbox| sandbox)
}

impl types::Host for Sandbox {}

impl host_sql::Host for Sandbox {
    async fn query(&mut self, sql: String, params: String) -> wasmtime::Result<Result<String, types::Error>> {
        let answer = Sandbox::query(self, sql, params).await?;
        Ok(answer.map_err(|error| types::Error { message: error.message, hint: error.hint }))
    }
}

/// Where a component's interfaces are, found once when it is compiled.
pub(crate) struct Exports {
    normalizer: Option<key_normalizer::GuestIndices>,
    extractor: Option<text_extractor::GuestIndices>,
    converter: Option<unit_converter::GuestIndices>,
    rewriter: Option<dialect_rewriter::GuestIndices>,
    classifier: Option<failure_classifier::GuestIndices>,
    tool: Option<tool::GuestIndices>,
}

/// The same interfaces in one instance.
pub(crate) struct Guests {
    normalizer: Option<key_normalizer::Guest>,
    extractor: Option<text_extractor::Guest>,
    converter: Option<unit_converter::Guest>,
    rewriter: Option<dialect_rewriter::Guest>,
    classifier: Option<failure_classifier::Guest>,
    tool: Option<tool::Guest>,
}

impl Exports {
    pub(crate) fn find(linked: &InstancePre<Sandbox>, kinds: &[Kind]) -> wasmtime::Result<Self> {
        let of = |kind| kinds.contains(&kind).then_some(linked);
        Ok(Self {
            normalizer: of(Kind::Normalizer).map(key_normalizer::GuestIndices::new).transpose()?,
            extractor: of(Kind::Extractor).map(text_extractor::GuestIndices::new).transpose()?,
            converter: of(Kind::Converter).map(unit_converter::GuestIndices::new).transpose()?,
            rewriter: of(Kind::Rewriter).map(dialect_rewriter::GuestIndices::new).transpose()?,
            classifier: of(Kind::Classifier).map(failure_classifier::GuestIndices::new).transpose()?,
            tool: of(Kind::Tool).map(tool::GuestIndices::new).transpose()?,
        })
    }

    pub(crate) fn load(
        &self,
        store: &mut Store<Sandbox>,
        instance: &component::Instance,
    ) -> wasmtime::Result<Guests> {
        Ok(Guests {
            normalizer: self.normalizer.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
            extractor: self.extractor.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
            converter: self.converter.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
            rewriter: self.rewriter.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
            classifier: self.classifier.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
            tool: self.tool.as_ref().map(|it| it.load(&mut *store, instance)).transpose()?,
        })
    }
}
