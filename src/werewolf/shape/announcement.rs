//! What a game master announces in its own words. A sentence is read by the names and the verbs in it.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::keys::CallKey;
use super::reader::EventReader;
use super::roster::MAX_OF_A_KIND;
use super::values;
use crate::names::{Lexicon, Names};
use crate::pattern::expand;
use crate::text::regex;

/// Stands for a player's name, which could otherwise be taken for a verb or a verdict.
const NAME: char = '\u{e000}';
/// Words that may touch a name in kanji.
const NEIGHBOURS: [&str; 8] = ["追放", "処刑", "襲撃", "死亡", "投票", "護衛", "昨夜", "本日"];
/// `2日目の朝になりました` says no more than its day.
const MAX_OPENING_CHARS: usize = 16;
const MAX_BYTES: usize = 4000;

struct AnnouncementPatterns {
    sentence: Regex,
    /// Somebody's words, a plan or a rule, and so nothing that has happened.
    unreal: Regex,
    denied: Regex,
    ballot: Regex,
    peace: Regex,
    foiled: Regex,
    exile: Regex,
    attack: Regex,
    guard: Regex,
    divination: Regex,
    medium: Regex,
    human: Regex,
    wolf: Regex,
    last_night: Regex,
}

static PATTERNS: LazyLock<AnnouncementPatterns> = LazyLock::new(|| {
    let regex = |pattern: &str| regex(&format!("(?i){}", expand(pattern).replace('@', &NAME.to_string())));
    AnnouncementPatterns {
        sentence: regex(r"[。！!\n]|\.(?:\s|$)"),
        unreal: regex(
            r"<if>|<english_if>|予定|候補|対象外|ください|つもり|かも|主張|(?-i:CO)|[?？]|\b(?:will|would|may|please|claim\w*)\b",
        ),
        denied: regex(r"<not>|免れ|<english_not>"),
        ballot: regex(
            r"@(?:さん)?\s*(?:(?:->|=>|→|⇒|vote[sd](?: for)?)\s*@|[がは]\s*@(?:さん)?\s*[にへ]投票)",
        ),
        peace: regex(
            r"平和|(?:犠牲|死者|死亡者|被害|死体).*(?:いな|いま|なし|無し|出な|出ま|ありま|なかった)|誰も.*(?:死|襲|犠牲)|\b(?:no ?one|nobody)\b.*\b(?:died|killed|attacked)|\bno (?:victim|death)|peaceful",
        ),
        foiled: regex(
            r"護衛.*成功|襲撃.*(?:失敗|阻止|防)|守られ|護衛され|attack.*\b(?:failed|blocked)|was (?:guarded|protected|saved)|survived",
        ),
        exile: regex(
            r"(?:処刑|追放)(?:され|しま|した|とな|[がに]決|者?\s*[:：は])|吊られ|\b(?:executed|exiled|lynched|banished|expelled|hanged|voted out)\b",
        ),
        attack: regex(
            r"襲撃(?:され|により|によって|で|を受け|\s*[:：])|襲われ|噛まれ|無[残惨]|[死遺]体|犠牲|殺(?:害)?され|\b(?:killed|attacked|murdered|found dead|victim)\b",
        ),
        guard: regex(r"@(?:さん)?\s*を(?:護衛(?:し|$)|守り)|\byou (?:guarded|protected)\b"),
        divination: regex(r"占|\b(?:divin\w+|seer|fortune)\b"),
        medium: regex(r"霊|\bmedium\b"),
        human: regex(
            r"狼(?:では|じゃ|で)(?:な|ありま)|人間|村人|白|\b(?:not an? (?:were)?wolf|human|villager|white)\b",
        ),
        wolf: regex(r"狼|黒|\b(?:(?:were)?wolf|black)\b"),
        last_night: regex(r"昨[夜晩日]|今朝|\b(?:last night|yesterday|this morning)\b"),
    }
});

/// Whether a heading such as `投票の結果` is the game master's, where `Taro` would be a speaker's.
pub fn tells_of_the_game(heading: &str) -> bool {
    CallKey::new(heading).has("result vote exile execution attack victim 結果 投票 追放 処刑 襲撃 犠牲")
}

/// The events that `text` tells, and whether they are all that it says. A day that it opens stays in `scope`.
pub fn read(reader: EventReader, text: &str, scope: &mut EventScope) -> (Vec<CallEvent>, bool) {
    let (mut events, mut is_whole) = (Vec::new(), true);
    let has_names = (1..=MAX_OF_A_KIND).contains(&reader.roster.members().count());
    if !has_names || text.len() > MAX_BYTES || text.contains(NAME) || quotes_somebody(reader, text) {
        return (events, false);
    }
    let players: Vec<String> = reader.roster.members().map(|it| it.name.clone()).collect();
    let finder = Names::new(&players, Lexicon { neighbours: NEIGHBOURS.into(), ..Lexicon::default() });
    for sentence in PATTERNS.sentence.split(text).filter(|it| it.contains(char::is_alphanumeric)) {
        let (masked, names) = mask(&players, &finder, sentence);
        let opened = values::moment(sentence).day.filter(|_| sentence.contains(char::is_alphabetic));
        let mut within = scope.on(opened);
        if names.is_empty() && !PATTERNS.unreal.is_match(sentence) {
            *scope = within;
        }
        if PATTERNS.last_night.is_match(sentence) {
            within = within.yesterday(reader.seat.day);
        }
        let facts = facts(&masked, &names, text, scope.kind()).unwrap_or_default();
        let told: Option<Vec<CallEvent>> = facts
            .into_iter()
            .map(|(kind, fact)| Some(CallEvent::new(reader.kind_within(kind, within)?, fact, within)))
            .collect();
        let tells_more = masked.contains(['(', '（']);
        is_whole &= told.as_ref().is_some_and(|told| !told.is_empty()) && !tells_more
            || opened.is_some() && names.is_empty() && sentence.chars().count() <= MAX_OPENING_CHARS;
        events.extend(told.into_iter().flatten());
    }
    (events, is_whole && text.contains(char::is_alphanumeric))
}

/// A game master that passes on last words is no longer speaking for itself.
fn quotes_somebody(reader: EventReader, text: &str) -> bool {
    let is_term = |it: &str| reader.roster.knows(it) || values::is_werewolf(it).is_some();
    text.split(['「', '」', '『', '』', '"', '“', '”']).skip(1).step_by(2).any(|quoted| !is_term(quoted))
        || ["遺言", "発言", " said", "last words"].iter().any(|word| text.contains(word))
}

/// The sentence with a mark for each player's name, and those names.
fn mask(players: &[String], finder: &Names, sentence: &str) -> (String, Vec<String>) {
    let sentence: String = sentence.nfkc().collect();
    let mut masked = String::new();
    let mut names = Vec::new();
    let mut done = 0;
    for mention in finder.find(&sentence) {
        masked += &sentence[done..mention.name.start];
        masked.push(NAME);
        names.push(players[mention.index].clone());
        done = mention.name.end;
    }
    (masked + &sentence[done..], names)
}

/// `None` unless every name in the sentence is accounted for.
fn facts(
    sentence: &str,
    names: &[String],
    context: &str,
    listed: Option<EventKind>,
) -> Option<Vec<(EventKind, Fact)>> {
    let is = |pattern: &Regex| pattern.is_match(sentence);
    if is(&PATTERNS.unreal) {
        return None;
    }
    if is(&PATTERNS.foiled) || is(&PATTERNS.peace) && names.is_empty() {
        return names.is_empty().then(|| vec![(EventKind::Attack, Fact::Named(None))]);
    }
    if !names.is_empty() && 2 * PATTERNS.ballot.find_iter(sentence).count() == names.len() {
        let vote = |pair: &[String]| {
            (EventKind::Vote, Fact::Voted { voter: pair[0].clone(), target: pair[1].clone() })
        };
        return (!PATTERNS.attack.is_match(context) || context.contains("投票"))
            .then(|| names.chunks(2).map(vote).collect());
    }
    match names {
        [] => None,
        [name] => Some(vec![fact(sentence, name, context, listed)?]),
        _ => {
            let clauses: Vec<&str> =
                sentence.split(['、', ',', ';']).filter(|it| it.contains(NAME)).collect();
            let each = clauses.iter().zip(names).map(|(clause, name)| fact(clause, name, context, listed));
            each.collect::<Option<_>>().filter(|_| clauses.len() == names.len())
        }
    }
}

/// What a clause says of the one player in it.
fn fact(clause: &str, name: &str, context: &str, listed: Option<EventKind>) -> Option<(EventKind, Fact)> {
    let is = |pattern: &Regex| pattern.is_match(clause);
    let looks = [(EventKind::MediumResult, &PATTERNS.medium), (EventKind::Divination, &PATTERNS.divination)];
    let look = looks.into_iter().find(|(kind, pattern)| pattern.is_match(context) || listed == Some(*kind));
    let after_name = clause.split_once(NAME)?.1;
    let verdict = match (PATTERNS.human.is_match(after_name), PATTERNS.wolf.is_match(after_name)) {
        (true, _)
            if !PATTERNS.denied.is_match(&PATTERNS.human.replace(after_name, "").replace("せん", "")) =>
        {
            Some(false)
        }
        (false, true) if !is(&PATTERNS.denied) && !PATTERNS.attack.is_match(after_name) => Some(true),
        _ => None,
    };
    if let Some(((kind, _), is_werewolf)) = look.zip(verdict) {
        return Some((kind, Fact::Found { target: name.to_owned(), is_werewolf }));
    }
    let kind = match (is(&PATTERNS.exile), is(&PATTERNS.attack), is(&PATTERNS.guard)) {
        (true, false, false) => EventKind::Exile,
        (false, true, false) => EventKind::Attack,
        (false, false, true) => EventKind::Guard,
        _ => return None,
    };
    (!is(&PATTERNS.denied)).then(|| (kind, Fact::Named(Some(name.to_owned()))))
}
