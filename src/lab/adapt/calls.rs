//! The recorded calls of a game master whose shape is not our own.

use std::path::PathBuf;

use anyhow::Result;

use crate::player::CallRecord;
use crate::records::{DOCTORS_GAME, Filter, Selection};
use crate::werewolf::shape;
use crate::werewolf::tool::Tool;

/// They are read anew each time, as a contest's calls would not fit in memory.
pub struct RecordedCalls {
    pub log_folder: PathBuf,
    pub from: Option<PathBuf>,
}

impl RecordedCalls {
    /// Oldest first. Gives how many there are, and fails if nothing at all is recorded.
    pub(super) fn each(&self, mut visit: impl FnMut(CallRecord, Tool)) -> Result<usize> {
        let selection = Selection {
            log_folder: self.log_folder.clone(),
            from: self.from.clone(),
            filter: Filter { prefers_served: true, ..Filter::default() },
            on_skip: &drop,
        };
        let mut count = 0;
        selection.each(|record| {
            let is_real = record.game.as_deref() != Some(DOCTORS_GAME) && record.arguments.is_object();
            if let Some(tool) =
                Tool::named(&record.tool).filter(|_| is_real && !shape::is_own(&record.arguments))
            {
                count += 1;
                visit(record, tool);
            }
            Ok(())
        })?;
        Ok(count)
    }
}
