//! `tell`: the facts that a reader may state. Any name or words in one must be in the call.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use minijinja::value::Object;
use minijinja::{Error, State, Value};
use parking_lot::Mutex;
use serde_json::Value as Json;

use super::parse::refusal;
use super::tracked::{Fate, SharedCall, TrackedCall};
use crate::text::suggestion;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::shape::roster::MAX_OF_A_KIND;
use crate::werewolf::shape::values;
use crate::werewolf::view::{Naming, NightResult, Talk, View, Vote};

/// Of a name, an id or a phase.
const MAX_WORD_CHARS: usize = 100;
/// Bytes copied, or values searched, for one step of a template's fuel.
const WORK_A_STEP: usize = 16;

/// Each fact, and what it takes. Those after a `[` may be left out.
const FACTS: [(&str, &str); 22] = [
    ("player", "name[, alive, id]"),
    ("me", "player"),
    ("role", "role"),
    ("day", "day"),
    ("phase", "phase"),
    ("game_id", "id"),
    ("profile", "text"),
    ("role_count", "role, count"),
    ("target", "answer"),
    ("talk", "day, speaker, text"),
    ("whisper", "night, speaker, text"),
    ("vote", "day, voter, target"),
    ("exile", "day, player"),
    ("attack", "night, player"),
    ("divination", "night, player, is_werewolf"),
    ("medium_result", "day, player, is_werewolf"),
    ("guard", "night, player"),
    ("ally", "player"),
    ("winner", "side"),
    ("true_role", "player, role"),
    ("skip", "value[, …]"),
    ("pass_on", "value[, …]"),
];

/// What a reader has said so far.
#[derive(Default)]
pub struct Told {
    pub view: View,
    /// Each player's name, life and id, as they were told.
    pub seats: Vec<(String, Option<bool>, Option<String>)>,
    pub has_day: bool,
}

impl Told {
    fn name_of(&self, name_or_id: &str) -> Option<&String> {
        let by_id = || self.seats.iter().find(|(_, _, id)| id.as_deref() == Some(name_or_id));
        self.seats.iter().find(|(name, ..)| name == name_or_id).or_else(by_id).map(|(name, ..)| name)
    }
}

pub struct Tell {
    pub call: SharedCall,
    pub told: Mutex<Told>,
}

impl fmt::Debug for Tell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("tell")
    }
}

impl Object for Tell {
    fn call_method(self: &Arc<Self>, state: &mut State, fact: &str, args: &[Value]) -> Result<Value, Error> {
        let mut telling = Telling { call: &mut self.call.lock(), told: &mut self.told.lock(), state };
        let outcome = telling.add(fact, args);
        outcome.map(|()| Value::from("")).map_err(|why| refusal(format!("tell.{fact}: {why}")))
    }
}

struct Telling<'a, 's, 'e> {
    call: &'a mut TrackedCall,
    told: &'a mut Told,
    state: &'a State<'s, 'e>,
}

impl Telling<'_, '_, '_> {
    /// No error quotes a value, which may be somebody's speech.
    fn add(&mut self, fact: &str, args: &[Value]) -> Result<(), String> {
        match (fact, args) {
            _ if args.iter().any(Value::is_kwargs) => return Err(usage(fact)),
            ("skip", _) => args.iter().for_each(|it| _ = self.call.settle(it, Fate::Skipped)),
            ("pass_on", _) => args.iter().for_each(|it| _ = self.call.settle(it, Fate::PassedOn)),
            ("player", [name, more @ ..]) if more.len() <= 2 => self.seat(name, more.first(), more.get(1))?,
            // So a reader need not ask whether this call has the field.
            (_, [.., last]) if is_absent(last) && FACTS.iter().any(|(name, _)| *name == fact) => {}
            ("exile" | "attack" | "guard", [day, player]) => self.naming(fact, day, player)?,
            ("talk" | "whisper", [day, speaker, text]) => {
                let (day, text) = (day_in(day)?, self.words(text)?);
                let talk = Talk { day, speaker: self.player(speaker)?, text, ..Talk::default() };
                let view = &mut self.told.view;
                if fact == "talk" { &mut view.talks } else { &mut view.whispers }.push(talk);
            }
            ("vote", [day, voter, target]) => {
                let vote = Vote::new(day_in(day)?, &self.player(voter)?, &self.player(target)?);
                self.told.view.votes.push(vote);
            }
            ("divination" | "medium_result", [day, player, verdict]) => {
                let is_werewolf = self.flag(verdict, values::is_werewolf)?;
                let result = NightResult::new(day_in(day)?, &self.player(player)?, is_werewolf);
                let view = &mut self.told.view;
                if fact == "divination" { &mut view.divinations } else { &mut view.medium_results }
                    .push(result);
            }
            ("role_count", [role, count]) => {
                let count =
                    values::count(&plain(count)).ok_or_else(|| tr!("no number", "数ではありません"))?;
                let role = self.role(role)?;
                self.told.view.role_counts.insert(role, count as usize);
            }
            ("true_role", [player, role]) => {
                let card =
                    self.role(role).map(|role| role.japanese().to_owned()).or_else(|_| self.word(role))?;
                let pair = (self.player(player)?, card);
                self.told.view.outcome.get_or_insert_default().roles.push(pair);
            }
            (_, [value]) => self.single(fact, value)?,
            _ => return Err(usage(fact)),
        }
        Ok(())
    }

    fn single(&mut self, fact: &str, value: &Value) -> Result<(), String> {
        match fact {
            "me" => self.told.view.me = Some(self.player(value)?),
            "role" => self.told.view.role = Some(self.role(value)?),
            "day" => (self.told.view.day, self.told.has_day) = (day_in(value)?, true),
            "game_id" => self.told.view.game_id = Some(self.word(value)?),
            "profile" => self.told.view.profile = Some(self.words(value)?),
            "phase" => {
                let usual = value.as_str().filter(|it| ["day", "night"].contains(it)).map(str::to_owned);
                self.told.view.phase = Some(usual.map_or_else(|| self.word(value), Ok)?);
            }
            "ally" => {
                let ally = self.player(value)?;
                self.told.view.allies.push(ally);
            }
            "target" => {
                let spelling = self.word(value)?;
                let name = self.told.name_of(&spelling).unwrap_or(&spelling).clone();
                self.told.view.spellings.extend((name != spelling).then(|| (name.clone(), spelling)));
                self.told.view.targets.push(name);
            }
            "winner" => {
                self.call.settle(value, Fate::Told);
                let side = value.as_str().and_then(Side::parse);
                let side =
                    side.ok_or_else(|| tr!("give village or wolves", "village か wolves にしてください"))?;
                side.japanese().clone_into(&mut self.told.view.outcome.get_or_insert_default().winner);
            }
            _ => return Err(usage(fact)),
        }
        Ok(())
    }

    fn seat(&mut self, name: &Value, alive: Option<&Value>, id: Option<&Value>) -> Result<(), String> {
        let alive =
            alive.filter(|it| !is_absent(it)).map(|it| self.flag(it, values::is_alive)).transpose()?;
        // A number may be the player's place in a list, which stands nowhere in the call.
        let id = id.filter(|it| !is_absent(it));
        let id = id.map(|it| if it.is_number() { Ok(it.to_string()) } else { self.word(it) }).transpose()?;
        let name = self.word(name)?;
        let source = self.call.source_of(&name);
        self.call.seated.extend(source);
        self.told.seats.push((name, alive, id));
        if self.told.seats.len() > MAX_OF_A_KIND {
            return Err(tr!("over {MAX_OF_A_KIND} players", "参加者が {MAX_OF_A_KIND} 人を超えています"));
        }
        Ok(())
    }

    fn naming(&mut self, fact: &str, day: &Value, player: &Value) -> Result<(), String> {
        let name = self.player(player)?;
        let list = match fact {
            "exile" => &mut self.told.view.exiles,
            "attack" => &mut self.told.view.attacks,
            _ => &mut self.told.view.guards,
        };
        list.push(Naming::new(day_in(day)?, Some(&name)));
        if list.len() > MAX_OF_A_KIND {
            return Err(tr!("told over {MAX_OF_A_KIND} times", "{MAX_OF_A_KIND} 回を超えています"));
        }
        Ok(())
    }

    /// A text or a number that stands in the call.
    fn words(&mut self, value: &Value) -> Result<String, String> {
        let text = text_in(value).ok_or_else(|| tr!("a text is missing", "文字列がありません"))?;
        let is_traced = self.call.settle(value, Fate::Told);
        let work = text.len() + if is_traced { 0 } else { self.call.parts.len() };
        if self.state.consume_fuel((work / WORK_A_STEP) as u64).is_err() {
            return Err(tr!("the template works too long", "テンプレートの繰り返しが多すぎます"));
        }
        if !is_traced && !self.call.holds(&text) {
            return Err(tr!("those words are not in the call", "呼び出しにない言葉です"));
        }
        Ok(text)
    }

    fn word(&mut self, value: &Value) -> Result<String, String> {
        let is_word = |it: &String| !it.trim().is_empty() && it.chars().nth(MAX_WORD_CHARS).is_none();
        Some(self.words(value)?).filter(is_word).ok_or_else(|| tr!("blank or too long", "空か、長すぎます"))
    }

    /// By name or by id.
    fn player(&mut self, value: &Value) -> Result<String, String> {
        self.call.settle(value, Fate::Told);
        text_in(value).and_then(|it| self.told.name_of(&it).cloned()).ok_or_else(|| {
            tr!(
                "that is no name or id that tell.player has been given",
                "tell.player で先に伝えた名前や id ではありません"
            )
        })
    }

    fn role(&mut self, value: &Value) -> Result<Role, String> {
        self.call.settle(value, Fate::Told);
        value.as_str().and_then(Role::parse).ok_or_else(|| {
            let all = Role::ALL.map(Role::english).join(", ");
            tr!("the role must be one of {all}", "役職は {all} のどれかにしてください")
        })
    }

    fn flag(&mut self, value: &Value, in_words: fn(&str) -> Option<bool>) -> Result<bool, String> {
        self.call.settle(value, Fate::Told);
        let flag = value.as_str().and_then(in_words).or_else(|| values::flag(&plain(value)));
        flag.ok_or_else(|| tr!("give true or false", "true か false にしてください"))
    }
}

fn is_absent(value: &Value) -> bool {
    value.is_none() || value.is_undefined()
}

fn text_in(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| value.is_number().then(|| value.to_string()))
}

/// A single value as JSON. A list or a map is not looked into, as the call is locked.
fn plain(value: &Value) -> Json {
    if value.as_object().is_some() { Json::Null } else { serde_json::to_value(value).unwrap_or_default() }
}

fn day_in(value: &Value) -> Result<u32, String> {
    let day = values::day(&plain(value)).filter(|day| *day as usize <= MAX_OF_A_KIND);
    day.ok_or_else(|| {
        tr!(
            "the day must be a number from 0 to {MAX_OF_A_KIND}",
            "日は 0 から {MAX_OF_A_KIND} の数にしてください"
        )
    })
}

fn usage(fact: &str) -> String {
    if let Some((_, takes)) = FACTS.iter().find(|(name, _)| *name == fact) {
        return tr!("it takes ({takes}), in order and unnamed", "({takes}) の順に、名前を付けずに渡します");
    }
    let names = FACTS.iter().map(|(name, _)| *name);
    let (near, all) = (suggestion(fact, names.clone()), { names }.join(", "));
    tr!("there is no such fact.{near} They are {all}", "その項目はありません。{near}使えるのは {all} です")
}
