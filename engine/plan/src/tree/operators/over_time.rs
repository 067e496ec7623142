//! A measure of snapshots, such as a balance. It is taken at one date of each period, and never added up across dates.

use serde::{Deserialize, Serialize};

use super::Expr;
use crate::error::Result;
use crate::standing::Pick;
use crate::tree::extent::Standing;
use crate::tree::operator::{Extent, Lookup, Operator, Writer};
use crate::tree::wording::{Style, Wording};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OverTime {
    pub of: Box<Expr>,
    /// The column of the snapshots' dates.
    pub date: String,
    pub pick: Pick,
}

impl Operator for OverTime {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let Lookup { schema, anchor, .. } = writer.lookup();
        let extent = Extent::of_measure(writer.extent(), &self.of, "`over_time`")?;
        extent.date = Some(schema.find_column(&self.date, Some(anchor))?);
        extent.standing = Some(Standing { pick: self.pick, reach: None });
        writer.value(&self.of)
    }

    fn words(&self, wording: Wording) -> String {
        let of = wording.operand(&self.of);
        match self.pick {
            _ if wording.style == Style::Header => of,
            Pick::First => format!("{of} at their first date"),
            Pick::Last => format!("{of} at their last date"),
            Pick::Average => format!("{of}, averaged over their dates"),
        }
    }

    fn operands(&self) -> Vec<&Expr> {
        vec![&self.of]
    }

    fn names(&self) -> Vec<&str> {
        [self.of.operator().names(), vec![&self.date]].concat()
    }

    fn is_additive(&self, lookup: Lookup) -> bool {
        self.pick != Pick::Average && self.of.operator().is_additive(lookup)
    }

    fn unit(&self, lookup: Lookup) -> Option<String> {
        lookup.unit(&self.of)
    }
}
