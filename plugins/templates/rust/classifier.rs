use quern_plugin::Classifier;
use quern_plugin::classifier::{Diagnosis, Failure, FailureClass, Recovery};
use serde::Deserialize;

/// Its fields are the plugin's options.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plugin {}

impl Classifier for Plugin {
    /// `None` leaves the failure to the next classifier.
    fn classify(&self, failure: &Failure) -> Option<Diagnosis> {
        (failure.code == "unknown_column" && failure.message.contains("profit")).then(|| Diagnosis {
            class: FailureClass::MissingDomainKnowledge,
            action: Recovery::ReviseQuery,
            hint: "profit is price less cost".to_owned(),
        })
    }
}

quern_plugin::export_classifier!(Plugin);
