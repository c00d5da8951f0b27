//! Whether the live player is answering as it should.

use std::path::Path;

use chrono::{DateTime, Local, TimeDelta};
use itertools::Itertools;
use serde::Serialize;

use crate::model::Endpoint;
use crate::player::{Pending, Player, Source};
use crate::records::{CallSummary, MishapKind};
use crate::stored;

const RECENT_CALLS: usize = 50;
const RECENT_TIME: TimeDelta = TimeDelta::minutes(30);
/// After this many calls in a row with no mishap, the earlier ones are over.
const CALLS_THAT_CLEAR: usize = 10;
/// With this many in a row unanswered, the model is said to be down.
const CALLS_THAT_ALARM: usize = 3;
/// A request that is retried within this is no news yet.
const PATIENCE_SECONDS: u64 = 2;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Health {
    /// Why the model is not answering now.
    pub failure: Option<String>,
    /// What has happened to the `recent` calls, the worst first.
    pub mishaps: Vec<MishapCount>,
    /// Of the `recent` calls, those whose answer was an error or never arrived.
    pub lost: usize,
    pub recent: usize,
    pub in_flight: Vec<Pending>,
    /// The stored files that could not be read, under their new names.
    pub set_aside: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MishapCount {
    pub kind: MishapKind,
    pub count: usize,
    /// These two are of the latest.
    pub time: DateTime<Local>,
    pub cause: String,
}

/// `calls` come newest first. Those from before the strategy and its settings were loaded say nothing of them.
/// `reword` is given each cause.
pub fn health<'a>(
    player: &Player,
    calls: impl Iterator<Item = &'a CallSummary>,
    reword: fn(String) -> String,
) -> Health {
    let setup = player.live().setup();
    let since = setup.loaded.max(Local::now() - RECENT_TIME);
    let recent = calls.take(RECENT_CALLS).filter(|it| it.time >= since).collect_vec();
    let shown = |cause: String| reword(setup.settings.scrub(cause));
    let has_no_model = Endpoint::resolve(&setup.strategy.model, &setup.settings).is_err();
    let mishaps = if recent.iter().take(CALLS_THAT_CLEAR).any(|it| it.mishap.is_some()) {
        count_mishaps(&recent, shown)
    } else {
        Vec::new()
    };
    let in_flight = player.in_flight.calls();
    let overdue = in_flight.iter().filter(|it| it.seconds >= PATIENCE_SECONDS && mishaps.is_empty());
    let failure =
        overdue.filter_map(|it| it.trouble.clone()).next().or_else(|| outage(&recent, has_no_model));
    Health {
        failure: failure.map(shown),
        mishaps,
        lost: recent.iter().filter(|it| matches!(it.source, Source::Lost | Source::Error)).count(),
        recent: recent.len(),
        set_aside: set_aside(player.folder()),
        in_flight: in_flight.into_iter().map(|it| Pending { trouble: it.trouble.map(shown), ..it }).collect(),
    }
}

fn count_mishaps(recent: &[&CallSummary], shown: impl Fn(String) -> String) -> Vec<MishapCount> {
    let all = recent.iter().filter_map(|call| Some((call.mishap.as_ref()?, call.time)));
    let by_kind = all.into_group_map_by(|(mishap, _)| mishap.kind);
    let counts = by_kind.into_iter().map(|(kind, own)| {
        let (latest, time) = own[0];
        MishapCount { kind, count: own.len(), time, cause: shown(latest.cause.clone()) }
    });
    counts.sorted_by_key(|it| it.kind).collect()
}

/// The latest cause, if the model answered none of the last calls that needed it.
fn outage(recent: &[&CallSummary], has_no_model: bool) -> Option<String> {
    let is_unanswered = |call: &&&CallSummary| match &call.mishap {
        Some(mishap) if mishap.kind == MishapKind::Unanswered => true,
        mishap => has_no_model && mishap.is_some(),
    };
    let asked = recent.iter().filter(|it| it.source == Source::Model || is_unanswered(it));
    let last = asked.take(CALLS_THAT_ALARM).collect_vec();
    let is_recent = recent.iter().take(CALLS_THAT_CLEAR).any(|it| is_unanswered(&it));
    last.first().filter(|_| is_recent && last.iter().all(is_unanswered))?.cause.clone()
}

/// The unreadable files that were renamed. Cached answers and practice games are skipped: there are thousands,
/// and they can be made again.
pub fn set_aside(log_folder: &Path) -> Vec<String> {
    let folders = ["", "memory", "drafts", "strategies"].map(|name| log_folder.join(name));
    folders
        .iter()
        .flat_map(|folder| stored::set_aside_in(folder))
        .map(|file| file.display().to_string())
        .collect()
}
