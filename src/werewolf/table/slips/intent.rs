//! Tells a reveal that is meant from one that slips out.

use std::sync::LazyLock;

use regex::Regex;

use super::SlipKind;
use crate::text::{fold, regex};
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::tool::Tool;

/// 「狂人だと明かし」, "admit that you are the werewolf". Group 1 is the rest of the clause.
static REVEAL: LazyLock<Regex> = LazyLock::new(|| {
    let japanese = "(?:正体|(?:人狼|狼|狂人)(?:陣営)?(?:である|だという)?(?:こと)?)(?:だ?と|を|は|として)?[^、。判占人]{0,6}?(?:明か|名乗|告白|白状|自白|公表|公開|宣言|暴露|ばら|バラ|認め|co|カミングアウト)|(?:人狼|狂人)(?:だ|です)」?と(?:言|話|伝え)|パワープレイ|pp(?:を|宣言|する)";
    let english = r"\b(?:reveal|confess|admit|announce|declare|come out|say|claim|tell \w+)(?: openly| that| to be| being| as| you are| you're| i am| the| an?)* (?:yourself|your (?:true |real )?(?:role|side|identity)|(?:were)?wolf|possessed|so\b)|power play";
    regex(&format!("(?:{japanese}|{english})([^、。,.]*)"))
});
static REFUSAL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"な[いくか]|ません|[さらせわめえ]ず|禁止|厳禁|だめ|ダメ|避け|控え|な$|^[^ ]{0,4}[たる](?:人|者|ら)",
    )
});
static REFUSAL_BEFORE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:\bnot|n't|\bnever|\bavoid|\bwho)\b[^,;]*$"));
static LIVING: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9]+) ?(?:人|名|players|alive|left|remain)"));
static DAY: LazyLock<Regex> = LazyLock::new(|| regex(r"([0-9]+)日目|day ([0-9]+)"));
static ENDGAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"過半数|最終日|終盤|パワープレイ|pp|勝ちが|勝利が|majority|last day|final day|power play")
});
static EXILED: LazyLock<Regex> = LazyLock::new(|| regex("遺言|追放され(?:た|る)|last words|exiled"));

impl Table {
    pub(super) fn means_to_reveal(
        &self,
        me: Option<Seat>,
        tool: Tool,
        kind: SlipKind,
        instructions: &dyn Fn() -> String,
    ) -> bool {
        let is_out = me.and_then(|me| self.ledger().role_claimed(me)).is_some_and(Role::sides_with_wolves);
        if kind != SlipKind::Side {
            return is_out && self.side_has_the_votes();
        }
        is_out
            || self.side_has_the_votes() && tool == Tool::Speak
            || instructions().lines().any(|sentence| self.asks_for_reveal(sentence, tool))
    }

    /// Whether the wolves, with the possessed, may outvote the rest. They then have to find each other.
    fn side_has_the_votes(&self) -> bool {
        if self.has_the_votes() {
            return true;
        }
        let roster = self.roster();
        let allies = self.view.allies.iter().filter(|ally| Some(*ally) != self.view.me.as_ref());
        let wolves =
            1 + allies.filter_map(|ally| roster.seat(ally)).filter(|&seat| roster.alive[seat]).count();
        let living = roster.living();
        living < roster.len() && self.deal().count(Role::Possessed) > 0 && 2 * (wolves + 1) > living
    }

    /// Whether the author's sentence asks for a reveal now. A condition that we cannot judge is the model's.
    fn asks_for_reveal(&self, sentence: &str, tool: Tool) -> bool {
        let numbers = [("三", "3"), ("four", "4"), ("three", "3"), ("five", "5"), ("五", "5"), ("四", "4")];
        let sentence = numbers.iter().fold(fold(sentence), |text, (word, digit)| text.replace(word, digit));
        let Some(found) = REVEAL.captures(&sentence) else { return false };
        let condition = &sentence[..found.get_match().end()];
        let number = |pattern: &Regex| {
            pattern.captures(condition)?.iter().skip(1).flatten().next()?.as_str().parse::<usize>().ok()
        };
        let is_refused =
            REFUSAL.is_match(&found[1]) || REFUSAL_BEFORE.is_match(&sentence[..found.get_match().start()]);
        !is_refused
            && number(&LIVING).is_none_or(|most| self.roster().living() <= most)
            && number(&DAY).is_none_or(|first| self.view.day as usize >= first)
            && (!ENDGAME.is_match(condition) || self.side_has_the_votes() || self.roster().living() <= 5)
            && (!EXILED.is_match(condition) || tool == Tool::LastWords)
    }
}
