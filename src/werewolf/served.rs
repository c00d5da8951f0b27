//! What a serving player carries from call to call: each seat's last trace, and what it has told the user.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::num::NonZeroUsize;
use std::sync::LazyLock;

use itertools::Itertools;
use lru::LruCache;
use parking_lot::Mutex;

use super::shape::{Reading, ReadingFault, ReadingVerdict, Trace};
use super::view::View;

const REMEMBERED: NonZeroUsize = NonZeroUsize::new(256).unwrap();

struct Served {
    traces: LruCache<u64, Trace>,
    explained: LruCache<u64, ()>,
    /// The faults since the last game ended. `None` until a call comes in a shape that is guessed at.
    faults: Option<BTreeSet<ReadingFault>>,
}

static SERVED: LazyLock<Mutex<Served>> = LazyLock::new(|| {
    Mutex::new(Served {
        traces: LruCache::sparse(REMEMBERED),
        explained: LruCache::sparse(REMEMBERED),
        faults: None,
    })
});

fn hash(value: impl std::hash::Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub fn recall(view: &View) -> Option<Trace> {
    SERVED.lock().traces.get(&hash((&view.game_id, &view.me))).cloned()
}

/// Keeps the call's trace, and gives what the user has not yet been told: a new shape, a fault, or the verdict.
pub fn note(reading: &Reading, is_last: bool) -> Option<(u64, String)> {
    let (mut served, seat) = (SERVED.lock(), hash((&reading.view.game_id, &reading.view.me)));
    if is_last {
        served.traces.pop(&seat);
        let faults = served.faults.take()?.into_iter().unique_by(|fault| fault.part).collect_vec();
        return Some((hash(&faults), tell(&faults)));
    }
    if reading.is_own_shape() {
        return None;
    }
    served.traces.put(seat, Trace::of(&reading.view));
    served.faults.get_or_insert_default().extend(&reading.faults);
    let shape = reading.fingerprint();
    served.explained.put(shape, ()).is_none().then(|| match &reading.faults[..] {
        [] => (shape, reading.explain()),
        faults => (shape, format!("{}\n{}", reading.explain(), tell(faults))),
    })
}

fn tell(faults: &[ReadingFault]) -> String {
    let cure = tr!(
        "\nAfter the game, the studio or `jinro doctor` looks for `input:` lines that mend this.",
        "\n対戦のあとでスタジオを開くか jinro doctor を実行すると、直すための input: の行を探します。"
    );
    ReadingVerdict::new(faults).to_string() + if faults.is_empty() { "" } else { &cure }
}
