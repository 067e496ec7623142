//! The components that are compiled into the binary.

use crate::Kind;

pub(crate) struct Builtin {
    pub name: &'static str,
    /// Stated here so that listing a built-in needs no compiling; a test holds it to the exports.
    pub kind: Kind,
    pub component: &'static [u8],
}

macro_rules! builtin {
    ($name:literal, $kind:ident) => {
        Builtin {
            name: $name,
            kind: Kind::$kind,
            component: include_bytes!(concat!("../../../plugins/builtin/", $name, ".wasm")),
        }
    };
}

pub(crate) static BUILTINS: [Builtin; 16] = [
    builtin!("strip-prefix", Normalizer),
    builtin!("trim", Normalizer),
    builtin!("fold-case", Normalizer),
    builtin!("unpad", Normalizer),
    builtin!("key-pattern", Normalizer),
    builtin!("email", Normalizer),
    builtin!("person-name", Normalizer),
    builtin!("company-name", Normalizer),
    builtin!("pattern", Extractor),
    builtin!("date", Extractor),
    builtin!("number", Extractor),
    builtin!("duration", Extractor),
    builtin!("literal", Extractor),
    builtin!("units", Converter),
    builtin!("dialect", Rewriter),
    builtin!("classifier", Classifier),
];
