//! Reads AIWolf game logs, and rebuilds the call that a seat would have had at each of its turns.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

pub struct Player {
    pub name: String,
    /// As the log spells it: `SEER`.
    pub role: String,
    alive: bool,
}

pub struct Ballot {
    pub call: Value,
    /// Whom the contest's agent voted for.
    pub cast_for: String,
}

/// A true seer's or medium's result.
pub struct Finding {
    pub day: u32,
    pub target: String,
    pub is_werewolf: bool,
}

#[derive(Default)]
pub struct Game {
    pub players: Vec<Player>,
    pub ballots: Vec<Ballot>,
    pub divinations: Vec<Finding>,
    pub exiles: Vec<Finding>,
    pub day: u32,
    talks: Vec<Value>,
    whispers: Vec<Value>,
    votes: Vec<Value>,
    attacks: Vec<Value>,
    guards: Vec<Value>,
}

impl Game {
    pub fn read(path: &Path) -> Result<Game> {
        Game::replay(path, |_, _, _| {})
    }

    /// Shows `visit` the game as it stood before each action, with the player and the tool.
    pub fn replay(path: &Path, mut visit: impl FnMut(&Game, &Player, &'static str)) -> Result<Game> {
        let mut game = Game::default();
        for (at, line) in std::fs::read_to_string(path)?.lines().enumerate() {
            if let Some((day, seat, tool)) = game.actor(line) {
                game.day = day;
                visit(&game, &game.players[seat], tool);
            }
            game.take(line)
                .with_context(|| format!("{}:{}: not an AIWolf log line", path.display(), at + 1))?;
        }
        Ok(game)
    }

    fn actor(&self, line: &str) -> Option<(u32, usize, &'static str)> {
        let fields: Vec<&str> = line.splitn(6, ',').collect();
        let (seat, tool) = match fields[1..] {
            ["talk", _, _, seat, _] => (seat, "speak"),
            ["whisper", _, _, seat, _] => (seat, "whisper"),
            ["vote", seat, _] => (seat, "vote"),
            ["attackVote", seat, _] => (seat, "attack"),
            ["divine", seat, ..] => (seat, "divine"),
            ["guard", seat, ..] => (seat, "guard"),
            _ => return None,
        };
        Some((fields[0].parse().ok()?, self.seat(seat)?, tool))
    }

    fn take(&mut self, line: &str) -> Option<()> {
        let fields: Vec<&str> = line.splitn(6, ',').collect();
        let Ok(day) = fields[0].parse() else { return self.players.first().map(drop) };
        self.day = day;
        match fields[1..] {
            ["status", seat, role, _, names] if self.seat(seat).is_none() => {
                let name = names.split_once(',').map_or(names, |(_, character)| character);
                self.players.push(Player { name: name.into(), role: role.into(), alive: true });
            }
            [kind @ ("talk" | "whisper"), _, _, seat, text] => {
                let text = without_timestamp(text);
                if !["Over", "Skip"].contains(&text) {
                    let talk = json!({"day": day, "speaker": self.name(seat)?, "text": text});
                    if kind == "talk" { &mut self.talks } else { &mut self.whispers }.push(talk);
                }
            }
            ["vote", voter, target] => {
                let (seat, cast_for) = (self.seat(voter)?, self.name(target)?);
                self.votes.push(json!({"day": day, "voter": self.name(voter)?, "target": cast_for}));
                if self.players[seat].is_village_side() {
                    self.ballots.push(Ballot { call: self.call(Some(&self.players[seat])), cast_for });
                }
            }
            ["execute", seat, role] => {
                self.exiles.push(Finding { day, target: self.name(seat)?, is_werewolf: role == "WEREWOLF" });
                self.bury(seat)?;
            }
            ["divine", _, seat, result] => {
                self.divinations.push(Finding {
                    day,
                    target: self.name(seat)?,
                    is_werewolf: result == "WEREWOLF",
                });
            }
            ["guard", _, seat, _] => self.guards.push(json!({"day": day, "target": self.name(seat)?})),
            ["attack", seat, killed] => {
                let victim = self.name(seat).filter(|_| killed == "true");
                self.attacks.push(json!({"day": day, "name": victim}));
                if victim.is_some() {
                    self.bury(seat)?;
                }
            }
            _ => {}
        }
        Some(())
    }

    fn seat(&self, number: &str) -> Option<usize> {
        number.parse::<usize>().ok()?.checked_sub(1).filter(|&seat| seat < self.players.len())
    }

    fn name(&self, number: &str) -> Option<String> {
        Some(self.players[self.seat(number)?].name.clone())
    }

    fn bury(&mut self, number: &str) -> Option<()> {
        self.seat(number).map(|seat| self.players[seat].alive = false)
    }

    pub fn is_wolf(&self, name: &str) -> bool {
        self.players.iter().any(|player| player.name == name && player.role == "WEREWOLF")
    }

    pub fn spoke_after(&self, name: &str, day: u32) -> bool {
        self.talks.iter().any(|talk| talk["speaker"] == name && talk["day"].as_u64() > Some(day.into()))
    }

    /// What `me` knows now, or an onlooker. Today's votes are secret until they have exiled someone.
    pub fn call(&self, me: Option<&Player>) -> Value {
        let mut role_counts = BTreeMap::<&str, u32>::new();
        self.players.iter().for_each(|player| *role_counts.entry(&player.role).or_default() += 1);
        let findings = |findings: &[Finding]| -> Value {
            findings
                .iter()
                .map(|it| json!({"day": it.day, "target": it.target, "isWerewolf": it.is_werewolf}))
                .collect()
        };
        let is_night = self.exiles.last().is_some_and(|exile| exile.day == self.day);
        let wolves = self.players.iter().filter(|it| it.role == "WEREWOLF").map(|it| &it.name);
        let others = self.players.iter().filter(|it| it.alive && me.is_none_or(|me| me.name != it.name));
        json!({
                    "availableTargets": others.map(|player| &player.name).collect::<Vec<_>>(),
                    "commonState": {
                        "me": {"name": me.map(|me| &me.name), "role": me.map(|me| &me.role)},
                        "todayStatus": {"day": self.day, "phase": if is_night { "night" } else { "day" }},
                        "roleCounts": role_counts,
                        "players": self.players.iter().map(|it| json!({"name": it.name, "alive": it.alive})).collect::<Value>(),
                        "talks": self.talks,
                        "votes": self.votes.iter().filter(|vote| is_night || vote["day"] != self.day).collect::<Vec<_>>(),
                        "exiles": self.exiles.iter().map(|it| json!({"day": it.day, "name": it.target})).collect::<Value>(),
                        "attacks": self.attacks,
                    },
                    "roleState": match me.map(|me| me.role.as_str()) {
                        Some("SEER") => json!({"divinations": findings(&self.divinations)}),
                        Some("MEDIUM") => json!({"mediumResults": findings(&self.exiles)}),
                        Some("BODYGUARD") => json!({"guards": self.guards}),
                        Some("WEREWOLF") => json!({"allies": wolves.collect::<Vec<_>>(), "whispers": self.whispers}),
        _ => json!({}),
                    },
                })
    }
}

impl Player {
    pub fn is_village_side(&self) -> bool {
        !["WEREWOLF", "POSSESSED"].contains(&self.role.as_str())
    }
}

/// Freeform logs end each speech with the time in Unix seconds.
fn without_timestamp(text: &str) -> &str {
    text.rsplit_once(',')
        .filter(|(_, end)| end.len() >= 10 && end.parse::<u64>().is_ok())
        .map_or(text, |(text, _)| text)
}

/// The `.log` files at any depth.
pub fn logs_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut logs = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            logs.extend(logs_in(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "log") {
            logs.push(path);
        }
    }
    logs.sort();
    Ok(logs)
}
