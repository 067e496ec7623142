//! A condition that the dataset defines under `terms`, by its name.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::fragment::Fragment;
use crate::schema::{Definition, Schema};
use crate::tree::operator::{Lookup, Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Defined(pub String);

impl Defined {
    pub(crate) fn fragment(&self, schema: &Schema) -> Result<Fragment> {
        Ok(Definition::find(&schema.terms, "term", &self.0)?.fragment(schema)?)
    }
}

impl Operator for Defined {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let schema = writer.lookup().schema;
        Ok(format!("({})", writer.fragment(&self.fragment(schema)?)?))
    }

    fn words(&self, wording: Wording) -> String {
        match wording.chain(&wording.path(wording.home(&self.clone().into()))).as_str() {
            "" => format!("counted as \"{}\"", self.0),
            owner => format!("whose {owner} counts as \"{}\"", self.0),
        }
    }

    fn names(&self) -> Vec<&str> {
        vec![&self.0]
    }

    fn tables(&self, Lookup { schema, .. }: Lookup) -> Result<Vec<usize>> {
        Ok(self.fragment(schema)?.tables())
    }
}
