//! Finds the place where a model goes on to write the other players' lines.

use std::sync::LazyLock;

use regex::Regex;

use crate::pattern::Pattern;
use crate::prose::{blank_quotations, sentences};
use crate::text::{fold, regex};
use crate::werewolf::table::roster::Seat;
use crate::werewolf::table::speech::words::ja;

/// What follows the name in a script: `: "…"`, `（村人）: はい。` or `「…」` alone on its line.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"^ ?(?:[(（][^)）]*[)）])? ?(?:[:：】] *(?:[「"“]|(?<said>.*[。！？.!?]|.{12,}))|「_*」\s*$)"#)
});
/// What shows that the words after the name are that player's own, and not an opinion of that player: the first
/// person, an answer or a greeting, a question, or a decision.
#[rustfmt::skip]
static OWN_WORDS: Pattern = ja(r"^(?:はい|ええ|うん|いいえ|いや|そう|なるほど|確かに|たしかに|了解|わかり|分かり|賛成|同意|同感|反対です|おはよう|こんにちは|よろしく
        |ありがと|では|じゃあ|えっ|ちょっと待|違います)
    |(?:^|、)<i>(?:[はがも、]|としては)|さん[はが、]|\?$|ください|ましょう|(?:<co>|投票)します|占いました
    |^(?:yes|no|well|okay|ok|sure|hello|hi|good morning|thanks|agreed|let's)\b|(?:^|, )(?:i|my|we)\b");

pub fn other_speaker<'a>(speech: &str, names: &'a [String], me: Option<Seat>) -> Option<&'a String> {
    let own_words = blank_quotations(speech);
    let speaks = |name: &String| {
        sentences(&own_words).iter().any(|sentence| {
            let rest = sentence.trim_start_matches([' ', '　', '【']).strip_prefix(name.as_str());
            let line = rest.and_then(|rest| LINE.captures(rest));
            line.is_some_and(|line| {
                line.name("said").is_none_or(|said| OWN_WORDS.is_match(&fold(said.as_str())))
            })
        })
    };
    names.iter().enumerate().find(|&(seat, name)| Some(seat) != me && speaks(name)).map(|(_, name)| name)
}
