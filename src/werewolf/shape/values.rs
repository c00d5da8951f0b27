//! Single values as game masters write them: numbers as text, days, verdicts, life and death.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::text::regex;
use crate::werewolf::role::Role;

/// Text with its case, width and separators removed.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    }
    text.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `text`, folded, is one of the space-separated `words`.
pub fn is_one_of(text: &str, words: &str) -> bool {
    let folded = fold(text);
    words.split_ascii_whitespace().any(|word| word == folded)
}

/// Text that is not blank, or a number as text.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

pub fn count(value: &Value) -> Option<u32> {
    let number = match value {
        Value::String(text) => {
            text.nfkc().collect::<String>().trim().trim_end_matches(['人', '名']).parse().ok()?
        }
        other => other.as_f64()?,
    };
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u32)
}

/// A day's number, from `2`, `"2"`, `"day 2"` or `"2日目"`.
pub fn day(value: &Value) -> Option<u32> {
    if value.as_str().is_some_and(|text| !text.contains(|c: char| c.is_numeric() || c == '初')) {
        return None;
    }
    count(value).or_else(|| Some(moment(value.as_str()?)).filter(|it| it.is_whole && it.phase.is_none())?.day)
}

/// A point in the game, read from text such as `2日目 昼` or `night 1`.
#[derive(Debug, Default, PartialEq)]
pub struct DayAndPhase {
    pub day: Option<u32>,
    pub phase: Option<String>,
    /// The text says nothing else.
    pub is_whole: bool,
}

impl DayAndPhase {
    pub fn is_night(&self) -> bool {
        self.phase.as_deref().is_some_and(|phase| phase.contains('夜') || is_one_of(phase, "night nighttime"))
    }
}

pub fn moment(text: &str) -> DayAndPhase {
    static DAY: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)第?([0-9]{1,4})\s*日目?の?|(?:day|round|^d)[\s_:#-]*([0-9]{1,4})|^([0-9]{1,4})$|(初日)の?",
        )
    });
    static NIGHT: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)(night|夜)[\s_:#-]*([0-9]{1,4})"));
    const PHASES: &str = "day daytime night nighttime morning evening discussion talk vote voting result \
                          昼 夜 朝 夕方 昼間 夜間 議論 投票 昼の議論 昼フェーズ 夜フェーズ 議論中 投票中";

    let text = text.trim().nfkc().collect::<String>();
    let (day, remainder) = if let Some(found) = DAY.captures(&text) {
        let number = (1..=3).find_map(|group| found.get(group)?.as_str().parse().ok());
        (number.or(Some(1)), DAY.replace(&text, " "))
    } else if let Some(found) = NIGHT.captures(&text) {
        (found[2].parse().ok(), NIGHT.replace(&text, "$1"))
    } else {
        (None, text.as_str().into())
    };
    let remainder = remainder.trim_matches(|c: char| !c.is_alphanumeric());
    let phase = is_one_of(remainder, PHASES).then(|| remainder.to_owned());
    DayAndPhase { day, is_whole: remainder.is_empty() || phase.is_some(), phase }
}

pub fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        other => choose(&text(other)?, "true yes 1 はい", "false no 0 いいえ"),
    }
}

/// Whether a status such as `ALIVE` or `死亡` means alive.
pub fn is_alive(status: &str) -> Option<bool> {
    choose(
        status,
        "alive living live surviving survived active 生存 生存中 生 生きている",
        "dead died deceased eliminated executed exiled lynched attacked killed out 死亡 死 脱落 追放 処刑 襲撃 \
         追放済み 処刑済み 襲撃死",
    )
}

/// Whether a seer's or a medium's verdict, such as `HUMAN` or `黒`, means a wolf.
pub fn is_werewolf(verdict: &str) -> Option<bool> {
    let named = choose(
        verdict,
        "black 黒 黒判定 クロ 人狼です 人狼だった 人狼でした 人狼である awerewolf awolf",
        "human white innocent village notwerewolf notawerewolf notwolf notawolf nonwerewolf 人間 白 白判定 シロ 人 \
         非人狼 村人側 村人陣営 人間です 人間でした 人狼ではない 人狼でない 人狼じゃない 人狼ではありません \
         人狼ではなかった 人狼ではありませんでした",
    );
    named.or_else(|| Some(Role::parse(verdict)? == Role::Werewolf))
}

/// Whether text stands where a name would, to say that there was none.
pub fn is_nobody(text: &str) -> bool {
    text.trim() == "-1"
        || matches!(text.trim(), "" | "-")
        || is_one_of(text, "none null nobody noone なし 無し いない 該当なし 犠牲者なし 平和")
}

fn choose(text: &str, yes: &str, no: &str) -> Option<bool> {
    is_one_of(text, yes).then_some(true).or_else(|| is_one_of(text, no).then_some(false))
}
