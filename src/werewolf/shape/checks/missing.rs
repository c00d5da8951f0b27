//! What the game must have by now, and the reading lacks.

use itertools::Itertools;
use serde_json::Value;

use super::Checks;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::shape::fault::{ReadingFault, Why};
use crate::werewolf::shape::mentions::PlayerMentions;
use crate::werewolf::shape::roster::MAX_OF_A_KIND;
use crate::werewolf::shape::values;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::Naming;

/// With this many players there are two wolves, unless the call says otherwise.
const TABLE_OF_TWO_WOLVES: usize = 9;

impl Checks<'_> {
    pub fn missing(&self) -> Vec<ReadingFault> {
        let view = self.view;
        if view.players.len() > MAX_OF_A_KIND {
            return Vec::new();
        }
        // The last call of a game may hold nothing but the winner.
        if self.tool == Some(Tool::Result) {
            let is_read = view.outcome.as_ref().is_some_and(|it| Side::parse(&it.winner).is_some());
            let may_be_told = view.outcome.is_some() || self.unread().any(|it| !values::is_empty(it));
            return Vec::from_iter(
                (!is_read && may_be_told).then(|| ReadingFault::new("result", Why::Missing)),
            );
        }
        // What a game master never sends is no fault of the reading, unless the seat cannot do without it.
        let may_be_unread = self.may_hold_facts();
        let lacks = |count: usize, due: usize, is_vital: bool| match count {
            0 if due > 0 && (may_be_unread || is_vital) => Some(Why::Missing),
            _ if count < due && may_be_unread => Some(Why::Incomplete),
            _ => None,
        };
        let due_to = |role, count: usize| if view.role == Some(role) { count } else { 0 };
        let nights = view.day.saturating_sub(1) as usize;
        let past_exiles = view.exiles.iter().filter(|it| it.name.is_some() && it.day < view.day).count();
        let untold = view.players.iter().filter(|it| !it.alive && !view.tells_death_of(&it.name)).count();
        let deaths_lack = |list: &[Naming]| lacks(list.len(), nights.min(list.len() + untold), false);
        let absent = |is_absent: bool| is_absent.then_some(Why::Missing);
        let faults = [
            ("me", absent(view.me.is_none())),
            ("role", absent(view.role.is_none())),
            ("day", absent(view.day == 0 && !(self.has_found)("day"))),
            ("day", self.is_night_without_a_day().then_some(Why::NextMorning)),
            ("players", absent(view.players.is_empty()).or(self.lacks_a_player().then_some(Why::Incomplete))),
            ("alive", absent(!view.players.is_empty() && !self.knows_the_living(may_be_unread))),
            ("talks", self.lacks_talk(may_be_unread)),
            ("votes", lacks(view.votes.len(), past_exiles.min(1), false)),
            ("exiles", deaths_lack(&view.exiles)),
            ("attacks", deaths_lack(&view.attacks)),
            ("divinations", lacks(view.divinations.len(), due_to(Role::Seer, nights), nights > 1)),
            (
                "medium_results",
                lacks(
                    view.medium_results.len(),
                    due_to(Role::Medium, past_exiles.max(nights.min(untold))),
                    nights > 1,
                ),
            ),
            ("guards", lacks(view.guards.len(), due_to(Role::Bodyguard, usize::from(nights > 1)), false)),
            ("allies", self.lacks_an_ally()),
            ("whispers", absent(self.lacks_whispers(may_be_unread))),
        ];
        faults.into_iter().filter_map(|(part, why)| Some(ReadingFault::new(part, why?))).collect()
    }

    fn unread(&self) -> impl Iterator<Item = &Value> {
        self.left.iter().copied().chain(self.view.players.iter().flat_map(|it| it.extra.values()))
    }

    fn may_hold_facts(&self) -> bool {
        let mut of_players = self.view.players.iter().flat_map(|it| it.extra.values());
        of_players.any(|it| it.is_array() || it.is_object())
            || self.unread().any(|value| self.names_a_player(value))
    }

    /// As where a game master numbers a night by the next morning.
    fn is_night_without_a_day(&self) -> bool {
        let last_talk = self.view.talks.iter().map(|it| it.day).max().filter(|day| *day > 0);
        matches!(self.tool, Some(Tool::Divine | Tool::Guard | Tool::Attack))
            && last_talk.is_some_and(|day| day < self.view.day)
            && self.view.votes.iter().all(|it| it.day < self.view.day)
    }

    fn lacks_a_player(&self) -> bool {
        let view = self.view;
        let (speakers, voters) =
            (view.talks.iter().map(|it| &it.speaker), view.votes.iter().map(|it| &it.voter));
        let mut names =
            speakers.chain(voters).chain(&view.me).chain(view.targets.iter().filter(|_| self.is_vote()));
        names.any(|name| !view.players.iter().any(|it| it.name == *name))
            || view.role_counts.values().sum::<usize>() > view.players.len()
    }

    fn lacks_talk(&self, may_be_unread: bool) -> Option<Why> {
        let view = self.view;
        let has_unread_speech = self.unread().any(|value| self.holds_speech(value));
        if view.talks.is_empty() {
            return (has_unread_speech || view.day > 1 && may_be_unread).then_some(Why::Missing);
        }
        let days = view.talks.iter().map(|it| it.day).dedup().unique().collect_vec();
        (has_unread_speech && days.len() < view.day as usize && !days.contains(&0)).then_some(Why::Incomplete)
    }

    /// Speech that a wolf is sent besides the talk.
    fn lacks_whispers(&self, may_be_unread: bool) -> bool {
        self.view.role == Some(Role::Werewolf)
            && self.view.whispers.is_empty()
            && self.lacks_talk(may_be_unread).is_none()
            && self.unread().any(|value| self.holds_speech(value))
    }

    fn lacks_an_ally(&self) -> Option<Why> {
        let view = self.view;
        let usual = 1 + usize::from(view.players.len() >= TABLE_OF_TWO_WOLVES);
        let wolves = view.role_counts.get(&Role::Werewolf).copied().unwrap_or(usual);
        let why = if view.allies.is_empty() { Why::Missing } else { Why::Incomplete };
        (view.role == Some(Role::Werewolf) && view.allies.len() + 1 < wolves).then_some(why)
    }

    /// A player is not alive just because nothing that was read says otherwise.
    fn knows_the_living(&self, may_be_unread: bool) -> bool {
        let view = self.view;
        let is_nobody_dead = view.day > 2 && view.players.iter().all(|it| it.alive);
        let assumed = view
            .players
            .iter()
            .filter(|it| it.alive && (is_nobody_dead || self.roster.stated_life(&it.name).is_none()));
        let mut assumed = assumed.map(|it| &it.name).filter(|name| view.me.as_ref() != Some(name)).peekable();
        if assumed.peek().is_none() || view.day == 1 || view.day == 0 && (self.has_found)("day") {
            return true;
        }
        if self.is_vote() && !view.targets.is_empty() && assumed.all(|name| view.targets.contains(name)) {
            return true;
        }
        let nights = 1..view.day;
        let tells_each = |list: &[Naming]| list.len() >= nights.len();
        let has_read = |part| (self.has_found)(part) && !view.unsure.contains(&part);
        view.day > 0
            && tells_each(&view.exiles)
            && (tells_each(&view.attacks) || has_read("attacks") && !may_be_unread)
    }

    fn names_a_player(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => {
                self.roster.knows(text) || self.roster.members().any(|it| text.contains(&it.name))
            }
            Value::Array(items) => items.iter().any(|item| self.names_a_player(item)),
            Value::Object(fields) => {
                let mentions = PlayerMentions { roster: self.roster, me: None };
                fields.iter().any(|(key, it)| {
                    self.roster.has_name(key)
                        || self.names_a_player(it)
                        || it.is_number() && mentions.in_field(key, it)
                })
            }
            Value::Number(_) | Value::Bool(_) | Value::Null => false,
        }
    }

    /// Whether there is a list of sentences, each with a player's name beside it or at its head.
    fn holds_speech(&self, value: &Value) -> bool {
        let is_words = |it: &Value| {
            it.as_str().is_some_and(|text| {
                text.contains(['。', '！', '？', '!', '?', '、']) || text.split_whitespace().count() > 3
            })
        };
        let is_name = |it: &Value| it.as_str().is_some_and(|name| self.roster.knows(name));
        let is_speech = |item: &Value| match item {
            Value::Object(fields) => fields.values().any(is_words) && fields.values().any(is_name),
            Value::Array(parts) => parts.iter().any(is_words) && parts.iter().any(is_name),
            Value::String(line) => line
                .split_once([':', '：', '>', '「'])
                .is_some_and(|(head, _)| self.roster.members().any(|it| head.trim_end().ends_with(&it.name))),
            _ => false,
        };
        match value {
            Value::Array(items) => items.iter().any(|item| is_speech(item) || self.holds_speech(item)),
            Value::Object(fields) => fields.values().any(|it| self.holds_speech(it)),
            _ => false,
        }
    }
}
