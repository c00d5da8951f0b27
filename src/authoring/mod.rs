//! What only the author of a strategy needs: lints, previews, outlines, exports and the schema. It knows no game.
//!
//! Every strategy is opened from here, so that none is loaded without its lints.

mod export;
mod lints;
mod outline;
mod preview;
mod schema;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub use self::export::export;
pub use self::lints::topics::speaks_of_choice;
pub use self::outline::{Outline, PlanText};
pub use self::preview::{Preview, holds, preview};
pub use self::schema::json_schema;
use crate::files::Files;
use crate::game::Game;
use crate::player::{Mode, Player};
use crate::problem::Problem;
use crate::strategy::{self, Live, Origin, Setup, Strategy};

/// The strategy, unless one of the problems is an error.
pub fn load(origin: &Origin, game: &dyn Game, files: &mut Files) -> (Option<Strategy>, Vec<Problem>) {
    strategy::load(origin, game, files, &[], lints::lint)
}

/// The same, with the strategy's `.env`.
pub fn load_setup(origin: &Origin, game: &dyn Game, files: &mut Files) -> (Option<Setup>, Vec<Problem>) {
    Setup::load(origin, game, files, lints::lint)
}

/// Fails with the problems when the strategy or its `.env` has an error. `files` may hold texts that are not saved.
pub fn open(
    origin: Origin,
    game: Arc<dyn Game>,
    files: Files,
    log_folder: &Path,
    mode: Mode,
) -> Result<Arc<Player>, Vec<Problem>> {
    Ok(Player::new(Live::open(origin, game, files, lints::lint)?, log_folder, mode))
}
