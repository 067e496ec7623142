//! Where a dataset's days and months begin.

use chrono::{NaiveDate, Utc};
use futures::future::join_all;
use itertools::Itertools;
use quern_core::{Error, ErrorCode, Result, Tz};

use crate::Dataset;

#[derive(Clone, Debug, PartialEq)]
pub enum TimeZone {
    Settled {
        zone: Tz,
        /// The sentence for an answer's `assumptions`.
        assumption: String,
    },
    /// The servers are in these zones, so only a result that is the same in all of them stands.
    Disputed { zones: Vec<Tz>, error: Error },
}

impl Dataset {
    pub fn declared_time_zone(&self) -> Option<Tz> {
        self.settings().time_zone.as_ref()?.parse().ok()
    }

    /// The declared zone, or else the one that the servers share, or else UTC.
    pub async fn time_zone(&self) -> Result<TimeZone> {
        let settled = |zone: Tz, why: String| {
            Ok(TimeZone::Settled { zone, assumption: format!("days begin at midnight in {zone}, {why}") })
        };
        if let Some(zone) = self.declared_time_zone() {
            return settled(zone, "the dataset's `time_zone`".to_owned());
        }
        let servers =
            self.sources.iter().filter(|(_, known)| known.source.capabilities().has_time_zone).collect_vec();
        let answers = join_all(servers.iter().map(|(_, known)| known.time_zone()).collect_vec()).await;
        let (mut zones, mut silent) = (Vec::new(), Vec::new());
        for ((source, _), answer) in servers.into_iter().zip(answers) {
            match answer.as_deref() {
                Ok(Some(name)) => {
                    let unknown = format!("`{source}` is in the time zone `{name}`, which has no IANA name");
                    zones.push((source, known_zone(name).ok_or_else(|| self.unsettled(unknown))?));
                }
                Ok(None) => {}
                Err(_) => silent.push(format!("; `{source}` did not tell its zone")),
            }
        }
        let sources = zones.iter().map(|(source, _)| format!("`{source}`")).join(" and ");
        match zones.iter().map(|(_, zone)| *zone).unique().collect_vec()[..] {
            [] => settled(Tz::UTC, format!("as the dataset has no `time_zone`{}", silent.concat())),
            [zone] => settled(zone, format!("the time zone of {sources}{}", silent.concat())),
            ref distinct => {
                let each = zones.iter().map(|(source, zone)| format!("`{source}` is in {zone}")).join(", ");
                let error = self.unsettled(format!(
                    "the result depends on where days begin, and the servers disagree: {each}"
                ));
                Ok(TimeZone::Disputed { zones: distinct.to_vec(), error })
            }
        }
    }

    fn unsettled(&self, cause: String) -> Error {
        Error::new(ErrorCode::InvalidConfig, cause).with_hint(format!(
            "set `time_zone` on the dataset `{}`, such as `time_zone: Europe/London`",
            self.name()
        ))
    }

    /// Each date that it is now in a zone that the dataset may be in. There is at least one.
    pub async fn todays(&self) -> Vec<NaiveDate> {
        let zones = match self.time_zone().await {
            Ok(TimeZone::Settled { zone, .. }) => vec![zone],
            Ok(TimeZone::Disputed { zones, .. }) => zones,
            Err(_) => vec![Tz::UTC],
        };
        zones.iter().map(|zone| Utc::now().with_timezone(zone).date_naive()).unique().collect()
    }
}

/// A server may also be given a fixed offset, which it names in POSIX's way: `<+08>-08` and `UTC-8` are east.
fn known_zone(name: &str) -> Option<Tz> {
    const UTC: [&str; 9] = ["UTC", "UCT", "GMT", "GMT0", "GMT+0", "GMT-0", "Greenwich", "Universal", "Zulu"];
    let offset = || {
        let hours = name.rsplit('>').next()?.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        format!("Etc/GMT{:+}", hours.trim_end_matches(":00").parse::<i8>().ok()?).parse().ok()
    };
    let zone: Tz = name.parse().ok().or_else(offset)?;
    Some(if UTC.contains(&zone.name().trim_start_matches("Etc/")) { Tz::UTC } else { zone })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_servers_zone_is_known_by_its_name_or_its_offset() {
        let name = |written| known_zone(written).map(Tz::name);
        assert_eq!(["Etc/UTC", "GMT", "<+00>-00"].map(name), [Some("UTC"); 3]);
        assert_eq!(["<+08>-08", "UTC-8", "-08:00"].map(name), [Some("Etc/GMT-8"); 3]);
        assert_eq!(name("Asia/Kolkata"), Some("Asia/Kolkata"));
        assert_eq!(["localtime", "<+05:30>-05:30", "CET-1CEST"].map(name), [None; 3]);
    }
}
