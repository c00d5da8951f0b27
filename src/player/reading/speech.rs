//! What may be spoken of a reply, cut to fit.

use super::{as_json, without_reasoning};
use crate::model::Completion;
use crate::text::{fold, is_unprintable};

#[rustfmt::skip]
const SPEECH_LABELS: &[&str] = &[
    "発言", "発言内容", "発言文", "最終発言", "最終回答", "回答", "出力", "セリフ", "台詞",
    "speech", "say", "statement", "message", "text", "content", "answer", "final answer", "response", "reply", "output",
];
#[rustfmt::skip]
const PRIVATE_LABELS: &[&str] = &[
    "思考", "思考過程", "内心", "心の声", "本音", "分析", "推論", "戦略", "作戦",
    "thinking", "thinking process", "thought", "thoughts", "reasoning", "analysis", "strategy", "internal monologue",
];
/// How a provider's refusal or a gateway's error starts when it comes as content.
#[rustfmt::skip]
const NOT_SPEECH: &[&str] = &[
    "error:", "[error]", "エラー:", "internal server error", "traceback (most recent", "<!doctype", "<html",
    "i'm sorry, but i can't assist", "i'm sorry, i can't assist", "i'm sorry, but i cannot assist", "i can't assist with",
    "i'm sorry, but i can't help with", "as an ai language model", "申し訳ありませんが、そのリクエスト", "申し訳ありませんが、そのご要望",
];
/// An analysis this long does not come up again word for word by chance.
const TELLING_ANALYSIS_CHARS: usize = 80;
const CLOSERS: [char; 8] = ['」', '』', '）', ')', '"', '”', '’', '】'];

/// `me` is the speaker's name, and `analysis` the private thinking that the prompt held.
pub fn read_speech(reply: &Completion, me: Option<&str>, analysis: &str, limit: usize) -> Option<String> {
    let mut text = without_reasoning(&reply.text);
    if text.trim_start_matches(['`', '\n']).trim_start_matches("json").trim_start().starts_with("{\"")
        || as_json(&text).is_some_and(|json| json.is_object())
    {
        let json = as_json(&text)?;
        text = SPEECH_LABELS.iter().find_map(|label| json[*label].as_str())?.to_owned();
    }
    if analysis.chars().count() >= TELLING_ANALYSIS_CHARS {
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
    Some(fit(whole, limit))
        .filter(|speech| !speech.is_empty() && !NOT_SPEECH.iter().any(|start| opening.starts_with(start)))
}

/// The heading that starts a line, as in `Label: …`, `【Label】…` or `## Label`, and what follows it.
fn labelled(line: &str) -> Option<(String, &str)> {
    let bare = line.trim_start_matches(['#', '*', ' ', '　', '【', '[', '(', '（']);
    let ends =
        bare.find([':', '：', '】', ']', ')', '）']).or((bare.len() < line.len()).then_some(bare.len()))?;
    let rest = bare[ends..].trim_start_matches([':', '：', '】', ']', ')', '）', '*', ' ', '　']);
    (ends <= 40).then(|| (fold(bare[..ends].trim_matches(['*', ' '])), rest))
}

/// Drops each `(Thought: …)`, wherever it stands.
fn without_asides(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(['(', '（']) {
        let (before, bracket) = rest.split_at(start);
        let aside = bracket.split_inclusive([')', '）']).next().unwrap_or(bracket);
        let is_private = aside.contains([':', '：'])
            && labelled(aside).is_some_and(|(label, _)| PRIVATE_LABELS.contains(&&*label));
        kept.extend([before, if is_private { "" } else { aside }]);
        rest = &bracket[aside.len()..];
    }
    kept + rest
}

/// Keeps what follows the last heading for the speech, and drops what a heading marks as private.
fn without_private_parts(text: &str) -> String {
    let (mut kept, mut is_private) = (Vec::new(), false);
    for line in text.lines() {
        match labelled(line) {
            Some((label, rest)) if SPEECH_LABELS.contains(&&*label) => {
                (kept, is_private) = (vec![rest], false)
            }
            Some((label, _)) if PRIVATE_LABELS.contains(&&*label) => is_private = true,
            _ if !is_private => kept.push(line),
            _ => {}
        }
    }
    kept.join("\n")
}

/// What follows `me:`, `**me**:`, `me (role):`, `【me】` or `me「`, if the text starts so.
fn after_name<'a>(text: &'a str, me: &str) -> Option<&'a str> {
    let bare = text.trim_start_matches(['*', '【', '[', '-', ' ']);
    let bare = if text.starts_with(me) { text } else { bare };
    let name = bare.get(..me.len()).filter(|name| name.eq_ignore_ascii_case(me) && !me.is_empty())?;
    let rest = bare[name.len()..].trim_start_matches(['*', ' ', '　']);
    let aside = rest.strip_prefix(['(', '（']).and_then(|inside| inside.split_once([')', '）']));
    let rest = aside.map_or(rest, |(_, after)| after).trim_start_matches(['*', ' ', '　']);
    let rest = rest.strip_prefix("の発言").unwrap_or(rest);
    let is_quotation = rest.starts_with('「') && unquote(rest).len() < rest.len();
    let after = rest.strip_prefix([':', '：', '】', ']', '＞', '>']).or(is_quotation.then_some(rest))?;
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
