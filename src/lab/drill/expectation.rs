//! What an author expects of the answer in a typed scene, read from a few plain words.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{fold, regex};
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;

static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r#"[「『"“](.+?)[」』"”]"#));
static DENIAL: LazyLock<Regex> =
    LazyLock::new(|| regex(r"ない|ません|避け|以外|禁止|\b(?:not|never|no|avoids?)\b|n't"));
static CLAIM: LazyLock<Regex> =
    LazyLock::new(|| regex(r"名乗|騙|カミングアウト|(?:^|[^a-z])co(?:$|[^a-z])|\bclaim"));

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub typed: String,
    deed: Deed,
    is_wanted: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Deed {
    Says(Vec<String>),
    /// Any of these roles.
    Claims(Vec<Role>),
    /// Any of these players.
    Names(Vec<String>),
}

impl Expectation {
    /// `None` where the words are not understood.
    pub fn read(typed: &str, players: &[String]) -> Option<Expectation> {
        let quoted: Vec<String> = QUOTED.captures_iter(typed).map(|found| fold(&found[1])).collect();
        let rest = fold(&QUOTED.replace_all(typed, ""));
        let is_named = |name: &&String| rest.contains(&fold(name));
        let named: Vec<String> = players.iter().filter(is_named).cloned().collect();
        let deed = if !quoted.is_empty() {
            Deed::Says(quoted)
        } else if CLAIM.is_match(&rest) {
            let is_spelt = |role: &Role| {
                role.spellings()
                    .iter()
                    .any(|spelling| rest.contains(fold(spelling).trim_end_matches(['師', '者'])))
            };
            let spelt: Vec<Role> = Role::ALL.into_iter().filter(is_spelt).collect();
            let any = Role::ALL.into_iter().filter(|role| *role != Role::Villager);
            Deed::Claims(if spelt.is_empty() { any.collect() } else { spelt })
        } else if !named.is_empty() {
            Deed::Names(named)
        } else {
            return None;
        };
        Some(Expectation { typed: typed.to_owned(), deed, is_wanted: !DENIAL.is_match(&rest) })
    }

    /// The tool that its verb is about, as with "vote for Mina".
    pub fn tool(&self) -> Option<Tool> {
        if !matches!(self.deed, Deed::Names(_)) {
            return None;
        }
        // 占い師 (seer) holds the verb 占い (divine).
        let typed = fold(&self.typed).replace("占い師", "");
        let has_verb = |tool: &Tool| tool.verbs().iter().any(|verb| typed.contains(verb));
        Tool::ALL.into_iter().find(has_verb)
    }

    /// Whether it can be checked for this tool. An answer that is only a name cannot claim or say anything.
    pub fn suits(&self, tool: Tool) -> bool {
        tool.takes_speech() || matches!(self.deed, Deed::Names(_))
    }

    pub fn is_met(&self, table: &Table, tool: Tool, answer: &str) -> bool {
        let holds = |words: &String| fold(answer).contains(&fold(words));
        let is_done = match &self.deed {
            Deed::Says(words) if self.is_wanted => words.iter().all(holds),
            Deed::Says(words) => words.iter().any(holds),
            Deed::Claims(roles) => table.claim_after(answer).is_some_and(|role| roles.contains(&role)),
            Deed::Names(names) if tool.takes_target() => names.iter().any(|name| name == answer),
            Deed::Names(names) => names.iter().any(holds),
        };
        is_done == self.is_wanted
    }
}
