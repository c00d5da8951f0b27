//! Calls from a bundled game, so that a strategy can be seen at work with no game master.

use crate::lang::Lang;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::role::Role;

pub const SIZES: [usize; 2] = [9, 13];
/// The script's length. A later day gets the last day's history.
pub const DAYS: u32 = 3;

static SCRIPT: LazyLock<Script> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("scene.yaml")).expect("the script is fixed, and tested")
});

#[derive(Deserialize)]
struct Script {
    /// A role, a Japanese name and an English one.
    players: Vec<(Role, String, String)>,
    first_divination: usize,
    days: Vec<Day>,
}

#[derive(Deserialize)]
struct Day {
    talks: Vec<(usize, String, String)>,
    votes: Vec<Option<usize>>,
    exile: Option<usize>,
    whispers: Vec<(usize, String, String)>,
    divination: Option<usize>,
    guard: Option<usize>,
    attack: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub tool: &'a str,
    pub role: Role,
    pub day: u32,
    pub players: usize,
    pub language: Lang,
    /// How often each speech is said, to stand in for a longer game.
    pub repeats: usize,
}

/// The only role that is ever asked this tool, if there is one.
pub fn owner(tool: &str) -> Option<Role> {
    match tool {
        "whisper" | "attack" => Some(Role::Werewolf),
        "divine" => Some(Role::Seer),
        "guard" => Some(Role::Bodyguard),
        _ => None,
    }
}

impl<'a> Scene<'a> {
    pub fn new(tool: &'a str, language: Lang) -> Scene<'a> {
        Scene {
            tool,
            role: owner(tool).unwrap_or(Role::Villager),
            day: 2,
            players: SIZES[0],
            language,
            repeats: 1,
        }
    }

    /// The call's arguments, in our own game master's shape.
    pub fn arguments(&self) -> Value {
        let seats = &SCRIPT.players[..self.players.clamp(SIZES[0], SIZES[1])];
        let pick = |ja: &'a String, en: &'a String| if self.language == Lang::En { en } else { ja };
        let name = |seat: usize| pick(&seats[seat].1, &seats[seat].2);
        let me = seats.iter().position(|seat| seat.0 == self.role).unwrap_or_default();
        let is_night = owner(self.tool).is_some();
        let days = || (1..=self.day).zip(&SCRIPT.days);
        let nights_over = || days().filter(|(day, _)| *day < self.day);
        let votes_over =
            || days().filter(|(day, _)| *day < self.day || is_night || self.tool == "last_words");

        let said = |day: u32, lines: &'a [(usize, String, String)]| {
            let heard = lines.iter().filter(|line| line.0 < seats.len());
            heard
                .map(|(seat, ja, en)| json!({"day": day, "speaker": name(*seat), "text": pick(ja, en)}))
                .collect_vec()
        };
        let talks = days()
            .flat_map(|(day, script)| vec![said(day, &script.talks); self.repeats].concat())
            .collect_vec();
        let votes = votes_over().flat_map(|(day, script)| {
            let cast = script.votes.iter().take(seats.len()).enumerate().filter(|_| script.exile.is_some());
            cast.filter_map(move |(voter, target)| {
                Some(json!({"day": day, "voter": name(voter), "target": name((*target)?)}))
            })
        });
        let exiles = votes_over().filter_map(|(day, script)| Some((day, script.exile?))).collect_vec();
        let attacks = nights_over().map(|(day, script)| (day, script.attack)).collect_vec();
        let is_alive = |seat: usize| {
            exiles.iter().all(|exile| exile.1 != seat) && attacks.iter().all(|attack| attack.1 != Some(seat))
        };
        let is_wolf = |seat: usize| seats[seat].0 == Role::Werewolf;
        let finding = |(day, seat): (u32, usize)| json!({"day": day, "target": name(seat), "isWerewolf": is_wolf(seat)});

        let role_state = match self.role {
            Role::Seer => {
                let later = nights_over().filter_map(|(day, script)| Some((day, script.divination?)));
                let all = [(0, SCRIPT.first_divination)].into_iter().filter(|_| self.day > 0).chain(later);
                json!({"divinations": all.map(finding).collect_vec()})
            }
            Role::Medium => {
                json!({"mediumResults": exiles.iter().copied().filter(|exile| exile.0 < self.day).map(finding).collect_vec()})
            }
            Role::Bodyguard => {
                json!({"guards": nights_over().filter_map(|(day, script)| Some(json!({"day": day, "target": name(script.guard?)}))).collect_vec()})
            }
            Role::Werewolf => json!({
                "allies": (0..seats.len()).filter(|&seat| seat != me && is_wolf(seat)).map(name).collect_vec(),
                "whispers": nights_over().flat_map(|(day, script)| said(day, &script.whispers)).collect_vec(),
            }),
            Role::Villager | Role::Possessed => json!({}),
        };
        let counts = Role::ALL.map(|role| {
            (role.japanese().to_owned(), seats.iter().filter(|seat| seat.0 == role).count().into())
        });
        let mut call = json!({
            "commonState": {
                "gameId": "scene",
                "me": {"name": name(me), "role": self.role},
                "todayStatus": {"day": self.day, "phase": if is_night { "night" } else { "day" }},
                "roleCounts": serde_json::Map::from_iter(counts),
                "players": (0..seats.len()).map(|seat| json!({"name": name(seat), "alive": is_alive(seat)})).collect_vec(),
                "talks": talks,
                "votes": votes.collect_vec(),
                "exiles": exiles.iter().map(|&(day, seat)| json!({"day": day, "name": name(seat)})).collect_vec(),
                "attacks": attacks.iter().map(|&(day, seat)| json!({"day": day, "name": seat.map(name)})).collect_vec(),
            },
            "roleState": role_state,
        });
        if self.tool == "result" {
            let roles = (0..seats.len()).map(|seat| (name(seat).clone(), json!(seats[seat].0)));
            call["result"] = json!({"winner": if self.language == Lang::En { "village" } else { "村人陣営" }, "roles": serde_json::Map::from_iter(roles)});
        } else if !["speak", "last_words", "whisper"].contains(&self.tool) {
            let is_target =
                |&seat: &usize| seat != me && is_alive(seat) && !(self.tool == "attack" && is_wolf(seat));
            call["availableTargets"] = json!((0..seats.len()).filter(is_target).map(name).collect_vec());
        }
        call
    }
}
