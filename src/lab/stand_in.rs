//! A player for a strategy file that has an error, so that it can be mended in the studio while calls are answered.

use std::path::Path;
use std::sync::Arc;

use crate::authoring;
use crate::files::Files;
use crate::player::{Mode, Player};
use crate::records::Archive;
use crate::strategy::Origin;
use crate::werewolf::ServedWerewolf;

const STAND_IN: &str = "extends: simple\n";

/// Plays the file's last good version, or else `simple`. `None` if the file is missing, or `.env` is at fault.
pub fn open(path: &Path, log_folder: &Path) -> Option<Arc<Player>> {
    if !path.is_file() {
        return None;
    }
    let last_good = Archive::new(log_folder).versions(path, 0).next().map(|version| version.text);
    let open = |text: &str| {
        let game = Arc::new(ServedWerewolf::default());
        authoring::open(
            Origin::File(path.to_owned()),
            game,
            Files::with_draft(path, text),
            log_folder,
            Mode::Serving,
        )
        .ok()
    };
    let player = last_good.as_deref().and_then(open).or_else(|| open(STAND_IN))?;
    player.live().reload(Files::default());
    Some(player)
}
