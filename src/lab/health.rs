//! Whether the live player is answering as it should.

use std::path::Path;

use chrono::{DateTime, Local};
use serde::Serialize;

use crate::player::{Pending, Player, Source};
use crate::records::CallSummary;
use crate::stored;

const RECENT_CALLS: usize = 50;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Health {
    /// Why the model is not answering, until it answers again.
    pub failure: Option<String>,
    /// Of the `recent` calls, those whose answer was an error or never arrived.
    pub lost: usize,
    pub recent: usize,
    pub in_flight: Vec<Pending>,
    /// The stored files that could not be read, under their new names.
    pub set_aside: Vec<String>,
}

/// `calls` come newest first. A failure from before the model was last `tested` is over.
pub fn health<'a>(
    player: &Player,
    calls: impl Iterator<Item = &'a CallSummary>,
    tested: Option<DateTime<Local>>,
) -> Health {
    let recent: Vec<&CallSummary> = calls.take(RECENT_CALLS).collect();
    let in_flight = player.in_flight.calls();
    let settings = player.live().setup().settings;
    let last_asked = recent.iter().find(|it| matches!(it.source, Source::Model | Source::Fallback));
    let fell_back =
        last_asked.filter(|it| it.source == Source::Fallback && tested.is_none_or(|tested| it.time > tested));
    let failure = in_flight.iter().find_map(|it| it.trouble.clone()).or_else(|| fell_back?.cause.clone());
    let scrubbed = |call: Pending| Pending { trouble: call.trouble.map(|it| settings.scrub(it)), ..call };
    Health {
        failure: failure.map(|it| settings.scrub(it)),
        lost: recent.iter().filter(|it| matches!(it.source, Source::Lost | Source::Error)).count(),
        recent: recent.len(),
        set_aside: set_aside(player.folder()),
        in_flight: in_flight.into_iter().map(scrubbed).collect(),
    }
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
