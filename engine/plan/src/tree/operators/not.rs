//! That a condition does not hold.

use serde::{Deserialize, Serialize};

use super::{Compare, Filter, Op};
use crate::error::Result;
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::Wording;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Not(pub Box<Filter>);

impl Filter {
    pub fn negated(self) -> Self {
        match self {
            Self::Not(Not(inner)) => *inner,
            other => Not(Box::new(other)).into(),
        }
    }
}

impl Operator for Not {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        match &*self.0 {
            Filter::Compare(Compare { op: Op::IsNull | Op::NotNull, .. }) | Filter::Versus(_) => {}
            denied => writer.tell_of_missing(&denied.operator().operands()),
        }
        Ok(format!("NOT ({})", writer.condition(&self.0)?))
    }

    fn words(&self, wording: Wording) -> String {
        match &*self.0 {
            Filter::Has(has) if wording.is_near(&self.0) => wording.has(has, true),
            Filter::Compare(compare) if wording.is_near(&self.0) => compare.said(wording, true),
            other => format!("other than those {}", wording.part(other)),
        }
    }

    fn conditions(&self) -> &[Filter] {
        std::slice::from_ref(&self.0)
    }
}
