//! Removes a model's reasoning from its reply, whichever tags it comes in and whichever is missing.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::regex;

/// A tag whose name holds one of these is reasoning.
#[rustfmt::skip]
const TAG_STEMS: &[&str] = &[
    "think", "thought", "reason", "analy", "reflect", "scratch", "internal", "monologue", "strateg", "plan", "private",
    "secret", "details", "思考", "分析", "推論", "考察", "内心", "戦略", "作戦", "心の声",
];
/// Marks that are not written like XML: what opens reasoning, and what closes it.
const MARKS: &[(&str, &str)] = &[
    ("[think]", "[/think]"),
    ("[thinking]", "[/thinking]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|start_thinking|>", "<|end_thinking|>"),
    ("<|channel>thought", "<channel|>"),
    ("<|channel|>analysis", "<|channel|>final"),
];

static FENCED: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?s)```(?:think|thought|reason|analy|思考|分析).*?(?:```|$)|^Thinking\.\.\..*?(?:done thinking\.|$)|<!--.*?(?:-->|$)",
    )
});

enum Mark {
    Open,
    Close,
    /// A control token such as `<|end|>`, or a wrapper such as `<answer>`.
    Other,
}

/// The mark at the start of `text`, which is in lower case, and its length.
fn mark(text: &str) -> Option<(Mark, usize)> {
    for (open, close) in MARKS {
        if let Some(found) =
            [(Mark::Open, open), (Mark::Close, close)].into_iter().find(|(_, mark)| text.starts_with(*mark))
        {
            return Some((found.0, found.1.len()));
        }
    }
    let inside = text.strip_prefix(['<', '＜'])?;
    let (end, closer) = inside[..inside.floor_char_boundary(80)].match_indices(['>', '＞']).next()?;
    let len = text.len() - inside.len() + end + closer.len();
    let name = inside[..end].trim_start_matches(['/', '／']).split_whitespace().next()?;
    let is_private = name.chars().all(|c| c.is_alphanumeric() || "_-:".contains(c))
        && TAG_STEMS.iter().any(|stem| name.contains(stem));
    let mark = match name {
        _ if is_private && inside.starts_with(['/', '／']) => Mark::Close,
        _ if is_private => Mark::Open,
        "answer" | "output" | "response" | "speech" | "final" | "target" | "発言" => Mark::Other,
        _ if name.starts_with(['|', '｜']) => Mark::Other,
        _ => return None,
    };
    Some((mark, len))
}

/// All that follows an opening tag which is never closed, or precedes a closing tag which was never
/// opened, is reasoning too.
pub fn without_reasoning(reply: &str) -> String {
    let reply = &*FENCED.replace_all(reply, "");
    let lower = reply.to_ascii_lowercase();
    let (mut kept, mut depth, mut done) = (String::new(), 0, 0);
    for (at, _) in lower.match_indices(['<', '＜', '[', '◁']) {
        let Some((mark, len)) = mark(&lower[at..]).filter(|_| at >= done) else { continue };
        if depth == 0 {
            kept += &reply[done..at];
        }
        match mark {
            Mark::Open => depth += 1,
            Mark::Close if depth == 0 => kept.clear(),
            Mark::Close => depth -= 1,
            Mark::Other => {}
        }
        done = at + len;
    }
    if depth == 0 {
        kept += &reply[done..];
    }
    // What is left of the channel marks when a server strips its special tokens.
    let kept = kept.trim();
    let after_channels =
        kept.strip_prefix("analysis").filter(|rest| rest.starts_with(|c: char| c.is_alphabetic()));
    after_channels
        .map_or(kept, |rest| rest.split_once("assistantfinal").map_or("", |(_, answer)| answer))
        .trim()
        .to_owned()
}
