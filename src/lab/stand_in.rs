//! A player for a strategy file that has an error, so that it can be mended in the studio while calls are answered.

use std::path::Path;
use std::sync::Arc;

use crate::files::Files;
use crate::player::{Mode, Player};
use crate::records::Archive;
use crate::strategy::{Live, Origin};
use crate::werewolf::Werewolf;

const STAND_IN: &str = "extends: simple\n";

/// Plays the file's last good version, or else `simple`. `None` if the file is missing, or `.env` is at fault.
pub fn open(path: &Path, log_folder: &Path) -> Option<Arc<Player>> {
    path.is_file().then_some(())?;
    let last_good = Archive::new(log_folder).versions(path, 0).next().map(|version| version.text);
    let open = |text: String| {
        Live::open(Origin::File(path.to_owned()), Arc::new(Werewolf), Files::with_draft(path, &text)).ok()
    };
    let live = last_good.and_then(open).or_else(|| open(STAND_IN.to_owned()))?;
    live.reload(Files::default());
    Some(Player::new(live, log_folder, Mode::Serving))
}
