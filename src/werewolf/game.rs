//! Implements the `Game` trait for Werewolf: turns a tool call into what a strategy needs to answer it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use itertools::Itertools;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::role::Role;
use super::served::OpenGames;
use super::shape::{self, Given, Occasion, Reading, Trace};
use super::shipped::STRATEGIES;
use super::table::Table;
use super::table::habits::{FinishedGame, Habits};
use super::tool::Tool;
use super::view::View;
use super::{variables, vocabulary};
use crate::game::{Call, Censor, Experience, Game, Lesson, Objection, Reader, Turn, Vocabulary};
use crate::lang::Lang;

pub struct Werewolf;

impl Game for Werewolf {
    fn vocabulary(&self) -> Vocabulary {
        vocabulary::vocabulary()
    }

    fn shipped(&self, name: &str) -> Option<&'static str> {
        STRATEGIES.iter().find(|(shipped, _)| *shipped == name).map(|(_, text)| *text)
    }

    fn turn(&self, call: &Call) -> Result<Turn, String> {
        let reading = read(Tool::named(call.tool), call.arguments, call.inputs, call.reader, |_| None);
        Ok(turn(call, reading).0)
    }

    fn recall(&self, text: &str) -> Result<Option<Arc<dyn Experience>>, String> {
        Ok(Habits::recall(text)?.map(|habits| Arc::new(habits) as _))
    }
}

/// Werewolf for a player that a game master calls. It reads each call in the light of that game's earlier ones.
#[derive(Default)]
pub struct ServedWerewolf(Mutex<OpenGames>);

impl Game for ServedWerewolf {
    fn vocabulary(&self) -> Vocabulary {
        Werewolf.vocabulary()
    }

    fn shipped(&self, name: &str) -> Option<&'static str> {
        Werewolf.shipped(name)
    }

    fn turn(&self, call: &Call) -> Result<Turn, String> {
        if !call.is_served {
            return Werewolf.turn(call);
        }
        let tool = Tool::named(call.tool);
        let reading = read(tool, call.arguments, call.inputs, call.reader, |view| self.0.lock().recall(view));
        let notice = match tool {
            Some(Tool::Result) => self.0.lock().end(&reading),
            _ => self.0.lock().follow(&reading),
        };
        let (turn, view) = turn(call, reading);
        let lesson = if Habits::are_wanted(call.vars) { self.lesson(call, view) } else { None };
        Ok(Turn { notice, lesson, ..turn })
    }

    fn recall(&self, text: &str) -> Result<Option<Arc<dyn Experience>>, String> {
        Werewolf.recall(text)
    }
}

impl ServedWerewolf {
    /// `None` until the game ends.
    fn lesson(&self, call: &Call, view: Arc<View>) -> Option<Lesson> {
        if Tool::named(call.tool) != Some(Tool::Result) {
            self.0.lock().keep_view(view);
            return None;
        }
        let outcome = view.outcome.clone();
        let game = FinishedGame::new(self.0.lock().fullest_view(view), outcome?, call.vars);
        Some(Arc::new(move |known| Some(Arc::new(Habits::within(known).after(&game)?))))
    }
}

fn turn(call: &Call, reading: Reading) -> (Turn, Arc<View>) {
    let tool = Tool::named(call.tool);
    let lacking = vocabulary::depending_on(&reading.unread());
    let mut view = reading.view;
    let seat = seat_key(&view);
    view.declared = (call.declared)(seat.as_deref());
    if let Some(tool) = tool
        && tool.takes_target()
        && view.targets.is_empty()
    {
        view.targets = likely_targets(&view, tool);
    }
    let view = Arc::new(view);
    let language = Lang::parse(call.language);
    let habits =
        if Habits::are_wanted(call.vars) { Habits::within(call.experience.clone()) } else { Arc::default() };
    let table = Arc::new(Table::new(view.clone(), &call.vars["weights"], language).with_habits(habits));
    let turn = Turn {
        role: view.role.map(|role| role as usize),
        me: view.me.clone(),
        targets: view.targets.clone(),
        spellings: if tool.is_some_and(Tool::takes_target) { view.spellings.clone() } else { Vec::new() },
        names: view
            .players
            .iter()
            .map(|player| player.name.clone())
            .chain(view.me.clone())
            .unique()
            .collect(),
        verbs: tool.map_or(&[], Tool::verbs),
        sparing_words: &["innocent", "cleared", "safe"],
        censor: tool.filter(|tool| tool.takes_speech()).map(|tool| censor(table.clone(), tool)),
        game: view.game_id.clone(),
        day: view.day,
        seat,
        trail: if view.game_id.is_none() { trail(&view) } else { Vec::new() },
        is_last: tool == Some(Tool::Result),
        lesson: None,
        beliefs: tool.is_some_and(Tool::takes_target).then(|| {
            let (table, weights) = (table.clone(), call.vars["weights"].clone());
            Box::new(move || table.beliefs(&weights)) as _
        }),
        summary: summary(view.day, view.me.as_deref(), view.role),
        notice: None,
        lacking,
        withheld: vocabulary::withheld(&view),
        variables: Some(Box::new(move |name, shrink| {
            variables::get(table.view(), name, shrink, language).or_else(|| table.variable(name))
        })),
    };
    (turn, view)
}

fn read(
    tool: Option<Tool>,
    arguments: &Value,
    inputs: &[(&str, &str, Value)],
    reader: Option<&dyn Reader>,
    recall: impl Fn(&View) -> Option<Trace>,
) -> Reading {
    let occasion = Occasion { tool, given: &Given::all(inputs), reader };

    // Should a strange call ever break the guesser, its targets are still enough for a legal answer.
    catch_unwind(AssertUnwindSafe(|| shape::read_after(arguments, occasion, recall))).unwrap_or_else(|_| {
        shape::read(&json!({"availableTargets": arguments["availableTargets"]}), Occasion::default())
    })
}

/// What a seat knew at a call. `inputs` and `reader` are as in [`Call`].
pub fn view_of(
    tool: &str,
    arguments: &Value,
    inputs: &[(&str, &str, Value)],
    reader: Option<&dyn Reader>,
) -> View {
    read(Tool::named(tool), arguments, inputs, reader, |_| None).view
}

fn censor(table: Arc<Table>, tool: Tool) -> Censor {
    Box::new(move |speech| {
        let slip = table.slip(tool, speech)?;
        Some(Objection { kind: slip.kind.name(), reason: slip.describe(), about: slip.about })
    })
}

/// For a call that lists no targets: the living, except the seat itself and, in an attack, its allies.
fn likely_targets(view: &View, tool: Tool) -> Vec<String> {
    let is_spared =
        |name: &String| view.me.as_ref() == Some(name) || tool == Tool::Attack && view.allies.contains(name);
    view.players
        .iter()
        .filter(|player| player.alive && !is_spared(&player.name))
        .map(|player| player.name.clone())
        .collect()
}

/// The key of a seat's memory. One server may play several seats of a game, so a call that does not name its
/// seat has none.
fn seat_key(view: &View) -> Option<String> {
    // Without a game id, the role helps to tell one game from the next.
    let role = if view.game_id.is_none() { view.role } else { None };
    Some(json!([view.game_id, view.me.as_ref()?, role]).to_string())
}

/// A running hash after each speech. Without a game id, these show whether a call continues an earlier game.
fn trail(view: &View) -> Vec<u64> {
    let mut hasher = DefaultHasher::new();
    view.allies.hash(&mut hasher);
    view.players.iter().map(|player| &player.name).sorted().for_each(|name| name.hash(&mut hasher));
    let hashes = view.talks.iter().map(|talk| {
        (talk.day, &talk.speaker, &talk.text).hash(&mut hasher);
        hasher.finish()
    });
    hashes.collect()
}

/// Whose call it is, for the console and the log.
pub fn summary(day: u32, me: Option<&str>, role: Option<Role>) -> String {
    let me = me.unwrap_or("?");
    let role = role.map_or("?", |role| role.name(crate::lang::current()));
    tr!("day {day} {me} ({role})", "{day}日目 {me}（{role}）")
}
