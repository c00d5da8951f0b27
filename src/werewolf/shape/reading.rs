//! One call, read in the surest way that it can be: as our own shape, by a reader, or by guessing.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use serde_json::Value;

use super::declared::{self, Declared};
use super::fault::{ReadingFault, Why};
use super::given::Given;
use super::guess::{self, Guess};
use super::path::Path;
use super::provenance::Provenance;
use super::trace::Trace;
use super::{explain, own, tidy};
use crate::game::Reader;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

/// What is known of a call besides its arguments.
#[derive(Clone, Copy, Default)]
pub struct Occasion<'a> {
    pub tool: Option<Tool>,
    pub given: &'a [Given<'a>],
    pub reader: Option<&'a dyn Reader>,
}

pub struct Reading {
    pub view: View,
    pub faults: Vec<ReadingFault>,
    pub(super) basis: ReadingBasis,
}

pub(super) enum ReadingBasis {
    OwnShape,
    Declared(Declared),
    Guessed(Provenance),
}

pub fn read(call: &Value, occasion: Occasion) -> Reading {
    read_after(call, occasion, |_| None)
}

/// `recall` gives the trace of the seat's last call, if there is one.
pub fn read_after(call: &Value, occasion: Occasion, recall: impl FnOnce(&View) -> Option<Trace>) -> Reading {
    let Occasion { tool, given, reader } = occasion;
    // Practice games are in our own shape, whichever game master the reader is for.
    if let Some(view) = own::read(call).or_else(|| own::read_among_extras(call).filter(|_| reader.is_none()))
    {
        return Reading::of_own_shape(view, call, occasion);
    }
    let failure = match reader.map(|reader| declared::read(reader, call, tool)) {
        Some(Ok((view, declared, unread))) => {
            let places = unread.iter().map(|it| it.place.pattern(|key| declared.roster.knows(key))).unique();
            let unread = places.map(|place| ReadingFault::new("rest", Why::Unread(place))).collect();
            return Reading::of_reader(view, declared, unread, call, tool, recall);
        }
        Some(Err(error)) => Some(ReadingFault::new("reader", Why::Failed(error))),
        None => None,
    };
    let Guess { view, faults, provenance } = guess::read(call, tool, given, recall);
    Reading {
        view,
        faults: failure.into_iter().chain(faults).collect(),
        basis: ReadingBasis::Guessed(provenance),
    }
}

impl Reading {
    fn of_own_shape(mut view: View, call: &Value, Occasion { tool, given, .. }: Occasion) -> Reading {
        let moved = given.iter().filter(|line| !own::is_usual(line)).map(Given::part).unique().collect_vec();
        if !moved.is_empty() {
            let mut found = guess::unchecked_view(call, tool, given);
            moved.into_iter().for_each(|part| tidy::swap_part(part, &mut view, &mut found));
        }
        view.role = view.role.or(tool.and_then(Tool::owner));
        tidy::settle(&mut view);
        let absent = view.unsure.iter().filter(|_| view.outcome.is_none());
        let faults = absent.map(|part| ReadingFault::new(part, Why::Missing)).collect();
        Reading { view, faults, basis: ReadingBasis::OwnShape }
    }

    fn of_reader(
        mut view: View,
        declared: Declared,
        unread: Vec<ReadingFault>,
        call: &Value,
        tool: Option<Tool>,
        recall: impl FnOnce(&View) -> Option<Trace>,
    ) -> Reading {
        tidy::settle(&mut view);
        // What names a player and is not read is a fault already. The winner names none, and may be anywhere.
        let left = Vec::from_iter((tool == Some(Tool::Result)).then_some(call));
        let mut faults = declared.faults(&view, tool, left);
        let earlier = recall(&view).filter(|trace| trace.leads_to(&view));
        let changed = earlier.iter().flat_map(|trace| trace.broken_by(&view));
        faults.extend(changed.map(|part| ReadingFault::new(part, Why::Changed)).chain(unread));
        Reading { view, faults, basis: ReadingBasis::Declared(declared) }
    }

    /// Our own game master's call needs no explaining.
    pub fn is_own_shape(&self) -> bool {
        matches!(self.basis, ReadingBasis::OwnShape)
    }

    /// Where the strategy's reader gave the view.
    pub fn declared(&self) -> Option<&Declared> {
        if let ReadingBasis::Declared(declared) = &self.basis { Some(declared) } else { None }
    }

    /// The parts of the game that this call does not give, or that are in doubt.
    pub fn unread(&self) -> Vec<&'static str> {
        let view = &self.view;
        let may_be_in_the_rest = !view.rest.is_empty() && matches!(self.basis, ReadingBasis::Guessed(_));
        let has_no_talk = view.talks.is_empty() && (view.day != 1 || may_be_in_the_rest);
        let parts = [("day", view.day == 0), ("talks", has_no_talk), ("attacks", view.attacks.is_empty())];
        let absent = parts.into_iter().filter(|(_, is_unread)| *is_unread).map(|(part, _)| part);
        absent.chain(view.unsure.iter().copied()).collect()
    }

    /// Whether a line of `input:` gave anything that was used.
    pub fn has_used(&self, line: &Given) -> bool {
        let ReadingBasis::Guessed(provenance) = &self.basis else { return self.is_own_shape() };
        let place = Path::of_expression(line.expression);
        let sources = provenance.sources.iter().filter(|it| it.field == line.field);
        sources.into_iter().any(|it| it.path.steps().starts_with(&place.steps()))
    }

    /// Equal for calls that were read in the same way, so that each shape is explained once.
    pub fn fingerprint(&self) -> u64 {
        // Targets and lists come and go with the tool, the role and the day; these stay.
        const STEADY: [&str; 5] = ["me", "day", "game_id", "players", "alive"];
        let mut hasher = DefaultHasher::new();
        self.faults.hash(&mut hasher);
        if let ReadingBasis::Guessed(provenance) = &self.basis {
            let steady: Vec<_> = provenance.sources.iter().filter(|it| STEADY.contains(&it.field)).collect();
            (&steady, &provenance.doubts).hash(&mut hasher);
            if steady.is_empty() {
                self.view.rest.keys().for_each(|key| key.hash(&mut hasher));
            }
        }
        hasher.finish()
    }

    /// What was found where, and what was not.
    pub fn explain(&self) -> String {
        match &self.basis {
            ReadingBasis::OwnShape => explain::own_shape(&self.view),
            ReadingBasis::Declared(_) => explain::declared(&self.view),
            ReadingBasis::Guessed(provenance) => explain::explain(provenance, &self.view.rest),
        }
    }
}
