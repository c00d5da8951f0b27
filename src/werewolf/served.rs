//! What a server remembers between the calls of a game, so that it can check that it parses them consistently.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use itertools::Itertools;
use lru::LruCache;

use super::shape::{Reading, ReadingFault, ReadingVerdict, Trace};
use super::view::View;
use crate::text::hash;

const REMEMBERED: NonZeroUsize = NonZeroUsize::new(256).unwrap();

/// The games in progress. Calls in our own game master's format need no check, and are not tracked.
pub struct OpenGames {
    seats: LruCache<SeatKey, OpenSeat>,
    explained_shapes: LruCache<u64, ()>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct SeatKey {
    game: Option<String>,
    seat: Option<String>,
}

/// One seat in one game that has not ended.
struct OpenSeat {
    day: u32,
    trace: Trace,
    faults: BTreeSet<ReadingFault>,
}

impl Default for OpenGames {
    fn default() -> OpenGames {
        OpenGames { seats: LruCache::sparse(REMEMBERED), explained_shapes: LruCache::sparse(REMEMBERED) }
    }
}

impl SeatKey {
    fn of(view: &View) -> SeatKey {
        SeatKey { game: view.game_id.clone(), seat: view.me.clone() }
    }

    /// A `result` call may leave out the game's id or the seat's name.
    fn fits_result(&self, result: &View) -> bool {
        let agree = |ours: &Option<String>, theirs: &Option<String>| {
            ours.is_none() || theirs.is_none() || ours == theirs
        };
        agree(&self.game, &result.game_id) && agree(&self.seat, &result.me)
    }
}

impl OpenGames {
    /// What the seat's last call showed.
    pub fn recall(&mut self, view: &View) -> Option<Trace> {
        self.seats.get(&SeatKey::of(view)).map(|seat| seat.trace.clone())
    }

    /// Tracks any call but `result`. The first time that a format is seen, gives its hash and how it was parsed.
    pub fn follow(&mut self, reading: &Reading) -> Option<(u64, String)> {
        if reading.is_own_shape() {
            return None;
        }
        let view = &reading.view;
        // An earlier day under the same id is another game.
        let earlier = self.seats.pop(&SeatKey::of(view)).filter(|seat| seat.day <= view.day);
        let mut faults = earlier.map(|seat| seat.faults).unwrap_or_default();
        faults.extend(&reading.faults);
        self.seats.put(SeatKey::of(view), OpenSeat { day: view.day, trace: Trace::of(view), faults });

        let shape = reading.fingerprint();
        if self.explained_shapes.put(shape, ()).is_some() {
            return None;
        }
        match &reading.faults[..] {
            [] => Some((shape, reading.explain())),
            faults => Some((shape, format!("{}\n{}", reading.explain(), describe_faults(faults)))),
        }
    }

    /// Stops tracking the game that `result` ends. Gives a report of its parsing faults, and their hash.
    pub fn end(&mut self, result: &View) -> Option<(u64, String)> {
        let key = self.seats.iter().map(|(key, _)| key).find(|key| key.fits_result(result))?.clone();
        let faults = self.seats.pop(&key)?.faults.into_iter().unique_by(|fault| fault.part).collect_vec();
        Some((hash(&faults), describe_faults(&faults)))
    }
}

fn describe_faults(faults: &[ReadingFault]) -> String {
    let advice = tr!(
        "\nAfter the game, the studio or `jinro doctor` looks for `input:` lines that mend this.",
        "\n対戦のあとでスタジオを開くか jinro doctor を実行すると、直すための input: の行を探します。"
    );
    ReadingVerdict::new(faults).to_string() + if faults.is_empty() { "" } else { &advice }
}
