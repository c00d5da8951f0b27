//! The name that a reply chose. Only known ways of choosing count, since asking again is cheap and a
//! wrong name is not.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::tags::{divide, without_meant};
use crate::game::Turn;
use crate::model::Completion;
use crate::names::{HONORIFICS, Lexicon, Mention, Names};
use crate::pattern;
use crate::text::{fold, regex};

/// Before the patterns are matched, each name is replaced by one private-use character: this plus its index.
const FIRST_NAME: u32 = 0xf0000;
/// Replaces any verb of choosing.
const VERB: &str = "\u{e000}";
/// Replaces any word that defends a name rather than chooses it.
const SPARED: &str = "\u{e001}";
/// Kanji that may touch a name, beside the verbs.
const NEIGHBOURS: &[&str] = &["一択", "以外", "今日", "今夜", "今晩", "本日", "今回", "結論"];
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "選択", "指名", "指定", "決定", "選", "決", "choose", "choosing", "chose", "choice", "pick", "select", "go with", "going with",
];
/// A longer reply is an essay, and is asked again.
const MAX_REPLY_BYTES: usize = 16 << 10;

/// Compiles a regex in which each upper-case word below stands for a sub-pattern.
fn pattern(source: &str) -> Regex {
    let source = source
        .replace("ASIDE", r" ?\([^()]*\)?")
        .replace("NAME", r"[\x{f0000}-\x{ffffd}]")
        .replace("WORD", r"[^\x{f0000}-\x{ffffd}]")
        .replace("VERB", VERB)
        .replace("SPARED", SPARED)
        .replace("OURS", "(?:私|僕|俺|わたし|自分|今日|今夜|今晩|本日|今回|ここ|まず|結論として|私として)")
        .replace("HONORIFIC", &format!("(?: ?(?:{}))?", HONORIFICS.join("|")))
        .replace("ENDING", "(?:(?:を?し|いたし|させていただき|[いりびみめれ])?(?:ます|ましょう|たい(?:です|と思います|と思う)?)|を?する|しよう|[めれ]る|[うるぶむ]|[めび]ました|めた|んだ|(?:する|[うるぶむ])ことに(?:します|する|しました)|です|で)?[よねわぞ]?");
    regex(&pattern::expand(&source))
}

/// Whole sentences that choose the name in group 1.
static CHOICES: LazyLock<[Regex; 6]> = LazyLock::new(|| {
    [
        // The name alone, perhaps with a label before it or a reason set off after it.
        r"^(?:(?:(?:OURS[のが]?|最終的?な?|my |final |today's |the |VERB ?)*(?:VERB|結論|答え|回答|対象|相手|名前|answer|target|decision|conclusion|name)(?:[うるむぶい]|する|したい|いたい|りたい)?(?:先|対象|相手|の|人|者|べきは|べきなのは| target)?) ?(?::|は,?| is|=) ?|(?:OURSは|では|じゃあ|それでは),?|mr\.? |ms\.? )?(NAME)HONORIFIC(?: ?(?:です|だ|で|一択(?:です)?|にします|にする|にしよう|にしました|でお願いします|を?お願いします|で(?:い|行)きます)|,? please)?[よね]?(?:ASIDE|(?: -+ | ?[—―]|,? (?:because|since) )(?:WORD*|(?:he|she|they|彼)[^VERB]*)| ?→WORD*|,理由.*)?$",
        // …に VERB します
        r"^(?:.*(?:ので|ため|から|ではなく|じゃなく|ではなくて|よりも?|が,|て,|し,|ず,|り,),?)?(?:OURS[はも]?,?|[^はが\x{f0000}-\x{ffffd}]{0,12},)* ?(?:[^はが,\x{f0000}-\x{ffffd}]{1,12}(?:の|な|しい|ている)|WORD{1,8}が[一-鿿]{1,4}(?:し?い|ない|な|している))?(NAME)HONORIFIC ?(?:に|を|へ)?(?:今日は|今夜は)?(?:VERB(?:先|対象)?(?:に|を|と|として)?){1,2}ENDING(?:ASIDE)?$",
        r"^.*(?:ので|ため|から|ではなく|じゃなく),?(?:OURSは)?(NAME)HONORIFIC ?(?:にします|にする|です)$",
        // …が…なので VERB します
        r"^(NAME)HONORIFIC ?(?:が|は|の)WORD*(?:ので|ため|から),?VERBENDING$",
        // I VERB …
        r"^(?:.*(?:[,;:]| so| and| but) )?(?:so |then |therefore |today |tonight )?(?:(?:i|we)(?:'ll|'m|'d| will| am| would| shall| have)?(?: going to| gonna| like to| want to| decided to| VERB to)? |let's |my (?:final )?)?(?:cast my |casting my )?VERB(?:ing)?(?: is| goes)?(?: for| to| out| against| on)?(?: VERB)? (?:mr\.? |ms\.? )?(NAME)HONORIFIC(?: out)?(?: today| tonight| this round| this time)?(?:ASIDE|,? (?:because|since|as|for|due to|based on|not|over|instead of|rather than) .*| -+ .*| ?—.*)?$",
        r"^(NAME) is my (?:final )?(?:VERB|answer|target)$",
    ]
    .map(pattern)
});
/// Anything that takes a choice back, doubts it, or makes it somebody else's.
static DOUBT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"撤回|やっぱり|いや,|やめ|止め|訂正|変更|迷|<suppose>|actually|wait|on second|<english_if>|\bor\b|\bsa(?:id|ys)\b|または|あるいは|もしくは|どちら|なら,WORD*NAME|NAME ?\((?:では|じゃ)なく|^(?:yesterday|earlier|normally|last \w+|昨[日夜晩]は?),",
    )
});
static REJECTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(NAME)WORD{0,16}(?:VERBWORD{0,4}<not>|除外|以外|避け|外[しす]|対象外|(?:では|じゃ)(?:ない|ありません)\)?$)|<english_not> (?:WORD{0,12}VERBWORD{0,12})?(NAME)|(NAME) ?[-(—] ?(?:no\b|not\b|SPARED)",
    )
});

static WRAPPER: LazyLock<Regex> =
    LazyLock::new(|| regex("(?i)</?(?:answer|output|response|speech|final|target|発言)>"));
/// A few words in brackets after a name, in the middle of a sentence.
static GLOSS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(NAMEHONORIFIC) ?\([^()\x{f0000}-\x{ffffd}]{1,16}\)([にをへがはよ])"));
static REASON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\(?(?:理由|根拠|なぜなら|reason|because)|(?:から|ため)(?:です|だ)?[)。]*$"));
/// Beside another name, these show that the choice before them was not the last word.
static CHANGE_OF_MIND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:しかし|ですが|だが|でも|けれど|ただ|とはいえ|よって|結論)|今[回日夜]は|かわりに|代わりに|しか[いなあ]|\b(?:but|however|instead|though|so|today|tonight|refuse)\b",
    )
});
/// The keys of a JSON reply that hold the choice, surest first. They are matched whole.
static KEYS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    ["VERB(?:ed|d)?|target|対象", "answer|decision|回答|答え|結論", "name|player|action|result|response|名前"]
        .map(|word| {
            let before = "my|the|final|first|todays?|tonights?|今[日夜]の|最終的?な?|VERB(?:ed|n)?";
            let after = "先|対象者?|相手|する人|する相手|名|target|for|to|name|player|id|VERB";
            pattern(&format!("^(?:{before})*(?:{word})(?:{after})*$"))
        })
});

pub fn read_target<'a>(reply: &Completion, turn: &'a Turn) -> Option<&'a String> {
    // Even a whole name may be the start of a longer one, or the first of a list.
    if reply.is_cut {
        return None;
    }
    let exact =
        |text: &str| turn.targets.iter().find(|target| *target == text || target.trim() == text.trim());
    turn.targets.iter().find(|target| **target == reply.text).or_else(|| {
        let text = answer_in(&reply.text);
        let fenced =
            text.find("```").map(|start| &text[start..]).filter(|rest| rest.matches("```").count() == 2);
        let text = match as_json(&text).or_else(|| as_json(fenced?)) {
            Some(json) if exact(&text).is_none() => chosen_in(&json, turn.verbs)?,
            _ => text,
        };
        exact(&text).or_else(|| in_prose(&text, turn))
    })
}

/// The reply less its reasoning, and less any tags around the answer.
fn answer_in(reply: &str) -> String {
    let parts = divide(&without_meant(reply).0);
    let text =
        if parts.said.is_empty() { parts.unclosed.unwrap_or(parts.outside) } else { parts.said.join("\n") };
    WRAPPER.replace_all(&text, "").trim().to_owned()
}

/// The JSON that a reply consists of, inside any code fence.
pub(super) fn as_json(text: &str) -> Option<Value> {
    let inside = text.trim().trim_matches('`');
    let inside = inside.strip_prefix("json").unwrap_or(inside).trim();
    if inside.starts_with(['{', '[', '"']) { serde_json::from_str(inside).ok() } else { None }
}

fn chosen_in(json: &Value, verbs: &[&'static str]) -> Option<String> {
    match json {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Array(items) if items.len() == 1 => chosen_in(&items[0], verbs),
        Value::Object(fields) => {
            let under = |keys: &Regex| {
                let is_it = |key: &str| {
                    keys.is_match(&abstracted(&fold(key).replace(['_', '-', ' '], ""), &[], verbs))
                };
                let chosen =
                    fields.iter().filter(|(key, _)| is_it(key)).map(|(_, value)| chosen_in(value, verbs));
                chosen.reduce(|one, other| one.filter(|one| other.as_ref() == Some(one)))
            };
            KEYS.iter().find_map(under)?
        }
        _ => None,
    }
}

fn in_prose<'a>(text: &str, turn: &'a Turn) -> Option<&'a String> {
    if text.len() > MAX_REPLY_BYTES {
        return None;
    }
    let mut names: Vec<String> = turn.targets.iter().map(|name| plain(name)).collect();
    let others: Vec<String> =
        turn.names.iter().filter(|name| !turn.targets.contains(name)).map(|name| plain(name)).collect();
    names.extend(others);
    let text = abstracted(&plain(text), &names, turn.verbs);
    let text = turn.sparing_words.iter().fold(text, |text, word| text.replace(word, SPARED));
    let text = GLOSS.replace_all(&text, "$1$2");
    let named = |found: regex::Captures| found.iter().skip(1).flatten().next()?.as_str().chars().next();

    let lines = text.lines().map(|line| line.trim_start_matches(['#', '>', ' ']).trim());
    let sentences: Vec<&str> = lines
        .flat_map(|line| line.split_inclusive(['。', '!', '?']))
        .flat_map(|part| part.split(". "))
        .collect();
    let choices: Vec<(usize, char)> = (sentences.iter().enumerate())
        .filter_map(|(at, sentence)| {
            let sentence = sentence.trim_matches([' ', '。', '.', '!', '…', '~']);
            let sentence = match sentence.strip_prefix("- ") {
                Some(item) if sentences.len() == 1 => item,
                _ => sentence,
            };
            Some((at, CHOICES.iter().find_map(|choice| named(choice.captures(sentence)?))?))
        })
        .collect();
    let &(first, chosen) = choices.first()?;
    let index = (chosen as u32 - FIRST_NAME) as usize;
    // A name by itself may be a heading, a number in a list, or someone spoken to.
    let is_bare = sentences[first].starts_with(chosen) && !sentences[first].contains(VERB);
    let is_numbering =
        is_bare && names[index].parse::<u8>().is_ok() && text.starts_with(&format!("{chosen}. "));
    let later = || sentences[first + 1..].iter().filter(|it| !REASON.is_match(it) && !REJECTION.is_match(it));
    let offers_another = later().any(|sentence| sentence.contains(|c| c as u32 >= FIRST_NAME && c != chosen))
        && (is_bare || later().any(|sentence| CHANGE_OF_MIND.is_match(sentence)));
    let is_sure = !is_numbering
        && !offers_another
        && choices.iter().all(|&(_, name)| name == chosen)
        && !sentences[first..].iter().any(|sentence| DOUBT.is_match(sentence))
        && !sentences
            .iter()
            .flat_map(|sentence| REJECTION.captures_iter(sentence.trim_end_matches(['。', '.'])))
            .any(|found| named(found) == Some(chosen));
    let is_unique = names.iter().filter(|name| **name == names[index]).count() == 1;
    if is_sure && is_unique { turn.targets.get(index) } else { None }
}

/// Text less its width, case and decoration.
fn plain(text: &str) -> String {
    let is_decoration = |c: char| {
        "*`\"「」『』“”‘【】[]<>《》〈〉@".contains(c)
            || c as u32 >= FIRST_NAME
            || VERB.starts_with(c)
            || SPARED.starts_with(c)
    };
    fold(text)
        .replace("__", "")
        .replace('、', ",")
        .replace('’', "'")
        .replace('】', ":")
        .replace(is_decoration, "")
        .trim_end_matches(':')
        .trim()
        .to_owned()
}

/// The text with each name and each verb of choosing as one character.
fn abstracted(text: &str, names: &[String], verbs: &[&'static str]) -> String {
    let verbs: Vec<&str> = verbs.iter().chain(VERBS).copied().collect();
    let mut marked = String::new();
    let mut done = 0;
    let neighbours = verbs.iter().chain(NEIGHBOURS).copied().filter(|word| !word.is_ascii()).collect();
    let mentions = Names::new(names, Lexicon { neighbours, is_common: |_| false }).find(text);
    for Mention { index, name: range, .. } in mentions.into_iter().filter(|mention| mention.is_sure) {
        let is_quoted = text[done..range.start].ends_with('\'') && text[range.end..].starts_with('\'');
        let wrap = usize::from(is_quoted);
        marked += &text[done..range.start - wrap];
        marked.extend(char::from_u32(FIRST_NAME + index as u32));
        done = range.end + wrap;
    }
    verbs.iter().fold(marked + &text[done..], |text, verb| text.replace(verb, VERB))
}
