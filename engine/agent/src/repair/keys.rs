//! Applying a normaliser to a join whose keys do not match as they are stored.

use std::time::Duration;

use quern_core::ColumnRef;
use quern_dataset::{Link, LinkOrigin};

use super::{Fix, Setback};
use crate::look_ups::Toolbox;
use quern_dataset::lessons::Definition;

const LEAST_MATCH: f64 = 0.9;
const TIME_TO_DISCOVER: Duration = Duration::from_secs(10);

pub(super) async fn fix(toolbox: &Toolbox<'_>, setback: &mut Setback) -> Option<Fix> {
    let (dataset, request) = (toolbox.dataset, &toolbox.request.untraced());
    let from = dataset.resolve_column(setback.fact("from")?).await.ok()?;
    let to = dataset.resolve_column(setback.fact("to")?).await.ok()?;
    let tables = dataset.describe(&[from.table.clone(), to.table.clone()]).await.tables;
    let joined = Link {
        from: from.clone().into(),
        to: to.clone().into(),
        normalize: Vec::new(),
        origin: LinkOrigin::Discovered,
    };
    // Any two numbered keys match once their prefixes are gone, so overlap alone proves nothing:
    // someone must have declared the link, or discovery must find it by the names as well.
    let mut known = dataset.links_among(&tables).ok()?;
    if !known.iter().any(|link| link.has_same_ends(&joined)) && dataset.settings().discover_links {
        let discovery = dataset.discover(&tables, TIME_TO_DISCOVER, request).await.ok()?;
        known.extend(discovery.links.into_iter().map(|found| found.best.link));
    }
    let Some(link) = known.iter().find(|link| link.has_same_ends(&joined)) else {
        setback.findings.extend(known.iter().map(|link| format!("These tables are linked by {link}")));
        return None;
    };
    let (from, to): (ColumnRef, ColumnRef) = (link.from.column_refs().next()?, link.to.column_refs().next()?);
    let best = dataset.measure_join(&from, &to, request).await.ok()?.best;
    let is_applied = link.origin != LinkOrigin::Discovered && link.normalize == best.normalize;
    if is_applied || best.share() < LEAST_MATCH || best.collisions > 0 {
        return None;
    }
    let how = if best.normalize.is_empty() {
        "no normaliser".to_owned()
    } else {
        best.normalizer_names().join(", then ")
    };
    let change = format!(
        "{from} was matched to {to} with {how}, under which {} of {} keys have a partner",
        best.matched, best.keys
    );
    let link = Definition::Link { from: from.to_string(), to: to.to_string(), normalize: best.normalize };
    Some(Fix { link: Some(link), ..Fix::new(setback, change) })
}
