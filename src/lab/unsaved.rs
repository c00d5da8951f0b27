//! A strategy as it would be if one of its files held a text that is not saved.

use std::path::Path;
use std::sync::Arc;

use crate::authoring;
use crate::files::Files;
use crate::player::{Mode, Player};
use crate::problem::Problem;
use crate::strategy::Origin;
use crate::werewolf::Werewolf;

/// A practice player of the strategy at `entry`. `texts` stand in for that file, or for its parents.
pub fn open<'t>(
    entry: &Path,
    texts: impl IntoIterator<Item = (&'t Path, &'t str)>,
    log_folder: &Path,
) -> Result<Arc<Player>, Vec<Problem>> {
    let mut files = Files::default();
    for (path, text) in texts {
        files.draft(path, text);
    }
    authoring::open(Origin::File(entry.to_owned()), Arc::new(Werewolf), files, log_folder, Mode::Practice)
}
