//! A comparison with the one column of another plan. With many rows, `eq` means "is among them".

use serde::{Deserialize, Serialize};

use super::{Expr, Filter, Op};
use crate::ColumnId;
use crate::error::{Result, invalid};
use crate::tree::Plan;
use crate::tree::operator::{Operator, Writer};
use crate::tree::wording::english::{listed, opened};
use crate::tree::wording::sentence::sentence;
use crate::tree::wording::{Style, Wording};
use crate::values::ValueKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Versus {
    pub term: Expr,
    pub op: Op,
    pub plan: Box<Plan>,
    /// The plan is computed for each value of these, and each row is compared with that of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<Expr>,
}

impl Filter {
    pub fn versus(term: Expr, op: Op, plan: Plan) -> Self {
        Versus { term, op, plan: Box::new(plan), within: Vec::new() }.into()
    }
}

impl Operator for Versus {
    fn sql(&self, writer: &mut dyn Writer) -> Result<String> {
        let Self { term, op, plan, within } = self;
        let [other] = &plan.select[..] else {
            return Err(invalid(
                "a plan to compare with must select one term",
                "give its `select` one entry",
            ));
        };
        let is_member = matches!(op, Op::Eq | Op::Ne) && !other.is_measure();
        let left = if is_member { writer.stored(term) } else { writer.value(term) }?;
        let is_single = other.is_measure() && (plan.group_by.is_empty() || plan.overall.is_some());
        if !within.is_empty() && !is_single {
            return Err(invalid(
                "`within` compares with many rows",
                "select one aggregate in the inner plan",
            ));
        }
        let keyed = Plan { select: [&plan.select[..], within].concat(), ..(**plan).clone() };
        let (alias, source) = writer.subquery(&keyed)?;
        let column = format!("{alias}.part0");
        let own = within
            .iter()
            .zip(1..)
            .map(|(key, place)| Ok(format!("{alias}.part{place} = {}", writer.stored(key)?)));
        let own = opened(" WHERE ", &own.collect::<Result<Vec<_>>>()?.join(" AND "));
        // A group of one is not above its own average, in whichever order the two were added up.
        let margin = match op {
            _ if within.is_empty() && plan.overall.is_none()
                || writer.lookup().kind(other) != ValueKind::Number =>
            {
                String::new()
            }
            Op::Gt | Op::Le => format!(" + 1e-12 * abs({column})"),
            Op::Lt | Op::Ge => format!(" - 1e-12 * abs({column})"),
            _ => String::new(),
        };
        let rows = format!("SELECT {column}{margin} FROM {source}{own}");
        match (op, op.symbol()) {
            (_, Some(symbol)) if is_single => Ok(format!("{left} {symbol} ({rows})")),
            (Op::Eq, _) => Ok(format!("{left} IN ({rows} WHERE {column} IS NOT NULL)")),
            (Op::Ne, _) => Ok(format!("{left} NOT IN ({rows} WHERE {column} IS NOT NULL)")),
            _ => Err(invalid(
                "only `eq` and `ne` compare with many rows",
                "select one aggregate in the inner plan",
            )),
        }
    }

    fn words(&self, wording: Wording) -> String {
        let Self { term, op, plan, within } = self;
        let schema = wording.lookup.schema;
        // A row is picked by its key, and spoken of as itself.
        let is_by_key =
            |id: &ColumnId| schema.key(id.table) == [*id] && plan.select == std::slice::from_ref(term);
        let picked =
            wording.lookup.bare_column(term).filter(|id| is_by_key(id) && *op == Op::Eq && !plan.distinct);
        let inner = sentence(plan, schema, wording.leaning, picked.is_none().then_some("any"));
        let is_closed = plan.filters.is_empty() && plan.having.is_empty() && plan.group_by.is_empty();
        let inner = if is_closed { inner } else { format!("({inner})") };
        if let Some(key) = picked {
            return match wording.chain(&wording.path(key.table)) {
                owner if owner.is_empty() => format!("among {inner}"),
                owner if plan.limit == Some(1) => format!("whose {owner} is {inner}"),
                owner => format!("whose {owner} is among {inner}"),
            };
        }
        let is_set = plan.overall.is_none()
            && plan.limit != Some(1)
            && (plan.distinct || !plan.group_by.is_empty() || !plan.having.is_empty());
        let among = if is_set { " among" } else { "" };
        let keys = within.iter().map(|key| wording.in_style(Style::Key).term(key));
        let own = opened(" with the same ", &listed(keys, "and"));
        format!("whose {} {}{among} {inner}{own}", wording.term(term), op.relation(term, wording))
    }

    fn operands(&self) -> Vec<&Expr> {
        [&self.term].into_iter().chain(&self.within).collect()
    }

    fn names(&self) -> Vec<&str> {
        self.operands()
            .into_iter()
            .flat_map(|term| term.operator().names())
            .chain(self.plan.names())
            .collect()
    }
}
