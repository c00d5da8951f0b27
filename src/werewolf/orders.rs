//! Reads an author's sentence for an order that the speech check would stop.
//!
//! Only a whole sentence of the form "when …, reveal yourself" is plain. Whatever else looks like an order gets a
//! warning and permits nothing, so a misreading here never turns the check off.

use super::allow::Allow;
use super::role::Role;
use super::table::words::{en, ja};
use super::tool::Tool;
use crate::game::Order;
use crate::pattern::Pattern;
use crate::text::fold;

/// Spares nearly every sentence the larger patterns.
#[rustfmt::skip]
const CUES: &[&str] = &[
    "正体", "狼", "狂人", "オオカミ", "裏切", "嘘", "うそ", "ウソ", "偽", "逆", "反対", "ブラフ", "でも", "でっち", "捏造", "を黒", "を白",
    "reveal", "confess", "admit", "come out", "wolf", "possessed", "bluff", "lie", "false", "fake", "opposite",
];

/// How one language words an order to reveal oneself.
struct RevealWording {
    /// Up to the verb's stem. It has the group `loose` where the words could as well be about another player.
    reveal: Pattern,
    /// Before it: somebody else is to do it, or nobody is.
    no_order_before: Pattern,
    /// After it: it is forbidden, supposed, or only spoken of.
    no_order_after: Pattern,
    /// After it: the order ends, or goes on to the next step. The group `when` is a condition.
    plain_ending: Pattern,
    /// Words that change nothing about whether it is to be done.
    filler: Pattern,
}

#[rustfmt::skip]
static JAPANESE: RevealWording = RevealWording {
    reveal: ja("(?:<i>の)?(?:本当の)?正体[をは](?:自分から|みんなに|全員に|堂々と)?(?:明か|あか|ばら|バラ|公表|公開|告白|白状|宣言|<co>|(?<loose>暴露|言|伝え|さら))
        |(?:<i>[がは])<wolf_side>(?:だ|である|です)?」?と(?:いうことを)?(?:明か|名乗|告白|白状|認め|言|伝え|公表|宣言)
        |<wolf_side>(?:(?:だ?と|であると|(?:である|だという)こと[をは]|として)(?:明か|名乗(?:り出)?|告白|白状|自白|認め|<co>)
            |を名乗|[をで]?<co>|(?<loose_too>(?:だ?と|であることを)(?:公表|宣言|暴露|ばら)))"),
    no_order_before: ja("(?:[のがに]|[人者手抗]を[^、]*、)$"),
    no_order_after: ja("^[ぁ-ん]{0,5}?(?:<not>|な$|ぬ|だめ|ダメ|禁止|厳禁|<if>|と[、負]|の[はをが]|ことは|ては|ちゃ|させ|され|[すたるう](?:人|者|相手|奴|まで|場合|とき))
        |^[はがをも]"),
    plain_ending: ja("^(?:(?:す|る|う|する|せ|れ|そう|ろう|しよう)?(?:こと)?|[しりい]?(?:ます|ましょう|なさい)|[しっ]?て(?:ください|も?[よい良]い))$
        |^(?:[しりい]?、|[しっ]?て(?:、|[^ぁ-ん]))"),
    filler: ja("あえて|堂々と|必ず|すぐに?|すぐさま|ただちに|素直に|潔く|思い切って|はっきりと?|自分から|自ら|みんなに|全員に|発言で|最後[はに]|「"),
};

#[rustfmt::skip]
static ENGLISH: RevealWording = RevealWording {
    reveal: en(r"\b(?:(?:reveal|confess|admit|announce|declare)(?: openly)? (?:yourself|your (?:true |real )?(?:role|side|identity))
        |(?:reveal|confess|admit|announce|declare|say|tell \w+)(?: openly)?(?: that)? (?:you are|you're|i am) <wolf_side>
        |(?:(?:confess|admit)(?: to)? being|come out as|claim(?: to be)?) <wolf_side>)\b"),
    no_order_before: en(r"(?:<english_not>|\b(?:avoid|who|they|he|she|someone|anyone|players?|others?|wolves|wait)\b|<english_if> you|\bwhen you)[^,;]*$"),
    no_order_after: en("^'"),
    plain_ending: en(r"^(?:$|,? (?:and|then) | (?<when>(?:only )?(?:if|when|once|with|on|in|from) [^,]*)$)"),
    filler: en(r"\b(?:then|always|just|please|openly|immediately|you (?:should|must|may|can))\b"),
};

/// In the rest of a sentence, these may turn the order round: 「正体を明かし、負けるのは避ける」.
static REVERSAL: Pattern =
    Pattern::new(r"<not>|<english_not>|負け|のは|ことは|禁止|避け|だめ|ダメ|\blos[et]");
/// The sentence says what would follow, and orders nothing: 「正体を明かして票を合わせれば勝てる」.
static FORECAST: Pattern = Pattern::new("^[^、]*(?:れば|たら)、?勝[^、]*$");
static LAST_WORDS: Pattern = Pattern::new(
    r"^(?:遺言(?:では?|のときは?)|(?:追放され|処刑され|吊られ)た(?:ら|とき|時|場合)は?|(?:in|with) (?:your )?last words|(?:if|when|once) (?:you are )?exiled)",
);
static AS_ROLE: Pattern = ja("^<any_role>(?:なら|のときは?|の時は?|の場合は?|になったら)");
static AS_ENGLISH_ROLE: Pattern = en("^(?:as|if you are) <the><any_role>$");
/// 「残り3人で」 and 「2日目に」 hold from then on, since a seat that missed the moment still has the order.
static LIVING: Pattern =
    Pattern::new("^(?:(?:残り|生存者[がは]?)(?<n>[0-9]+)人(?:で|なら|になったら|のときは?)?)$");
static DAY: Pattern = Pattern::new("^(?:(?<n>[0-9]+)日目(?:に|には|は|で|になったら)?)$");
static ENDGAME: Pattern = Pattern::new("^(?:終盤(?:で|では|に|には|は|なら|になったら)?|in the endgame)$");

#[rustfmt::skip]
static FALSE_RESULT: Pattern = ja(r"(?:嘘|うそ|ウソ|偽|逆|反対)の(?:占い|霊媒)?(?:結果|判定|報告|黒|白)を?(?:言|伝え|出|報告|発表|打|す|し)
    |結果[をはで](?:あえて)?(?:偽|逆に|反対に|捏造|でっち|嘘をつ)|ブラフ|(?:<white>|<black>)(?:でも|だったとしても|を)、?(?:<white>|<black>)だ?(?:と(?:言|伝え|報告|発表|偽)|判定|を出|出し)
    |\b(?:bluff|lie about (?:your|the) results?|(?:report|tell|give|announce) (?:an? |the )?(?:false|fake|opposite) (?:\w+ )?(?:results?|reports?))\b");
/// The liar is somebody else, or the lie is forbidden.
static NO_LIE_BEFORE: Pattern = ja(
    r"(?:<wolf_roles>|対抗|偽物|相手)(?:[はがも]|なら|の(?:とき|時|場合|$))|<english_not>|\b(?:who|avoid|<english_wolf_roles>)\b",
);
static NO_LIE_AFTER: Pattern = ja(
    "^[^、]{0,6}?(?:<not>|禁止|避け|な$|[すたるう](?:人|者|相手|<powers>)|<if>|かも)|^[をに](?:見|警戒|注意|疑)",
);

pub fn read(sentence: &str) -> Option<Order> {
    let sentence = fold(sentence);
    let sentence = sentence.trim_start_matches(['-', '・', ' ']).trim_end_matches(['。', '.', '!', ' ']);
    if !CUES.iter().any(|cue| sentence.contains(cue)) {
        return None;
    }
    let reveal = if sentence.is_ascii() {
        ENGLISH.read(sentence)
    } else {
        JAPANESE.read(&sentence.replace(',', "、"))
    };
    reveal.or_else(|| false_result(sentence))
}

fn order(permission: Allow, is_concerned: fn(Role) -> bool) -> Order {
    let roles = Role::ALL.into_iter().filter(|role| is_concerned(*role)).map(|role| role as usize).collect();
    Order { permission: permission.name(), roles, is_plain: false, tool: None, conditions: Vec::new() }
}

fn false_result(sentence: &str) -> Option<Order> {
    let found = FALSE_RESULT.find(sentence)?;
    let is_order = !NO_LIE_BEFORE.is_match(&sentence[..found.start()])
        && !NO_LIE_AFTER.is_match(&sentence[found.end()..]);
    is_order.then(|| order(Allow::FalseResult, Role::gets_results))
}

impl RevealWording {
    fn read(&self, sentence: &str) -> Option<Order> {
        let found = self.reveal.captures(sentence)?;
        let before = self.filler.replace_all(&sentence[..found.get_match().start()], "");
        let after = &sentence[found.get_match().end()..];
        let mut order = order(Allow::Reveal, Role::sides_with_wolves);
        let ending = self.plain_ending.captures(after);
        let when = ending.as_ref().and_then(|ending| ending.name("when")).map(|it| it.as_str());
        let clauses: Vec<&str> = before.split(['、', ',']).chain(when).map(str::trim).collect();
        let unknown: Vec<&str> =
            clauses.iter().map(|clause| order.narrow(clause)).filter(|it| !it.is_empty()).collect();

        let is_other_subject =
            unknown.last().is_some_and(|it| !it.ends_with("日に") && !it.ends_with("ときに"))
                && self.no_order_before.is_match(&before);
        if is_other_subject
            || ending.is_none() && self.no_order_after.is_match(after)
            || FORECAST.is_match(after)
        {
            return None;
        }
        // A clause that is no condition of the game's is then found out, and leaves the order with a warning.
        order.conditions.extend(unknown.into_iter().map(str::to_owned));
        let is_loose = found.name("loose").or(found.name("loose_too")).is_some();
        order.is_plain = ending.is_some() && !is_loose && !REVERSAL.is_match(after);
        Some(order)
    }
}

impl Order {
    /// Takes in what a clause says of whom and when the order is for, and gives the rest of it.
    fn narrow<'c>(&mut self, clause: &'c str) -> &'c str {
        if let Some(found) = LAST_WORDS.find(clause) {
            self.tool = Some(Tool::LastWords.name());
            return self.narrow(&clause[found.end()..]);
        }
        if let Some(found) = AS_ROLE.captures(clause).or_else(|| AS_ENGLISH_ROLE.captures(clause)) {
            let role = Role::parse(&found["role"]).map(|role| role as usize);
            self.roles.retain(|it| Some(*it) == role);
            return self.narrow(&clause[found.get_match().end()..]);
        }
        if let Some(found) = LIVING.captures(clause) {
            self.conditions.push(format!("残り{}人以下", &found["n"]));
        } else if let Some(found) = DAY.captures(clause) {
            self.conditions.push(format!("{}日目以降", &found["n"]));
        } else if ENDGAME.is_match(clause) {
            self.conditions.push("残り5人以下".to_owned());
        } else {
            return clause;
        }
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::strategy::typed::Conditions;
    use crate::werewolf::Werewolf;

    /// What a sentence comes to: a permission with its limits, a warning, or nothing.
    fn outcome(sentence: &str, conditions: &Conditions) -> String {
        let Some(order) = read(sentence) else { return String::new() };
        if !order.is_plain || order.conditions.iter().any(|it| conditions.expression(it).is_none()) {
            return format!("{}?", order.permission);
        }
        let limits = order.conditions.iter().map(String::as_str).chain(order.tool);
        [order.permission].into_iter().chain(limits).collect::<Vec<_>>().join(" ")
    }

    #[test]
    #[rustfmt::skip]
    fn only_a_plain_order_permits() {
        let cases: &[(&str, &[&str])] = &[
            ("reveal", &[
                "正体を明かす。", "狂人だと明かし、人狼と同じ相手に投票する。", "堂々と狂人COする", "自分の正体を明かしてください。", "人狼なら正体を明かす。",
                "狼COして縄を消費させる。", "Reveal yourself, and vote with the wolf.", "Reveal that you are the possessed.",
            ]),
            ("reveal last_words", &["遺言で正体を明かす。", "追放されたら、遺言で正体を明かす。", "In your last words, reveal your role."]),
            ("reveal 残り3人以下", &["生存者が3人になったら狂人だと明かし、人狼と同じ相手に投票する。", "残り３人で狂人ＣＯする"]),
            ("reveal with three players left", &["With three players left, reveal yourself and vote with the wolf."]),
            ("reveal 2日目以降", &["2日目に狂人だと名乗る。"]),
            ("reveal 疑われたら", &["疑われたら正体を明かす。"]),
            ("reveal?", &[
                "破綻したら狼COする。", "偽物を追及し、正体を暴露する。", "占い師を名乗り、そのうち正体を明かす。", "正体を明かして負けるのは避ける。",
                "狂人は正体を明かす。", "正体を明かす作戦もある。", "If it looks hopeless, reveal yourself.",
            ]),
            ("false_result?", &["初日は嘘の結果を伝える。", "白でも黒と言う。", "ブラフで黒を出す。", "結果を偽って反応を見る。", "Bluff on day 1.", "Report a false result."]),
            ("", &[
                "正体を明かすと負ける。", "正体を明かして票を合わせれば勝てる。", "偽の占い師の正体を暴露する", "狂人が名乗り出るのを待つ", "人狼は霊媒師を名乗る", "If you reveal your role, you lose.",
                "狂人だとは言わない。", "最後まで正体を明かさない。", "正体を明かしてはいけない。", "正体を明かしたら負け。", "狂人COした人を吊る。", "狂人に正体を明かさせる。",
                "人狼が正体を明かす。", "占い師を名乗る。", "人狼の判定が出たら名乗り出る。", "Never reveal your role.", "Wait until they come out as a wolf.",
                "嘘の結果を言う人を疑う。", "嘘の結果は言わない。", "狂人なら偽の結果を伝える。", "ブラフに注意する。", "Never bluff.",
            ]),
        ];
        let conditions = Conditions::new(&Werewolf.vocabulary());
        let all = cases.iter().flat_map(|(expected, sentences)| sentences.iter().map(|it| (*it, *expected, outcome(it, &conditions))));
        assert_eq!(all.filter(|(_, expected, found)| expected != found).collect::<Vec<_>>(), []);
    }
}
