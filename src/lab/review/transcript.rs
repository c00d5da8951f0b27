//! One game as a model is shown it, with a label on all that it may cite: `S` for speeches, `C` for our calls and `L`
//! for the strategy's lines. The words around these values are in `shipped::COACH`.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::{Value, json};

use super::call::{PlayedGame, ReviewedCall};
use super::curve::Curve;
use super::explanation::Citation;
use super::lines::{AppliedLine, Lines, StrategyLine};
use super::moments::Moment;
use crate::lang::Lang;
use crate::strategy::keys;
use crate::text::excerpt;
use crate::werewolf::event::{Act, GameEvent, Seat};
use crate::werewolf::history::History;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

const NAME_CHARS: usize = 40;
const CITED_CHARS: usize = 120;
/// However long the game, no speech is cut shorter.
const LEAST_SPEECH_CHARS: usize = 40;
const MOST_LINES: usize = 40;

pub struct Transcript {
    pub view: Arc<View>,
    history: History,
    role: Option<Role>,
    /// The rest of what is shown, which needs no translating.
    facts: Value,
    /// Each speech's label, by its place among the events.
    speech_labels: HashMap<usize, String>,
    /// By label.
    citable: HashMap<String, Citation>,
    lines: Vec<SentLine>,
}

struct SentLine {
    applied: AppliedLine,
    /// The labels and the ids of the calls that it was sent in.
    calls: Vec<(String, String)>,
}

impl Transcript {
    pub(super) fn new(
        game: &PlayedGame,
        history: &History,
        curve: &Curve,
        moments: &[Moment],
        lines: &Lines,
    ) -> Transcript {
        let mut citable = HashMap::new();
        let mut speech_labels = HashMap::new();
        let spoken =
            history.events.iter().enumerate().filter_map(|(at, it)| Some((at, it.day, speech(&it.act)?)));
        for ((at, day, (seat, text)), number) in spoken.zip(1..) {
            let speaker = excerpt(history.name(seat), NAME_CHARS);
            citable.insert(
                format!("S{number}"),
                Citation { day, speaker, text: excerpt(text, CITED_CHARS), call: None },
            );
            speech_labels.insert(at, format!("S{number}"));
        }

        let mut sent = IndexMap::<StrategyLine, SentLine>::new();
        let mut calls = Vec::new();
        for (call, number) in game.calls.iter().filter(|call| call.tool != Tool::Result).zip(1..) {
            let label = format!("C{number}");
            let citation = cite(game, call);
            let is_it = |label: &&String| {
                let Citation { day, speaker, text, call } = &citable[*label];
                call.is_none() && (*day, speaker, text) == (citation.day, &citation.speaker, &citation.text)
            };
            let heard_as = speech_labels.iter().sorted().map(|(_, label)| label).find(is_it).cloned();
            let found = moments.iter().filter(|it| it.call == call.record.id);
            let found =
                found.map(|it| json!({"kind": it.kind, "points_lost": it.points_lost, "better": it.better}));
            calls.push(json!({
                "label": label, "day": call.day, "tool": call.tool, "source": call.record.source,
                "speech": heard_as, "answer": excerpt(&call.record.answer, 500), "moments": found.collect_vec(),
            }));
            for applied in lines.applied(call, game.role) {
                let line =
                    sent.entry(applied.line.clone()).or_insert(SentLine { applied, calls: Vec::new() });
                line.calls.push((label.clone(), call.record.id.clone()));
            }
            citable.extend(heard_as.into_iter().chain([label]).map(|label| (label, citation.clone())));
        }
        let seat = game.seat.as_deref().map(|name| excerpt(name, NAME_CHARS));
        Transcript {
            view: game.view.clone(),
            history: history.clone(),
            role: game.role,
            facts: json!({"seat": seat, "won": game.has_won(), "curve": curve.points, "calls": calls}),
            speech_labels,
            citable,
            lines: sent.into_values().sorted_by_key(|it| !it.applied.is_own()).take(MOST_LINES).collect(),
        }
    }

    /// The speeches are cut so that together they have about `most_chars`.
    pub fn to_json(&self, language: Lang, most_chars: usize) -> Value {
        let history = &self.history;
        let name = |seat: Seat| excerpt(history.name(seat), NAME_CHARS);
        let speech_chars = self.longest_speech_within(most_chars);
        let event = |(at, event): (usize, &GameEvent)| {
            let mut shown = json!(event);
            for key in ["seat", "target"] {
                shown[key] = json!(shown[key].as_u64().map(|seat| name(seat as Seat)));
            }
            if let Some((_, text)) = speech(&event.act) {
                shown["text"] = excerpt(text, speech_chars).into();
                shown["label"] = json!(self.speech_labels[&at]);
            }
            shown
        };
        let line = |(SentLine { applied, calls }, number): (&SentLine, usize)| {
            let role =
                applied.place.audience.map(|spellings| keys::role_name(spellings, language).to_owned());
            let place =
                role.into_iter().chain(applied.place.tool.clone()).chain(applied.place.conditions.clone());
            let calls = calls.iter().map(|(label, _)| label).dedup().collect_vec();
            json!({"label": format!("L{number}"), "place": place.collect_vec(), "text": applied.as_sent, "calls": calls, "is_own": applied.is_own()})
        };
        let card =
            |seat| json!({"name": name(seat), "role": history.role(seat).map(|role| role.name(language))});
        let mut shown = self.facts.clone();
        shown["role"] = json!(self.role.map(|role| role.name(language)));
        shown["cast"] = history.seats().map(card).collect();
        shown["events"] = history.events.iter().enumerate().map(event).collect();
        shown["lines"] = self.lines.iter().zip(1..).map(line).collect();
        shown
    }

    fn longest_speech_within(&self, most_chars: usize) -> usize {
        let speeches = self.history.events.iter().filter_map(|event| speech(&event.act));
        let lengths = speeches.map(|(_, text)| text.chars().count()).collect_vec();
        let fits =
            |limit: &usize| lengths.iter().map(|length| length.min(limit)).sum::<usize>() <= most_chars;
        (LEAST_SPEECH_CHARS..=1000).rev().step_by(10).find(fits).unwrap_or(LEAST_SPEECH_CHARS)
    }

    pub fn citation(&self, label: &str) -> Option<&Citation> {
        self.citable.get(label)
    }

    /// The line of this label, and the ids of the calls that it was sent in.
    pub fn line(&self, label: &str) -> Option<(&StrategyLine, Vec<&String>)> {
        let number: usize = label.strip_prefix('L')?.parse().ok()?;
        let sent = self.lines.get(number.checked_sub(1)?)?;
        Some((&sent.applied.line, sent.calls.iter().map(|(_, id)| id).collect()))
    }
}

fn speech(act: &Act) -> Option<(Seat, &str)> {
    match act {
        Act::Talk { seat, text } | Act::LastWords { seat, text } | Act::Whisper { seat, text } => {
            Some((*seat, text))
        }
        _ => None,
    }
}

fn cite(game: &PlayedGame, ReviewedCall { record, tool, day, .. }: &ReviewedCall) -> Citation {
    let answer = excerpt(&record.answer, CITED_CHARS);
    Citation {
        day: *day,
        speaker: excerpt(game.seat.as_deref().unwrap_or("?"), NAME_CHARS),
        text: if tool.takes_speech() { answer } else { format!("{} → {answer}", tool.label()) },
        call: Some(record.id.clone()),
    }
}
