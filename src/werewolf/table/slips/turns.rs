//! Finds the place where a model goes on to write the other players' lines.

use std::sync::LazyLock;

use regex::Regex;

use crate::prose::{blank_quotations, sentences};
use crate::text::regex;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::table::speech::pattern::Pattern;

/// What follows the name in a script: `: "…"`, `（村人）: はい。` or `「…」` alone on its line.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"^ ?(?:[(（][^)）]*[)）])? ?(?:[:：】] *(?:[「"“]|(?<said>.*[。！？.!?]|.{12,}))|「_*」\s*$)"#)
});
/// And what follows it in a list of results or claims.
static NOTE: Pattern = Pattern::new(
    r"(?i)^(?:白|黒|人間|<roles>|グレー|未|[0-9]|(?:an? |not a )?(?:human|<english_roles>)|claim|voted)",
);

pub fn other_speaker<'a>(speech: &str, names: &'a [String], me: Option<Seat>) -> Option<&'a String> {
    let own_words = blank_quotations(speech);
    let speaks = |name: &String| {
        sentences(&own_words).iter().any(|sentence| {
            let rest = sentence.trim_start_matches([' ', '　', '【']).strip_prefix(name.as_str());
            let line = rest.and_then(|rest| LINE.captures(rest));
            line.is_some_and(|line| line.name("said").is_none_or(|said| !NOTE.is_match(said.as_str())))
        })
    };
    names.iter().enumerate().find(|&(seat, name)| Some(seat) != me && speaks(name)).map(|(_, name)| name)
}
