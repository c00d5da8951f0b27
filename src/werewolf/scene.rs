//! One tool call to one seat, at one moment of a game.

use serde_json::{Value, json};

use super::event::{Act, Seat};
use super::history::{GameTime, History};
use super::shape::OwnCall;
use super::tool::Tool;
use super::view::View;

#[derive(Clone, Debug)]
pub struct Scene<'h> {
    pub history: &'h History,
    pub moment: GameTime,
    pub seat: Seat,
    pub tool: Tool,
    pub targets: Vec<Seat>,
}

/// A scene of a history, with the answer that was given in it.
pub struct Decision<'h> {
    pub scene: Scene<'h>,
    pub answer: &'h str,
}

impl<'h> Scene<'h> {
    /// With the usual targets: the others who live, less a wolf's allies in an attack.
    pub fn new(history: &'h History, moment: GameTime, seat: Seat, tool: Tool) -> Scene<'h> {
        let is_spared = |other| tool == Tool::Attack && history.is_wolf(seat) && history.is_wolf(other);
        let is_target = |&other: &Seat| other != seat && history.is_alive(other, moment) && !is_spared(other);
        let targets =
            if tool.takes_target() { history.seats().filter(is_target).collect() } else { Vec::new() };
        Scene { history, moment, seat, tool, targets }
    }

    pub fn view(&self) -> View {
        let targets = self.targets.iter().map(|&seat| self.history.name(seat).to_owned()).collect();
        View { targets, ..self.history.view(self.moment, Some(self.seat)) }
    }

    /// The arguments of the tool call, in our own game master's shape.
    pub fn arguments(&self) -> Value {
        json!(OwnCall::from(self.view()))
    }
}

/// Every answer that `history` shows, in order, and the final `result` call to each seat.
pub fn decisions(history: &History) -> Vec<Decision<'_>> {
    let mut decisions = Vec::new();
    // The votes of one round are cast together, so none of them sees another.
    let mut voters = Vec::new();
    for (at, event) in history.events.iter().enumerate() {
        match event.act {
            Act::Vote { seat, .. } if !voters.contains(&seat) => {}
            _ => voters.clear(),
        }
        let moment = GameTime { events: at - voters.len(), day: event.day, is_night: event.is_night };
        let mut add = |moment, seat, tool, answer| {
            decisions.push(Decision { scene: Scene::new(history, moment, seat, tool), answer });
        };
        match event.act {
            Act::Talk { seat, ref text } => add(moment, seat, Tool::Speak, text),
            Act::LastWords { seat, ref text } => add(moment, seat, Tool::LastWords, text),
            Act::Whisper { seat, ref text } => add(moment, seat, Tool::Whisper, text),
            Act::Vote { seat, target, .. } => {
                add(moment, seat, Tool::Vote, history.name(target));
                voters.push(seat);
            }
            Act::Divine { seat, target, .. } => add(moment, seat, Tool::Divine, history.name(target)),
            Act::Guard { seat, target } => add(moment, seat, Tool::Guard, history.name(target)),
            Act::AttackVote { seat, target } => add(moment, seat, Tool::Attack, history.name(target)),
            Act::End { .. } => {
                for seat in history.seats() {
                    add(GameTime { events: at + 1, ..moment }, seat, Tool::Result, "");
                }
            }
            Act::Exile { .. } | Act::Attack { .. } | Act::Gone { .. } | Act::Fault { .. } => {}
        }
    }
    decisions
}
