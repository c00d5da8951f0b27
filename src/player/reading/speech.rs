//! What may be spoken of a reply, cut to fit.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Deserializer, Value};

use super::without_reasoning;
use crate::model::Completion;
use crate::text::{fold, is_unprintable, regex};

#[rustfmt::skip]
const SPEECH_LABELS: &[&str] = &[
    "発言", "発言内容", "発言文", "最終発言", "最終回答", "回答", "出力", "セリフ", "台詞",
    "speech", "say", "statement", "message", "text", "content", "answer", "final answer", "response", "reply", "output",
];
static PRIVATE_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:\w{0,8}の|状況|内部|盤面)?(?:思考|内心|心の声|心の中|本音|分析|推論|戦略|作戦|考え|考察|意図|狙い|解説)(?:過程|プロセス|メモ|内容|結果)?$|非公開|^(?:my |your |inner |internal |private |hidden )*(?:thinking|thoughts?|reasoning|analysis|strategy|monologue|explanation|rationale)(?: process)?$|\bprivate\b",
    )
});
/// A provider's refusal or a gateway's error, come as content.
static NOT_SPEECH: LazyLock<Regex> = LazyLock::new(|| {
    let errors = r"\[?(?:api |http )?(?:error|エラー)(?:[:\]]| code| ?\d{3})|(?:http )?(?:\d{3}:? )?(?:internal server error|bad gateway|service unavailable|gateway time|too many requests|rate limit)|traceback \(most|<!doctype|<html";
    let english = r"as an ai\b|(?:(?:i'm |i am )?sorry|i apologi[sz]e)?[,. ]*(?:but )?i(?: can't| cannot| can not| won't|(?:'m| am) (?:unable|not able) to) (?:assist\b|(?:help|fulfill?|comply|continue|participate)(?: you)?(?: with| in)? (?:that|this|your)(?: request|[.!]|$))";
    let japanese = r"(?:申し訳(?:ありません|ございません)|すみません)[が、。]*(?:その|この)(?:ような)?(?:リクエスト|ご要望|ご依頼|お手伝い|内容には)";
    regex(&format!("^(?:{errors}|{english}|{japanese})"))
});
static JSON_START: LazyLock<Regex> = LazyLock::new(|| regex(r#"\{\s*["'][^"'\n]{1,40}["']\s*:|^\s*\{\s*""#));
/// What may stand before and after the speaker's name in a prefix.
static BEFORE_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^[#*【\[\- ]*(?:[一-鿿]{1,4}[の ]?|[(（【][^)）】]{1,12}[)）】] ?)?$"));
static AFTER_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:さん)?[* 　]*(?:[(（][^)）]*[)）])?[* 　]*(?:の発言)?\**"));
/// An analysis this long does not come up again word for word by chance: as a whole reply, and inside one.
const WHOLE_ECHO_CHARS: usize = 80;
const INNER_ECHO_CHARS: usize = 16;
const LONGEST_CAPTION: usize = 10;
const OPENING_BRACKETS: [char; 4] = ['(', '（', '[', '【'];
const CLOSING_BRACKETS: [char; 4] = [')', '）', ']', '】'];
const CLOSERS: [char; 8] = ['」', '』', '）', ')', '"', '”', '’', '】'];

/// `me` is the speaker's name, and `analysis` the private thinking that the prompt held.
pub fn read_speech(reply: &Completion, me: Option<&str>, analysis: &str, limit: usize) -> Option<String> {
    let mut text = without_reasoning(&reply.text);
    if let Some(start) = JSON_START.find(&text) {
        // Its other fields may be thoughts, so JSON that cannot be read is not spoken at all.
        let json: Value = Deserializer::from_str(&text[start.start()..]).into_iter().next()?.ok()?;
        text = SPEECH_LABELS.iter().find_map(|label| json[*label].as_str())?.to_owned();
    }
    let shortest_echo = if text.len() > analysis.len() + 8 { INNER_ECHO_CHARS } else { WHOLE_ECHO_CHARS };
    if analysis.chars().count() >= shortest_echo {
        text = text.replace(analysis, "");
    }
    let text = without_private_parts(&without_asides(&text));
    let mut text = text.trim();
    if let Some(fenced) = text.strip_prefix("```").and_then(|inside| inside.strip_suffix("```")) {
        text = fenced.trim_start_matches(|c: char| c.is_ascii_lowercase()).trim();
    }
    let text = unquote(me.and_then(|me| after_name(unquote(text), me)).unwrap_or(text));
    let opening = fold(&text[..text.floor_char_boundary(120)]).replace('’', "'");
    let whole = if reply.is_cut { &text[..sentence_end(text, text.len())?] } else { text };
    Some(fit(whole, limit)).filter(|speech| !speech.is_empty() && !NOT_SPEECH.is_match(&opening))
}

/// The heading that starts a line, as in `Label: …`, `【Label】…` or `## Label`, and what follows it.
fn labelled(line: &str) -> Option<(String, &str)> {
    let item = line.trim_start_matches(|c: char| c.is_ascii_digit() || "-・>. ".contains(c));
    let bare = item.trim_start_matches(['#', '*', ' ', '　', '【', '[', '(', '（']);
    let ends =
        bare.find([':', '：', '】', ']', ')', '）']).or((bare.len() < item.len()).then_some(bare.len()))?;
    let rest = bare[ends..].trim_start_matches([':', '：', '】', ']', ')', '）', '*', ' ', '　']);
    (ends <= 60).then(|| (fold(bare[..ends].trim_matches(['*', ' '])), rest))
}

/// Drops each `(Thought: …)` and `(※…)` wherever it stands, and puts a `【Thought】` on a line of its own.
fn without_asides(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((start, opener)) = rest.match_indices(OPENING_BRACKETS).next() {
        let (before, bracket) = rest.split_at(start);
        let head = &bracket[..bracket.floor_char_boundary(90)];
        let is_private = labelled(head).is_some_and(|(label, _)| PRIVATE_LABEL.is_match(&label));
        let holds_its_text =
            head.split(CLOSING_BRACKETS).next().is_some_and(|inside| inside.contains([':', '：']));
        kept += before;
        // A sentence in round brackets at the start of a line is how Japanese writes an inner voice.
        let is_inner_voice = opener == "（"
            && (kept.is_empty() || kept.ends_with('\n'))
            && head.split('）').next().is_some_and(|inside| inside.chars().count() > LONGEST_CAPTION);
        if is_private && holds_its_text || is_inner_voice || bracket[opener.len()..].starts_with('※') {
            rest = after_bracket(bracket);
        } else {
            kept.extend([if is_private && !before.ends_with('\n') { "\n" } else { "" }, opener]);
            rest = &bracket[opener.len()..];
        }
    }
    kept + rest
}

fn after_bracket(text: &str) -> &str {
    let mut depth = 0;
    let is_end = |c: char| {
        depth += i32::from(OPENING_BRACKETS.contains(&c)) - i32::from(CLOSING_BRACKETS.contains(&c));
        depth == 0
    };
    text.split_once(is_end).map_or("", |(_, after)| after)
}

/// Keeps what follows the last heading for the speech, and drops what a heading marks as private.
fn without_private_parts(text: &str) -> String {
    let (mut kept, mut is_private) = (Vec::new(), false);
    for line in text.lines() {
        match labelled(line) {
            Some((label, rest)) if SPEECH_LABELS.contains(&&*label) => {
                (kept, is_private) = (vec![rest], false)
            }
            Some((label, _)) if PRIVATE_LABEL.is_match(&label) => is_private = true,
            _ if !is_private && line.trim() != "---" => kept.push(line),
            _ => {}
        }
    }
    kept.join("\n")
}

/// What follows `me:`, `**me**:`, `me (role):`, `【me】` or `me「`, if the text starts so.
fn after_name<'a>(text: &'a str, me: &str) -> Option<&'a str> {
    let opening = text[..text.floor_char_boundary(me.len() + 60)].to_ascii_lowercase();
    let start = opening
        .find(&me.to_ascii_lowercase())
        .filter(|&at| !me.is_empty() && BEFORE_NAME.is_match(&text[..at]))?;
    let rest = &text[start + me.len()..];
    let rest = &rest[AFTER_NAME.find(rest)?.end()..];
    let is_quotation = rest.starts_with('「') && unquote(rest).len() < rest.len();
    let after = rest.strip_prefix([':', '：', '】', ']', '＞', '>', '\n']).or(is_quotation.then_some(rest))?;
    Some(after.trim_start_matches([':', '：', '*', ' ', '　', '\n']))
}

fn unquote(text: &str) -> &str {
    let inside = |(open, close): (char, char)| {
        let inside = text.strip_prefix(open)?.strip_suffix(close)?;
        // In `「a」と「b」` the outer marks are not a pair.
        let is_pair =
            inside.find(close).is_none_or(|closed| open != close && inside[..closed].contains(open));
        is_pair.then_some(inside.trim())
    };
    [('「', '」'), ('"', '"'), ('“', '”'), ('『', '』')].into_iter().find_map(inside).unwrap_or(text)
}

/// The end of the last sentence that is whole within the first `within` bytes.
fn sentence_end(text: &str, within: usize) -> Option<usize> {
    let ends = text[..within].char_indices().rev().find(|&(at, c)| {
        let after = text[at + c.len_utf8()..].trim_start_matches(CLOSERS);
        matches!(c, '。' | '！' | '？' | '!' | '?' | '．' | '\n')
            || c == '.' && after.chars().next().is_none_or(char::is_whitespace)
    });
    let after = &text[ends.map(|(at, c)| at + c.len_utf8())?..within];
    Some(within - after.trim_start_matches(CLOSERS).len())
}

/// `text` within `limit` UTF-16 units, which is how JavaScript and Java count, cut at a sentence end.
pub fn fit(text: &str, limit: usize) -> String {
    let clean: String =
        text.trim().chars().filter(|&c| matches!(c, '\n' | '\t') || !is_unprintable(c)).collect();
    let mut units = 0;
    let over = clean.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > limit
    });
    let end = over.map_or(clean.len(), |(room, _)| {
        let pause = || clean[..room].rfind(['、', ',', '，', ' ']).filter(|&pause| pause > room / 2);
        sentence_end(&clean, room).or_else(pause).unwrap_or(room)
    });
    clean[..end].trim().to_owned()
}
