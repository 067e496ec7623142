//! Says which of an answer's periods the data covers only in part.

use chrono::NaiveDate;
use itertools::Itertools;
use quern_core::{Request, Result};
use quern_plan::Coverage;
use quern_query::Query;
use serde_json::Value as Json;

use super::view::View;
use super::{Planned, Planner};

impl Planner<'_> {
    pub(super) async fn tell_of_incomplete_periods(
        &self,
        mut planned: Planned,
        view: &View,
        request: &Request,
    ) -> Result<Planned> {
        let Some((plan, _)) =
            planned.plan.as_ref().filter(|_| planned.query.is_some() && !self.handling.is_unrun)
        else {
            return Ok(planned);
        };
        let (mut remarks, request) = (Vec::new(), request.untraced());
        for coverage in Coverage::of(plan, &view.schema) {
            let output = self.engine.run(self.dataset, Query::new(coverage.sql()?), &request).await?;
            let day = |cell: &Json| cell.as_str()?.get(.."2024-03-31".len())?.parse::<NaiveDate>().ok();
            if let [first, last, count] = &output.rows.concat()[..]
                && let (Some(first), Some(last), Some(count)) = (day(first), day(last), count.as_u64())
            {
                remarks.extend(coverage.remarks(first, last, count));
            }
        }
        // It can turn a comparison round, so it is not left to the small print.
        planned.answer.answer.extend(remarks.iter().unique().map(|remark| format!(" {remark}.")));
        Ok(planned)
    }
}
