//! The bundled game, so that a strategy can be seen at work with no game master.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::event::{Act, Seat};
use super::history::{History, Member};
use super::role::{Role, Side};
use super::scene::Scene;
use super::tool::Tool;
use crate::lang::Lang;

pub const SIZES: [usize; 2] = [9, 13];
/// The script's length. A later day gets the last day's history.
pub const DAYS: u32 = 3;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("script.yaml")).expect("the script is fixed, and tested")
});

#[derive(Deserialize)]
struct Script {
    /// A role, a Japanese name and an English one.
    players: Vec<(Role, String, String)>,
    /// By kind, in Japanese and in English.
    stock_phrases: BTreeMap<String, [String; 2]>,
    first_divination: Seat,
    days: Vec<ScriptedDay>,
}

#[derive(Deserialize)]
struct ScriptedDay {
    talks: Vec<ScriptLine>,
    votes: Vec<Option<Seat>>,
    exile: Option<Seat>,
    whispers: Vec<ScriptLine>,
    divination: Option<Seat>,
    guard: Option<Seat>,
    attack: Option<Seat>,
}

/// Who speaks, in Japanese and in English.
type ScriptLine = (Seat, String, String);

/// Which scene of the bundled game to show.
#[derive(Clone, Copy)]
pub struct Staging {
    pub tool: Tool,
    pub role: Role,
    pub day: u32,
    pub players: usize,
    pub language: Lang,
    /// How often each speech is said, to stand in for a longer game.
    pub repeats: usize,
}

impl Staging {
    /// A custom tool, declared by a strategy, is staged as a vote so that it has targets.
    pub fn new(tool: &str, language: Lang) -> Staging {
        let tool = Tool::named(tool).unwrap_or(Tool::Vote);
        let role = tool.owner().unwrap_or(Role::Villager);
        Staging { tool, role, day: 2, players: SIZES[0], language, repeats: 1 }
    }

    /// Whether the role is ever asked the tool.
    pub fn can_happen(&self) -> bool {
        self.role.is_asked(self.tool)
    }

    pub fn arguments(&self) -> Value {
        self.scene(&self.history()).arguments()
    }

    pub fn scene<'h>(&self, history: &'h History) -> Scene<'h> {
        Scene::new(history, history.now(self.day, self.tool.is_at_night()), seat_of(self.role), self.tool)
    }

    /// The players, before anything has happened.
    pub(super) fn table(&self) -> History {
        let cast = SCRIPT.players.iter().take(self.players);
        let members = cast.map(|(role, ja, en)| Member::new(self.pick(ja, en), *role)).collect();
        History::dealt(Some("scene".to_owned()), members)
    }

    /// The game up to the scene.
    pub fn history(&self) -> History {
        let mut history = Staging { players: self.players.clamp(SIZES[0], SIZES[1]), ..*self }.table();
        if self.day > 0 {
            divine(&mut history, 0, SCRIPT.first_divination);
        }
        for (day, script) in (1..=self.day).zip(&SCRIPT.days) {
            for (seat, text) in vec![self.heard(&script.talks, &history); self.repeats].concat() {
                history.add(day, false, Act::Talk { seat, text });
            }
            if let Some(exiled) = script.exile
                && (day < self.day || self.tool.is_at_night())
            {
                vote(&mut history, day, &script.votes);
                exile(&mut history, day, exiled);
            }
            if day < self.day {
                self.pass_night(&mut history, day, script);
            }
        }
        match self.tool {
            Tool::LastWords => self.exile_the_seat(&mut history),
            Tool::Result => history.add(self.day, false, Act::End { winner: Some(Side::Village) }),
            _ => {}
        }
        history
    }

    fn pass_night(&self, history: &mut History, day: u32, script: &ScriptedDay) {
        for (seat, text) in self.heard(&script.whispers, history) {
            history.add(day, true, Act::Whisper { seat, text });
        }
        if let Some(target) = script.divination {
            divine(history, day, target);
        }
        if let Some(target) = script.guard {
            history.add(day, true, Act::Guard { seat: seat_of(Role::Bodyguard), target });
        }
        history.add(day, true, Act::Attack { target: script.attack, is_blocked: script.attack.is_none() });
    }

    /// Redirects the votes for the day's most voted player to the seat, so that the tally explains its exile.
    fn exile_the_seat(&self, history: &mut History) {
        let me = seat_of(self.role);
        if let Some((_, script)) = (1..).zip(&SCRIPT.days).find(|(day, _)| *day == self.day) {
            let loser = script.votes.iter().flatten().counts().into_iter().max_by_key(|(_, count)| *count);
            let loser = loser.map(|(seat, _)| *seat);
            let turned = |(voter, &target)| if target == loser && voter != me { Some(me) } else { target };
            vote(history, self.day, &script.votes.iter().enumerate().map(turned).collect_vec());
        }
        exile(history, self.day, me);
    }

    /// Leaves out the lines of players whom a smaller table does not have.
    fn heard(&self, lines: &[ScriptLine], history: &History) -> Vec<(Seat, String)> {
        let seated = lines.iter().filter(|(seat, ..)| history.seats().contains(seat));
        seated.map(|(seat, ja, en)| (*seat, self.pick(ja, en).to_owned())).collect()
    }

    fn pick<'t>(&self, ja: &'t str, en: &'t str) -> &'t str {
        if self.language == Lang::En { en } else { ja }
    }
}

pub(super) fn stock_phrase(kind: &str, language: Lang) -> &'static str {
    &SCRIPT.stock_phrases[kind][usize::from(language == Lang::En)]
}

pub(super) fn seat_of(role: Role) -> Seat {
    SCRIPT.players.iter().position(|(dealt, ..)| *dealt == role).unwrap_or_default()
}

fn vote(history: &mut History, day: u32, targets: &[Option<Seat>]) {
    for (seat, &target) in history.seats().zip(targets) {
        if let Some(target) = target {
            history.add(day, false, Act::Vote { seat, target, is_revote: false });
        }
    }
}

pub(super) fn exile(history: &mut History, day: u32, target: Seat) {
    history.add(day, false, Act::Exile { target: Some(target), is_werewolf: Some(history.is_wolf(target)) });
}

pub(super) fn divine(history: &mut History, day: u32, target: Seat) {
    let is_werewolf = history.is_wolf(target);
    history.add(day, true, Act::Divine { seat: seat_of(Role::Seer), target, is_werewolf });
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::werewolf::secrecy::assert_keeps_secrets;

    fn stagings(tool: Tool) -> impl Iterator<Item = Staging> {
        let usual = Staging::new(tool.name(), Lang::En);
        iproduct!(SIZES, 0..=DAYS + 1, Role::ALL).map(move |(players, day, role)| Staging {
            players,
            day,
            role,
            ..usual
        })
    }

    #[test]
    fn no_scene_tells_a_secret() {
        let whispers =
            SCRIPT.days.iter().flat_map(|day| &day.whispers).map(|(.., en)| en.as_str()).collect_vec();
        for staging in Tool::ALL.into_iter().flat_map(stagings) {
            assert_keeps_secrets(&staging.scene(&staging.history()), &whispers);
        }
    }

    #[test]
    fn last_words_are_asked_of_the_player_who_was_exiled() {
        for staging in stagings(Tool::LastWords) {
            let view = staging.scene(&staging.history()).view();
            let today = view.exiles.iter().filter(|exile| exile.day == staging.day);
            assert_eq!(today.map(|exile| &exile.name).collect_vec(), [&view.me]);
            assert!(
                view.players.iter().all(|player| !player.alive || Some(&player.name) != view.me.as_ref())
            );
            let tally =
                view.votes.iter().filter(|vote| vote.day == staging.day).counts_by(|vote| &vote.target);
            assert_eq!(tally.values().max(), tally.get(view.me.as_ref().unwrap()));
            assert!(view.votes.iter().all(|vote| vote.voter != vote.target));
        }
    }
}
