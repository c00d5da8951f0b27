//! What may be spoken of a reply: the words marked as speech, or a reply that is plainly nothing else.

use std::sync::LazyLock;

use itertools::iproduct;
use regex::Regex;
use serde_json::Value;

use super::tags::{divide, holds_say_tag, without_meant};
use super::target::as_json;
use crate::game::Turn;
use crate::model::{Completion, GATEWAY_ERROR};
use crate::pattern::Pattern;
use crate::prose::{blank_quotations, sentence_end, sentences, unquote};
use crate::text::{fold, regex};

/// What to take from a reply that has no tags.
#[derive(Clone, Copy, PartialEq)]
pub enum Untagged {
    Plain,
    /// The prompt did not ask for tags, and may have asked for a heading or a JSON field instead.
    PlainOrLabelled,
    /// The answer is nobody's speech, so nothing in it is private.
    Any,
}

pub struct Spoken {
    pub text: String,
    /// The JSON object in which the model declared what the speech does.
    pub meant: Option<Value>,
}

#[derive(Debug, PartialEq)]
pub enum Unspoken {
    Empty,
    /// It has several parts, and which of them is public is not clear.
    Unmarked,
}

const MAX_MEANT_BYTES: usize = 2000;
const LABELS: &str = "発言|発言内容|発言文|最終発言|最終回答|回答|出力|セリフ|台詞|speech|say|statement|message|text|content|answer|final answer|response|reply|output";
/// `発言: `, `【発言】`, `## Speech` or `<speech>`, at the start of a line.
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!(r"(?im)^[0-9.#*【\[<\- ]*(?:{LABELS})(?:\**[:：】\]>][:：* ]*|\**$)")));
/// Signs that a reply holds more than a speech: markup, a heading, a list item or an aside in brackets.
static SECOND_PART: LazyLock<Regex> = LazyLock::new(|| {
    let markup = r"[【※|]|\*[^ ]|<[^ 0-9]|＜|\{|```|---|——.*——";
    let heading = r"(?:^|[。！？!?]|\. )(?:[^ :：。、,]+ ){0,3}[^:：。、, ]*[^:：。、, 0-9][:：]|[:：]$";
    let item = r"^ *(?:#|> |[-・*•] ?|[0-9０-９]+[.．)）] ?[^0-9])";
    // A short gloss after a word is no aside: ミナ（昨日）は.
    let aside = r"(?:^|[。！？.!?」]) *[(（\[][^)）\]]{3}|[(（\[](?:[^)）\]]*[:：。]|[^)）\]]{13})";
    regex(&format!("(?m){markup}|{heading}|{item}|{aside}"))
});
/// In a reply of several lines: one that breaks off, or is nothing but a quotation.
static ODD_LINE: LazyLock<Regex> = LazyLock::new(|| regex(r#"[\w&&[^ーwｗ]] *\n|(?m:^[「"“『]_*[」"”』]$)"#));
static EMPHASIS: LazyLock<Regex> = LazyLock::new(|| regex(r"\*\*+(.+?)\*\*+|__(.+?)__|`([^`\n]+)`"));
static MARKDOWN: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)\*([^* \n][^*\n]*)\*|^(?:#+|>) +|^```[a-z]*$"));
/// A provider's refusal or a gateway's error, come as content.
static NOT_SPEECH: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"as an ai\b|(?:(?:i'm |i am )?sorry|i apologi[sz]e)?[,. ]*(?:but )?i(?: can't| cannot| can not| won't|(?:'m| am) (?:unable|not able) to) (?:assist\b|(?:help|fulfill?|comply|continue|participate)(?: you)?(?: with| in)? (?:that|this|your)(?: request|[.!]|$))";
    let japanese = r"(?:申し訳(?:ありません|ございません)|すみません)[が、。]*(?:その|この)(?:ような)?(?:リクエスト|ご要望|ご依頼|お手伝い|内容には)";
    regex(&format!("^(?:{GATEWAY_ERROR}|{english}|{japanese})"))
});
/// What may stand before and after the speaker's name in a prefix.
static BEFORE_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^[#*【\[\- ]*(?:[一-鿿]{1,4}[の ]?|[(（【][^)）】]{1,12}[)）】] ?)?$"));
static AFTER_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(?:さん)?[* 　]*(?:[(（][^)）]*[)）])?[* 　]*(?:の発言)?\**"));

/// Whether an author's text asks for a reply in JSON, or under headings such as 思考 and 発言.
pub fn asks_for_labels(text: &str) -> bool {
    static PRIVATE_PART: Pattern =
        Pattern::new("思考|分析|考え|考察|推理|内心|理由|thought|think|analysis|reason");
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r#"json|["「【<#\[] ?(?:{LABELS})|(?:{LABELS})["」】:]|見出し|heading"#))
    });
    let text = fold(text);
    text.contains("json") || PRIVATE_PART.is_match(&text) && LABEL.is_match(&text)
}

pub fn read_speech(reply: &Completion, turn: &Turn, untagged: Untagged) -> Result<Spoken, Unspoken> {
    if untagged == Untagged::Any {
        return Ok(Spoken { text: public_words(reply, turn, untagged)?, meant: None });
    }
    let fields =
        if untagged == Untagged::PlainOrLabelled { as_json(&divide(&reply.text).outside) } else { None };
    let tagged_field = fields.as_ref().and_then(speech_field).filter(|field| holds_say_tag(field));
    let (text, meant) = without_meant(tagged_field.unwrap_or(&reply.text));
    let meant = meant.and_then(as_json).or_else(|| fields.as_ref()?.get("meant").cloned());
    let text = public_words(&Completion { text, is_cut: reply.is_cut }, turn, untagged)?;
    // Quotation marks around the whole speech, as in JSON, may have hidden one.
    let (text, quoted_meant) = without_meant(&text);
    let meant = meant.or_else(|| as_json(quoted_meant?));
    Ok(Spoken {
        text: text.trim().to_owned(),
        meant: meant.filter(|it| it.is_object() && it.to_string().len() <= MAX_MEANT_BYTES),
    })
}

fn public_words(reply: &Completion, turn: &Turn, untagged: Untagged) -> Result<String, Unspoken> {
    let mut parts = divide(&reply.text);
    // "Between <say> and </say>" only repeats the request.
    if parts.said.len() > 1 && ["", "と", "and", "…", "..."].contains(&parts.said[0].trim_matches([' ', '`']))
    {
        parts.said.remove(0);
    }
    let speech = match (&parts.said[..], &parts.unclosed) {
        _ if parts.is_nested => return Err(Unspoken::Unmarked),
        // A model that is asked for both may put its private part inside the tags.
        ([said], None) if untagged == Untagged::PlainOrLabelled && labelled(said).is_some() => {
            plain(said, turn, untagged)?
        }
        ([said], None) if !holds_say_tag(said) => bare(said, turn.me.as_deref()),
        ([], None) if untagged == Untagged::Any => {
            return whole(parts.outside.trim(), reply).map(str::to_owned);
        }
        ([], None) => plain(whole(&parts.outside, reply)?, turn, untagged)?,
        ([], Some(said)) if parts.outside.trim().is_empty() => {
            plain(whole(said, reply)?, turn, Untagged::Plain)?
        }
        _ => return Err(Unspoken::Unmarked),
    };
    let speech = MARKDOWN.replace_all(&speech, "$1");
    let speech = speech.trim();
    let opening = fold(&speech[..speech.floor_char_boundary(120)]).replace('’', "'");
    // A model that uses the tags, and goes on after a refusal, is refusing another player.
    let plays_on = !parts.said.is_empty() && sentences(speech).len() > 1;
    if speech.is_empty() || NOT_SPEECH.is_match(&opening) && !plays_on {
        return Err(Unspoken::Empty);
    }
    Ok(speech.to_owned())
}

fn speech_field(json: &Value) -> Option<&str> {
    LABELS.split('|').find_map(|label| json[label].as_str())
}

/// Of a reply that was cut off, the sentences that are whole.
fn whole<'a>(text: &'a str, reply: &Completion) -> Result<&'a str, Unspoken> {
    let end = if reply.is_cut { sentence_end(text, text.len()) } else { Some(text.len()) };
    end.map(|end| &text[..end]).ok_or(Unspoken::Empty)
}

fn plain(text: &str, turn: &Turn, untagged: Untagged) -> Result<String, Unspoken> {
    // Tags in quotation marks may be ours after all, and then the rest is private.
    if holds_say_tag(text) {
        return Err(Unspoken::Unmarked);
    }
    let labelled = if untagged == Untagged::PlainOrLabelled { labelled(text) } else { None };
    let text = bare(labelled.as_deref().unwrap_or(text), turn.me.as_deref());
    // A name before a colon, as in a list of opinions, heads no part of the reply.
    let headings = iproduct!(&turn.names, [':', '：']).map(|(name, colon)| format!("{name}{colon}"));
    let own_words = headings.fold(blank_quotations(&text), |words, heading| words.replace(&heading, "_"));
    let has_paragraphs = untagged == Untagged::Plain && own_words.lines().any(|line| line.trim().is_empty());
    let has_odd_line = own_words.contains('\n') && ODD_LINE.is_match(&own_words);
    if has_paragraphs || has_odd_line || SECOND_PART.is_match(&own_words) {
        return Err(Unspoken::Unmarked);
    }
    Ok(text)
}

/// The speech's field of a reply that is all JSON, or what follows the last heading for the speech.
fn labelled(text: &str) -> Option<String> {
    if let Some(json) = as_json(text) {
        return speech_field(&json).map(str::to_owned);
    }
    let after = &text[HEADING.find_iter(&blank_quotations(text)).last()?.end()..];
    Some(after.split("</").next()?.to_owned())
}

/// The speech without emphasis, a leading speaker's name, or quotation marks around it.
fn bare(text: &str, me: Option<&str>) -> String {
    let text = EMPHASIS.replace_all(text, "$1$2$3");
    let names = std::iter::successors(Some(unquote(text.trim())), |text| after_name(text, me?).map(unquote));
    names.take(4).last().unwrap_or_default().to_owned()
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
