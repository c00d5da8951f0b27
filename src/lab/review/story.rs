//! One seat's game told from start to end, as lines for a terminal or a page.

use itertools::Itertools;
use serde::Serialize;

use super::call::{PlayedGame, ReviewedCall};
use super::curve::Curve;
use super::moments::Moment;
use crate::lab::telling::readings;
use crate::lang;
use crate::text::excerpt;
use crate::werewolf::event::{Act, Seat};
use crate::werewolf::history::{Card, History};
use crate::werewolf::narration::{describe, heading};
use crate::werewolf::role::Side;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::TimeOfDay;

const SHOWN_REASONING_CHARS: usize = 600;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Story {
    pub lines: Vec<StoryLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StoryLine {
    pub voice: Voice,
    pub text: String,
    /// For a line that is no event of the game nor its reading: the event that it follows, by its place.
    pub after_event: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    Heading,
    Other,
    Ours,
    /// The reasoning or the board behind one of our answers, or what is not known.
    Aside,
    Moment,
}

impl Story {
    pub(super) fn of(seat_game: &PlayedGame, history: &History, curve: &Curve, moments: &[Moment]) -> Story {
        let me = history.seats().find(|&seat| history.name(seat) == seat_game.seat.as_deref().unwrap_or("?"));
        let who = |seat: Seat| {
            let role = match &history.members[seat].card {
                Card::FaceDown => "?",
                Card::Role(role) => role.name(lang::current()),
                Card::Other(name) => name,
            };
            excerpt(&format!("{}{}[{role}]", if Some(seat) == me { "★" } else { "" }, history.name(seat)), 80)
        };
        let mut story = Story { lines: Vec::new() };
        story.add(Voice::Other, history.seats().map(who).join("  "));
        story.say_what_is_unknown(seat_game, history);

        let mut untold: Vec<&ReviewedCall> =
            seat_game.calls.iter().filter(|call| call.tool != Tool::Result).collect();
        let readings = readings(history, seat_game.view.declared.clone());
        let phase_of = |call: &ReviewedCall| (call.day, call.tool.is_at_night());
        let phases =
            history.events.iter().map(|it| (it.day, it.is_night)).chain(untold.iter().map(|it| phase_of(it)));
        let mut last_event = 0;
        for phase in phases.sorted().dedup() {
            story.add(Voice::Heading, heading(phase.0, phase.1));
            story.beside(last_event, |story| story.say_how_it_stands(curve, phase));
            let (endings, events): (Vec<_>, Vec<_>) = (history.events.iter().zip(0..))
                .filter(|(it, _)| (it.day, it.is_night) == phase)
                .partition(|(it, _)| matches!(it.act, Act::Attack { .. } | Act::End { .. }));
            for (event, place) in events {
                last_event = place;
                let tool = tool_of(&event.act).filter(|(seat, _)| Some(*seat) == me).map(|(_, tool)| tool);
                story.add(if tool.is_some() { Voice::Ours } else { Voice::Other }, describe(&event.act, who));
                let is_it = |call: &&ReviewedCall| {
                    phase_of(call) == phase
                        && (Some(call.tool) == tool
                            || call.tool == Tool::LastWords && tool == Some(Tool::Speak))
                };
                if let Some(at) = untold.iter().position(is_it) {
                    story.beside(place, |story| story.explain(untold.remove(at), moments));
                } else if !readings[place].is_empty() {
                    story.add(Voice::Aside, readings[place].clone());
                }
            }
            // These answers match no event, as with an attack, or the last vote of a game with no result.
            for call in untold.extract_if(.., |call| phase_of(call) == phase) {
                let answer =
                    format!("  ★ {}: {}", call.tool.label(), excerpt(&call.record.answer, usize::MAX));
                story.beside(last_event, |story| {
                    story.add(Voice::Ours, answer);
                    story.explain(call, moments);
                });
            }
            for (event, place) in endings {
                last_event = place;
                story.add(Voice::Other, describe(&event.act, who));
            }
        }
        story
    }

    fn add(&mut self, voice: Voice, text: String) {
        self.lines.push(StoryLine { voice, text, after_event: None });
    }

    fn beside(&mut self, event: usize, tell: impl FnOnce(&mut Story)) {
        let told = self.lines.len();
        tell(self);
        self.lines[told..].iter_mut().for_each(|line| line.after_event = Some(event));
    }

    fn say_how_it_stands(&mut self, curve: &Curve, (day, is_night): (u32, bool)) {
        let time = if is_night { TimeOfDay::Evening } else { TimeOfDay::Morning };
        if let Some(point) = curve.points.iter().find(|it| (it.day, it.time) == (day, Some(time))) {
            let chance = 100.0 * point.chance;
            self.add(
                Voice::Aside,
                tr!("Our side's chance of winning: {chance:.0}%", "自陣営の勝率: {chance:.0}%"),
            );
        }
    }

    fn say_what_is_unknown(&mut self, seat_game: &PlayedGame, history: &History) {
        let Some(outcome) = &seat_game.outcome else {
            return self.add(Voice::Aside, tr!(
                "No result came, so the winner, the roles and all after our last call are not known.",
                "結果（result）が届いていないため、勝敗、正体、最後の呼び出しよりあとの出来事は分かりません。"
            ));
        };
        if Side::parse(&outcome.winner).is_none() {
            self.add(
                Voice::Aside,
                tr!(
                    "The result does not say which side won.",
                    "結果からは、どちらの陣営が勝ったか読み取れませんでした。"
                ),
            );
        }
        if history.members.iter().any(|member| member.card == Card::FaceDown) {
            self.add(
                Voice::Aside,
                tr!(
                    "The roles marked ? were not revealed.",
                    "「?」の人の正体は、結果に入っていませんでした。"
                ),
            );
        }
    }

    fn explain(&mut self, call: &ReviewedCall, moments: &[Moment]) {
        if let Some(reading) = call.table.reading(call.tool, &call.record.speech()) {
            self.add(Voice::Aside, reading);
        }
        let board = if call.tool.takes_target() { call.table.board_line() } else { String::new() };
        if !board.is_empty() {
            self.add(
                Voice::Aside,
                tr!("Chance of a wolf then: {}", "そのときの人狼の確率: {}", excerpt(&board, usize::MAX)),
            );
        }
        if !call.reasoning.is_empty() {
            self.add(
                Voice::Aside,
                tr!(
                    "The model's reasoning: {}",
                    "モデルの考え: {}",
                    excerpt(&call.reasoning, SHOWN_REASONING_CHARS)
                ),
            );
        }
        for moment in moments.iter().filter(|moment| moment.call == call.record.id) {
            self.add(Voice::Moment, format!("{} ({})", moment.text, moment.call));
        }
    }

    /// One self-contained page, with no scripts. Each story has a title, and paragraphs that stand before it.
    pub fn html(stories: &[(String, Vec<String>, &Story)]) -> String {
        let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let line = |StoryLine { voice, text, .. }: &StoryLine| match voice {
            Voice::Heading => format!("<h2>{}</h2>", escape(text)),
            voice => format!("<p class={}>{}</p>", serde_json::json!(voice), escape(text.trim())),
        };
        let story = |(title, summary, story): &(String, Vec<String>, &Story)| {
            let summary = summary.iter().map(|text| format!("<p class=summary>{}</p>", escape(text)));
            format!("<h1>{}</h1>\n{}", escape(title), summary.chain(story.lines.iter().map(line)).join("\n"))
        };
        let (head, tail) =
            include_str!("story.html").split_once("$STORY").expect("the page has a place for it");
        let title = stories.first().map(|(title, ..)| escape(title)).unwrap_or_default();
        let head = head.replace("$LANG", lang::current().code()).replace("$TITLE", &title);
        head + &stories.iter().map(story).join("\n") + tail
    }
}

/// Who did this, and in answer to which tool.
fn tool_of(act: &Act) -> Option<(Seat, Tool)> {
    match *act {
        Act::Talk { seat, .. } => Some((seat, Tool::Speak)),
        Act::Whisper { seat, .. } => Some((seat, Tool::Whisper)),
        Act::Vote { seat, .. } => Some((seat, Tool::Vote)),
        Act::Divine { seat, .. } => Some((seat, Tool::Divine)),
        Act::Guard { seat, .. } => Some((seat, Tool::Guard)),
        _ => None,
    }
}
