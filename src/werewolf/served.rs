//! What a server remembers between the calls of a game, to check that it parses them consistently, and to learn
//! from the game at its end.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;

use super::shape::{FaultList, Reading, Trace};
use super::view::View;
use crate::text::hash;

const REMEMBERED: NonZeroUsize = NonZeroUsize::new(256).unwrap();
/// A view holds all of a game's talk.
const KEPT_VIEWS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// The games in progress. Calls in our own game master's format need no check.
pub struct OpenGames {
    seats: LruCache<SeatKey, OpenSeat>,
    explained_shapes: LruCache<u64, ()>,
    last_views: LruCache<SeatKey, Arc<View>>,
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
    faults: FaultList,
}

impl Default for OpenGames {
    fn default() -> OpenGames {
        OpenGames {
            seats: LruCache::sparse(REMEMBERED),
            explained_shapes: LruCache::sparse(REMEMBERED),
            last_views: LruCache::sparse(KEPT_VIEWS),
        }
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

    pub fn keep_view(&mut self, view: Arc<View>) {
        self.last_views.put(SeatKey::of(&view), view);
    }

    /// A `result` call may hold nothing but the result. The seat's last call then tells more of the game.
    pub fn fullest_view(&mut self, result: Arc<View>) -> Arc<View> {
        let key = self.last_views.iter().map(|(key, _)| key).find(|key| key.fits_result(&result)).cloned();
        let last = key.and_then(|key| self.last_views.pop(&key));
        last.filter(|last| last.talks.len() > result.talks.len()).unwrap_or(result)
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
        faults.add(&reading.faults, reading.declared().is_some());
        self.seats.put(SeatKey::of(view), OpenSeat { day: view.day, trace: Trace::of(view), faults });

        let shape = reading.fingerprint();
        if self.explained_shapes.put(shape, ()).is_some() {
            return None;
        }
        if reading.faults.is_empty() {
            return Some((shape, reading.explain()));
        }
        let mut faults = FaultList::default();
        faults.add(&reading.faults, reading.declared().is_some());
        Some((shape, format!("{}\n{}", reading.explain(), faults.verdict())))
    }

    /// Stops tracking the game that `result` ends. Gives the verdict on all its calls, and a hash of that.
    pub fn end(&mut self, result: &Reading) -> Option<(u64, String)> {
        let key = self.seats.iter().map(|(key, _)| key).find(|key| key.fits_result(&result.view))?.clone();
        let mut faults = self.seats.pop(&key)?.faults;
        faults.add(&result.faults, result.declared().is_some());
        let verdict = faults.verdict().to_string();
        Some((hash(&verdict), verdict))
    }
}
