//! Who sits at the table, who has died, and how many of each role were dealt.

use std::collections::BTreeMap;

pub use crate::werewolf::event::Seat;
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

/// Players past this many are left out of the analysis.
pub const MAX_SEATS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Exile,
    Attack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Death {
    pub day: u32,
    pub cause: Cause,
    pub seat: Seat,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub names: Vec<String>,
    pub alive: Vec<bool>,
    /// In the order they happened.
    pub deaths: Vec<Death>,
}

impl Roster {
    pub fn new(view: &View) -> Roster {
        let mut roster = Roster::default();
        for player in &view.players {
            roster.admit(&player.name, player.alive);
        }
        // Names are gathered from the events only if no players are listed. With a list, an unlisted speaker is
        // the game master, and an unlisted target is a word for "nobody".
        if view.players.is_empty() {
            let speakers = view.talks.iter().map(|talk| &talk.speaker);
            let voters = view.votes.iter().flat_map(|vote| [&vote.voter, &vote.target]);
            let found = view.night_results().map(|result| &result.target);
            for name in view.targets.iter().chain(speakers).chain(voters).chain(found) {
                roster.admit(name, true);
            }
        }
        for name in view.me.iter().chain(&view.allies) {
            roster.admit(name, true);
        }
        for (cause, namings) in [(Cause::Exile, &view.exiles), (Cause::Attack, &view.attacks)] {
            for naming in namings {
                if let Some(seat) = naming.name.as_ref().and_then(|name| roster.admit(name, false))
                    && roster.death(seat).is_none()
                {
                    roster.alive[seat] = false;
                    roster.deaths.push(Death { day: naming.day, cause, seat });
                }
            }
        }
        roster.deaths.sort();
        roster
    }

    fn admit(&mut self, name: &str, alive: bool) -> Option<Seat> {
        if self.seat(name).is_none() && !name.trim().is_empty() && self.len() < MAX_SEATS {
            self.names.push(name.to_owned());
            self.alive.push(alive);
        }
        self.seat(name)
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn seat(&self, name: &str) -> Option<Seat> {
        self.names.iter().position(|known| known == name)
    }

    pub fn death(&self, seat: Seat) -> Option<Death> {
        self.deaths.iter().find(|death| death.seat == seat).copied()
    }

    pub fn died_of(&self, seat: Seat, cause: Cause) -> bool {
        self.death(seat).is_some_and(|death| death.cause == cause)
    }

    pub fn living(&self) -> usize {
        self.alive.iter().filter(|&&alive| alive).count()
    }
}

/// How many of each role but the villagers are in the game.
#[derive(Debug)]
pub struct RoleCounts(BTreeMap<Role, usize>);

impl RoleCounts {
    /// The call's counts, else the usual ones for the table's size, raised to fit what the seat knows.
    pub fn new(view: &View, roster: &Roster) -> RoleCounts {
        let mut counts = view.role_counts.clone();
        if counts.get(&Role::Werewolf).is_none_or(|&wolves| wolves == 0) {
            counts = Role::ALL
                .map(|role| (role, (role.facts().usual_count)(roster.len())))
                .into_iter()
                .chain(counts)
                .collect();
            counts.entry(Role::Werewolf).and_modify(|wolves| *wolves = (*wolves).max(1));
            let allies = view.allies.iter().filter(|&ally| Some(ally) != view.me.as_ref()).count();
            if view.role == Some(Role::Werewolf) && allies > 0 {
                counts.insert(Role::Werewolf, allies + 1);
            }
        }
        if let Some(role) = view.role {
            let count = counts.entry(role).or_default();
            *count = (*count).max(1);
        }
        // A call may name fewer players than the game has. Wolves and the seat's own role are dealt first.
        let order = [Role::Werewolf].into_iter().chain(view.role).chain(Role::ALL);
        let mut free = roster.len();
        let mut dealt = BTreeMap::new();
        for role in order.filter(|&role| role != Role::Villager) {
            dealt.entry(role).or_insert_with(|| {
                let count = counts.get(&role).map_or(0, |&count| count.min(free));
                free -= count;
                count
            });
        }
        RoleCounts(dealt)
    }

    pub fn count(&self, role: Role) -> usize {
        self.0.get(&role).copied().unwrap_or(0)
    }
}
