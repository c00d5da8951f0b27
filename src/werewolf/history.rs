//! The events of one game, and the one function that says what a seat may know of them.

use std::collections::BTreeMap;

use super::event::{Act, GameEvent, Seat};
use super::role::{Role, Side};
use super::tool::Tool;
use super::view::{Naming, NightResult, Outcome, Participant, Talk, View, Vote};

/// Whoever makes a history puts in all that it knows, secrets included. Only [`History::view`] hides.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub game_id: Option<String>,
    pub role_counts: BTreeMap<Role, usize>,
    pub members: Vec<Member>,
    pub events: Vec<GameEvent>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub name: String,
    pub card: Card,
    /// The character that the seat is asked to play.
    pub profile: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Card {
    #[default]
    FaceDown,
    Role(Role),
    /// A role that is not one of ours, in the game master's words.
    Other(String),
}

/// A point in a history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameTime {
    /// How many events came before it.
    pub events: usize,
    pub day: u32,
    pub is_night: bool,
}

impl Member {
    pub fn new(name: &str, role: Role) -> Member {
        Member { name: name.to_owned(), card: Card::Role(role), profile: None }
    }
}

impl Card {
    pub fn named(name: &str) -> Card {
        Role::parse(name).map_or_else(|| Card::Other(name.to_owned()), Card::Role)
    }
}

impl History {
    /// A game that has not begun, with every role known.
    pub fn dealt(game_id: Option<String>, members: Vec<Member>) -> History {
        let mut history = History { game_id, members, ..History::default() };
        for seat in history.seats() {
            if let Some(role) = history.role(seat) {
                *history.role_counts.entry(role).or_default() += 1;
            }
        }
        history
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.members.len()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.members[seat].name
    }

    pub fn role(&self, seat: Seat) -> Option<Role> {
        if let Card::Role(role) = self.members[seat].card { Some(role) } else { None }
    }

    pub fn is_wolf(&self, seat: Seat) -> bool {
        self.role(seat) == Some(Role::Werewolf)
    }

    pub fn is_alive(&self, seat: Seat, moment: GameTime) -> bool {
        self.events[..moment.events].iter().all(|event| event.act.death() != Some(seat))
    }

    pub fn add(&mut self, day: u32, is_night: bool, act: Act) {
        self.events.push(GameEvent { day, is_night, act });
    }

    /// The moment after all that has happened so far.
    pub fn now(&self, day: u32, is_night: bool) -> GameTime {
        GameTime { events: self.events.len(), day, is_night }
    }

    /// What `me` knows at `moment`, or with no seat, what an onlooker does. All secrecy is here.
    pub fn view(&self, moment: GameTime, me: Option<Seat>) -> View {
        let player = |seat| Participant::new(self.name(seat), self.is_alive(seat, moment));
        let mut view = View {
            game_id: self.game_id.clone(),
            day: moment.day,
            phase: Some(if moment.is_night { "night" } else { "day" }.to_owned()),
            role_counts: self.role_counts.clone(),
            players: self.seats().map(player).collect(),
            ..View::default()
        };
        let past = &self.events[..moment.events];
        for event in past {
            self.tell_everyone(event, &mut view);
        }
        let Some(me) = me else { return view };
        view.me = Some(self.name(me).to_owned());
        view.role = self.role(me);
        view.profile = self.members[me].profile.clone();
        if self.is_wolf(me) {
            let allies = self.seats().filter(|&seat| seat != me && self.is_wolf(seat));
            view.allies = allies.map(|seat| self.name(seat).to_owned()).collect();
        }
        // The dead learn nothing more until the end.
        for event in past.iter().take_while(|event| event.act.death() != Some(me)) {
            self.tell_in_private(me, event, &mut view);
        }
        view
    }

    fn tell_everyone(&self, &GameEvent { day, ref act, .. }: &GameEvent, view: &mut View) {
        let name = |seat| self.name(seat);
        match *act {
            Act::Talk { seat, ref text } | Act::LastWords { seat, ref text } => {
                view.talks.push(Talk::new(day, name(seat), text));
            }
            Act::Vote { seat, target, .. } => view.votes.push(Vote::new(day, name(seat), name(target))),
            Act::Exile { target, .. } => view.exiles.push(Naming::new(day, target.map(name))),
            Act::Attack { .. } => view.attacks.push(Naming::new(day, act.death().map(name))),
            Act::End { winner } => view.outcome = Some(self.outcome(winner)),
            _ => {}
        }
    }

    fn tell_in_private(&self, me: Seat, &GameEvent { day, ref act, .. }: &GameEvent, view: &mut View) {
        let name = |seat| self.name(seat);
        let Some(role) = self.role(me) else { return };
        match *act {
            Act::Divine { seat, target, is_werewolf } if seat == me && role.is_asked(Tool::Divine) => {
                view.divinations.push(NightResult::new(day, name(target), is_werewolf));
            }
            Act::Exile { target: Some(target), is_werewolf: Some(is_werewolf) }
                if role.facts().sees_the_exiled =>
            {
                view.medium_results.push(NightResult::new(day, name(target), is_werewolf));
            }
            Act::Guard { seat, target } if seat == me && role.is_asked(Tool::Guard) => {
                view.guards.push(Naming::new(day, Some(name(target))));
            }
            Act::Whisper { seat, ref text } if role.is_asked(Tool::Whisper) => {
                view.whispers.push(Talk::new(day, name(seat), text));
            }
            _ => {}
        }
    }

    fn outcome(&self, winner: Option<Side>) -> Outcome {
        let shown = |member: &Member| {
            let role = match &member.card {
                Card::FaceDown => return None,
                Card::Role(role) => role.japanese(),
                Card::Other(name) => name,
            };
            Some((member.name.clone(), role.to_owned()))
        };
        Outcome {
            winner: winner.map_or("", Side::japanese).to_owned(),
            roles: self.members.iter().filter_map(shown).collect(),
        }
    }
}
