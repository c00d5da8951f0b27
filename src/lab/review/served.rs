//! The judged games of a log folder, kept so that a second look reads only the calls that came since.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::call::{PlayedGame, ReviewedCall};
use super::memo::{FOLDER, METHOD};
use super::reviewed::Reviewed;
use crate::lang;
use crate::records::{Bookmark, GameId, Selection};
use crate::stored::{self, Storable, Versioned};
use crate::strategy::Strategy;
use crate::text::digest;
use crate::werewolf::table::habits::OwnSpeech;

#[derive(Default, Serialize, Deserialize)]
struct SettledGames {
    /// A hash of all else that decides how a game is judged.
    basis: String,
    bookmark: Bookmark,
    games: Vec<SettledGame>,
}

impl Versioned for SettledGames {
    const VERSION: u64 = 1;
}

#[derive(Serialize, Deserialize)]
struct SettledGame {
    reviewed: Reviewed,
    game: GameId,
    own_speech: Option<OwnSpeech>,
}

/// Gives each game to the function that it is handed.
pub type GameSource<'a> = &'a mut dyn FnMut(&mut dyn FnMut(PlayedGame));

/// `judge` judges all the games of a source.
pub fn games(
    selection: &Selection,
    reader: Option<&Strategy>,
    judge: impl FnOnce(GameSource) -> Vec<Reviewed>,
) -> Vec<Reviewed> {
    let folder = &selection.log_folder;
    let basis = basis(reader);
    let kept = stored::read::<SettledGames>(&file(selection));
    let kept = kept.filter(|it| it.basis == basis && it.bookmark.holds_in(folder));
    let mut settled = kept.unwrap_or(SettledGames { basis, ..SettledGames::default() });

    let mut unsettled = Default::default();
    let judged = judge(&mut |finish| {
        unsettled = settled.bookmark.read_on(folder, reader, selection.on_skip, ReviewedCall::new, finish);
    });
    let (open, newly_settled): (Vec<_>, Vec<_>) =
        judged.into_iter().partition(|it| unsettled.contains(&it.game));
    if !newly_settled.is_empty() {
        settled.games.extend(newly_settled.into_iter().map(|mut reviewed| SettledGame {
            game: reviewed.game.clone(),
            own_speech: reviewed.own_speech.take(),
            reviewed,
        }));
        // A failed write only costs time.
        let _ = crate::disk::replace(&file(selection), settled.to_text().as_bytes());
    }
    let restored = |SettledGame { reviewed, game, own_speech }| Reviewed { game, own_speech, ..reviewed };
    settled.games.into_iter().map(restored).chain(open).collect()
}

/// It holds sentences, so there is one for each language.
fn file(selection: &Selection) -> PathBuf {
    selection.log_folder.join(FOLDER).join(format!("served-{}.json", lang::current().code()))
}

fn basis(reader: Option<&Strategy>) -> String {
    let inputs = reader.map(|it| it.inputs.clone()).unwrap_or_default();
    let source = reader.and_then(|it| it.reader.as_ref()).map(|it| &it.source);
    digest(format!("{METHOD} {} {inputs:?} {source:?}", env!("CARGO_PKG_VERSION")))
}
