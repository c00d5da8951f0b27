//! A server's log of one game, from either division: a line of `day,kind,…` for each event.

use super::chronicle::is_speech;
use crate::werewolf::event::{Act, Seat};
use crate::werewolf::history::{Card, History, Member};
use crate::werewolf::role::Side;

const MAX_SEATS: usize = 200;

pub struct GameLog {
    pub history: History,
    /// The name that each seat connected under.
    pub teams: Vec<String>,
    /// The numbers of the lines that could not be read.
    pub skipped: Vec<usize>,
}

impl GameLog {
    /// Whether a text that starts so is such a log.
    pub fn recognises(start: &str) -> bool {
        start.trim_start().starts_with("0,status,")
    }

    pub fn parse(text: &str) -> GameLog {
        let mut log = GameLog { history: History::default(), teams: Vec::new(), skipped: Vec::new() };
        for (number, line) in (1..).zip(text.lines()) {
            if !line.trim().is_empty() && log.take(line.trim()).is_none() {
                log.skipped.push(number);
            }
        }
        let History { members, events, .. } = log.history;
        GameLog { history: History { events, ..History::dealt(None, members) }, ..log }
    }

    fn take(&mut self, line: &str) -> Option<()> {
        // Nothing is quoted, and only the last field may hold commas.
        let fields: Vec<&str> = line.splitn(6, ',').collect();
        let day = fields[0].parse().ok()?;
        let (is_night, act) = match fields[1..] {
            ["status", number, role, _, names] => return self.seat_player(number.parse().ok()?, role, names),
            ["talk" | "whisper", _, _, _, text] if !is_speech(without_timestamp(text)) => return Some(()),
            ["talk", _, _, seat, text] => {
                (false, Act::Talk { seat: self.seat(seat)?, text: without_timestamp(text).to_owned() })
            }
            ["whisper", _, _, seat, text] => {
                (true, Act::Whisper { seat: self.seat(seat)?, text: without_timestamp(text).to_owned() })
            }
            ["vote", seat, target] => {
                let seat = self.seat(seat)?;
                (false, Act::Vote { seat, target: self.seat(target)?, is_revote: self.has_voted(seat, day) })
            }
            ["execute", target, _] => {
                let target = self.seat(target)?;
                (false, Act::Exile { target: Some(target), is_werewolf: Some(self.history.is_wolf(target)) })
            }
            ["divine", seat, target, result] => {
                let is_werewolf = result == "WEREWOLF";
                (true, Act::Divine { seat: self.seat(seat)?, target: self.seat(target)?, is_werewolf })
            }
            ["guard", seat, target, _] => {
                (true, Act::Guard { seat: self.seat(seat)?, target: self.seat(target)? })
            }
            ["attackVote", seat, target] => {
                (true, Act::AttackVote { seat: self.seat(seat)?, target: self.seat(target)? })
            }
            ["attack", "-1", _] => (true, Act::Attack { target: None, is_blocked: true }),
            ["attack", target, is_killed] => {
                let is_killed: bool = is_killed.to_lowercase().parse().ok()?;
                (true, Act::Attack { target: Some(self.seat(target)?), is_blocked: !is_killed })
            }
            ["result", _, _, winner] => (false, Act::End { winner: Side::parse(winner) }),
            _ => return None,
        };
        self.history.add(day, is_night, act);
        Some(())
    }

    /// Takes a `status` line. They repeat every morning, so only a player's first one adds a seat.
    fn seat_player(&mut self, number: usize, role: &str, names: &str) -> Option<()> {
        let seated = self.teams.len();
        if (1..=seated).contains(&number) {
            return Some(());
        }
        if number != seated + 1 || number > MAX_SEATS {
            return None;
        }
        // The protocol division has no characters, and its speech names players by number.
        let (team, character) = names.split_once(',').unwrap_or((names, ""));
        let name = if character.is_empty() { format!("Agent[{number:02}]") } else { character.to_owned() };
        self.history.members.push(Member { name, card: Card::named(role), profile: None });
        self.teams.push(team.to_owned());
        Some(())
    }

    fn seat(&self, number: &str) -> Option<Seat> {
        number.parse::<usize>().ok()?.checked_sub(1).filter(|&seat| seat < self.teams.len())
    }

    fn has_voted(&self, voter: Seat, day: u32) -> bool {
        let mut today = self.history.events.iter().rev().take_while(|event| event.day == day);
        today.any(|event| matches!(event.act, Act::Vote { seat, .. } if seat == voter))
    }
}

/// Freeform logs end each speech with the time in Unix seconds.
fn without_timestamp(text: &str) -> &str {
    match text.rsplit_once(',') {
        Some((speech, time)) if time.len() >= 10 && time.parse::<u64>().is_ok() => speech,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::werewolf::scene::decisions;
    use crate::werewolf::secrecy::assert_keeps_secrets;
    use crate::werewolf::tool::Tool;
    use crate::werewolf::view::{Naming, NightResult};

    const NATURAL: &str = include_str!("../../tests/cases/aiwolf/natural.log");
    const PROTOCOL: &str = include_str!("../../tests/cases/aiwolf/protocol.log");

    #[test]
    fn a_natural_language_game_is_read_whole() {
        let GameLog { history, teams, skipped } = GameLog::parse(NATURAL);
        assert_eq!((teams[1].as_str(), history.name(1), skipped.len()), ("beta1", "ハルト", 0));
        let seen_by = |seat| history.view(history.now(3, false), Some(seat));
        let seer = seen_by(0);
        let talks = seer.talks.iter().map(|talk| talk.text.as_str()).collect_vec();
        assert_eq!(
            talks,
            ["おはよう, みなさん。", "占い師です。ミナさんは人狼でした。", "予算は1,000円です。"]
        );
        assert_eq!(seer.divinations, [NightResult::new(0, "ミナ", true), NightResult::new(1, "カイ", true)]);
        assert_eq!(seer.attacks, [Naming::new(1, None)]);
        assert_eq!(seer.outcome.unwrap().winner, "村人陣営");
        assert_eq!(
            seen_by(3).medium_results,
            [NightResult::new(1, "ミナ", true), NightResult::new(2, "カイ", true)]
        );
        assert_eq!(seen_by(1).guards, [Naming::new(1, Some("アオイ"))]);
    }

    #[test]
    fn a_vote_sees_earlier_rounds_and_nothing_of_its_own() {
        let history = GameLog::parse(PROTOCOL).history;
        let votes = decisions(&history).into_iter().filter(|it| it.scene.tool == Tool::Vote).collect_vec();
        let seen = votes.iter().map(|vote| vote.scene.view().votes.len()).collect_vec();
        assert_eq!(seen, [0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 10, 10, 10]);
        assert_eq!(votes[0].answer, "Agent[02]");
        assert!(matches!(history.events.last().unwrap().act, Act::End { winner: Some(Side::Wolves) }));
    }

    #[test]
    fn no_scene_of_a_log_tells_a_secret() {
        for log in [NATURAL, PROTOCOL] {
            for decision in decisions(&GameLog::parse(log).history) {
                assert_keeps_secrets(&decision.scene, &["アオイを襲おう"]);
            }
        }
    }

    #[test]
    fn a_damaged_line_is_skipped_and_named() {
        let damaged = PROTOCOL.replacen("1,vote,1,2", "1,vote,1,99", 1) + "2,vo";
        let lines = (1..).zip(damaged.lines());
        let expected = lines.filter(|(_, line)| ["1,vote,1,99", "2,vo"].contains(line)).map(|(at, _)| at);
        assert_eq!(GameLog::parse(&damaged).skipped, expected.collect_vec());
    }
}
