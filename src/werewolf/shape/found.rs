//! An event as it was found: where, and in which list.

use super::event::{CallEvent, EventKind, EventScope};
use super::keys::Topic;
use super::path::{Path, Segment};

pub struct FoundEvent {
    pub event: CallEvent,
    /// The parts of the call that the event stands for.
    pub covers: Vec<Path>,
    pub origin: SourceList,
}

/// The list, or the map of days, that a value belongs to.
#[derive(Clone, Default, PartialEq)]
pub struct SourceList {
    pub path: Path,
    /// Its key says what it holds. Otherwise only the structure of its entries does.
    pub is_named: bool,
    /// Last words complete the talk, and a player's own facts the lists. Neither competes.
    pub is_supplement: bool,
    /// The walk has entered a list or a day, so deeper keys no longer change the origin.
    pub is_fixed: bool,
}

#[derive(Default)]
pub struct FoundEvents {
    pub events: Vec<FoundEvent>,
    /// Lists that were recognised and hold nothing yet, with their places.
    pub empty: Vec<(EventKind, Path, SourceList)>,
    /// Days' numbers and headings.
    pub labels: Vec<Path>,
    /// What only repeats the events, such as each day's survivors.
    pub echoes: Vec<Path>,
}

impl SourceList {
    pub fn fixed(&self) -> SourceList {
        SourceList { is_fixed: true, ..self.clone() }
    }

    pub fn under(&self, path: &Path, scope: EventScope) -> SourceList {
        let (is_named, is_supplement) = (scope.topic.is_some(), scope.topic == Some(Topic::LastWords));
        match self.is_fixed {
            true if is_supplement => {
                SourceList { path: path.clone(), is_named, is_supplement, is_fixed: true }
            }
            true => SourceList { is_named: self.is_named || is_named, ..self.clone() },
            false => SourceList { path: path.clone(), is_named, is_supplement, is_fixed: false },
        }
    }
}

impl FoundEvent {
    /// An item of a list keeps its order, where a map's entries may have been sorted.
    pub fn is_in_order(&self) -> bool {
        let is_item = |path: &Path| matches!(path.steps().last(), Some(Segment::Index(_)));
        self.covers.first().is_some_and(is_item)
    }
}

impl FoundEvents {
    pub fn extend(&mut self, more: FoundEvents) {
        self.events.extend(more.events);
        self.empty.extend(more.empty);
        self.labels.extend(more.labels);
        self.echoes.extend(more.echoes);
    }
}
