//! Each choice of a game, with what its seat could see at the time.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Folder, LoggedGame};

/// Answers a call with how jinro reads it.
const PROBE: &str = r#"{{ {"signs": crowd.signs, "odds": odds, "claims": claims, "reports": reports,
    "stances": stances | selectattr("day", "eq", day) | list} | tojson }}"#;

#[derive(Clone)]
pub struct Game {
    /// In Japanese.
    pub roles: BTreeMap<String, String>,
    pub is_won_by_village: bool,
    pub choices: Vec<Choice>,
}

#[derive(Clone)]
pub struct Choice {
    pub seat: String,
    pub role: String,
    pub day: u32,
    pub tool: String,
    pub target: String,
    pub seen: Seen,
}

#[derive(Clone, Deserialize)]
pub struct Seen {
    /// By each player who could be chosen.
    pub signs: BTreeMap<String, BTreeMap<String, f64>>,
    /// By the crowd's own weights.
    pub odds: BTreeMap<String, f64>,
    pub claims: Vec<Said>,
    pub reports: Vec<Said>,
    /// Today's.
    pub stances: Vec<Said>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Said {
    pub name: String,
    pub day: u32,
    pub role: String,
    pub kind: String,
    pub target: String,
    pub is_werewolf: bool,
}

impl Game {
    pub fn choices_of(&self, tool: &str) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(move |it| it.tool == tool)
    }
}

impl Choice {
    /// The role that the seat has claimed, and the day on which it did.
    pub fn own_claim(&self) -> Option<&Said> {
        self.seen.claims.iter().find(|it| it.name == self.seat && it.role != "村人")
    }

    /// The target of the seat's `suspect` or `vote` today.
    pub fn own_stance(&self, kind: &str) -> Option<&String> {
        self.seen.stances.iter().find(|it| it.name == self.seat && it.kind == kind).map(|it| &it.target)
    }
}

pub async fn read(logs: &[LoggedGame]) -> Vec<Game> {
    let rates: Value =
        serde_yaml::from_str(include_str!("../../src/werewolf/table/crowd/rates.yaml")).unwrap();
    let base: Value = serde_yaml::from_str(include_str!("../../strategies/base.ja.yaml")).unwrap();
    let names = base["vars"]["weights"].as_object().unwrap().keys();
    let weights = Value::from_iter(names.map(|name| (name, rates["weights"][name].as_f64().unwrap_or(1.0))));
    let strategy = json!({"whisper": {"reply": PROBE, "max_chars": 50_000}, "vars": {"weights": weights}});
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", serde_yaml::to_string(&strategy).unwrap()).serve(&[]).await;
    let mut games = Vec::new();
    for log in logs {
        let mut choices: Vec<Choice> = Vec::new();
        for call in log.calls.iter().filter(|it| ["vote", "divine", "guard", "attack"].contains(&&*it.tool)) {
            let is_revote =
                choices.iter().any(|it| (&it.seat, it.day, &it.tool) == (&call.seat, call.day, &call.tool));
            let seen: Seen = serde_json::from_str(&server.call("whisper", &call.arguments).await).unwrap();
            if !is_revote && seen.signs.contains_key(&call.answer) {
                let [seat, role, tool, target] =
                    [&call.seat, &call.role, &call.tool, &call.answer].map(String::clone);
                choices.push(Choice { seat, role, day: call.day, tool, target, seen });
            }
        }
        games.push(Game {
            roles: log.results().map(|call| (call.seat.clone(), call.role.clone())).collect(),
            is_won_by_village: log.results().any(|call| call.arguments["result"]["winner"] == "村人陣営"),
            choices,
        });
    }
    games
}
