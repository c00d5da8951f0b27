//! A history kept as lines of text, such as `[2日目] ミナ: おはよう` or `Mina -> Rin`.

use std::sync::LazyLock;

use regex::Regex;

use super::clues::is_narrator;
use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::keys::{CallKey, Topic};
use super::reader::EventReader;
use super::{announcement, values};
use crate::text::regex;
use crate::werewolf::view::Extra;

struct LinePatterns {
    /// A leading `[tag]`, `Day 2:`, `2日目` or `12:03`.
    prefix: Regex,
    speech: Regex,
    vote: Regex,
    exile: Regex,
    attack: Regex,
    finding: Regex,
}

static PATTERNS: LazyLock<LinePatterns> = LazyLock::new(|| LinePatterns {
    prefix: regex(
        r"(?i)^(?:[\[(（【]([^\])）】]+)[\])）】]|((?:day|night) ?[0-9]+|[0-9０-９]+日目(?:の?[昼夜朝])?|[0-9/T -]*[0-9]:[0-9]{2}[0-9:.Z]*))[\s:：,、|-]*",
    ),
    speech: regex(r"(?s)^([^:：「(（\n]+?)\s*(?:[(（]([^)）]+)[)）])?\s*(?:[:：]\s*(.*)|「(.*)」)$"),
    vote: regex(
        r"^(.+?)(?:\s*(?:->|=>|→|⇒)\s*(.+?)| vote[sd] (?:for )?(.+?)|\s*[がは]\s*(.+?)\s*に投票(?:しました|した)?)[.。]?$",
    ),
    exile: regex(
        r"^(.+?)(?: (?:was|is|has been) (?:executed|exiled|lynched|banished|voted out)|\s*[がはを]\s*(?:処刑|追放)(?:されました|された)?)[.。]?$",
    ),
    attack: regex(
        r"^(.+?)(?: (?:was|is|has been) (?:attacked|killed)(?: by (?:the |a )?(?:were)?wol(?:f|ves))?|\s*[がは]\s*(?:人狼に)?襲撃(?:されました|された)?)[.。]?$",
    ),
    finding: regex(r"^(.+?)\s*(?:[:：=→は]|->| is | was )\s*(.+?)[.。]?$"),
});

/// Whether the line is a heading such as `== 2日目 ==`, which then holds for the lines after it.
pub fn read_heading(line: &str, scope: &mut EventScope) -> bool {
    const MAX_HEADING_BYTES: usize = 64;
    if line.len() > MAX_HEADING_BYTES || line.trim().parse::<f64>().is_ok() {
        return false;
    }
    let moment = values::moment(line);
    let is_heading = moment.is_whole && (moment.day.is_some() || moment.phase.is_some());
    if is_heading {
        *scope = scope.on(moment.day);
        scope.is_night = moment.is_night();
    }
    is_heading
}

/// The events in a line, and whether they are all that it says.
pub fn read(reader: EventReader, line: &str, scope: &mut EventScope) -> (Vec<CallEvent>, bool) {
    let events =
        read_line(reader, line, *scope).map_or_else(|| read_ballots(reader, line, *scope), |it| vec![it]);
    if !events.is_empty() {
        return (events, true);
    }
    let (mut within, mut extra) = (*scope, Extra::new());
    let Some((None, body)) = strip_tags(reader, line, &mut within, &mut extra) else {
        return (events, false);
    };
    let body = match PATTERNS.speech.captures(body) {
        Some(found) if reader.roster.knows(found[1].trim()) => return (events, false),
        Some(found) if is_narrator(found[1].trim()) => {
            found.get(3).or(found.get(4)).map_or("", |it| it.as_str())
        }
        Some(found) if !announcement::tells_of_the_game(&found[1]) => return (events, false),
        // With nobody's name on it, only a single line can be the game master's.
        _ if body.contains('\n') => return (events, false),
        _ => body,
    };
    let told = announcement::read(reader, body, &mut within);
    *scope = scope.on(within.day);
    told
}

pub fn read_line(reader: EventReader, line: &str, mut scope: EventScope) -> Option<CallEvent> {
    let mut extra = Extra::new();
    let (kind, fact) = match strip_tags(reader, line, &mut scope, &mut extra)? {
        (Some(speaker), text) => said(reader, speaker, text, scope)?,
        (None, body) => read_body(reader, body, &mut scope, &mut extra)?,
    };
    Some(CallEvent { extra, ..CallEvent::new(reader.kind_within(kind, scope)?, fact, scope) })
}

/// The speaker, if a tag names one, and what follows the tags.
fn strip_tags<'l>(
    reader: EventReader,
    line: &'l str,
    scope: &mut EventScope,
    extra: &mut Extra,
) -> Option<(Option<&'l str>, &'l str)> {
    let mut line = line.trim().trim_start_matches("- ");
    while let Some(found) = PATTERNS.prefix.captures(line) {
        let tag = found.get(1).or(found.get(2))?.as_str();
        line = &line[found[0].len()..];
        if reader.roster.knows(tag) {
            return Some((Some(tag), line));
        }
        apply_tag(tag, scope, extra)?;
    }
    Some((None, line))
}

/// Several votes on one line, such as `投票: A→B、B→A`. Gives all of them, or none.
fn read_ballots(reader: EventReader, line: &str, mut scope: EventScope) -> Vec<CallEvent> {
    let ballot = |part| {
        let event = read_line(reader, part, scope).filter(|event| event.kind == EventKind::Vote)?;
        scope.day = Some(event.day);
        Some(event)
    };
    line.split([',', '、']).map(ballot).collect::<Option<_>>().unwrap_or_default()
}

/// `None` when the tag warns that the line is not what it seems.
fn apply_tag(tag: &str, scope: &mut EventScope, extra: &mut Extra) -> Option<()> {
    if read_heading(tag, scope) {
        return Some(());
    }
    if is_narrator(tag) {
        scope.topic = Some(Topic::Events);
        return Some(());
    }
    let key = CallKey::new(tag);
    scope.is_private |= key.is_private();
    scope.is_night |= key.is_about_night();
    match key.topic() {
        Some(Topic::Misleading) => return None,
        Some(topic) if EventKind::of(topic).is_some() => scope.topic = Some(topic),
        _ => {}
    }
    extra.insert(format!("tag{}", extra.len() + 1), tag.into());
    Some(())
}

fn read_body(
    reader: EventReader,
    line: &str,
    scope: &mut EventScope,
    extra: &mut Extra,
) -> Option<(EventKind, Fact)> {
    let player = |text: &str| {
        let name = if reader.roster.knows(text.trim()) {
            text.trim()
        } else {
            text.trim().trim_end_matches("さん")
        };
        reader.roster.admits(name).then(|| reader.roster.resolve(name.to_owned()))
    };

    // Speech comes first, so that nothing a player says is ever read as an event.
    if let Some(found) = PATTERNS.speech.captures(line) {
        let (head, body) = (found[1].trim(), found.get(3).or(found.get(4))?.as_str());
        let caption = CallKey::new(head).topic().filter(|topic| EventKind::of(*topic).is_some());
        if !reader.roster.knows(head) && (caption.is_some() || is_narrator(head)) {
            scope.topic = caption.or(Some(Topic::Events));
            // `遺言: …` passes on somebody's words.
            if scope.kind().is_some_and(EventKind::is_speech) {
                return None;
            }
            return read_plain(line_of_one(body)?, *scope, player);
        }
        if let Some(tag) = found.get(2) {
            apply_tag(tag.as_str(), scope, extra)?;
        }
        if matches!(scope.kind(), None | Some(EventKind::Talk | EventKind::Whisper)) {
            return said(reader, head, body, *scope);
        }
        if scope.kind() == Some(EventKind::Vote) {
            return Some((EventKind::Vote, Fact::Voted { voter: player(head)?, target: player(body)? }));
        }
    }
    read_plain(line_of_one(line)?, *scope, player)
}

fn line_of_one(text: &str) -> Option<&str> {
    (!text.contains('\n')).then_some(text.trim())
}

fn said(reader: EventReader, speaker: &str, text: &str, scope: EventScope) -> Option<(EventKind, Fact)> {
    let kind = if scope.kind() == Some(EventKind::Whisper) { EventKind::Whisper } else { EventKind::Talk };
    let fact = Fact::Said { speaker: reader.roster.resolve(speaker.to_owned()), text: text.to_owned() };
    reader.roster.admits(speaker).then_some((kind, fact))
}

/// A line that nobody spoke.
fn read_plain(
    line: &str,
    scope: EventScope,
    player: impl Fn(&str) -> Option<String>,
) -> Option<(EventKind, Fact)> {
    let casualty =
        |pattern: &Regex, kind| Some((kind, Fact::Named(Some(player(&pattern.captures(line)?[1])?))));
    let vote = || {
        let found = PATTERNS
            .vote
            .captures(line)
            .filter(|_| matches!(scope.kind(), None | Some(EventKind::Vote | EventKind::Talk)))?;
        let target = (2..=4).find_map(|group| found.get(group))?.as_str();
        Some((EventKind::Vote, Fact::Voted { voter: player(&found[1])?, target: player(target)? }))
    };
    let as_listed = || match scope.kind()? {
        kind @ (EventKind::Exile | EventKind::Attack | EventKind::Guard) if values::is_nobody(line) => {
            Some((kind, Fact::Named(None)))
        }
        kind @ (EventKind::Exile | EventKind::Attack | EventKind::Guard) => {
            Some((kind, Fact::Named(Some(player(line)?))))
        }
        kind @ (EventKind::Divination | EventKind::MediumResult) => {
            let found = PATTERNS.finding.captures(line)?;
            Some((
                kind,
                Fact::Found { target: player(&found[1])?, is_werewolf: values::is_werewolf(&found[2])? },
            ))
        }
        _ => None,
    };
    casualty(&PATTERNS.exile, EventKind::Exile)
        .or_else(|| casualty(&PATTERNS.attack, EventKind::Attack))
        .or_else(vote)
        .or_else(as_listed)
}
