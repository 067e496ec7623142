//! From a [`Project`] to a dataset's declarations. What the dataset declares itself stays as it is.

mod dimensions;
mod filters;
mod links;
mod measures;
mod metrics;
mod words;

use quern_config::{DatasetSettings, Position, Problem};

use crate::project::{About, Project, left_out};
use crate::sql::Dialect;

#[derive(Default)]
pub(crate) struct Added {
    /// The section and key of each new declaration, and where dbt has it.
    pub places: Vec<(&'static str, String, Position)>,
    pub left_out: Vec<Problem>,
}

pub(crate) fn add(project: &Project, dialect: Dialect, dataset: &mut DatasetSettings) -> Added {
    let mut added = Added::default();
    links::add(project, dataset, &mut added);
    dimensions::add(project, dialect, dataset, &mut added);
    metrics::add(project, dialect, dataset, &mut added);
    added
}

impl Added {
    fn leave_out(&mut self, about: &About, what: &str, why: &str, hint: &str) {
        self.left_out.push(left_out(&about.position, what, why).with_hint(hint));
    }
}
