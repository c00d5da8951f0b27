//! The delimiters that divide a reply: those around its speech, and those around a model's reasoning.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use regex::{Captures, Regex};

use crate::prose::blank_quotations;
use crate::text::regex;

/// What a prompt holds when it asks for the speech to be marked.
pub const SAY: &str = "<say>";

/// A tag whose name holds one of these is reasoning.
#[rustfmt::skip]
const REASONING: &[&str] = &[
    "think", "thought", "reason", "analy", "reflect", "scratch", "internal", "monologue", "strateg", "plan", "private",
    "secret", "details", "思考", "分析", "推論", "考察", "内心", "戦略", "作戦", "心の声",
];
static DELIMITER: LazyLock<Regex> = LazyLock::new(|| {
    let open = r"\[think(?:ing)?\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>|<\|channel(?:>thought|\|>analysis)|<!--|```(?:think|thought|reason|analy|思考|分析)|^Thinking\.\.\.";
    let close = r"\[/think(?:ing)?\]|◁/think▷|<\|end_(?:of_thought|thinking)\|>|<channel\|>|<\|channel\|>final|done thinking\.\n|assistantfinal";
    let tag = r"[<＜] *(?<slash>[/／])? *(?<name>[^\s<>＜＞/]+)(?: [^<>＜＞\n]*)?[>＞]";
    regex(&format!("(?i)(?<open>{open})|(?<close>{close})|(?<fence>-->|```)|{tag}"))
});

static WIDE_BRACKET: LazyLock<Finder> = LazyLock::new(|| Finder::new("＜"));

#[derive(Clone, Copy, PartialEq)]
enum Delimiter {
    Say,
    EndSay,
    Meant,
    EndMeant,
    Think,
    EndThink,
    /// Ends reasoning where some is open, and is otherwise text.
    Fence,
    /// Such as `<|end|>`.
    Control,
    Text,
}

fn kind(found: &Captures) -> Delimiter {
    let name = found.name("name").map_or(String::new(), |name| name.as_str().to_lowercase());
    let is_reasoning = name.chars().all(|c| c.is_alphanumeric() || "_-:".contains(c))
        && REASONING.iter().any(|stem| name.contains(stem));
    let is_end = found.name("slash").is_some();
    match name.as_str() {
        "say" if is_end => Delimiter::EndSay,
        "say" => Delimiter::Say,
        "meant" if is_end => Delimiter::EndMeant,
        "meant" => Delimiter::Meant,
        _ if found.name("close").is_some() || is_reasoning && is_end => Delimiter::EndThink,
        _ if found.name("open").is_some() || is_reasoning => Delimiter::Think,
        _ if found.name("fence").is_some() => Delimiter::Fence,
        _ if name.starts_with(['|', '｜']) => Delimiter::Control,
        _ => Delimiter::Text,
    }
}

/// A reply less its reasoning.
#[derive(Default)]
pub struct Divided {
    /// What stands between `<say>` and `</say>`. Pieces with only space between them are one.
    pub said: Vec<String>,
    /// What follows a `<say>` that is never closed.
    pub unclosed: Option<String>,
    pub outside: String,
    /// A speech holds `<say>` tags of its own, so where it starts and ends is not known.
    pub is_nested: bool,
}

/// The reply less every `<meant>`, wherever it stands, and the inside of the last that is not part of the reasoning.
/// One that is never closed ends at the next delimiter.
pub fn without_meant(reply: &str) -> (String, Option<&str>) {
    let mut rest = String::new();
    let mut meant = None;
    let mut done = 0;
    let mut is_inside = false;
    for found in DELIMITER.captures_iter(&blank_quotations(reply)) {
        let delimiter = kind(&found);
        let whole = found.get_match();
        if matches!(delimiter, Delimiter::Text | Delimiter::Fence) {
            continue;
        }
        let text = &reply[done..whole.start()];
        if is_inside {
            meant = Some(text);
        } else {
            rest += text;
        }
        if delimiter == Delimiter::EndThink {
            meant = None;
        }
        is_inside = delimiter == Delimiter::Meant;
        done = if is_inside || delimiter == Delimiter::EndMeant { whole.end() } else { whole.start() };
    }
    if is_inside { (rest, Some(&reply[done..])) } else { (rest + &reply[done..], meant) }
}

/// All that follows a `<think>` which is never closed, or precedes a `</think>` which was never opened,
/// is reasoning too. A delimiter inside a quotation is somebody else's, and is text.
pub fn divide(reply: &str) -> Divided {
    let mut parts = Divided::default();
    let mut fence_ends = false;
    let mut depth = 0;
    let mut done = 0;
    let mut is_saying = false;
    let mut follows_speech = false;
    let mut was_reopened = false;
    for found in DELIMITER.captures_iter(&blank_quotations(reply)) {
        let delimiter = kind(&found);
        let text = &reply[done..found.get_match().start()];
        match delimiter {
            Delimiter::EndSay if is_saying => match parts.said.last_mut() {
                Some(last) if follows_speech => *last = format!("{last}\n{text}"),
                _ => parts.said.push(text.to_owned()),
            },
            // The earlier `<say>` was only mentioned, and opened no speech.
            Delimiter::Say if is_saying => {
                parts = Divided::default();
                follows_speech = false;
                was_reopened = true;
            }
            _ if is_saying => continue,
            Delimiter::EndSay if depth == 0 && !parts.said.is_empty() => {
                parts.is_nested |= !text.trim().is_empty()
            }
            Delimiter::EndThink if depth == 0 => {
                parts = Divided::default();
                was_reopened = false;
            }
            Delimiter::EndThink => depth -= 1,
            Delimiter::Fence if depth > 0 && fence_ends => depth -= 1,
            Delimiter::Think if depth > 0 => depth += 1,
            Delimiter::Think | Delimiter::Say | Delimiter::Control if depth == 0 => {
                parts.outside += text;
                follows_speech = text.trim().is_empty();
                fence_ends = found[0].starts_with(['`']) || &found[0] == "<!--";
                depth = usize::from(delimiter == Delimiter::Think);
            }
            _ => continue,
        }
        is_saying = delimiter == Delimiter::Say;
        done = found.get_match().end();
    }
    if is_saying {
        parts.unclosed = Some(reply[done..].to_owned());
    } else if depth == 0 && !is_bare_channel(reply, done) {
        parts.outside += &reply[done..];
    } else if holds_say_tag(reply) {
        // The speech is inside reasoning that never ends, so the text before that must not pass for it.
        parts.outside.clear();
    }
    // Words after the speech may be the rest of the first one, whose end was left out.
    parts.is_nested |= was_reopened && !parts.outside.trim_matches([' ', '\n', '`']).is_empty();
    parts
}

/// A server that strips special tokens leaves `analysisWe must…` of a reasoning channel.
fn is_bare_channel(reply: &str, done: usize) -> bool {
    done == 0 && reply.strip_prefix("analysis").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

pub fn holds_say_tag(text: &str) -> bool {
    DELIMITER.captures_iter(text).any(|found| matches!(kind(&found), Delimiter::Say | Delimiter::EndSay))
}

/// `text` changed so that it divides no reply which repeats it. `None` if it is harmless already.
pub fn disarmed(text: &str) -> Option<String> {
    let is_live = |found: &Captures| !matches!(kind(found), Delimiter::Text | Delimiter::Fence);
    // Nearly all speech has no character that a delimiter needs, which is far quicker to see.
    let has_ascii =
        memchr::memchr3(b'<', b'[', b'`', text.as_bytes()).or(memchr::memchr2(b'n', b'N', text.as_bytes()));
    let may_hold_delimiter = has_ascii.is_some() || WIDE_BRACKET.find(text.as_bytes()).is_some();
    if !may_hold_delimiter || !DELIMITER.captures_iter(text).any(|found| is_live(&found)) {
        return None;
    }
    // Every bracket goes, so that what is left cannot close up into another delimiter.
    let broken = text.replace(['<', '＜', '◁'], "‹").replace(['>', '＞', '▷'], "›").replace('`', "'");
    Some(
        DELIMITER
            .replace_all(&broken, |found: &Captures| found[0].replacen(['n', 'N'], "n·", 1))
            .into_owned(),
    )
}
