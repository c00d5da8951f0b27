//! A history kept as lines of text, such as `[2日目] ミナ: おはよう` or `Mina -> Rin`.

use std::sync::LazyLock;

use regex::Regex;

use super::event::{Event, EventReader, Fact, Kind, Scope, is_narrator};
use super::keys::{Key, Topic};
use super::values;
use crate::text::regex;
use crate::werewolf::view::Extra;

struct Patterns {
    /// A leading `[tag]`, `Day 2:` or `2日目`.
    prefix: Regex,
    speech: Regex,
    vote: Regex,
    exile: Regex,
    attack: Regex,
    finding: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| Patterns {
    prefix: regex(
        r"(?i)^(?:[\[(（【]([^\])）】]+)[\])）】]|((?:day|night) ?[0-9]+|[0-9０-９]+日目(?:の?[昼夜朝])?))[\s:：,、|-]*",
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
pub fn read_heading(line: &str, scope: &mut Scope) -> bool {
    const MAX_HEADING_BYTES: usize = 64;
    if line.len() > MAX_HEADING_BYTES || line.trim().parse::<f64>().is_ok() {
        return false;
    }
    let moment = values::moment(line);
    let is_heading = moment.is_whole && (moment.day.is_some() || moment.phase.is_some());
    if is_heading {
        scope.day = moment.day.or(scope.day);
        scope.is_night = moment.is_night();
    }
    is_heading
}

pub fn read_line(reader: EventReader, line: &str, mut scope: Scope) -> Option<Event> {
    let mut line = line.trim().trim_start_matches("- ");
    let mut extra = Extra::new();
    let mut speaker = None;
    while let Some(found) = PATTERNS.prefix.captures(line).filter(|_| speaker.is_none()) {
        let tag = found.get(1).or(found.get(2))?.as_str();
        if reader.roster.knows(tag) {
            speaker = Some(tag);
        } else {
            apply_tag(tag, &mut scope, &mut extra)?;
        }
        line = &line[found[0].len()..];
    }
    let (kind, fact) = match speaker {
        Some(speaker) => said(reader, speaker, line, scope)?,
        None => read_body(reader, line, &mut scope, &mut extra)?,
    };
    Some(Event { kind: reader.kind_within(kind, scope)?, day: scope.day.unwrap_or(0), fact, extra })
}

/// Several votes on one line, such as `投票: A→B、B→A`. Gives all of them, or none.
pub fn read_ballots(reader: EventReader, line: &str, mut scope: Scope) -> Vec<Event> {
    let ballot = |part| {
        let event = read_line(reader, part, scope).filter(|event| event.kind == Kind::Vote)?;
        scope.day = Some(event.day);
        Some(event)
    };
    line.split([',', '、']).map(ballot).collect::<Option<_>>().unwrap_or_default()
}

/// `None` when the tag warns that the line is not what it seems.
fn apply_tag(tag: &str, scope: &mut Scope, extra: &mut Extra) -> Option<()> {
    if read_heading(tag, scope) {
        return Some(());
    }
    let key = Key::new(tag);
    scope.is_private |= key.is_private();
    scope.is_night |= key.is_about_night();
    match key.topic() {
        Some(Topic::Misleading) => return None,
        Some(topic) if Kind::of(topic).is_some() => scope.topic = Some(topic),
        _ => {}
    }
    extra.insert(format!("tag{}", extra.len() + 1), tag.into());
    Some(())
}

fn read_body(reader: EventReader, line: &str, scope: &mut Scope, extra: &mut Extra) -> Option<(Kind, Fact)> {
    let player =
        |text: &str| reader.roster.admits(text.trim()).then(|| reader.roster.resolve(text.trim().to_owned()));

    // Speech comes first, so that nothing a player says is ever read as an event.
    if let Some(found) = PATTERNS.speech.captures(line) {
        let (head, body) = (found[1].trim(), found.get(3).or(found.get(4))?.as_str());
        let caption = Key::new(head).topic().filter(|topic| Kind::of(*topic).is_some());
        if !reader.roster.knows(head) && (caption.is_some() || is_narrator(head)) {
            scope.topic = caption.or(Some(Topic::Events));
            return read_plain(line_of_one(body)?, *scope, player);
        }
        if let Some(tag) = found.get(2) {
            apply_tag(tag.as_str(), scope, extra)?;
        }
        if matches!(scope.kind(), None | Some(Kind::Talk | Kind::Whisper)) {
            return said(reader, head, body, *scope);
        }
        if scope.kind() == Some(Kind::Vote) {
            return Some((Kind::Vote, Fact::Voted { voter: player(head)?, target: player(body)? }));
        }
    }
    read_plain(line_of_one(line)?, *scope, player)
}

fn line_of_one(text: &str) -> Option<&str> {
    (!text.contains('\n')).then_some(text.trim())
}

fn said(reader: EventReader, speaker: &str, text: &str, scope: Scope) -> Option<(Kind, Fact)> {
    let kind = if scope.kind() == Some(Kind::Whisper) { Kind::Whisper } else { Kind::Talk };
    let fact = Fact::Said { speaker: reader.roster.resolve(speaker.to_owned()), text: text.to_owned() };
    reader.roster.admits(speaker).then_some((kind, fact))
}

/// A line that nobody spoke.
fn read_plain(line: &str, scope: Scope, player: impl Fn(&str) -> Option<String>) -> Option<(Kind, Fact)> {
    let casualty =
        |pattern: &Regex, kind| Some((kind, Fact::Named(Some(player(&pattern.captures(line)?[1])?))));
    let vote = || {
        let found = PATTERNS
            .vote
            .captures(line)
            .filter(|_| matches!(scope.kind(), None | Some(Kind::Vote | Kind::Talk)))?;
        let target = (2..=4).find_map(|group| found.get(group))?.as_str();
        Some((Kind::Vote, Fact::Voted { voter: player(&found[1])?, target: player(target)? }))
    };
    let as_listed = || match scope.kind()? {
        kind @ (Kind::Exile | Kind::Attack | Kind::Guard) if values::is_nobody(line) => {
            Some((kind, Fact::Named(None)))
        }
        kind @ (Kind::Exile | Kind::Attack | Kind::Guard) => Some((kind, Fact::Named(Some(player(line)?)))),
        kind @ (Kind::Divination | Kind::MediumResult) => {
            let found = PATTERNS.finding.captures(line)?;
            Some((
                kind,
                Fact::Found { target: player(&found[1])?, is_werewolf: values::is_werewolf(&found[2])? },
            ))
        }
        _ => None,
    };
    casualty(&PATTERNS.exile, Kind::Exile)
        .or_else(|| casualty(&PATTERNS.attack, Kind::Attack))
        .or_else(vote)
        .or_else(as_listed)
}
