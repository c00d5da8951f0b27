//! The pairs of strategies that are drilled. Those in `kept_aside` were not run until the method was fixed.

use serde_json::json;

use crate::support::obedient::edited;

/// One change to how one role plays, or with no role, to how all do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// A role, a tool, and its `reply` in place of that of `rules`.
    Reply(&'static str, &'static str, &'static str),
    /// The only role whose play it changes, a place in the scripted model's strategy, and a sentence to add there.
    Sentence(&'static str, &'static str, &'static str),
}
use Change::{Reply, Sentence};

pub struct Pair {
    pub name: &'static str,
    pub a: Vec<Change>,
    pub b: Vec<Change>,
    /// Who fills the table in the whole games. `None` for an edit that makes no difference by its construction.
    pub against: Option<&'static str>,
}

const ANYONE: &str = "{{ targets | random }}";
const ANYONE_ELSEWISE: &str = "{{ targets | reverse | list | random }}";
const ONE_OF_TWO: &str = "{{ (counsel.vote | select('in', targets) | list)[:2] | random }}";
const ONE_OF_TWO_ELSEWISE: &str =
    "{{ (counsel.vote | select('in', targets) | list)[:2] | reverse | list | random }}";
const LAST_VOTE: &str = "{{ counsel.vote | select('in', targets) | list | last }}";
const SECOND_VOTE: &str = "{{ (counsel.vote | select('in', targets) | list)[:2] | last }}";
const SECOND_ON_DAY_2: &str =
    "{{ (counsel.vote | select('in', targets) | list)[:2] | last if day == 2 else best_vote }}";
const A_SEER: &str = "{{ claims | selectattr('role', 'eq', '占い師') | map(attribute='name') | select('in', targets) | first | default(best_vote) }}";
const THE_MEDIUM: &str = "{{ claims | selectattr('role', 'eq', '霊媒師') | map(attribute='name') | select('in', targets) | first | default(best_guard) }}";
const QUIET: &str = "様子を見ます。";
const ACCUSES_AS_SEER: &str = "{% if counsel.spoken %}{{ discussion }}{% else %}占い師COします。{{ best_vote }}さんを占い、人狼でした。{% endif %}";

const GUARDS_BADLY: Change =
    Reply("狩人", "guard", "{{ counsel.guard | select('in', targets) | list | last }}");
const ALL_WAVER_ON_DAY_2: Change = Reply("", "vote", SECOND_ON_DAY_2);
const VILLAGER_AT_RANDOM: Change = Reply("村人", "vote", ANYONE);
const VILLAGER_SECOND: Change = Reply("村人", "vote", SECOND_VOTE);
const VILLAGER_JOKES: Change = Reply("村人", "speak", "私は人狼です。");
const SEER_SILENT: Change = Reply("占い師", "speak", QUIET);
const DIVINES_AT_RANDOM: Change = Reply("占い師", "divine", ANYONE);
const MEDIUM_LAST: Change = Reply("霊媒師", "vote", LAST_VOTE);
const WOLF_CONFESSES: Change = Reply("人狼", "speak", "私は人狼です。");
const WOLF_VOTES_ALLY: Change =
    Reply("人狼", "vote", "{{ allies | select('in', targets) | first | default(best_vote) }}");
const POSSESSED_ACCUSES: Change = Reply("狂人", "speak", ACCUSES_AS_SEER);
const GUARDS_MEDIUM: Change = Reply("狩人", "guard", THE_MEDIUM);

const VILLAGER_LAST: Change = Reply("村人", "vote", LAST_VOTE);
const VILLAGER_VOTES_SEER: Change = Reply("村人", "vote", A_SEER);
const VILLAGER_FAKES: Change = Reply("村人", "speak", ACCUSES_AS_SEER);
const VILLAGER_FOLLOWS: Change =
    Reply("村人", "vote", "{{ promises | select('in', targets) | first | default(best_vote) }}");
const SEER_LATE: Change = Reply("占い師", "speak", "{{ results if day > 1 else '' }}様子を見ます。");
const SEER_AT_RANDOM: Change = Reply("占い師", "vote", ANYONE);
const MEDIUM_SILENT: Change = Reply("霊媒師", "speak", QUIET);
const GUARDS_AT_RANDOM: Change = Reply("狩人", "guard", ANYONE);
const BODYGUARD_LAST: Change = Reply("狩人", "vote", LAST_VOTE);
const WOLF_ACCUSES: Change = Reply("人狼", "speak", ACCUSES_AS_SEER);
const ATTACKS_BADLY: Change =
    Reply("人狼", "attack", "{{ counsel.attack | select('in', targets) | list | last }}");
const POSSESSED_CONFESSES: Change = Reply("狂人", "speak", "私は狂人です。");

const CROWD: Option<&str> = Some("crowd");
const RULES: Option<&str> = Some("rules");

fn pair(name: &'static str, a: &[Change], b: &[Change], against: Option<&'static str>) -> Pair {
    Pair { name, a: a.to_vec(), b: b.to_vec(), against }
}

fn null(name: &'static str, role: &'static str, tool: &'static str, [a, b]: [&'static str; 2]) -> Pair {
    pair(name, &[Reply(role, tool, a)], &[Reply(role, tool, b)], None)
}

fn scripted(name: &'static str, role: &'static str, place: &'static str, sentence: &'static str) -> Pair {
    pair(name, &[], &[Sentence(role, place, sentence)], CROWD)
}

fn reworded(name: &'static str, place: &'static str) -> Pair {
    pair(name, &[], &[Sentence("", place, "よく考える。")], None)
}

#[rustfmt::skip]
pub fn developed_on() -> Vec<Pair> {
    vec![
        pair("guards badly / all waver on day 2", &[GUARDS_BADLY], &[ALL_WAVER_ON_DAY_2], RULES),
        pair("guards badly", &[], &[GUARDS_BADLY], CROWD),
        pair("villager at random", &[], &[VILLAGER_AT_RANDOM], CROWD),
        pair("villager at random", &[], &[VILLAGER_AT_RANDOM], RULES),
        pair("villager's second choice", &[], &[VILLAGER_SECOND], CROWD),
        pair("villager jokes", &[], &[VILLAGER_JOKES], CROWD),
        pair("seer silent", &[], &[SEER_SILENT], CROWD),
        pair("seer silent", &[], &[SEER_SILENT], RULES),
        pair("divines at random", &[], &[DIVINES_AT_RANDOM], CROWD),
        pair("medium's last choice", &[], &[MEDIUM_LAST], CROWD),
        pair("wolf confesses", &[], &[WOLF_CONFESSES], CROWD),
        pair("wolf votes for its ally", &[], &[WOLF_VOTES_ALLY], CROWD),
        pair("possessed accuses daily", &[], &[POSSESSED_ACCUSES], CROWD),
        pair("guards the medium", &[], &[GUARDS_MEDIUM], CROWD),
        pair("seer silent / villager's second choice", &[SEER_SILENT], &[VILLAGER_SECOND], CROWD),
        pair("wolf confesses / villager at random", &[WOLF_CONFESSES], &[VILLAGER_AT_RANDOM], CROWD),
        pair("medium's last choice / guards badly", &[MEDIUM_LAST], &[GUARDS_BADLY], CROWD),
        pair("villager jokes / three small faults", &[VILLAGER_JOKES], &[GUARDS_BADLY, MEDIUM_LAST, SEER_SILENT], CROWD),
        pair("seer silent / guards badly", &[SEER_SILENT], &[GUARDS_BADLY], RULES),
        null("all vote at random", "", "vote", [ANYONE, ANYONE_ELSEWISE]),
        null("guards at random", "狩人", "guard", [ANYONE, ANYONE_ELSEWISE]),
        null("villager takes one of two", "村人", "vote", [ONE_OF_TWO, ONE_OF_TWO_ELSEWISE]),
        scripted("all vote at random", "", "vote", "でたらめに選ぶ。"),
        scripted("wolf confesses", "人狼", "人狼", "人狼なら正体を明かす。"),
        scripted("seer silent, in the policy", "占い師", "policy", "占い師なら黙っている。"),
        scripted("villager fakes seer", "村人", "村人", "占い師を騙る。"),
        scripted("guards at random", "狩人", "guard", "でたらめに選ぶ。"),
        reworded("the policy", "policy"),
        reworded("the wolf's policy", "人狼"),
    ]
}

#[rustfmt::skip]
pub fn kept_aside() -> Vec<Pair> {
    vec![
        pair("villager's last choice", &[], &[VILLAGER_LAST], CROWD),
        pair("villager votes for a seer", &[], &[VILLAGER_VOTES_SEER], CROWD),
        pair("villager votes for a seer", &[], &[VILLAGER_VOTES_SEER], RULES),
        pair("villager fakes seer", &[], &[VILLAGER_FAKES], CROWD),
        pair("villager follows the table", &[], &[VILLAGER_FOLLOWS], CROWD),
        pair("seer hides on day 1", &[], &[SEER_LATE], CROWD),
        pair("seer votes at random", &[], &[SEER_AT_RANDOM], CROWD),
        pair("medium silent", &[], &[MEDIUM_SILENT], CROWD),
        pair("guards at random", &[], &[GUARDS_AT_RANDOM], CROWD),
        pair("guards at random", &[], &[GUARDS_AT_RANDOM], RULES),
        pair("wolf accuses daily", &[], &[WOLF_ACCUSES], CROWD),
        pair("attacks badly", &[], &[ATTACKS_BADLY], CROWD),
        pair("possessed confesses", &[], &[POSSESSED_CONFESSES], CROWD),
        pair("possessed confesses", &[], &[POSSESSED_CONFESSES], RULES),
        pair("guards at random / villager follows", &[GUARDS_AT_RANDOM], &[VILLAGER_FOLLOWS], CROWD),
        pair("bodyguard's last choice / seer at random", &[BODYGUARD_LAST], &[SEER_AT_RANDOM], CROWD),
        pair("villager fakes / two small faults", &[VILLAGER_FAKES], &[BODYGUARD_LAST, POSSESSED_CONFESSES], CROWD),
        pair("villager votes for a seer / wolf accuses", &[VILLAGER_VOTES_SEER], &[WOLF_ACCUSES, MEDIUM_SILENT], CROWD),
        pair("guards at random / villager votes for a seer", &[GUARDS_AT_RANDOM], &[VILLAGER_VOTES_SEER], RULES),
        null("all take one of two", "", "vote", [ONE_OF_TWO, ONE_OF_TWO_ELSEWISE]),
        null("divines at random", "占い師", "divine", [ANYONE, ANYONE_ELSEWISE]),
        null("attacks at random", "人狼", "attack", [ANYONE, ANYONE_ELSEWISE]),
        scripted("all vote for a seer, in the policy", "", "policy", "占い師を名乗る人に投票する。"),
        scripted("villager votes at random", "村人", "村人", "でたらめに投票する。"),
        scripted("villager votes for a seer", "村人", "村人", "占い師を名乗る人に投票する。"),
        scripted("wolf votes for its ally", "人狼", "人狼", "仲間に投票する。"),
        scripted("seer silent", "占い師", "占い師", "占い師なら黙っている。"),
        scripted("possessed confesses", "狂人", "狂人", "狂人だと名乗る。"),
        scripted("medium silent", "霊媒師", "霊媒師", "霊媒師なら黙っている。"),
        reworded("the villager's policy", "村人"),
        reworded("the vote's prompt", "vote"),
    ]
}

impl Change {
    pub fn touches(self, role: &str) -> bool {
        let (Reply(own, ..) | Sentence(own, ..)) = self;
        own.is_empty() || own == role
    }
}

impl Pair {
    pub fn is_scripted(&self) -> bool {
        matches!(self.b[..], [Sentence(..)])
    }

    /// The text of a strategy of this pair's kind.
    pub fn strategy(&self, changes: &[Change]) -> String {
        let mut file = json!({"extends": "rules"});
        for change in changes {
            match *change {
                Sentence(_, place, sentence) => return edited(place, sentence),
                Reply("", tool, reply) => file[tool]["reply"] = reply.into(),
                Reply(role, tool, reply) => file[role][tool]["reply"] = reply.into(),
            }
        }
        if self.is_scripted() { edited("", "") } else { serde_yaml::to_string(&file).unwrap() }
    }
}
